"""One set of books for a game whose hands come from more than one log."""

# Not compiled: few hands need it.

from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import VOID, WARNING, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import (
    BANKER,
    BUY_IN,
    CASH_OUT,
    DIFFERENCE,
    GAP,
    PENALTY,
    REMOVAL,
    HandRecord,
    Move,
    Seat,
)
from handaudit.engine.table.chair import Chair
from handaudit.engine.table.charges import CHARGES
from handaudit.engine.table.stacks import Seating


class LogJoin(NamedTuple):
    """Another log takes over at this hand, and opens with stacks of its own."""

    after: str | None
    """The number of the hand before."""
    runs_on: bool
    """The play went straight on, so the stacks should carry over."""
    gap: bool
    """Some hands between the two logs are missing."""


def join_books(audits: list[Audit], joins: dict[int, LogJoin]) -> None:
    """Enter the buy-ins and counts afresh. Each hand keeps the verdict that its own log gave it."""
    seating = Seating()
    seats_unknown = False
    for place, audit in enumerate(audits):
        record, join = audit.record, joins.get(place)
        if join is None:
            for move in record.before:
                seating.move(move)
        else:
            _take_moves(seating, record, (*CHARGES, PENALTY, REMOVAL, BANKER, DIFFERENCE, GAP))
            seats_unknown = join.runs_on and _lacks_its_seats(seating, record)
            if seats_unknown:
                _take_moves(seating, record, (BUY_IN,))
            else:
                add_findings(audit, _cross(seating, record, join))
        if audit.players or any(seat.line for seat in record.seats):
            seats_unknown = False
        _book_hand(seating, audit, seats_unknown)
        seating.share_the_difference()
        if audit is audits[-1]:
            seating.close()
        audit.ledger, seating.ledger = seating.ledger, []
    _judge_the_gaps(seating, audits)


def _judge_the_gaps(seating: Seating, audits: list[Audit]) -> None:
    """A log that ends in a gap is settled by the counts with which the next one opens."""
    if not seating.unlogged.line or audits[-1].record.tournament is not None:
        return
    for audit in audits:
        audit.findings = [one for one in audit.findings if one.code is not Code.UNSETTLED_COUNTS]
    add_findings(audits[-1], seating.unlogged.why_unsettled(seating.bank))


def _take_moves(seating: Seating, record: HandRecord, kinds: tuple[str, ...]) -> None:
    for move in record.before:
        if move.kind in kinds:
            seating.move(move)


def _book_hand(seating: Seating, audit: Audit, seats_unknown: bool) -> None:
    record = audit.record
    if record.problems.unread:
        seating.lose_track()
    if record.seats and not seats_unknown:
        seating.count(record)
    seating.judge_the_counts()
    if audit.verdict != VOID:
        seating.book(audit)
        if not audit.players:
            seating.lose_track()
    for move in (*record.after, *record.closing):
        seating.move(move)


def _lacks_its_seats(seating: Seating, record: HandRecord) -> bool:
    """The log knows only of those who top up, so what it takes for their stacks is no count."""
    placed = any(seat.line for seat in record.seats) or any(
        move.kind == BUY_IN and move.seat is not None for move in record.before
    )
    missing = seating.seated.keys() - {seat.key for seat in record.seats}
    return bool(record.problems.unread and missing) and not placed


def _top_up(seating: Seating, record: HandRecord) -> None:
    """A buy-in counts only if the stacks bear it out, as a log may restate the last one's."""
    for seat in record.seats:
        chair = seating.seated.get(seat.key)
        moves = [move for move in record.before if move.kind == BUY_IN and move.key == seat.key]
        if chair is not None and seat.stack == chair.book + sum(m.amount or 0 for m in moves):
            for move in moves:
                seating.move(move)


def _cross(seating: Seating, record: HandRecord, join: LogJoin) -> list[Finding]:
    """A stack that does not carry over is cashed out, and the new one is a buy-in."""
    findings: list[Finding] = []
    if seating.unlogged.is_open:
        return findings
    if join.gap:
        message = Words(
            "Hand {} follows hand {}, and no file has those between.", record.number, join.after
        )
        findings.append(Finding(Code.HAND_GAP, WARNING, record.line, message))
    if join.runs_on:
        _top_up(seating, record)
        return findings + _check_stacks(seating, record, join)
    listed = {seat.key for seat in record.seats}
    for chair in list(seating.seated.values()):
        if chair.key not in listed:
            _cash_out(seating, chair, record)
    for chair, _, _ in _changed_stacks(seating, record):
        _cash_out(seating, chair, record)
    return findings


def _check_stacks(seating: Seating, record: HandRecord, join: LogJoin) -> list[Finding]:
    """The play went straight on, so a stack that differs without a cause is reported."""
    findings = []
    changed = _changed_stacks(seating, record)
    # Chips that have only changed hands were miscounted, and nobody bought them.
    miscounted = sum(gap for chair, _, gap in changed if chair.sure) == 0
    for chair, seat, gap in changed:
        if not chair.sure or gap in chair.possible_gaps():
            continue
        message = Words(
            "{name} starts with {chips}, but the file with hand {} leaves them "
            "{chips}. It is booked as a {}.",
            seat.name,
            seat.stack,
            join.after,
            chair.book,
            "recount" if miscounted else "new buy-in",
        )
        line = seat.line or record.line
        findings.append(Finding(Code.STACK_MISMATCH, WARNING, line, message, seat.name))
        if not miscounted:
            _cash_out(seating, chair, record)
    return findings


def _changed_stacks(seating: Seating, record: HandRecord) -> list[tuple[Chair, Seat, int]]:
    """Return each player whose stack differs from the books, with their seat and the gap."""
    changed = []
    for seat in record.seats:
        chair = seating.seated.get(seat.key)
        if chair is not None and seat.stack is not None and seat.stack != chair.book:
            changed.append((chair, seat, seat.stack - chair.book))
    return changed


def _cash_out(seating: Seating, chair: Chair, record: HandRecord) -> None:
    seating.move(Move(record.line, CASH_OUT, chair.name, chair.key))
