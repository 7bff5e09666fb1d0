"""Counting each player's chances in a hand, for every row of the table of rates."""

from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.record.events import CALL
from handaudit.queries.store.rate_table import (
    COUNT_COLUMNS,
    RATE_TABLE,
    DecisionRate,
    ResultRate,
    Spot,
    Stage,
    Statistic,
)

_PLACES: Final = {column: at for at, column in enumerate(COUNT_COLUMNS)}


@mypyc_attr(acyclic=True)
class RateCounts:
    """One player's chances in one hand, and how many of them they took."""

    def __init__(self, player: PlayerResult) -> None:
        self.seat = player.seat.number
        self.position = player.position
        self.bits = 0
        self.counts = [0] * len(COUNT_COLUMNS)
        self.postflop_calls = 0

    def add_chance(self, rate: Statistic, taken: bool) -> None:
        if rate.could_bit:
            self.bits |= rate.could_bit
            if taken:
                self.bits |= rate.did_bit
            elif rate.last_decides:
                self.bits &= ~rate.did_bit
            return
        did, could = _PLACES[rate.columns[0]], _PLACES[rate.columns[1]]
        if rate.adds_up:
            self.counts[could] += 1
            if taken:
                self.counts[did] += 1
        else:
            self.counts[could] = 1
            if taken:
                self.counts[did] = 1
            elif rate.last_decides:
                self.counts[did] = 0


def _rates_of(*stages: Stage) -> list[DecisionRate]:
    return [rate for rate in RATE_TABLE if isinstance(rate, DecisionRate) and rate.stage in stages]


_OF_FIRST_ROUND: Final = _rates_of(Stage.FIRST, Stage.BETTING)
_OF_LATER_ROUNDS: Final = _rates_of(Stage.LATER, Stage.BETTING)
_OF_PURCHASES: Final = _rates_of(Stage.PURCHASE)
_OF_RESULTS: Final = [rate for rate in RATE_TABLE if isinstance(rate, ResultRate)]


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
    for rate in _OF_RESULTS:
        # Compiled, `rate.could(player)` would look for a method by its name on each call.
        could, did = rate.could, rate.did
        if could(player):
            own.add_chance(rate, did(player))
    return own


def _count_decision(own: RateCounts, spot: Spot, in_first_round: bool) -> None:
    if spot.made.purchase:
        rates = _OF_PURCHASES
    elif in_first_round:
        rates = _OF_FIRST_ROUND
    else:
        rates = _OF_LATER_ROUNDS
        if spot.made.action is CALL:
            own.postflop_calls += 1
    for rate in rates:
        if rate.is_a_chance(spot):
            own.add_chance(rate, spot.made.action in rate.did)


def _at(everyone: list[RateCounts], seat: int) -> RateCounts | None:
    for chances in everyone:
        if chances.seat == seat:
            return chances
    return None
