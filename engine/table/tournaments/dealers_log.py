"""One dealer's log of a tournament, made ready to be played with the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import (
    BUY_IN,
    JOIN_TABLE,
    LEAVE_TABLE,
    NEW_TERMS,
    HandRecord,
    Move,
)
from handaudit.engine.record.tournament import Terms
from handaudit.engine.table.tournaments.other_logs import was_sent_ahead

_NO_TERMS: Final = Terms()


@dataclass(eq=False)
class LoggedHand:
    """A hand as its own log judged it, with a fresh record from which to play it again."""

    alone: Audit
    record: HandRecord
    rules: HouseRules | None

    @property
    def table(self) -> str:
        return (self.record.table or "").casefold()

    @property
    def number(self) -> int | None:
        text = self.record.number or ""
        return int(text) if text.isdecimal() else None

    @property
    def terms(self) -> Terms:
        return self.record.terms or _NO_TERMS

    @property
    def stacks(self) -> dict[str, int | None]:
        """What each player who has chips begins with."""
        return {seat.key: seat.stack for seat in self.alone.record.seats if seat.stack != 0}

    @property
    def moves(self) -> list[Move]:
        return [*self.record.before, *self.record.after, *self.record.closing]


@dataclass(eq=False)
class DealersLog:
    """One text's hands of one tournament. A hand that two texts share is one object in both."""

    source: str
    hands: list[LoggedHand]

    @property
    def name(self) -> str:
        return (self.hands[0].record.tournament or "").casefold()

    @property
    def terms(self) -> list[Terms]:
        """Its terms, as they change."""
        found: list[Terms] = []
        for hand in self.hands:
            found += [
                hand.terms,
                *(move.terms for move in hand.moves if move.kind == NEW_TERMS if move.terms),
            ]
        return found


def by_table(hands: Iterable[LoggedHand]) -> dict[str, list[LoggedHand]]:
    tables: dict[str, list[LoggedHand]] = {}
    for hand in hands:
        tables.setdefault(hand.table, []).append(hand)
    return tables


def place_the_moves(log: DealersLog) -> None:
    """Another log's hands may come between any two of these, so each move must go with its own:
    a player leaves with their last hand, and enters with their first."""
    _drop_arrivals(log)
    _take_back_entries(log)
    for hands in by_table(log.hands).values():
        for hand, following in pairwise(hands):
            _part_the_moves(hand, following.record)
    for hand in log.hands:
        closing, hand.record.closing = hand.record.closing, ()
        for move in closing:
            _place_by_its_line(log, move)


def hand_on_entries(log: DealersLog, seen_elsewhere: set[str]) -> None:
    """One who enters and is moved before the log's first hand has entered where they first play."""
    record = log.hands[0].record
    moved = {move.key for move in record.before if move.kind == LEAVE_TABLE}
    moved -= log.hands[0].stacks.keys()
    if record.seats:
        moved |= {move.key for move in record.before if was_sent_ahead(move, record, None)}
    for key in moved & seen_elsewhere:
        own = [move for move in record.before if (move.kind, move.key) == (BUY_IN, key)]
        if len(own) == 1 and own[0].sale and own[0].sale.price == log.hands[0].terms.entry:
            record.before = [move for move in record.before if move.key != key]


def _drop_arrivals(log: DealersLog) -> None:
    """`moves to table` also seats the player at the log's next hand there, which may be long
    after they came. Where that hand lists its seats, they say so anyway."""
    for record in [hand.record for hand in log.hands]:
        closing = _without_arrivals(log, list(record.closing))
        record.closing = tuple(move for move in closing if move.kind != JOIN_TABLE)
        if record.seats:
            record.before = _without_arrivals(log, record.before)


def _take_back_entries(log: DealersLog) -> None:
    """An entry goes with its player to another table, which this dealer may reach much later."""
    numbers: dict[str, int] = {}
    for last, hand in pairwise(log.hands):
        numbers[last.table], record = last.number or 0, hand.record
        if record.seats and (hand.number or 0) > numbers.get(hand.table, 0) + 1:
            entries = [move for move in record.before if move.kind == BUY_IN]
            early = [move for move in entries if was_sent_ahead(move, record, last.alone)]
            record.before = [move for move in record.before if move not in early]
            record.closing += tuple(early)


def _without_arrivals(log: DealersLog, moves: list[Move]) -> list[Move]:
    for arrival in [move for move in moves if move.kind == JOIN_TABLE and move.other]:
        moves.remove(arrival)
        leaving = arrival._replace(kind=LEAVE_TABLE)
        carried = [move for move in moves if move.key == arrival.key and move.line < arrival.line]
        lists = [one for hand in log.hands for one in (hand.record.before, hand.record.after)]
        for home in [one for one in lists if carried and leaving in one][:1]:
            home[home.index(leaving) : home.index(leaving)] = carried
            moves[:] = [move for move in moves if move not in carried]
    return moves


def _part_the_moves(hand: LoggedHand, following: HandRecord) -> None:
    after, seated = hand.record.after, hand.stacks
    entries = [
        at for at, move in enumerate(after) if move.kind == BUY_IN and move.key not in seated
    ]
    first = min(entries, default=len(after))
    after, before = after[:first], after[first:] + following.before
    for leaving in [move for move in before if move.kind == LEAVE_TABLE and move.key in seated]:
        own = [move for move in before if move.key == leaving.key and move.line <= leaving.line]
        after, before = after + own, [move for move in before if move not in own]
    hand.record.after, following.before = after, before


def _place_by_its_line(log: DealersLog, move: Move) -> None:
    """A move that no hand followed at its table goes with the last one that is written above it."""
    above = [hand for hand in log.hands if hand.record.line < move.line]
    own = [hand for hand in above if move.key in hand.stacks and move.kind != BUY_IN]
    home = (own or above)[-1].record.after if above else log.hands[0].record.before
    home.append(move)
    if move.kind == BUY_IN and not (above and move.key in above[-1].stacks):
        home.append(Move(move.line, LEAVE_TABLE, move.name, move.key))
