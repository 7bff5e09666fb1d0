"""Turning chips into money."""

# Not compiled: no audit of a hand uses it.

from dataclasses import dataclass
from fractions import Fraction
from math import floor


@dataclass(frozen=True)
class Rate:
    """What one chip is worth in a currency."""

    per_chip: Fraction
    currency: str

    def of(self, chips: int) -> int:
        return round(chips * self.per_chip)

    def of_all(self, chips: list[int]) -> list[int]:
        """To the cent, so that they still add up: the largest fractions are rounded up."""
        exact = [amount * self.per_chip for amount in chips]
        money = [floor(amount) for amount in exact]
        by_fraction = sorted(range(len(chips)), key=lambda at: money[at] - exact[at])
        for at in by_fraction[: self.of(sum(chips)) - sum(money)]:
            money[at] += 1
        return money
