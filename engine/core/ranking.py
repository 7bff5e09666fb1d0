"""Hand ranking. A hand's value is one integer, and the greater value wins.

From the top, the value holds: the category's place in this game's order, the category, and the
five ranks that break ties, four bits each.
"""

from collections import Counter
from typing import Final

from handaudit.engine.core.cards import RANK_OF, SUIT_OF, Cards

HIGH_CARD: Final = 0
PAIR: Final = 1
TWO_PAIR: Final = 2
TRIPS: Final = 3
STRAIGHT: Final = 4
FLUSH: Final = 5
FULL_HOUSE: Final = 6
QUADS: Final = 7
STRAIGHT_FLUSH: Final = 8
ACE: Final = 12
NO_LOW: Final = 0
# By how many of each rank are held, most first: no pair, a pair, two pair, and so on.
_SHAPES: Final = ((1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1))
_SUIT: Final = (1 << 13) - 1
_BIT_OF: Final = {card: 1 << 13 * SUIT_OF[card] + rank for card, rank in RANK_OF.items()}


def _top(mask: int, count: int) -> int:
    """The `count` highest ranks in a set of ranks, packed four bits each."""
    packed = 0
    for _ in range(count):
        rank = mask.bit_length() - 1 if mask else 0
        packed = packed << 4 | rank
        mask &= ~(1 << rank)
    return packed


def _has_five(ranks: int) -> bool:
    for _ in range(4):
        ranks &= ranks - 1
    return ranks != 0


class Ranking:
    """An order of categories, and the lowest rank in the deck, under which an ace may sit."""

    def __init__(self, order: list[int], lowest_rank: int | None) -> None:
        self._base = [order.index(kind) << 24 | kind << 20 for kind in range(len(order))]
        self._lowest_rank = lowest_rank

    def value(self, cards: Cards) -> int:
        """The value of the best five among five or more cards."""
        held = 0
        for card in cards:
            held |= _BIT_OF[card]
        clubs, diamonds = held & _SUIT, held >> 13 & _SUIT
        hearts, spades = held >> 26 & _SUIT, held >> 39
        best = self.value_of_ranks(
            clubs | diamonds | hearts | spades,
            (clubs | diamonds) & (hearts | spades) | clubs & diamonds | hearts & spades,
            clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds),
            clubs & diamonds & hearts & spades,
        )
        for suit in (clubs, diamonds, hearts, spades):
            if _has_five(suit):
                best = max(best, self.value_of_suit(suit))
        return best

    def value_of_suit(self, ranks: int) -> int:
        """The value of five or more ranks in one suit."""
        high = self._straight(ranks)
        if high >= 0:
            return self._base[STRAIGHT_FLUSH] | high << 16
        return self._base[FLUSH] | _top(ranks, 5)

    def value_of_ranks(self, once: int, twice: int, thrice: int, four_times: int) -> int:
        """The value with suits left aside, from the sets of ranks held at least so often."""
        base = self._base
        if four_times:
            rank = four_times.bit_length() - 1
            return base[QUADS] | rank << 16 | _top(once ^ 1 << rank, 1) << 12
        if thrice:
            rank = thrice.bit_length() - 1
            if twice ^ 1 << rank:
                return base[FULL_HOUSE] | rank << 16 | _top(twice ^ 1 << rank, 1) << 12
            best = base[TRIPS] | rank << 16 | _top(once ^ 1 << rank, 2) << 8
        elif twice & (twice - 1):
            pairs = _top(twice, 2)
            kicker = _top(once ^ 1 << (pairs >> 4) ^ 1 << (pairs & 15), 1)
            best = base[TWO_PAIR] | pairs << 12 | kicker << 8
        elif twice:
            best = base[PAIR] | _top(twice, 1) << 16 | _top(once ^ twice, 3) << 4
        else:
            best = base[HIGH_CARD] | _top(once, 5)
        high = self._straight(once)
        return max(best, base[STRAIGHT] | high << 16) if high >= 0 else best

    def _straight(self, ranks: int) -> int:
        """The top rank of the best straight, or -1."""
        run = ranks << 1
        if self._lowest_rank is not None:
            run |= (ranks >> ACE) << self._lowest_rank
        run &= run << 1 & run << 2 & run << 3 & run << 4
        return run.bit_length() - 2 if run else -1


_USUAL: Final = [HIGH_CARD, PAIR, TWO_PAIR]
_TOP: Final = [QUADS, STRAIGHT_FLUSH]
STANDARD: Final = Ranking([*_USUAL, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, *_TOP], 0)
ACE_HIGH_ONLY: Final = Ranking([*_USUAL, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, *_TOP], None)
SHORT: Final = Ranking([*_USUAL, TRIPS, STRAIGHT, FULL_HOUSE, FLUSH, *_TOP], 4)
SHORT_TRIPS_HIGH: Final = Ranking([*_USUAL, STRAIGHT, TRIPS, FULL_HOUSE, FLUSH, *_TOP], 4)


def category(value: int) -> int:
    return value >> 20 & 15


def deciding_ranks(value: int) -> list[int]:
    """The ranks that break ties in this hand's category, the weightiest first."""
    count = (5, 4, 3, 3, 1, 5, 2, 2, 1)[category(value)]
    return [value >> shift & 15 for shift in (16, 12, 8, 4, 0)[:count]]


def sets_value(ranks: list[int]) -> int:
    """Up to five ranks as a high hand in which straights and flushes do not count."""
    held = Counter(ranks)
    ordered = sorted(ranks, key=lambda rank: (held[rank], rank), reverse=True)
    counts = [*sorted(held.values(), reverse=True), 1]
    value = _SHAPES.index((min(counts[0], 4), counts[1]))
    for rank in [*ordered, 0, 0, 0, 0][:5]:
        value = value << 4 | rank
    return value
