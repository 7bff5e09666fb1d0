"""One player's part in a hand."""

from typing import Final

from handaudit.engine.audit import PlayerResult
from handaudit.engine.core.cards import Cards
from handaudit.engine.record.events import Verb
from handaudit.engine.record.hand_record import Seat

# Stands in for a stack that is not known: more than any log can bet, and still a machine integer.
BOTTOMLESS: Final = 10**18
NOT_ACTED: Final = -1


class Player:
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

        self.cards: Cards = ()
        self.shown = False
        self.mucked = False
        self.showdown = False

        self.refund_due = 0
        self.refunded = 0
        self.won = 0
        """Their awards as logged, or as computed where the log names none."""
        self.beside_pot = 0
        """Side payments, and what a cash-out paid over the share that it replaced."""
        self.net: int | None = None

    @property
    def stack_known(self) -> bool:
        return self.stack < BOTTOMLESS // 2

    def put_in(self, amount: int) -> None:
        self.paid += amount
        self.stack = self.stack - amount if amount < self.stack else 0

    def result(self) -> PlayerResult:
        result = PlayerResult(self.seat, self.index, self.position)
        result.cards = self.cards
        result.live = self.live
        result.left_at = self.left_at
        result.declined = self.declined
        result.saw_flop = self.saw_flop
        result.shown = self.shown
        result.mucked = self.mucked
        result.showdown = self.showdown
        result.paid = self.paid
        result.refund_due = self.refund_due
        result.refunded = self.refunded
        result.won = self.won
        result.beside_pot = self.beside_pot
        result.net = self.net
        result.all_in = not self.stack
        return result
