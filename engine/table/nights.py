"""Where one game ends and the next begins, in a log that holds several."""

from datetime import timedelta
from typing import Final

from handaudit.engine.record.hand_record import NEW_GAME, HandRecord

LONGEST_BREAK: Final = timedelta(hours=6)


def opens_a_game(before: HandRecord, record: HandRecord) -> bool:
    """Whether a hand is the first of another game than the hand before it at its table."""
    if before.counts_only or record.counts_only:
        return True
    if record.day == before.day:
        if not record.seats or record.tournament is not None:
            return False
        if before.number is None or record.number is None:
            return False
        if any(move.kind == NEW_GAME for move in record.before):
            return not _follows(before.number, record.number)
        return record.number == "1" and before.number != "0" and not before.void
    if before.started is None or record.started is None:
        return True
    # A dealer may type the new date at midnight, and play on.
    return abs(record.started - before.started) >= LONGEST_BREAK


def _follows(before: str, number: str) -> bool:
    return not (before + number).isdecimal() or int(number) == int(before) + 1
