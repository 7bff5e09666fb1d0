"""Sites' hands as people paste, join and save them."""

import csv
import io
import textwrap

import pytest

from handaudit.parsers import audit_text
from tests.conftest import LITERAL, SAMPLES

TEXTS = {
    f"{path.parent.name}/{path.stem}": path.read_text(encoding="utf-8")
    for path in sorted(LITERAL.glob("*/*.txt"))
}
PARTY = """\
***** Hand History for Game 71 *****
$0.50/$1 USD NL Texas Hold'em - Monday, May 04, 20:00:00 EDT 2026
Table Oak (Real Money)
Seat 1 is the button
Total number of players : 2/2
Seat 1: Ann ( $50 USD )
Seat 2: Ben ( $50 USD )
Ann posts small blind [$0.50 USD].
Ben posts big blind [$1 USD].
** Dealing down cards **
Ann folds
Ben does not show cards.
Ben wins $1.50 USD
"""
WINAMAX = """\
Winamax Poker - CashGame - HandId: #72-1-1777921200 - Holdem no limit (1€/2€) - 2026/05/04 19:00:00 UTC
Table: 'Oak' 5-max (real money) Seat #1 is the button
Seat 1: Ann (50€)
Seat 2: Ben (50€)
*** ANTE/BLINDS ***
Ann posts small blind 1€
Ben posts big blind 2€
*** PRE-FLOP ***
Ann folds
Ben collected 3€ from pot
*** SUMMARY ***
Total pot 3€ | No rake
Seat 2: Ben (big blind) won 3€
"""  # noqa: E501
IGNITION = """\
Ignition Hand #73 TBL#7 HOLDEM No Limit - 2026-05-04 20:00:00
Seat 1: Dealer ($50 in chips)
Seat 2: Big Blind [ME] ($50 in chips)
Dealer : Set dealer [1]
Dealer : Small Blind $0.50
Big Blind  [ME] : Big blind $1
*** HOLE CARDS ***
Dealer : Card dealt to a spot [7c 2d]
Big Blind  [ME] : Card dealt to a spot [As Ks]
Dealer : Calls $0.50
Big Blind  [ME] : Checks
*** FLOP *** [9d Jh Qs]
Big Blind  [ME] : Bets $1
Dealer : Folds
Big Blind  [ME] : Return uncalled portion of bet $1
Big Blind  [ME] : Hand result $1.90
*** SUMMARY ***
Total Pot($2)
Board [9d Jh Qs]
Seat+1: Dealer Folded on the FLOP
Seat+2: Big Blind $1.90 [Does not show]
"""


def results(text):
    return [
        (audit.record.number, audit.verdict, audit.net, [one.code for one in audit.findings])
        for audit in audit_text(text)
    ]


def in_a_reply(text):
    return "On Monday, Ann wrote:\n" + textwrap.indent(text, "> ", lambda line: True)


def in_a_reply_to_a_reply(text):
    return textwrap.indent(text, ">> ", lambda line: True)


def in_a_forums_tags(text):
    return f"[quote=Ann][code]{text.strip()}[/code][/quote]\n"


def in_a_spreadsheet(text):
    saved = io.StringIO()
    csv.writer(saved, lineterminator="\n").writerows(
        [line] if line else [] for line in text.splitlines()
    )
    return saved.getvalue()


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "wrap", [in_a_reply, in_a_reply_to_a_reply, in_a_forums_tags, in_a_spreadsheet]
)
def test_the_marks_round_a_hand_change_nothing(name, wrap):
    assert results(wrap(TEXTS[name])) == results(TEXTS[name])


@pytest.mark.parametrize("name", [">Ann", "> Ann", '"Ann"', "[code]"])
def test_a_name_keeps_such_marks(name):
    (audit,) = audit_text(WINAMAX.replace("Ann", name) + "\n[/code]\n")
    assert (audit.verdict, set(audit.net)) == ("valid", {name, "Ben"})


@pytest.mark.parametrize("name", TEXTS)
def test_any_site_may_follow_any_other(name):
    text = TEXTS[name]
    for other in (PARTY, WINAMAX, IGNITION):
        assert results(f"{other}\n\n{text}") == results(other) + results(text)
        assert results(f"{text}\n\n{other}") == results(text) + results(other)


def verdicts_and_nets(text):
    return [(audit.record.number, audit.verdict, audit.net) for audit in audit_text(text)]


@pytest.mark.parametrize("name", TEXTS)
def test_no_hand_is_lost_where_two_sites_meet_with_no_blank_line(name):
    for other in (PARTY, WINAMAX, IGNITION):
        for first, second in ((other, TEXTS[name]), (TEXTS[name], other)):
            apart = verdicts_and_nets(first) + verdicts_and_nets(second)
            assert verdicts_and_nets(f"{first.rstrip()}\n{second}") == apart


@pytest.mark.parametrize("name", TEXTS)
def test_no_hand_is_lost_or_accused_where_two_sites_meet_in_mid_line(name):
    for other in (PARTY, WINAMAX, IGNITION):
        for first, second in ((other, TEXTS[name]), (TEXTS[name], other)):
            # The first file's last line is whole, or is in doubt as it would be at the very end.
            either = [verdicts_and_nets(one) for one in (first, first.rstrip())]
            together = verdicts_and_nets(first.rstrip() + second)
            assert together in [one + verdicts_and_nets(second) for one in either]


