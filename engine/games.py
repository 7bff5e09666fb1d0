"""A game is data: a deck, a list of rounds and a showdown rule."""

from dataclasses import dataclass
from typing import Final

from handaudit.engine import ranking
from handaudit.engine.cards import FULL_DECK, SHORT_DECK, Cards
from handaudit.engine.ranking import Ranking

BUYING_THE_RIVER: Final = "buying-the-river"
FLUFFER: Final = "fluffer"


@dataclass(frozen=True)
class Round:
    name: str
    cards: int
    """How many board cards are dealt before it."""
    big_bet: bool = False
    purchase: bool = False
    """A fold gives up this round's card, and not the hand."""


_TO_THE_FLOP: Final = (Round("preflop", 0), Round("flop", 3))
PLAIN_ROUNDS: Final = (*_TO_THE_FLOP, Round("turn", 1, True), Round("river", 1, True))
ROUNDS: Final[dict[str | None, tuple[Round, ...]]] = {
    None: PLAIN_ROUNDS,
    BUYING_THE_RIVER: (
        *_TO_THE_FLOP,
        Round("turn", 1, big_bet=True, purchase=True),
        Round("river", 1, big_bet=True, purchase=True),
        Round("final", 0, big_bet=True),
    ),
}
STREETS: Final = tuple(street.name for street in PLAIN_ROUNDS if street.cards)
BOARD_CARDS: Final = sum(street.cards for street in PLAIN_ROUNDS)


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    hole_cards: int
    must_use: int | None = None
    """Exactly how many hole cards play; None for any number."""
    low: bool = False
    deck: frozenset[str] = FULL_DECK

    def ranking(self, trips_beat_straight: bool) -> Ranking:
        if len(self.deck) == len(FULL_DECK):
            return ranking.STANDARD
        return ranking.SHORT_TRIPS_HIGH if trips_beat_straight else ranking.SHORT

    def high_value(self, order: Ranking, hole: Cards, board: Cards) -> int:
        if self.must_use is None:
            return order.value(hole + board)
        return max(order.value(five) for five in self.fives(hole, board))

    def low_value(self, hole: Cards, board: Cards) -> int:
        return max(ranking.low_value(five) for five in self.fives(hole, board))

    def fives(self, hole: Cards, board: Cards) -> list[Cards]:
        return ranking.five_card_hands(hole, board, self.must_use)


GAMES: Final = {
    game.name: game
    for game in (
        Game("holdem", "hold'em", 2),
        Game("short-deck", "short-deck hold'em", 2, deck=SHORT_DECK),
        Game("omaha", "Omaha", 4, must_use=2),
        Game("omaha-5", "five-card Omaha", 5, must_use=2),
        Game("omaha-6", "six-card Omaha", 6, must_use=2),
        Game("omaha-hi-lo", "Omaha hi-lo", 4, must_use=2, low=True),
        Game("omaha-5-hi-lo", "five-card Omaha hi-lo", 5, must_use=2, low=True),
        Game("omaha-6-hi-lo", "six-card Omaha hi-lo", 6, must_use=2, low=True),
    )
}


def omaha(hole_cards: int, low: bool) -> str:
    """The name of the Omaha game with this many hole cards."""
    return "omaha" + (f"-{hole_cards}" if hole_cards in (5, 6) else "") + ("-hi-lo" if low else "")
