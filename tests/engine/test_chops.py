import random
import time
from fractions import Fraction
from itertools import permutations

import pytest

from handaudit.engine.table.tournaments.chops import MOST_FOR_ICM, chop, chops, icm
from tests.engine.test_tournaments import BEN_BUSTS, CUP, CY_BUSTS, THREE, results
from tests.support.logs import judge

LEVEL = (
    "tournament Cup; entry 100 for 3000; prizes 50% 30% 20%; game holdem no-limit 150/300",
    THREE.replace("1000", "3000"),
    "Cy raises to 1200; Ann all-in; Ben folds; Cy folds",
)
BY_ICM = {"Ann": (1, 115.18, 0), "Ben": (2, 98.25, 0), "Cy": (3, 86.57, 0)}


def by_every_order(stacks, prizes):
    worth = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=False):
            worth[player] += chance * prize
    return worth


@pytest.mark.parametrize("players", [2, 3, 3, 4, 4, 5, 5, 6])
def test_icm_is_the_sum_over_the_orders_of_finishing(players, request):
    rng = random.Random(request.node.name)
    stacks = [rng.randrange(1, 10**6) for _ in range(players)]
    prizes = sorted((rng.randrange(10**5) for _ in range(rng.randint(1, players))), reverse=True)
    shares, denominator = icm(stacks, prizes)
    true = by_every_order(stacks, prizes)
    assert [Fraction(share, denominator) for share in shares] == true
    paid = chops(stacks, prizes)
    assert [sum(cents) for cents in paid.values()] == [sum(prizes)] * 2
    assert all(abs(cents - worth) < 1 for cents, worth in zip(paid["icm"], true, strict=True))


def test_ten_players_take_under_a_second_and_too_many_are_refused():
    stacks = random.Random(1).sample(range(10**5, 10**8), MOST_FOR_ICM + 1)
    start = time.process_time()
    assert sum(chop("icm", stacks[:10], range(1000, 0, -100))) == 5500
    assert list(chops(stacks, [100])) == ["chips"]
    with pytest.raises(ValueError, match="at most 12"):
        chop("icm", stacks, [100])
    assert time.process_time() - start < 1


def test_each_kind_of_deal_as_it_is_typed():
    for line in (
        "chop by icm",
        "ICM deal",
        "icm chop",
        "Players agree to an ICM deal",
        "deal: ICM",
    ):
        assert results(*LEVEL, line) == BY_ICM, line
    for line in (
        "chop by chips",
        "chip chop",
        "chip-chop",
        "deal by chip count",
        "split by stacks",
    ):
        assert [one[1] for one in results(*LEVEL, line).values()] == [120, 96, 84], line


def test_a_deal_leaves_bounties_and_equal_stacks_share_the_place():
    assert results(CUP, "bounty 5", THREE, CY_BUSTS, "chip chop") == {
        "Ann": (1, 25.8, 10),
        "Ben": (2, 19.2, 5),
        "Cy": (3, 0, 0),
    }
    walks = "all fold; hand 2; all fold; hand 3; all fold; chop by icm"
    assert set(results(CUP, THREE, walks).values()) == {(1, 20, 0)}


def test_what_is_paid_after_a_deal_is_checked_and_may_be_rounded():
    judge(*LEVEL, "chop by icm; Ann finishes 1 wins 120 # wrong-prize")
    judge(*LEVEL, "chop by icm; Cy finishes 1 # wrong-place")
    rounded = "Ann finishes 1 wins 115; Ben finishes 2 wins 98; Cy finishes 3 wins 87"
    assert results(*LEVEL, "chop by icm", rounded)["Cy"] == (3, 87, 0)


def test_play_may_go_on_for_the_places():
    assert results(CUP, THREE, CY_BUSTS, "chip chop", BEN_BUSTS)["Ben"] == (2, 25.6, 0)


def test_a_deal_that_cannot_be_worked_out_pays_nobody():
    refused = "chop by icm # warning wrong-prize"
    assert results(CUP, "prizes none", THREE, CY_BUSTS, refused)["Ann"] == (None, None, 0)
    assert results(CUP, THREE, CY_BUSTS, "gap", refused)["Ann"] == (None, None, 0)
