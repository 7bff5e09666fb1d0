"""PokerStars' own lines, and GGPoker's in the same layout."""

import pytest

from handaudit.parsers import audit_text
from tests.support.formats import in_format
from tests.support.logs import money

HAND = """\
PokerStars Hand #101:  Hold'em No Limit ($1/$2 USD) - 2021/03/06 19:00:00 CET \
[2021/03/06 13:00:00 ET]
Table 'Juno' 6-max Seat #1 is the button
Seat 1: Ann ($50 in chips)
Seat 2: Ben ($20 in chips)
Seat 3: Cy ($50 in chips)
Ben: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Ann: raises $28 to $30
Ben: calls $19 and is all-in
Cy: folds
Uncalled bet ($10) returned to Ann
*** FLOP *** [2c 7d Jh]
*** TURN *** [2c 7d Jh] [3s]
*** RIVER *** [2c 7d Jh 3s] [9d]
*** SHOW DOWN ***
Ben: shows [Ks Kd] (a pair of Kings)
Ann: shows [As Ad] (a pair of Aces)
Ann collected $40 from pot
*** SUMMARY ***
Total pot $42 | Rake $2
Board [2c 7d Jh 3s 9d]
Seat 1: Ann (button) showed [As Ad] and won ($40) with a pair of Aces
Seat 2: Ben (small blind) showed [Ks Kd] and lost with a pair of Kings
Seat 3: Cy (big blind) folded before Flop
"""
NETS = money(Ann=20, Ben=-20, Cy=-2)
GGPOKER = HAND.replace("PokerStars Hand #", "Poker Hand #RC")


def edited(*pairs, text=HAND):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (audit,) = audit_text(text)
    return audit


@pytest.mark.parametrize(
    "line",
    [
        'Ben said, "Ann: folds"',
        'Ben said, "Ben collected $99 from pot"',
        "Dee joins the table at seat #4",
        "Cy has timed out",
        "Cy is disconnected",
    ],
)
def test_chat_and_comings_change_nothing(line):
    audit = edited("Cy: folds", f"{line}\nCy: folds")
    assert (audit.findings, audit.net) == ([], NETS)


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("PokerStars Zoom Hand #101:  Hold'em No Limit ($1/$2)", "USD"),
        ("PokerStars Home Game Hand #101: {Omaha Club}  Hold'em No Limit (1/2)", "play money"),
        (
            "PokerStars Game #101: Tournament #7, $1+$0.10 Hold'em No Limit - Level I (1/2)",
            "tournament chips",
        ),
    ],
)
def test_kinds_of_game(header, unit):
    audit = edited(HAND.partition(" - ")[0], header)
    assert (audit.verdict, audit.record.game, audit.record.unit) == ("valid", "holdem", unit)


def test_other_games_are_unsupported():
    assert edited("Hold'em No Limit", "Fusion Pot Limit").verdict == "unsupported"


def test_old_logs_print_no_refund():
    audit = edited("Uncalled bet ($10) returned to Ann\n", "")
    assert (audit.verdict, audit.net) == ("valid", NETS)


def test_a_cash_out_replaces_the_share():
    cash_out = (
        "Ann collected $40 from pot",
        "Ann cashed out the hand for $32 | Cash Out Fee $0.32",
    )
    audit = edited(*cash_out)
    assert (audit.verdict, audit.net["Ann"]) == ("valid", 12)
    assert [error.code for error in edited(*cash_out, "9d", "Jh").errors] == ["duplicate-card"]


def test_a_winner_who_cashed_out_is_written_as_the_site_writes_them():
    text = in_format(
        HAND.replace("collected $40 from pot", "cashed out the hand for $32"), "pokerstars"
    )
    assert "won ($40) with a pair of aces (pot not awarded as player cashed out)" in text
    assert edited(text=text).net["Ann"] == 12


def test_the_summary_is_checked_against_the_play():
    assert [e.code for e in edited("Board [2c", "Board [2d").errors] == ["card-mismatch"]
    assert [e.code for e in edited("won ($40)", "won ($41)").errors] == ["wrong-payout"]


def test_an_unknown_notice_with_a_figure_is_a_warning_unless_the_hand_needs_it():
    notice = ("Cy: folds", "Cy: folds\nThe house adds a bonus of $5")
    assert [(f.code, f.severity) for f in edited(*notice).findings] == [("unread-line", "warning")]
    assert edited(*notice, "$40", "$45").verdict == "unreadable"


def test_a_damaged_hand_costs_only_itself():
    audits = audit_text(
        HAND.replace("calls $19", "calls $1x9") + "\n" + HAND.replace("#101", "#102")
    )
    assert [audit.verdict for audit in audits] == ["unreadable", "valid"]
    assert audits[0].findings[0].line == 10


def test_ggpokers_cash_drop_jackpot_and_cash_out():
    audit = edited(
        *("Ben: posts small", "Cash Drop to Pot : total $10\nBen: posts small"),
        *("Total pot $42 | Rake $2", "Total pot $52 | Rake $2 | Jackpot $1 | Bingo $0"),
        *(
            "*** SHOW DOWN ***",
            "Ben: Chooses to EV Cashout\nBen: Receives Cashout ($7)\n*** SHOWDOWN ***",
        ),
        *("$40", "$49"),
        text=GGPOKER,
    )
    assert (audit.record.format, audit.verdict) == ("ggpoker", "valid")
    assert audit.net == money(Ann=29, Ben=-13, Cy=-2)
