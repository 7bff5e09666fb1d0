"""Small hands in each site's own layout, written out in full in the files of `literal`."""

import re
from decimal import Decimal

import pytest

from handaudit.engine.record.events import Award
from handaudit.parsers import audit_file, audit_text
from tests.conftest import LITERAL

NOTE, WARNING = ("note", "site-misprint"), ("warning", "site-misprint")
# Each hand has its number, what it shows, the nets in the order of its seats, and its findings.
HANDS = {
    "partypoker/older.txt": [
        ("101", "absent players fold early", "-20 -40 60 0 0 0", [NOTE]),
        ("102", "an early fold with no small blind", "-40 40 0", [NOTE]),
        ("103", "two players with no small blind", "-40 40", []),
        ("104", "all-in from a blind that is not printed", "-20 -25 45", []),
        ("105", "a newcomer sits before the blinds", "0 60 -20 -40", [NOTE]),
        ("106", "stand-ins in the seats", "1 -1 0", [NOTE, NOTE]),
        ("107", "a post of both blinds is left out", "3 -0.5 -1 -1.5", [WARNING]),
        ("44", "no small blind", "-40 40 0", []),
    ],
    "partypoker/current.txt": [
        ("201abc", "a bet and its call are a chip short", "953125 -953125", [NOTE]),
        ("202abc", "an all-in and a balance are rounded", "-12000003 12000003", [NOTE]),
        ("203abc", "the winner has cashed out", "10.4 -20", []),
    ],
    "888poker/hands.txt": [
        ("301", "the button is a player ahead", "0 200 -200", [WARNING]),
        ("302", "the button pays the small blind", "0 200 -200", [WARNING]),
        ("303", "a side pot less the uncalled bet", "40 -100 60", [WARNING]),
        ("304", "a German client, and a refusal to post", "0.15 -0.05 -0.1", [NOTE]),
        ("305", "no names", None, [WARNING]),
    ],
    "winamax/hands.txt": [
        ("401-1-1777921200", "two pots printed as one", "-100 700 -500 -100", [NOTE]),
        ("402-1-1777921300", "half a chip, and a raise as a bet", "-50 50", [NOTE, NOTE]),
        ("403-1-1777921400", "a newcomer's posts as a raise", "6 -1 -2 -3", [WARNING]),
        ("404-1-1777921500", "a dead blind in a total", "0 -1 -2 3", [NOTE]),
    ],
    "ignition/hands.txt": [
        ("501", "an opening all-in as a raise", "160 -160", []),
        ("502", "stud whose first bet is doubled", "-2.35 2.15", []),
        ("503", "no streets", "-0.5 3.2 -3", [NOTE]),
    ],
    "wpn/older.txt": [
        ("601", "a jackpot fee that is not printed", "-5 4.25", [NOTE]),
        ("602", "a player with no name", None, [WARNING]),
        ("603", "the first round is lost", None, [WARNING]),
    ],
    "wpn/current.txt": [
        ("41", "the winner has cashed out", "10.4 -20", []),
        ("47", "the button is a player ahead", "100 -100 0", [WARNING]),
    ],
    "coinpoker/hands.txt": [
        ("42", "a splash", "4 -1", [NOTE]),
        ("46", "2025: an all-in and a dead blind", "1.5 -0.5 -1", []),
        ("48", "a splash in a split pot", "1 1", [NOTE]),
        ("49", "2025: a tournament, and an all-in by its rise", "110 -110", [NOTE]),
    ],
    "ggpoker/hands.txt": [("RC1001", "a cash drop and a cash-out", "24.5 -20", [])],
    "pokerstars/hands.txt": [
        ("701", "no turn, and uneven rake", "-0.18 -0.14", [WARNING, ("warning", "wrong-rake")]),
        ("702", "a wrapped header, and two cash-outs", "81.7 1.1 -100", []),
        ("703", "the big blind has the button", "0.5 -0.5", [WARNING]),
        ("704", "the draws are lost", "-1 1", [WARNING]),
        ("705", "the loser shows one card", "-2 2", []),
        ("43", "pasted, and cut short", "-0.5 0.5", []),
    ],
    "pokerstars/converted.txt": [
        ("801", "three habits at once", "0 9.1 -2 -8", [NOTE, NOTE, NOTE]),
        ("802", "a walk gives the whole blind back", "-1 1", [NOTE]),
    ],
    "pokerstars/brands.txt": [
        ("901", "SwC's tournament", "20 -20", [NOTE]),
        ("902", "a waiting player is listed", "1.5 -0.5 -1", [NOTE]),
        ("45", "WePlay, with no flop", "-3 3", [WARNING]),
    ],
    "pokernow/log.csv": [
        ("1", "cents and back, equal blinds, a check as a call", "0 -10 10", [NOTE, NOTE, NOTE]),
        ("2", "a newcomer after a dead button", "-5 10 -5", [NOTE]),
    ],
    "phh/both-blinds.phhs": [(None, "both blinds in one figure", "-1 -2 3", [])],
}
LINE_SITES = [name for name in HANDS if name.endswith(".txt")]


def hand_in(name, number):
    return next(audit for audit in audit_file(LITERAL / name) if audit.record.number == number)


