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
from handaudit.cli.deal.game_status import is_a_tip, status_of
from handaudit.cli.deal.growing_log import GrowingLog, Judged
from handaudit.cli.deal.log_file import LogFile
from handaudit.cli.story.conclusion import debt_sentences
from handaudit.cli.story.now import now_of
from handaudit.engine.audit import Audit, Need
from handaudit.engine.core.findings import ERROR, UNREADABLE, Code, Finding
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.engine.floor.progress import has_begun, sure_errors
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import BUY_IN, HAS, Move
from handaudit.engine.record.spoken import Gesture, Loses, OthersMuck, PotSoFar, Ruling, WholeBoard
from handaudit.parsers import limits
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword
from handaudit.parsers.formats.dealer_log.reader import detect
from handaudit.parsers.formats.dealer_log.settings import HAND_FOR_HAND
from handaudit.parsers.formats.dealer_log.speller import line_of, move_line
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_jotted, keyword_of, tidy
from handaudit.parsers.formats.dealer_log.unread import first_facts

_ENDINGS: Final = (
    ev.Figure,
    ev.Award,
    ev.Show,
    ev.Muck,
    ev.Refund,
    ev.Pip,
    OthersMuck,
    Ruling,
    PotSoFar,
    Loses,
    ev.Note,
)
_NO_REMARK: Final = (*UNSAID, Code.DEEMED_ACTION, Code.UNREAD_LINE)
_WRITTEN_BY_US: Final = re.compile(r"rake [\d.]+|.*: wins [\d.]+( from \w+ pot.*)?")


class Belongs(Enum):
    """Where a statement belongs."""

    BETWEEN = auto()
    HAND_LINE = auto()
    SETTING_UP = auto()
    PLAY = auto()
    ENDING = auto()
    """It goes to the last hand, if the next is not yet written."""

    @property
    def is_play(self) -> bool:
        return self in (Belongs.PLAY, Belongs.ENDING)


_BY_ITS_WORD: Final = {
    "hand": Belongs.HAND_LINE,
    "misdeal": Belongs.PLAY,
    "run": Belongs.ENDING,
    **dict.fromkeys(
        ("seat", "button", "fluffer", "offered", "kept", "bomb", "kill"), Belongs.SETTING_UP
    ),
}


class Reply(NamedTuple):
    """The answer to an entry."""

    taken: bool
    sentences: list[str]
    ways: Sequence[list[str]] = ()
    """For an entry that is illegal: the `floor` lines of each ruling with which it can be kept."""


class _Held(NamedTuple):
    """The lines of an entry that was just refused, and each set of rulings that could follow."""

    lines: list[str]
    ways: list[list[str]]


class _Trial(NamedTuple):
    """How the log would be judged with one more statement, on `line`."""

    belongs: Belongs
    line: int
    judged: Judged
    known: set[tuple[str, str]]
    """The keys of the findings that the log has without the statement."""
    mid_hand: bool
    """The statement belongs between hands, but one is open, and it may spoil a line of that."""

    @property
    def hand(self) -> Audit:
        return self.judged.audits[-1]

    @property
    def findings(self) -> list[Finding]:
        """The findings of that hand, and of the hand before if the statement ends it."""
        return [finding for audit in self.judged.audits for finding in audit.findings]

    def is_new(self, finding: Finding) -> bool:
        return _key(finding) not in self.known

    def is_own(self, finding: Finding) -> bool:
        return finding.line == self.line and finding.code is not Code.FLUFFER_COUNT


class RefusedError(Exception):
    """An entry is not taken, for the reasons in `sentences`."""

    def __init__(self, *sentences: str) -> None:
        self.sentences = list(sentences)


