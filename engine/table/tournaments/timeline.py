"""Where each line of a tournament's logs stands in the order of play."""

from collections.abc import Collection, Sequence
from typing import Final

_STEPS_TO_A_HAND: Final = 1 << 32


class Timeline:
    """In one log, a line's number is its step. Of several, only some of the order is proved."""

    def __init__(self, later: Sequence[int] = (), openings: Collection[int] = ()) -> None:
        """Hands are counted from 0 as they are played. For each, `later` has a bit for every hand
        that is proved to follow it. The tournament starts with the hands in `openings`."""
        self._later, self._openings = later, openings
        self.is_joined = bool(later)

    def step(self, hand: int, line: int) -> int:
        return (hand + 1) * _STEPS_TO_A_HAND + line if self.is_joined else line

    def step_of_entry(self, hand: int, line: int) -> int:
        """Those who start the tournament have all entered before any table's first hand."""
        return 0 if hand in self._openings else self.step(hand, line)

    def is_proved(self, earlier: int, later: int) -> bool:
        """Whether the first step surely comes no later than the second."""
        first, second = earlier // _STEPS_TO_A_HAND - 1, later // _STEPS_TO_A_HAND - 1
        if earlier > later or first == second or first < 0:
            return earlier <= later
        return bool(self._later[first] >> second & 1)
