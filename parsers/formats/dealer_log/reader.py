"""Reading a dealer log: which table and which hand each line belongs to."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Final

from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.core.wording import did_you_mean, nearest, quoted
from handaudit.engine.record.events import Action, Board, Event, Post
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT, HandRecord, Move
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, Reader, unread
from handaudit.parsers.common.records import check_counts, fingerprint, line_too_long
from handaudit.parsers.config.rules_file import load_rules, rules_from_yaml, rules_to_yaml
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.dates import is_past_midnight, read_time
from handaudit.parsers.formats.dealer_log.hand import CARRIED, HandLines
from handaudit.parsers.formats.dealer_log.phrases import VERBS, match_phrase, read_phrase, verb_of
from handaudit.parsers.formats.dealer_log.settings import SETTINGS, Settings
from handaudit.parsers.formats.dealer_log.text import (
    TABLE_WORDS,
    detect,
    is_title,
    setting_in_title,
    tidy,
)

_KEYWORD: Final = re.compile(
    r"(bring[ -]?in|[3-7](?:rd|th)(?= street)|[a-z]{1,12})(?: ?:|(?![a-z])) ?(.*)", re.IGNORECASE
)
_SPELT_OUT: Final = {
    "bring in": "bring-in",
    "bringin": "bring-in",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "6th": "sixth",
    "7th": "seventh",
}
_HAND: Final = re.compile(
    r"(?:no\.? ?|#)?([a-z]{0,4}\d[\w./-]{0,40}?)[:.,]?(?: (?:at |- )?\(?(.*?)\)?)?", re.IGNORECASE
)
_HAND_WORDS: Final = tuple(HandLines(HandRecord("", "", 0, CARRIED), {}, set()).readers)
_MOVE_VERBS: Final = VERBS[-4:]


class _Table:
    def __init__(self, name: str | None, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.seat_of: dict[str, int] = {}
        self.known: set[str] = set()
        self.last: HandLines | None = None
        self.last_day: date | None = None
        self.clock: datetime | None = None
        self.moves: list[Move] = []
        self.lines: list[int] = []
        self.unread: list[Finding] = []
        """These three are waiting for the table's next hand."""


