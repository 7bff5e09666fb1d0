"""Shorthand stands for plain lines, and for nothing else."""

import os
import random
from pathlib import Path

import pytest

from handaudit.parsers import audit_text
from tests.support.logs import judge, lines_of, money, table
from tests.support.nights import Night, random_game
from tests.support.shorthand import in_shorthand

NIGHTS = int(os.environ.get("FUZZ_ROUNDS", "0")) // 10 or 8


def played(audits):
    """Every action with its figures, so that a misreading shows even where the nets agree."""
    return [
        (
            audit.verdict,
            [finding.code for finding in audit.findings],
            audit.net,
            [(d.seat, d.street, d.action, d.amount) for d in audit.decisions],
        )
        for audit in audits
    ]


@pytest.mark.parametrize("seed", range(NIGHTS))
@pytest.mark.first(1)
def test_a_night_in_shorthand_is_the_same_night(seed, desk):
    rng = random.Random(seed)
    game = random_game(rng, buying=seed % 3 == 0, rake_percent=seed % 2 * 5)
    night = Night(rng, game, 25, fluffing=seed % 4 // 3 * 0.4)
    short = in_shorthand(rng, night)
    assert len(set(short.splitlines()) - set(night.lines)) > 30
    assert played(audit_text(short)) == played(audit_text(night.text)), short
    Path("short.hands").write_text(short, encoding="utf-8")
    full = desk.run("convert", "short.hands", "--to", "dealer-log").out
    assert played(audit_text(full)) == played(audit_text(night.text))


START = table("no-limit 1/2", 100, 100, 100, 100)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("UTG limps, BTN f, SB completes, BB x", "Dee calls 2; Ann folds; Ben calls 1; Cy checks"),
        ("Preflop: folds to SB, SB opens 3bb", "Dee folds; Ann folds; Ben raises to 6"),
        ("c c c x", "Dee calls; Ann calls; Ben calls; Cy checks"),
        ("Dee r 6, f/f/c", "Dee raises to 6; Ann folds; Ben folds; Cy calls"),
        ("Dee r 6 Ann c", "Dee raises to 6; Ann calls"),
        ("Dee min-raises, Ann and Ben fold, bb defends", "Dee r 4; Ann f; Ben f; Cy c"),
        ("Dee tanks and folds, Ann snap calls", "Dee folds; Ann calls"),
        ("folds to the blinds, sb completes, Cy checks option", "Dee f; Ann f; Ben c; Cy x"),
        (
            "folds to SB, c x; F Kc 8d 3s; Cy bets 4, Ben check-raises to 12",
            "Dee f; Ann f; Ben c; Cy x; flop Kc 8d 3s; Ben x; Cy b 4; Ben r 12",
        ),
        (
            "folds to SB, c x; Kc 8d 3s; checked down; turn is 5h; R 2c; pot to Cy",
            "Dee f; Ann f; Ben c; Cy x; flop Kc 8d 3s; x x; turn 5h; x x; river 2c; x x; Cy wins",
        ),
        ("folds around, Cy gets a walk", "Dee f; Ann f; Ben f"),
        ("Dee r 6, Ann out, folds to Cy who lets it go", "Dee r 6; Ann f; Ben f; Cy f"),
        (
            "Dee jams, all call; flop Kc 8d 3s turn 5h river 2c; Dee Ah Ad; "
            "Ann shows KK, others muck",
            "Dee jams, all call; board Kc 8d 3s 5h 2c; Ann shows KK; Ben, Cy and Dee muck",
        ),
        ("Dee r 6 and takes the blinds", "Dee r 6; Ann f; Ben f; Cy f; Dee wins 5"),
        ("folds to Ben, he calls", "Dee f; Ann f; Ben c"),
        (
            "c f c x; flop Kc 8d 3s x x x; turn 2d river 3h checked down",
            "c f c x; flop Kc 8d 3s; all check; turn 2d; all check; river 3h; all check",
        ),
        ("Dee c, Ann r 9, blinds fold, limpers call", "Dee c; Ann r 9; Ben f; Cy f; Dee c"),
        ("2 folds, Ben r 6", "Dee f; Ann f; Ben r 6"),
        ("folds to Ben, opens 6", "Dee f; Ann f; Ben r 6"),
        ("Dee r6, Ann 3bets to 20", "Dee raises to 6; Ann raises to 20"),
        ("Dee pots, all call", "Dee raises to 7; Ann calls; Ben calls; Cy calls"),
        ("folds implied; Ben raises to 6", "Dee folds; Ann folds; Ben raises to 6"),
        ("Dee straddles; Ann calls", "Ben sb 1; Cy bb 2; Dee posts straddle 4; Ann calls 4"),
        (
            "Dee jams, BB calls",
            "Dee raises to 100; Cy calls",
        ),
    ],
)
def test_phrases(short, full):
    one, other = (played(audit_text(lines_of(START, text)))[0] for text in (short, full))
    assert one == other
    assert one[3]


