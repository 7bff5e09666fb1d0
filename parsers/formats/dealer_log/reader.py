"""Reading a dealer log: giving each fact of each line to its hand or its table."""

from typing import Final

from handaudit.engine.core.money import format_machine
from handaudit.engine.record.events import (
    Action,
    Award,
    Board,
    Drop,
    Event,
    Note,
    PlayerEvent,
    Post,
    Rake,
)
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CHOP,
    FINISH,
    GAP,
    HAS,
    JOIN_TABLE,
    PAYMENT,
    PENALTY,
    RAKE,
    REMOVAL,
    HandRecord,
    Move,
)
from handaudit.engine.record.spoken import Around, Gesture
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, Reader, unread
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.records import line_too_long
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.count_lines import is_of_counts, why_ambiguous
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.counts import take_counts
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.newcomers import take_newcomer
from handaudit.parsers.formats.dealer_log.grammar.night import take_night_statement
from handaudit.parsers.formats.dealer_log.grammar.statements import (
    Rule,
    UnknownWordError,
    next_statement,
    skip_to_a_statement,
)
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.hand import READERS, HandLines
from handaudit.parsers.formats.dealer_log.jotted.layouts import plain_lines
from handaudit.parsers.formats.dealer_log.jotted.remarks import (
    pass_over_a_question,
    pass_over_a_remark,
)
from handaudit.parsers.formats.dealer_log.open_log import OpenLog
from handaudit.parsers.formats.dealer_log.settings import HAND_FOR_HAND, SETTINGS, Settings
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.terms import priced
from handaudit.parsers.formats.dealer_log.text import (
    has_a_sites_stamp,
    is_a_log,
    is_jotted,
    is_title,
    keyword_of,
    out_of_cells,
    tidy,
)
from handaudit.parsers.formats.dealer_log.unread import (
    Meant,
    is_mostly_read,
    place_of_the_word,
    why_unread,
)
from handaudit.parsers.formats.dealer_log.usual_lines import usual_fact

_MOST_UNREAD: Final = 5
"""After so many statements of one line, the rest is reported as one."""
# Only the last, as a seat's player may be called `2bb`.
_LAST_FIGURE: Final = lazy_pattern(r"(?i)[\d.]{1,9} ?(?:bbs?|big blinds)(?=\)?$)")


