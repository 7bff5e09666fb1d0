"""One table of a dealer log as it is read: who is there, and what waits for its next hand."""

import re
from copy import copy
from datetime import date, datetime, time, timedelta
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.core.findings import Finding
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.events import Event, Post
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    JOIN_TABLE,
    LEAVE_TABLE,
    Move,
)
from handaudit.engine.record.spoken import BY_PLACE, NEXT
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.dates import is_past_midnight
from handaudit.parsers.formats.dealer_log.hand import SEAT, HandLines
from handaudit.parsers.formats.dealer_log.phrases import BUYS_IN, ENTERS, match_phrase, read_phrase
from handaudit.parsers.formats.dealer_log.settings import Settings
from handaudit.parsers.formats.dealer_log.statements import in_chips, position_of

_NEWCOMER: Final = lazy_pattern(
    rf"(.{{1,200}}?)(?: ?: ?| )((?:{BUYS_IN},?|(?:sits|takes)(?: in| at)? seat|(?:is )?in for) .*"
    rf"|(?:{ENTERS}|finish(?:es|ed))\b.*)",
    re.IGNORECASE,
)
_ABOUT_A_NEWCOMER: Final = lazy_pattern(
    r"^(?:new player|newcomer|late joiner|seat #?\d{1,3})[:,]? "
    r"|,? \(?(?:in |at )?seat #?\d{1,3}\)?,?$",
    re.IGNORECASE,
)
_BARE_POST: Final = lazy_pattern(r"post(?:s|ed)?[^a-z]*", re.IGNORECASE)
_BY_SEAT: Final = lazy_pattern(r"seat #?(\d{1,3})", re.IGNORECASE)


