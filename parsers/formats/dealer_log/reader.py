"""Reading a dealer log: which table and which hand each line belongs to."""

import re
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import time
from functools import partial
from itertools import dropwhile
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.wording import did_you_mean, nearest
from handaudit.engine.record.events import Action, Award, Board, Event, Post, Remark
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    COLOR_UP,
    FINISH,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    LOAN,
    NEW_GAME,
    NEW_TERMS,
    PAYMENT,
    UNKNOWN_CHANGE,
    HandRecord,
    Move,
)
from handaudit.engine.record.spoken import BY_PLACE, Around, Gesture
from handaudit.engine.table.charges import CHARGES
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, Reader, unread
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.common.records import line_too_long
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.cutting import cut, keyword_of
from handaudit.parsers.formats.dealer_log.dates import read_time
from handaudit.parsers.formats.dealer_log.from_memory import (
    has_hand_line,
    in_the_third_person,
    is_told,
    may_be_play,
    seat_the_story,
    teller_of,
)
from handaudit.parsers.formats.dealer_log.hand import CARRIED, HandLines
from handaudit.parsers.formats.dealer_log.rewording import reworded
from handaudit.parsers.formats.dealer_log.settings import (
    OF_A_TOURNAMENT,
    SETTINGS,
    Settings,
    told_game,
    with_rules,
)
from handaudit.parsers.formats.dealer_log.statements import (
    in_chips,
    position_of,
)
from handaudit.parsers.formats.dealer_log.table import Table
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.terms import priced
from handaudit.parsers.formats.dealer_log.text import (
    TABLE_WORDS,
    detect,
    is_title,
    setting_in_title,
    tidy,
)
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS, Meant, meant_as, why_unknown

_HAND: Final = re.compile(
    r"(?:no\.? ?|#)?([a-z]{0,4}\d[\w./-]{0,40}?)[:.,]?(?: (?:at |- )?\(?(.*?)\)?)?", re.IGNORECASE
)
_REMARK: Final = re.compile(r"[ ,(-]*\b(?:last|final) hand\b\D*$", re.IGNORECASE)
_EARLY: Final = re.compile(r"\b(?:out of turn|oot)\b", re.IGNORECASE)
_GO_ALONG: Final = (JOIN_TABLE, BUY_IN, COLOR_UP, HAS)
_STACKS: Final = re.compile(
    r"(?:effective )?stacks?:? (\S+)(?: effective| each| deep)?|(\S+) (?:effective|eff|deep)",
    re.IGNORECASE,
)


