"""One table of a log: its seats, stacks, button and turns carry over from hand to hand."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from itertools import product
from operator import itemgetter
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    ERROR,
    INCOMPLETE,
    NOTE,
    UNREADABLE,
    VOID,
    WARNING,
    Code,
    Finding,
)
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.floor.live_hand import audit_live
from handaudit.engine.floor.places import names_a_place
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.judging.auditor import add_findings, audit_hand, too_many_players
from handaudit.engine.play.fluffer import judge_turn
from handaudit.engine.record.edits import with_stack
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CHANGE_SEAT,
    JOIN_TABLE,
    SIT_IN,
    SIT_OUT,
    HandRecord,
    Move,
    Seat,
)
from handaudit.engine.record.seating import button_from_posts
from handaudit.engine.table.button import LastHand, Layout, as_played, next_layouts, waiting_on
from handaudit.engine.table.missed_blinds import is_between, judge_missed_blinds
from handaudit.engine.table.nights import opens_a_game
from handaudit.engine.table.stacks import Chair, Seating

_MOST_LEEWAYS: Final = 3


def audit_one(record: HandRecord, rules: HouseRules | None, trace: bool = False) -> Audit:
    if record.site != "live":
        return audit_hand(record, rules, trace)
    audit = audit_live(record, rules or record.rules, trace)
    if rules is None and record.conventions.either_rules and audit.errors:
        return min(audit, audit_live(record, STANDARD, trace), key=lambda one: len(one.errors))
    return audit


def _without_the_absent(record: HandRecord) -> HandRecord:
    seats = [
        Seat(s.line, s.number, s.name, s.stack, s.dealt_in and s.name not in record.absent, s.key)
        for s in record.seats
    ]
    return replace(record, seats=seats, absent=())


def _with_unread(record: HandRecord, unread: list[Finding]) -> HandRecord:
    problems = copy(record.problems)
    problems.unread = unread
    return replace(record, problems=problems)


def _never_played(audit: Audit) -> None:
    """The game broke up with the blinds out, and they went back. A replay asks whose turn it is."""
    if not audit.errors and not audit.steps:
        message = Words("The log ends before anyone acts, so the hand was not played.")
        others = [finding for finding in audit.findings if finding.code is not Code.TRUNCATED]
        audit.findings = [*others, Finding(Code.TRUNCATED, NOTE, audit.record.line, message)]
        audit.verdict, audit.players = VOID, []


class Table:
    def __init__(self, travelling: dict[str, int | None]) -> None:
        self.chairs = Seating(travelling)
        self._travelling = travelling
        self.last: Audit | None = None
        self._buttons: list[LastHand] = []
        """Where the last hand left the button: more than one place, if that is in doubt."""
        self._button_sure = True
        self._stray: list[Finding] = []
        self._first_lines: dict[str, int] = {}
        self._numbers: set[int] = set()
        self._crowded = False

    def copy(self, travelling: dict[str, int | None]) -> "Table":
        table = Table(travelling)
        table.chairs, table.last = self.chairs.copy(travelling), self.last
        table._buttons, table._button_sure = self._buttons, self._button_sure
        table._stray, table._crowded = self._stray, self._crowded
        table._first_lines, table._numbers = dict(self._first_lines), set(self._numbers)
        return table

    def fluffers(self) -> list[Chair]:
        """Those who could be the next, with the one whose turn it is first."""
        chairs = [c for c in self.chairs.seated.values() if not c.sitting_out]
        chairs = [chair for chair in chairs if chair.book or not chair.sure]
        return sorted(chairs, key=lambda chair: (chair.last_fluffed, chair.seat))

    def play(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        chairs = self.chairs
        if self._stray:
            record = _with_unread(record, [*self._stray, *record.problems.unread])
        self._turn_the_day(record)
        self._check_number(record)
        record.before = self._with_stacks(record.before)
        for move in record.before:
            chairs.move(move)
        if self.last is None and record.site == "live":
            chairs.carry_in(record)
        chairs.check_buy_ins(record, rules)
        if record.problems.unread and record.seats:
            chairs.lose_track()
        if record.seats:
            chairs.count(record)
        for move in record.before:
            # A player may be told to sit out by the same hand that first lists them.
            if move.kind in (SIT_OUT, SIT_IN):
                chairs.move(move)
        record = record.copy()
        record.seats, record.absent = chairs.seats_for(record), chairs.absent(record)
        if (
            record.tournament
            and sum(m.kind in (JOIN_TABLE, CHANGE_SEAT) for m in record.before) > 1
        ):
            # Where a table is made up afresh, the button is drawn again.
            self._button_sure = False
        if not record.problems.unread and (shared := self._shared_seats(record)):
            record = _with_unread(record, shared)
        self._check_crowd(record, rules)
        last_big_blind = self._buttons[0].big_blind if self._buttons else None
        audit = self._best_audit(record, rules, trace)
        if rules.missed_blinds == "posted" and record.site == "live":
            chairs.findings += judge_missed_blinds(chairs, audit, last_big_blind)
        self._stray = record.problems.stray if audit.finished or audit.verdict == VOID else []
        if record.problems.stray and not self._stray:
            audit = audit_one(
                _with_unread(audit.record, [*record.problems.unread, *record.problems.stray]), rules
            )
        if audit.verdict != VOID:
            self._check_fluffer(record, rules)
            chairs.hands_played += 1
            chairs.book(audit)
            if not audit.players:
                self.lose_track()
        add_findings(audit, chairs.findings)
        chairs.findings = []
        for move in record.after:
            chairs.move(move)
        audit.ledger, chairs.ledger = chairs.ledger, []
        self.last = audit
        return audit

    def _with_stacks(self, moves: Iterable[Move]) -> list[Move]:
        """A player who comes from another table brings what they left it with."""
        return [
            replace(move, amount=self._travelling.pop(move.key, None))
            if move.kind == JOIN_TABLE
            else move
            for move in moves
        ]

    def clear(self) -> None:
        """Another game takes the table, and no chip of the last carries over."""
        self.chairs.seated, self._buttons, self._first_lines = {}, [], {}

    def lose_track(self) -> None:
        self.chairs.lose_track()
        self._button_sure = False

    def close(self) -> None:
        last, chairs = self.last, self.chairs
        if last is None:
            return
        chairs.check_buy_ins(last.record, last.rules)
        last.record.closing = tuple(self._with_stacks(last.record.closing))
        for move in last.record.closing:
            chairs.move(move)
        chairs.close()
        last.ledger += chairs.ledger
        if last.verdict is INCOMPLETE and chairs.hands_played > 1 and not has_begun(last):
            _never_played(last)
        if self._stray:
            last.verdict, last.shortfalls = UNREADABLE, None
        add_findings(last, [*chairs.findings, *self._stray])

    def _turn_the_day(self, record: HandRecord) -> None:
        """Each game has books of its own. Without fresh seats, they open with the last stacks."""
        if self.last is None:
            return
        before = self.last.record
        is_new = opens_a_game(before, record)
        if is_new and record.tournament is None and self._seats_afresh(record):
            if not any(chair.book for chair in self.chairs.seated.values()):
                # Everyone had cashed out, so it is no slip that the numbers start again.
                self._first_lines = {}
            self.chairs.seated, self._buttons = {}, []
        if is_new or before.unit != record.unit:
            self.chairs.open_books(record.line)
            self._numbers = set()

    def _seats_afresh(self, record: HandRecord) -> bool:
        """The hand lists its seats, or everyone who was left with chips buys in before it."""
        buyers = {move.key for move in record.before if move.kind == BUY_IN}
        with_chips = {key for key, chair in self.chairs.seated.items() if chair.book}
        return bool(record.seats) or (bool(buyers) and with_chips <= buyers)

    def _check_number(self, record: HandRecord) -> None:
        findings = self.chairs.findings
        first = self._first_lines.setdefault(record.identity, record.line)
        if first != record.line and not record.void:
            message = Words("Hand {} of this table is already on line {}.", record.number, first)
            findings.append(Finding(Code.CONFLICTING_HAND, WARNING, record.line, message))
        if record.number is None or not record.number.isdecimal():
            return
        number, last = int(record.number), self.last.record.number if self.last else None
        follows = self._numbers and last is not None and last.isdecimal()
        if follows and number > int(last or 0) + 1 and number - 1 not in self._numbers:
            if first == record.line:
                message = Words(
                    "Hand {} follows hand {}. The stacks and the button are not known "
                    "until they are next stated.",
                    number,
                    last,
                )
                findings.append(Finding(Code.HAND_GAP, WARNING, record.line, message))
                self.lose_track()
        self._numbers.add(number)

    @staticmethod
    def _shared_seats(record: HandRecord) -> list[Finding]:
        holders: dict[int, str] = {}
        for seat in record.seats:
            other = holders.setdefault(seat.number, seat.name)
            if other != seat.name:
                message = Words(
                    "{name} and {name} are both in seat {}.", other, seat.name, seat.number
                )
                return [Finding(Code.UNREAD_LINE, WARNING, seat.line or record.line, message)]
        return []

    def _check_crowd(self, record: HandRecord, rules: HouseRules) -> None:
        crowded = len(record.seats) > rules.max_players
        if crowded:
            seated = self.chairs.seated
            lines = sorted(seat.line or seated[seat.key].line for seat in record.seats)
            if record.seats[0].line or not self._crowded:
                self.chairs.findings.append(
                    too_many_players(record, rules, lines[rules.max_players])
                )
        self._crowded = crowded

    def _best_audit(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        """A tournament may be under either of two sets of rules, and play on without the absent."""
        chairs = self.chairs
        either = record.conventions.either_rules and rules is record.rules
        if not either and not record.absent:
            return self._audit_with_leeway(record, rules, trace)
        records = [record, _without_the_absent(record)] if record.absent else [record]
        before, trials = (self._buttons, self._button_sure, chairs.findings), []
        for one, house in product(records, [rules, STANDARD] if either else [rules]):
            self._buttons, self._button_sure, chairs.findings = before[0], before[1], [*before[2]]
            audit = self._audit_with_leeway(one, house, trace)
            faults = len(audit.errors) + len(chairs.findings) - len(before[2])
            faults += audit.verdict is UNREADABLE
            trials.append((faults, audit, self._buttons, self._button_sure, chairs.findings))
            if not faults:
                break
        _, audit, self._buttons, self._button_sure, chairs.findings = min(trials, key=itemgetter(0))
        if record.absent and not audit.record.absent:
            message = Words(
                "The hand is played without {names}. In a tournament, a player who is "
                "away is dealt in, posts, and is folded (TDA 30).",
                list(record.absent),
            )
            chairs.findings.append(Finding(Code.WRONG_BLIND, WARNING, record.line, message))
        return audit

    def _audit_with_leeway(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        """A reported slip leaves a stack with two possible figures. The play may show which."""
        chairs = self.chairs
        before = (self._buttons, self._button_sure, list(chairs.findings))
        audit = self._audit(record, rules, trace)
        for seat in record.seats if audit.errors else []:
            for gap in chairs.seated[seat.key].possible_gaps()[:_MOST_LEEWAYS]:
                if seat.stack is not None and seat.stack + gap > 0:
                    other = with_stack(audit.record, seat.name, seat.stack + gap)
                    if not audit_one(other, rules).errors:
                        self._buttons, self._button_sure, chairs.findings = before
                        chairs.take_up_leeway(chairs.seated[seat.key], gap, record.line)
                        return self._audit(replace(record, seats=other.seats), rules, trace)
        return audit

    def _audit(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        """Audit the hand with the button where the log or the last hand puts it."""
        if record.conventions.site_moves_button:
            return audit_one(record, rules, trace)
        if record.game in GAMES and not GAMES[record.game].has_button:
            # The button waits where it is through the stud hands of a mixed game.
            if record.button is not None:
                self._buttons, self._button_sure = [waiting_on(record, record.button)], False
            return audit_one(record, rules, trace)
        due = [layout for last in self._buttons for layout in next_layouts(last, record, rules)]
        layouts = self._layouts(record, rules, due)
        audits = []
        # Where the stakes are in doubt, any blind is excused, and so any button would seem to fit.
        for layout in layouts:
            placed = record.copy()
            placed.button, placed.small_blind_dead = layout.button, layout.small_blind_dead
            placed.stakes_in_doubt = False
            audits.append(audit_one(placed, rules, trace))
            if not audits[-1].errors:
                break
        if not audits:
            audits.append(audit_one(record, rules, trace))
        audit = min(audits, key=lambda audit: len(audit.errors))
        if (
            not self._button_sure
            and record.button is None
            and any(map(names_a_place, record.typed or []))
        ):
            message = Words(
                "The positions take the button to be on seat {}. State it.", audit.record.button
            )
            self.chairs.findings.append(Finding(Code.WRONG_BUTTON, WARNING, record.line, message))
        if record.stakes_in_doubt and layouts:
            audit = audit_one(replace(audit.record, stakes_in_doubt=True), rules, trace)
        button = audit.record.button
        button = button_from_posts(audit.record) if button is None else button
        if button is not None and audit.verdict != VOID and not audit.called_off:
            last = self._buttons[0] if self._buttons else None
            misplaced = any(finding.code == Code.WRONG_BUTTON for finding in self.chairs.findings)
            others = [layout.button for layout in layouts if misplaced]
            self._buttons = [
                as_played(audit, seat, last) for seat in dict.fromkeys([button, *others])
            ]
            self._button_sure = record.button is not None or bool(audit.players)
        elif button is not None and not self._buttons:
            # A misdeal leaves the button where it is, so pretend that it came from the seat before.
            self._buttons = [as_played(audit, button - 1, None)]
            self._button_sure = False
        return audit

    def _layouts(self, record: HandRecord, rules: HouseRules, due: list[Layout]) -> list[Layout]:
        stated = record.button
        playing = [seat.number for seat in record.seats if seat.dealt_in]
        if stated is None:
            if not due:
                return []
            if not self._button_sure:
                return [*due, *(Layout(number) for number in playing)]
            return due if len(self._buttons) > 1 else due[:1]
        match = [layout for layout in due if layout.button == stated]
        if match and self._button_sure:
            return match[:1]
        holder = next((seat for seat in record.seats if seat.number == stated), None)
        sure = due and self._button_sure
        if holder is not None and holder.name == record.fluffer:
            # It is a dead button, if it has come there in its turn.
            if not sure or is_between(self._buttons[0].button, stated, due[0].button):
                return [Layout(stated)]
        if sure:
            why = (
                f"it should have moved from seat {self._buttons[0].button} to seat {due[0].button}"
            )
        elif rules.button == "forward" and stated not in playing and len(playing) > 1:
            why = "nobody there is dealt in"
        else:
            return [Layout(stated)]
        message = Words("The button is on seat {}, but {}.", stated, why)
        finding = Finding(Code.WRONG_BUTTON, ERROR, record.button_line, message)
        self.chairs.findings.append(finding)
        onward = min([seat for seat in playing if seat > stated] or playing or [stated])
        return [Layout(stated), *(due[:1] or [Layout(onward)])]

    def _check_fluffer(self, record: HandRecord, rules: HouseRules) -> None:
        chairs = self.chairs
        fluffer = next((c for c in chairs.seated.values() if c.name == record.fluffer), None)
        if fluffer is None:
            return
        turn, fluffer.last_fluffed = fluffer.last_fluffed, chairs.hands_played
        playing = [chairs.seated[seat.key] for seat in record.seats if seat.dealt_in]
        waiting = [c.name for c in playing if c.since <= turn and c.last_fluffed < turn]
        if waiting and rules.fluffer_rotation:
            chairs.findings.append(judge_turn(record, fluffer.name, waiting))
