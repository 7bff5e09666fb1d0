"""One player's place at a table, and the figures that their stack may have."""

from copy import copy
from itertools import combinations
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import Move

_MOST_DEBTS: Final = 6


class Owed(NamedTuple):
    """What a wrong payout left a player short of or, if negative, over."""

    hand_line: int
    amount: int


@mypyc_attr(serializable=True)
class Chair:
    """One player's place at a table, with their stack and all that is in doubt about it."""

    def __init__(self, key: str, name: str, seat: int, line: int, since: int) -> None:
        self.key = key
        self.name = name
        self.seat = seat
        self.line = line
        self.since = since
        """How many hands the table had played when they sat down."""
        self.book = 0
        """Their stack, by everything that is known."""
        self.sure = True
        self.leeway: set[int] = set()
        """Other differences from the book that the next count may show, after a reported slip."""
        self.miscount = 0
        """By how much the last count was out. If it was the slip, the next will go back."""
        self.owed: list[Owed] = []
        self.excuses: list[Move] = []
        """Lines since their last count that were not understood."""
        self.colored_up = 0
        """After a colour-up, the next count may differ by less than this, the smallest chip."""
        self.seat_guessed = False
        """They named no seat, and no hand has yet borne out the one that they were given."""
        self.left_off = 0
        """The line of a list of seats that left them out, until they are seen to be there."""
        self.sitting_out = False
        self.missed_blind = False
        self.last_fluffed = -1

    def copy(self) -> "Chair":
        chair = copy(self)
        chair.leeway, chair.owed = set(self.leeway), list(self.owed)
        chair.excuses = list(self.excuses)
        return chair

    def settlements(self) -> dict[int, tuple[Owed, ...]]:
        """Map each possible change in their stack to the wrong payouts that it would put right."""
        owed = self.owed[-_MOST_DEBTS:]
        choices = [c for size in range(len(owed), 0, -1) for c in combinations(owed, size)]
        return {sum(debt.amount for debt in debts): debts for debts in choices}

    def possible_gaps(self) -> list[int]:
        return sorted({*self.leeway, -self.miscount, *self.settlements()} - {0}, key=abs)

    def notes_on_leeway(self, gap: int, line: int) -> list[Finding]:
        """Return a note if this difference from the book puts a wrong payout right."""
        if gap not in self.settlements():
            return []
        message = Words(
            "{name} has {chips} {} than they were paid, so the wrong payout was put "
            "right at the table.",
            self.name,
            abs(gap),
            "more" if gap > 0 else "less",
        )
        return [Finding(Code.STACK_MISMATCH, NOTE, line, message, self.name)]

    def receive(self, amount: int, hand_line: int) -> None:
        """Set a payment against what the wrong payout of that hand left them owed."""
        still_owed = []
        for debt in self.owed:
            if debt.hand_line == hand_line:
                debt = Owed(hand_line, debt.amount - amount)
            if debt.amount:
                still_owed.append(debt)
        self.owed = still_owed

    def allow_for(self, slips: set[int]) -> None:
        """The next count may show any of these slips, on top of any earlier one."""
        earlier = {0, -self.miscount, *self.leeway}
        self.leeway |= {old + new for old in earlier for new in slips}

    def may_have_chips(self) -> bool:
        return self.book != 0 or not self.sure
