"""Counting each player's chances in a hand, for every row of the table of rates."""

from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.queries.store.rate_table import (
    RATE_TABLE,
    Counting,
    DecisionRate,
    Rate,
    ResultRate,
    Spot,
    Stage,
)

_IN_BITS: Final = (
    *("vpip", "pfr", "rfi", "limp", "three_bet", "fold_to_three_bet", "four_bet", "squeeze"),
    *("steal", "fold_to_steal", "wtsd", "wsd", "wwsf", "cbet_flop", "cbet_turn", "cbet_river"),
    *("fold_to_cbet_flop", "fold_to_cbet_turn", "fold_to_cbet_river", "buy_turn", "buy_river"),
)
"""Migration 002 packed these rates into `bits`, in this order, so the list never changes."""

COUNT_COLUMNS: Final = [
    column for rate in RATE_TABLE if rate.name not in _IN_BITS for column in rate.columns
]
"""Every other rate, and so any new one, has two columns of its own."""


@mypyc_attr(acyclic=True)
class RateCounts:
    """One player's chances in one hand, and how many of them they took."""

    def __init__(self, player: PlayerResult) -> None:
        self.seat = player.seat.number
        self.position = player.position
        self.bits = 0
        self.counts = [0] * len(COUNT_COLUMNS)
        self.postflop_calls = 0


class _Counter:
    """Records a rate's chances in the place where that rate is stored."""

    def __init__(self, rate: Rate) -> None:
        self._adds_up = rate.counting is Counting.EACH
        self._last_decides = rate.counting is Counting.LAST
        self._could_bit = self._did_bit = 0
        self._could_at = self._did_at = 0
        if rate.name in _IN_BITS:
            self._could_bit = 1 << 2 * _IN_BITS.index(rate.name)
            self._did_bit = self._could_bit << 1
        else:
            self._did_at = COUNT_COLUMNS.index(rate.columns[0])
            self._could_at = COUNT_COLUMNS.index(rate.columns[1])

    def add_chance(self, own: RateCounts, taken: bool) -> None:
        if self._could_bit:
            own.bits |= self._could_bit
            if taken:
                own.bits |= self._did_bit
            elif self._last_decides:
                own.bits &= ~self._did_bit
        elif self._adds_up:
            own.counts[self._could_at] += 1
            if taken:
                own.counts[self._did_at] += 1
        else:
            own.counts[self._could_at] = 1
            if taken:
                own.counts[self._did_at] = 1
            elif self._last_decides:
                own.counts[self._did_at] = 0


def _rates_of(*stages: Stage) -> list[tuple[DecisionRate, _Counter]]:
    rates = [rate for rate in RATE_TABLE if isinstance(rate, DecisionRate)]
    return [(rate, _Counter(rate)) for rate in rates if rate.stage in stages]


_OF_FIRST_ROUND: Final = _rates_of(Stage.FIRST, Stage.BETTING)
_OF_LATER_ROUNDS: Final = _rates_of(Stage.LATER, Stage.BETTING)
_OF_PURCHASES: Final = _rates_of(Stage.PURCHASE)
_OF_RESULTS: Final = [(rate, _Counter(rate)) for rate in RATE_TABLE if isinstance(rate, ResultRate)]


def chances_in(audit: Audit) -> list[RateCounts]:
    """The counts are in the order of `audit.players`."""
    everyone = [_counts_of_result(player) for player in audit.players]
    first_round = audit.record.played.rounds[0].name if audit.decisions else ""
    for made in audit.decisions:
        own = _at(everyone, made.seat)
        if own is not None:
            opener = _at(everyone, made.opener)
            spot = Spot(made, own.position, opener.position if opener else "")
            _count_decision(own, spot, made.street == first_round)
    return everyone


def _counts_of_result(player: PlayerResult) -> RateCounts:
    own = RateCounts(player)
    for rate, counter in _OF_RESULTS:
        if rate.could(player):
            counter.add_chance(own, rate.did(player))
    return own


def _count_decision(own: RateCounts, spot: Spot, in_first_round: bool) -> None:
    if spot.made.purchase:
        rates = _OF_PURCHASES
    elif in_first_round:
        rates = _OF_FIRST_ROUND
    else:
        rates = _OF_LATER_ROUNDS
        if spot.called:
            own.postflop_calls += 1
    for rate, counter in rates:
        if rate.could(spot):
            counter.add_chance(own, rate.did(spot))


def _at(everyone: list[RateCounts], seat: int) -> RateCounts | None:
    for chances in everyone:
        if chances.seat == seat:
            return chances
    return None