class DealSession:
    """A game that is being dealt into a file, one entry at a time."""

    def __init__(self, path: str) -> None:
        """A file that cannot be dealt into raises FileError."""
        self.path = path
        self._game = ""
        """The answer to the first question, while it waits for the second's."""
        self._held: _Held | None = None
        self._open()

    def _open(self) -> None:
        self._file = LogFile(self.path)
        self._log = GrowingLog(self.path, os.path.dirname(os.path.abspath(self.path)))
        self._starts: list[int] = []
        """The length of the log before each entry of this sitting."""
        try:
            self._log.add(self._file.read())
            self._look()
            self._check_the_file()
        except BaseException:
            self._file.close()
            raise
        self._seating = self.status.last is None and self.status.number == "1"
        self._allowed = self._known_findings()
        """These findings are in the log already, and stop no later entry."""

    def _check_the_file(self) -> None:
        head, table = "\n".join(self.lines[:200]), self.status.table
        started = table.settings.game or table.known
        said = [line for line in self.lines[:200] if tidy(line, set())]
        if not started and any(keyword_of(line.strip())[0] not in TABLE_WORDS for line in said):
            raise FileError(self.path, "it is not a dealer log, and is left as it is")
        if self.status.last is not None or not self.status.number:
            if not detect(head) or (is_jotted(head) and not table.known):
                raise FileError(self.path, "it is not a dealer log with seats")
        if not table.settings.carries_over:
            raise FileError(self.path, "it has `carry off`, so no hand follows from the last")

    @property
    def lines(self) -> list[str]:
        return self._log.lines

    @property
    def need(self) -> Need:
        if self.status.table.settings.game is None:
            return Need.STAKES if self._game else Need.GAME
        return Need.PLAYERS if self._seating else self.status.glance.need

    def whole_hands(self) -> list[str]:
        """The log without any hand that is still in play."""
        now = self.status
        return self.lines + now.closing if now.number else self.lines[: now.hand.record.line - 1]

    def enter(self, entry: str) -> Reply:
        held, self._held = self._held, None
        if self._file.has_changed():
            self._file.close()
            self._open()
            return Reply(False, ["The file was changed elsewhere, and has been read again."])
        if len(entry) > limits.LINE:
            return Reply(False, [f"An entry is over the limit of {limits.LINE:,} characters."])
        text = tidy(entry, self.status.table.known)
        comment = " ".join(entry.split()).partition("# " if text else "#")[2]
        sentences: list[str] = []
        taken: list[str] = []
        pieces = entries.pieces_of(text, self.status.table, self._seating) if text else []
        try:
            if choice := re.fullmatch(r"!(\d?)", text):
                return Reply(True, self._record(held, choice[1]))
            if not text:
                self._nothing(entry.strip())
            while pieces:
                piece = pieces.pop(0)
                remark = f" # {comment}" if comment and not pieces else ""
                for statement in self._statements(piece):
                    ruled = held.lines if held and statement.lower().startswith("floor") else []
                    sentences += self._take(statement, remark, ruled)
                    held = None
                taken.append(piece)
        except (UnreadLineError, RefusedError) as error:
            sentences += _why_not(error, taken, pieces)
            return Reply(False, sentences, self._held.ways if self._held else [])
        return Reply(True, sentences)

    def _nothing(self, comment: str) -> None:
        """An empty entry takes a question's usual answer."""
        if comment:
            self._write([comment])
        elif self.need is Need.GAME:
            self._game = "no-limit holdem"
        elif self.status.glance.need is not Need.PLAYERS:
            self._seating = False

    def _statements(self, piece: str) -> list[str]:
        now = self.status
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
        settings = self.status.table.settings
        lines = entries.game_lines(f"{self._game} {answer}", settings)
        lines = lines or entries.game_lines(answer, settings)
        with_stakes = (entries.game_lines(f"{answer} {some}", settings) for some in ("1/2", "1-2"))
        if lines is None and not self._game and any(with_stakes):
            self._game = answer
        elif lines is None:
            like = "`1/2`" if self._game else "`no-limit holdem`, `plo` or `stud fixed-limit`"
            like = "`2-100` or `2-100 blinds 1/2`" if "spread" in self._game.lower() else like
            raise RefusedError(f"{quoted(answer)} is not understood. Answer like {like}.")
        self._game = "" if lines else self._game
        return lines or []

    def _take(self, statement: str, remark: str, before: list[str]) -> list[str]:
        """Write a statement if it is legal, and give what there is to say of it.

        `before` are the lines of a refused entry, which the statement rules on.
        """
        belongs, statement = self._where_it_belongs(statement)
        ahead = before or self._ahead_of(belongs, statement)
        trial = self._try(belongs, [*ahead, statement])
        _require_readable(trial)
        written = in_full(trial.hand, trial.line) if belongs.is_play and trial.hand.players else []
        lines = [*ahead, *(written or [statement])]
        lines[-1] += remark
        errors = self._errors_in(trial)
        overdue = [error for error in errors if self._is_overdue(error, trial)]
        if faults := [error for error in errors if error not in overdue]:
            raise self._refusal(trial.hand, faults, lines, belongs)
        now = self.status
        if belongs is Belongs.HAND_LINE and not now.number and not now.hand.finished:
            self._held = _Held(lines, [[]])
            raise RefusedError(f"Hand {now.hand.record.number} is not over.")
        echo = self._echo(statement, trial, overdue)
        # Play in full words means what it did as it was typed, so it is not judged again.
        self._write(lines, trial.judged if belongs.is_play else None)
        self._allowed.update(map(_key, overdue))
        if belongs is not Belongs.BETWEEN:
            self._seating = False
        return echo + _remarks_on(trial)

    def _try(self, belongs: Belongs, lines: list[str]) -> _Trial:
        now, line = self.status, len(self.lines) + len(lines)
        between = belongs is Belongs.BETWEEN
        # A line between hands is judged with the hand that follows it.
        judged = self._log.judged(lines + now.opening() if between else lines)
        mid_hand = between and not now.number
        return _Trial(belongs, line, judged, self._known_findings(), mid_hand)

    def _errors_in(self, trial: _Trial) -> list[Finding]:
        spoilt = list(filter(trial.is_new, trial.hand.errors)) if trial.mid_hand else []
        if trial.belongs.is_play:
            found = sure_errors(trial.hand)
        else:
            found = spoilt or list(filter(trial.is_own, trial.findings))
        return [f for f in found if f.severity is ERROR and _key(f) not in self._allowed]

    def _is_overdue(self, error: Finding, trial: _Trial) -> bool:
        """A cash-out in mid-hand can be checked only now, and is no fault of this entry."""
        is_earlier = error.line < trial.hand.record.line and error.line <= len(self.lines)
        return trial.belongs.is_play and is_earlier

    def _echo(self, statement: str, trial: _Trial, overdue: list[Finding]) -> list[str]:
        """The reply repeats a statement whose effect the table does not show."""
        echo = []
        if trial.belongs is Belongs.BETWEEN and not self._seating:
            at_once = keyword_of(statement) == (HAND_FOR_HAND, "")
            waits = trial.mid_hand and has_begun(trial.hand) and not at_once
            echo.append(f"After this hand: {statement}" if waits else statement)
        if keyword_of(statement)[0] == "run":
            echo.append(statement)
        echo += [f"{e.message} If that was mistyped, correct line {e.line}." for e in overdue]
        return echo + self._newcomers_like_a_player(statement)

    def _newcomers_like_a_player(self, statement: str) -> list[str]:
        table = self.status.table
        name, buys_in, _ = statement.partition(": buys in ")
        if not buys_in or self._seating or name.casefold() in table.known:
            return []
        hint = did_you_mean(name, table.players())
        return [f"{name} is a new player.{hint}"] if hint else []

    def _ahead_of(self, belongs: Belongs, statement: str) -> list[str]:
        now, word = self.status, keyword_of(statement)[0]
        if now.table.settings.game is None and belongs is not Belongs.BETWEEN:
            raise RefusedError("The game comes first.")
        if belongs is Belongs.ENDING and now.last is not None:
            return []
        if belongs is Belongs.BETWEEN:
            first_settings = now.last is None and word in TABLE_WORDS
            # The rake may be given after a tip, and so the awards wait.
            return [] if first_settings or (now.last and is_a_tip(statement)) else now.closing
        if belongs is Belongs.HAND_LINE:
            return [*now.closing, ""]
        says_the_button = word in ("seat", "button") or ": posts " in statement
        return [*now.closing, *now.opening(), *([] if says_the_button else now.button)]

    def _where_it_belongs(self, statement: str) -> tuple[Belongs, str]:
        """The statement comes back too, as it is to be written."""
        facts = first_facts(statement, self.status.table)
        if not facts:
            return Belongs.ENDING if self.status.last else Belongs.SETTING_UP, statement
        if isinstance(facts[0], Keyword) and facts[0].word in _BY_ITS_WORD:
            return _BY_ITS_WORD[facts[0].word], statement
        return self._by_its_fact(
            facts[-1] if isinstance(facts[0], ev.Dealt) else facts[0], statement
        )

    def _by_its_fact(self, fact: Fact, statement: str) -> tuple[Belongs, str]:
        now, (word, rest) = self.status, keyword_of(statement)
        in_play = not now.number and has_begun(now.hand)
        is_a_setting = isinstance(fact, Keyword) and fact.word in TABLE_WORDS
        is_a_count = isinstance(fact, Move) and fact.kind == HAS
        if in_play and (is_a_setting or is_a_count) and word != HAND_FOR_HAND:
            raise RefusedError("That belongs between hands.")
        if isinstance(fact, Move):
            return Belongs.BETWEEN, self._move_line(fact)
        if is_a_setting and (word, rest.lower()) == ("carry", "off"):
            raise RefusedError("In a game that is being dealt, each hand follows from the last.")
        if is_a_setting:
            return Belongs.BETWEEN, statement
        if isinstance(fact, ev.Post | ev.Dealt) and not in_play:
            return Belongs.SETTING_UP, line_of(fact, now.hand.record)
        is_a_street = word != "burn" and isinstance(fact, Keyword | ev.Board | WholeBoard)
        is_another_run = is_a_street and now.last is not None and now.last.betting_ended_early
        if isinstance(fact, _ENDINGS) or is_another_run:
            return Belongs.ENDING, statement
        return Belongs.PLAY, statement

    def _move_line(self, move: Move) -> str:
        table = self.status.table
        if move.kind == BUY_IN and move.seat is None and move.key not in table.seat_of:
            move = replace(move, seat=next(n for n in count(1) if n not in table.seat_of.values()))
        holders = [key for key, seat in table.seat_of.items() if seat == move.seat]
        stacks = {place.name.casefold(): place.stack for place in self.status.glance.table.places}
        if holders and holders != [move.key] and stacks.get(holders[0]) != 0 and not move.other:
            raise RefusedError(f"{table.names[holders[0]]} is in seat {move.seat}.")
        return move_line(move)

    def _refusal(
        self, hand: Audit, errors: list[Finding], lines: list[str], belongs: Belongs
    ) -> RefusedError:
        sentences, now = [error.message for error in errors], now_of(hand)
        ways = [one.floor for one in now.choices or [now]] if belongs.is_play else [[]]
        self._held = _Held(lines, ways)
        if belongs is Belongs.ENDING and self.status.last and hand.record.after:
            if not self.status.closing:
                sentences.append("The awards are written: undo back to the end of the hand first.")
        if any(ways):
            return RefusedError(*sentences, f"If it happened: {now.text}")
        return RefusedError(*sentences, *(debt_sentences(hand) if belongs.is_play else []))

    def _record(self, held: _Held | None, choice: str) -> list[str]:
        if held is None:
            raise RefusedError("`!` records an illegal entry, straight after it is refused.")
        lines, ways = self._held = held
        if not choice and len(ways) == 1:
            choice = "1"
        if not choice or not 1 <= int(choice) <= len(ways):
            keys = [f"`!{number}`" for number in range(1, len(ways) + 1)]
            raise RefusedError(f"Say which ruling it was: {listed(keys, 'or')}.")
        rulings = ways[int(choice) - 1]
        self._write([*lines, *rulings])
        self._held, self._seating = None, False
        self._allowed |= self._known_findings()
        sentences = ["Recorded as it happened."]
        if rulings:
            ruled = "; ".join(line.removeprefix("floor: ") for line in rulings)
            sentences.append(f"Ruled: {ruled}.")
        return sentences

    def undo(self) -> Reply:
        self._held = None
        if self._file.has_changed():
            return self.enter("")
        if self._game:
            self._game = ""
            return Reply(True, [])
        if not self.lines:
            return Reply(False, ["There is nothing to undo."])
        lines = list(self.lines)
        if self._starts:
            self._keep(self._starts.pop())
        else:
            self._drop_a_line()
        supplied = [*self.status.closing, *self.status.button, ""]
        gone = [line.strip() for line in lines[len(self.lines) :] if line.strip() not in supplied]
        gone = [line for line in gone if keyword_of(line)[0] != "hand"] or gone
        self._seating = self.status.last is None and self.status.number == "1"
        return Reply(True, [f"Taken back: {'; '.join(gone)}"])

    def _drop_a_line(self) -> None:
        """Drop an earlier sitting's last line, with any that would only be written again."""
        while self.lines:
            keep = len(self.lines) - 1
            last = self.lines[keep].strip()
            while keep and not self.lines[keep - 1].strip():
                keep -= 1
            self._keep(keep)
            now = self.status
            if last and not (_WRITTEN_BY_US.fullmatch(last) and now.number):
                if now.number or now.hand.record.line != len(self.lines):
                    return

    def _keep(self, lines: int) -> None:
        self._file.keep(lines)
        self._log.keep(lines)
        self._look()
        self._allowed &= self._known_findings()

    def _write(self, lines: list[str], judged: Judged | None = None) -> None:
        try:
            self._file.add(lines)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", "its encoding lacks one of these characters")
            raise RefusedError(f"{self.path} cannot be written: {cause}.") from None
        self._starts.append(len(self.lines))
        self._log.add(lines)
        self._look(judged)

    def _look(self, judged: Judged | None = None) -> None:
        self.status = status_of(self._log, judged or self._log.judged([]), self.path)

    def _known_findings(self) -> set[tuple[str, str]]:
        hands = [self.status.last, self.status.hand]
        return {_key(finding) for hand in hands if hand is not None for finding in hand.findings}

    def close(self) -> None:
        """The last hand's awards are written, as no entry can now change them."""
        try:
            if self.status.last and self.status.closing and not self._file.has_changed():
                with suppress(RefusedError):
                    self._write(self.status.closing)
        finally:
            self._file.close()


