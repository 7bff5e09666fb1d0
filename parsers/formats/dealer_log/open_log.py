"""A dealer log as far as it has been read: which table and which hand each thing belongs to."""

import re
from copy import copy
from dataclasses import replace
from datetime import time
from itertools import dropwhile
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.core.wording import did_you_mean, nearest
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    COLOR_UP,
    GAP,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    LIVE,
    LOAN,
    NEW_GAME,
    NEW_TERMS,
    PENALTY,
    REMOVAL,
    RENAME,
    RESULT,
    SWAP_SEATS,
    UNKNOWN_CHANGE,
    HandRecord,
    Move,
    new_record,
)
from handaudit.engine.table.charges import CHARGES
from handaudit.parsers.common.format import Chunk, unread
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.count_lines import CountLines, is_of_counts
from handaudit.parsers.formats.dealer_log.dates import read_time
from handaudit.parsers.formats.dealer_log.grammar.line import Jot
from handaudit.parsers.formats.dealer_log.hand import CARRIED, HandLines
from handaudit.parsers.formats.dealer_log.jotted.seating import seat_the_story
from handaudit.parsers.formats.dealer_log.jotted.story import settings_of
from handaudit.parsers.formats.dealer_log.settings import (
    HAND_FOR_HAND,
    NOTHING_SET,
    OF_A_TOURNAMENT,
    SETTINGS,
    with_setting,
)
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import (
    has_hand_line,
    is_jotted,
    setting_in_title,
)
from handaudit.parsers.formats.dealer_log.unread import Meant, meant_as

_HAND: Final = lazy_pattern(
    r"(?:no\.? ?|#)?([a-z]{0,4}\d[\w./-]{0,40}?)[:.,]?(?: (?:at |- )?\(?(.*?)\)?)?", re.IGNORECASE
)
_REMARK: Final = lazy_pattern(r"[ ,(-]*\b(?:last|final) hand\b\D*$", re.IGNORECASE)
_COMING_OR_GOING: Final = (BUY_IN, JOIN_TABLE, CASH_OUT)
_GO_ALONG: Final = (JOIN_TABLE, BUY_IN, COLOR_UP, HAS, PENALTY)
_BEFORE_THE_SEATS: Final = (
    *(BUY_IN, CASH_OUT, LOAN, CHANGE_SEAT, LEAVE_TABLE, PENALTY, REMOVAL),
    *(SWAP_SEATS, RENAME),
)


