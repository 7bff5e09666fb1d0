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
from handaudit.engine.record.seating import button_of
from handaudit.engine.table.tournament import Tournament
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


def status_of(log: GrowingLog, path: str) -> GameStatus:
    judged = log.judged([])
    closing, number, last = [], "", None
    if not judged.audits:
        closing, number = _heading(judged.table, path), "1"
    elif judged.audits[-1].record.table != judged.table.name or _has_ended(judged.audits[-1]):
        closing, number = _closing(log, judged.audits[-1]), _next_number(judged)
    pending = [*closing, "", f"hand {number}"] if number else []
    if number:
        judged = log.judged(pending)
        last = judged.audits[-2] if len(judged.audits) > 1 else None
    record, button = judged.audits[-1].record, []
    playing = [seat.number for seat in record.seats if seat.dealt_in]
    if len(playing) > 1 and record.is_supported and record.played.has_button:
        if record.button is None and (button_of(record) is None or not record.events):
            button = [f"button {playing[0]}"]
            judged = log.judged(pending + button)
    hand = judged.audits[-1]
    fluffers = judged.room.tables[hand.record.table].fluffers()
    flop_game = record.is_supported and record.played.board_cards > 0
    return GameStatus(
        hand,
        glance_at(hand),
        judged.table,
        last,
        closing,
        number,
        button,
        fluffers[0].name if fluffers else "",
        flop_game and any(chair.last_fluffed >= 0 for chair in fluffers),
        judged.room.tournaments.get((record.tournament or "").casefold()),
    )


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


def _closing(log: GrowingLog, audit: Audit) -> list[str]:
    after = log.lines[audit.record.last_line() :]
    if audit.record.void or any(_ends_a_hand(line) for line in after):
        return []
    rake = rake_lines(audit)
    return rake + award_lines(log.judged(rake).audits[-1] if rake else audit)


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