@pytest.mark.parametrize("mark", ["", "\0", "\ufeff"])
@pytest.mark.parametrize("first", ["partypoker/current", "partypoker/older"])
def test_the_lines_above_partypokers_header_may_start_in_mid_line(first, mark):
    first, second = TEXTS[first], TEXTS["partypoker/older"]
    apart = verdicts_and_nets(f"{first}\n\n{second}")
    assert verdicts_and_nets(first.rstrip() + mark + second) == apart


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("site", ["ggpoker", "ignition", "pokerstars", "winamax"])
def test_two_files_of_one_site_may_meet_in_mid_line(site, gap):
    text = TEXTS[f"{site}/hands"]
    either = [verdicts_and_nets(one) + verdicts_and_nets(text) for one in (text, text.rstrip())]
    assert verdicts_and_nets(text.rstrip() + gap + text) in either


def test_nobody_is_accused_for_a_last_line_that_the_next_file_leaves_in_doubt():
    first = PARTY.replace("wins $1.50 USD\n", "wins $0.50 USD\nBen wins $1 USD from main pot")
    assert [audit.verdict for audit in audit_text(first)] == ["incomplete"]
    assert [audit.verdict for audit in audit_text(first + PARTY)] == ["incomplete", "valid"]


def test_the_number_above_partypokers_header_is_no_part_of_a_rake():
    brands = TEXTS["pokerstars/brands"]
    first = brands[: brands.index("Rake 0") + len("Rake 0")]
    audits = audit_text(f"{first}#Game No : 71\n{PARTY}")
    assert [(audit.verdict, audit.net) for audit in audits] == [
        (audit.verdict, audit.net) for audit in audit_text(f"{first}\n\n{PARTY}")
    ]


def test_a_cancelled_hand_with_no_seats_may_start_in_mid_line():
    stars = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    cancelled = "\n".join([*stars.split("\n")[:2], "Hand cancelled", "*** SUMMARY ***", ""])
    apart = verdicts_and_nets(stars) + verdicts_and_nets(cancelled)
    assert verdicts_and_nets(stars.rstrip() + cancelled) == apart


def test_a_header_that_is_quoted_in_chat_starts_no_hand():
    chat = "Ann: see ***** Hand History for Game 70 *****\nBen wins"
    assert results(PARTY.replace("Ben wins", chat) + f"\n{PARTY}") == results(PARTY) * 2


def test_an_unknown_line_with_a_time_does_not_end_a_summary():
    stars = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    timed = stars.replace("*** SUMMARY ***\n", "*** SUMMARY ***\nEnded at 20:01:02\n")
    assert verdicts_and_nets(timed) == verdicts_and_nets(stars)


def test_a_sites_hands_above_phh_are_not_lost():
    phh = (LITERAL / "phh" / "both-blinds.phhs").read_text(encoding="utf-8")
    assert results(f"{WINAMAX}\n\n{phh}") == results(WINAMAX) + results(phh)
    assert results(f"# Ann raises, and Ben folds.\n{phh}") == results(phh)


def test_another_site_may_follow_a_hand_that_is_cut_off():
    cut = WINAMAX.partition("Ann folds")[0] + "Ann calls 1€\n"
    assert [audit.verdict for audit in audit_text(f"{cut}\n{PARTY}")] == ["incomplete", "valid"]


def test_a_site_with_no_reader_is_named_among_other_hands():
    stars = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    other = "Full Tilt Poker Game #74: Table Oak\nSeat 1: Ann ($9)\n*** HOLE CARDS ***\nAnn folds\n"
    last = audit_text(f"{stars}\n\n{other}")[-1]
    assert [one.message for one in last.findings] == ["Full Tilt cannot be read yet."]


def test_a_hand_without_its_start_is_not_taken_for_a_jotted_one():
    piece = IGNITION.partition("\n")[2]
    _, headless = audit_text(f"{IGNITION}\n{piece}")
    assert [one.message for one in headless.findings] == [
        "These lines are part of a hand, but its start is missing."
    ]


def test_a_hand_is_read_with_words_in_front_of_its_header():
    text = TEXTS["coinpoker/hands"]
    assert results(f"look at this: {text}") == results(text)


def test_chat_in_front_of_a_header_is_named_as_the_cause():
    first = audit_text('Ann said, "' + TEXTS["coinpoker/hands"])[0]
    assert "other text in front" in first.findings[0].message


def test_a_sign_that_was_saved_as_three_letters_is_still_the_currency():
    (audit,) = audit_text(WINAMAX.encode().decode("cp1252"))
    assert (audit.verdict, audit.record.currency) == ("valid", "EUR")


@pytest.mark.parametrize("lost", ["?", "\ufffd"])
@pytest.mark.parametrize(
    "name", ["888poker/hands", "coinpoker/hands", "winamax/hands", "wpn/current", "ipoker/exported"]
)
def test_money_whose_sign_was_lost_is_not_taken_for_play_chips(name, lost):
    saved = audit_text(TEXTS[name].translate(str.maketrans("$€₮", lost * 3)))
    pairs = [
        (before, after)
        for before, after in zip(audit_text(TEXTS[name]), saved, strict=True)
        if before.record.currency != after.record.currency and before.verdict == "valid"
    ]
    assert pairs
    for _, after in pairs:
        assert after.verdict == "unreadable"
        assert "sign was lost" in after.findings[0].message


def test_ignitions_summary_must_repeat_the_award():
    assert results(IGNITION)[0][1] == "valid"
    (audit,) = audit_text(IGNITION.replace("result $1.90", "result $1.95"))
    assert [(error.code, error.line) for error in audit.errors] == [("wrong-payout", 21)]