class LogReader:
    """Reads a dealer log line by line, and gives each statement to its hand or its table."""

    def __init__(self, log: OpenLog, lines_read: int = 0) -> None:
        self._log = log
        self._lines_read = lines_read

    def read(self) -> list[HandRecord]:
        self._read_lines()
        return self._log.finish()

    @property
    def table(self) -> TableReading:
        return self._log.table

    def read_on(self, lines: list[str], to_the_end: bool) -> tuple["LogReader", list[HandRecord]]:
        """The hands of the lines that are new, and the reader that has read them. This one is left
        as it was. Unless the lines go `to_the_end`, the next must be a `hand` line."""
        log = self._log.carried_on(lines)
        reader = LogReader(log, self._lines_read)
        reader._read_lines()
        return reader, log.finish() if to_the_end and log.has_hands() else log.records()

    def _read_lines(self) -> None:
        log = self._log
        lines = log.lines[self._lines_read :] if log.jot is None else plain_lines(log.lines)
        for number, raw in enumerate(lines, self._lines_read + 1):
            owner = log.table.lines if log.hand is None else log.hand.lines
            if len(raw) > limits.LINE:
                start = tidy(raw[:200], set())
                owner = log.report(number, start, line_too_long(), meant=Meant.PLAY)
            elif (usual := self._read_usual_line(raw, number)) is not None:
                owner = usual
            elif text := self._text_of(raw, number):
                owners = self._read_line(text, number)
                owner = owners[0] if owners else owner
            if log.lines[number - 1].strip():
                owner.append(number)
        if log.jot is not None:
            log.current_hand(1)
        log.close_hand()
        self._lines_read = len(log.lines)

    def _text_of(self, raw: str, number: int) -> str:
        log = self._log
        try:
            raw = raw if log.counts is None else log.counts.plain(raw)
        except UnreadLineError as error:
            log.report(number, tidy(raw, set()), str(error), meant=Meant.MOVE)
            return ""
        return out_of_cells(tidy(raw, log.table.known), log.table.known)

    def _is_a_title(self, line: Line) -> bool:
        log = self._log
        text = line.typed(0, len(line.tokens))
        if log.counts is not None and log.counts.is_about_a_player(text):
            return False
        if not is_title(*keyword_of(text)):
            return False
        # `Poker in 2026` is a title, and `Ann in 100` is not where she goes on to play.
        first = line.peek().text
        later = log.lines[line.number : line.number + 200]
        recurs = any(one.lstrip("-*• ").startswith(first) for one in later)
        rules = [take_newcomer, take_night_statement, *([take_counts] if recurs else [])]
        return not any(_is_read_by(rule, line) for rule in rules)

    def _read_usual_line(self, text: str, number: int) -> list[int] | None:
        log = self._log
        if not log.began or log.jot is not None or log.counts is not None:
            return None
        fact = usual_fact(text, number, log.table)
        try:
            return None if fact is None else self._place(fact, number)
        except UnreadLineError:
            # The grammar will report it.
            return None

    def _read_line(self, text: str, number: int) -> list[list[int]]:
        """Give, for each fact, the list of lines that it belongs with."""
        log = self._log
        line = Line(text, number, log.table, log.jot)
        if not log.began and log.jot is None and self._is_a_title(line):
            log.titles.append((line.number, line.typed(0, len(line.tokens))))
            return []
        log.began = True
        owners, failures = [], 0
        while skip_to_a_statement(line):
            start = line.at
            try:
                if pass_over_a_question(line):
                    continue
                for fact in next_statement(line):
                    owners.append(self._place(fact, number))
            except UnreadLineError as error:
                if pass_over_a_remark(line, start):
                    continue
                cause = self._why_unread(line, start, error)
                marked = place_of_the_word(line, error, log.lines[line.number - 1].strip())
                line.at = start + 1
                failures += 1
                goes_on = log.jot is None and failures < _MOST_UNREAD
                while not line.at_the_end() and not (goes_on and line.peek().text == ";"):
                    line.at += 1
                owners.append(log.report(line.number, line.typed(start, line.at), cause, marked))
            line.table = log.table
        return owners

    def _why_unread(self, line: Line, start: int, error: UnreadLineError) -> str:
        if self._log.counts is not None and isinstance(error, UnknownWordError):
            if (cause := why_ambiguous(line.typed(start, len(line.tokens)))) is not None:
                return f"{cause}."
        return why_unread(line, start, error)

    def _place(self, fact: Fact, number: int) -> list[int]:
        log = self._log
        if isinstance(fact, Keyword):
            return self._take_keyword(fact.word, fact.value, number)
        if isinstance(fact, Move):
            return self._take_move(fact)
        if isinstance(fact, Note):
            last = log.hand or log.table.last
            if last is None:
                return log.table.lines
            last.add(fact)
            return last.lines
        if log.counts is not None and log.hand is None:
            if isinstance(fact, (Rake, Drop)):
                return log.move(Move(number, RAKE, "", "", fact.amount))
            if isinstance(fact, Award):
                raise UnreadLineError("Write what they cash out, or `wins X from NAME`.")
        if isinstance(fact, About):
            assert log.jot is not None
            log.jot.people.append(fact)
            return log.current_hand(number).lines
        return self._take_event(fact, number)

    def _take_event(self, event: Event, number: int) -> list[int]:
        log = self._log
        hand = log.current_hand(number)
        if log.doubtful_newcomers and isinstance(event, PlayerEvent):
            log.doubtful_newcomers.pop(event.player.casefold(), None)
        self._add(hand, event)
        return hand.lines

    def _take_keyword(self, word: str, value: str, number: int) -> list[int]:
        log = self._log
        if word == "hand" and log.jot is not None:
            return log.number_the_hand(log.current_hand(number), value)
        if word == "table" and log.jot is not None:
            log.table.name = value
            return log.current_hand(number).lines
        if word == "hand":
            return log.start_hand(number, value)
        if word == "table" and value:
            return log.switch_table(value)
        if word == HAND_FOR_HAND:
            return log.go_hand_for_hand(number, value)
        if word in SETTINGS or word == "table":
            return log.change(number, word, value)
        hand = log.current_hand(number)
        if word in ("seat", "bomb"):
            value = _in_chips(value, log.table.settings)
        names = len(log.names)
        READERS[word](hand, number, value)
        if word == "seat":
            seat = hand.record.seats[-1]
            log.doubtful_newcomers.pop(seat.key, None)
            if len(log.names) > names:
                log.allow_for_a_race(seat.key)
            hand.record.before += log.race(number, seat.key)
        return hand.lines

    def _take_move(self, move: Move) -> list[int]:
        log = self._log
        settings = log.table.settings
        if move.in_cash and settings.tournament is not None:
            raise UnreadLineError("`cash` is for a cash game. Record it with `ledger --paid`.")
        if move.kind == PAYMENT and log.has_only_counts():
            raise UnreadLineError(_why_no_payment(move))
        if move.kind == HAS and move.amount and log.has_cashed_out(move.key):
            raise UnreadLineError(f"{move.name} has cashed out already. Correct that line.")
        if move.kind == BUY_IN:
            if log.jot is not None:
                raise UnreadLineError("A log with buy-ins needs a line like `game nlh 1/2`.")
            move = priced(move, settings.terms, settings.tournament is not None)
        elif move.kind in (FINISH, PENALTY, REMOVAL, CHOP) and settings.tournament is None:
            raise UnreadLineError("That needs a `tournament NAME` line.")
        if move.kind == JOIN_TABLE:
            return log.arrive(move)
        log.names.setdefault(move.key, move.name)
        for race in log.race(move.line, move.key) if move.kind == HAS else []:
            log.move(race)
        return log.move(move)

    def _add(self, hand: HandLines, event: Event) -> None:
        if isinstance(event, Post) and any(isinstance(e, Board) for e in hand.record.events):
            raise UnreadLineError("A post comes after the flop. Is a `hand` line missing?")
        if isinstance(event, Award) and any(move.kind == GAP for move in hand.record.after):
            raise UnreadLineError(
                f"After a gap, say whom it was won from: `{event.player} wins X from NAME`."
            )
        counts = [move for move in hand.record.after if move.kind == HAS]
        if counts and isinstance(event, (Action, Gesture, Around, Award)):
            hand.record.after = [move for move in hand.record.after if move.kind != HAS]
            cause = "A stack is counted between hands. In a hand, write `is all-in for X`."
            hand.record.problems.unread.append(unread(counts[0].line, cause))
        hand.add(event)
        if isinstance(event, (Action, Gesture, Around)) and hand.settings is None:
            hand.settings = self._log.table.settings