@mypyc_attr(serializable=True)
class TableReading:
    """What the reader knows of one table: its settings, its players and their seats."""

    def __init__(self, name: str | None, settings: Settings, names: dict[str, str]) -> None:
        """`names` has each name of the whole log as it was first typed, by key."""
        self.name = name
        self.settings = settings
        self.names = names
        self.seat_of: dict[str, int] = {}
        self.known: set[str] = set()
        self.newcomers: tuple[Move, ...] = ()
        """The latest buy-ins that gave a player a seat."""
        self.last: HandLines | None = None
        self._last_day: date | None = None
        self._clock: datetime | None = None
        self.moves: list[Move] = []
        self.lines: list[int] = []
        self.unread: list[Finding] = []
        self.remarks: list[Finding] = []
        """These four are waiting for the table's next hand."""

    def copy(self, names: dict[str, str]) -> "TableReading":
        """For the lines from the next hand on, which can add nothing to the hands before."""
        table = copy(self)
        table.names, table.seat_of, table.known = names, dict(self.seat_of), set(self.known)
        table.last, table.moves, table.lines = None, list(self.moves), list(self.lines)
        table.unread, table.remarks = list(self.unread), list(self.remarks)
        return table

    def players(self) -> list[str]:
        return [self.names[key] for key in self.known]

    def _find(self, text: str) -> str | None:
        """A seated player's name wins over a word of ours."""
        if text.casefold() in self.known:
            return self.names[text.casefold()]
        if (position := position_of(text)) is not None:
            told = self.last is not None and self.last.told and position != NEXT
            return position if told else BY_PLACE + position
        seat = _BY_SEAT.fullmatch(text)
        seats = {} if seat is None else self._seats()
        return (
            None if seat is None or int(seat[1]) not in seats else self.names[seats[int(seat[1])]]
        )

    def _seats(self) -> dict[int, str]:
        listed = self.last is not None and not self.last.seats_taken and self.last.record.seats
        if self.last is not None and listed:
            return {seat.number: seat.key for seat in self.last.record.seats}
        return {number: key for key, number in self.seat_of.items()}

    def is_player(self, text: str) -> bool:
        return len(text) < 220 and self._find(text) is not None

    def seated(self) -> list[str]:
        return [self.names[key] for _, key in sorted(self._seats().items())]

    def named(self, text: str) -> str:
        name = self._find(text)
        if name is None:
            hint = did_you_mean(text, self.players())
            raise UnreadLineError(f"{quoted(text)} is not at this table.{hint}")
        return name

    def split_name(self, text: str) -> tuple[str, str] | None:
        """The name that a line starts with, and the rest. Only a buy-in can bring a new name."""
        first, _, words = text.partition(": ")
        if words and ":" not in words and first.casefold() in self.known:
            return self.names[first.casefold()], words
        head = text[:220]
        colons = [at for at in range(len(head) - 1, 0, -1) if head[at] == ":"]
        for at in colons:
            if text[:at].rstrip().casefold() in self.known:
                return self.named(text[:at].rstrip()), text[at + 1 :].strip()
        spaces = [at for at in range(len(head) - 1, 0, -1) if head[at] == " "]
        for at in spaces:
            if text[:at].casefold() in self.known and match_phrase(text[at + 1 :]):
                return self.named(text[:at]), text[at + 1 :]
        if (newcomer := _NEWCOMER.fullmatch(text)) is not None and match_phrase(newcomer[2]):
            if not _BY_SEAT.fullmatch(newcomer[1]):
                seat = _BY_SEAT.search(newcomer[1])
                name = _ABOUT_A_NEWCOMER.sub("", newcomer[1]) or newcomer[1]
                words = f"{newcomer[2]} {seat[0]}" if seat and name != newcomer[1] else newcomer[2]
                return self.names.get(name.casefold(), name), words
        listed = SEAT.fullmatch(text[5:]) if text[:5].lower() == "seat " else None
        if listed is not None and listed[2].casefold() in self.known:
            return None
        for at in [at for at in colons + spaces if at < 20]:
            name = self._find(text[:at].rstrip())
            if name is not None and match_phrase(text[at + 1 :].strip()):
                return name, text[at + 1 :].strip()
        return None

    def in_chips(self, words: str) -> str:
        lower = words.lower()
        if "bb" in lower or "big blinds" in lower:
            return in_chips(words, self.settings.big_blind())
        return words

    def fact(self, line: int, name: str, words: str) -> Event | Move:
        fact = read_phrase(line, name, self.in_chips(words))
        if isinstance(fact, Post) and _BARE_POST.fullmatch(words):
            game = self.settings.played()
            if game is not None and not game.has_button:
                raise UnreadLineError("In stud, write `brings in` or `posts ante`.")
        return fact

    def play_in(self, line: int, text: str) -> object:
        named = self.split_name(text)
        return named and self.fact(line, *named)

    def reseat(self, move: Move) -> None:
        """Keep track of who sits where."""
        if move.kind in (BUY_IN, JOIN_TABLE):
            free = max(self.seat_of.values(), default=0) + 1
            seat = self.seat_of.get(move.key, free) if move.seat is None else move.seat
            self.seat_of[move.key] = seat
        elif move.kind in (CASH_OUT, LEAVE_TABLE, CHANGE_SEAT):
            if self.seat_of.pop(move.key, None) is None:
                raise UnreadLineError(f"{move.name} has already left the table.")
            if move.kind == CHANGE_SEAT:
                self.seat_of[move.key] = move.seat or 0

    def take_over(self, old: "TableReading") -> None:
        """Whatever waits for a hand at the old table."""
        self.moves, self.lines = self.moves + old.moves, self.lines + old.lines
        self.unread, self.remarks = self.unread + old.unread, self.remarks + old.remarks
        self.known, self.seat_of = self.known | old.known, old.seat_of | self.seat_of
        old.moves, old.lines, old.unread, old.remarks = [], [], [], []

    def time_of(self, day: date | None, clock: time | None) -> datetime | None:
        """A new date starts the clock again, and an earlier time means that midnight has passed."""
        before, self._last_day = self._clock if day == self._last_day else None, day
        if day is None:
            return None
        clock = clock or (before.time() if before else time())
        self._clock = datetime.combine(before.date() if before else day, clock)
        if before is not None and is_past_midnight(before, self._clock):
            self._clock += timedelta(days=1)
        return self._clock

    def player_of(self, text: str) -> str | None:
        folded = text.casefold()
        keys = [key for key in self.known if folded.startswith((f"{key} ", f"{key}:"))]
        return self.names[max(keys, key=len)] if keys else None
