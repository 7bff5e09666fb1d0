"""Reading any site whose hands are lines of text: a header, seats, the play and a summary."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import Action, Dealt, Holding, Muck, PlayerEvent, Post, Show
from handaudit.engine.record.hand_record import HandRecord, new_record
from handaudit.parsers.common.format import Chunk, Reader, unread
from handaudit.parsers.common.joined_files import (
    LINES_TO_THE_SEATS,
    has_words,
    seats_among,
    start_of_another_file,
    starts_in_mid_line,
    without_a_preamble,
)
from handaudit.parsers.common.line_handlers import garbled, not_understood
from handaudit.parsers.common.line_patterns import HandReading, Lines, Play, Plays
from handaudit.parsers.common.records import (
    fill_record,
    hand_texts,
    has_a_stamp,
    holds_play,
    leftovers,
)
from handaudit.parsers.common.translations import IN_ENGLISH, is_translated
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.input.decoding import plain_marks, plain_spaces
from handaudit.parsers.input.pasted import unwrapped

_HEADER_LENGTH: Final = 300
_BEFORE_MARK: Final = 90
_TOP: Final = 1_000
# A long line could make a search quadratic.
_SEARCHED: Final = 500
_NOTHING: Final = re.compile("(?!)")
_PAID_APART: Final = re.compile(r"(?i) (?:cash(?:e[ds])?[ -]?out|insurance)\b.*\d")
_LOST_SIGN: Final = re.compile(r"[?\ufffd] ?\d[\d.,]{0,20} ?/ ?[?\ufffd]|\d ?[?\ufffd] ?/ ?\d")
_LINES_TO_THE_STAKES: Final = 3


@dataclass(frozen=True)
class Site:
    """The patterns and habits by which one site's hands are read."""

    name: str
    conventions: Conventions
    header: re.Pattern[str]
    """The first words of a hand. The search is slow if it starts with an optional part."""
    read_header: Callable[[HandRecord, str], None]
    seating: Lines
    after_name: str
    """What stands between a player's name and their play."""
    plays: Plays
    lines: Lines
    """Every other line of the play."""
    damaged: re.Pattern[str]
    """How a line of play starts, after any name. One that no row takes is not merely a notice."""
    summary_mark: str
    summary: Lines
    marks: tuple[str, ...]
    """Text that has one of these is a piece of a hand."""
    header_mark: str = ""
    """Words in every header, to search for where its first words vary."""
    ignored: re.Pattern[str] = _NOTHING
    """Searched for at the end of a line that no row takes: comings and goings, prizes."""
    chat: Callable[[str], bool] = lambda text: False
    habits: tuple[Callable[[HandReading], None], ...] = ()
    """Each settles something that only the whole hand shows."""
    other_readings: tuple[Edit, ...] = ()
    """Each puts a known misprint right, and is tried only if the hand has errors as printed."""
    nameless: re.Pattern[str] = _NOTHING
    """Searched for in a hand with lines that cannot be read: a name that the site left blank."""
    tidy: Callable[[str], str] | None = None
    """Evens out a hand's spacing and marks, line for line, before any pattern is tried."""
    ends_at_summary: bool = False
    """The hand is whole once its summary begins, as that may be empty."""
    last_words: re.Pattern[str] = _NOTHING
    """They end a line that is whole, even if the file stops there with no line break."""

    def reader(self) -> Reader:
        return Reader(self.detect, self.read, self.starts)

    def starts(self, text: str) -> list[int]:
        """Files that were joined end to end can start a hand in the middle of a line."""
        text = plain_marks(text)
        return [
            at
            for at in self._headers_in(text)
            if not at or text[at - 1] == "\n" or starts_in_mid_line(text, at)
        ]

    def _headers_in(self, text: str) -> list[int]:
        if not self.header_mark:
            return [match.start() for match in self.header.finditer(text)]
        found: list[int] = []
        end, mark = 0, text.find(self.header_mark)
        while mark >= 0:
            match = self.header.search(text, max(end, mark - _BEFORE_MARK), mark + _HEADER_LENGTH)
            if match is not None:
                found.append(match.start())
                end = match.end()
            mark = text.find(self.header_mark, max(end, mark + 1))
        return found

    def detect(self, head: str) -> bool:
        """A header in a comment is some other format's."""
        # The first hand is nearly always at the top, which saves finding all the others.
        return self._has_a_header(head[:_TOP]) or self._has_a_header(head)

    def _has_a_header(self, text: str) -> bool:
        text = unwrapped(text)
        return any(text[max(0, at - 2) : at] != "# " for at in self.starts(text)[:50])

    def read(self, chunk: Chunk) -> Iterator[HandRecord]:
        chunk = replace(chunk, text=unwrapped(chunk.text))
        for line, text, at_end in hand_texts(chunk, self.starts(chunk.text)):
            if self.header.match(plain_marks(text[:_SEARCHED])):
                record, reader = self._hand(line, text, at_end)
                lines_used, rest = reader.lines_used, reader.rest
                is_odd = record.problems.unread or record.problems.notices or rest
                if is_odd and (end := start_of_another_file(text)):
                    record, reader = self._hand(line, text[:end], False)
                    lines_used = reader.lines_used if reader.rest else text.count("\n", 0, end)
                    rest = reader.rest + text[end:]
                yield record
                line, text = line + lines_used, rest
            if text and not text.isspace():
                yield from leftovers(self.name, line, without_a_preamble(text), self.marks)

    def _hand(self, line: int, text: str, at_end: bool) -> tuple[HandRecord, "_HandReader"]:
        ended = text.endswith("\n")
        if not ended:
            # Where the next hand starts in its last line, this one was the end of a file too.
            at_end = at_end or has_words(text.rpartition("\n")[2])
            ended = self.last_words.search(plain_spaces(text[-_SEARCHED:]).rstrip()) is not None
        reader = _HandReader(self, ended)
        record = new_record(self.name, self.name, line, self.conventions)
        closed = self.conventions.no_end_mark and text.endswith("\n\n")
        record.text, record.open_ended = text.rstrip(), at_end and not closed
        record.ends_in_mid_line = not ended
        return fill_record(record, reader.fill), reader


