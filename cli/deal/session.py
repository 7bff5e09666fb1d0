"""Dealing a game: each entry is judged as `check` would judge it, and is written if it is legal."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from itertools import count
from typing import Final, NamedTuple

from handaudit.cli.deal import entries
from handaudit.cli.deal.full_words import UNSAID, in_full
from handaudit.cli.deal.game_status import GameStatus, is_a_tip, standing_of
from handaudit.cli.deal.growing_log import GrowingLog
from handaudit.cli.deal.log_file import LogFile
from handaudit.cli.story.conclusion import debt_sentences
from handaudit.cli.story.now import now_of
from handaudit.engine.audit import Audit, Need
from handaudit.engine.core.findings import ERROR, UNREADABLE, Code, Finding
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.engine.floor.progress import has_begun, sure_errors
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import BUY_IN, HAS, Move
from handaudit.engine.record.spoken import Gesture, OthersMuck, Ruling, WholeBoard
from handaudit.parsers import limits
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.as_written import line_of, move_line
from handaudit.parsers.formats.dealer_log.cutting import keyword_of
from handaudit.parsers.formats.dealer_log.from_memory import is_a_story, is_told
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, detect, tidy
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS, why_unknown

_ENDINGS: Final = (ev.Figure, ev.Award, ev.Show, ev.Muck, ev.Refund, ev.Pip, OthersMuck, Ruling)
_SETTING_UP: Final = ("seat", "button", "fluffer", "offered", "kept", "bomb", "kill")
_WRITTEN_BY_US: Final = re.compile(r"rake [\d.]+|.*: wins [\d.]+( from \w+ pot.*)?")


class Kind(Enum):
    """Where a statement belongs."""

    BETWEEN = auto()
    HAND_LINE = auto()
    SETTING_UP = auto()
    PLAY = auto()
    ENDING = auto()
    """It goes to the last hand, if the next is not yet written."""


class Reply(NamedTuple):
    taken: bool
    sentences: list[str]
    ways: Sequence[list[str]] = ()
    """For an entry that is illegal: the `floor` lines of each ruling with which it can be kept."""


class RefusedError(Exception):
    def __init__(self, *sentences: str) -> None:
        self.sentences = list(sentences)


class DealSession:
    def __init__(self, path: str) -> None:
        """Raises FileError for a file that cannot be dealt into."""
        self.path = path
        self._game = ""
        """The answer to the first question, while it waits for the second's."""
        self._held: tuple[list[str], list[list[str]]] | None = None
        """The lines of the entry that was just refused, and its rulings."""
        self._open()

    def _open(self) -> None:
        self._file = LogFile(self.path)
        self._night = GrowingLog(self.path, os.path.dirname(os.path.abspath(self.path)))
        self._starts: list[int] = []
        try:
            self._night.add(self._file.read())
            self._look()
            self._check_the_file()
        except BaseException:
            self._file.close()
            raise
        self._seating = self.standing.last is None and self.standing.number == "1"
        self._allowed = set(map(_key, self._findings(self.standing)))

    def _check_the_file(self) -> None:
        head, table = "\n".join(self.lines[:200]), self.standing.table
        started = table.settings.game or table.name != self.standing.table.name or table.known
        said = [line for line in self.lines[:200] if tidy(line, set())]
        if not started and any(keyword_of(line.strip())[0] not in TABLE_WORDS for line in said):
            raise FileError(self.path, "it is not a dealer log, and is left as it is")
        if self.standing.last is not None or not self.standing.number:
            if not detect(head) or (is_told(head) and is_a_story(head)):
                raise FileError(self.path, "it is not a dealer log with seats")
        if not table.settings.carries_over:
            raise FileError(self.path, "it has `carry off`, so no hand follows from the last")

    @property
    def lines(self) -> list[str]:
        return self._night.lines

    @property
    def need(self) -> Need:
        if self.standing.table.settings.game is None:
            return Need.STAKES if self._game else Need.GAME
        return Need.PLAYERS if self._seating else self.standing.glance.need

    def whole_hands(self) -> list[str]:
        """The log without any hand that is still in play."""
        now = self.standing
        return self.lines + now.closing if now.number else self.lines[: now.hand.record.line - 1]

    def enter(self, entry: str) -> Reply:
        held, self._held = self._held, None
        if self._file.has_changed():
            self._file.close()
            self._open()
            return Reply(False, ["The file was changed elsewhere, and has been read again."])
        if len(entry) > limits.LINE:
            return Reply(False, [f"An entry is over the limit of {limits.LINE:,} characters."])
        text = tidy(entry, self.standing.table.known)
        comment = " ".join(entry.split()).partition("# " if text else "#")[2]
        sentences: list[str] = []
        taken: list[str] = []
        pieces = entries.pieces_of(text, self.standing.table, self._seating) if text else []
        try:
            if choice := re.fullmatch(r"!(\d?)", text):
                return Reply(True, self._record(held, choice[1]))
            if not text:
                self._nothing(entry.strip())
            while pieces:
                piece = pieces.pop(0)
                statements = self._statements(piece)
                for statement in statements:
                    remark = f" # {comment}" * bool(comment and not pieces)
                    ruled = held[0] if held and statement.lower().startswith("floor") else []
                    sentences += self._take(statement, remark, ruled)
                    held = None
                taken.append(piece)
        except (UnreadLineError, RefusedError) as error:
            sentences += error.sentences if isinstance(error, RefusedError) else [str(error)]
            sentences += [f"Taken before it: {'; '.join(taken)}"] * bool(taken)
            sentences += [f"Not taken either: {'; '.join(pieces)}"] * bool(pieces)
            return Reply(False, sentences, self._held[1] if self._held else [])
        return Reply(True, sentences)

    def _nothing(self, comment: str) -> None:
        """An empty entry takes a question's usual answer."""
        if comment:
            self._write([comment])
        elif self.need is Need.GAME:
            self._game = "no-limit holdem"
        elif self.standing.glance.need is not Need.PLAYERS:
            self._seating = False

    def _statements(self, piece: str) -> list[str]:
        now = self.standing
        if self.need in (Need.GAME, Need.STAKES) and not entries.is_a_line(piece, now.table):
            return self._answer(piece)
        if self.need is Need.PLAYERS and (player := entries.new_player(piece, now.table)):
            return [player]
        if piece.lower() == "fluffer" and now.fluffer:
            return [f"fluffer {now.fluffer}"]
        if entries.asks_for_the_variant(piece):
            return entries.variant_lines(now.table.settings)
        if "/" in piece and not entries.is_a_line(piece, now.table):
            if lines := entries.game_lines(piece, now.table.settings):
                return lines
        winners = [p.name for p in now.last.players if p.won] if now.last else []
        if len(winners) == 1 and re.fullmatch(r"(?i)tips? \S+", piece):
            return [f"{winners[0]}: {piece}"]
        if piece.lower() == "date today":
            return [f"date {date.today()}"]
        return entries.statements_for(piece, now.glance, now.table)

    def _answer(self, answer: str) -> list[str]:
        settings = self.standing.table.settings
        lines = entries.game_lines(f"{self._game} {answer}", settings)
        lines = lines or entries.game_lines(answer, settings)
        if lines is None and not self._game and entries.game_lines(f"{answer} 1/2", settings):
            self._game = answer
        elif lines is None:
            like = "`1/2`" if self._game else "`no-limit holdem`, `plo` or `stud fixed-limit`"
            raise RefusedError(f"{quoted(answer)} is not understood. Answer like {like}.")
        self._game = "" if lines else self._game
        return lines or []

    def _take(self, statement: str, remark: str, before: list[str]) -> list[str]:
        """`before` are the lines of a refused entry, which the statement rules on."""
        kind, statement = self._kind_of(statement)
        ahead = before or self._ahead_of(kind, statement)
        behind = self.standing.opening() or ["", "hand 0"] * (kind is Kind.BETWEEN)
        behind = behind if kind is Kind.BETWEEN and self.standing.number else []
        line = len(self.lines) + len(ahead) + 1
        audits = self._night.judged([*ahead, statement, *behind]).audits
        hand, findings = audits[-1], [finding for audit in audits for finding in audit.findings]
        known = set(map(_key, self._findings(self.standing)))
        playing = kind in (Kind.PLAY, Kind.ENDING)
        unread = [f for f in findings if f.code is Code.UNREAD_LINE and f.line == line]
        # It may spoil a line of this hand that is already written.
        too_late = kind is Kind.BETWEEN and not self.standing.number
        unread += [f for f in hand.record.problems.stray if f.line == line]
        unread += [f for f in hand.record.problems.unread if too_late and _key(f) not in known]
        if (unread and kind is not Kind.HAND_LINE) or (playing and hand.verdict is UNREADABLE):
            raise RefusedError((unread or hand.findings)[0].message)
        written = (in_full(hand, line) if playing and hand.players else []) or [statement]
        lines = [*ahead, *written[:-1], written[-1] + remark]
        own = [f for f in findings if f.line == line and f.code is not Code.FLUFFER_COUNT]
        spoilt = [error for error in hand.errors if too_late and _key(error) not in known]
        errors = sure_errors(hand) if playing else spoilt or own
        errors = [e for e in errors if e.severity is ERROR and _key(e) not in self._allowed]
        # A cash-out in mid-hand can be checked only now, and is no fault of this entry.
        overdue = [e for e in errors if e.line < hand.record.line and e.line <= len(self.lines)]
        overdue = overdue if playing else []
        if errors := [error for error in errors if error not in overdue]:
            raise self._refusal(hand, errors, lines, kind)
        if kind is Kind.HAND_LINE and not self.standing.number and not self.standing.hand.finished:
            self._held = lines, [[]]
            raise RefusedError(f"Hand {self.standing.hand.record.number} is not over.")
        waits = too_late and has_begun(hand)
        echo = [f"{'After this hand: ' * waits}{statement}"] * (
            kind is Kind.BETWEEN and not self._seating
        )
        echo += [statement] * (keyword_of(statement)[0] == "run")
        echo += [f"{e.message} If that was mistyped, correct line {e.line}." for e in overdue]
        echo += self._newcomers_like_a_player(statement)
        self._write(lines)
        self._allowed |= set(map(_key, overdue))
        self._seating &= kind is Kind.BETWEEN
        new = [f for f in findings if _key(f) not in known and f.code not in UNSAID]
        new = [f for f in new if f.severity is not ERROR and (playing or f in own) and not f.ruled]
        spoken = any(
            isinstance(e, Gesture | Ruling) and e.line == line for e in hand.record.typed or []
        )
        said = [f.message for f in new if f.code not in (Code.DEEMED_ACTION, Code.UNREAD_LINE)]
        return echo + said + [now_of(hand).text] * spoken

    def _newcomers_like_a_player(self, statement: str) -> list[str]:
        table = self.standing.table
        name, buys_in, _ = statement.partition(": buys in ")
        if not buys_in or self._seating or name.casefold() in table.known:
            return []
        hint = did_you_mean(name, table.players())
        return [f"{name} is a new player.{hint}"] if hint else []

    def _ahead_of(self, kind: Kind, statement: str) -> list[str]:
        now, word = self.standing, keyword_of(statement)[0]
        if now.table.settings.game is None and kind is not Kind.BETWEEN:
            raise RefusedError("The game comes first.")
        if kind is Kind.ENDING and now.last is not None:
            return []
        if kind is Kind.BETWEEN:
            first_settings = now.last is None and word in TABLE_WORDS
            # The rake may be given after a tip, and so the awards wait.
            return [] if first_settings or (now.last and is_a_tip(statement)) else now.closing
        if kind is Kind.HAND_LINE:
            return [*now.closing, ""]
        says_the_button = word in ("seat", "button") or ": posts " in statement
        return [*now.closing, *now.opening(), *([] if says_the_button else now.button)]

    def _kind_of(self, statement: str) -> tuple[Kind, str]:
        now, (word, rest) = self.standing, keyword_of(statement)
        table, in_play = now.table, not now.number and has_begun(now.hand)
        named, phrase = table.split_name(statement), match_table_phrase(statement)
        facts: Sequence[object] = []
        if named is not None:
            facts = [table.fact(0, *named)]
        elif phrase is not None and word not in ("table", "dealer", "tournament", "note"):
            facts = phrase[1](0, phrase[0], table)
            if not facts:
                return Kind.ENDING if now.last else Kind.SETTING_UP, statement
        elif word in ("hand", "note", "run", "pot", "rake", "misdeal"):
            kinds = {"hand": Kind.HAND_LINE, "misdeal": Kind.PLAY}
            return kinds.get(word, Kind.ENDING), statement
        elif word in _SETTING_UP:
            return Kind.SETTING_UP, statement
        elif word not in (*TABLE_WORDS, *HAND_WORDS):
            raise UnreadLineError(why_unknown(table, word, statement))
        fact = facts[0] if facts else None
        if isinstance(fact, Move) or (fact is None and word in TABLE_WORDS):
            if in_play and (not isinstance(fact, Move) or fact.kind == HAS):
                raise RefusedError("That belongs between hands.")
            if (word, rest.lower()) == ("carry", "off") and fact is None:
                raise RefusedError(
                    "In a game that is being dealt, each hand follows from the last."
                )
            return Kind.BETWEEN, self._move_line(fact) if isinstance(fact, Move) else statement
        if isinstance(fact, ev.Post | ev.Dealt) and not in_play:
            return Kind.SETTING_UP, line_of(fact, now.hand.record)
        runs = now.last is not None and now.last.betting_ended_early and word != "burn"
        cards = fact is None or isinstance(fact, WholeBoard)
        return Kind.ENDING if isinstance(fact, _ENDINGS) or (
            cards and runs
        ) else Kind.PLAY, statement

    def _move_line(self, move: Move) -> str:
        table = self.standing.table
        if move.kind == BUY_IN and move.seat is None and move.key not in table.seat_of:
            move = replace(move, seat=next(n for n in count(1) if n not in table.seat_of.values()))
        holders = [key for key, seat in table.seat_of.items() if seat == move.seat]
        stacks = {place.name.casefold(): place.stack for place in self.standing.glance.table.places}
        if holders and holders != [move.key] and stacks.get(holders[0]) != 0 and not move.other:
            raise RefusedError(f"{table.names[holders[0]]} is in seat {move.seat}.")
        return move_line(replace(move, other=table.names.get(move.other, move.other)))

    def _refusal(
        self, hand: Audit, errors: list[Finding], lines: list[str], kind: Kind
    ) -> RefusedError:
        playing = kind in (Kind.PLAY, Kind.ENDING)
        sentences, now = [error.message for error in errors], now_of(hand)
        ways = [one.floor for one in now.choices or [now]] if playing else [[]]
        self._held = lines, ways
        if kind is Kind.ENDING and self.standing.last and hand.record.after:
            if not self.standing.closing:
                sentences.append("The awards are written: undo back to the end of the hand first.")
        if any(ways):
            return RefusedError(*sentences, f"If it happened: {now.text}")
        return RefusedError(*sentences, *(debt_sentences(hand) if playing else []))

    def _record(self, held: tuple[list[str], list[list[str]]] | None, choice: str) -> list[str]:
        if held is None:
            raise RefusedError("`!` records an illegal entry, straight after it is refused.")
        lines, ways = self._held = held
        if not 0 < int(choice or len(ways) == 1) <= len(ways):
            keys = [f"`!{number}`" for number in range(1, len(ways) + 1)]
            raise RefusedError(f"Say which ruling it was: {listed(keys, 'or')}.")
        rulings = ways[int(choice or 1) - 1]
        self._write([*lines, *rulings])
        self._held, self._seating = None, False
        self._allowed |= set(map(_key, self._findings(self.standing)))
        ruled = [f"Ruled: {'; '.join(line.removeprefix('floor: ') for line in rulings)}."]
        return ["Recorded as it happened.", *ruled * bool(rulings)]

    def undo(self) -> Reply:
        self._held = None
        if self._file.has_changed():
            return self.enter("")
        if self._game or not self.lines:
            asked, self._game = self._game, ""
            return Reply(bool(asked), [] if asked else ["There is nothing to undo."])
        lines = list(self.lines)
        if self._starts:
            self._keep(self._starts.pop())
        else:
            self._drop_a_line()
        supplied = [*self.standing.closing, *self.standing.button, ""]
        gone = [line.strip() for line in lines[len(self.lines) :] if line.strip() not in supplied]
        gone = [line for line in gone if keyword_of(line)[0] != "hand"] or gone
        self._seating = self.standing.last is None and self.standing.number == "1"
        return Reply(True, [f"Taken back: {'; '.join(gone)}"])

    def _drop_a_line(self) -> None:
        """Of an earlier sitting. Lines that would only be written again go with the one before."""
        while self.lines:
            keep = len(self.lines) - 1
            last = self.lines[keep].strip()
            while keep and not self.lines[keep - 1].strip():
                keep -= 1
            self._keep(keep)
            now = self.standing
            if last and not (_WRITTEN_BY_US.fullmatch(last) and now.number):
                if now.number or now.hand.record.line != len(self.lines):
                    return

    def _keep(self, lines: int) -> None:
        self._file.keep(lines)
        self._night.keep(lines)
        self._look()
        self._allowed &= set(map(_key, self._findings(self.standing)))

    def _write(self, lines: list[str]) -> None:
        try:
            self._file.add(lines)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", "its encoding lacks one of these characters")
            raise RefusedError(f"{self.path} cannot be written: {cause}.") from None
        self._starts.append(len(self.lines))
        self._night.add(lines)
        self._look()

    def _look(self) -> None:
        self.standing = standing_of(self._night, self.path)

    @staticmethod
    def _findings(standing: GameStatus) -> list[Finding]:
        """Those of lines that are written."""
        hands = [standing.last, standing.hand]
        return [finding for hand in hands if hand is not None for finding in hand.findings]

    def close(self) -> None:
        """The last hand's awards are written, as no entry can now change them."""
        try:
            if self.standing.last and self.standing.closing and not self._file.has_changed():
                with suppress(RefusedError):
                    self._write(self.standing.closing)
        finally:
            self._file.close()


def _key(finding: Finding) -> tuple[str, str]:
    return finding.code, finding.message
