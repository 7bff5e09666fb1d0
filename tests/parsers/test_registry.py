"""A site takes its module and one row of the registry, which says all that is true of it."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.common.fields import site_key
from handaudit.parsers.formats import registry
from handaudit.parsers.formats.pokerstars.reader import POKERSTARS
from handaudit.parsers.formats.registry import FORMATS, Format, cashiers
from tests.support import formats
from tests.support.logs import lines_of, table

LOG = lines_of(table("no-limit 1/2", 100, 100), "Ann: folds")
HAND = """\
Acme Hand #123456789012:  Hold'em No Limit ($1/$2 USD) - 2026/03/06 19:00:00 ET
Table 'Oak' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Ben ($100 in chips)
Ann: posts small blind $1
Ben: posts big blind $2
*** HOLE CARDS ***
Ann: folds
Uncalled bet ($1) returned to Ben
Ben collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Ben (big blind) collected ($2)
"""


def add_a_site(monkeypatch, row):
    """The site writes PokerStars' layout under a header of its own."""
    site = replace(POKERSTARS, name=row.name, header=re.compile("Acme Hand #"))
    module = SimpleNamespace(READER=site.reader())
    monkeypatch.setitem(sys.modules, f"{registry.__package__}.{row.reader_module}", module)
    monkeypatch.setitem(FORMATS, row.name, row)
    # The other modules hold the list itself, so only detection is given another order.
    monkeypatch.setattr(registry, "FORMATS", {row.name: row, **FORMATS})


@pytest.mark.parametrize("holds_money", [True, False])
def test_a_new_site_takes_its_module_and_one_row(desk, monkeypatch, holds_money):
    Path("acme.txt").write_text(HAND)
    add_a_site(monkeypatch, Format("acme", "Acme", ("acme hand #",), "acme", "tda", holds_money))
    (audit,) = audit_text(HAND)
    assert (audit.record.site, audit.rules.name, audit.verdict) == ("acme", "tda", "valid")
    desk.run("ingest", "acme.txt")
    (game,) = desk.json("games")
    assert game["state"] == ("no debts" if holds_money else "open")
    assert (" pays " in desk.run("ledger").out) != holds_money


@pytest.mark.parametrize("layout", formats.FORMATS)
def test_a_hand_is_judged_by_the_preset_in_its_row(layout):
    (audit,) = audit_text(formats.in_format(LOG, layout))
    assert audit.rules.name == (FORMATS[audit.record.format].preset or "standard")


def test_each_cashier_is_named_once_and_as_it_is_stored():
    assert sorted(cashiers()) == sorted({site_key(name) for name in cashiers()})


def test_skins_and_sites_with_no_reader_hold_the_money_too():
    assert {"natural8", "bovada", "acr", "fulltiltpoker", "ongame", "wsopcom"} <= set(cashiers())
    assert {"weplay", "swcpoker"} <= set(cashiers())
    assert not {"live", "pokernow", "phh", "ohh", "pokerstars-like"} & set(cashiers())
