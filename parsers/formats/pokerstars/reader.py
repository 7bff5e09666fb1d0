"""Reading hands in PokerStars' layout.

Names hold spaces, colons and brackets, and chat can look like an action, so every line is matched
against the names in the seats.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.core.games import STREETS
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    BIG_BLIND,
    SMALL_BLIND,
    Action,
    Board,
    Dealt,
    Event,
    Holding,
    PlayerEvent,
    Post,
    PostKind,
    Refund,
)
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord, Seat, stakes_of
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, notice, unread
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.common.records import fill_record, hand_texts, headless
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokerstars.header import read_header, read_table
from handaudit.parsers.formats.pokerstars.lines import (
    IGNORED,
    PLAY_WORDS,
    SITS_OUT,
    Patterns,
    Play,
    read_play,
)
from handaudit.parsers.formats.pokerstars.summary import BOARDS, read_summary_line
from handaudit.parsers.input.decoding import plain_spaces

_STREETS: Final = {
    "*** " + f"{run} {street.upper()}".lstrip(): (street, board)
    for run, board in BOARDS.items()
    for street in STREETS
}
_SHOWDOWN: Final = re.compile(r"\*\*\* (?:[A-Z]{1,9} )?SHOW ?DOWN \*\*\*")
_MARKS: Final = ("*** HOLE CARDS ***", "*** SUMMARY ***", "\nTotal pot ")


@dataclass(frozen=True)
class Dialect:
    site: str
    header: re.Pattern[str]
    rules: HouseRules
    conventions: Conventions
    after_name: Patterns
    announcements: Patterns
    """Lines that start with no name."""
    level_runs_ahead: bool = False
    """If a tournament's level changes during a hand, the header gives the new blinds."""

    def starts(self, text: str) -> list[int]:
        """Files that were joined end to end can start a hand in the middle of a line."""
        found = []
        for match in self.header.finditer(text):
            at = match.start()
            if not at or text[at - 1] == "\n":
                found.append(at)
                continue
            before = text[max(0, at - 300) : at].rpartition("\n")[2]
            after = text[at : at + 300].partition("\n")[0]
            if not before.strip() or (' said, "' not in before and "/" in after and " - " in after):
                found.append(at)
        return found

    def detect(self, head: str) -> bool:
        return any(head[max(0, at - 2) : at] != "# " for at in self.starts(head)[:50])

    def read(self, chunk: Chunk) -> Iterator[HandRecord]:
        for line, text, at_end in hand_texts(chunk, self.starts(chunk.text)):
            if self.header.match(text):
                reader = _HandReader(self, text.endswith("\n"))
                record = HandRecord(self.site, self.site, line, self.conventions, self.rules)
                record.text, record.open_ended = text.rstrip(), at_end
                yield fill_record(record, reader.fill)
                line, text = line + reader.lines_used, reader.rest
            if text and any(mark in text for mark in _MARKS):
                yield headless(self.site, self.site, line, text)


