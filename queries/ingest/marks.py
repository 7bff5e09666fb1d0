"""What the logs of one game have in common, so that only those need be compared."""

from datetime import timedelta

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.records import fingerprint


def book_of(record: HandRecord) -> str:
    """A dealer log keeps a book for each table and date. Any other log is one book."""
    return f"{(record.table or '').casefold()}|{record.day}" if record.site == "live" else ""


def game_id(document_id: str, book: str) -> str:
    return f"{document_id}|{book}"


def actions_of(audit: Audit) -> list[tuple[int, str, int]]:
    return [(made.seat, str(made.action), made.amount) for made in audit.decisions]


def begins_the_play(part: Audit, whole: Audit) -> bool:
    return actions_of(whole)[: len(part.decisions)] == actions_of(part)


def play_of(audit: Audit) -> str:
    """Equal for two tellings of a hand, whatever their numbers, dates and spelling."""
    stacks = sorted((player.seat.key, player.seat.stack or 0) for player in audit.players)
    # Stores keep these hashes, so the spelling must never change.
    plays = ", ".join([f"({d.seat}, '{d.action}', {d.amount})" for d in audit.decisions])
    whole = f"({stacks}, [{plays}], {audit.boards})"
    return fingerprint(whole if stacks else audit.record.text)[:12]


def marks_of(audit: Audit, first: bool) -> list[str]:
    """`first` is true of a log's first hand."""
    record = audit.record
    if record.site == "live" and record.day is not None:
        return [book_of(record)]
    marks = [play_of(audit)]
    if record.site != "live" and record.started is not None:
        marks.append(f"{record.site}|{record.started.date()}")
        if first and record.number != "1":
            marks.append(f"{record.site}|{(record.started - timedelta(days=1)).date()}")
    return marks
