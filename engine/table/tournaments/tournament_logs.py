"""Which of the logs with one name and date are one tournament. A name and a date prove nothing."""

from collections.abc import Callable
from datetime import timedelta
from itertools import combinations, permutations, product
from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import CHOP, FINISH
from handaudit.engine.table.tournaments.dealers_log import (
    DealersLog,
    LoggedHand,
    by_table,
    hand_on_entries,
    place_the_moves,
)
from handaudit.engine.table.tournaments.joined_tournament import play_together, price_of
from handaudit.engine.table.tournaments.visits import Visit, are_numbered_as_one, runs_of, visits_in

Said = Callable[[DealersLog, DealersLog], bool]


class Joined(NamedTuple):
    """What comes of putting logs together."""

    audits: dict[LoggedHand, Audit]
    """Only the hands of tournaments that are in several logs are here, in the order of play."""
    undecided: list[tuple[DealersLog, DealersLog]]
    """Each pair may be of one tournament, or of two."""


class _Field:
    """Some logs that are of one tournament, and their players' visits."""

    def __init__(self, logs: list[DealersLog]) -> None:
        self.logs, self.price = logs, price_of(logs)
        self.visits = [one for run in runs_of(logs) for one in visits_in(run, self.price.chips)]
        self.starters = {visit.key for visit in self.visits if visit.is_an_opening}
        moves = [move for log in logs for hand in log.hands for move in hand.moves]
        self.has_a_deal = any(move.kind == CHOP for move in moves)
        self._has_a_winner = any(move.kind == FINISH and move.place == 1 for move in moves)

    def is_whole(self) -> bool:
        """It has an end, and needs no other log."""
        if len(self.logs) == 1:
            finishes = self.logs[0].hands[-1].alone.record.finishes
            return all(one.place is not None and not one.partial for one in finishes)
        stay = {visit.key for visit in self.visits if not visit.is_out and not visit.has_left}
        stay -= {visit.key for visit in self.visits if visit.is_out and not visit.may_be_an_entry}
        return self.has_a_deal or self._has_a_winner or len(stay) < 2

    def may_go_with(self, other: "_Field") -> bool:
        prices = {(one.price.entry, one.price.chips) for one in (self, other) if one.price.entry}
        return len(prices) < 2 and not self.starts_like(other)

    def starts_like(self, other: "_Field") -> bool:
        """Two fields that start with mostly the same players are two tournaments."""
        shared = self.starters & other.starters
        return 2 * len(shared) > min(len(self.starters), len(other.starters))


def join_logs(logs: list[DealersLog], said_to_be_one: Said = lambda *_: False) -> Joined:
    """Neither the order of the logs nor the names of their files make any difference."""
    logs = _without_copies(sorted(logs, key=_reading_order))
    for log in logs:
        place_the_moves(log)
        others = [other for other in logs if other is not log and _may_be_one(log, other)]
        hand_on_entries(log, {key for one in others for hand in one.hands for key in hand.stacks})
    fields, undecided = _fields(logs, said_to_be_one)
    joined = [play_together(field.logs) for field in fields if len(field.logs) > 1]
    return Joined({hand: audit for one in joined for hand, audit in one.items()}, undecided)


def _reading_order(log: DealersLog) -> tuple[int, str, int, str]:
    first = log.hands[0]
    return first.number or 0, first.table, -len(log.hands), first.record.text


def _without_copies(logs: list[DealersLog]) -> list[DealersLog]:
    kept: list[DealersLog] = []
    for log in sorted(logs, key=lambda log: -len(log.hands)):
        if not any(set(log.hands) <= set(other.hands) for other in kept):
            kept.append(log)
    return [log for log in logs if log in kept]


def _fields(
    logs: list[DealersLog], said_to_be_one: Said
) -> tuple[list[_Field], list[tuple[DealersLog, DealersLog]]]:
    alone = {log: _Field([log]) for log in logs}
    field_of = dict(alone)

    def join(one: DealersLog, other: DealersLog) -> None:
        ours, theirs = field_of[one], field_of[other]
        if ours is not theirs and not ours.starts_like(theirs):
            field = _Field([log for log in logs if field_of[log] in (ours, theirs)])
            field_of.update(dict.fromkeys(field.logs, field))

    pairs = [pair for pair in combinations(logs, 2) if _may_be_one(*pair)]
    weights = {(one, other): _evidence(alone[one], alone[other]) for one, other in pairs}
    for pair in sorted(pairs, key=lambda pair: -weights[pair]):
        if weights[pair] or said_to_be_one(*pair):
            join(*pair)
    pairs = [pair for pair in pairs if pair[0].hands[0].record.day == pair[1].hands[0].record.day]
    # Until players move, only the name ties a room's tables. No money is settled that early.
    unfinished = {log for log in logs if not field_of[log].is_whole()}
    for one, other in pairs:
        if {one, other} <= unfinished and field_of[one].may_go_with(field_of[other]):
            join(one, other)
    undecided = [pair for pair in pairs if _is_undecided(field_of[pair[0]], field_of[pair[1]])]
    return list(dict.fromkeys(field_of.values())), undecided


def _may_be_one(one: DealersLog, other: DealersLog) -> bool:
    ours, theirs = one.hands[0].record.day, other.hands[0].record.day
    is_near = ours == theirs or bool(ours and theirs and abs(ours - theirs) <= timedelta(days=1))
    return one.name == other.name and is_near


def _is_undecided(one: _Field, other: _Field) -> bool:
    """One has ended, but the other may be a table of it that was left playing, or had the deal."""
    if one is other or not one.may_go_with(other):
        return False
    return not (one.is_whole() and other.is_whole()) or (one.has_a_deal and other.has_a_deal)


def _evidence(one: _Field, other: _Field) -> int:
    """How much ties two logs: a table that goes on in the other, and each player who does."""
    ours, theirs = by_table(one.logs[0].hands), by_table(other.logs[0].hands)
    tables = [[ours[table], theirs[table]] for table in ours if table in theirs]
    passes = [
        _passes(last, visit)
        for first, second in permutations((one, other))
        for last, visit in product(first.visits, second.visits)
        if last.key == visit.key
    ]
    is_one_day = one.logs[0].hands[0].record.day == other.logs[0].hands[0].record.day
    return sum(passes) + len([one for one in tables if is_one_day and are_numbered_as_one(one)])


def _passes(last: Visit, visit: Visit) -> int:
    """A stack that is carried to the chip counts for more than a name alone."""
    if last.is_out or visit.has_bought:
        return 0
    is_sent = bool(last.bound_for) and last.bound_for == visit.first.table
    is_carried = last.leaves_with == visit.arrives_with and not visit.is_an_opening
    if is_carried or (is_sent and not visit.is_an_opening):
        return 10
    return 1 if is_sent or not visit.may_be_an_entry else 0
