"""Where a game stands. A hand that is over gives way to the next, before either is written so."""

from datetime import datetime, timedelta
from pathlib import PurePath
from typing import NamedTuple

from handaudit.cli.deal.full_words import award_lines, rake_lines
from handaudit.cli.deal.growing_log import GrowingLog, Judged
from handaudit.engine.audit import Audit, Glance, Need
from handaudit.engine.core.findings import UNREADABLE
from handaudit.engine.floor.glance import glance_at
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_of
from handaudit.engine.table.tournaments.tournament import Tournament
from handaudit.parsers.formats.dealer_log.table import TableReading


class GameStatus(NamedTuple):
    """Where a game stands, with the lines that wait to be written until the next entry."""

    hand: Audit
    glance: Glance
    table: TableReading
    last: Audit | None
    """The hand before, until this one is written."""
    closing: list[str]
    """The rake and awards of the last hand or, in a new log, its table and date."""
    number: str
    """The number of this hand, if its `hand` line is not yet written."""
    button: list[str]
    """The lines for this hand's button and fluffer, unless the dealer gives others."""
    fluffer: str
    """Whose turn it is."""
    fluffing: bool
    """Someone at the table has had a turn."""
    tournament: Tournament | None

    def opening(self) -> list[str]:
        """A hand gets its time if the log is of tonight."""
        if not self.number:
            return []
        now, day = datetime.now(), self.table.settings.day
        tonight = day in (now.date(), (now - timedelta(hours=12)).date())
        return ["", f"hand {self.number} {now:%H:%M}" if tonight else f"hand {self.number}"]


def status_of(log: GrowingLog, so_far: Judged, path: str, always_fluffing: bool) -> GameStatus:
    """`so_far` is the judgement of the whole log."""
    closing, number, last = [], "", None
    if not so_far.audits:
        closing, number = _heading(so_far.table, path), "1"
    elif so_far.audits[-1].record.table != so_far.table.name or _has_ended(so_far.audits[-1]):
        closing, so_far = _closing(log, so_far)
        number, last = _next_number(so_far), so_far.audits[-1]
    pending = [*closing, "", f"hand {number}"]
    judged = log.next_hand(so_far, pending) if number else so_far
    if button := _button_line(judged.audits[-1].record):
        judged = log.next_hand(so_far, pending + button) if number else log.judged(button)
    if always_fluffing and number and (fluffer := _fluffer_line(judged)):
        button = button + fluffer
        judged = log.next_hand(so_far, pending + button)
    hand = judged.audits[-1]
    record = hand.record
    fluffers = judged.room.tables[record.table].fluffers()
    return GameStatus(
        hand,
        glance_at(hand),
        judged.table,
        last,
        closing,
        number,
        button,
        fluffers[0].name if fluffers else "",
        _has_a_flop(record) and any(chair.last_fluffed >= 0 for chair in fluffers),
        judged.room.tournaments.get((record.tournament or "").casefold()),
    )


def _fluffer_line(judged: Judged) -> list[str]:
    record = judged.audits[-1].record
    fluffers = judged.room.tables[record.table].fluffers()
    return [f"fluffer {fluffers[0].name}"] if _has_a_flop(record) and len(fluffers) > 2 else []


def _has_a_flop(record: HandRecord) -> bool:
    return record.is_supported and record.played.board_cards > 0


def _button_line(record: HandRecord) -> list[str]:
    """Until the dealer says where the button is, it is with the first player."""
    playing = [seat.number for seat in record.seats if seat.dealt_in]
    if len(playing) > 1 and record.is_supported and record.played.has_button:
        if record.button is None and (button_of(record) is None or not record.events):
            return [f"button {playing[0]}"]
    return []


def _has_ended(audit: Audit) -> bool:
    if audit.verdict is UNREADABLE:
        return bool(audit.record.problems.unread) or has_begun(audit)
    return not audit.record.is_supported or glance_at(audit).need is Need.NOTHING


def _heading(table: TableReading, path: str) -> list[str]:
    """Without a table and a date, two nights could not be told apart in a store."""
    if table.known:
        return []
    lines = []
    if table.name is None:
        words = PurePath(path).stem.replace("#", " ").replace(";", " ").split()
        lines.append(f"table {' '.join(words) or 'Table'}")
    if table.settings.day is None:
        lines.append(f"date {datetime.now():%Y-%m-%d}")
    return lines


def _closing(log: GrowingLog, judged: Judged) -> tuple[list[str], Judged]:
    """The lines that end the last hand, and its judgement with those that change the stacks."""
    audit = judged.audits[-1]
    after = judged.lines[audit.record.last_line() :]
    if audit.record.void or any(_ends_a_hand(line) for line in after):
        return [], judged
    if rake := rake_lines(audit):
        judged = log.judged(rake)
    awards = award_lines(judged.audits[-1])
    if awards and audit.awards_logged:
        judged = log.judged(awards)
    return rake + awards, judged


def is_a_tip(line: str) -> bool:
    return ": tips " in line


def _ends_a_hand(line: str) -> bool:
    return line.strip()[:1] not in ("", "#") and not is_a_tip(line)


def _next_number(judged: Judged) -> str:
    table = judged.room.tables.get(judged.table.name)
    last = table.last.record.number if table is not None and table.last is not None else None
    last = last or "0"
    stem = last.rstrip("0123456789")
    return f"{stem}{int(last[len(stem) :] or 0) + 1}"
