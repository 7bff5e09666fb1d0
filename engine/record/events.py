"""What a log says happened, one fact a line.

Actions, posts and cards are events: the engine judges and then applies them. Refunds, pots and
awards are claims: the engine compares them with its own figures. An unstated amount is None.

Each class spells out `__init__`, which compiles to much faster code than a dataclass's.
"""

from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.wording import Word
from handaudit.engine.core.words import Text, Words


class PostKind(Word):
    """The kinds of forced bet."""

    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    BOTH_BLINDS = "small and big blinds"
    ANTE = "ante"
    STRADDLE = "straddle"
    DEAD = "dead blind"
    THIRD_BLIND = "third blind"
    KILL = "kill blind"


class Verb(Word):
    """What a player can do on their turn."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "all-in"
    BRING_IN = "bring-in"
    DRAW = "draw"
    # For formats with one word for both.
    CHECK_OR_CALL = "check or call"
    BET_OR_RAISE = "bet or raise"


SMALL_BLIND: Final = PostKind.SMALL_BLIND
BIG_BLIND: Final = PostKind.BIG_BLIND
BOTH_BLINDS: Final = PostKind.BOTH_BLINDS
ANTE: Final = PostKind.ANTE
STRADDLE: Final = PostKind.STRADDLE
DEAD: Final = PostKind.DEAD
THIRD_BLIND: Final = PostKind.THIRD_BLIND
KILL: Final = PostKind.KILL

FOLD: Final = Verb.FOLD
CHECK: Final = Verb.CHECK
CALL: Final = Verb.CALL
BET: Final = Verb.BET
RAISE: Final = Verb.RAISE
ALL_IN: Final = Verb.ALL_IN
BRING_IN: Final = Verb.BRING_IN
CHECK_OR_CALL: Final = Verb.CHECK_OR_CALL
BET_OR_RAISE: Final = Verb.BET_OR_RAISE


@mypyc_attr(acyclic=True)
class Event:
    """Something that a line of a log says."""

    line: int
    statement: int = 0
    """Which of a dealer's statements it comes from, counted from 1, as a line may hold several."""

    def __repr__(self) -> str:
        """Compiled classes have no `vars`."""
        names = [name for name in dir(self) if name[0] != "_" and name != "statement"]
        values = [(name, getattr(self, name)) for name in names]
        return f"{type(self).__name__}({', '.join([f'{k}={v!r}' for k, v in values if v])})"


@mypyc_attr(acyclic=True)
class PlayerEvent(Event):
    """An event that names a player."""

    player: str


@mypyc_attr(acyclic=True)
class Post(PlayerEvent):
    """A forced bet. A straddle's amount is the player's total for the round."""

    def __init__(
        self, line: int, player: str, kind: PostKind, amount: int | None, all_in: bool = False
    ) -> None:
        self.line = line
        self.player = player
        self.kind = kind
        self.amount = amount
        self.all_in = all_in


@mypyc_attr(acyclic=True)
class Action(PlayerEvent):
    """A decision, with whichever figures the log gives.

    `added` is the chips put in, `to` the total for the round, and `by` the rise in the price.
    A fold with `added` forfeits a short call.
    """

    def __init__(
        self,
        line: int,
        player: str,
        verb: Verb,
        added: int | None = None,
        to: int | None = None,
        by: int | None = None,
        all_in: bool = False,
    ) -> None:
        self.line = line
        self.player = player
        self.verb = verb
        self.added = added
        self.to = to
        self.by = by
        self.all_in = all_in


class Holding(PlayerEvent):
    """Word of a player's hole cards. On its own it says nothing of the showdown."""

    def __init__(self, line: int, player: str, cards: Cards) -> None:
        self.line = line
        self.player = player
        self.cards = cards


class Dealt(Holding):
    """Cards as they are dealt: the whole hand, a stud street's cards, or those that were drawn.

    On third street they are the three cards with the up-card last, or the up-card alone. `earlier`
    is the log's repeat of the cards that the player already had, or kept.
    """

    def __init__(self, line: int, player: str, cards: Cards, earlier: Cards = ()) -> None:
        self.line = line
        self.player = player
        self.cards = cards
        self.earlier = earlier


class Draw(PlayerEvent):
    """`count` cards thrown away, or 0 to stand pat. `cards` are those of them that are known."""

    def __init__(self, line: int, player: str, count: int, cards: Cards = ()) -> None:
        self.line = line
        self.player = player
        self.count = count
        self.cards = cards


class Show(Holding):
    """Cards turned up; none means "as dealt"."""


class Muck(Holding):
    """The hand given up at the showdown."""


class Board(Event):
    """The start of a round, named as in its game, with any cards that it puts on the board.

    `board` counts from 0, and `earlier` is the log's repeat of the cards before. A round with no
    board cards needs no such event: it starts with its first card, draw or action.
    """

    def __init__(
        self, line: int, street: str, cards: Cards, board: int = 0, earlier: Cards = ()
    ) -> None:
        self.line = line
        self.street = street
        self.cards = cards
        self.board = board
        self.earlier = earlier


class Payment(PlayerEvent):
    """A sum that the log says went to or from a player."""

    def __init__(self, line: int, player: str, amount: int) -> None:
        self.line = line
        self.player = player
        self.amount = amount


