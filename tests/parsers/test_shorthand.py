"""Shorthand stands for plain lines, and for nothing else."""

import os
import random
from pathlib import Path

import pytest

from handaudit.parsers import audit_text
from tests.support.logs import judge, lines_of, money, table
from tests.support.nights import Night, random_game
from tests.support.shorthand import in_shorthand

NIGHTS = int(os.environ.get("FUZZ_ROUNDS", "0")) // 10 or 12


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


@pytest.mark.parametrize("line", ["Dee buys", "Dee r 6; Ann limps", "Dee f; folds to Dee"])
def test_shorthand_that_does_not_fit_is_not_guessed_at(line):
    assert judge(START, f"{line} # warning unread-line").verdict == "unreadable"