class _HandReader:
    def __init__(self, site: Site, last_line_whole: bool) -> None:
        self._site = site
        self._last_line_whole = last_line_whole
        self.lines_used = 0
        self.rest = ""
        """Whatever follows the summary."""

    def fill(self, record: HandRecord) -> None:
        tidy, text = self._site.tidy, plain_spaces(record.text)
        lines = (text if tidy is None else tidy(text)).split("\n")
        if len(lines) == 1 and not self._last_line_whole:
            record.cut = True
            return
        self._site.read_header(record, plain_marks(lines[0]))
        if record.problems.unsupported is not None:
            return
        hand = HandReading(record)
        at = self._read_seating(hand, lines)
        if record.problems.unsupported is not None:
            return
        if record.currency is None and record.tournament is None:
            _check_the_currency_sign(lines[:_LINES_TO_THE_STAKES])
        if not record.seats and not record.problems.unread and is_translated(record.text):
            raise UnreadLineError(f"The hand is not in English: {IN_ENGLISH}.")
        if record.button == 0 and 0 not in hand.by_number:
            record.button = None
        at = self._read_play(hand, lines, at)
        hand.summary_line = record.line + at
        self._read_summary(hand, lines, at)
        record.cut = not hand.complete and not record.void
        record.problems.other_readings = self._site.other_readings
        if record.problems.unread and (blank := self._site.nameless.search(text)) is not None:
            line = record.line + text.count("\n", 0, blank.start())
            garbled(record, line, "The site has left out names, so the hand cannot be judged.")
            return
        if record.cut and not hand.events:
            return
        if hand.away:
            _deal_out(hand)
        for habit in self._site.habits:
            habit(hand)

    def _read_seating(self, hand: HandReading, lines: list[str]) -> int:
        first, seating = hand.record.line, self._site.seating
        for at in range(1, len(lines)):
            text, hand.line = lines[at].strip(), first + at
            try:
                if text and not seating.read(hand, text):
                    return at
            except UnreadLineError as error:
                hand.record.problems.unread.append(unread(hand.line, str(error)))
        return len(lines)

    def _read_play(self, hand: HandReading, lines: list[str], start: int) -> int:
        """Read up to the summary, and give the place of its first line."""
        site, seats, first = self._site, hand.seats, hand.record.line
        gap, plays, summary_mark = site.after_name, site.plays, site.summary_mark
        for at in range(start, len(lines)):
            text = lines[at].strip()
            if text == summary_mark:
                hand.complete = hand.complete or site.ends_at_summary
                return at + 1
            if at == len(lines) - 1 and not self._last_line_whole:
                break
            hand.line = first + at
            try:
                end = text.find(gap)
                seat = seats.get(text[:end]) if end > 0 else None
                if seat is None and end > 0:
                    # A name may hold the gap.
                    end = text.rfind(gap)
                    seat = seats.get(text[:end])
                play = None if seat is None else plays.read(text[end + len(gap) :])
                if seat is not None and play is not None:
                    add_play(hand, seat.name, play)
                elif text and not site.lines.read(hand, text):
                    if self._starts_another_format(hand, lines, at):
                        self._end_at(hand.record, at)
                        return len(lines)
                    self._read_other(hand, text)
            except UnreadLineError as error:
                hand.record.problems.unread.append(unread(hand.line, str(error)))
        return len(lines)

    def _starts_another_format(self, hand: HandReading, lines: list[str], at: int) -> bool:
        """Whether an unknown line starts a hand that this site's reader cannot find."""
        text = lines[at].strip()[:_SEARCHED]
        if not hand.events or text.startswith(tuple(hand.seats)):
            return False
        following = [line.strip() for line in lines[at : at + LINES_TO_THE_SEATS]]
        if self._site.summary_mark in following:
            del following[following.index(self._site.summary_mark) :]
        if _opens_a_hand(following):
            return True
        if not hand.complete or lines[at - 1].strip():
            return False
        return not self._site.chat(text) and holds_play("\n".join(following))

    def _read_other(self, hand: HandReading, text: str) -> None:
        site, problems = self._site, hand.record.problems
        names = [name for name in hand.seats if text.startswith(name)]
        for name in names:
            # Where a space follows the name, the words of the play have spaces too.
            if text.startswith(site.after_name, len(name)):
                play = site.plays.read(text[len(name) + len(site.after_name) :])
                if play is not None:
                    add_play(hand, name, play)
                    return
        if site.chat(text) or site.ignored.search(text[-_SEARCHED:]):
            return
        stranger, _, words = text.rpartition(site.after_name)
        play = site.plays.read(words)
        if play is not None:
            if play.post is not None or problems.unread:
                hint = did_you_mean(stranger, hand.seats)
                raise UnreadLineError(f"{quoted(stranger)} is not in any seat.{hint}")
            add_play(hand, stranger, play)
        elif site.damaged.search(text[:_SEARCHED]):
            raise UnreadLineError(
                "The line is damaged, or in words that are not known, or of a player in no seat."
            )
        elif names and _PAID_APART.search(text[:_SEARCHED]):
            raise UnreadLineError("The line pays or charges a player, in words that are not known.")
        else:
            not_understood(hand, text)

    def _read_summary(self, hand: HandReading, lines: list[str], start: int) -> None:
        record, site, end = hand.record, self._site, start
        whole = len(lines) if self._last_line_whole else len(lines) - 1
        for at in range(start, len(lines)):
            text, hand.line = lines[at].strip(), record.line + at
            if not text:
                continue
            try:
                if at < whole and not site.summary.read(hand, text):
                    if self._belongs_to_no_summary(hand, lines, at):
                        break
                    not_understood(hand, text)
            except UnreadLineError as error:
                record.problems.unread.append(unread(hand.line, str(error)))
            end = at + 1
        if end < len(lines):
            self._end_at(record, end)

    def _end_at(self, record: HandRecord, end: int) -> None:
        printed = record.text.split("\n")
        self.lines_used, self.rest = end, "\n".join(printed[end:]) + "\n" * self._last_line_whole
        record.text = "\n".join(printed[:end]).rstrip()

    def _belongs_to_no_summary(self, hand: HandReading, lines: list[str], at: int) -> bool:
        """Whether an unknown line starts a piece of another hand, or other text after a gap."""
        if _opens_a_hand(lines[at : at + LINES_TO_THE_SEATS]):
            return True
        text, rest = lines[at].strip(), "\n".join(lines[at:])
        is_a_piece = any(mark in rest for mark in self._site.marks)
        if lines[at - 1].strip():
            return is_a_piece and self._site.damaged.match(text) is not None
        return is_a_piece or not any(text.startswith(f"{name} ") for name in hand.seats)


