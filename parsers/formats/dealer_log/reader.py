"""Reading a dealer log: what kind of statement each line makes."""

import re
from contextlib import suppress
from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.wording import nearest
from handaudit.engine.record.events import Action, Award, Board, Event, Note, Post
from handaudit.engine.record.hand_record import (
    BUY_IN,
    FINISH,
    HAS,
    HandRecord,
    Move,
)
from handaudit.engine.record.spoken import BY_PLACE, Around, Gesture
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, Reader, unread
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.common.records import line_too_long
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.cutting import cut, keyword_of
from handaudit.parsers.formats.dealer_log.from_memory import (
    in_the_third_person,
    teller_of,
)
from handaudit.parsers.formats.dealer_log.hand import READERS, HandLines
from handaudit.parsers.formats.dealer_log.open_log import OpenLog
from handaudit.parsers.formats.dealer_log.rewording import reworded
from handaudit.parsers.formats.dealer_log.settings import (
    SETTINGS,
    told_game,
)
from handaudit.parsers.formats.dealer_log.statements import (
    in_chips,
    position_of,
)
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.terms import priced
from handaudit.parsers.formats.dealer_log.text import (
    TABLE_WORDS,
    detect,
    is_title,
    tidy,
)
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS, Meant, why_unknown

_PLAIN: Final = lazy_pattern(
    r"(?:flop|turn|river)(?: [2-9TJQKA][cdhs]){1,3}|(?:pot|rake|button) \d{1,9}(?:\.\d\d)?"
    r"|hand \d{1,6}(?: \d\d?:\d\d)?"
)
# Only the last, as a seat's player may be called `2bb`.
_LAST_FIGURE: Final = lazy_pattern(r"(?i)[\d.]{1,9} ?(?:bbs?|big blinds)\)?$")
_EARLY: Final = lazy_pattern(r"\b(?:out of turn|oot)\b", re.IGNORECASE)
_STACKS: Final = lazy_pattern(
    r"(?:effective )?stacks?:? (\S+)(?: effective| each| deep)?|(\S+) (?:effective|eff|deep)",
    re.IGNORECASE,
)


