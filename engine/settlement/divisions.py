"""Comparing what was paid with what the pots should pay.

Two things may be unstated, and are given the benefit of the doubt: the size of the smallest chip,
and which pots the rake came out of.
"""

from collections.abc import Iterator
from itertools import islice
from math import gcd, isqrt
from typing import Final

from handaudit.engine.audit import Pot
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.settlement.pots import divide, winners_of

RIGHT: Final = 0
ODD_CHIPS: Final = 1
WRONG: Final = 2

_MOST_DIVISIONS: Final = 2000
_GREATEST_TRIAL_DIVISOR: Final = 10_000
# Divides evenly by any number of boards, halves and winners, so shares of it are exact fractions.
_WHOLE: Final = 2**6 * 3**3 * 5 * 7 * 11


class Division:
    """One way to pay the pots: what each holds after the rake, and who gets how much of it."""

    def __init__(self, pots: list[Pot], nets: list[int], chip: int, odd_chips: str) -> None:
        self.nets = list(nets)
        self.by_pot = [divide(pot, nets[at], chip, odd_chips) for at, pot in enumerate(pots)]
        self.totals: dict[str, int] = {}
        for shares in self.by_pot:
            for name, share in shares.items():
                self.totals[name] = self.totals.get(name, 0) + share
        self.grade = WRONG

    def adopt(self, paid: dict[str, int]) -> None:
        """Take what was paid as right, with each difference in the first pot that they share."""
        for name, gap in self.shortfalls(paid).items():
            at = next(at for at, shares in enumerate(self.by_pot) if name in shares)
            self.by_pot[at][name] -= gap
            self.nets[at] -= gap
        self.totals, self.grade = dict(paid), RIGHT

    def shortfalls(self, paid: dict[str, int]) -> dict[str, int]:
        gaps = {n: self.totals.get(n, 0) - paid.get(n, 0) for n in (*self.totals, *paid)}
        return {name: gap for name, gap in gaps.items() if gap}


class Splitter:
    """Divides pots among their winners, down to the odd chip."""

    def __init__(self, pots: list[Pot], chip: int | None, grain: int, odd_chips: str) -> None:
        self._pots = pots
        self._stated_chip = chip
        self._grain = grain
        self._odd_chips = odd_chips
        self.chip: int = chip or (UNIT if grain % UNIT == 0 else 1)

    def own(self, amounts: list[int], rake: int) -> Division:
        """The engine's own award, with the rake falling on the pots in proportion."""
        if not rake:
            return Division(self._pots, amounts, self.chip, self._odd_chips)
        rake = min(rake, sum(amounts))
        rakes = apportion(rake, amounts, self.chip)
        if any(part > amount for part, amount in zip(rakes, amounts, strict=True)):
            rakes = apportion(rake, amounts)
        nets = [amount - part for amount, part in zip(amounts, rakes, strict=True)]
        return Division(self._pots, nets, self.chip, self._odd_chips)

    def nearest(
        self, paid: dict[str, int], amounts: list[int], rake: int, hint: list[int] | None = None
    ) -> Division:
        """The lawful division that is most like what was paid, graded against it.

        `hint` is what the log says that each pot held after the rake.
        """
        best = self.own(amounts, rake)
        total = sum(best.nets)
        if (
            hint
            and hint != best.nets
            and sum(hint) == total
            and all(0 <= h <= a for h, a in zip(hint, amounts, strict=True))
        ):
            best = Division(self._pots, hint, self.chip, self._odd_chips)
        if not best.shortfalls(paid):
            best.grade = RIGHT
            return best
        if sum(paid.values()) != total:
            return best
        for chip in self._chips(paid):
            ways = [best.nets] if not rake else [best.nets, *self._ways(paid, amounts, total, chip)]
            for nets in ways:
                division = Division(self._pots, nets, chip, self._odd_chips)
                division.grade = self._grade(division, paid, chip)
                if division.grade == RIGHT:
                    return division
                if division.grade < best.grade:
                    best = division
        return best

    def _grade(self, division: Division, paid: dict[str, int], chip: int) -> int:
        gaps = division.shortfalls(paid)
        if not gaps:
            return RIGHT
        even = Division(self._pots, division.nets, chip, "nobody").totals
        if any(name not in even or paid.get(name, 0) < even[name] for name in gaps):
            return WRONG
        if self._odd_chips == "any":
            division.adopt(paid)
            return RIGHT
        return ODD_CHIPS

    def _chips(self, paid: dict[str, int]) -> list[int]:
        """The chip sizes that could have made this split."""
        if self._stated_chip is not None:
            return [self._stated_chip]
        sizes = {1}
        for amount in paid.values():
            common = gcd(self._grain or UNIT, amount)
            for size in range(1, min(isqrt(common), _GREATEST_TRIAL_DIVISOR) + 1):
                if common % size == 0:
                    sizes.update((size, common // size))
        return [self.chip, *sorted(sizes - {self.chip})]

    def _ways(
        self, paid: dict[str, int], amounts: list[int], total: int, chip: int
    ) -> list[list[int]]:
        """Ways for the rake to fall on the pots that could explain what was paid."""
        pots = self._pots
        fractions = [divide(pot, _WHOLE, 1, "nobody") for pot in pots]
        # Of pots that divide alike only the sum matters, so the largest is left to take the rake.
        order = sorted(
            range(len(pots)), key=lambda at: (fractions.index(fractions[at]), amounts[at])
        )
        nets = [0] * len(pots)

        def fill(step: int, left: dict[str, int], unpaid: int) -> Iterator[list[int]]:
            at = order[step]
            if step == len(order) - 1:
                nets[at] = unpaid
                if 0 <= unpaid <= amounts[at]:
                    yield list(nets)
                return
            later = {name for other in order[step + 1 :] for name in winners_of(pots[other])}
            last_paid_here = [name for name in fractions[at] if name not in later]
            spread = _WHOLE // min(fractions[at].values()) - 1
            centres = [amounts[at], 0]
            if last_paid_here:
                name = last_paid_here[0]
                centres = [left.get(name, 0) * _WHOLE // fractions[at][name]]
            near = sorted(range(-spread, spread + 1), key=abs)
            for net in [centre + k * chip for centre in centres for k in near]:
                if 0 <= net <= amounts[at]:
                    nets[at] = net
                    shares = divide(pots[at], net, chip, self._odd_chips)
                    rest = {n: amount - shares.get(n, 0) for n, amount in left.items()}
                    yield from fill(step + 1, rest, unpaid - net)
            yield []

        return [way for way in islice(fill(0, paid, total), _MOST_DIVISIONS) if way]
