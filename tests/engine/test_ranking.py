import random
from collections import Counter
from itertools import combinations

import pytest
from pokerkit import BadugiHand, OmahaHoldemHand, RegularLowHand, StandardHighHand, StandardLowHand

from handaudit.engine.core import ranking
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.hand_names import decider, hand_name
from tests.support import evaluator


def value(cards, order=ranking.STANDARD):
    return order.value(tuple(cards.split()))


def compare(one, other):
    return (one > other) - (one < other)


@pytest.mark.slow
def test_every_five_card_hand():
    values = Counter(map(ranking.STANDARD.value, combinations(evaluator.DECK, 5)))
    categories = Counter()
    for rank, count in values.items():
        categories[ranking.category(rank)] += count
    assert len(values) == 7_462
    assert [categories[kind] for kind in range(9)] == [
        *(1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40),
    ]


@pytest.mark.parametrize(
    ("game", "theirs"), [("holdem", StandardHighHand), ("omaha", OmahaHoldemHand)]
)
def test_showdowns_agree_with_pokerkit(game, theirs):
    rng, size = random.Random(1), GAMES[game].hole_cards
    for _ in range(1_000 if game == "holdem" else 200):
        cards = tuple(rng.sample(evaluator.DECK, 5 + 2 * size))
        board, holes = cards[:5], (cards[5 : 5 + size], cards[5 + size :])
        ours = [GAMES[game].parts[0].value(hole, board) for hole in holes]
        others = [theirs.from_game("".join(hole), "".join(board)) for hole in holes]
        assert compare(*ours) == compare(*others), cards


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_seven_cards_sort_as_the_plain_evaluator_sorts_them(game):
    rng, order = random.Random(2), GAMES[game].parts[0].order
    hands = [tuple(rng.sample(sorted(GAMES[game].deck), 7)) for _ in range(2_000)]
    pairs = sorted((order.value(cards), evaluator.high(game, cards, ())) for cards in hands)
    for one, other in zip(pairs, pairs[1:], strict=False):
        assert compare(one[0], other[0]) == compare(one[1], other[1])


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("As Ks Qs Js Ts 2c 2d", "a royal flush"),
        ("As 2s 3s 4s 5s Kd Kc", "a straight flush, five high"),
        ("6s 6d 6c 9h 9d 9s 2c", "a full house, nines full of sixes"),
        ("Kh Kd 8s 8c 4d 4c As", "two pair, kings and eights"),
        ("Ah 2d 3s 4c 5d Kc Qs", "a straight, five high"),
        ("Ah Qd 9s 7c 5d 3c 2s", "ace high"),
    ],
)
def test_names(cards, name):
    assert hand_name(value(cards)) == name


@pytest.mark.parametrize(
    ("winner", "loser", "reason"),
    [
        ("Kh Kd 8s 8c As", "Kh Kd 8s 8c 4d", "both have kings and eights; the ace beats the four"),
        ("Qh Qd 8s 7c 2s", "Jh Jd As Kc 2s", "both have a pair; queens beat jacks"),
        ("Ah 9h 7h 4h 2h", "9s 8d 7h 6c 5s", "a flush beats a straight"),
    ],
)
def test_what_decides_a_showdown(winner, loser, reason):
    assert decider(value(winner), value(loser)) == reason


def test_a_low_is_five_ranks_of_eight_or_under():
    part = GAMES["omaha-hi-lo"].parts[1]
    low, low_name = part.value, part.order.name
    assert (
        low_name(low(("As", "2d", "Kc", "Kd"), ("3c", "4d", "8h", "Qs", "Js"))) == "8-4-3-2-A low"
    )
    assert low(("As", "2d", "Kc", "Kd"), ("2c", "4d", "8h", "Qs", "Js")) == ranking.NO_LOW


@pytest.mark.parametrize(
    ("game", "theirs"),
    [("razz", RegularLowHand), ("2-7-triple-draw", StandardLowHand), ("badugi", BadugiHand)],
)
def test_lowball_showdowns_agree_with_pokerkit(game, theirs):
    rng, size, order = random.Random(3), GAMES[game].hole_cards, GAMES[game].parts[0].order
    # Few ranks make for pairs, straights and ties.
    for deck in (evaluator.DECK, [card for card in evaluator.DECK if card[0] in "A23456"]):
        for _ in range(300):
            hands = [tuple(rng.sample(deck, size)) for _ in range(2)]
            if game == "2-7-triple-draw" and any(_is_wheel(hand) for hand in hands):
                continue
            others = [theirs.from_game("".join(hand)) for hand in hands]
            assert compare(*map(order.value, hands)) == compare(*others), hands


def _is_wheel(hand):
    return {card[0] for card in hand} == set("A2345")


def test_in_deuce_to_seven_the_wheel_is_the_best_ace_high():
    order = GAMES["2-7-single-draw"].parts[0].order
    hands = ["Kc Qd Jh Ts 8c", "Ac 5d 4h 3s 2c", "Ac 6d 4h 3s 2c", "2c 2d 3h 4s 5c"]
    values = [value(hand, order) for hand in hands]
    assert values == sorted(set(values), reverse=True)
