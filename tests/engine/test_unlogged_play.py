"""Nights of counts, gaps, and the other lines about money between hands."""

from collections import Counter

import pytest

from handaudit.parsers.api import audit_text
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.dealer_log.speller import move_line

THREE = """game holdem no-limit 1/2
Ana buys in 100
Bo buys in 100
Cal buys in 100
hand 1
button 1
Ana r 6; Bo f; Cal f
"""
SHORT = "Ana in 100\nBo in 100\nCal in 100\nAna out 180\nBo out 20\nCal out {}\n"
NO_RESULT = ("buy-in", "cash-out", "cash")


def nets(text):
    found = Counter()
    for audit in audit_text(text):
        found.update(audit.known_nets())
        for entry in audit.ledger:
            if entry.kind not in NO_RESULT:
                found[entry.name] += entry.amount
    return dict(found)


def findings(text):
    return [finding for audit in audit_text(text) for finding in audit.findings]


def codes(text):
    return [finding.code for finding in findings(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Ana buys in 100\nBo buys in 100\nAna cashes out 160\nBo cashes out 40",
        "Friday poker\n2026-03-06\nAna in $100\nBo in $100\nAna out $160\nBo out $40",
        "Ana: in 100, out 160\nBo in 50 rebuy 50 out 40",
        "Ana - in 100 - out 160\nBo in 50 + 50, out 40",
        "Ana, Bo buy in 50 each\nAna rebuys 50\nBo is in for 100\nAna left with 160\nBo out 40",
        "Ana buy-in 100\nBo buyin 60\nBo has 10\nBo tops up to 50\nAna cashout 160\nBo cash out 40",
        "Player,Action,Amount\nAna,buy in,100\nBo,in,100\nAna,cash out,160\nBo,out,40",
        "Name,Buy-in,Rebuys,Cash-out,Net\nAna,100,,160,+60\nBo,50,50,40,-60\nTotal,150,50,200,0",
        "Player\tIn\tOut\nAna\t$100\t$160\nBo\t50+50\t40",
        "| Name | Buy in | Cash out |\n|---|---|---|\n| Ana | 100 | 160 |\n| Bo | 100 | 40 |",
        "name  buy in  cash out\nAna  100  160\nBo  100  40",
        "Ana in 100\nBo in 60\nBo busts\nBo rebuy 40\nAna out 160\nBo out 40",
        "Buy-ins:\nAna 100\nBo - 50 + 50\nTotal 200\n\nCash-outs\nAna: $160\nBo 40",
        "Buy-ins:\n- Ana 100\n- Bo 100\nCash-outs:\n- Ana 160\n- Bo 40",
        "Game night 6/3\nAna 100 in, 160 out\nBo: 100 in / 40 out",
        "20:05 Ana in 100\n20:10 Bo in 100\n23:00 Ana out 160\n23:00 Bo out 40",
        "Ana buys in 100\nBo buys in 100\nAna wins 60 from Bo",
    ],
)
def test_the_ways_of_typing_counts(text):
    assert (nets(text), codes(text)) == ({"Ana": 6000, "Bo": -6000}, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana 100\nBo in 100\nAna in 50\nBo out 3", "a buy-in, a cash-out or a result"),
        ("Ana in 100\nBo in 100\nAna out 200", "no count for Bo"),
        ("Ana in 100\nBo in 100\nAna out 100\nBo cashes out", "no count for Bo"),
        ("Ana in 100\nBo in 100\nAnna out 150\nBo out 50", "Did you mean `Ana`?"),
        ("Ana in 100\nBo in 100\nBo tops up to 100\nAna out 150\nBo out 50", "not known"),
        ("Name,Buy-in,Rebuys,Cash-out\nAna,50,0,150\nBo,50,1,0", "a number or an amount"),
        ("Name,In,Out,Net\nAna,50,100,40\nBo,50,0,-50", "gives Ana 50, and not 40"),
        ("Ana in 20 out 60\nBo in 40 out 0\nBo paid Ana 40", "`ledger --paid`"),
        ("Michael in 50\nBo in 50\nMicheal rebuys 50\nBo out 150\nMichael out 0", "`Michael`?"),
        (SHORT.format(88), "12 short"),
        (SHORT.format(10), "it: Cal with 100 and not 10."),
        (SHORT.format(200), "A buy-in of 100 may not have been written down"),
    ],
)
def test_counts_that_settle_nothing(text, cause):
    (audit,) = audit_text(text)
    (held,) = [one for one in audit.findings if one.code == "unsettled-counts"]
    assert audit.verdict == "unsettled"
    assert cause in held.message


