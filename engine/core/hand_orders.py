"""The ways in which hands are compared for a pot, or for half of one."""

from collections import Counter
from itertools import combinations
from typing import Final

from handaudit.engine.core import hand_names, ranking
from handaudit.engine.core.cards import LOW_RANK_OF, RANK_OF, RANKS, Cards
from handaudit.engine.core.ranking import Ranking

_LOW_RANKS: Final = "A23456789TJQK"
# The greater value wins, so a low hand is valued by how far it is under a ceiling.
_CEILING: Final = 1 << 30
_ABOVE_THE_EIGHT: Final = 1 << 8


class HandOrder:
    """The greater value wins, and `ranking.NO_LOW` is a hand that does not qualify."""

    def __init__(self, size: int = 5, is_low: bool = True, needs_to_qualify: bool = False) -> None:
        self.size = size
        """How many cards make a whole hand."""
        self.is_low = is_low
        self.needs_to_qualify = needs_to_qualify

    def value(self, cards: Cards) -> int:
        """The value of the best hand among these cards."""
        raise NotImplementedError

    def name(self, value: int) -> str:
        raise NotImplementedError

    def decider(self, winner: int, loser: int) -> str:
        """What puts the first hand above the second."""
        return self.tie(winner, "both") if winner == loser else self._edge(winner, loser)

    def _edge(self, winner: int, loser: int) -> str:
        return f"{self.name(winner)} is {'lower' if self.is_low else 'higher'}"

    def tie(self, value: int, who: str) -> str:
        return f"{who} have {self.name(value)}"

    def hands(self, cards: Cards) -> list[Cards]:
        """Every hand that can be made of these cards."""
        return list(combinations(cards, self.size))

    def in_reading_order(self, hand: Cards) -> Cards:
        return _sets_first(hand, LOW_RANK_OF)


class High(HandOrder):
    """The usual order, or short-deck's."""

    def __init__(self, categories: Ranking) -> None:
        super().__init__(is_low=False)
        self.ranking = categories

    def value(self, cards: Cards) -> int:
        return self.ranking.value(cards)

    def name(self, value: int) -> str:
        return hand_names.hand_name(value)

    def _edge(self, winner: int, loser: int) -> str:
        return hand_names.decider(winner, loser)

    def tie(self, value: int, who: str) -> str:
        return f"{who} have {self.name(value)}, and their best five cards are equal"

    def in_reading_order(self, hand: Cards) -> Cards:
        """The ace comes last when it plays low."""
        value, ordered = self.value(hand), _sets_first(hand, RANK_OF)
        straight = ranking.category(value) in (ranking.STRAIGHT, ranking.STRAIGHT_FLUSH)
        if straight and RANK_OF[ordered[0]] != ranking.deciding_ranks(value)[0]:
            return ordered[1:] + ordered[:1]
        return ordered


class EightOrBetter(HandOrder):
    """Five different ranks, none above the eight. The ace is low."""

    def value(self, cards: Cards) -> int:
        ranks = 0
        for card in cards:
            ranks |= 1 << LOW_RANK_OF[card]
        while ranks.bit_count() > 5:
            highest = 1 << ranks.bit_length() - 1
            ranks -= highest
        qualifies = ranks < _ABOVE_THE_EIGHT and ranks.bit_count() == 5
        return _ABOVE_THE_EIGHT - ranks if qualifies else ranking.NO_LOW

    def name(self, value: int) -> str:
        ranks = _ABOVE_THE_EIGHT - value
        return _low_name([rank for rank in range(7, -1, -1) if ranks >> rank & 1])


class AceToFive(HandOrder):
    """Razz: the ace is low, and straights and flushes do not count."""

    def value(self, cards: Cards) -> int:
        """There may be fewer than five cards."""
        fives = combinations([LOW_RANK_OF[card] for card in cards], min(5, len(cards)))
        return _CEILING - min([ranking.sets_value(list(five)) for five in fives])

    def name(self, value: int) -> str:
        return _low_name([(_CEILING - value) >> shift & 15 for shift in (16, 12, 8, 4, 0)])


