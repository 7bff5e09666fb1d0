"""Hands in words: what each is called, and why one beats another."""

# Not compiled: it serves only what is shown to people.

from typing import Final

from handaudit.engine.core import ranking
from handaudit.engine.core.ranking import ACE, category, deciding_ranks

_ONE: Final = "two three four five six seven eight nine ten jack queen king ace".split()
_MANY: Final = [name + ("es" if name == "six" else "s") for name in _ONE]
_CATEGORIES: Final = (
    "high card",
    "a pair",
    "two pair",
    "three of a kind",
    "a straight",
    "a flush",
    "a full house",
    "four of a kind",
    "a straight flush",
)
# How many of a category's deciding ranks stand for sets of cards; the rest are single cards.
_SETS: Final = (0, 1, 2, 1, 0, 0, 2, 1, 0)


def rank_name(rank: int) -> str:
    return _ONE[rank]


def hand_name(value: int) -> str:
    kind, ranks = category(value), deciding_ranks(value)
    top, tops = _ONE[ranks[0]], _MANY[ranks[0]]
    if kind == ranking.HIGH_CARD:
        return f"{top} high"
    if kind == ranking.PAIR:
        return f"a pair of {tops}"
    if kind == ranking.TWO_PAIR:
        return f"two pair, {tops} and {_MANY[ranks[1]]}"
    if kind == ranking.FULL_HOUSE:
        return f"a full house, {tops} full of {_MANY[ranks[1]]}"
    if kind in (ranking.TRIPS, ranking.QUADS):
        return f"{_CATEGORIES[kind]}, {tops}"
    if kind == ranking.STRAIGHT_FLUSH and ranks[0] == ACE:
        return "a royal flush"
    return f"{_CATEGORIES[kind]}, {top} high"


def decider(winner: int, loser: int) -> str:
    """What puts the first hand above the second."""
    kind = category(winner)
    if kind != category(loser):
        return f"{_CATEGORIES[kind]} beats {_CATEGORIES[category(loser)]}"
    ours, theirs = deciding_ranks(winner), deciding_ranks(loser)
    place = next(place for place, rank in enumerate(ours) if rank != theirs[place])
    if place < _SETS[kind]:
        edge = f"{_MANY[ours[place]]} beat {_MANY[theirs[place]]}"
        return f"both have {_CATEGORIES[kind]}; {edge}"
    if kind == ranking.TWO_PAIR:
        shared = f"{_MANY[ours[0]]} and {_MANY[ours[1]]}"
    elif place:
        shared = hand_name(winner)
    else:
        shared = "no pair" if kind == ranking.HIGH_CARD else _CATEGORIES[kind]
    return f"both have {shared}; the {_ONE[ours[place]]} beats the {_ONE[theirs[place]]}"
