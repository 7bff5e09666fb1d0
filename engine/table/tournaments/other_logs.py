"""What shows that a log is only one dealer's part of a tournament."""

from copy import copy

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import BUY_IN, HAS, HandRecord, Move


class OtherLogs:
    """Only a log that names its table may be one of several."""

    def __init__(self, are_possible: bool) -> None:
        self.are_possible = are_possible
        self.are_shown = False
        self.has_gaps = False
        self.bound_for: dict[str, tuple[str, int]] = {}
        """For those who are on their way: the table, and the hand after which they left."""
        self._numbers: dict[str, int] = {}

    def __copy__(self) -> "OtherLogs":
        other = OtherLogs(self.are_possible)
        vars(other).update((name, copy(value)) for name, value in vars(self).items())
        return other

    @property
    def tables(self) -> set[str]:
        return set(self._numbers)

    def skips_to(self, record: HandRecord) -> bool:
        """Take in the next hand, and say whether some that came before it are not in this log."""
        table, text = (record.table or "").casefold(), record.number or ""
        last = self._numbers.get(table, 0)
        self._numbers[table] = int(text) if text.isdecimal() else last + 1
        skips = self._numbers[table] > last + 1
        self.has_gaps = self.has_gaps or skips
        return skips

    def show(self, line: int, sign: Words) -> list[Finding]:
        """Only the first sign gets a note."""
        was_shown, self.are_shown = self.are_shown, True
        message = Words(
            "{}, so this is taken for one of the tournament's logs. Its places and prizes need "
            "them all.",
            sign,
        )
        return [] if was_shown else [Finding(Code.PARTIAL_TOURNAMENT, NOTE, line, message)]


def opens_the_table(record: HandRecord, chips: int | None) -> bool:
    """It is a hand 1 at which at least half have just the chips that an entry buys."""
    fresh = [seat for seat in record.seats if chips is None or seat.stack in (None, chips)]
    return record.number in (None, "1") and 2 * len(fresh) >= len(record.seats)


def names_its_entrants(record: HandRecord) -> bool:
    """Where the others have a line that enters them, a player who is only listed has moved here."""
    return any(move.kind == BUY_IN for move in record.before)


def was_sent_ahead(move: Move, record: HandRecord, last: Audit | None) -> bool:
    """Whether a move that waits for this hand was made elsewhere, before hands that it follows."""
    if last is None:
        number = record.number or ""
        return move.sent_on and number.isdecimal() and int(number) > 1
    return move.line < last.record.line


def stated_stack(record: HandRecord, key: str) -> int | None:
    """What a player is said to have as a hand begins."""
    counts = [move.amount for move in record.before if move.kind == HAS and move.key == key]
    return next(iter([*counts, *(seat.stack for seat in record.seats if seat.key == key)]), None)