class _LogReader:
    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self._lines = chunk.text.split("\n")
        self._names: dict[str, str] = {}
        self._table = _Table(None, Settings())
        self._tables: dict[str | None, _Table] = {None: self._table}
        self._hands: list[HandLines] = []
        self._hand: HandLines | None = None
        self._clock: time | None = None
        self._began = False
        self._titles: list[tuple[int, str]] = []
        self._late_setting = 0
        self._doubtful_newcomers: dict[str, tuple[_Table, Move, int]] = {}

    def read(self) -> list[HandRecord]:
        for line, raw in enumerate(self._lines, 1):
            text = tidy(raw[: limits.LINE + 1], self._table.known)
            owner = self._table.lines if self._hand is None else self._hand.lines
            try:
                if len(raw) > limits.LINE:
                    raise UnreadLineError(line_too_long())
                if text:
                    owner = self._read_line(line, text)
            except UnreadLineError as error:
                owner = self._report(line, text, str(error))
            if raw.strip():
                owner.append(line)
        self._close_hand()
        return self._finish()

    def _read_line(self, line: int, text: str) -> list[int]:
        """Read a line, and give the list of lines that it belongs in."""
        named = self._split_name(text)
        if named is not None:
            return self._read_player(line, *named)
        keyword = _KEYWORD.fullmatch(text)
        word, rest = (keyword[1].lower(), keyword[2]) if keyword else ("", text)
        word = _SPELT_OUT.get(word, word)
        if not self._began and is_title(word, rest):
            self._titles.append((line, text))
            return self._table.lines
        self._began = True
        if word == "hand":
            return self._start_hand(line, rest)
        if word == "table" and rest:
            return self._switch_table(rest)
        if word in SETTINGS or word == "rules":
            return self._set(line, word, rest)
        if word in _HAND_WORDS:
            hand = self._current_hand()
            hand.readers[word](line, rest)
            if word == "seat":
                self._doubtful_newcomers.pop(hand.record.seats[-1].key, None)
            return hand.lines
        raise UnreadLineError(self._why_unknown(word, text))

    def _split_name(self, text: str) -> tuple[str, str] | None:
        """The name that a line starts with, and the rest. Only a buy-in can bring a new name."""
        known = self._table.known
        head = text[:220]
        for at in [at for at in range(len(head) - 1, 0, -1) if head[at] == ":"]:
            if text[:at].rstrip().casefold() in known:
                return text[:at].rstrip(), text[at + 1 :].strip()
        for at in [at for at in range(len(head) - 1, 0, -1) if head[at] == " "]:
            if text[:at].casefold() in known and match_phrase(text[at + 1 :]):
                return text[:at], text[at + 1 :]
        newcomer = re.fullmatch(r"(.{1,200}?)(?: ?: ?| )(buys?[ -]?in .*)", text, re.IGNORECASE)
        return (newcomer[1], newcomer[2]) if newcomer else None

    def _why_unknown(self, word: str, text: str) -> str:
        names = [self._names[key] for key in self._table.known]
        name, colon, words = text.rpartition(":")
        if colon and match_phrase(words.strip()):
            return f"{quoted(name)} is not at this table.{did_you_mean(name, names, 0)}"
        player = self._player_of(text)
        if player is not None:
            read_phrase(0, player, text[len(player) + 1 :])
        first = word or text.partition(" ")[0]
        hint = did_you_mean(first, [*TABLE_WORDS, *_HAND_WORDS, *names], 0.4)
        return f"{quoted(first)} is not a keyword or a player at this table.{hint}"

    def _player_of(self, text: str) -> str | None:
        folded = text.casefold()
        keys = [key for key in self._table.known if folded.startswith((f"{key} ", f"{key}:"))]
        return self._names[max(keys, key=len)] if keys else None

    def _current_hand(self) -> HandLines:
        """The hand that a line of play belongs to. What looked like its end was then its middle."""
        hand, table = self._hand, self._table
        if hand is None:
            raise UnreadLineError("This belongs in a hand, and no `hand` line comes before it.")
        record = hand.record
        if self._late_setting:
            cause = "A setting may stand only between hands, or before a hand's first action."
            record.problems.unread.append(unread(self._late_setting, cause))
            self._late_setting = 0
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
        self._began = True
        key = name.casefold()
        fact = read_phrase(line, self._names.setdefault(key, name), words)
        if isinstance(fact, Move):
            return self._move(fact)
        self._doubtful_newcomers.pop(key, None)
        hand = self._current_hand()
        self._add(hand, fact)
        if (
            words.lower().startswith("decline")
            and (hand.settings or self._table.settings).variant is None
        ):
            raise UnreadLineError(f"`declines` needs the setting `variant {BUYING_THE_RIVER}`.")
        return hand.lines

    def _add(self, hand: HandLines, event: Event) -> None:
        if isinstance(event, Post) and any(isinstance(e, Board) for e in hand.record.events):
            raise UnreadLineError("A post comes after the flop. Is a `hand` line missing?")
        hand.add(event)
        if isinstance(event, Action) and hand.settings is None:
            hand.settings = self._table.settings

    def _in_play(self) -> bool:
        hand = self._hand
        return hand is not None and (
            hand.record.void
            or any(isinstance(event, Action | Board) for event in hand.record.events)
        )

    def _move(self, move: Move) -> list[int]:
        table, hand = self._table, self._hand
        if hand is not None and self._in_play():
            hand.take_seats(table.seat_of)
        if move.kind == BUY_IN and move.key not in table.known:
            if move.seat is None and nearest(move.key, table.known, 0.8):
                self._doubtful_newcomers[move.key] = (table, move, len(self._hands))
            table.known.add(move.key)
        if move.kind == BUY_IN:
            free = max(table.seat_of.values(), default=0) + 1
            seat = table.seat_of.get(move.key, free) if move.seat is None else move.seat
            table.seat_of[move.key] = seat
        elif move.kind == CASH_OUT:
            if table.seat_of.pop(move.key, None) is None:
                raise UnreadLineError(f"{move.name} has already left the table.")
        if hand is not None and not self._in_play():
            if hand.record.seats and move.kind in (BUY_IN, CASH_OUT):
                raise UnreadLineError(
                    "After the seats, it is not clear whether their stacks include this. "
                    "Put it before the `hand` line."
                )
            hand.record.before.append(move)
            return hand.lines
        if table.last is None:
            table.moves.append(move)
            return table.lines
        table.last.record.after.append(move)
        return table.last.lines

    def _set(self, line: int, word: str, text: str) -> list[int]:
        table, hand = self._table, self._hand
        if not text:
            raise UnreadLineError(f"`{word}` needs a value.")
        in_play = self._in_play()
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        change = self._with_rules if word == "rules" else SETTINGS[word]
        after = change(table.settings, text)
        table.settings = replace(
            after, broken=tuple(item for item in after.broken if item[0] != word)
        )
        if in_play:
            self._late_setting = self._late_setting or line
        return table.lines if hand is None or in_play else hand.lines

    def _with_rules(self, settings: Settings, name: str) -> Settings:
        chunk = self._chunk
        if name in chunk.rule_files:
            return replace(settings, rules=rules_from_yaml(chunk.rule_files[name], name))
        try:
            if chunk.folder is None and name.lower() not in PRESETS:
                raise FileError(name, "the file was not stored with this log")
            rules = load_rules(name, chunk.folder or "", chunk.packed)
        except FileError as error:
            if chunk.rules is not None:
                return settings
            raise UnreadLineError(f"The rules cannot be loaded: {error}") from None
        if name.lower() not in PRESETS:
            rules = replace(rules, name=name)
            chunk.rule_files[name] = rules_to_yaml(rules)
        return replace(settings, rules=rules)

    def _switch_table(self, name: str) -> list[int]:
        self._close_hand()
        old = self._table
        self._table = self._tables.setdefault(name.casefold(), _Table(name, old.settings))
        if old.last is None and old is not self._table and (old.name is None or old.unread):
            # Nothing was played at the old table, so what was said there was meant for this one.
            new = self._table
            new.moves, new.lines = new.moves + old.moves, new.lines + old.lines
            new.unread, new.known, new.seat_of = (
                new.unread + old.unread,
                new.known | old.known,
                old.seat_of | new.seat_of,
            )
            old.moves, old.lines, old.unread = [], [], []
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
        table.moves, table.unread, table.lines, table.last = [], [], [], hand
        self._hands.append(hand)
        self._clock = None
        heading = _HAND.fullmatch(text[:200])
        if text and heading is None:
            raise UnreadLineError("Write it like `hand 12` or `hand 12 19:42`.")
        if heading is not None:
            record.number = heading[1]
            self._clock = read_time(heading[2]) if heading[2] else None
        return hand.lines

    def _close_hand(self) -> None:
        hand, table = self._hand, self._table
        self._hand, self._late_setting = None, 0
        if hand is None:
            return
        record = hand.record
        last_day = table.last_day
        hand.take_seats(table.seat_of)
        hand.seal(table.settings)
        for line, title in self._titles:
            if word := setting_in_title(title, hand.settings or table.settings):
                cause = f"This is read as a title, and sets nothing. To apply it, write `{word}`."
                record.problems.remarks.append(unread(line, cause))
        table.last_day, self._titles = record.day, []
        if record.day is not None:
            # A new date starts the clock again, and an earlier time means that midnight has passed.
            before = table.clock if record.day == last_day else None
            clock = self._clock or (before.time() if before else time())
            record.started = datetime.combine(before.date() if before else record.day, clock)
            if before is not None and is_past_midnight(before, record.started):
                record.started += timedelta(days=1)
            table.clock = record.started

    def _report(self, line: int, text: str, cause: str) -> list[int]:
        """Give an unread line to the hand that it is most likely part of."""
        table, hand = self._table, self._hand
        finding = unread(line, cause)
        self._began = True
        player = self._player_of(text)
        first = re.split("[ :]", text, maxsplit=1)[0]
        word = None if player else nearest(first, (*TABLE_WORDS, *_HAND_WORDS))
        verb = nearest(
            verb_of(text[len(player) + 1 :].strip() if player else text.rpartition(":")[2].strip()),
            VERBS,
        )
        of_play = word in _HAND_WORDS or (
            verb is not None and verb not in _MOVE_VERBS and (player or ":" in text)
        )
        in_play = self._in_play()
        if hand is not None and in_play:
            hand.settings = hand.settings or table.settings
        if player is None and not of_play and word not in ("date", "dealer", "hand"):
            table.settings = replace(table.settings, in_doubt=True)
        if word in ("variant", "rules") or (word == "game" and table.settings.game is None):
            table.settings = replace(
                table.settings, broken=(*table.settings.broken[-2:], (word, finding))
            )
        if hand is None:
            table.unread.append(finding)
            return table.lines
        if of_play or not in_play:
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
            last.lines += table.lines
            last.record.open_ended = True
        return [self._record(hand, place) for place, hand in enumerate(self._hands)]

    def _record(self, hand: HandLines, place: int) -> HandRecord:
        record = hand.record
        record.text_lines = sorted(hand.lines)
        record.text = "\n".join(self._lines[line - 1].rstrip() for line in record.text_lines)
        if not record.conventions.carries_over:
            record.problems.unread += record.problems.stray
        scope = record.day or "undated"
        number = (record.number or f"#{place}").casefold()
        record.identity = f"live|{(record.table or '').casefold()}|{scope}|{number}"
        if record.void:
            record.identity += f"|void {fingerprint(record.text)[:8]}"
        check_counts(record)
        return record


READER: Final = Reader(detect, lambda chunk: _LogReader(chunk).read())
