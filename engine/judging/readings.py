"""The one search among the ways in which a hand can be read.

A log may leave something open, such as whose rules applied or where the button was. The caller
audits the hand each way, the likeliest first, and the reading with the fewest errors is taken.
Callers give the other readings as a generator, so that a legal hand is audited only once.
"""

# Not compiled: few hands need it.

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, Protocol, TypeVar

from handaudit.engine.core.findings import Finding

MOST_READINGS: Final = 120


class Audited(Protocol):
    """An audit, or an audit together with what else follows from its reading."""

    @property
    def errors(self) -> list[Finding]: ...


Candidate = TypeVar("Candidate", bound=Audited)


def best_reading(
    usual: Candidate, others: Iterable[Candidate], only_if_legal: bool = False
) -> Candidate:
    """Return the reading with the fewest errors. Of two with as many, the earlier is taken.

    With `only_if_legal`, the usual reading gives way only to one that has no error at all.
    """
    best = usual
    for better in better_readings(usual, others):
        if not only_if_legal or not better.errors:
            best = better
    return best


def better_readings(usual: Candidate, others: Iterable[Candidate]) -> Iterator[Candidate]:
    """Yield each reading that has fewer errors than all those before it."""
    fewest = len(usual.errors)
    if not fewest:
        return
    for other in islice(others, MOST_READINGS):
        if len(other.errors) < fewest:
            fewest = len(other.errors)
            yield other
        if not fewest:
            return