@mypyc_attr(serializable=True)
class LogReader:
    def __init__(self, chunk: Chunk, growing: bool = False) -> None:
        """A `growing` log is one that is being dealt, and is read through `read_on`."""
        self._chunk = chunk
        self._lines = chunk.text.split("\n")
        self._names: dict[str, str] = {}
        self._table = Table(None, Settings(), self._names)
        self._tables: dict[str | None, Table] = {None: self._table}
        self._hands: list[HandLines] = []
        self._hand: HandLines | None = None
        self._clock: time | None = None
        self._began = False
        self._titles: list[tuple[int, str]] = []
        self._told = not growing and is_told(chunk.text)
        self._told_stacks: dict[str, Move] = {}
        self._needs_no_hand_line = not growing and not has_hand_line(chunk.text)
        self._lines_read = self._hands_read = 0
        self._late_setting = 0
        self._subject: str | None = None
        self._doubtful_newcomers: dict[str, tuple[Table, Move, int]] = {}
        self._colored_up: dict[str, int] = {}
        """The players who have not been counted since a colour-up, with its chip."""

    def read(self) -> list[HandRecord]:
        self._read_lines()
        return self._finish()

    @property
    def table(self) -> Table:
        return self._table

    def read_on(self, lines: list[str], to_the_end: bool) -> tuple["LogReader", list[HandRecord]]:
        """The hands of the lines that are new, and the reader that has read them. This one is left
        as it was. Unless the lines go `to_the_end`, the next must be a `hand` line."""
        reader = copy(self)
        reader._lines, reader._names, reader._titles = lines, dict(self._names), list(self._titles)
        reader._tables = {key: table.copy(reader._names) for key, table in self._tables.items()}
        reader._table = reader._tables[self._table.name and self._table.name.casefold()]
        reader._hands, reader._doubtful_newcomers = [], {}
        reader._hands_read += len(self._hands)
        reader._colored_up = dict(self._colored_up)
        reader._read_lines()
        return reader, reader._finish() if to_the_end and reader._hands else reader._records()

    def _read_lines(self) -> None:
        for line, raw in enumerate(self._lines[self._lines_read :], self._lines_read + 1):
            owners = [self._table.lines if self._hand is None else self._hand.lines]
            if len(raw) > limits.LINE:
                owners = [self._report(line, tidy(raw[:200], set()), line_too_long(), Meant.PLAY)]
            elif text := tidy(raw, self._table.known):
                text = in_the_third_person(text) if self._told else text
                self._subject = None
                statements = cut(text, self._table, self._told, not (self._began or self._told))
                owners = [self._take(line, one) for one in statements] or owners
            if raw.strip():
                owners[0].append(line)
        self._close_hand()
        self._lines_read = len(self._lines)

    def _take(self, line: int, text: str) -> list[int]:
        """Read a statement, and give the list of lines that it belongs in."""
        try:
            return self._read_statement(line, text)
        except UnreadLineError as error:
            with suppress(UnreadLineError):
                others = reworded(text, self._table, self._subject)
                if owners := [self._read_statement(line, other) for other in others]:
                    return owners[0]
            return self._report(line, text, str(error))

    def _read_statement(self, line: int, text: str) -> list[int]:
        table = self._table
        if self._hand is not None and self._hand.cards_under_heading(text):
            return self._hand.lines
        if self._told and (lines := self._read_told(line, text)) is not None:
            return lines
        named = table.split_name(text)
        if named is not None:
            return self._read_player(line, *named)
        word, rest = keyword_of(text)
        if word == "note" and rest and self._began:
            return self._note(line, rest)
        phrase = (
            match_table_phrase(text)
            if self._began and word not in ("table", "dealer", "tournament")
            else None
        )
        if phrase is not None:
            return self._add_all(line, phrase[1](line, phrase[0], table))
        if not self._began and is_title(word, rest) and not (self._told and reworded(text, table)):
            self._titles.append((line, text))
            return table.lines
        self._began = True
        if word == "hand":
            return self._start_hand(line, rest)
        if word == "table" and rest:
            return self._switch_table(rest)
        if (word in SETTINGS and (word != "folds" or rest)) or word == "rules":
            return self._set(line, word, rest)
        if word in HAND_WORDS:
            hand = self._current_hand(line)
            hand.readers[word](line, rest)
            if word == "seat":
                seat = hand.record.seats[-1]
                self._doubtful_newcomers.pop(seat.key, None)
                hand.record.before += self._race(line, seat.key)
            return hand.lines
        raise UnreadLineError(why_unknown(table, word, text))

    def _read_told(self, line: int, text: str) -> list[int] | None:
        """In a hand from memory, a player needs no seat, and the stakes no keyword."""
        table, (word, rest) = self._table, keyword_of(text)
        if table.settings.game is None or word == "game":
            settings = told_game(table.settings, rest if word in ("game", "blinds") else text)
            if settings is not None:
                table.settings, self._began = settings, True
                return table.lines if self._hand is None else self._hand.lines
        name = None if word in TABLE_WORDS else teller_of(text)
        stacks = _STACKS.fullmatch(text)
        if name is not None or stacks or word in HAND_WORDS or match_table_phrase(text):
            self._began = True
            hand = self._hand or self._current_hand(line)
            if stacks is not None:
                figure = in_chips(stacks[1] or stacks[2], table.settings.big_blind())
                self._told_stacks[""] = Move(line, HAS, "", "", typed_amount(figure))
                return hand.lines
        if name is not None and not position_of(name) and not table.player_of(text):
            if nearest(name, table.players(), 0.8) is None:
                self._names.setdefault(name.casefold(), name)
                table.known.add(name.casefold())
        return None

    def _note(self, line: int, text: str) -> list[int]:
        hand = self._hand or self._table.last
        if hand is None:
            return self._table.lines
        hand.add(Remark(line, text=f"Note: {text}"))
        return hand.lines

    def _add_all(self, line: int, events: list[Event]) -> list[int]:
        hand = self._current_hand(line)
        for event in events:
            self._add(hand, event)
        return hand.lines

    def _current_hand(self, line: int) -> HandLines:
        """The hand that a line of play belongs to. What looked like its end was then its middle."""
        if self._hand is None and self._needs_no_hand_line and not self._hands:
            self._start_hand(line, "")
        hand, table = self._hand, self._table
        if hand is None:
            raise UnreadLineError("This belongs in a hand, and no `hand` line comes before it.")
        record = hand.record
        if self._late_setting:
            cause = "A setting may stand only between hands, or before a hand's first action."
            record.problems.unread.append(unread(self._late_setting, cause))
            self._late_setting = 0
        record.problems.stray += hand.asides
        hand.asides = []
        if record.problems.stray:
            record.problems.unread, record.problems.stray = (
                record.problems.unread + record.problems.stray,
                [],
            )
            hand.lines += table.lines
            table.lines = []
            if hand.settings is not None:
                table.settings = replace(table.settings, in_doubt=hand.settings.in_doubt)
        return hand

    def _read_player(self, line: int, name: str, words: str) -> list[int]:
        self._began, self._subject, key = True, name.removeprefix(BY_PLACE), name.casefold()
        fact = self._table.fact(line, name, words)
        if isinstance(fact, Move) and fact.kind == HAS and self._told:
            self._told_stacks[name] = fact
            return self._current_hand(line).lines
        if isinstance(fact, Move):
            if name.startswith(BY_PLACE):
                raise UnreadLineError("Between hands, give a name or a seat, and not a position.")
            if fact.kind == BUY_IN:
                settings = self._table.settings
                fact = priced(fact, settings.terms, settings.tournament is not None)
            elif fact.kind == FINISH and self._table.settings.tournament is None:
                raise UnreadLineError("That needs a `tournament NAME` line.")
            self._names.setdefault(key, name)
            for race in self._race(line, key) if fact.kind == HAS else []:
                self._move(race)
            return self._move(fact)
        self._doubtful_newcomers.pop(key, None)
        hand = self._current_hand(line)
        self._add(hand, fact)
        hand.early += [name] * bool(self._told and _EARLY.search(words))
        if (
            words.lower().startswith("decline")
            and (hand.settings or self._table.settings).variant is None
        ):
            raise UnreadLineError(f"`declines` needs the setting `variant {BUYING_THE_RIVER}`.")
        return hand.lines

    def _race(self, line: int, key: str) -> list[Move]:
        chip = self._colored_up.pop(key, None)
        return [] if chip is None else [Move(line, COLOR_UP, self._names[key], key, chip)]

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
            hand.settings = self._table.settings

    def _in_play(self) -> bool:
        hand = self._hand
        return hand is not None and (hand.record.void or hand.in_play)

    def _move(self, move: Move) -> list[int]:
        table, hand = self._table, self._hand
        if move.kind in (PAYMENT, LOAN):
            move = replace(move, other=table.named(move.other))
            if move.other == move.name or move.other.startswith(BY_PLACE):
                raise UnreadLineError("Give the name of another player.")
        if hand is not None and self._in_play():
            hand.take_seats(table.seat_of)
        if move.kind == BUY_IN and move.key not in table.known:
            if move.seat is None and move.sale is None and nearest(move.key, table.known, 0.8):
                self._doubtful_newcomers[move.key] = (table, move, len(self._hands))
            table.known.add(move.key)
        listed = hand is not None and not self._in_play() and bool(hand.record.seats)
        if listed and move.kind in (BUY_IN, CASH_OUT, LOAN, CHANGE_SEAT, LEAVE_TABLE):
            raise UnreadLineError(
                "After the seats, it is not clear whether they include this. "
                "Put it before the `hand` line."
            )
        if move.kind == BUY_IN and move.key not in table.seat_of:
            table.newcomers = (*table.newcomers[-limits.SEATS :], move)
        table.reseat(move)
        if move.kind == LEAVE_TABLE and not self._send_on(move):
            return table.lines
        if hand is not None and not self._in_play() and not (listed and move.kind in CHARGES):
            hand.record.before.append(move)
            return hand.lines
        if table.last is None or table.moves:
            table.moves.append(move)
            return table.lines
        table.last.record.after.append(move)
        return table.last.lines

    def _send_on(self, move: Move) -> bool:
        """Their lines that wait for a hand here go with them. False if they never played here."""
        typed = re.search(
            re.escape(move.other), self._lines[move.line - 1].partition("able")[2], re.IGNORECASE
        )
        name = typed[0] if typed else move.other
        there = self._tables.setdefault(
            name.casefold(), Table(name, self._table.settings, self._names)
        )
        arrival = replace(move, kind=JOIN_TABLE)
        there.known.add(move.key)
        there.reseat(arrival)
        here = self._table
        own = [one for one in here.moves if one.key == move.key and one.kind in _GO_ALONG]
        here.moves = [one for one in here.moves if one not in own]
        new = bool(own) and (own[0].kind == JOIN_TABLE or own[0] in here.newcomers)
        bought = [replace(one, seat=move.seat) for one in own if one.kind != JOIN_TABLE]
        there.moves += bought if new and own[0].kind == BUY_IN else [arrival, *bought]
        return not new

    def _set(self, line: int, word: str, text: str) -> list[int]:
        table, hand = self._table, self._hand
        if not text:
            raise UnreadLineError(f"`{word}` needs a value.")
        in_play = self._in_play()
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        change = partial(with_rules, self._chunk) if word == "rules" else SETTINGS[word]
        before, after = table.settings, change(table.settings, text)
        table.settings = replace(
            after, broken=tuple(item for item in after.broken if item[0] != word)
        )
        if word in OF_A_TOURNAMENT:
            self._set_at_every_table(line, word, text)
        elif word == "tournament" or (word == "date" and after.tournament is not None):
            renamed = (before.tournament, before.day) != (after.tournament, after.day)
            if renamed and table.last is not None and (in_play or hand is None):
                # What follows belongs to the next game, and so do any terms just given.
                last = table.last.record
                last.after = list(dropwhile(lambda m: m.kind == NEW_TERMS, last.after[::-1]))[::-1]
                table.moves.append(Move(line, NEW_GAME, "", ""))
        if in_play:
            self._late_setting = self._late_setting or line
        return table.lines if hand is None or in_play else hand.lines

    def _set_at_every_table(self, line: int, word: str, text: str) -> None:
        own, name = self._table, self._table.settings.tournament
        if word == "prizes":
            own.settings = SETTINGS[word](own.settings, text)
            own.settings = replace(
                own.settings, terms=replace(own.settings.terms, prizes_line=line)
            )
            if own.last is not None and not own.moves and name is not None:
                self._move(Move(line, NEW_TERMS, "", "", terms=own.settings.terms))
        for table in self._tables.values():
            if table is own or (name is not None and table.settings.tournament == name):
                table.settings = replace(
                    SETTINGS[word](table.settings, text), terms=own.settings.terms
                )
                if word == "color up":
                    self._colored_up |= dict.fromkeys(table.known, table.settings.colored_up)

    def _switch_table(self, name: str) -> list[int]:
        self._close_hand()
        old = self._table
        self._table = self._tables.setdefault(
            name.casefold(), Table(name, old.settings, self._names)
        )
        if old.last is None and old is not self._table and (old.name is None or old.unread):
            # Nothing was played at the old table, so what was said there was meant for this one.
            self._table.take_over(old)
        return self._table.lines

    def _start_hand(self, line: int, text: str) -> list[int]:
        self._close_hand()
        table = self._table
        record = HandRecord(
            "dealer-log", "live", line, CARRIED, table=table.name, file_lines=self._lines
        )
        hand = self._hand = HandLines(record, self._names, table.known)
        record.before, record.problems.unread, hand.lines = table.moves, table.unread, table.lines
        if table.last is not None and not table.settings.carries_over:
            record.problems.unread, table.last.record.problems.stray = (
                record.problems.unread + table.last.record.problems.stray,
                [],
            )
        record.problems.remarks, table.remarks, hand.told = table.remarks, [], self._told
        table.moves, table.unread, table.lines, table.last = [], [], [], hand
        self._hands.append(hand)
        self._clock = None
        heading = _HAND.fullmatch(text[:200])
        if text and heading is None:
            raise UnreadLineError("Write it like `hand 12` or `hand 12 19:42`.")
        if heading is not None:
            record.number = heading[1]
            clock = _REMARK.sub("", heading[2] or "")
            self._clock = read_time(clock) if clock else None
        return hand.lines

    def _close_hand(self) -> None:
        hand, table = self._hand, self._table
        self._hand, self._late_setting = None, 0
        if hand is None:
            return
        record = hand.record
        hand.take_seats(table.seat_of)
        record.problems.asides = hand.asides
        settings = hand.settings or table.settings
        if hand.told and settings.game is None:
            hand.settings = replace(settings, game="holdem", sizes=(1, 2))
        hand.seal(table.settings)
        if hand.told and not record.problems.unread and record.problems.unsupported is None:
            seat_the_story(record, self._told_stacks, hand.early, settings.game is not None)
        for line, title in self._titles:
            if hand.told and may_be_play(title):
                record.problems.remarks.append(unread(line, "This is not understood."))
            elif word := setting_in_title(title, hand.settings or table.settings):
                cause = f"This is read as a title, and sets nothing. To apply it, write `{word}`."
                record.problems.remarks.append(unread(line, cause))
        self._titles = []
        record.started = table.time_of(record.day, self._clock)

    def _report(self, line: int, text: str, cause: str, meant: Meant | None = None) -> list[int]:
        """Give an unread line to the hand that it is most likely part of."""
        table, hand = self._table, self._hand
        finding, in_play = unread(line, cause), self._in_play()
        self._began = True
        meant, word = (meant, None) if meant else meant_as(table, text)
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        if word in ("prizes", "bounty"):
            # The hands do not depend on it, but no prize can be worked out.
            self._set_at_every_table(line, "prizes", "none")
            (table.remarks if hand is None else hand.record.problems.remarks).append(finding)
            return table.lines if hand is None else hand.lines
        player, figures = table.player_of(text), any(map(str.isdecimal, text))
        stakes = word not in ("date", "dealer", "hand") if meant is Meant.SETTING else figures
        if player is None and meant in (Meant.SETTING, Meant.NOTHING) and stakes:
            table.settings = replace(table.settings, in_doubt=True)
        if word in ("variant", "rules") or (word == "game" and table.settings.game is None):
            table.settings = replace(
                table.settings, broken=(*table.settings.broken[-2:], (word, finding))
            )
        if meant is Meant.NOTHING and (hand is None or in_play):
            if player is not None and figures:
                self._move(Move(line, UNKNOWN_CHANGE, player, player.casefold()))
            (table.remarks if hand is None else hand.asides).append(finding)
            return table.lines if hand is None else hand.lines
        if hand is None:
            table.unread.append(finding)
            return table.lines
        if meant is Meant.PLAY or not in_play:
            hand.record.problems.unread.append(finding)
            return hand.lines
        hand.record.problems.stray.append(finding)
        return table.lines

    def _finish(self) -> list[HandRecord]:
        if not self._hands:
            first = next(
                (finding for table in self._tables.values() for finding in table.unread), None
            )
            cause = "the log has no `hand` line" + (f". {first.message}" if first else "")
            raise FileError(self._chunk.source, cause, first.line if first else None)
        for table, move, hands_before in self._doubtful_newcomers.values():
            others = [self._names[key] for key in table.known if key != move.key]
            hint = did_you_mean(move.name, others)
            cause = f"{move.name} buys in, but never plays.{hint} A new player needs `seat N`."
            later = [hand for hand in self._hands[hands_before:] if hand.record.table == table.name]
            (later or self._hands[-1:])[0].record.problems.unread.append(unread(move.line, cause))
        for table in self._tables.values():
            last = table.last or self._hands[-1]
            last.record.problems.unread += table.unread
            last.record.problems.remarks += table.remarks
            last.record.closing += tuple(table.moves)
            last.lines += table.lines
            last.record.open_ended = True
        return self._records()

    def _records(self) -> list[HandRecord]:
        return [hand.finished(place) for place, hand in enumerate(self._hands, self._hands_read)]


READER: Final = Reader(detect, lambda chunk: LogReader(chunk).read())
