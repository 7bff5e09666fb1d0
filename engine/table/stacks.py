"""Who is sitting at a table and with what, from hand to hand, and the books that follow from it."""

from copy import copy
from dataclasses import replace
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Audit, LedgerEntry
from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words, chips
from handaudit.engine.record.hand_record import (
    BANKER,
    BUY_IN,
    CASH_OUT,
    CHANGE_OF_UNIT,
    CHANGE_SEAT,
    COLOR_UP,
    COUNT,
    DIFFERENCE,
    FINISH,
    GAP,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    PENALTY,
    RAKE,
    REMOVAL,
    RENAME,
    RESULT,
    SET_STACK,
    SIT_IN,
    SIT_OUT,
    SWAP_SEATS,
    TO_STACK,
    TO_TOTAL,
    UNKNOWN_CHANGE,
    HandRecord,
    Move,
    Seat,
)
from handaudit.engine.table.bank import Bank
from handaudit.engine.table.chair import Chair, Owed
from handaudit.engine.table.charges import CHARGES, TableDebts
from handaudit.engine.table.unlogged import PLAY, UnloggedPlay

# These are kinds of ledger entry, as BUY_IN and CASH_OUT are.
# A correction is a recount that a fault explains.
RECOUNT: Final = "recount"
CORRECTION: Final = "correction"
MOVED: Final = "moved"
RACE: Final = "race"
FORFEIT: Final = "forfeit"
_SEAT_MOVES: Final = (SIT_OUT, SIT_IN, CHANGE_SEAT, LEAVE_TABLE, SWAP_SEATS, RENAME)
_OF_THE_GAME: Final = (GAP, BANKER, DIFFERENCE, RAKE)