class Refund(Payment):
    """An uncalled bet given back."""


class FinalStack(Payment):
    """The stack after the hand, which implies the award."""


class WonRecap(Payment):
    """A summary's repeat of all that a player was awarded."""


class CashOut(Payment):
    """Money from the house in place of the player's share of the pot."""


class SidePayment(Payment):
    """Money beside the pot, received or (if negative) paid: a bounty, insurance."""


class Bounty(SidePayment):
    """Money that players pay each other beside the pot. `payee` is who gets it."""

    def __init__(self, line: int, player: str, amount: int, payee: str) -> None:
        super().__init__(line, player, amount)
        self.payee = payee


class CashOutDifference(SidePayment):
    """A cash-out that is settled after the pot is paid: what it gave, less what the player won."""


class CashOutRecap(Payment):
    """A summary's repeat of a cash-out: what it gave or, if negative, what was paid back."""


@mypyc_attr(acyclic=True)
class SeatRecap(PlayerEvent):
    """A summary's word on a seat. Whatever it does not say is None, or empty."""

    def __init__(self, line: int, seat: int, player: str, story: "SeatStory") -> None:
        self.line = line
        self.seat = seat
        self.player = player
        self.story = story


class SeatStory(NamedTuple):
    """What a summary says of one seat's hand."""

    places: tuple[str, ...] = ()
    """Any of `button`, `small blind` and `big blind`."""
    folded: bool | None = None
    folded_in: int | None = None
    """The round, counted from 0."""
    wins: bool | None = None
    category: int | None = None
    """Of the high hand that they made."""


class BestFive(PlayerEvent):
    """The cards that a player is said to have won with."""

    def __init__(self, line: int, player: str, cards: Cards) -> None:
        self.line = line
        self.player = player
        self.cards = cards


class Award(PlayerEvent):
    """`pot` is 0 for the main pot, 1 for the first side pot, and None if the log does not say."""

    def __init__(self, line: int, player: str, amount: int | None, pot: int | None = None) -> None:
        self.line = line
        self.player = player
        self.amount = amount
        self.pot = pot


class Figure(Event):
    """A sum that the log states, and that belongs to no player."""

    def __init__(self, line: int, amount: int) -> None:
        self.line = line
        self.amount = amount


class PotTotal(Figure):
    """The whole pot, with the rake and without returned bets."""


class Rake(Figure):
    """The house's share."""


class Fee(Figure):
    """Taken from the pot beside the rake, as for a jackpot."""


class Tax(Fee):
    """A fee that is printed whether or not it came out of the pot."""


class Drop(Fee):
    """A live room's fee from the pot, as for a jackpot."""


class HouseMoney(Figure):
    """Added to the pot by the house."""


class PotParts(Event):
    """The main pot and each side pot, after the rake."""

    def __init__(self, line: int, amounts: tuple[int, ...]) -> None:
        self.line = line
        self.amounts = amounts


class BoardRecap(Event):
    """A summary's repeat of a board, or of its last cards."""

    def __init__(self, line: int, cards: Cards, board: int = 0) -> None:
        self.line = line
        self.cards = cards
        self.board = board


class Burn(Event):
    """The cards that the dealer burnt."""

    def __init__(self, line: int, cards: Cards) -> None:
        self.line = line
        self.cards = cards


class SpentBurn(Burn):
    """The burn before a street that was then taken back."""


class Exposed(Burn):
    """A card that was seen by accident, and is out of play."""


class Boxed(Exposed):
    """A card that was found face up in the deck."""


class Undealt(Exposed):
    """The cards that would have come, shown once the hand is over."""


class Interlude(Event):
    """Something at a live table that is neither a player's turn, a card nor a payment."""

    def __init__(self, line: int, player: str = "", text: Text = "") -> None:
        self.line = line
        self.player = player
        self.text = text


class Remark(Interlude):
    """Words for the reader of a replay, which change nothing."""


class Note(Remark):
    """A dealer's own words, which may say anything."""

    def __init__(self, line: int, said: str) -> None:
        super().__init__(line, text=Words("Note: {quote}", said))
        self.said = said


class RulingMade(Remark):
    """What the floor ruled."""


class Killed(Interlude):
    """The player's hand is dead."""


class Barred(Interlude):
    """The player may only call or fold on their next turn, by this rule."""

    def __init__(self, line: int, player: str, rule: Tda) -> None:
        super().__init__(line, player)
        self.rule = rule


class Chop(Interlude):
    """The blinds take their money back, and the hand is over."""


class OwnCards(Event):
    """The hole cards of whoever saved the log, where it does not say who that is."""

    def __init__(self, line: int, cards: Cards) -> None:
        self.line = line
        self.cards = cards


class Pip(PlayerEvent):
    """Buying the River: the claim to have bought a card."""

    def __init__(self, line: int, player: str, street: str) -> None:
        self.line = line
        self.player = player
        self.street = street


class FlufferHands(Event):
    """Fluffer: hands offered to the fluffer, or kept."""

    def __init__(self, line: int, hands: tuple[Cards, ...], kept: bool) -> None:
        self.line = line
        self.hands = hands
        self.kept = kept