def _opens_a_hand(lines: list[str]) -> bool:
    """A header has a number or a time, and the seats below it have stacks, unlike a summary's."""
    return len(seats_among(lines)) > 1 and has_a_stamp(lines[0][:_SEARCHED])


def _check_the_currency_sign(heading: list[str]) -> None:
    """Without its sign, the money would be taken for play chips."""
    if any(_LOST_SIGN.search(line[:_SEARCHED]) for line in heading):
        raise UnreadLineError(
            "The currency's sign was lost when the file was saved: use the site's own file."
        )


def add_play(hand: HandReading, name: str, play: Play) -> None:
    verb, post = play.verb, play.post
    if verb is not None:
        hand.events.append(Action(hand.line, name, verb, play.added, play.to, play.by, play.all_in))
    elif post is not None:
        hand.events.append(Post(hand.line, name, post, play.added, play.all_in))


def _was_dealt(cards: Holding) -> bool:
    """A blind who is all-in may have no line but the one that turns their cards up."""
    return isinstance(cards, Dealt) or (isinstance(cards, (Show, Muck)) and bool(cards.cards))


def _deal_out(hand: HandReading) -> None:
    playing = {
        event.player
        for event in hand.events
        if isinstance(event, PlayerEvent) and (not isinstance(event, Holding) or _was_dealt(event))
    }
    for seat in hand.away:
        seat.dealt_in = seat.name in playing