@mypyc_attr(serializable=True)
class OpenLog:
    """A method that places something gives the list of lines that its own line belongs in."""

    def __init__(self, chunk: Chunk, growing: bool) -> None:
        self.lines = chunk.text.split("\n")
        self.names: dict[str, str] = {}
        self.table = TableReading(None, NOTHING_SET, self.names)
        self.hand: HandLines | None = None
        self.began = False
        self.titles: list[tuple[int, str]] = []
        self.counts = CountLines(chunk.text) if is_of_counts(chunk.text) else None
        is_one_hand = not growing and self.counts is None and is_jotted(chunk.text)
        self.jot = Jot(chunk.text) if is_one_hand else None
        self._growing = growing
        self.doubtful_newcomers: dict[str, tuple[TableReading, Move, int]] = {}
        self._chunk = chunk
        self._tables: dict[str | None, TableReading] = {None: self.table}
        self._hands: list[HandLines] = []
        self._hands_read = 0
        self._clock: time | None = None
        self._needs_no_hand_line = self.jot is not None or not (
            growing or has_hand_line(chunk.text)
        )
        self._late_setting = 0
        self._colored_up: dict[str, int] = {}
        """The players who have not been counted since a colour-up, with its chip."""

    def carried_on(self, lines: list[str]) -> "OpenLog":
        """A copy for the hands to come, which can change nothing in this one."""
        log = copy(self)
        log.lines, log.names, log.titles = lines, dict(self.names), list(self.titles)
        log._tables = {key: table.copy(log.names) for key, table in self._tables.items()}
        log.table = log._tables[self.table.name and self.table.name.casefold()]
        log._hands, log.doubtful_newcomers = [], {}
        log._hands_read += len(self._hands)
        log._colored_up = dict(self._colored_up)
        return log

    def has_hands(self) -> bool:
        return bool(self._hands)

    def has_only_counts(self) -> bool:
        """A log that is being dealt is not all there, and is known by its lack of a game."""
        return self.counts is not None or (self._growing and self.table.settings.game is None)

    def has_cashed_out(self, key: str) -> bool:
        """Whether this is the last that was said of them since the latest hand."""
        table = self.table
        since = [*(table.last.record.after if table.last is not None else []), *table.moves]
        is_between_hands = self.hand is None or self._in_play()
        kinds = [move.kind for move in since if move.key == key and move.kind in _COMING_OR_GOING]
        return is_between_hands and kinds[-1:] == [CASH_OUT]

    def current_hand(self, line: int) -> HandLines:
        """The hand that a line of play belongs to. What looked like its end was then its middle."""
        if self.hand is None and self._needs_no_hand_line and not self._hands:
            self.start_hand(line, "")
        hand, table = self.hand, self.table
        if hand is None:
            raise UnreadLineError("This belongs in a hand, and no `hand` line comes before it.")
        record = hand.record
        if self._late_setting:
            cause = "A setting may stand only between hands, or before a hand's first action."
            record.problems.unread.append(unread(self._late_setting, cause))
            self._late_setting = 0
        if hand.settings is not None and table.settings.terms.hand_for_hand:
            # The announcement holds for the hand that is under way.
            hand.settings = SETTINGS[HAND_FOR_HAND](hand.settings, "on")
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

    def race(self, line: int, key: str) -> list[Move]:
        chip = self._colored_up.pop(key, None)
        return [] if chip is None else [Move(line, COLOR_UP, self.names[key], key, chip)]

    def allow_for_a_race(self, key: str) -> None:
        """A newcomer's chips may have been coloured up on the way from another dealer's table."""
        if self.table.settings.colored_up and self.table.name is not None:
            self._colored_up[key] = self.table.settings.colored_up

    def arrive(self, move: Move) -> list[int]:
        """A player comes from another table, whose own log may have said so already."""
        table, hand = self.table, self.hand
        if hand is not None and self._in_play():
            table.take_seats(hand)
        is_waiting = hand is None or self._in_play()
        moves = table.moves if hand is None or is_waiting else hand.record.before
        told = [at for at, one in enumerate(moves) if (one.kind, one.key) == (JOIN_TABLE, move.key)]
        if told and move.seat is not None:
            moves[told[-1]] = moves[told[-1]]._replace(seat=move.seat)
        elif not told:
            moves.append(move)
        if move.key not in self.names:
            self.names[move.key] = move.name
            self.allow_for_a_race(move.key)
        table.known.add(move.key)
        table.reseat(move)
        return table.lines if hand is None or is_waiting else hand.lines

    def _in_play(self) -> bool:
        hand = self.hand
        return hand is not None and (hand.record.void or hand.in_play)

    def move(self, move: Move) -> list[int]:
        table, hand = self.table, self.hand
        if hand is not None and self._in_play():
            table.take_seats(hand)
        if move.kind == BUY_IN and move.key not in table.known:
            if move.seat is None and move.sale is None and nearest(move.key, table.known, 0.8):
                self.doubtful_newcomers[move.key] = (table, move, len(self._hands))
            table.known.add(move.key)
        listed = hand is not None and not self._in_play() and bool(hand.record.seats)
        if listed and move.kind in _BEFORE_THE_SEATS:
            raise UnreadLineError(
                "After the seats, it is not clear whether they include this. "
                "Put it before the `hand` line."
            )
        if move.kind == BUY_IN and move.key not in table.seat_of:
            table.add_newcomer(move)
        table.reseat(move)
        if move.kind == CASH_OUT and move.amount is not None:
            self.doubtful_newcomers.pop(move.key, None)
        if move.kind == LEAVE_TABLE and not self._send_on(move):
            return table.lines
        follows = listed and (move.kind in CHARGES or move.kind == GAP)
        if hand is not None and not self._in_play() and not follows:
            hand.record.before.append(move)
            return hand.lines
        if table.last is None or table.moves:
            table.moves.append(move)
            if move.kind == BUY_IN:
                table.opened = table.opened or table.settings.day
            return table.lines
        table.last.record.after.append(move)
        return table.last.lines

    def _send_on(self, move: Move) -> bool:
        """Their lines that wait for a hand here go with them. False if they never played here."""
        typed = re.search(
            re.escape(move.other), self.lines[move.line - 1].partition("able")[2], re.IGNORECASE
        )
        name = typed[0] if typed else move.other
        there = self._tables.setdefault(
            name.casefold(), TableReading(name, self.table.settings, self.names)
        )
        arrival = move._replace(kind=JOIN_TABLE)
        there.known.add(move.key)
        there.reseat(arrival)
        here = self.table
        own = [one for one in here.moves if one.key == move.key and one.kind in _GO_ALONG]
        here.moves = [one for one in here.moves if one not in own]
        new = bool(own) and (own[0].kind == JOIN_TABLE or own[0] in here.newcomers)
        bought = [one._replace(seat=move.seat) for one in own if one.kind != JOIN_TABLE]
        if new and own[0].kind == BUY_IN:
            bought[0] = bought[0]._replace(sent_on=True)
            # They are as new there as here, and may be sent on again before they play.
            there.add_newcomer(bought[0])
        else:
            there.moves.append(arrival)
        there.moves += bought
        return not new

    def change(self, line: int, word: str, text: str) -> list[int]:
        table, hand = self.table, self.hand
        if not text:
            raise UnreadLineError(f"`{word}` needs a value.")
        in_play = self._in_play()
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        before, after = table.settings, with_setting(self._chunk, table.settings, word, text)
        if word == "date" and table.opened is not None and table.waiting_game()[1]:
            self._take_as_counts(table)
        table.settings = after
        if word in OF_A_TOURNAMENT:
            self._set_at_every_table(line, word, text)
        elif word in ("tournament", "date"):
            renamed = (before.tournament, before.day) != (after.tournament, after.day)
            if renamed and after.terms.hand_for_hand:
                table.settings = SETTINGS[HAND_FOR_HAND](table.settings, "off")
            # A second cash game on one day may be headed by the same date again.
            headed = renamed or (word == "date" and after.tournament is None)
            if headed and table.last is not None and (in_play or hand is None):
                # What follows belongs to the next game, and so do any terms just given.
                last = table.last.record
                last.after = list(dropwhile(lambda m: m.kind == NEW_TERMS, last.after[::-1]))[::-1]
                table.moves.append(Move(line, NEW_GAME, "", ""))
        if in_play:
            self._late_setting = self._late_setting or line
        return table.lines if hand is None or in_play else hand.lines

    def _take_as_counts(self, table: TableReading) -> None:
        """The moves that were waiting for a hand are a game of their own."""
        self.close_hand()
        first = next((move.line for move in table.moves if move.kind == BUY_IN), 1)
        record = HandRecord(
            "dealer-log", LIVE, first, CARRIED, table=table.name, file_lines=self.lines
        )
        counts = self._give_what_waits(table, record)
        counts.seal_as_counts(replace(table.settings, day=table.opened or table.settings.day))
        record.started, table.opened = table.time_of(record.day, None), None
        for move in record.after:
            self.doubtful_newcomers.pop(move.key, None)
        table.seat_of.clear()

    def _give_what_waits(self, table: TableReading, record: HandRecord) -> HandLines:
        hand = HandLines(record, self.names, table.known)
        record.before, record.problems.unread, hand.lines = table.moves, table.unread, table.lines
        if table.last is not None and not table.settings.carries_over:
            record.problems.unread, table.last.record.problems.stray = (
                record.problems.unread + table.last.record.problems.stray,
                [],
            )
        record.problems.remarks, table.remarks, hand.told = table.remarks, [], self.jot is not None
        table.moves, table.unread, table.lines, table.last = [], [], [], hand
        self._hands.append(hand)
        return hand

    def go_hand_for_hand(self, line: int, text: str) -> list[int]:
        """Unlike other settings, it may be announced in the middle of a hand."""
        table, hand = self.table, self.hand
        if table.settings.tournament is None:
            raise UnreadLineError("That needs a `tournament NAME` line.")
        in_play = self._in_play()
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        table.settings = SETTINGS[HAND_FOR_HAND](table.settings, text)
        self._set_at_every_table(line, HAND_FOR_HAND, text)
        return table.lines if hand is None or in_play else hand.lines

    def _set_at_every_table(self, line: int, word: str, text: str) -> None:
        own, name = self.table, self.table.settings.tournament
        if word == "prizes":
            own.settings = SETTINGS[word](own.settings, text)
            own.settings = replace(
                own.settings, terms=replace(own.settings.terms, prizes_line=line)
            )
            if own.last is not None and not own.moves and name is not None:
                self.move(Move(line, NEW_TERMS, "", "", terms=own.settings.terms))
        for table in self._tables.values():
            if table is own or (name is not None and table.settings.tournament == name):
                table.settings = replace(
                    SETTINGS[word](table.settings, text), terms=own.settings.terms
                )
                if word == "color up":
                    self._colored_up |= dict.fromkeys(table.known, table.settings.colored_up)

    def switch_table(self, name: str) -> list[int]:
        self.close_hand()
        old = self.table
        self.table = self._tables.setdefault(
            name.casefold(), TableReading(name, old.settings, self.names)
        )
        if old.last is None and old is not self.table and (old.name is None or old.unread):
            # Nothing was played at the old table, so what was said there was meant for this one.
            self.table.take_over(old)
        return self.table.lines

    def start_hand(self, line: int, text: str) -> list[int]:
        self.close_hand()
        table = self.table
        record = new_record("dealer-log", LIVE, line, CARRIED)
        record.table, record.file_lines = table.name, self.lines
        hand = self.hand = self._give_what_waits(table, record)
        self._clock = table.opened = None
        return self.number_the_hand(hand, text)

    def number_the_hand(self, hand: HandLines, text: str) -> list[int]:
        heading = _HAND.fullmatch(text[:200])
        if text and heading is None:
            raise UnreadLineError("Write it like `hand 12` or `hand 12 19:42`.")
        if heading is not None:
            hand.record.number = heading[1]
            clock = heading[2] or ""
            clock = clock if clock[-1:].isdecimal() else _REMARK.sub("", clock)
            self._clock = read_time(clock) if clock else None
        return hand.lines

    def close_hand(self) -> None:
        hand, table = self.hand, self.table
        self.hand, self._late_setting = None, 0
        if hand is None:
            return
        record = hand.record
        table.take_seats(hand)
        record.problems.asides = hand.asides
        unlogged = [m.line for m in record.before + record.after if m.kind in (RESULT, GAP)]
        if unlogged and unlogged[-1] > record.line and not record.events and not self._growing:
            # The hand has a heading, but its play was not logged.
            record.void, record.void_line = True, unlogged[-1]
        if self.jot is not None:
            record.table, hand.settings = table.name, settings_of(self.jot, record, table.settings)
        hand.seal(table.settings)
        if self.jot is not None:
            seat_the_story(record, self.jot)
        for line, title in self.titles:
            if word := setting_in_title(title, hand.settings or table.settings):
                cause = f"This is read as a title, and sets nothing. To apply it, write `{word}`."
                record.problems.remarks.append(unread(line, cause))
        self.titles = []
        record.started = table.time_of(record.day, self._clock)
        record.timed = self._clock is not None

    def report(
        self, line: int, text: str, cause: str, marked: range = range(0), meant: Meant | None = None
    ) -> list[int]:
        """Give an unread line to the hand that it is most likely part of."""
        table, hand = self.table, self.hand
        if "at this table." in cause and self._carries_on_without_seats():
            cause += " A log that carries on from another must list the seats in its first hand."
        finding, in_play = replace(unread(line, cause), marked=marked), self._in_play()
        self.began = True
        if self.jot is not None:
            hand = self.current_hand(line)
            hand.record.problems.unread.append(finding)
            return hand.lines
        meant, word = (meant, None) if meant else meant_as(table, text)
        if self.counts is not None and meant is Meant.NOTHING and re.search(r"\d", text):
            # With no hands to check the money against, any figure may be a part of it.
            meant = Meant.MOVE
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
                self.move(Move(line, UNKNOWN_CHANGE, player, player.casefold()))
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

    def _carries_on_without_seats(self) -> bool:
        if not self._hands or self._hands_read or self.jot is not None:
            return False
        first = self._hands[0].record
        number = first.number or ""
        later = number.isdecimal() and number.lstrip("0") not in ("", "1")
        placed = any(move.seat is not None for move in first.before)
        return later and not placed and not first.seats and not self._hands[-1].record.seats

    def _take_the_last_counts(self) -> None:
        has_hands = any(not hand.record.counts_only for hand in self._hands)
        for table in self._tables.values():
            has_money = any(move.kind == BUY_IN for move in table.moves)
            is_begun = not has_hands and (has_money or (self.counts and table.unread))
            if table.settings.tournament is None and (is_begun or table.waiting_game()[0]):
                self._take_as_counts(table)

    def _pass_names_back(self) -> None:
        """A player who changes their name is one person in the game's books."""
        names: dict[tuple[str | None, object], dict[str, str]] = {}
        for hand in reversed(self._hands):
            record = hand.record
            later = names.get((record.table, record.day), {})
            for move in reversed(record.before + record.after):
                if move.kind == RENAME:
                    later = later | {move.key: later.get(move.other.casefold(), move.other)}
            if later:
                record.later_names = names[record.table, record.day] = later

    def finish(self) -> list[HandRecord]:
        if not self._growing:
            self._take_the_last_counts()
        self._pass_names_back()
        if not self._hands or (self.jot is not None and self.jot.is_only_a_heading):
            first = next(
                (finding for table in self._tables.values() for finding in table.unread), None
            )
            cause = "the log has no `hand` line" + (f". {first.message}" if first else "")
            raise FileError(self._chunk.source, cause, first.line if first else None)
        for table, move, hands_before in self.doubtful_newcomers.values():
            others = [self.names[key] for key in table.known if key != move.key]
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
        return self.records()

    def records(self) -> list[HandRecord]:
        return [hand.finished(place) for place, hand in enumerate(self._hands, self._hands_read)]
