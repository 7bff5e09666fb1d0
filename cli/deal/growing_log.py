"""Judging the end of a growing log, in a time that does not grow with it."""

import re
from itertools import islice
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.table.room import Room
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.formats.dealer_log.reader import LogReader, reader_of
from handaudit.parsers.formats.dealer_log.table import TableReading

_HAND_LINE: Final = re.compile(r"\s*hand\W{1,3}\d", re.IGNORECASE)
_MARKS_KEPT: Final = 30


def starts_a_hand(line: str) -> bool:
    return _HAND_LINE.match(line) is not None


def hand_starts(lines: list[str]) -> list[int]:
    return [at for at, line in enumerate(lines) if starts_a_hand(line)]


class Judged(NamedTuple):
    """The audits of the last hand or two, with the table and the room that they leave."""

    audits: list[Audit]
    table: TableReading
    room: Room
    lines: list[str]


class _Mark(NamedTuple):
    """Everything that the lines before a hand have settled."""

    lines: int
    reader: LogReader
    room: Room


class GrowingLog:
    """The lines of a log, with the reader and the room as each recent hand found them."""

    def __init__(self, source: str, folder: str) -> None:
        reader = reader_of(Chunk("dealer-log", source, "", folder=folder), growing=True)
        self._marks = [_Mark(0, reader, Room())]
        self._source, self._folder = source, folder
        self.lines: list[str] = []

    def from_the_start(self) -> "GrowingLog":
        """An empty log in the same place."""
        return GrowingLog(self._source, self._folder)

    def add(self, lines: list[str]) -> None:
        self.lines += lines
        self._mark_last_hand()

    def keep(self, count: int) -> None:
        del self.lines[count:]
        self._marks[1:] = [mark for mark in self._marks[1:] if mark.lines < count]
        self._mark_last_hand()

    def judged(self, more: list[str]) -> Judged:
        """Judge the log as it would be with these lines."""
        mark, lines = self._marks[-1], self.lines + more
        reader, records = mark.reader.read_on(lines, to_the_end=True)
        room, audits = mark.room.after(records, trace=True)
        return Judged(audits, reader.table, room, lines)

    def next_hand(self, before: Judged, more: list[str]) -> Judged:
        """Judge only the hand that these lines start, in the room that the hands before left."""
        lines = self.lines + more
        reader, records = self._marks[-1].reader.read_on(lines, to_the_end=True)
        room, audits = before.room.after(records[-1:], trace=True)
        return Judged(audits, reader.table, room, lines)

    def _mark_last_hand(self) -> None:
        places = range(len(self.lines) - 1, self._marks[-1].lines, -1)
        starts = (at for at in places if starts_a_hand(self.lines[at]))
        for start in reversed(list(islice(starts, _MARKS_KEPT))):
            mark = self._marks[-1]
            reader, records = mark.reader.read_on(self.lines[:start], to_the_end=False)
            self._marks.append(_Mark(start, reader, mark.room.after(records, trace=False)[0]))
        del self._marks[1:-_MARKS_KEPT]