@pytest.mark.parametrize("name", HANDS)
def test_the_money_is_what_the_players_got_and_nobody_is_accused(name):
    for audit, (number, what, nets, findings) in zip(
        audit_file(LITERAL / name), HANDS[name], strict=True
    ):
        assert number in (None, audit.record.number)
        assert [(f.severity, f.code) for f in audit.findings] == findings, what
        assert (audit.verdict, audit.owed or {}) == ("valid" if nets else "unreadable", {}), what
        assert list((audit.net or {}).values()) == list(map(Decimal, (nets or "").split())), what


@pytest.mark.parametrize("name", LINE_SITES)
@pytest.mark.first(3)
def test_no_misprint_excuses_a_wrong_award(name):
    award = re.compile(r"(?i)((?:collected|collects:|wins|won|result)\D{1,5})(?=\d)")
    paid = [
        (audit.record, event.line)
        for audit in audit_file(LITERAL / name)
        for event in audit.record.events
        if isinstance(event, Award) and audit.verdict == "valid"
    ]
    assert paid
    for record, line in paid:
        right = record.line_text(line)
        text = record.text.replace(right, award.sub(r"\g<1>9", right, count=1))
        assert [audit.verdict for audit in audit_text(text + "\n\n")] == ["invalid"], right


@pytest.mark.parametrize(
    ("name", "number", "old", "new"),
    [
        ("partypoker/older.txt", "101", "cy raises [120]\n", "fay calls [40]\ncy raises [120]\n"),
        ("partypoker/current.txt", "201abc", "calls (813124)", "calls (813120)"),
        ("partypoker/current.txt", "201abc", "Main Pot: 1906250", "Main Pot: 1906260"),
        ("partypoker/current.txt", "201abc", "EDT 2021", "EDT 2025"),
        ("888poker/hands.txt", "301", "cy posts big", "ann posts big"),
        ("pokerstars/hands.txt", "703", "2005/", "2015/"),
        ("pokerstars/hands.txt", "702", "won ($147)", "won ($150)"),
        (
            "pokerstars/converted.txt",
            "801",
            "($1/$2) - 2026/05/04 20:00:00",
            "($1/$2) - 2026/05/04 20:00:00 ET",
        ),
        ("pokerstars/brands.txt", "902", "Oak Poker", "PokerStars"),
    ],
)
def test_what_goes_beyond_the_known_misprint_is_a_fault(name, number, old, new):
    text = hand_in(name, number).record.text
    assert old in text
    assert audit_text(text.replace(old, new) + "\n\n")[0].verdict == "invalid"


@pytest.mark.parametrize("name", LINE_SITES)
@pytest.mark.parametrize(
    ("words", "severity"), [("is handed a bonus of 7", "warning"), ("is away", "note")]
)
@pytest.mark.first(2)
def test_an_unread_line_with_a_figure_is_a_warning_wherever_it_stands(name, words, severity):
    record = hand_in(name, HANDS[name][0][0]).record
    lines, player = record.text.split("\n"), record.seats[0].name
    for at in range(record.seats[-1].line - record.line + 3, len(lines) + 1):
        text = "\n".join([*lines[:at], f"{player} {words}", *lines[at:], "", ""])
        (audit,) = audit_text(text)
        found = [f.severity for f in audit.findings if f.code == "unread-line"]
        assert (audit.verdict, found) == ("valid", [severity]), at


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("winamax/hands.txt", "Seat 3: cy is refunded 20"),
        ("wpn/current.txt", "\nben is given $5"),
        ("pokerstars/converted.txt", "ann wins a $5 jackpot"),
    ],
)
def test_an_unread_figure_at_the_end_of_a_hand_is_not_lost(name, line):
    text = hand_in(name, HANDS[name][0][0]).record.text
    (audit,) = audit_text(f"{text}\n{line}\n\n")
    assert ("warning", "unread-line") in [(f.severity, f.code) for f in audit.findings]


def test_a_cash_out_in_unknown_words_is_not_judged_without_it():
    text = hand_in("wpn/current.txt", "41").record.text
    text = text.replace("ann cashed out hand for", "ann takes a cash-out of")
    assert audit_text(text + "\n")[0].verdict == "unreadable"


@pytest.mark.parametrize(
    ("name", "number", "site", "unit"),
    [
        ("coinpoker/hands.txt", "46", "coinpoker", "USDT"),
        ("coinpoker/hands.txt", "49", "coinpoker", "tournament chips"),
        ("pokerstars/brands.txt", "901", "swcpoker", "tournament chips"),
        ("pokerstars/brands.txt", "45", "weplay", "USD"),
    ],
)
def test_a_dialects_site_and_money(name, number, site, unit):
    record = hand_in(name, number).record
    assert (record.site, record.unit) == (site, unit)


@pytest.mark.parametrize("name", [name for name in HANDS if name.endswith(".txt")])
def test_a_damaged_hand_changes_nothing_in_later_hands(name):
    """Readers remember lines, and those of a player in no seat are read in another way."""
    text = (LITERAL / name).read_text(encoding="utf-8")
    before = [(audit.verdict, audit.net, audit.findings) for audit in audit_text(text)]
    assert "unreadable" in {audit.verdict for audit in audit_text(without_seats(text))}
    assert [(audit.verdict, audit.net, audit.findings) for audit in audit_text(text)] == before


def without_seats(text):
    return re.sub(r"(?m)^(Seat[ +]\d+: )", r"\1Not", text)
