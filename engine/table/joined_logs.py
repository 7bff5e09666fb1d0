"""One set of books for a game whose hands come from more than one log."""

from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import VOID, WARNING, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT, HandRecord, Move
from handaudit.engine.table.charges import CHARGES
from handaudit.engine.table.stacks import Seating


class Seam(NamedTuple):
    """Another log takes over at this hand, and opens with stacks of its own."""

    after: str | None
    """The number of the hand before."""
    runs_on: bool
    gap: bool


def join_books(audits: list[Audit], seams: dict[int, Seam]) -> None:
    """Enter the buy-ins and counts afresh. Each hand keeps the verdict that its own log gave it."""
    seating, unseated = Seating(), False
    for place, audit in enumerate(audits):
        record, seam = audit.record, seams.get(place)
        if seam is not None:
            for move in [move for move in record.before if move.kind in CHARGES]:
                seating.move(move)
            if seam.runs_on and _lacks_its_seats(seating, record):
                unseated = True
                for move in [move for move in record.before if move.kind == BUY_IN]:
                    seating.move(move)
            else:
                unseated = False
                if seam.runs_on:
                    _top_up(seating, record)
                add_findings(audit, _cross(seating, record, seam))
        for move in record.before if seam is None else []:
            seating.move(move)
        if record.problems.unread:
            seating.lose_track()
        unseated = unseated and not audit.players and not any(seat.line for seat in record.seats)
        if record.seats and not unseated:
            seating.count(record)
        if audit.verdict != VOID:
            seating.book(audit)
            if not audit.players:
                seating.lose_track()
        for move in (*record.after, *record.closing):
            seating.move(move)
        if audit is audits[-1]:
            seating.close()
        audit.ledger, seating.ledger = seating.ledger, []


def _lacks_its_seats(seating: Seating, record: HandRecord) -> bool:
    """The log knows only of those who top up, so what it takes for their stacks is no count."""
    placed = any(seat.line for seat in record.seats) or any(
        move.kind == BUY_IN and move.seat is not None for move in record.before
    )
    missing = seating.seated.keys() - {seat.key for seat in record.seats}
    return bool(record.problems.unread and missing) and not placed


def _top_up(seating: Seating, record: HandRecord) -> None:
    """Only where the stacks bear it out, as a log may open by restating what the last one had."""
    for seat in record.seats:
        chair = seating.seated.get(seat.key)
        moves = [move for move in record.before if move.kind == BUY_IN and move.key == seat.key]
        if chair is not None and seat.stack == chair.book + sum(m.amount or 0 for m in moves):
            for move in moves:
                seating.move(move)


def _cross(seating: Seating, record: HandRecord, seam: Seam) -> list[Finding]:
    """A stack that does not carry over is cashed out, and the new one is a buy-in."""
    findings = []
    if seam.gap:
        message = Words(
            "Hand {} follows hand {}, and no file has those between.", record.number, seam.after
        )
        findings.append(Finding(Code.HAND_GAP, WARNING, record.line, message))
    listed = {seat.key for seat in record.seats}
    for key in [] if seam.runs_on else [key for key in seating.seated if key not in listed]:
        seating.move(Move(record.line, CASH_OUT, seating.seated[key].name, key))
    books = {key: chair.book for key, chair in seating.seated.items() if chair.sure}
    gaps = [s.stack - books[s.key] for s in record.seats if s.key in books and s.stack is not None]
    # Chips that have only changed hands were miscounted, and nobody bought them.
    miscounted = seam.runs_on and not sum(gaps)
    for seat in record.seats:
        chair = seating.seated.get(seat.key)
        if chair is None or seat.stack in (None, chair.book):
            continue
        gap = (seat.stack or 0) - chair.book
        if seam.runs_on and (not chair.sure or gap in chair.possible_gaps()):
            continue
        if seam.runs_on:
            message = Words(
                "{name} starts with {chips}, but the file with hand {} leaves them "
                "{chips}. It is booked as a {}.",
                seat.name,
                seat.stack or 0,
                seam.after,
                chair.book,
                "recount" if miscounted else "new buy-in",
            )
            line = seat.line or record.line
            findings.append(Finding(Code.STACK_MISMATCH, WARNING, line, message, seat.name))
        if not miscounted:
            seating.move(Move(record.line, CASH_OUT, chair.name, chair.key))
    return findings
