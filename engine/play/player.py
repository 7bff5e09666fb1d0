"""One player's part in a hand."""

from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import PlayerResult
from handaudit.engine.core.cards import Cards
from handaudit.engine.record.events import Verb
from handaudit.engine.record.hand_record import Seat

# Stands in for a stack that is not known: more than any log can bet, and still a machine integer.
BOTTOMLESS: Final = 10**18
NOT_ACTED: Final = -1


@mypyc_attr(acyclic=True)
class Player:
    """One player's chips and standing during a hand."""

    def __init__(self, seat: Seat, index: int, cap: int | None) -> None:
        self.seat = seat
        self.name = seat.name
        self.index = index
        """Their place clockwise from the button, which is last."""
        self.position = ""
        stack = BOTTOMLESS if seat.stack is None else seat.stack
        self.stack: int = stack if cap is None else min(stack, cap)
        """What they can still bet in this hand."""
        self.paid = 0
        """All that they have put in, less the refunds that were due."""

        self.live = True
        self.left_at = 0
        """The line on which they folded or mucked."""
        self.left_in = 0
        """The round in which they folded."""
        self.all_in_round = -1
        """Which of the hand's collections of bets took their last chip."""
        self.declined = 0
        """One bit for each round whose card they may not use."""
        self.saw_flop = False

        self.in_round = True
        self.bet = 0
        self.called_to = 0
        """The price that they last called or set, even if they put in another amount."""
        self.acted_at = NOT_ACTED
        self.last_verb: Verb | None = None
        self.pending = False
        self.excused = False
        """Their turn was passed over, so they may act or not without a further finding."""

        self.barred = False
        """They checked facing a bet, and may now only call or fold."""

        self.shown = False
        self.mucked = False
        self.refund_due = 0

    @property
    def stack_known(self) -> bool:
        return self.stack < BOTTOMLESS // 2

    def result(self, cards: Cards) -> PlayerResult:
        """As the play left them, before any settlement."""
        result = PlayerResult(self.seat, self.index, self.position)
        result.cards = cards
        result.live = self.live
        result.all_in = not self.stack
        result.left_at = self.left_at
        result.declined = self.declined
        result.saw_flop = self.saw_flop
        result.shown = self.shown
        result.mucked = self.mucked
        result.paid = self.paid
        result.refund_due = self.refund_due
        return result