def _why_not(error: Exception, taken: list[str], left: list[str]) -> list[str]:
    sentences = list(error.sentences) if isinstance(error, RefusedError) else [str(error)]
    if taken:
        sentences.append(f"Taken before it: {'; '.join(taken)}")
    if left:
        sentences.append(f"Not taken either: {'; '.join(left)}")
    return sentences


def _require_readable(trial: _Trial) -> None:
    hand, line = trial.hand, trial.line
    unread = [f for f in trial.findings if f.code is Code.UNREAD_LINE and f.line == line]
    unread += [finding for finding in hand.record.problems.stray if finding.line == line]
    if trial.mid_hand:
        unread += filter(trial.is_new, hand.record.problems.unread)
    if unread and trial.belongs is not Belongs.HAND_LINE:
        raise RefusedError(unread[0].message)
    if trial.belongs.is_play and hand.verdict is UNREADABLE:
        raise RefusedError(hand.findings[0].message)


def _remarks_on(trial: _Trial) -> list[str]:
    """The remarks are a statement's new warnings and notes, and the ruling on a gesture."""
    sentences = []
    for finding in filter(trial.is_new, trial.findings):
        if finding.severity is ERROR or finding.ruled or finding.code in _NO_REMARK:
            continue
        if trial.belongs.is_play or trial.is_own(finding):
            sentences.append(finding.message)
    typed = trial.hand.record.typed or []
    if any(isinstance(event, Gesture | Ruling) and event.line == trial.line for event in typed):
        sentences.append(now_of(trial.hand).text)
    return sentences


def _key(finding: Finding) -> tuple[str, str]:
    return finding.code, finding.message