class DeuceToSeven(HandOrder):
    """The worst high hand wins, and the ace is only high."""

    def value(self, cards: Cards) -> int:
        return _CEILING - min([ranking.ACE_HIGH_ONLY.value(five) for five in self.hands(cards)])

    def name(self, value: int) -> str:
        high = _CEILING - value
        if ranking.category(high) != ranking.HIGH_CARD:
            return hand_names.hand_name(high)
        return _low_name([(rank + 1) % 13 for rank in ranking.deciding_ranks(high)])

    def _edge(self, winner: int, loser: int) -> str:
        if self.name(winner) == self.name(loser):
            return f"both have {self.name(winner)}, and the lower other cards win"
        kind = ranking.category(_CEILING - loser)
        if kind in (ranking.STRAIGHT, ranking.FLUSH, ranking.STRAIGHT_FLUSH):
            return f"straights and flushes count against, so {self.name(winner)} is lower"
        if self.name(loser).startswith("A-"):
            return f"aces are high, so {self.name(winner)} is lower"
        return super()._edge(winner, loser)

    def in_reading_order(self, hand: Cards) -> Cards:
        return _sets_first(hand, RANK_OF)


class Badugi(HandOrder):
    """The most cards of different ranks and suits, and then the lowest from the top down.

    A value holds how many cards play, and then four bits for each of four ranks.
    """

    def __init__(self, aces_high: bool) -> None:
        super().__init__(size=4)
        self._aces_high = aces_high

    def value(self, cards: Cards) -> int:
        rank_of = RANK_OF if self._aces_high else LOW_RANK_OF
        for size in range(min(len(cards), 4), 0, -1):
            hands = [
                sorted([rank_of[card] for card in hand], reverse=True)
                for hand in combinations(cards, size)
                if len({card[0] for card in hand}) == len({card[1] for card in hand}) == size
            ]
            if hands:
                value = size
                for rank in [*min(hands), 0, 0, 0][:4]:
                    value = value << 4 | 15 - rank
                return value
        return 0

    def name(self, value: int) -> str:
        ranks = [15 - (value >> shift & 15) for shift in (12, 8, 4, 0)[: value >> 16]]
        kind = ("a one-card", "a two-card", "a three-card", "the badugi")[len(ranks) - 1]
        spelling = RANKS if self._aces_high else _LOW_RANKS
        return f"{kind} {'-'.join([spelling[rank] for rank in ranks])}"

    def _edge(self, winner: int, loser: int) -> str:
        more, fewer = winner >> 16, loser >> 16
        if more > fewer:
            counts = ("one", "two", "three", "four")
            return f"{counts[more - 1]} cards beat {counts[fewer - 1]}"
        return super()._edge(winner, loser)

    def hands(self, cards: Cards) -> list[Cards]:
        sizes = range(1, self.size + 1)
        return [hand for size in sizes for hand in combinations(cards, size)]


class HighSpade(HandOrder):
    """A single card: the highest spade."""

    def value(self, cards: Cards) -> int:
        return max([RANK_OF[card] + 1 for card in cards if card[1] == "s"], default=ranking.NO_LOW)

    def name(self, value: int) -> str:
        return f"the {hand_names.rank_name(value - 1)} of spades"


def _low_name(ranks: list[int]) -> str:
    return "-".join([_LOW_RANKS[rank] for rank in ranks]) + " low"


def _sets_first(hand: Cards, rank_of: dict[str, int]) -> Cards:
    """Sets before kickers, and high before low."""
    held = Counter(card[0] for card in hand)
    return tuple(sorted(hand, key=lambda card: (held[card[0]], rank_of[card]), reverse=True))


HIGH: Final = High(ranking.STANDARD)
SHORT_DECK_HIGH: Final = High(ranking.SHORT)
SHORT_DECK_TRIPS_HIGH: Final = High(ranking.SHORT_TRIPS_HIGH)
EIGHT_OR_BETTER: Final = EightOrBetter(needs_to_qualify=True)
ACE_TO_FIVE: Final = AceToFive()
DEUCE_TO_SEVEN: Final = DeuceToSeven()
BADUGI: Final = Badugi(aces_high=False)
BADUGI_ACES_HIGH: Final = Badugi(aces_high=True)
HIGH_SPADE: Final = HighSpade(size=1, is_low=False, needs_to_qualify=True)
