"""Evidence as betting. Each event is a bet that cannot gain on average in an honest game, so the
product of the returns, the e-value, ever reaches t with a chance of at most 1/t."""

from dataclasses import dataclass, field
from math import log, sqrt
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

STAKES: Final = (0.005, 0.02, 0.05, 0.12, 0.25, 0.5, 0.8, 0.95)
ODDS: Final = (1.5, 2.5, 5, 12, 50, 1000)
_CHEATS: Final = (0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 1)
_NINE_IN_TEN: Final = 1.28
_COST_OF_THE_GRID: Final = 1.5


@dataclass
class Evidence:
    """Against one subject, in one test."""

    people: tuple[int, ...]
    dealer: str | None
    first: int
    """The place of its first hand, among those that are tested."""
    events: int
    log_e: float
    observed: float
    expected: float
    hands: list[int] = field(default_factory=list)
    allowed: float | None = None
    """The most that honest play is taken to give, where that is more than is expected."""
    signal: float | None = None
    """A player who always peeked would stand out by this many standard errors."""
    about: str | None = None

    def smallest_cheat(self, bar: float) -> float | None:
        """The least share of the events to rig that would be flagged nine times in ten."""
        needed = log(bar) + _COST_OF_THE_GRID
        if self.signal is not None:
            least = (sqrt(2 * needed) + _NINE_IN_TEN) / max(self.signal, 1e-9)
            return next((share for share in _CHEATS if share >= least), None)
        fair, null = self.expected / self.events, (self.allowed or self.expected) / self.events
        if not 0 < null < 1 or -self.events * log(null) < needed:
            return None
        for share in _CHEATS:
            rate = min(fair + share * (1 - fair), 0.999)
            if rate > null:
                hit, miss = log(rate / null), log((1 - rate) / (1 - null))
                growth = self.events * (rate * hit + (1 - rate) * miss)
                spread = sqrt(self.events * rate * (1 - rate)) * (hit - miss)
                if growth - _NINE_IN_TEN * spread >= needed:
                    return share
        return None


class Subjects:
    """Events, each of the subject whose key is in `keys`. They are in the order of play."""

    def __init__(self, hand_ids: Array, places: Array, *keys: Array) -> None:
        self._hand_ids = hand_ids
        key = np.zeros(len(places), dtype=np.int64)
        for column in keys:
            values, codes = np.unique(column, return_inverse=True)
            key = key * len(values) + codes
        _, self.firsts, self.of_event = np.unique(key, return_index=True, return_inverse=True)
        self._places = places[self.firsts]
        self.count = len(self.firsts)

    def sums(self, values: Array) -> Array:
        return np.bincount(self.of_event, values, self.count)

    def staked(self, gains: Array) -> Array:
        """The log of the e-value, from each event's gain on a stake of 1, which is -1 at worst."""
        return mixed([self.sums(np.log1p(stake * gains)) for stake in STAKES])

    def at_odds(self, hits: Array, chances: Array, among: Array | None = None) -> Array:
        """Weigh the evidence of events whose chances are at most these."""
        weights = 1 if among is None else among
        returns = (hits * log(odds) - np.log1p(chances * (odds - 1)) for odds in ODDS)
        return mixed([self.sums(weights * one) for one in returns])

    def evidence(
        self,
        people: list[Array],
        log_e: Array,
        observed: Array,
        expected: Array,
        telling: Array,
        dealers: Array | None = None,
    ) -> list[Evidence]:
        """`telling` marks the events whose hands are to be listed."""
        order = np.flatnonzero(telling)
        order = order[np.argsort(self.of_event[order], kind="stable")]
        ends = np.cumsum(np.bincount(self.of_event[order], minlength=self.count)).tolist()
        hands = self._hand_ids[order].tolist()
        who = [column[self.firsts].tolist() for column in people]
        dealt_by = [None] * self.count if dealers is None else dealers[self.firsts].tolist()
        figures = zip(
            self._places.tolist(),
            np.bincount(self.of_event, minlength=self.count).tolist(),
            log_e.tolist(),
            self.sums(observed).tolist(),
            self.sums(expected).tolist(),
            strict=True,
        )
        return [
            Evidence(
                tuple(column[at] for column in who),
                dealt_by[at] or None,
                *row,
                hands[ends[at - 1] if at else 0 : ends[at]],
            )
            for at, row in enumerate(figures)
        ]


def mixed(log_es: list[Array], weights: list[float] | None = None) -> Array:
    """A mean of e-values is an e-value."""
    shares = np.log(weights or [1 / len(log_es)] * len(log_es))
    total: Array = np.logaddexp.reduce(np.stack(log_es) + shares[:, None], axis=0)
    return total


def bar_for(subject: int, tests: int, error_rate: float) -> float:
    """The e-value that flags a test's subject, counted from 0 in the order that they first played.

    Their shares of the error rate add up to the whole however many come later, so a run can be
    repeated after every night.
    """
    share = sqrt(8 / (subject + 8)) - sqrt(8 / (subject + 9))
    return tests / (error_rate * share)
