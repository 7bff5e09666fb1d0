"""A game is data: its deck, its rounds, its forced bets, who opens, and how hands are ranked."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Final

from handaudit.engine.core import hand_orders
from handaudit.engine.core.cards import FULL_DECK, SHORT_DECK, Cards
from handaudit.engine.core.hand_orders import EIGHT_OR_BETTER, HIGH, HandOrder
from handaudit.engine.core.ranking import five_card_hands
from handaudit.engine.core.wording import Word

BUYING_THE_RIVER: Final = "buying-the-river"
FLUFFER: Final = "fluffer"


class Opener(Word):
    """Who starts a round of betting."""

    BLINDS = "left of the blinds"
    BUTTON = "left of the button"
    BRING_IN = "the worst card showing"
    SHOWING = "the best hand showing"


@dataclass(frozen=True)
class Round:
    """What is dealt, and then bet on."""

    name: str
    opener: Opener = Opener.BUTTON
    board: int = 0
    down: int = 0
    up: int = 0
    """Cards to the board, and to each player face down and face up."""
    draw: bool = False
    big_bet: bool = False
    pair_doubles: bool = False
    """With a pair showing, the big bet may be made in place of the small one."""
    may_be_shared: bool = False
    """If the deck would run out, one card on the board stands for everyone's."""
    purchase: bool = False
    """A fold gives up this round's card, and not the hand."""


class Game:
    def __init__(
        self,
        name: str,
        title: str,
        rounds: tuple[Round, ...],
        orders: tuple[HandOrder, ...] = (HIGH,),
        must_use: int | None = None,
        deck: frozenset[str] = FULL_DECK,
        lowest_showing_opens: bool = False,
    ) -> None:
        self.name = name
        self.title = title
        self.rounds = rounds
        self.orders = orders
        """One for each part of a pot. A part for which nobody qualifies goes to the first."""
        self.must_use = must_use
        """Exactly how many hole cards play; None for any number."""
        self.deck = deck
        self.lowest_showing_opens = lowest_showing_opens
        self._indexes = {spec.name: at for at, spec in enumerate(rounds)}
        self._boards = [0, *accumulate([spec.board for spec in rounds])]
        self._holes = [*accumulate([spec.down + spec.up for spec in rounds]), 0]
        self.hole_cards = self._holes[-2]
        """How many cards a player has at the showdown."""
        self.board_cards = self._boards[-1]
        self.has_button = rounds[0].opener is Opener.BLINDS
        """Games with a button have blinds, and the others a bring-in."""
        self.has_draws = any(spec.draw for spec in rounds)
        self.low = len(orders) > 1
        """Whether pots are split between a high hand and a low one."""

    def hole_cards_by(self, index: int) -> int:
        """How many cards a player holds once this round is dealt."""
        return self._holes[index]

    def board_before(self, index: int) -> int:
        return self._boards[index]

    def round_named(self, name: str) -> int | None:
        return self._indexes.get(name)

    def ranked_by(self, trips_beat_straight: bool) -> tuple[HandOrder, ...]:
        if trips_beat_straight and self.orders[0] is hand_orders.SHORT_DECK_HIGH:
            return (hand_orders.SHORT_DECK_TRIPS_HIGH,)
        return self.orders

    def value(self, order: HandOrder, hole: Cards, board: Cards) -> int:
        if self.must_use is None:
            return order.value(hole + board)
        return max(order.value(hand) for hand in self.hands(order, hole, board))

    def hands(self, order: HandOrder, hole: Cards, board: Cards) -> list[Cards]:
        """Every hand that a player may make."""
        if self.must_use is None:
            return order.hands(board + hole)
        return five_card_hands(hole, board, self.must_use)

    def usable_places(self, declined: int) -> list[int]:
        """The places on the board that a player may use. `declined` has a bit for each round."""
        rounds = enumerate(self.rounds)
        bought = [not declined >> at & 1 for at, spec in rounds for _ in range(spec.board)]
        return [place for place, usable in enumerate(bought) if usable]

    def rounds_in(self, declined: int) -> list[str]:
        return [spec.name for at, spec in enumerate(self.rounds) if declined >> at & 1]

    def usable_board(self, declined: int, board: Cards) -> Cards:
        if not declined:
            return board
        return tuple(board[place] for place in self.usable_places(declined) if place < len(board))


