"""The deal with which a log ends its tournament, and what it pays."""

from typing import NamedTuple

from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.tournament import BY_ICM
from handaudit.engine.table.tournaments.chops import MOST_FOR_ICM, chop


class AgreedDeal(NamedTuple):
    """A `chop` line, with the stack of each player who was left then."""

    move: Move
    stacks: dict[str, int | None]

    def faults(self, prizes: list[int] | None, names: dict[str, str]) -> list[Finding]:
        """Say why it cannot be worked out, if it cannot."""
        unknown = [names[key] for key, stack in self.stacks.items() if (stack or 0) <= 0]
        if len(self.stacks) < 2:
            why = Words("only one player is left.")
        elif self.move.other == BY_ICM and len(self.stacks) > MOST_FOR_ICM:
            why = Words("ICM is for at most {}, and {} are left.", MOST_FOR_ICM, len(self.stacks))
        elif prizes is None:
            why = Words("the prizes are not known. It needs an `entry` and a `prizes` line.")
        elif unknown:
            why = Words("no stack is known for {names}. Write `NAME has X` before it.", unknown)
        else:
            return []
        message = Words("The deal is not worked out: {}", why)
        return [Finding(Code.WRONG_PRIZE, WARNING, self.move.line, message)]

    def pays(self, prizes: list[int], claims: dict[str, Move]) -> dict[str, int]:
        """The table may round the figures to whole units, if they still add up."""
        keys = sorted(self.stacks)
        due = chop(self.move.other, [self.stacks[key] or 0 for key in keys], prizes)
        paid = [claims[key].amount or 0 if key in claims else 0 for key in keys]
        is_rounded = all(abs(one - other) < UNIT for one, other in zip(paid, due, strict=True))
        return dict(zip(keys, paid if is_rounded and sum(paid) == sum(due) else due, strict=True))

    def places(self, key: str, among: list[str]) -> range:
        """The larger stack finishes higher, and equal ones share the places."""
        own, stacks = self.stacks[key] or 0, [self.stacks.get(one) or 0 for one in among]
        first = len([stack for stack in stacks if stack > own]) + 1
        return range(first, first + stacks.count(own))
