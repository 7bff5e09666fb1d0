"""One table of a log: its seats, stacks, button and turns carry over from hand to hand."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    COUNTS,
    INCOMPLETE,
    NOTE,
    UNREADABLE,
    UNSETTLED,
    VOID,
    WARNING,
    Code,
    Finding,
)
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.judging.auditor import add_findings, too_many_players
from handaudit.engine.play.fluffer import judge_turn
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    GAP,
    HAS,
    JOIN_TABLE,
    RAKE,
    RESULT,
    SIT_IN,
    SIT_OUT,
    HandRecord,
    Move,
    Seat,
)
from handaudit.engine.table.button import Button
from handaudit.engine.table.chair import Chair
from handaudit.engine.table.guessed_seats import (
    fits_other_seats,
    in_guessed_seats,
    where_did_they_sit,
)
from handaudit.engine.table.left_off import (
    may_rest_on,
    not_seen_since,
    note_who_is_left_off,
    who_had_left,
)
from handaudit.engine.table.missed_blinds import judge_missed_blinds
from handaudit.engine.table.nights import opens_a_game
from handaudit.engine.table.stacks import Seating
from handaudit.engine.table.trials import audit_one, best_trial


def _with_unread(record: HandRecord, unread: list[Finding]) -> HandRecord:
    problems = copy(record.problems)
    problems.unread = unread
    return replace(record, problems=problems)


def _never_played(audit: Audit) -> None:
    """The game broke up with the blinds out, and they went back.

    A hand that is traced is left as it is, because its replay asks whose turn it is.
    """
    if not audit.errors and not audit.steps:
        message = Words("The log ends before anyone acts, so the hand was not played.")
        others = [finding for finding in audit.findings if finding.code is not Code.TRUNCATED]
        audit.findings = [*others, Finding(Code.TRUNCATED, NOTE, audit.record.line, message)]
        audit.verdict, audit.players = VOID, []


class Table:
    """One table of a log, which audits each hand against what the hands before it left."""

    def __init__(self, travelling: dict[str, int | None]) -> None:
        self.seating = Seating(travelling)
        self._travelling = travelling
        self.last: Audit | None = None
        self._button = Button([], sure=True)
        self._stray: list[Finding] = []
        """The unread lines after the last hand, which belong to the next."""
        self._first_lines: dict[str, int] = {}
        self._numbers: set[int] = set()
        self._crowded = False
        self._follows_a_gap = False

    def copy(self, travelling: dict[str, int | None]) -> "Table":
        table = Table(travelling)
        table.seating, table.last = self.seating.copy(travelling), self.last
        table._button, table._stray, table._crowded = self._button, self._stray, self._crowded
        table._first_lines, table._numbers = dict(self._first_lines), set(self._numbers)
        return table

    def fluffers(self) -> list[Chair]:
        """Return those who could be the next fluffer, with the one whose turn it is first."""
        present = [chair for chair in self.seating.seated.values() if not chair.sitting_out]
        able = [chair for chair in present if chair.may_have_chips()]
        return sorted(able, key=lambda chair: (chair.last_fluffed, chair.seat))

    def play(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        if self._stray:
            record = _with_unread(record, [*self._stray, *record.problems.unread])
        self._turn_the_day(record)
        if record.counts_only:
            self.last = self._play_the_counts(record, rules)
            return self.last
        self._check_number(record)
        self._take_moves_before(record, rules)
        record = self._with_seats(record)
        unseen = not_seen_since(self.seating, record)
        if unseen and not record.problems.unread:
            record = self._ask_who_had_left(record, rules, unseen)
        guessed = in_guessed_seats(self.seating, record)
        if guessed and not record.problems.unread:
            record = self._ask_where_they_sat(record, rules, guessed)
        self._check_crowd(record, rules, len(unseen))
        audit = self._audit(record, rules, trace)
        audit = self._place_stray_lines(audit, record, rules)
        self._book(audit, record, rules)
        self.last = audit
        return audit

    def _play_the_counts(self, record: HandRecord, rules: HouseRules) -> Audit:
        """A game with no hands is one long gap, unless each result is given in place of counts."""
        seating, moves, problems = self.seating, record.after, record.problems
        has_counts = any(one.kind in (CASH_OUT, HAS) and one.amount is not None for one in moves)
        if has_counts or not any(move.kind == RESULT for move in moves):
            seating.unlogged.is_all_night = True
            seating.unlogged.open(record.line)
        for finding in problems.unread[:1]:
            seating.unlogged.line = finding.line
            doubt = Words("Line {} was not read: ", finding.line) + finding.words
            seating.unlogged.doubts += (doubt,)
        for move in moves:
            seating.move(move)
        seating.check_buy_ins(record, rules)
        seating.judge_the_counts()
        audit = Audit(record, rules, COUNTS, [])
        audit.finished = True
        audit.rake = sum(move.amount or 0 for move in moves if move.kind == RAKE)
        held = seating.unlogged.why_unsettled(seating.bank)
        add_findings(audit, [*problems.unread, *problems.remarks, *seating.findings, *held])
        audit.verdict = UNSETTLED if held or audit.errors else COUNTS
        audit.ledger, seating.ledger, seating.findings = seating.ledger, [], []
        self._stray = []
        return audit

    def _end_the_game(self, last: Audit) -> None:
        """What is still wrong with the counts belongs to the game's last hand."""
        if last.record.counts_only:
            return
        seating = self.seating
        waiting, seating.findings = seating.findings, []
        seating.judge_the_counts()
        found, seating.findings = seating.findings, waiting
        if last.record.tournament is None:
            found += seating.unlogged.why_unsettled(seating.bank)
        # A growing log ends the same game each time that it is judged.
        told = {(finding.code, finding.line) for finding in last.findings}
        add_findings(last, [one for one in found if (one.code, one.line) not in told])

    def _take_moves_before(self, record: HandRecord, rules: HouseRules) -> None:
        """Bring the books up to the deal, with the hand's own list of seats if it has one."""
        seating = self.seating
        note_who_is_left_off(seating, record)
        record.before = self._with_stacks(record.before)
        for move in record.before:
            seating.move(move)
        if self.last is None and record.kept_by_a_dealer:
            seating.carry_in(record)
        seating.check_buy_ins(record, rules)
        if record.seats:
            if record.problems.unread:
                seating.lose_track()
            seating.count(record)
        for move in record.before:
            # A player may be told to sit out by the same hand that first lists them.
            if move.kind in (SIT_OUT, SIT_IN):
                seating.move(move)
        if seating.unlogged.is_open or seating.results:
            self._doubt_the_button()
        self._follows_a_gap = seating.unlogged.is_open or seating.results > 0
        seating.judge_the_counts()
        if record.tournament:
            reseated = [move for move in record.before if move.kind in (JOIN_TABLE, CHANGE_SEAT)]
            if len(reseated) > 1:
                # Where a table is made up afresh, the button is drawn again.
                self._doubt_the_button()

    def _with_seats(self, record: HandRecord) -> HandRecord:
        record = record.copy()
        record.seats = self.seating.seats_for(record)
        record.absent = self.seating.absent(record)
        if not record.problems.unread and (shared := self._shared_seats(record)):
            return _with_unread(record, shared)
        return record

    def _ask_who_had_left(
        self, record: HandRecord, rules: HouseRules, unseen: list[Chair]
    ) -> HandRecord:
        """The hand is not judged if it matters whether they were there."""
        is_crowded = len(record.seats) > rules.max_players
        trial = best_trial(record, rules, self.seating, self._button, trace=False)
        if is_crowded or may_rest_on(trial, unseen):
            return _with_unread(record, [who_had_left(record, unseen)])
        return record

    def _ask_where_they_sat(
        self, record: HandRecord, rules: HouseRules, guessed: list[Seat]
    ) -> HandRecord:
        """The hand is not judged if its faults come only of the guess."""
        if not fits_other_seats(record, rules, guessed):
            return record
        trial = best_trial(record, rules, self.seating, self._button, trace=False)
        if trial.finds_a_fault():
            return _with_unread(record, [where_did_they_sit(record, guessed)])
        return record

    def _audit(self, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
        """Audit the hand, and adopt the stack and the button of its best reading."""
        seating, last_hands = self.seating, self._button.last_hands
        trial = best_trial(record, rules, seating, self._button, trace)
        self._button = trial.button
        seating.findings += trial.findings
        if trial.leeway is not None:
            seating.take_up_leeway(trial.leeway.chair, trial.leeway.gap, record.line)
        if rules.missed_blinds == "posted" and record.kept_by_a_dealer:
            last_big_blind = (
                last_hands[0].big_blind if last_hands and not self._follows_a_gap else None
            )
            seating.findings += judge_missed_blinds(seating, trial.audit, last_big_blind)
        return trial.audit

    def _place_stray_lines(self, audit: Audit, record: HandRecord, rules: HouseRules) -> Audit:
        """Unread lines after the last action are this hand's, unless it was over by then."""
        stray = record.problems.stray
        if not stray or audit.finished or audit.verdict == VOID:
            self._stray = stray
            return audit
        self._stray = []
        return audit_one(_with_unread(audit.record, [*record.problems.unread, *stray]), rules)

    def _book(self, audit: Audit, record: HandRecord, rules: HouseRules) -> None:
        """Carry the stacks forward, and give the audit the table's findings and ledger."""
        seating = self.seating
        if audit.verdict != VOID:
            self._check_fluffer(record, rules)
            seating.hands_played += 1
            seating.book(audit)
            if not audit.players:
                self.lose_track()
        add_findings(audit, seating.findings)
        seating.findings = []
        for move in record.after:
            seating.move(move)
        seating.share_the_difference()
        audit.ledger, seating.ledger = seating.ledger, []

    def _with_stacks(self, moves: Iterable[Move]) -> list[Move]:
        """A player who comes from another table brings what they left it with."""
        return [
            move._replace(amount=self._travelling.pop(move.key, None))
            if move.kind == JOIN_TABLE
            else move
            for move in moves
        ]

    def change_dealer(self, is_renumbered: bool) -> None:
        """Another log has the next hand, so what this one's last lines showed stays with it."""
        if self.last is not None:
            add_findings(self.last, [*self.seating.findings, *self._stray])
        self.seating.findings, self._stray = [], []
        if is_renumbered:
            self._first_lines, self._numbers = {}, set()
            self._doubt_the_button()

    def clear(self) -> None:
        """Another game takes the table, and no chip of the last carries over."""
        self._empty_the_seats()
        self._first_lines = {}

    def _empty_the_seats(self) -> None:
        self.seating.seated = {}
        self._button = Button([], self._button.sure)

    def lose_track(self) -> None:
        self.seating.lose_track()
        self._doubt_the_button()

    def _doubt_the_button(self) -> None:
        self._button = Button(self._button.last_hands, sure=False)

    def close(self) -> None:
        last, seating = self.last, self.seating
        if last is None:
            return
        seating.check_buy_ins(last.record, last.rules)
        last.record.closing = tuple(self._with_stacks(last.record.closing))
        for move in last.record.closing:
            seating.move(move)
        seating.close()
        self._end_the_game(last)
        last.ledger += seating.ledger
        if last.verdict is INCOMPLETE and seating.hands_played > 1 and not has_begun(last):
            _never_played(last)
        if self._stray:
            last.verdict, last.shortfalls = UNREADABLE, None
        add_findings(last, [*seating.findings, *self._stray])

    def _turn_the_day(self, record: HandRecord) -> None:
        """Each game has books of its own. Without fresh seats, they open with the last stacks."""
        if self.last is None:
            return
        before = self.last.record
        is_new = opens_a_game(before, record)
        if is_new:
            self._end_the_game(self.last)
        has_no_hands = before.counts_only or record.counts_only
        if has_no_hands or (is_new and record.tournament is None and self._seats_afresh(record)):
            if not any(chair.book for chair in self.seating.seated.values()):
                # Everyone had cashed out, so it is no slip that the numbers start again.
                self._first_lines = {}
            self._empty_the_seats()
        if is_new:
            self.seating.start_a_game(record.line, [*record.before, *record.after])
        if is_new or before.unit != record.unit:
            self.seating.open_books(record.line)
            self._numbers = set()

    def _seats_afresh(self, record: HandRecord) -> bool:
        """The hand lists its seats, or everyone who was left with chips buys in before it."""
        buyers = {move.key for move in record.before if move.kind == BUY_IN}
        with_chips = {key for key, chair in self.seating.seated.items() if chair.book}
        return bool(record.seats) or (bool(buyers) and with_chips <= buyers)

    def _check_number(self, record: HandRecord) -> None:
        findings = self.seating.findings
        first = self._first_lines.setdefault(record.identity, record.line)
        if first != record.line and not record.void:
            message = Words("Hand {} of this table is already on line {}.", record.number, first)
            findings.append(Finding(Code.CONFLICTING_HAND, WARNING, record.line, message))
        if record.number is None or not record.number.isdecimal():
            return
        number = int(record.number)
        last = self.last.record.number if self.last else None
        if first == record.line and self._skips_a_hand(record, last, number):
            message = Words(
                "Hand {} follows hand {}. The stacks and the button are not known "
                "until they are next stated.",
                number,
                last,
            )
            findings.append(Finding(Code.HAND_GAP, WARNING, record.line, message))
            self.lose_track()
        self._numbers.add(number)

    def _skips_a_hand(self, record: HandRecord, last: str | None, number: int) -> bool:
        if not self._numbers or last is None or not last.isdecimal():
            return False
        if self.seating.unlogged.is_open or any(move.kind == GAP for move in record.before):
            return False
        results = {(move.line, move.other) for move in record.before if move.kind == RESULT}
        return (
            number > int(last) + 1 + self.seating.results + len(results)
            and number - 1 not in self._numbers
        )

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

    def _check_crowd(self, record: HandRecord, rules: HouseRules, in_doubt: int) -> None:
        crowded = len(record.seats) - in_doubt > rules.max_players
        if crowded:
            seated = self.seating.seated
            lines = sorted(seat.line or seated[seat.key].line for seat in record.seats)
            if record.seats[0].line or not self._crowded:
                self.seating.findings.append(
                    too_many_players(record, rules, lines[rules.max_players])
                )
        self._crowded = crowded

    def _check_fluffer(self, record: HandRecord, rules: HouseRules) -> None:
        seating = self.seating
        fluffer = next((c for c in seating.seated.values() if c.name == record.fluffer), None)
        if fluffer is None:
            return
        turn, fluffer.last_fluffed = fluffer.last_fluffed, seating.hands_played
        playing = [seating.seated[seat.key] for seat in record.seats if seat.dealt_in]
        present = [chair for chair in playing if not chair.left_off]
        waiting = [c.name for c in present if c.since <= turn and c.last_fluffed < turn]
        if waiting and rules.fluffer_rotation:
            seating.findings.append(judge_turn(record, fluffer.name, waiting))
