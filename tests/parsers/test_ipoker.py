"""iPoker's XML and exported text, in the layouts of the site and its trackers."""

from datetime import datetime

import pytest

from handaudit.parsers import audit_text
from tests.conftest import LITERAL
from tests.support.logs import money


def text_of(name):
    return (LITERAL / "ipoker" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "at", "net", "misprints"),
    [
        ("exported.txt", 0, {"heron": 10.85, "old wren": -0.25, "plover": -11, "stilt": -0.75}, 0),
        ("exported.txt", 1, {"heron": 680, "plover": -900, "stilt": 220}, 0),
        ("exported-old.txt", 0, {"heron": -0.3, "wren": 0.4, "plover": -0.1}, 0),
        ("exported-old.txt", 1, {"heron": 5.5, "wren": -6}, 0),
        ("exported-old.txt", 2, {"heron": 0, "wren": 500, "plover": -500}, 2),
        (
            "exported-old.txt",
            3,
            {"heron": 21, "wren": -1, "plover": -2, "avocet": -2, "stilt": -18},
            2,
        ),
        ("session-old.xml", 0, {"heron": 4.2, "wren & co": -0.5, "plover": -4}, 0),
        ("session-old.xml", 1, {"heron": 0.5, "plover": -0.5}, 1),
        ("stud-tournament.xml", 0, {"wren": 40, "heron": -20, "plover": -20}, 0),
    ],
    ids=[
        "a newcomer's blinds, and an uncalled raise outside the pot",
        "side pots",
        "a player who is away, and a raise of the chips added",
        "the site's archive",
        "a tracker's late turn and stacks",
        "a collector's stacks and seats",
        "actions out of order, and decimal commas",
        "Omaha under a heading of hold'em",
        "stud whose only bet is all-in",
    ],
)
def test_a_hand_is_read_as_it_was_played(name, at, net, misprints):
    audit = audit_text(text_of(name))[at]
    assert (audit.verdict, audit.net) == ("valid", money(**net))
    assert [finding.code for finding in audit.findings] == ["site-misprint"] * misprints


def test_the_headings_of_the_text():
    cash, tournament = (audit.record for audit in audit_text(text_of("exported.txt")))
    assert (cash.site, cash.unit, cash.instant) == ("ipoker", "EUR", datetime(2026, 3, 6, 19, 0, 5))
    assert (tournament.tournament, tournament.unit) == ("610000123", "tournament chips")
    assert (tournament.terms.entry.total, tournament.terms.currency) == (500, "EUR")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("heron: Call €4.00", "heron: Call €3.00", "wrong-call"),
        ("plover: Raise (NF) €6.00", "plover: Raise (NF) €3.00", "bet-too-small"),
        ("heron: wins €21.85", "plover: wins €21.85", "wrong-winner"),
        ("stilt: Shows [SA HA]", "stilt: Shows [SA H4]", "wrong-winner"),
        ("old wren: Fold\n", "", "out-of-turn"),
        ("heron (€2,000.00", "heron (€1,900.00", "over-stack"),
    ],
)
def test_a_fault_in_the_text_is_found(old, new, code):
    audits = audit_text(text_of("exported.txt").replace(old, new))
    assert code in [error.code for audit in audits for error in audit.errors]


def test_an_export_that_has_lost_its_order_accuses_nobody():
    flop = "plover: Bet €5.00\nheron: Raise (NF) €15.00\n"
    text = text_of("exported.txt").replace(flop, "heron: Call €5.00\nplover: Bet €5.00\n")
    audit = audit_text(text)[0]
    assert (audit.verdict, audit.errors) == ("unreadable", [])


def test_the_text_and_the_xml_of_a_hand_count_once(desk):
    text = (
        "GAME #3000000301: Texas Hold'em NL €0.50/€1 2012-03-17 20:00:00; Table Reed, 800000001; "
        "Seat 1: heron (€1,000.00 in chips) DEALER; Seat 3: wren & co (€100.00 in chips); "
        "Seat 8: plover (€80.50 in chips); wren & co: Post SB €0.50; plover: Post BB €1.00; "
        "*** HOLE CARDS ***; Dealt to heron [H10 SA]; heron: Raise (NF) €4.00; wren & co: Fold; "
        "plover: Call €3.00; *** FLOP *** [D4 C9 HK]; plover: Check; heron: Bet €5.00; "
        "plover: Fold; *** SUMMARY ***; Total pot €13.20 Rake €0.30; heron: wins €13.20"
    )
    desk.run("ingest", LITERAL / "ipoker/session-old.xml", desk.write("export.txt", text))
    assert [hand["verdict"] for hand in desk.json("hands")] == ["valid", "valid"]
    assert "conflict" not in desk.run("ingest", "export.txt", "--strict").out
