"""A game and its conversion count once."""

import re
from pathlib import Path

import pytest

from tests.conftest import SAMPLES
from tests.support.club import nets, transfers

TARGETS = ("dealer-log", "phh", "ohh", "pokerstars")


def hands_and_nets(desk):
    return len(desk.json("hands")), nets(desk)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "name",
    [
        "limit-night.hands",
        pytest.param("pokernow.csv", marks=pytest.mark.slow),
        pytest.param("pokerstars.txt", marks=pytest.mark.slow),
    ],
)
@pytest.mark.first(1)
def test_in_either_order(desk, name, target):
    desk.run("convert", SAMPLES / name, "--to", target, "--output", "copy", status=None)
    desk.run("ingest", SAMPLES / name)
    alone = hands_and_nets(desk)
    desk.run("ingest", "copy")
    assert hands_and_nets(desk) == alone
    Path("handaudit.duckdb").unlink()
    desk.run("ingest", "copy")
    desk.run("ingest", SAMPLES / name)
    assert hands_and_nets(desk) == alone
    assert desk.json("ledger")["held"] == []


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.first(1)
def test_a_copy_that_does_not_name_its_original_is_known_by_its_play(desk, target):
    original = SAMPLES / "limit-night.hands"
    text = desk.run("convert", original, "--to", target).out
    Path("copy").write_text(re.sub('copy of handaudit:[^"\n]*', "", text), encoding="utf-8")
    desk.run("ingest", original)
    alone = hands_and_nets(desk)
    desk.run("ingest", "copy")
    assert hands_and_nets(desk) == alone


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.slow
def test_a_payment_stands_whichever_of_the_two_counts(desk, target):
    original = SAMPLES / "pokernow.csv"
    desk.run("convert", original, "--to", target, "--output", "copy")
    desk.run("ingest", "copy")
    assert transfers(desk) != []
    desk.run("ledger", "--paid", "all")
    for change in ("ingest", "remove"):
        desk.run(change, original)
        assert transfers(desk) == []
        assert {row["site"] for row in desk.json("ledger")["players"]} == {"pokernow"}
    desk.run("verify")