class _HandReader:
    def __init__(self, dialect: Dialect, last_line_whole: bool) -> None:
        self._dialect = dialect
        self._last_line_whole = last_line_whole
        self._seats: dict[str, Seat] = {}
        self._by_number: dict[str, str] = {}
        self._away: list[Seat] = []
        self._events: list[Event] = []
        self._dealt = False
        self._retyped = False
        self.lines_used = 0
        self.rest = ""
        """Whatever follows the summary."""

    def fill(self, record: HandRecord) -> None:
        lines = plain_spaces(record.text).split("\n")
        header = lines[0]
        if len(lines) == 1 and not self._last_line_whole:
            record.cut = True
            return
        read_header(record, header)
        if record.problems.unsupported is not None:
            return
        self._retyped = (
            ":  " not in header and record.tournament is None and record.site == "pokerstars"
        )
        self._events = record.events
        at = self._read_seats(record, lines)
        at = self._read_play(record, lines, at)
        self._read_summary(record, lines, at)
        if self._away:
            self._deal_out(record)
        if record.stakes.structure == FIXED_LIMIT:
            self._take_small_blind(record)
        elif record.tournament is not None and self._dialect.level_runs_ahead:
            self._take_last_level(record)

    def _read_seats(self, record: HandRecord, lines: list[str]) -> int:
        for at in range(1, len(lines)):
            text = lines[at].strip()
            try:
                if text.startswith("Seat ") and " in chips" in text:
                    self._read_seat(record, record.line + at, text)
                elif text.startswith("Table ") and not self._seats:
                    table = read_table(text)
                    if table is None:
                        return at
                    record.table, record.table_size, play_money, record.button = table
                    if play_money:
                        record.currency, record.play_money = None, True
                elif text:
                    return at
            except UnreadLineError as error:
                record.problems.unread.append(unread(record.line + at, str(error)))
        return len(lines)

    def _read_seat(self, record: HandRecord, line: int, text: str) -> None:
        chips = text.rfind(" in chips")
        colon, bracket = text.find(": "), text.rfind(" (", 0, chips)
        number = text[5:colon]
        if not 0 < colon < bracket - 2 or len(number) > 3 or not number.isdecimal():
            raise UnreadLineError("The seat could not be read.")
        name, label = text[colon + 2 : bracket], text[:colon]
        if name in self._seats or label in self._by_number:
            raise UnreadLineError(f"{label}, or its player, is listed twice.")
        seat = Seat(line, int(number), name, printed_amount(text[bracket + 2 : chips]))
        record.seats.append(seat)
        if len(record.seats) <= limits.SEATS:
            self._seats[name] = seat
            self._by_number[label] = name
        if len(text) > chips + 10 and text.find(" out", chips) > 0:
            # In a tournament, a player who sits out is still dealt in.
            if record.tournament is None or text.find("out of hand", chips) > 0:
                self._away.append(seat)
        elif seat.stack == 0:
            self._away.append(seat)

    def _read_play(self, record: HandRecord, lines: list[str], start: int) -> int:
        """Read up to the summary, and give the place of its first line."""
        seats = self._seats
        for at in range(start, len(lines)):
            text = lines[at].strip()
            if text == "*** SUMMARY ***":
                return at + 1
            if at == len(lines) - 1 and not self._last_line_whole:
                break
            line = record.line + at
            try:
                colon = text.rfind(": ")
                seat = seats.get(text[:colon]) if colon > 0 else None
                play = None if seat is None else read_play(text[colon + 2 :])
                if seat is not None and play is not None:
                    self._add_play(line, seat.name, play)
                elif text and not self._read_dealer_line(line, text):
                    self._read_other(record, line, text)
            except UnreadLineError as error:
                record.problems.unread.append(unread(line, str(error)))
        return len(lines)

    def _add_play(self, line: int, name: str, play: Play) -> None:
        if isinstance(play.verb, PostKind):
            self._events.append(Post(line, name, play.verb, play.added, play.all_in))
        else:
            # Programs that write other sites' hands in this layout do not agree on what `by` is.
            by = None if self._retyped and play.by == play.to else play.by
            self._events.append(Action(line, name, play.verb, play.added, play.to, by, play.all_in))

    def _read_dealer_line(self, line: int, text: str) -> bool:
        if text.startswith("*** "):
            if text == "*** HOLE CARDS ***":
                self._dealt = True
                return True
            title, stars, cards = text.partition(" ***")
            street = _STREETS.get(title)
            if street is None or not stars:
                return _SHOWDOWN.fullmatch(text) is not None
            earlier, _, new = cards.rpartition("[")
            if not new.endswith("]"):
                raise UnreadLineError("The street's cards could not be read.")
            before = read_cards(earlier.strip(" []")) if len(earlier) > 1 else ()
            self._events.append(Board(line, street[0], read_cards(new[:-1]), street[1], before))
        elif text.startswith("Dealt to "):
            if text[9:] not in self._seats:
                name, _, cards = text[9:].rpartition(" [")
                if name not in self._seats:
                    return False
                self._events.append(Dealt(line, name, read_cards(cards[:-1])))
        elif text.startswith("Uncalled bet ("):
            amount, _, name = text[14:].partition(") returned to ")
            if name not in self._seats:
                return False
            self._events.append(Refund(line, name, printed_amount(amount)))
        else:
            return False
        return True

    def _read_other(self, record: HandRecord, line: int, text: str) -> None:
        names = [name for name in self._seats if text.startswith(name)]
        for name in names:
            if self._match(self._dialect.after_name, line, name, text[len(name) :]):
                return
        if text.endswith(SITS_OUT):
            if not self._dealt and record.tournament is None:
                self._away += [self._seats[name] for name in names if text[len(name) :] in SITS_OUT]
            return
        if text == "Hand cancelled":
            record.void = True
        elif not self._match(self._dialect.announcements, line, "", text) and not _ignored(text):
            self._read_unknown(record, line, text, names)

    def _match(self, patterns: Patterns, line: int, name: str, text: str) -> bool:
        for pattern, make in patterns:
            match = pattern.fullmatch(text)
            if match is not None:
                self._events.extend(make(line, name, match))
                return True
        return False

    def _read_unknown(self, record: HandRecord, line: int, text: str, names: list[str]) -> None:
        stranger, _, words = text.rpartition(": ")
        play = read_play(words)
        if play is not None:
            if isinstance(play.verb, PostKind) or record.problems.unread:
                hint = did_you_mean(stranger, self._seats)
                raise UnreadLineError(f"{quoted(stranger)} is not in any seat.{hint}")
            self._add_play(line, stranger, play)
        elif any(text.startswith(PLAY_WORDS, len(name)) for name in names) or text.startswith(
            "Seat "
        ):
            raise UnreadLineError("The line is damaged, or in words that are not known.")
        elif names or text.startswith("***") or any(letter.isdigit() for letter in text):
            record.problems.notices.append(notice(line))
        else:
            record.problems.remarks.append(notice(line))

    def _read_summary(self, record: HandRecord, lines: list[str], start: int) -> None:
        end = start
        whole = len(lines) if self._last_line_whole else len(lines) - 1
        record.cut = not record.void
        for at in range(start, len(lines)):
            text = lines[at].strip()
            if not text:
                continue
            try:
                if at < whole and not read_summary_line(
                    self._events, record.line + at, text, self._by_number
                ):
                    if not lines[at - 1].strip() or text.startswith("Seat "):
                        break
                    record.problems.notices.append(notice(record.line + at))
                elif at < whole and text.startswith("Total pot "):
                    record.cut = False
            except UnreadLineError as error:
                record.problems.unread.append(unread(record.line + at, str(error)))
            end = at + 1
        if end < len(lines):
            self.lines_used, self.rest = end, "\n".join(lines[end:])
            record.text = record.text[: -len(self.rest) - 1]

    def _deal_out(self, record: HandRecord) -> None:
        """A player marked as away was not dealt in, unless they then take part."""
        playing = {
            event.player
            for event in record.events
            if isinstance(event, PlayerEvent)
            and (isinstance(event, Dealt) or not isinstance(event, Holding))
        }
        for seat in self._away:
            seat.dealt_in = seat.name in playing

    @staticmethod
    def _take_small_blind(record: HandRecord) -> None:
        """Fixed-limit headers give the bets. A small blind is one to two thirds of the big."""
        big = record.stakes.big_blind
        for event in record.events:
            if isinstance(event, Post) and event.kind == SMALL_BLIND and not event.all_in:
                if event.amount is not None and big <= 3 * event.amount <= 2 * big:
                    record.stakes = replace(record.stakes, small_blind=event.amount)
                return

    @staticmethod
    def _take_last_level(record: HandRecord) -> None:
        stakes = record.stakes
        posts = {e.kind: e for e in reversed(record.events) if isinstance(e, Post) and not e.all_in}
        if SMALL_BLIND in posts and BIG_BLIND in posts:
            small, big = posts[SMALL_BLIND].amount or 0, posts[BIG_BLIND].amount or 0
            if (
                small < stakes.small_blind
                and big < stakes.big_blind <= 2 * big <= 6 * small < 6 * big
            ):
                record.stakes = stakes_of(stakes.structure, small, big)
                message = (
                    "Both blinds are below the header's, as when the level changes during a hand."
                )
                record.problems.remarks.append(
                    Finding(Code.WRONG_BLIND, NOTE, posts[SMALL_BLIND].line, message)
                )


def _ignored(text: str) -> bool:
    """The pattern is tried on a bounded stretch, as a long line could make it quadratic."""
    if text.endswith('"') and ' said, "' in text:
        return True
    return IGNORED.search(text[-500:]) is not None
