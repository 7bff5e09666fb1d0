"""A chip rate applies to every figure of a report."""

import random
import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.dealer import Game
from tests.support.logs import table
from tests.support.nights import one_hand

AMOUNT = re.compile(r"-?\d+\.\d\d")
HAND = [table("no-limit 10/20", 5000, 5000), "Ann: raises to 700; Ben: raises to 2000; Ann: folds"]


def amounts(value, path=()):
    """Each amount in a report's JSON, by where it is."""
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {at: n for key, part in parts for at, n in amounts(part, (*path, key)).items()}
    return {path: Decimal(value)} if isinstance(value, str) and AMOUNT.fullmatch(value) else {}


def test_every_amount_follows_the_rate(desk):
    rng = random.Random(1)
    for night in range(1, 7):
        lines, _ = one_hand(rng, Game(buying=True, rake_percent=5), least_stack=300)
        desk.ingest(f"date 2026-03-0{night}", *lines, name=f"{night}.hands")
    chips = amounts(desk.json("report"))
    assert {"overview", "players", "featured", "biggest_pots", "purchases"} <= {p[0] for p in chips}
    money = amounts(desk.json("report", "--rate", "3"))
    assert money == {path: 3 * amount for path, amount in chips.items()}


@pytest.mark.slow
def test_the_text_the_page_and_csv_are_in_money(desk):
    desk.ingest(*HAND)
    unit = desk.json("report", "--rate", "0.05")["unit"]
    text = desk.run("report", "--rate", "0.05", "--html", "page.html").out
    assert f"In {unit}" in text and "A chip is worth 0.05." in text and "700" not in text
    page = Path("page.html").read_text(encoding="utf-8")
    assert f"Profit, in {unit}" in page and "+35<" in page and "700<" not in page.split("<ol>")[0]
    assert "which is in chips" in page and "Ann raises to 700" in page
    assert re.search(r'id="flows".*>35<', page, re.DOTALL)
    assert f"{unit},1,35.00" in desk.run("report", "--rate", "0.05", "--format", "csv").out


def test_money_takes_no_rate(desk):
    desk.ingest("currency USD", *HAND)
    assert desk.json("report", "--rate", "0.05") == desk.json("report")
