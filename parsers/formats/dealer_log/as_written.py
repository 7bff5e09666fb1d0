"""Writing a hand line for line, where a transcript would lose its rulings, gestures or cards."""

from collections.abc import Iterator

from handaudit.engine.audit import Audit, Reading
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import (
    NEW_GAME,
    HandRecord,
)
from handaudit.engine.record.spoken import Gesture, NoFlush, Ruling
from handaudit.engine.record.vague_cards import is_vague
from handaudit.engine.table.charges import CHARGES
from handaudit.parsers.formats.dealer_log.speller import lines_of, move_line


def needs_own_words(audit: Audit) -> bool:
    record = audit.record
    if record.stakes.kill or record.void or (audit.reading or Reading()).table_put_right:
        return True
    if record.played.board_cards and record.played.last_change:
        return True
    events = [event for event in record.typed or record.events if not isinstance(event, ev.Undealt)]
    return any(
        isinstance(event, (Gesture, Ruling, NoFlush, ev.Interlude, ev.Exposed, ev.Drop))
        or is_vague(event)
        for event in events
    )


def lines_as_written(audit: Audit) -> Iterator[str]:
    yield from lines_of(audit.written, audit.record)
    if audit.record.void:
        yield "misdeal"


def charge_lines(record: HandRecord) -> Iterator[str]:
    """Tips, time, loans and repayments, which a hand that stands alone keeps."""
    return (move_line(move) for move in (*record.before, *record.after) if move.kind in CHARGES)


def count_lines(record: HandRecord) -> Iterator[str]:
    """A game with no hands, under its own heading."""
    yield f"date {record.day or 'none'}"
    if record.table is not None:
        yield f"table {record.table}"
    yield f"currency {record.currency or 'none'}"
    if record.dealer is not None:
        yield f"dealer {record.dealer}"
    yield from (move_line(move) for move in record.after if move.kind != NEW_GAME)
