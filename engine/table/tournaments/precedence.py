"""Which hands of a tournament are proved to come before which."""

from collections.abc import Iterable
from itertools import product

from handaudit.engine.table.tournaments.dealers_log import LoggedHand


class Precedence:
    """An order that may leave some pairs open. What follows from it is kept too."""

    def __init__(self, hands: list[LoggedHand]) -> None:
        self.hands = hands
        self._at = {hand: at for at, hand in enumerate(hands)}
        self._later = [0] * len(hands)
        """For each hand, a bit for every hand that follows it."""

    def precedes(self, first: LoggedHand, second: LoggedHand) -> bool:
        return bool(self._later[self._at[first]] >> self._at[second] & 1)

    def is_open(self, one: LoggedHand, other: LoggedHand) -> bool:
        return one is not other and not self.precedes(one, other) and not self.precedes(other, one)

    def put(self, first: LoggedHand, second: LoggedHand) -> bool:
        """Put one hand before another, unless their order is settled. Says whether it was not."""
        if not self.is_open(first, second):
            return False
        start, end = self._at[first], self._at[second]
        following = self._later[end] | 1 << end
        for at, later in enumerate(self._later):
            if at == start or later >> start & 1:
                self._later[at] |= following
        return True

    def put_all(self, firsts: Iterable[LoggedHand], seconds: Iterable[LoggedHand]) -> None:
        for first, second in product(firsts, seconds):
            self.put(first, second)

    def in_order(self) -> list[LoggedHand]:
        """One order that agrees with all that is proved, with each hand as early as it can be."""

        def hands_before(hand: LoggedHand) -> int:
            at = self._at[hand]
            return len([later for later in self._later if later >> at & 1])

        return sorted(self.hands, key=hands_before)

    def bits_in(self, order: list[LoggedHand]) -> list[int]:
        """The same order, for hands that are counted as they stand in this list."""
        return [
            sum(1 << at for at, other in enumerate(order) if self.precedes(hand, other))
            for hand in order
        ]
