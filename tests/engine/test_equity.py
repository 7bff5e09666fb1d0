import random
from itertools import combinations

import pytest

from handaudit.engine.core.games import GAMES
from handaudit.engine.equity.calculator import equities
from handaudit.engine.equity.matchups import Matchup, matchup_from_key
from tests.support import evaluator


def matchup(game, board, hands, variant=None, declined=None):
    return Matchup(
        game,
        variant,
        False,
        (tuple(board),),
        tuple(map(tuple, hands)),
        declined or (0,) * len(hands),
        (),
    )


def counted_out(game, board, hands):
    stub = sorted(GAMES[game].deck - {*board, *(card for hand in hands for card in hand)})
    shares, run_outs = [0.0] * len(hands), list(combinations(stub, 5 - len(board)))
    for rest in run_outs:
        halves = [
            [value(game, hand, [*board, *rest]) for hand in hands]
            for value in (evaluator.high, evaluator.low)
        ]
        halves = [values for values in halves if any(values)]
        for values in halves:
            best = max(filter(None, values))
            for at, value in enumerate(values):
                shares[at] += (value == best) / values.count(best) / len(halves) / len(run_outs)
    return shares


@pytest.mark.parametrize(
    ("game", "out"),
    [("holdem", 3), ("holdem", 4), ("short-deck", 3), ("omaha", 4), ("omaha-hi-lo", 4)],
)
def test_equities_equal_a_count_of_every_run_out(game, out):
    rng, size = random.Random(3), GAMES[game].hole_cards
    for players in (2, 3):
        cards = rng.sample(sorted(GAMES[game].deck), out + players * size)
        hands = [cards[out + at * size :][:size] for at in range(players)]
        expected = counted_out(game, cards[:out], hands)
        assert equities(matchup(game, cards[:out], hands)) == pytest.approx(expected)


def test_before_the_flop_is_the_mean_over_every_flop():
    hands = [("As", "Ks"), ("Qs", "Qd")]
    stub = sorted(GAMES["short-deck"].deck - {*hands[0], *hands[1]})
    flops = [equities(matchup("short-deck", flop, hands))[0] for flop in combinations(stub, 3)]
    assert equities(matchup("short-deck", (), hands))[0] == pytest.approx(sum(flops) / len(flops))


def test_aces_against_kings():
    assert equities(matchup("holdem", (), [("As", "Ah"), ("Kd", "Kc")]))[0] == pytest.approx(
        0.81255, abs=1e-5
    )


def test_a_card_that_was_not_bought_gives_no_outs():
    contest = matchup(
        "holdem", "2h 7h Kc 9h".split(), [("Ah", "3h"), ("Ks", "Kd")], "buying-the-river", (4, 0)
    )
    assert equities(contest)[0] == pytest.approx(7 / 44)
    assert matchup_from_key(contest.key()) == contest