def _flop_rounds(hole_cards: int) -> tuple[Round, ...]:
    return (
        Round("preflop", Opener.BLINDS, down=hole_cards),
        Round("flop", board=3),
        Round("turn", board=1, big_bet=True),
        Round("river", board=1, big_bet=True),
    )


def _stud_rounds(pair_doubles: bool) -> tuple[Round, ...]:
    return (
        Round("third street", Opener.BRING_IN, down=2, up=1),
        Round("fourth street", Opener.SHOWING, up=1, pair_doubles=pair_doubles),
        Round("fifth street", Opener.SHOWING, up=1, big_bet=True),
        Round("sixth street", Opener.SHOWING, up=1, big_bet=True),
        Round("seventh street", Opener.SHOWING, down=1, big_bet=True, may_be_shared=True),
    )


def _triple_draw_rounds(cards: int) -> tuple[Round, ...]:
    return (
        Round("predraw", Opener.BLINDS, down=cards),
        Round("first draw", draw=True),
        Round("second draw", draw=True, big_bet=True),
        Round("third draw", draw=True, big_bet=True),
    )


_SINGLE_DRAW: Final = (
    Round("predraw", Opener.BLINDS, down=5),
    Round("draw", draw=True, big_bet=True),
)
_HI_LO: Final = (HIGH, EIGHT_OR_BETTER)
_DEUCE: Final = (hand_orders.DEUCE_TO_SEVEN,)

GAMES: Final = {
    game.name: game
    for game in (
        Game("holdem", "hold'em", _flop_rounds(2)),
        Game(
            "short-deck",
            "short-deck hold'em",
            _flop_rounds(2),
            (hand_orders.SHORT_DECK_HIGH,),
            deck=SHORT_DECK,
        ),
        Game("omaha", "Omaha", _flop_rounds(4), must_use=2),
        Game("omaha-5", "five-card Omaha", _flop_rounds(5), must_use=2),
        Game("omaha-6", "six-card Omaha", _flop_rounds(6), must_use=2),
        Game("omaha-hi-lo", "Omaha hi-lo", _flop_rounds(4), _HI_LO, must_use=2),
        Game("omaha-5-hi-lo", "five-card Omaha hi-lo", _flop_rounds(5), _HI_LO, must_use=2),
        Game("omaha-6-hi-lo", "six-card Omaha hi-lo", _flop_rounds(6), _HI_LO, must_use=2),
        Game("stud", "seven-card stud", _stud_rounds(True)),
        Game("stud-hi-lo", "stud hi-lo", _stud_rounds(False), _HI_LO),
        Game(
            "razz",
            "razz",
            _stud_rounds(False),
            (hand_orders.ACE_TO_FIVE,),
            lowest_showing_opens=True,
        ),
        Game("five-card-draw", "five-card draw", _SINGLE_DRAW),
        Game("2-7-single-draw", "deuce-to-seven single draw", _SINGLE_DRAW, _DEUCE),
        Game("2-7-triple-draw", "deuce-to-seven triple draw", _triple_draw_rounds(5), _DEUCE),
        Game("badugi", "badugi", _triple_draw_rounds(4), (hand_orders.BADUGI,)),
    )
}
STREETS: Final = tuple(spec.name for spec in GAMES["holdem"].rounds if spec.board)
"""The streets of the games that have a board."""


def _buying_the_river(game: Game) -> Game:
    """The turn and the river are each sold in a round of their own, and a final round follows."""
    preflop, flop, turn, river = game.rounds
    sold = (replace(turn, purchase=True), replace(river, purchase=True))
    rounds = (preflop, flop, *sold, Round("final", big_bet=True))
    return Game(game.name, game.title, rounds, game.orders, game.must_use, game.deck)


_BUYING: Final = {name: _buying_the_river(game) for name, game in GAMES.items() if game.board_cards}


def game_of(name: str, variant: str | None) -> Game:
    """The game as it is played. A variant leaves alone the games that it does not fit."""
    if variant == BUYING_THE_RIVER and name in _BUYING:
        return _BUYING[name]
    return GAMES[name]


def omaha(hole_cards: int, low: bool) -> str:
    """The name of the Omaha game with this many hole cards."""
    return "omaha" + (f"-{hole_cards}" if hole_cards in (5, 6) else "") + ("-hi-lo" if low else "")
