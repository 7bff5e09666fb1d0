"""Play that nobody wrote down, which is known only from the counts that follow it."""

# Not compiled: few hands need it.

from copy import copy
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import LedgerEntry
from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.core.words import Words, joined
from handaudit.engine.record.hand_record import DIFFERENCE, Move
from handaudit.engine.table.bank import Bank
from handaudit.engine.table.miscounts import by_how_much, explanations

PLAY: Final = "play"
"""The kind of ledger entry for what a player won in hands that were not logged."""


@mypyc_attr(serializable=True)
class UnloggedPlay:
    """The gaps of one game: who is yet to be counted, and whether the counts add up."""

    def __init__(self) -> None:
        self.line = 0
        """That of the latest gap or count after one. It is 0 in a game that has no gap."""
        self.is_open = False
        """No hand has been logged since the gap, so any count is the result of play."""
        self.is_all_night = False
        """The game has no hands, so play goes on after every buy-in."""
        self.uncounted: dict[str, str] = {}
        """Names by key. Someone who leaves with no count stays in it."""
        self.counts: dict[str, int] = {}
        self.excess = 0
        """By how much the counts so far are over the chips that were in play."""
        self.decision: Move | None = None
        """The `difference` line, which holds for the whole game."""
        self.doubts: tuple[Words, ...] = ()
        """Other things that the money cannot be settled without."""
        self._reported = 0
        self._has_new_counts = False

    def copy(self) -> "UnloggedPlay":
        unlogged = copy(self)
        unlogged.uncounted, unlogged.counts = dict(self.uncounted), dict(self.counts)
        return unlogged

    def open(self, line: int) -> None:
        self.line, self.is_open = line, True
        if not self.is_all_night:
            self.counts = {}

    def covers(self, key: str) -> bool:
        return self.is_open or key in self.uncounted

    def takes_in(self, key: str) -> bool:
        """Whether one who buys chips now may play with them before the next logged hand."""
        is_waiting = self.is_open and bool(self.uncounted) and key not in self.counts
        return self.is_all_night or is_waiting

    def count(self, key: str, amount: int, line: int) -> None:
        self.uncounted.pop(key, None)
        self.counts[key], self.line, self._has_new_counts = amount, line, True

    def rename(self, old: str, key: str, name: str) -> None:
        if self.uncounted.pop(old, None) is not None:
            self.uncounted[key] = name
        if old in self.counts:
            self.counts[key] = self.counts.pop(old)

    def share_out(self, bank: Bank) -> list[LedgerEntry]:
        """Book the difference as was decided. Odd cents go to those who came first."""
        decision = self.decision
        if decision is None or self.uncounted or self.doubts or not self.excess:
            return []
        bearers = {decision.key: decision.name} if decision.key else bank.names
        each, odd = divmod(abs(self.excess), len(bearers) or 1)
        entries = []
        for place, (key, name) in enumerate(bearers.items()):
            share = each + 1 if place < odd else each
            amount = -share if self.excess > 0 else share
            entries.append(LedgerEntry(decision.line, DIFFERENCE, name, key, amount))
        self.excess = self._reported = 0
        return entries

    def judge(self) -> list[Finding]:
        """Once everyone is counted, the counts must add up. The fault is nobody's."""
        if not self._has_new_counts or self.uncounted or self.doubts:
            return []
        self._has_new_counts = False
        excess, self._reported = self.excess - self._reported, self.excess
        if not excess or not self.excess:
            return []
        return [Finding(Code.STACK_MISMATCH, ERROR, self.line, by_how_much(excess))]

    def why_unsettled(self, bank: Bank) -> list[Finding]:
        """Return the finding that holds the game's money, if it cannot be settled as it is."""
        causes = list(self.doubts)
        names = list(self.uncounted.values())
        # Where all the others add up, the last stack cannot have changed.
        is_implied = len(names) == 1 and not self.excess and not self.is_all_night
        if names and not is_implied:
            since = "" if self.is_all_night else " since the gap"
            cause = "There is no count for {names}{}. Write what each cashes out, even if it is 0."
            causes.append(Words(cause, names, since))
        elif self.excess and self.line and not causes:
            causes = [by_how_much(self.excess), *explanations(self.excess, self.counts, bank)]
            causes.append(
                Words("Correct the log, or add `difference shared` or `difference to NAME`.")
            )
        if not causes:
            return []
        return [Finding(Code.UNSETTLED_COUNTS, WARNING, self.line, joined(causes))]
