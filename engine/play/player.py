"""One player's part in a hand."""

from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import PlayerResult
from handaudit.engine.core.citations import Tda
from handaudit.engine.record.events import Verb
from handaudit.engine.record.hand_record import Seat

# Stands in for a stack that is not known: more than any log can bet, and still a machine integer.
BOTTOMLESS: Final = 10**18
NOT_ACTED: Final = -1


@mypyc_attr(acyclic=True)
class Player(PlayerResult):
    """One player during a hand: their result so far, with what only the betting needs."""

    def __init__(self, seat: Seat, index: int, cap: int | None) -> None:
        super().__init__(seat, index, "")
        stack = BOTTOMLESS if seat.stack is None else seat.stack
        self.stack: int = stack if cap is None else min(stack, cap)
        """What they can still bet in this hand."""
        self.left_in = 0
        """The round in which they folded."""
        self.all_in_round = -1
        """Which of the hand's collections of bets took their last chip."""

        self.in_round = True
        self.bet = 0
        self.called_to = 0
        """The price that they last called or set, even if they put in another amount."""
        self.acted_at = NOT_ACTED
        self.last_verb: Verb | None = None
        self.pending = False
        self.excused = False
        """Their turn was passed over, so they may act or not without a further finding."""

        self.barred: Tda | None = None
        """The rule, if any, by which they may now only call or fold."""

    @property
    def stack_known(self) -> bool:
        return self.stack < BOTTOMLESS // 2

    @property
    def counted(self) -> bool:
        """Under a cap, a stack that nobody counted is known to be no more, but may be less."""
        return self.seat.stack is not None or not self.stack
