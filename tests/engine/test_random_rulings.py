"""Each irregularity, in random hands: the ruling that we give must restore the clean hand."""

import os
import random
from collections import Counter

import pytest

from handaudit.cli.story.story import account_of
from tests.support.irregularities import IRREGULARITIES, faulty_hands, moment
from tests.support.logs import traced
from tests.support.nights import STRUCTURES, one_hand, random_game

EACH = int(os.environ.get("FUZZ_ROUNDS", "0")) // 30 or 2
CANNOT_HAPPEN = {
    "over_the_limit": lambda structure, buying: structure == "no-limit",
    "more_than_the_stack": lambda structure, buying: structure != "no-limit",
    "all_in_for_a_card": lambda structure, buying: not buying,
}


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.parametrize(("buying", "fluffer"), [(False, False), (True, False), (False, True)])
@pytest.mark.first(1)
def test_the_ruling_that_is_due_restores_the_hand(structure, buying, fluffer):
    wanted = [
        one
        for one in IRREGULARITIES
        if not CANNOT_HAPPEN.get(one.__name__, lambda *_: False)(structure, buying)
    ]
    done, rng = Counter(), random.Random(f"{structure}{buying}{fluffer}")
    for _ in range(1_000 * EACH):
        game = random_game(rng, structure=structure, buying=buying)
        lines, deal = one_hand(rng, game, fluffer)
        for irregularity in [one for one in wanted if done[one] < EACH]:
            moments = [moment(deal, at) for at in range(len(deal.spots))]
            cases = [(now, case) for now in moments if (case := irregularity(rng, now))]
            if cases:
                rule_and_play_on(lines, *rng.choice(cases))
                done[irregularity] += 1
        if done.total() == EACH * len(wanted):
            break
    assert done == dict.fromkeys(wanted, EACH)


def rule_and_play_on(clean, now, case):
    deal, (wrong, replaced) = now.deal, case
    at = len(clean) - len(deal.lines) + now.spot.at
    so_far = [*clean[:at], *wrong]
    (faulty,) = traced("\n".join(so_far))
    due = account_of(faulty).now
    assert faulty.errors and due.floor, so_far
    start = clean.index("hand 1")
    again = ["hand 2", *clean[start + 1 :]]
    text = "\n".join(
        [*so_far, *due.floor, *(again if replaced is None else clean[at + replaced :])]
    )
    audits = traced(text)
    findings = [finding for audit in audits for finding in audit.findings]
    assert [(f.line, f.ruled) for f in findings] == [(faulty.errors[0].line, True)], text
    assert [audit.verdict for audit in audits] == ["void"] * (replaced is None) + ["valid"], text
    assert audits[-1].net == deal.nets, text
    if replaced and now.spot.at + replaced in [spot.at for spot in deal.spots]:
        turn = deal.turns[[spot.at for spot in deal.spots].index(now.spot.at + replaced)]
        raises = (due.least_raise, due.most_raise) if due.least_raise else None
        assert (due.player, due.to_call, raises) == (turn.player, turn.to_call, turn.raises), text


@pytest.mark.parametrize(("buying", "fluffer"), [(False, False), (True, False), (False, True)])
@pytest.mark.first(1)
def test_every_floor_line_reads_back_and_does_what_was_said(buying, fluffer):
    rng = random.Random(f"read back{buying}{fluffer}")
    for hand in faulty_hands(rng, 30 * EACH, buying, fluffer):
        now = account_of(traced("\n".join(hand.so_far))[0]).now
        for said in now.choices or [now]:
            text = "\n".join([*hand.so_far, *said.floor])
            (audit,) = traced(text)
            after = account_of(audit).now
            odd = [f for f in audit.findings if f.code in ("unread-line", "ruling-differs")]
            assert not [f for f in odd if f.line > len(hand.so_far)], text
            assert (table_after(after), after.floor) == (table_after(said), []), text
            # Once a street is dealt, the chips are taken to have been moved.
            if all(line.startswith("floor") for line in said.floor):
                assert after.back == said.back, text


def table_after(now):
    return now.player, now.to_call, now.least_raise, now.most_raise, now.dead


def test_heads_up_a_bettor_who_checks_early_may_still_raise():
    (audit,) = traced(
        "game holdem no-limit 1/2\nhand 1\nseat 1 Ann 99\nseat 2 Ben 99\nbutton 2\n"
        "Ben calls; Ann checks; flop 3s 8h 5d; Ann checks; Ben bets 10; Ben checks\n"
        "floor: back to Ann\nAnn raises to 20; Ben raises to 30; Ann folds"
    )
    assert (audit.verdict, audit.net) == ("valid", {"Ann": -22, "Ben": 22})
