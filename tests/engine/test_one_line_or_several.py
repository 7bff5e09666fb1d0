"""Random hands, sound and faulty, mean the same on one line as on several."""

import os
import random
import re

import pytest

from handaudit.cli.story.story import account_of
from tests.support.irregularities import faulty_hands
from tests.support.logs import judge, money, table, traced

HANDS = int(os.environ.get("FUZZ_ROUNDS", "0")) or 10
PLAY = re.compile(r"[\w ]+: |(flop|turn|river) ")


def joined(rng, lines):
    mark, chance, text = rng.choice(["; ", ", "]), rng.choice([0.5, 1]), lines[0]
    for before, line in zip(lines, lines[1:], strict=False):
        joins = PLAY.match(before) and PLAY.match(line) and rng.random() < chance
        text += (mark if joins else "\n") + line
    return text


def meaning(text):
    (audit,) = traced(text)
    now = account_of(audit).now
    findings = [(f.code, f.severity, f.player, f.ruled) for f in audit.findings]
    rulings = [
        (one.player, one.to_call, one.back, one.dead, one.floor) for one in (now, *now.choices)
    ]
    return audit.verdict, audit.net, audit.owed, findings, rulings


@pytest.mark.parametrize(("buying", "fluffer"), [(False, False), (True, False), (False, True)])
@pytest.mark.first(1)
def test_joining_lines_changes_nothing(buying, fluffer):
    rng = random.Random(f"joined{buying}{fluffer}")
    for hand in faulty_hands(rng, HANDS, buying, fluffer, tangled=True):
        floor = account_of(traced("\n".join(hand.so_far))[0]).now.floor
        unruled, ruled = [*hand.so_far, *hand.rest], [*hand.so_far, *floor, *hand.rest]
        for lines in (hand.clean, hand.so_far, unruled, ruled):
            text = joined(rng, lines)
            assert meaning(text) == meaning("\n".join(lines)), text


def test_the_last_to_muck_on_a_line_wins_the_side_pot():
    start = table("no-limit 5/10", 300, 40, 300) + "Ann r 100; all call; board Kc 8d 3s 5h 2c"
    audit = judge(start, "checked down", "Ben shows As Ad, Cy mucks, Ann mucks")
    assert audit.net == money(Ann=20, Ben=80, Cy=-100)


def test_a_wrong_refund_is_reported_in_its_place_on_the_line():
    start = "game holdem no-limit 1/2\nhand 1\nseat 1 Ann 50\nseat 2 Ben 50\nbutton 1\n"
    play = [
        "Ann calls",
        "Ben checks",
        "Ben returned 5",
        "flop Kc 8d 3s",
        "turn 5h",
        "Ben shows AsKd",
    ]
    assert meaning(start + "; ".join(play)) == meaning(start + "\n".join(play))
