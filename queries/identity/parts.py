"""A part is the hands that one text gives for one game."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property
from itertools import islice
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.nights import opens_a_game
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.input.discovery import STDIN
from handaudit.queries.identity.hands import HandCopy

# Trackers need long numbers, so `convert` puts ten digits before the table's own six.
_CONVERTED_NUMBER: Final = 16
_OWN_DIGITS: Final = 6
_MOST_DIGITS: Final = 40
_OPENING_HANDS: Final = 3
_PLACE: Final = re.compile(r"\|#(\d{1,9})$")


@dataclass
class Log:
    """A row of `logs`: where a part came from, and the game that it is in."""

    part_id: int
    """It lasts as the text grows. For a site's hands, it is the first one's id, made negative."""
    game_id: int | None
    own_game_id: int | None
    """The game that it was first in, and goes back to if two games are parted again."""
    path: str
    source: str
    document_id: str | None
    format: str
    name: str
    rules: HouseRules | None
    zone: str
    seen: int = 0
    """Which run of `ingest` last found it in its file."""
    set_aside: int | None = None
    """The journal's entry by which it does not count."""

    @classmethod
    def of(cls, chunk: Chunk, name: str) -> "Log":
        """For a text that is not stored yet."""
        where = chunk.full_source, chunk.source, chunk.document_id
        return cls(0, None, None, *where, chunk.format, name, chunk.rules, chunk.zone)


class PartNames:
    """Says which part each hand of a log is in, as they come."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[HandRecord, str]] = {}
        self._names: set[str] = set()

    def of(self, record: HandRecord) -> str:
        if record.format == "pokernow":
            return ""
        place = (record.table or "").casefold()
        before, name = self._last.get(place, (None, ""))
        if before is None or opens_a_game(before, record) or _copy_starts_again(before, record):
            name = f"{place}|{record.day}"
            while name in self._names:
                name += "+"
            self._names.add(name)
        self._last[place] = record, name
        return name


def _copy_starts_again(before: HandRecord, record: HandRecord) -> bool:
    """`convert` writes one game after another, and may leave out the first hand of any."""
    last, number = _number(before), _number(record)
    if record.original is None or last is None or number is None:
        return False
    return number <= last


class LogPart:
    """A part, read. Each hand has a key: its number, and what tells it from its namesakes."""

    def __init__(self, log: Log, hands: list[tuple[Chunk, Audit]]) -> None:
        self.log = log
        self.hands: dict[tuple[int, str], HandCopy] = {}
        self.chunks: dict[HandCopy, Chunk] = {}
        self.openings: set[object] = set()
        """How each game in the same text begins, if that is a typed log."""
        self.repeats = 0
        """How many hands were pasted into it a second time."""
        self.stray_end: HandCopy | None = None
        """The end of a hand, with which a download from PokerNow may begin."""
        for chunk, audit in hands:
            hand = HandCopy(audit, audit.record.open_ended, chunk.text.endswith("\n"))
            self.chunks[hand] = chunk
            if log.format == "pokernow" and audit.record.number is None and audit is hands[0][1]:
                self.stray_end = hand
            else:
                self._add(hand)
        if self.stray_end is not None and not self.hands:
            self.hands[0, "end"], self.stray_end = self.stray_end, None
        self.first, *_ = self.hands.values()
        *_, self.last = self.hands.values()
        self.last.is_last |= log.document_id is not None
        self.numbers = [number for number, _ in self.hands]
        self.people = {name for hand in self.hands.values() for name, _ in hand.stacks}
        self.has_site_clock = log.format == "pokernow" and self.first.record.started is not None
        """Its times are a server's, and so cannot be wrong."""

    def _add(self, hand: HandCopy) -> None:
        number = _number(hand.record)
        if number is None:
            number = next(reversed(self.hands), (0,))[0] + 1
        which = "void" if hand.record.void else ""
        while (earlier := self.hands.get((number, which))) is not None:
            if _lines_of_play(earlier.record) == _lines_of_play(hand.record):
                self.repeats += 1
                return
            which += "+"
        self.hands[number, which] = hand

    @cached_property
    def opening(self) -> object:
        """When and how it begins, which tells it from the other games of its text."""
        hands = islice(self.hands.values(), _OPENING_HANDS)
        return self.first.record.started, self.first.stacks, tuple(hand.play for hand in hands)

    @property
    def chunk(self) -> Chunk:
        return self.chunks[self.first]

    @property
    def stands(self) -> bool:
        return self.log.set_aside is None

    def is_same_file(self, other: "LogPart") -> bool:
        """Whether the two are an earlier and a later text of one file."""
        return self.log.path == other.log.path != STDIN and self.log.seen != other.log.seen


def clock_of(hand: HandCopy) -> datetime | None:
    """A dealer log that gives no times has every hand at midnight."""
    started = hand.record.started
    return started if started and (hand.record.began or started.time() != time()) else None


def _number(record: HandRecord) -> int | None:
    # A hand that had no number is known by its place, and the number in its copy is made up.
    if place := _PLACE.search(record.original or ""):
        return int(place[1]) + 1
    digits = "".join(filter(str.isdecimal, record.number or ""))
    if len(digits) == _CONVERTED_NUMBER:
        digits = digits[-_OWN_DIGITS:]
    return int(digits[-_MOST_DIGITS:]) if digits else None


def _lines_of_play(record: HandRecord) -> list[str]:
    first, last = record.place(record.line), record.place(record.last_line())
    lines = record.numbered_lines()
    return [text.strip() for line, text in lines if first <= record.place(line) <= last]
