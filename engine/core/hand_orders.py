"""The ways in which hands are compared for a pot, or for half of one."""

from collections import Counter
from itertools import combinations
from typing import Final

from handaudit.engine.core import hand_names, lowball, ranking
from handaudit.engine.core.cards import RANK_OF, RANKS, Cards
from handaudit.engine.core.lowball import CEILING, low_rank
from handaudit.engine.core.ranking import Ranking

_LOW_RANKS: Final = "A23456789TJQK"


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
        if winner == loser:
            return self.tie(winner, "both")
        return f"{self.name(winner)} is lower"

    def tie(self, value: int, who: str) -> str:
        return f"{who} have {self.name(value)}"

    def hands(self, cards: Cards) -> list[Cards]:
        """Every hand that can be made of these cards."""
        return list(combinations(cards, self.size))

    def in_reading_order(self, hand: Cards) -> Cards:
        held = Counter(card[0] for card in hand)
        return tuple(sorted(hand, key=lambda card: (held[card[0]], low_rank(card)), reverse=True))


class High(HandOrder):
    """The usual order, or short-deck's."""

    def __init__(self, categories: Ranking) -> None:
        super().__init__(is_low=False)
        self.ranking = categories

    def value(self, cards: Cards) -> int:
        return self.ranking.value(cards)

    def name(self, value: int) -> str:
        return hand_names.hand_name(value)

    def decider(self, winner: int, loser: int) -> str:
        return self.tie(winner, "both") if winner == loser else hand_names.decider(winner, loser)

    def tie(self, value: int, who: str) -> str:
        return f"{who} have {self.name(value)}, and their best five cards are equal"

    def in_reading_order(self, hand: Cards) -> Cards:
        return hand_names.in_reading_order(hand, self.value(hand))


class EightOrBetter(HandOrder):
    """Five different ranks, none above the eight. The ace is low."""

    def value(self, cards: Cards) -> int:
        return max(ranking.low_value(five) for five in combinations(cards, 5))

    def name(self, value: int) -> str:
        return hand_names.low_name(value)


class AceToFive(HandOrder):
    """Razz: the ace is low, and straights and flushes do not count."""

    def value(self, cards: Cards) -> int:
        return lowball.ace_to_five_value(cards)

    def name(self, value: int) -> str:
        return f"{_spell_low(lowball.ace_to_five_ranks(value))} low"


class DeuceToSeven(HandOrder):
    """The worst high hand wins, and the ace is only high."""

    def value(self, cards: Cards) -> int:
        return CEILING - min([ranking.ACE_HIGH_ONLY.value(five) for five in self.hands(cards)])

    def name(self, value: int) -> str:
        high = CEILING - value
        if ranking.category(high) != ranking.HIGH_CARD:
            return hand_names.hand_name(high)
        return f"{_spell_low([(rank + 1) % 13 for rank in ranking.deciding_ranks(high)])} low"

    def decider(self, winner: int, loser: int) -> str:
        if winner != loser and self.name(winner) == self.name(loser):
            return f"both have {self.name(winner)}, and the lower other cards win"
        kind = ranking.category(CEILING - loser)
        if winner != loser and kind in (ranking.STRAIGHT, ranking.FLUSH, ranking.STRAIGHT_FLUSH):
            return f"straights and flushes count against, so {self.name(winner)} is lower"
        if winner != loser and self.name(loser).startswith("A-"):
            return f"aces are high, so {self.name(winner)} is lower"
        return super().decider(winner, loser)

    def in_reading_order(self, hand: Cards) -> Cards:
        held = Counter(card[0] for card in hand)
        return tuple(sorted(hand, key=lambda card: (held[card[0]], RANK_OF[card]), reverse=True))


class Badugi(HandOrder):
    """The most cards of different ranks and suits, and then the lowest."""

    def __init__(self, aces_high: bool) -> None:
        super().__init__(size=4)
        self._aces_high = aces_high

    def value(self, cards: Cards) -> int:
        return lowball.badugi_value(cards, self._aces_high)

    def name(self, value: int) -> str:
        ranks = lowball.badugi_ranks(value)
        kind = ("a one-card", "a two-card", "a three-card", "the badugi")[len(ranks) - 1]
        spelling = RANKS if self._aces_high else _LOW_RANKS
        return f"{kind} {'-'.join([spelling[rank] for rank in ranks])}"

    def decider(self, winner: int, loser: int) -> str:
        more, fewer = (len(lowball.badugi_ranks(value)) for value in (winner, loser))
        if more > fewer:
            counts = ("one", "two", "three", "four")
            return f"{counts[more - 1]} cards beat {counts[fewer - 1]}"
        return super().decider(winner, loser)

    def hands(self, cards: Cards) -> list[Cards]:
        sizes = range(1, self.size + 1)
        return [hand for size in sizes for hand in combinations(cards, size)]


class HighSpade(HandOrder):
    """A single card: the highest spade."""

    def value(self, cards: Cards) -> int:
        return max([RANK_OF[card] + 1 for card in cards if card[1] == "s"], default=ranking.NO_LOW)

    def name(self, value: int) -> str:
        return f"the {hand_names.rank_name(value - 1)} of spades"

    def decider(self, winner: int, loser: int) -> str:
        return self.tie(winner, "both") if winner == loser else f"{self.name(winner)} is higher"


def _spell_low(ranks: list[int]) -> str:
    return "-".join(_LOW_RANKS[rank] for rank in ranks)


HIGH: Final = High(ranking.STANDARD)
SHORT_DECK_HIGH: Final = High(ranking.SHORT)
SHORT_DECK_TRIPS_HIGH: Final = High(ranking.SHORT_TRIPS_HIGH)
EIGHT_OR_BETTER: Final = EightOrBetter(needs_to_qualify=True)
ACE_TO_FIVE: Final = AceToFive()
DEUCE_TO_SEVEN: Final = DeuceToSeven()
BADUGI: Final = Badugi(aces_high=False)
BADUGI_ACES_HIGH: Final = Badugi(aces_high=True)
HIGH_SPADE: Final = HighSpade(size=1, is_low=False, needs_to_qualify=True)