@mypyc_attr(serializable=True)
class Seating:
    """The players at one table, and the ledger of the chips that they bring and take away."""

    def __init__(self, travelling: dict[str, int | None] | None = None) -> None:
        """`travelling` has the stacks of those who are between the tables of one log."""
        self._travelling = {} if travelling is None else travelling
        self._debts = TableDebts()
        self.seated: dict[str, Chair] = {}
        self.hands_played = 0
        self.findings: list[Finding] = []
        """These were made between hands, and wait for a hand to belong to."""
        self.ledger: list[LedgerEntry] = []
        self.bank = Bank()
        self.unlogged = UnloggedPlay()
        self.results = 0
        """Since the last logged hand, so many have been given by their result alone."""
        self._last_result: tuple[int, str] = (0, "")
        self._unawarded = 0
        """What the last hand's known results come to, if some of them are not known."""
        self._newcomers: list[Move] = []
        self._put_right: dict[int, tuple[int, int]] = {}
        """A hand's first line gives the sum of its corrections, and the line of the latest."""

    def copy(self, travelling: dict[str, int | None]) -> "Seating":
        seating = copy(self)
        seating._travelling, seating._debts = travelling, self._debts.copy()
        seating.seated = {key: chair.copy() for key, chair in self.seated.items()}
        seating.findings, seating.ledger = list(self.findings), list(self.ledger)
        seating._newcomers, seating._put_right = list(self._newcomers), dict(self._put_right)
        seating.bank, seating.unlogged = self.bank.copy(), self.unlogged.copy()
        return seating

    def move(self, move: Move) -> None:
        chair = self.seated.get(move.key)
        if chair is not None and move.kind in (BUY_IN, SIT_IN, CHANGE_SEAT):
            chair.left_off = 0
        if move.kind == BUY_IN:
            self._buy_in(chair, move)
        elif move.kind == JOIN_TABLE:
            chair = self._arrive(move)
            self._enter(move.line, MOVED, chair, move.amount or 0)
            chair.sure = move.amount is not None
        elif move.kind in CHARGES:
            self._charge(move)
        elif move.kind in _OF_THE_GAME:
            self._note_for_the_game(move)
        elif chair is None:
            if move.kind in (COUNT, SET_STACK) and move.amount is not None:
                chair = self._sit_down(move.key, move.name, None, move.line)
                self._enter(move.line, BUY_IN, chair, move.amount)
        elif move.kind in _SEAT_MOVES:
            self._move_seat(chair, move)
        elif move.kind in (PENALTY, REMOVAL):
            self._take_out_of_play(chair, move)
        else:
            self._move_stack(chair, move)

    def _buy_in(self, chair: Chair | None, move: Move) -> None:
        if chair is None:
            chair = self._arrive(move)
            self._newcomers.append(move)
        elif move.seat is not None:
            self._take_seat(chair, move.seat)
        amount = self._chips_bought(chair, move)
        self._enter(move.line, BUY_IN, chair, amount)
        self.ledger += self.bank.take_cash(move, amount)
        if amount and self.unlogged.takes_in(chair.key):
            self._await_a_count(chair)

    def _chips_bought(self, chair: Chair, move: Move) -> int:
        amount = move.amount or 0
        if move.up_to == TO_STACK and not chair.sure:
            doubt = Words(
                "On line {}, {name} tops up a stack that is not known. Count it first, or write "
                "what they bought.",
                move.line,
                chair.name,
            )
            self.unlogged.line = move.line
            self.unlogged.doubts += (doubt,)
            return 0
        had = {TO_STACK: chair.book, TO_TOTAL: self.bank.bought_by(chair.key)}.get(move.up_to, 0)
        if amount < had:
            words = "{name} is in for {chips}, but has bought {chips} already."
            if move.up_to == TO_STACK:
                words = "{name} tops up to {chips}, but has {chips} already."
            message = Words(words, chair.name, amount, had)
            self.findings.append(Finding(Code.WRONG_BUY_IN, ERROR, move.line, message, chair.name))
        return max(amount - had, 0)

    def _note_for_the_game(self, move: Move) -> None:
        if move.kind == BANKER:
            self.ledger += self.bank.appoint(move)
        elif move.kind == DIFFERENCE:
            self.unlogged.decision = move
        elif move.kind == RAKE:
            self.unlogged.excess += move.amount or 0
        else:
            self.unlogged.open(move.line)
            for chair in self.seated.values():
                # Whose turn it is to fluff, or to post, is no longer known.
                chair.last_fluffed, chair.missed_blind = -1, False
            self._leave_to_the_counts(move.line, list(self.seated.values()))

    def _leave_to_the_counts(self, line: int, chairs: list[Chair]) -> None:
        """The next counts give the result of a hand that stops short, too."""
        self.unlogged.excess += self._unawarded
        self._unawarded = 0
        for chair in chairs:
            if chair.may_have_chips():
                self._await_a_count(chair)
                self.ledger.append(LedgerEntry(line, GAP, chair.name, chair.key, 0))

    def _await_a_count(self, chair: Chair) -> None:
        chair.sure, self.unlogged.uncounted[chair.key] = False, chair.name

    def share_the_difference(self) -> None:
        self.ledger += self.unlogged.share_out(self.bank)

    def judge_the_counts(self) -> None:
        """All that was to be said of a gap has been, as a hand is dealt or the game ends."""
        self.share_the_difference()
        for finding in self.unlogged.judge():
            self.findings.append(finding)
            for chair in self.seated.values():
                chair.allow_for({-self.unlogged.excess})
        self.unlogged.is_open, self.results = False, 0

    def start_a_game(self, line: int, moves: list[Move]) -> None:
        """The banker stays, unless the new game's own moves name one."""
        banker, uncounted = self.bank.banker, self.unlogged.uncounted
        self.bank, self.unlogged = Bank(), UnloggedPlay()
        if banker is not None and not any(move.kind == BANKER for move in moves):
            self.move(banker._replace(line=line))
        self.unlogged.uncounted = {key: uncounted[key] for key in uncounted if key in self.seated}
        self.unlogged.line = line if self.unlogged.uncounted else 0

    def _move_seat(self, chair: Chair, move: Move) -> None:
        if move.kind == CHANGE_SEAT:
            self._take_seat(chair, move.seat or 0)
        elif move.kind == SWAP_SEATS:
            other = self.seated.get(move.other.casefold(), chair)
            chair.seat, other.seat = other.seat, chair.seat
        elif move.kind == RENAME:
            del self.seated[move.key]
            chair.key, chair.name = move.other.casefold(), move.other
            self.seated[chair.key] = chair
            self.bank.rename(move.key, chair.key, chair.name)
            self.unlogged.rename(move.key, chair.key, chair.name)
            self._debts.rename(move.key, chair.key)
        elif move.kind == LEAVE_TABLE:
            self._travelling[move.key] = chair.book if chair.sure else None
            self._enter(move.line, MOVED, chair, -chair.book)
            del self.seated[move.key]
        else:
            chair.sitting_out = move.kind == SIT_OUT

    def _take_out_of_play(self, chair: Chair, move: Move) -> None:
        """A tournament's floor takes some chips as a penalty, or all of an absent player's."""
        if move.kind == REMOVAL:
            self._count(chair, move.amount, move.line, "is removed with")
            self._enter(move.line, FORFEIT, chair, -chair.book)
            del self.seated[chair.key]
            return
        amount = move.amount or 0
        if chair.sure and amount > chair.book:
            message = Words(
                "{name} is penalized {chips}, but has {chips}.", chair.name, amount, chair.book
            )
            self.findings.append(Finding(Code.OVER_STACK, ERROR, move.line, message, chair.name))
            amount = chair.book
        self._enter(move.line, FORFEIT, chair, -amount)

    def _move_stack(self, chair: Chair, move: Move) -> None:
        if move.kind == UNKNOWN_CHANGE:
            chair.excuses.append(move)
        elif move.kind == FINISH and not chair.sure and move.place != 1:
            self._count(chair, 0, move.line, "finishes with")
        elif move.kind == COLOR_UP:
            chair.colored_up = move.amount or 0
        elif move.kind == CHANGE_OF_UNIT:
            chair.sure = False
        elif move.kind == SET_STACK or (move.kind == COUNT and not chair.book):
            self._count(chair, move.was, move.line, "is said to have had")
            change = (move.amount or 0) - chair.book
            self._enter(move.line, BUY_IN if change >= 0 else CASH_OUT, chair, abs(change))
            chair.sure = True
        elif move.kind in (COUNT, HAS):
            self._count(chair, move.amount, move.line, "is counted at")
        elif move.kind == CASH_OUT:
            if move.amount is None:
                self._take_other_side(chair)
            self._count(chair, move.amount, move.line, "cashes out")
            self.ledger += self.bank.take_cash(move, -chair.book)
            self._leave(chair, move.line)

    def _charge(self, move: Move) -> None:
        """Whoever has cashed out pays from, or is paid with, the chips that they took."""
        if move.kind == RESULT and self._last_result != (move.line, move.other):
            self._last_result, self.results = (move.line, move.other), self.results + 1
        present = [chair for chair in self.seated.values() if not chair.sitting_out]
        playing = [chair.name for chair in present if chair.may_have_chips()]
        entries, findings = self._debts.entries_for(move, playing or [*self.bank.names.values()])
        self.findings += findings
        for entry in entries:
            chair = self.seated.get(entry.key)
            if chair is None:
                self.ledger += [entry, replace(entry, kind=CASH_OUT, corrects=None)]
                if entry.kind == PLAY:
                    self.unlogged.excess += entry.amount
                continue
            if chair.sure and chair.book + entry.amount < 0:
                has = chips(chair.book)
                message = Words(
                    "{name} parts with {chips}, but has {}.", chair.name, -entry.amount, has
                )
                self.findings.append(
                    Finding(Code.OVER_STACK, ERROR, move.line, message, chair.name)
                )
            self._enter(entry.line, entry.kind, chair, entry.amount, entry.corrects)
            if entry.corrects is not None:
                chair.receive(entry.amount, entry.corrects)

    def carry_in(self, record: HandRecord) -> None:
        """Where a log begins in mid-game, a buy-in may top up a stack that it never saw."""
        number, seats = record.number or "", {seat.key: seat for seat in record.seats}
        later = number.isdecimal() and number.lstrip("0") not in ("", "1")
        if not later or seats.keys() <= self.seated.keys():
            return
        for move in list(self._newcomers):
            seat, chair = seats.get(move.key), self.seated.get(move.key)
            if seat and chair and move.seat is None and (seat.stack or 0) > chair.book:
                self._enter(seat.line, BUY_IN, chair, (seat.stack or 0) - chair.book)
                self._newcomers.remove(move)

    def check_buy_ins(self, record: HandRecord, rules: HouseRules) -> None:
        """A newcomer's buy-in is judged by the stakes of the hand that they sat down for."""
        unit = record.stakes.small_bet
        least = (rules.min_buy_in or 0) * unit
        for move in self._newcomers:
            if (move.amount or 0) < least:
                message = Words(
                    "{name} sits down with {chips}, but the least buy-in is {chips}, {} "
                    "times {chips}.",
                    move.name,
                    move.amount or 0,
                    least,
                    rules.min_buy_in,
                    unit,
                )
                severity = WARNING if record.stakes_in_doubt else ERROR
                self.findings.append(
                    Finding(Code.WRONG_BUY_IN, severity, move.line, message, move.name)
                )
        self._newcomers = []

    def count(self, record: HandRecord) -> None:
        """Check a hand's own list of seats against the books, and adopt it."""
        if record.conventions.lists_every_seat and not record.problems.unread:
            listed = {seat.key for seat in record.seats}
            missing = [chair for key, chair in self.seated.items() if key not in listed]
            if self.unlogged.uncounted:
                self._count_the_missing(record, missing)
            for chair in missing:
                self._leave(chair, record.line)
        for seat in record.seats:
            known, line = self.seated.get(seat.key), seat.line or record.line
            if known is None:
                chair = self._sit_down(seat.key, seat.name, seat.number, line)
                self._enter(line, BUY_IN, chair, seat.stack or 0)
                chair.sure = seat.stack is not None
            else:
                known.seat, known.name = seat.number, seat.name
                known.seat_guessed, known.left_off = False, 0
                self._count(known, seat.stack, line, "starts with")

    def _count_the_missing(self, record: HandRecord, missing: list[Chair]) -> None:
        """Those who went in a gap left with nothing, if the others have all of their chips."""
        gained = self.unlogged.excess
        for seat in record.seats:
            if seat.stack is not None and seat.key in self.seated:
                gained += seat.stack - self.seated[seat.key].book
        if gained == sum(chair.book for chair in missing):
            for chair in missing:
                self._count(chair, 0, record.line, "leaves with")

    def seats_for(self, record: HandRecord) -> list[Seat]:
        """Return the hand's seats, carried over if it lists none, and mark who is dealt in."""
        seats = record.seats or [
            Seat(0, chair.seat, chair.name, chair.book if chair.sure else None, key=chair.key)
            for chair in sorted(self.seated.values(), key=lambda chair: chair.seat)
        ]
        return [
            Seat(s.line, s.number, s.name, s.stack, self._plays(s, record), s.key) for s in seats
        ]

    def _plays(self, seat: Seat, record: HandRecord) -> bool:
        away = self.seated[seat.key].sitting_out and not record.in_a_live_tournament
        return seat.dealt_in and not away and seat.stack != 0 and seat.name != record.fluffer

    def absent(self, record: HandRecord) -> tuple[str, ...]:
        """Return those who are away, and whom a live tournament deals in all the same."""
        if not record.in_a_live_tournament:
            return ()
        away = [chair for chair in self.seated.values() if chair.sitting_out]
        return tuple(chair.name for chair in away if chair.may_have_chips())

    def book(self, audit: Audit) -> None:
        """Carry each stack forward as the hand left it, even if it paid wrongly."""
        self._debts.note(audit)
        for player in audit.players:
            chair = self.seated[player.seat.key]
            chair.seat_guessed = False
            if player.net is None:
                chair.sure = False
                continue
            chair.book += player.net
            if audit.shortfalls and player.name in audit.shortfalls:
                chair.owed.append(Owed(audit.record.line, audit.shortfalls[player.name]))
            slips = {
                nets[player.name] - player.net for nets in audit.other_nets if player.name in nets
            }
            chair.allow_for({*slips, player.refund_due - player.refunded})
            # A stack with too many possible figures is as good as unknown.
            if chair.book < 0 or len(chair.leeway) > len(self.seated) ** 2 + 8:
                chair.sure, chair.leeway = False, set()
        if audit.shortfalls is None and any(
            f.code == Code.UNVERIFIED_AMOUNTS for f in audit.findings
        ):
            self.lose_track([player.seat.key for player in audit.players])
        unknown = [self.seated[one.seat.key] for one in audit.players if one.net is None]
        self._unawarded = sum(audit.known_nets().values()) + audit.house_net() if unknown else 0
        if any(chair.key in self.unlogged.uncounted for chair in unknown):
            self._leave_to_the_counts(audit.record.line, unknown)

    def take_up_leeway(self, chair: Chair, gap: int, line: int) -> None:
        """Book a difference that an earlier fault explains."""
        undoes_a_miscount = gap == -chair.miscount
        chair.leeway, chair.miscount = set(), 0
        debts = chair.settlements().get(gap, ())
        for debt in debts:
            chair.owed.remove(debt)
            self._enter(line, CORRECTION, chair, debt.amount, debt.hand_line)
        if not debts:
            self._enter(line, RECOUNT if undoes_a_miscount else CORRECTION, chair, gap)

    def close(self) -> None:
        for chair in self.seated.values():
            self._take_other_side(chair)

    def _take_other_side(self, chair: Chair) -> None:
        """A count has shown a wrong pot put right, but its other side is never counted."""
        for debt in list(chair.owed):
            moved, line = self._put_right.get(debt.hand_line, (0, 0))
            if moved == -debt.amount:
                chair.owed.remove(debt)
                self._enter(line, CORRECTION, chair, debt.amount, debt.hand_line)

    def lose_track(self, keys: list[str] | None = None) -> None:
        for key in list(self.seated) if keys is None else keys:
            self.seated[key].sure = False

    def open_books(self, line: int) -> None:
        """Enter each stack as a buy-in of the new day."""
        for chair in self.seated.values():
            if chair.book:
                self.ledger.append(LedgerEntry(line, BUY_IN, chair.name, chair.key, chair.book))
                self.bank.sell(chair.key, chair.name, chair.book)

    def _sit_down(self, key: str, name: str, seat: int | None, line: int) -> Chair:
        chair = Chair(key, name, 0, line, self.hands_played)
        self._take_seat(chair, seat)
        self.seated[key] = chair
        return chair

    def _take_seat(self, chair: Chair, seat: int | None) -> None:
        """A player who has the seat, and no chips, gives it up."""
        for other in [one for one in self.seated.values() if one.seat == seat and one is not chair]:
            if other.sure and not other.book:
                del self.seated[other.key]
        chair.seat, chair.seat_guessed = seat or 0, False

    def _arrive(self, move: Move) -> Chair:
        """A player who names no seat takes the one after the highest."""
        seat = move.seat
        if seat is None:
            seat = max([0, *(chair.seat for chair in self.seated.values())]) + 1
        chair = self._sit_down(move.key, move.name, seat, move.line)
        chair.seat_guessed = move.seat is None
        return chair

    def _leave(self, chair: Chair, line: int) -> None:
        self._enter(line, CASH_OUT, chair, chair.book)
        del self.seated[chair.key]

    def _count(self, chair: Chair, counted: int | None, line: int, verb: str) -> None:
        if counted is None:
            return
        gap = counted - chair.book
        sure, chip, excuses = chair.sure, chair.colored_up, chair.excuses
        chair.sure, chair.colored_up = True, 0
        if excuses:
            chair.excuses = []
        if self.unlogged.covers(chair.key):
            self.unlogged.count(chair.key, counted, line)
            chair.leeway, chair.miscount = set(), 0
            self._enter(line, PLAY, chair, gap)
        elif not gap:
            chair.leeway, chair.miscount = set(), 0
        elif sure and gap in chair.possible_gaps():
            self.findings += chair.notes_on_leeway(gap, line)
            self.take_up_leeway(chair, gap, line)
        elif abs(gap) < chip and chair.book:
            if not counted:
                message = Words(
                    "{name} loses their last chips in a colour-up, and must keep one.", chair.name
                )
                self.findings.append(Finding(Code.STACK_MISMATCH, ERROR, line, message, chair.name))
            self._enter(line, RACE, chair, gap)
        else:
            if sure:
                self._report(chair, counted, line, verb, excuses)
            self._enter(line, RECOUNT, chair, gap)
            chair.leeway = set()
            chair.miscount = gap if sure else 0

    def _report(
        self, chair: Chair, counted: int, line: int, verb: str, excuses: list[Move]
    ) -> None:
        gap = counted - chair.book
        message = Words(
            "{name} {} {chips}, but the log so far leaves them {chips}: {chips} too {}.",
            chair.name,
            verb,
            counted,
            chair.book,
            abs(gap),
            "much" if gap > 0 else "little",
        )
        fits = [e for e in excuses if e.figures is None or {abs(gap), counted} & {*e.figures}]
        if fits:
            message += f" Line {fits[-1].line} was not understood, and is taken to explain it."
        severity = WARNING if fits else ERROR
        self.findings.append(Finding(Code.STACK_MISMATCH, severity, line, message, chair.name))

    def _enter(
        self, line: int, kind: str, chair: Chair, amount: int, corrects: int | None = None
    ) -> None:
        chair.book += -amount if kind == CASH_OUT else amount
        if corrects is not None:
            so_far, _ = self._put_right.get(corrects, (0, 0))
            self._put_right[corrects] = (so_far + amount, line)
        elif kind in (PLAY, RECOUNT, CORRECTION):
            self.unlogged.excess += amount
        if kind == BUY_IN and amount:
            self.bank.sell(chair.key, chair.name, amount)
        # One who breaks even has played all the same.
        if amount or kind == PLAY:
            self.ledger.append(LedgerEntry(line, kind, chair.name, chair.key, amount, corrects))