def test_names_with_bare_figures_are_refused():
    with pytest.raises(FileError, match="a buy-in, a cash-out or a result"):
        audit_text("Ana 100\nBo 100\nAna 160\nBo 40")


def test_a_difference_is_booked_to_the_cent():
    text = SHORT.format(90)
    assert nets(f"{text}difference shared") == {"Ana": 8334, "Bo": -7667, "Cal": -667}
    assert nets(f"difference shared\n{text}") == nets(f"{text}split the difference")
    assert nets(f"{text}difference to Bo") == {"Ana": 8000, "Bo": -7000, "Cal": -1000}


def test_each_date_of_counts_is_a_game():
    night = "date 2026-03-{:02}\nAna in 100\nBo in 100\nAna out 160\nBo out 40\n"
    dealt = f"date 2026-03-13\n{THREE}"
    audits = audit_text(night.format(6) + dealt + night.format(20) + night.format(27))
    assert [(one.record.day.day, one.verdict) for one in audits] == [
        *((6, "counts"), (13, "valid"), (20, "counts"), (27, "counts"))
    ]


@pytest.mark.parametrize(
    ("rest", "expected", "found"),
    [
        ("gap\nAna has 143; Bo has 59; Cal has 98\nhand 7\nCal f; Ana f", (42, -40, -2), []),
        ("gap\nAna cashes out 300\nBo out 0\nCal out 0", (200, -100, -100), []),
        ("gap\nhand 2\nseat 1 Ana 200\nseat 3 Cal 100\nbutton 1\nAna f", (99, -100, 1), []),
        ("hand 2\nBo r 6\ngap\nAna has 90; Bo has 110; Cal has 100", (-10, 10, 0), ["truncated"]),
        ("gap\nAna has 90; Bo has 90; Cal has 90\ndifference shared", (0, 0, 0), []),
        ("gap\nAna has 90; Bo has 90; Cal has 90", (-10, -10, -10), ["stack-mismatch", "held"]),
        ("gap\nAna cashes out 150", (50, -1, -2), ["held"]),
        ("Cal wins 40 from Ana, 5 from Bo\nhand 3\nCal f; Ana f", (-38, -5, 43), []),
        ("hand 2\nAna loses 40 to Cal", (-37, -1, 38), []),
        ("Cal sits out\neveryone pays Bo 5", (-2, 4, -2), []),
        ("Cal tops up to 150\nBo is in for 200\nCal out 150\nBo out 199", (3, -1, -2), []),
        ("Ana tops up to 100", (3, -1, -2), ["wrong-buy-in"]),
        ("Bo and Cal swap seats\nhand 2\nCal f; Bo f", (4, -2, -2), []),
    ],
)
def test_between_hands(rest, expected, found):
    text = THREE + rest
    assert nets(text) == dict(zip(("Ana", "Bo", "Cal"), (100 * n for n in expected), strict=True))
    assert codes(text) == [code.replace("held", "unsettled-counts") for code in found]


def test_each_line_is_spelt_as_it_is_read():
    lines = [
        *("banker Zed", "Ana: buys in 50 cash", "Bo: tops up to 200", "Cal: is in for 300"),
        *("Cal: wins 4 from Ana", "everyone pays Bo 5", "Ana and Bo swap seats", "Bo: is now Rob"),
        *("gap", "difference to Rob", "difference shared", "Ana: cashes out 5 cash"),
    ]
    (audit,) = audit_text(THREE + "\n".join(lines))
    assert [move_line(move) for move in audit.record.after] == lines
