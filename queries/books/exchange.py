"""What one currency is worth in another, by the rates that the user has recorded."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from handaudit.queries.store import journal
from handaudit.queries.store.store import Store


class Exchange(NamedTuple):
    """One of `unit` is `worth` this much of `currency`."""

    unit: str
    worth: Fraction
    currency: str


def keep_exchange(store: Store, exchange: Exchange) -> int:
    return journal.record(store, journal.Kind.EXCHANGE, **exchange._asdict())


def kept_exchanges(store: Store) -> list[Exchange]:
    """The oldest comes first."""
    kept = [entry.details for entry in journal.entries(store, journal.Kind.EXCHANGE)]
    return [Exchange(one["unit"], Fraction(one["worth"]), one["currency"]) for one in kept]


def worths_in(currency: str, exchanges: Sequence[Exchange]) -> dict[str, Fraction]:
    """What each currency that the rates reach is worth in this one.

    A rate holds both ways. The shortest chain of them is taken, and of two as short the later.
    """
    worths = {currency: Fraction(1)}
    while True:
        reached = {}
        for unit, worth, other in exchanges:
            if other in worths and unit not in worths:
                reached[unit] = worth * worths[other]
            elif unit in worths and other not in worths:
                reached[other] = worths[unit] / worth
        if not reached:
            return worths
        worths |= reached
