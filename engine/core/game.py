"""A game: its deck, its rounds, who opens each, and the parts into which its pots are split."""

from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from typing import Final

from handaudit.engine.core import hand_orders
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.hand_orders import HandOrder
from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.core.wording import Word

LOW: Final = "low"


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
    discard: int = 0
    """How many cards each player gives up before those are dealt."""
    draw: bool = False
    big_bet: bool = False
    pair_doubles: bool = False
    """With a pair showing, the big bet may be made in place of the small one."""
    may_be_shared: bool = False
    """If the deck would run out, one card on the board stands for everyone's."""
    purchase: bool = False
    """A fold gives up this round's card, and not the hand."""


@dataclass(frozen=True)
class Part:
    """An equal share of each pot, and how the hands that contest it are made and ranked."""

    name: str
    order: HandOrder
    hole: tuple[int, int] | None = None
    """The fewest and the most hole cards that may play, if not any number."""
    face_down: bool = False
    """Only the cards that were dealt face down play."""

    def value(self, hole: Cards, board: Cards, up: Cards = ()) -> int:
        """`up` are those of the hole cards that were dealt face up."""
        if self.hole is None and not self.face_down:
            return self.order.value(hole + board)
        return max([self.order.value(one) for one in self.hands(hole, board, up)], default=NO_LOW)

    def hands(self, hole: Cards, board: Cards, up: Cards = ()) -> list[Cards]:
        """Every hand that a player may make."""
        if self.face_down:
            return self.order.hands(tuple([card for card in hole if card not in up]))
        if self.hole is None:
            return self.order.hands(board + hole)
        hands = []
        for count in range(self.hole[0], self.hole[1] + 1):
            shared = list(combinations(board, self.order.size - count))
            hands += [own + rest for own in combinations(hole, count) for rest in shared]
        return hands


class Game:
    """One game, as `definitions.game_from` makes it."""

    def __init__(
        self,
        name: str,
        title: str,
        rounds: tuple[Round, ...],
        parts: tuple[Part, ...],
        deck: frozenset[str],
        definition: str,
    ) -> None:
        self.name = name
        self.title = title
        self.rounds = rounds
        self.parts = parts
        """A part for which nobody qualifies is shared among the others."""
        self.deck = deck
        self.definition = definition
        """The data that it was made from, as JSON."""
        self._indexes = {spec.name: at for at, spec in enumerate(rounds)}
        self._boards = [0, *accumulate([spec.board for spec in rounds])]
        self._holes = [*accumulate([spec.down + spec.up - spec.discard for spec in rounds]), 0]
        self.hole_cards = self._holes[-2]
        """How many cards a player has at the showdown."""
        self.cards_dealt = sum([spec.down + spec.up for spec in rounds])
        """To each player, but for those that are drawn."""
        self.board_cards = self._boards[-1]
        self.has_button = rounds[0].opener is Opener.BLINDS
        """Games with a button have blinds, and the others a bring-in."""
        self.has_draws = any(spec.draw for spec in rounds)
        self.has_discards = self.cards_dealt > self.hole_cards
        self.has_purchases = any(spec.purchase for spec in rounds)
        self.hands_resize = self.has_button and len(set(self._holes[:-1])) > 1
        """Outside stud, a hand shrinks or grows as the game goes on."""
        changes = [at for at, s in enumerate(rounds) if s.draw or s.discard or (at and s.down)]
        self.last_change = changes[-1] if changes else 0
        """The last round in which the players' own cards change."""
        self.lowest_showing_opens = parts[0].order.is_low
        self.low = len(parts) > 1 and parts[1].name == LOW
        """Whether pots are split between a high hand and a low one."""
        hole = parts[0].hole
        self.must_use = hole[0] if hole is not None and hole[0] == hole[1] else None
        """Exactly how many hole cards play for the first part, if that is fixed."""

    def hole_cards_by(self, index: int) -> int:
        """How many cards a player holds once this round is dealt."""
        return self._holes[index]

    def board_before(self, index: int) -> int:
        return self._boards[index]

    def discards_by(self, index: int) -> int:
        return sum([spec.discard for spec in self.rounds[: index + 1]])

    def round_named(self, name: str) -> int | None:
        return self._indexes.get(name)

    def ranked_by(self, trips_beat_straight: bool) -> tuple[Part, ...]:
        if not trips_beat_straight:
            return self.parts
        return tuple(
            [
                replace(part, order=hand_orders.SHORT_DECK_TRIPS_HIGH)
                if part.order is hand_orders.SHORT_DECK_HIGH
                else part
                for part in self.parts
            ]
        )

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
