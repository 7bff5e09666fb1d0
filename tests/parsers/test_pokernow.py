"""PokerNow's logs are read whole, even after damage or a spreadsheet."""

import csv
import io
import json
import re

import pytest

from handaudit.parsers import FileError, audit_text
from tests.conftest import SAMPLES
from tests.support.formats import pokernow_csv
from tests.support.logs import money

LOG = (SAMPLES / "pokernow.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(LOG)))
KEYS = {"A": '"Ann @ a1"', "B": '"Ben @ b2"', "C": '"Cy @ c3"'}
START = (
    "-- starting hand #1  (No Limit Texas Hold'em) (dealer: A) --; "
    "Player stacks: #1 A (100) | #2 B (100) | #3 C (100)"
)
BLINDS = "B posts a small blind of 1; C posts a big blind of 2"
WALK = "A folds; B folds; Uncalled bet of 1 returned to C; C collected 2 from pot"
END = "-- ending hand #1 --"


def audits(*parts):
    entries = re.sub(r"\b[ABC]\b(?![♠♥♦♣])", lambda m: KEYS[m[0]], "; ".join(parts))
    return audit_text(pokernow_csv(entries.split("; ")))


def second_hand(ann, ben, cy):
    return (
        "-- starting hand #2  (No Limit Texas Hold'em) (dealer: B) --",
        f"Player stacks: #1 A ({ann}) | #2 B ({ben}) | #3 C ({cy})",
        "C posts a small blind of 1; A posts a big blind of 2; B folds; C folds",
        "Uncalled bet of 1 returned to A; A collected 2 from pot; -- ending hand #2 --",
    )


def saved(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def results(text):
    return [(audit.record.number, audit.verdict, audit.net) for audit in audit_text(text)]


@pytest.mark.parametrize(
    "text",
    [
        saved(ROWS, ";"),
        saved([ROWS[0], *ROWS[:0:-1]]),
        saved([ROWS[0], *sorted(ROWS[1:])]),
        saved([ROWS[0], *([entry, "3/4/2026 19:00", order] for entry, _, order in ROWS[1:])]),
        saved([ROWS[0], *([entry, at, "1.77282E+14"] for entry, at, _ in ROWS[1:])]),
        LOG.encode().decode("cp1252"),
    ],
    ids=["semicolons", "reversed", "sorted", "dates", "rounded order", "garbled suits"],
)
def test_a_log_saved_by_a_spreadsheet(text):
    assert results(text) == results(LOG)


def test_damage_that_loses_facts_is_named():
    with pytest.raises(FileError, match="order"):
        audit_text(
            saved([ROWS[0], *([entry, "3/4/2026", "1.8E+14"] for entry, _, _ in sorted(ROWS[1:]))])
        )
    lost = audit_text(LOG.encode("ascii", "replace").decode())
    assert any("suits were lost" in f.message for audit in lost for f in audit.findings)
    assert not any(audit.errors for audit in lost)


def test_stacks_are_checked_from_hand_to_hand():
    first = START, BLINDS, WALK, END
    assert not audits(*first, *second_hand(100, 99, 101))[1].errors
    assert [e.code for e in audits(*first, *second_hand(150, 99, 101))[1].errors] == [
        "stack-mismatch"
    ]
    top_up = "The admin updated the player A stack from 100 to 150."
    assert not audits(*first, top_up, *second_hand(150, 99, 101))[1].errors


def test_an_unknown_notice_never_becomes_an_accusation():
    first, second = audits(
        START, BLINDS, WALK, END, "The host gave A a gift of 50.", *second_hand(150, 99, 101)
    )
    assert [(f.code, f.severity) for f in first.findings] == [("unread-line", "warning")]
    assert (first.verdict, second.verdict) == ("valid", "valid")


@pytest.mark.parametrize("ids", ["a1 to z9", "XX to YY"])
def test_a_player_who_logs_in_is_the_same_player(ids):
    login = f'The player "Ann @ z9" changed the ID from {ids} because authenticated login.'
    later = [re.sub(r"\bA\b", '"Ann @ z9"', part) for part in second_hand(100, 99, 101)]
    both = audits(START, BLINDS, WALK, END, login, *later)
    assert [(audit.findings, audit.record.seats[0].key) for audit in both] == [([], "z9")] * 2


def test_a_bounty_is_beside_the_pot():
    bounty = "A paid 5 for the 7-2 bounty to C; C collected 5 from the 7-2 bounty"
    (audit,) = audits(START, BLINDS, WALK, bounty, END)
    assert (audit.verdict, audit.net) == ("valid", money(Ann=-5, Ben=-1, Cy=6))


def test_a_fault_casts_doubt_on_what_follows_it_though_the_file_runs_backwards():
    (audit,) = audits(
        START,
        BLINDS,
        "A calls 2; B folds; C checks; Flop:  [2♣, 7♦, J♥]; C checks; A checks",
        "River: 2♣, 7♦, J♥, 3♠ [9♦]; C bets 4; A folds; Uncalled bet of 4 returned to C",
        "C collected 25 from pot",
        END,
    )
    assert [error.code for error in audit.errors] == ["missing-street"]


@pytest.mark.parametrize(
    ("own", "code"), [("K♦", "wrong-card-count"), ("K♦, 2♣", "duplicate-card")]
)
def test_own_cards_are_checked_even_if_their_owner_is_not_known(own, code):
    play = (
        "A calls 2; B folds; C checks; Flop:  [2♣, 7♦, J♥]; "
        "C checks; A folds; C collected 5 from pot"
    )
    (audit,) = audits(START, f"Your hand is {own}", BLINDS, play, END)
    assert [error.code for error in audit.errors] == [code]


@pytest.mark.parametrize(("collected", "codes"), [(10, []), (11, ["wrong-payout"])])
def test_a_bounty_is_what_the_others_pay(collected, codes):
    paid = [f"{payer} paid 5 for the 7-2 bounty to C" for payer in "AB"]
    (audit,) = audits(
        START, BLINDS, WALK, *paid, f"C collected {collected} from the 7-2 bounty", END
    )
    assert [finding.code for finding in audit.findings] == codes


def test_a_missed_big_blind_goes_on_top_of_an_equal_small_blind():
    posts = "B posts a small blind of 1; C posts a big blind of 1; B posts a missed big blind of 1"
    play = "A raises to 3; B folds; C folds; Uncalled bet of 2 returned to A"
    (audit,) = audits(START, posts, play, "A collected 4 from pot", END)
    assert (audit.verdict, audit.net) == ("valid", money(Ann=3, Ben=-2, Cy=-1))


def test_a_log_that_has_lost_its_first_row_is_read():
    assert [a.net for a in audit_text(LOG.partition("\n")[2])] == [a.net for a in audit_text(LOG)]


def test_an_unknown_row_excuses_only_its_own_figure():
    def severities(row):
        second = audits(START, BLINDS, WALK, END, row, *second_hand(130, 99, 101))[1]
        return [f.severity for f in second.findings if f.code == "stack-mismatch"]

    assert severities("The table gets a gift of 30") == ["warning"]
    assert severities("The clock is set to 45") == ["error"]


@pytest.mark.parametrize(("last", "codes"), [("Q♥", []), ("5♥", ["duplicate-card"])])
def test_the_cards_that_would_have_come_are_from_the_same_deck(last, codes):
    (audit,) = audits(START, BLINDS, WALK, END, f"Undealt cards:  [5♥, 8♠, 9♣, 7♠, {last}]")
    assert [finding.code for finding in audit.findings] == codes


def codes(hands):
    return [(hand.verdict, [finding.code for finding in hand.findings]) for hand in hands]


MISPRINTED = [("valid", ["site-misprint"])]
TO_THE_END = "Flop:  [Q♦, 8♥, 3♠]; B bets 2; C folds; Uncalled bet of 2 returned to B"


def test_the_big_blinds_check_may_be_printed_as_a_call():
    play = "A folds; B calls 2; C calls 2"
    hands = audits(START, BLINDS, play, TO_THE_END, "B collected 4 from pot", END)
    assert codes(hands) == MISPRINTED


def test_one_who_is_listed_before_joining_is_not_dealt_in():
    start = START.replace("| #2 B", '| #2 "Dee @ d4" (50) | #3 B').replace("#3 C", "#4 C")
    joins = 'The player "Dee @ d4" joined the game with a stack of 50.'
    assert codes(audits(start, BLINDS, WALK, END, joins)) == MISPRINTED
    assert audits(start, BLINDS, WALK, END)[0].verdict == "invalid"


def test_notices_that_swap_big_and_small():
    first = "B posts a small blind of 5; C posts a big blind of 10; A folds; B folds"
    paid = "Uncalled bet of 5 returned to C; C collected 10 from pot"
    notices = (
        "The game's big blind was changed from 5 to 1.; "
        "The game's small blind was changed from 10 to 2."
    )
    hands = audits(START, first, paid, END, notices, *second_hand(100, 95, 105))
    assert [(hand.verdict, hand.record.stakes.big_blind) for hand in hands] == [
        ("valid", 1000),
        ("valid", 200),
    ]


def test_a_lone_notice_under_the_other_blinds_name():
    first = "B posts a small blind of 1; C posts a big blind of 3; A folds; B folds"
    paid = "Uncalled bet of 2 returned to C; C collected 2 from pot"
    notice = "The game's small blind was changed from 3 to 2."
    hands = audits(START, first, paid, END, notice, *second_hand(100, 99, 101))
    assert codes(hands) == [("valid", []), *MISPRINTED]


def test_a_log_whose_only_big_blind_is_all_in():
    start = START.replace("C (100)", "C (15)")
    posts = "B posts a small blind of 10; C posts a big blind of 15 and go all in"
    end = "A folds; B folds; Uncalled bet of 5 returned to C; C collected 20 from pot"
    assert codes(audits(start, posts, end, END)) == [("valid", [])]


def test_in_json_the_side_pots_winner_may_show_after_the_main_pot_is_paid():
    stacks = {1: ("Ann", 30), 2: ("Ben", 30), 3: ("Cy", 10)}
    play = [(3, 2, 1), (2, 3, 2), (8, 1, 30), (7, 2, 30), (7, 3, 10)]
    events = [{"type": kind, "seat": seat, "value": value} for kind, seat, value in play]
    for turn, cards in enumerate(["2c 7d 9h", "Jc", "3s"], 1):
        events.append({"type": 9, "turn": turn, "run": 1, "cards": cards.split()})
    events += [
        {"type": 12, "seat": 1, "cards": ["Qs", "Qd"]},
        {"type": 12, "seat": 3, "cards": ["As", "Ad"]},
        {"type": 10, "seat": 3, "value": 30},
        {"type": 12, "seat": 2, "cards": ["Ks", "Kd"]},
        {"type": 10, "seat": 2, "value": 40},
    ]
    hand = {
        "id": "a1",
        "handVersion": 2,
        "number": "1",
        "gameType": "th",
        "cents": False,
        "smallBlind": 1,
        "bigBlind": 2,
        "dealerSeat": 1,
        "startedAt": 1777000000000,
        "players": [{"id": n, "seat": at, "name": n, "stack": s} for at, (n, s) in stacks.items()],
        "events": [{"at": 1777000001000, "payload": event} for event in events],
    }
    (audit,) = audit_text(json.dumps({"generatedAt": "", "gameId": "g", "hands": [hand]}))
    assert (audit.verdict, audit.net) == ("valid", money(Ann=-30, Ben=10, Cy=20)), audit.findings


@pytest.mark.parametrize(
    ("posts", "stacks", "ante"),
    [([(5, 1, 1)], (9, 30), None), ([(1, 1, 1), (1, 2, 1)], (9, 29), 1)],
    ids=["a missed small blind", "antes"],
)
def test_in_json_a_stack_is_listed_less_its_dead_money(posts, stacks, ante):
    play = [*posts, (3, 1, 1), (2, 2, 2), (8, 1, 9), (11, 2, None), (16, 1, 7)]
    play.append((10, 1, 4 + len(posts)))
    events = [{"type": k, "seat": s, "value": v, "allIn": k == 8} for k, s, v in play]
    hand = {"id": "a1", "number": "1", "gameType": "th", "smallBlind": 1, "bigBlind": 2}
    hand |= {"ante": ante, "dealerSeat": 1, "startedAt": 1777000000000}
    hand["players"] = [
        {"id": name, "seat": at, "name": name, "stack": stack}
        for at, name, stack in zip((1, 2), ("Ann", "Ben"), stacks, strict=True)
    ]
    hand["events"] = [{"at": 1777000001000, "payload": event} for event in events]
    hands = audit_text(json.dumps({"gameId": "g", "hands": [hand]}))
    assert codes(hands) == MISPRINTED
    assert [seat.stack for seat in hands[0].record.seats] == [1000, 3000]
