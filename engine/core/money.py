"""Money is an integer count of hundredths of the log's unit."""

from decimal import Decimal
from functools import lru_cache
from typing import Final

UNIT: Final = 100


def format_amount(amount: int) -> str:
    """The figure as a person writes it: `24`, `1.50`, `1,250`."""
    whole, point, cents = format_machine(abs(amount)).partition(".")
    return f"{'-' if amount < 0 else ''}{int(whole):,}{point}{cents}"


def format_machine(amount: int) -> str:
    """The figure as a program reads it: `24`, `1.50`, `1250`."""
    if amount < 0:
        return f"-{format_machine(-amount)}"
    whole, cents = amount // UNIT, amount % UNIT
    return f"{whole}.{cents // 10}{cents % 10}" if cents else str(whole)


@lru_cache(maxsize=1 << 12)
def decimal(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)


def hundredths(amount: Decimal) -> int:
    return int(amount.scaleb(2))


def format_decimal(amount: Decimal) -> str:
    return format_amount(hundredths(amount))


def apportion(amount: int, weights: list[int], chip: int = 1) -> list[int]:
    """Divide in proportion, in whole chips; the heaviest weight takes what is left over."""
    total = sum(weights)
    parts = [amount * weight // total // chip * chip if total else 0 for weight in weights]
    parts[weights.index(max(weights))] += amount - sum(parts)
    return parts