def test_a_board_in_one_line_run_twice_and_split():
    audit = judge(
        START,
        "Dee jams, Ann calls, folds around; run it twice",
        "board Kc 8d 3s 5h 2c; board Ah Ad 4c 4d 9s",
        "showdown; Dee shows Kd Kh, a set; Ann shows As Qs; Ann and Dee split",
    )
    assert audit.net == money(Ann=1, Ben=-1, Cy=-2, Dee=2)


@pytest.mark.parametrize(
    "ending",
    [
        "$1 drop; Dee wins 4, tips 1",
        "drop 1; Dee wins the pot of 4 and tips dealer 1",
        "drop is 1; pot 4 to Dee; Dee tokes 1",
    ],
)
def test_ways_to_end_a_hand(ending):
    audit = judge(START, "Dee r 6, no callers", ending)
    assert (audit.net["Dee"], [entry.amount for entry in audit.ledger][-1]) == (2, -100)


@pytest.mark.parametrize(
    "line",
    [
        "Gus sits down in seat 9 with 200",
        "Gus takes seat 9 for 200",
        "Gus in for 200 seat 9",
        "Gus seat 9 buys in 200",
        "new player Gus seat 9, 200",
        "new player Gus buys in 200 seat 9",
    ],
)
def test_ways_to_join(line):
    audit = judge(START, "all fold", line, "everyone pays time 5; hand 2; all fold")
    assert [(seat.number, seat.stack) for seat in audit.record.seats][-1] == (9, 19_500)


def test_the_part_of_a_line_that_is_not_understood_is_the_one_named():
    audit = judge(START, "Dee r 7, Gus c # warning unread-line")
    assert audit.findings[0].message.startswith("`Gus` is not at this table")


def test_a_seated_name_wins_over_a_position():
    audit = judge(START.replace("Dee", "BB"), "BB raises to 6; folds around")
    assert audit.net["BB"] == 3


def test_a_raise_that_is_legal_only_as_the_rise_accuses_nobody():
    audit = judge(START, "Dee raises to 10; Ann raises 12 # warning unread-line; folds around")
    assert audit.verdict == "unreadable"


def test_a_call_written_as_the_total_is_said_to_be_so():
    audit = judge(
        START,
        "Dee raises to 6; folds to BB; Cy calls 6 # warning misnamed-action",
        "flop Kc 8d 3s; Cy bets 9; Dee folds",
    )
    assert audit.net["Cy"] == 7


@pytest.mark.parametrize(
    "line", ["Dee buys", "Dee r 6; Ann limps", "Dee f; folds to Dee", "folds implied; Dee r 6; c"]
)
def test_shorthand_that_does_not_fit_is_not_guessed_at(line):
    assert judge(START, f"{line} # warning unread-line").verdict == "unreadable"
