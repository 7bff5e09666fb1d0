"""The values of low hands, and of the cards that stud players have showing.

As with high hands, a value is one integer, and the greater value wins.
"""

from collections import Counter
from itertools import combinations
from typing import Final

from handaudit.engine.core.cards import RANK_OF, SUIT_OF, Cards

CEILING: Final = 1 << 30
# By how many of each rank are held, most first: no pair, a pair, two pair, and so on.
_SHAPES: Final = ((1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1))


def low_rank(card: str) -> int:
    """0 for an ace, up to 12 for a king."""
    return (RANK_OF[card] + 1) % 13


def sets_value(ranks: list[int]) -> int:
    """Up to five ranks as a high hand in which straights and flushes do not count."""
    held = Counter(ranks)
    ordered = sorted(ranks, key=lambda rank: (held[rank], rank), reverse=True)
    counts = [*sorted(held.values(), reverse=True), 1]
    value = _SHAPES.index((min(counts[0], 4), counts[1]))
    for rank in [*ordered, 0, 0, 0, 0][:5]:
        value = value << 4 | rank
    return value


def ace_to_five_value(cards: Cards) -> int:
    """The best razz hand among these cards, which may be fewer than five."""
    ranks = [low_rank(card) for card in cards]
    return CEILING - min(sets_value(list(five)) for five in combinations(ranks, min(5, len(ranks))))


def ace_to_five_ranks(value: int) -> list[int]:
    """The five low ranks, sets first and then from the top down."""
    return [(CEILING - value) >> shift & 15 for shift in (16, 12, 8, 4, 0)]


def badugi_value(cards: Cards, aces_high: bool = False) -> int:
    """The most cards of different ranks and suits, and then the lowest from the top down."""
    for size in range(min(len(cards), 4), 0, -1):
        hands = [
            sorted((RANK_OF[card] if aces_high else low_rank(card) for card in hand), reverse=True)
            for hand in combinations(cards, size)
            if len({card[0] for card in hand}) == len({SUIT_OF[card] for card in hand}) == size
        ]
        if hands:
            value = size
            for rank in [*min(hands), 0, 0, 0][:4]:
                value = value << 4 | 15 - rank
            return value
    return 0


def badugi_ranks(value: int) -> list[int]:
    return [15 - (value >> shift & 15) for shift in (12, 8, 4, 0)[: value >> 16]]
