"""Dealing a game: each entry is judged as `check` would judge it, and is written if it is legal."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Final, NamedTuple

from handaudit.cli.deal import entries, fixes, gaps
from handaudit.cli.deal.dealt_log import DealtLog
from handaudit.cli.deal.errors import RefusedError
from handaudit.cli.deal.full_words import in_full
from handaudit.cli.deal.game_status import GameStatus
from handaudit.cli.deal.placing import Belongs, lines_ahead, where_it_belongs
from handaudit.cli.deal.trial import Trial, key_of, remarks_on, require_readable
from handaudit.cli.story.conclusion import debt_sentences
from handaudit.cli.story.now import now_of
from handaudit.engine.audit import Audit, Need
from handaudit.engine.core.findings import ERROR, Code, Finding
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.engine.floor.progress import has_begun, sure_errors
from handaudit.engine.record.hand_record import CASH_OUT, FINISH, HAS, Move
from handaudit.parsers import limits
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.settings import HAND_FOR_HAND
from handaudit.parsers.formats.dealer_log.speller import move_line
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import keyword_of, tidy
from handaudit.parsers.formats.dealer_log.unread import first_facts

_FLUFFER_SWITCH: Final = re.compile(r"(?i)fluffer (on|off)")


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


class _Fixing(NamedTuple):
    """A fix that waits to be told which of these lines it is in place of."""

    places: list[int]
    statement: str


class DealSession:
    """A game that is being dealt into a file, one entry at a time."""

    def __init__(self, path: str) -> None:
        """A file that cannot be dealt into raises FileError."""
        self.path = path
        self._game = ""
        """The answer to the first question, while it waits for the second's."""
        self._held: _Held | None = None
        self._fixing: _Fixing | None = None
        self._before_the_gap: dict[str, int] = {}
        self._has_ended_a_hand = False
        """An earlier part of the entry that is being taken has ended a hand."""
        self._open()

    def _open(self) -> None:
        self._log = DealtLog(self.path)
        self._seating = self.has_no_hands
        day, table = self.status.table.settings.day, self.status.table
        self.is_an_old_night = (
            day is not None and day < (datetime.now() - timedelta(hours=12)).date()
        )
        self._starts_a_night = self.is_an_old_night and bool(table.known) and not table.seat_of
        """Everyone cashed out on an earlier day."""

    def _read_again(self) -> Reply:
        self._fixing = None
        self._log.close()
        self._open()
        return Reply(False, ["The file was changed elsewhere, and has been read again."])

    def faults(self) -> list[Finding]:
        audits = self._log.growing.from_the_start().judged(self.whole_hands()).audits
        unread = [f for audit in audits for f in audit.record.problems.unread]
        return [*unread, *(error for audit in audits for error in audit.errors)]

    @property
    def is_after_a_gap(self) -> bool:
        if self.status.hand.record.is_supported and not self.status.hand.record.played.has_button:
            return False
        return gaps.lines_since_the_gap(self.lines, self.status) is not None

    @property
    def has_no_hands(self) -> bool:
        return self.status.last is None and self.status.number == "1"

    @property
    def is_of_counts(self) -> bool:
        return self.status.table.settings.game is None and bool(self.status.table.known)

    @property
    def status(self) -> GameStatus:
        return self._log.status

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
        if self._log.was_changed_elsewhere():
            return self._read_again()
        if len(entry) > limits.LINE:
            return Reply(False, [f"An entry is over the limit of {limits.LINE:,} characters."])
        fixing, self._fixing = self._fixing, None
        with self._log.as_one_change():
            return self._enter(entry, held, fixing)

    def _enter(self, entry: str, held: _Held | None, fixing: _Fixing | None) -> Reply:
        text = tidy(entry, self.status.table.known)
        comment = " ".join(entry.split()).partition("# " if text else "#")[2]
        sentences: list[str] = []
        taken: list[str] = []
        pieces: list[str] = []
        self._has_ended_a_hand = False
        try:
            if (reply := self._take_whole(text, held, fixing)) is not None:
                return Reply(True, reply)
            if text:
                sentences += self._start_a_new_night(text)
                pieces = self._pieces_of(text)
            else:
                self._take_an_empty_entry(entry.strip())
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

    def _pieces_of(self, text: str) -> list[str]:
        # The status has a first hand ready, and after a hand `in` and `out` are words of play.
        if self.need is Need.GAME:
            if counts := entries.count_lines(text, self._log.growing.judged([]).table):
                return counts
        return entries.pieces_of(text, self.status.table, self.need is Need.PLAYERS)

    def _take_whole(
        self, text: str, held: _Held | None, fixing: _Fixing | None
    ) -> list[str] | None:
        """Take an entry that is no statement of the log, and give what there is to say."""
        now = self.status
        if choice := re.fullmatch(r"!(\d?)", text):
            return self._record(held, choice[1])
        if fixing is not None and text in map(str, range(1, len(fixing.places) + 1)):
            return self._fix(fixing.places[int(text) - 1], fixing.statement)
        if self.is_of_counts and (fix := fixes.FIX_OF_COUNTS.fullmatch(text)):
            return self._fix_a_count(fix[1])
        if fix := fixes.FIX.fullmatch(text):
            return self._fix_one_of(
                fixes.lines_meant(self.lines, fix[1], fix[2], now.table), fix[2]
            )
        if switch := _FLUFFER_SWITCH.fullmatch(text):
            self._log.add([f"# fluffer {switch[1].lower()}"])
            return [f"Fluffer is {switch[1].lower()} for each hand that is not yet begun."]
        if not now.number and (game := entries.other_game_lines(text, now.table.settings)):
            self._log.replace(
                fixes.reworked(self._log.growing, now.hand.record.line - 1, game, False).lines
            )
            return game
        return None

    def _fix_a_count(self, entry: str) -> list[str]:
        lines = entries.count_lines(entry, self._log.growing.judged([]).table)
        if len(lines) != 1:
            raise RefusedError("Give one buy-in or count as it should be, like `fix Ann out 160`.")
        places = fixes.counts_meant(self.lines, lines[0], self.status.table)
        return self._fix_one_of(places, lines[0])

    def _fix_one_of(self, places: list[int], statement: str) -> list[str]:
        if len(places) == 1:
            return self._fix(places[0], statement)
        self._fixing = _Fixing(places, statement)
        choices = [f"{key}) {self.lines[at]}" for key, at in enumerate(places, 1)]
        return ["Which line is it in place of? Enter its number.", *choices]

    def _fix(self, at: int, statement: str) -> list[str]:
        old = self.lines[at].partition(" # ")[0].strip()
        new = _with_the_old_seat(statement, old, self.status.table)
        fixed = fixes.reworked(self._log.growing, at, [new, f"note fixed: it was {old}"], True)
        self._log.replace(fixed.lines)
        return [f"Fixed: it was {old}.", *([] if self.is_of_counts else fixed.sentences)]

    def _start_a_new_night(self, text: str) -> list[str]:
        starts, self._starts_a_night = self._starts_a_night, False
        if not starts or keyword_of(text)[0] == "date":
            return []
        self._log.add([*self.status.closing, "", f"date {date.today()}"])
        return ["Everyone had cashed out, so this is a new night."]

    def _take_an_empty_entry(self, comment: str) -> None:
        """An empty entry takes a question's usual answer."""
        if comment:
            self._log.add([comment])
        elif self.need is Need.GAME:
            self._game = "no-limit holdem"
        elif self.status.glance.need is not Need.PLAYERS:
            self._seating = False

    def _statements(self, piece: str) -> list[str]:
        now = self.status
        if self.need in (Need.GAME, Need.STAKES) and not entries.is_a_line(piece, now.table):
            return self._answer(piece)
        if lines := self._after_a_gap(piece):
            return lines
        if self.need is Need.PLAYERS and (player := entries.new_player(piece, now.table)):
            return [player]
        if lines := self._another_game_or_board(piece):
            return lines
        if piece.lower() == "fluffer" and now.fluffer:
            return [f"fluffer {now.fluffer}"]
        winners = [p.name for p in now.last.players if p.won] if now.last else []
        if len(winners) == 1 and re.fullmatch(r"(?i)tips? \S+", piece):
            return [f"{winners[0]}: {piece}"]
        if piece.lower() == "date today":
            return [f"date {date.today()}"]
        return entries.statements_for(piece, now.glance, now.table)

    def _another_game_or_board(self, piece: str) -> list[str] | None:
        now = self.status
        if entries.asks_for_the_variant(piece):
            return entries.variant_lines(now.table.settings)
        if "/" in piece and not entries.is_a_line(piece, now.table):
            return entries.game_lines(piece, now.table.settings)
        street = entries.second_board_street(now.hand, now.glance)
        if street and entries.cards_in(piece):
            return [f"second {street} {piece}"]
        return entries.other_game_lines(piece, now.table.settings)

    def _after_a_gap(self, piece: str) -> list[str] | None:
        now, word = self.status, keyword_of(piece)[0]
        since = gaps.lines_since_the_gap(self.lines, now)
        is_skipped = since is None and word == "hand" and gaps.skips_a_number(piece, now)
        if is_skipped or piece.lower() == gaps.GAP:
            unchanged = {} if since is None else gaps.unchanged(self._before_the_gap, since, now)
            self._before_the_gap = unchanged | gaps.stacks_of(now)
            return [gaps.GAP, piece] if is_skipped else None
        if since is None:
            return None
        if word == "button":
            return [*gaps.other_counts(self._before_the_gap, since, now), piece]
        count = gaps.count_line(piece, now)
        return None if count is None else [count]

    def _answer(self, answer: str) -> list[str]:
        settings = self.status.table.settings
        lines = entries.game_lines(f"{self._game} {answer}", settings)
        lines = lines or entries.game_lines(answer, settings)
        with_stakes = (entries.game_lines(f"{answer} {some}", settings) for some in ("1/2", "1-2"))
        if lines is None and not self._game and any(with_stakes):
            self._game = answer
        elif lines is None and self.is_of_counts and not self._game:
            raise RefusedError(
                f"{quoted(answer)} is not understood. Enter such as `Ann in 50`, `Ann in 50 cash` "
                "or `Ann out 160`; `fix Ann out 160` to put a line right; or `q` to leave."
            )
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
        belongs, statement = where_it_belongs(statement, self.status)
        self._require_its_turn(belongs)
        ahead = before or lines_ahead(belongs, statement, self.status)
        trial = self._try(belongs, [*ahead, statement])
        require_readable(trial)
        written = in_full(trial.hand, trial.line) if belongs.is_play and trial.hand.players else []
        lines = [*ahead, *(written or [statement])]
        lines[-1] += remark
        errors = [] if self._waits_for_more(statement) else self._errors_in(trial)
        overdue = [error for error in errors if self._is_overdue(error, trial)]
        if faults := [error for error in errors if error not in overdue]:
            raise self._refusal(trial.hand, faults, lines, belongs)
        now = self.status
        if belongs is Belongs.HAND_LINE and not now.number and not now.hand.finished:
            self._held = _Held(lines, [[]])
            raise RefusedError(f"Hand {now.hand.record.number} is not over.")
        echo = self._echo(statement, trial, overdue)
        # Play in full words means what it did as it was typed, so it is not judged again.
        self._log.add(lines, trial.judged if belongs.is_play else None)
        self._log.allowed.update(map(key_of, overdue))
        if belongs is not Belongs.BETWEEN:
            self._seating = False
        if belongs.is_play and self.status.number:
            self._has_ended_a_hand = True
        return echo + ([] if self.has_no_hands else remarks_on(trial))

    def _require_its_turn(self, belongs: Belongs) -> None:
        if belongs is Belongs.PLAY and self._has_ended_a_hand and self.status.number:
            raise RefusedError("The hand was over, and an entry does not run on into the next.")
        if belongs is Belongs.PLAY and self.is_after_a_gap:
            raise RefusedError("After missed hands, first say who has the button: `button NAME`.")

    def _try(self, belongs: Belongs, lines: list[str]) -> Trial:
        now, line = self.status, len(self.lines) + len(lines)
        between = belongs is Belongs.BETWEEN
        # A line between hands is judged with the hand that follows it.
        judged = self._log.growing.judged(lines + now.opening() if between else lines)
        mid_hand = between and not now.number
        return Trial(belongs, line, judged, self._log.known_findings(), mid_hand)

    def _errors_in(self, trial: Trial) -> list[Finding]:
        spoilt = list(filter(trial.is_new, trial.hand.errors)) if trial.mid_hand else []
        if trial.belongs.is_play:
            found = sure_errors(trial.hand)
        else:
            found = spoilt or list(filter(trial.is_own, trial.findings))
        return [f for f in found if f.severity is ERROR and key_of(f) not in self._log.allowed]

    def _waits_for_more(self, statement: str) -> bool:
        """Counts with no hands, and the places of a deal, can be judged only all together."""
        now = self.status
        move = next(iter(first_facts(statement, now.table)), None)
        if not isinstance(move, Move):
            return False
        if move.kind == FINISH:
            playing = [seat.key for seat in now.hand.record.seats if seat.stack]
            return move.key in playing and len(playing) > 1
        return self.has_no_hands and move.kind in (CASH_OUT, HAS)

    def _is_overdue(self, error: Finding, trial: Trial) -> bool:
        """A cash-out in mid-hand can be checked only now, and is no fault of this entry."""
        is_earlier = error.line < trial.hand.record.line and error.line <= len(self.lines)
        return trial.belongs.is_play and is_earlier

    def _echo(self, statement: str, trial: Trial, overdue: list[Finding]) -> list[str]:
        """The reply repeats a statement whose effect the table does not show."""
        echo = []
        if statement.endswith(": cashes out") and not trial.mid_hand:
            stack = gaps.stacks_of(self.status).get(statement.removesuffix(": cashes out"))
            statement += "" if stack is None else f" {format_amount(stack)}"
        if trial.belongs is Belongs.BETWEEN and (not self._seating or self.need is Need.GAME):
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
        if not buys_in or self.need is Need.PLAYERS or name.casefold() in table.known:
            return []
        hint = did_you_mean(name, table.players())
        return [f"{name} is a new player.{hint}"] if hint else []

    def _refusal(
        self, hand: Audit, errors: list[Finding], lines: list[str], belongs: Belongs
    ) -> RefusedError:
        sentences, now = [error.message for error in errors], now_of(hand)
        ways = [one.floor for one in now.choices or [now]] if belongs.is_play else [[]]
        self._held = _Held(lines, ways)
        if belongs is Belongs.ENDING and self.status.last and hand.record.after:
            if not self.status.closing:
                sentences.append("The awards are written: undo back to the end of the hand first.")
        if self.is_after_a_gap and errors[0].code is Code.STACK_MISMATCH:
            sentences.append("If someone bought in meanwhile, enter that, and then their count.")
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
        self._log.add([*lines, *rulings])
        self._held, self._seating = None, False
        self._log.allowed |= self._log.known_findings()
        sentences = ["Recorded as it happened."]
        if rulings:
            ruled = "; ".join(line.removeprefix("floor: ") for line in rulings)
            sentences.append(f"Ruled: {ruled}.")
        return sentences

    def undo(self) -> Reply:
        self._held = self._fixing = None
        if self._log.was_changed_elsewhere():
            return self._read_again()
        if self._game:
            self._game = ""
            return Reply(True, [])
        if not self.lines:
            return Reply(False, ["There is nothing to undo."])
        lines, is_a_fix = list(self.lines), self._log.was_last_replaced()
        try:
            self._log.undo()
        except RefusedError as error:
            return Reply(False, error.sentences)
        if is_a_fix:
            return Reply(True, ["The log is as it was before that change."])
        supplied = [*self.status.closing, *self.status.button, ""]
        gone = [line.strip() for line in lines[len(self.lines) :] if line.strip() not in supplied]
        gone = [line for line in gone if keyword_of(line)[0] != "hand"] or gone
        self._seating = self.has_no_hands
        return Reply(True, [f"Taken back: {'; '.join(gone)}"])

    def close(self) -> None:
        self._log.close()


def _with_the_old_seat(statement: str, old: str, table: TableReading) -> str:
    (new,), (was,) = first_facts(statement, table), first_facts(old, table)[:1]
    if not isinstance(new, Move) or not isinstance(was, Move):
        return statement
    return move_line(new._replace(seat=was.seat) if new.seat is None else new)


def _why_not(error: Exception, taken: list[str], left: list[str]) -> list[str]:
    sentences = list(error.sentences) if isinstance(error, RefusedError) else [str(error)]
    if taken:
        sentences.append(f"Taken before it: {'; '.join(taken)}")
    if left:
        sentences.append(f"Not taken either: {'; '.join(left)}")
    return sentences