def _in_chips(value: str, settings: Settings) -> str:
    """The value, whose last figure may have been in big blinds."""
    figure = None if value[-1:].isdecimal() else _LAST_FIGURE.search(value)
    if figure is None or (size := take_figure(Cursor(figure[0]))) is None:
        return value
    chips = format_machine(size.chips(settings.big_blind()))
    return value[: figure.start()] + chips + value[figure.end() :]


def _why_no_payment(payment: Move) -> str:
    """Chips that change hands show in the counts, so a payment here may well be of money."""
    return (
        f"It is not clear what that paid for. For a buy-in, write `{payment.name} in X cash`. "
        "Record money that settles the night with `ledger --paid`, and leave out chips that "
        "changed hands, as the counts have them."
    )


def _is_read_by(rule: Rule, line: Line) -> bool:
    try:
        return rule(line) is not None
    except UnreadLineError:
        return True
    finally:
        line.at, line.subject = 0, ""


def detect(head: str) -> bool:
    # A page of Markdown may quote a log, but one that is copied from a chat opens with its fence.
    if "```" in head and not (head.startswith("```") and head.count("```") < 3):
        return False
    if is_of_counts(head):
        return True
    looks_like_one = is_a_log(head) or (is_jotted(head) and is_mostly_read(head))
    return looks_like_one and (not has_a_sites_stamp(head) or _has_a_hand_that_reads(head))


def _has_a_hand_that_reads(head: str) -> bool:
    """Every site's hands share most of their words with a dealer's, so most is not enough."""
    try:
        records = reader_of(Chunk("dealer-log", "", head)).read()
        return any(
            one.events and not (one.problems.unread or one.problems.stray or one.problems.asides)
            for one in records
        )
    except FileError:
        # It names a rules file, as only a dealer log does.
        return True


def reader_of(chunk: Chunk, growing: bool = False) -> LogReader:
    """A `growing` log is one that is being dealt, and is read through `read_on`."""
    return LogReader(OpenLog(chunk, growing))


READER: Final = Reader(detect, lambda chunk: reader_of(chunk).read())