class LogReader:
    """Reads a dealer log line by line, and gives each statement to its hand or its table."""

    def __init__(self, log: OpenLog, lines_read: int = 0) -> None:
        self._log = log
        self._lines_read = lines_read
        self._subject: str | None = None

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
        for line, raw in enumerate(log.lines[self._lines_read :], self._lines_read + 1):
            owners = [log.table.lines if log.hand is None else log.hand.lines]
            if len(raw) > limits.LINE:
                owners = [log.report(line, tidy(raw[:200], set()), line_too_long(), Meant.PLAY)]
            elif text := tidy(raw, log.table.known):
                text = in_the_third_person(text) if log.told else text
                self._subject = None
                plain = self._is_plain(text)
                title = not (log.began or log.told)
                statements = [text] if plain else cut(text, log.table, log.told, title)
                owners = [self._take(line, one, plain) for one in statements] or owners
            if raw.strip():
                owners[0].append(line)
        log.close_hand()
        self._lines_read = len(log.lines)

    def _is_plain(self, text: str) -> bool:
        """Whether it is a dealer's own line in its usual form, which needs no searching."""
        log = self._log
        if ": " in text or not log.began or log.told or not _PLAIN.fullmatch(text):
            return False
        folded = text.casefold()
        return not any(folded.startswith(key) for key in log.table.known)

    def _take(self, line: int, text: str, plain: bool) -> list[int]:
        """Read a statement, and give the list of lines that it belongs in."""
        try:
            return self._read_statement(line, text, plain)
        except UnreadLineError as error:
            with suppress(UnreadLineError):
                others = reworded(text, self._log.table, self._subject)
                if owners := [self._read_statement(line, other) for other in others]:
                    return owners[0]
            return self._log.report(line, text, str(error))

    def _read_statement(self, line: int, text: str, plain: bool = False) -> list[int]:
        log = self._log
        table = log.table
        if log.hand is not None and log.hand.cards_under_heading(text):
            return log.hand.lines
        if log.told and (lines := self._read_told(line, text)) is not None:
            return lines
        named = None if plain else table.split_name(text)
        if named is not None:
            return self._read_player(line, *named)
        word, rest = keyword_of(text)
        if word == "note" and rest and log.began:
            return self._note(line, rest)
        phrase = (
            match_table_phrase(text)
            if log.began and not plain and word not in ("table", "dealer", "tournament")
            else None
        )
        if phrase is not None:
            return self._add_all(line, phrase[1](line, phrase[0], table))
        if not log.began and is_title(word, rest) and not (log.told and reworded(text, table)):
            log.titles.append((line, text))
            return table.lines
        log.began = True
        if word == "hand":
            return log.start_hand(line, rest)
        if word == "table" and rest:
            return log.switch_table(rest)
        if (word in SETTINGS and (word != "folds" or rest)) or word == "rules":
            return log.change(line, word, rest)
        if word in HAND_WORDS:
            return self._read_hand_word(line, word, rest)
        raise UnreadLineError(why_unknown(table, word, text))

    def _read_hand_word(self, line: int, word: str, rest: str) -> list[int]:
        log = self._log
        hand, table = log.current_hand(line), log.table
        if word in ("seat", "pot", "rake", "bomb"):
            rest = _LAST_FIGURE.sub(lambda figure: table.in_chips(figure[0]), rest)
        READERS[word](hand, line, rest)
        if word == "seat":
            seat = hand.record.seats[-1]
            log.doubtful_newcomers.pop(seat.key, None)
            hand.record.before += log.race(line, seat.key)
        return hand.lines

    def _read_told(self, line: int, text: str) -> list[int] | None:
        """In a hand from memory, a player needs no seat, and the stakes no keyword."""
        log = self._log
        table, (word, rest) = log.table, keyword_of(text)
        if table.settings.game is None or word == "game":
            settings = told_game(table.settings, rest if word in ("game", "blinds") else text)
            if settings is not None:
                table.settings, log.began = settings, True
                return table.lines if log.hand is None else log.hand.lines
        name = None if word in TABLE_WORDS else teller_of(text)
        stacks = _STACKS.fullmatch(text)
        if name is not None or stacks or word in HAND_WORDS or match_table_phrase(text):
            log.began = True
            hand = log.hand or log.current_hand(line)
            if stacks is not None:
                figure = in_chips(stacks[1] or stacks[2], table.settings.big_blind())
                log.told_stacks[""] = Move(line, HAS, "", "", typed_amount(figure))
                return hand.lines
        if name is not None and not position_of(name) and not table.player_of(text):
            if nearest(name, table.players(), 0.8) is None:
                log.names.setdefault(name.casefold(), name)
                table.known.add(name.casefold())
        return None

    def _note(self, line: int, text: str) -> list[int]:
        log = self._log
        hand = log.hand or log.table.last
        if hand is None:
            return log.table.lines
        hand.add(Note(line, text))
        return hand.lines

    def _add_all(self, line: int, events: list[Event]) -> list[int]:
        hand = self._log.current_hand(line)
        for event in events:
            self._add(hand, event)
        return hand.lines

    def _read_player(self, line: int, name: str, words: str) -> list[int]:
        log = self._log
        log.began, self._subject, key = True, name.removeprefix(BY_PLACE), name.casefold()
        fact = log.table.fact(line, name, words)
        if isinstance(fact, Move) and fact.kind == HAS and log.told:
            log.told_stacks[name] = fact
            return log.current_hand(line).lines
        if isinstance(fact, Move):
            if name.startswith(BY_PLACE):
                raise UnreadLineError("Between hands, give a name or a seat, and not a position.")
            if fact.kind == BUY_IN:
                settings = log.table.settings
                fact = priced(fact, settings.terms, settings.tournament is not None)
            elif fact.kind == FINISH and log.table.settings.tournament is None:
                raise UnreadLineError("That needs a `tournament NAME` line.")
            log.names.setdefault(key, name)
            for race in log.race(line, key) if fact.kind == HAS else []:
                log.move(race)
            return log.move(fact)
        log.doubtful_newcomers.pop(key, None)
        hand = log.current_hand(line)
        self._add(hand, fact)
        if log.told and _EARLY.search(words):
            hand.early.append(name)
        if words.lower().startswith("decline"):
            settings = hand.settings or log.table.settings
            game = settings.played()
            if settings.variant is None and not (game and game.has_purchases):
                raise UnreadLineError(f"`declines` needs the setting `variant {BUYING_THE_RIVER}`.")
        return hand.lines

    def _add(self, hand: HandLines, event: Event) -> None:
        if isinstance(event, Post) and any(isinstance(e, Board) for e in hand.record.events):
            raise UnreadLineError("A post comes after the flop. Is a `hand` line missing?")
        counts = [move for move in hand.record.after if move.kind == HAS]
        if counts and isinstance(event, (Action, Gesture, Around, Award)):
            hand.record.after = [move for move in hand.record.after if move.kind != HAS]
            cause = "A stack is counted between hands. In a hand, write `is all-in for X`."
            hand.record.problems.unread.append(unread(counts[0].line, cause))
        hand.add(event)
        if isinstance(event, (Action, Gesture, Around)) and hand.settings is None:
            hand.settings = self._log.table.settings


def reader_of(chunk: Chunk, growing: bool = False) -> LogReader:
    """A `growing` log is one that is being dealt, and is read through `read_on`."""
    return LogReader(OpenLog(chunk, growing))


READER: Final = Reader(detect, lambda chunk: reader_of(chunk).read())
