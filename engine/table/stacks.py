"""Who is sitting at a table and with what, from hand to hand, and the books that follow from it."""

from typing import Final

from handaudit.engine.audit import Audit, LedgerEntry
from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import format_amount
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    COUNT,
    SET_STACK,
    SIT_IN,
    SIT_OUT,
    UNKNOWN_CHANGE,
    HandRecord,
    Move,
    Seat,
)

# A kind of ledger entry, with BUY_IN and CASH_OUT.
RECOUNT: Final = "recount"


class Chair:
    def __init__(self, key: str, name: str, seat: int, line: int, since: int) -> None:
        self.key = key
        self.name = name
        self.seat = seat
        self.line = line
        self.since = since
        """How many hands the table had played when they sat down."""
        self.book = 0
        """Their stack, by everything that is known."""
        self.sure = True
        self.leeway: set[int] = set()
        """Other differences from the book that the next count may show, after a reported slip."""
        self.sitting_out = False
        self.last_fluffed = -1


class Chairs:
    def __init__(self) -> None:
        self.seated: dict[str, Chair] = {}
        self.hands_played = 0
        self.findings: list[Finding] = []
        """Made between hands, and waiting for a hand to belong to."""
        self.ledger: list[LedgerEntry] = []
        self._newcomers: list[Move] = []

    def move(self, move: Move) -> None:
        chair = self.seated.get(move.key)
        if move.kind == BUY_IN:
            if chair is None:
                chair = self._sit_down(
                    move.key, move.name, move.seat or self._free_seat(), move.line
                )
                self._newcomers.append(move)
            elif move.seat:
                chair.seat = move.seat
            self._enter(move.line, BUY_IN, chair, move.amount or 0)
        elif chair is None:
            if move.kind in (COUNT, SET_STACK) and move.amount is not None:
                chair = self._sit_down(move.key, move.name, 0, move.line)
                self._enter(move.line, BUY_IN, chair, move.amount)
        elif move.kind in (SIT_OUT, SIT_IN):
            chair.sitting_out = move.kind == SIT_OUT
        elif move.kind == UNKNOWN_CHANGE:
            chair.sure = False
        elif move.kind == SET_STACK or (move.kind == COUNT and not chair.book):
            self._count(chair, move.was, move.line, "is said to have had")
            change = (move.amount or 0) - chair.book
            self._enter(move.line, BUY_IN if change >= 0 else CASH_OUT, chair, abs(change))
            chair.sure = True
        elif move.kind == COUNT:
            self._count(chair, move.amount, move.line, "is counted at")
        else:
            self._count(chair, move.amount, move.line, "cashes out")
            self._leave(chair, move.line)

    def check_buy_ins(self, record: HandRecord, rules: HouseRules) -> None:
        """Judged by the stakes of the hand that they sat down for."""
        unit = record.stakes.small_bet
        least = (rules.min_buy_in or 0) * unit
        for move in self._newcomers:
            if (move.amount or 0) < least:
                message = (
                    f"{move.name} sits down with {format_amount(move.amount or 0)}, but the least "
                    f"buy-in is {format_amount(least)}, "
                    f"{rules.min_buy_in} times {format_amount(unit)}."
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
            for chair in [chair for key, chair in self.seated.items() if key not in listed]:
                self._leave(chair, record.line)
        for seat in record.seats:
            known = self.seated.get(seat.key)
            if known is None:
                chair = self._sit_down(seat.key, seat.name, seat.number, seat.line)
                self._enter(seat.line, BUY_IN, chair, seat.stack or 0)
                chair.sure = seat.stack is not None
            else:
                known.seat, known.name = seat.number, seat.name
                self._count(known, seat.stack, seat.line, "starts with")

    def seats_for(self, record: HandRecord) -> list[Seat]:
        """The hand's seats, carried over if it lists none, with who is dealt in."""
        seats = record.seats or [
            Seat(0, chair.seat, chair.name, chair.book if chair.sure else None, key=chair.key)
            for chair in sorted(self.seated.values(), key=lambda chair: chair.seat)
        ]
        return [
            Seat(s.line, s.number, s.name, s.stack, self._plays(s, record), s.key) for s in seats
        ]

    def _plays(self, seat: Seat, record: HandRecord) -> bool:
        away = self.seated[seat.key].sitting_out
        return seat.dealt_in and not away and seat.stack != 0 and seat.name != record.fluffer

    def book(self, audit: Audit) -> None:
        """Carry each stack forward as the hand left it, even if it paid wrongly."""
        for player in audit.players:
            chair = self.seated[player.seat.key]
            if player.net is None:
                chair.sure = False
                continue
            chair.book += player.net
            slips = {
                nets[player.name] - player.net for nets in audit.other_nets if player.name in nets
            }
            short = player.refund_due - player.refunded
            chair.leeway |= {old + new for old in {0, *chair.leeway} for new in {*slips, short}}
            if chair.book < 0 or len(chair.leeway) > len(self.seated) ** 2 + 8:
                chair.sure, chair.leeway = False, set()
        if audit.shortfalls is None and any(
            f.code == Code.UNVERIFIED_AMOUNTS for f in audit.findings
        ):
            self.lose_track([player.seat.key for player in audit.players])

    def take_up_leeway(self, key: str, gap: int, line: int) -> None:
        chair = self.seated[key]
        chair.leeway = set()
        self._enter(line, RECOUNT, chair, gap)

    def lose_track(self, keys: list[str] | None = None) -> None:
        for key in list(self.seated) if keys is None else keys:
            self.seated[key].sure = False

    def open_books(self, line: int) -> None:
        """Enter each stack as a buy-in of the new day."""
        chairs = self.seated.values()
        self.ledger += [LedgerEntry(line, BUY_IN, c.name, c.key, c.book) for c in chairs if c.book]

    def _sit_down(self, key: str, name: str, seat: int, line: int) -> Chair:
        for other in [chair for chair in self.seated.values() if chair.seat == seat and seat]:
            if other.sure and not other.book:
                del self.seated[other.key]
        chair = self.seated[key] = Chair(key, name, seat, line, self.hands_played)
        return chair

    def _free_seat(self) -> int:
        return max([0, *(chair.seat for chair in self.seated.values())]) + 1

    def _leave(self, chair: Chair, line: int) -> None:
        self._enter(line, CASH_OUT, chair, chair.book)
        del self.seated[chair.key]

    def _count(self, chair: Chair, counted: int | None, line: int, verb: str) -> None:
        if counted is None:
            return
        gap = counted - chair.book
        miscount = chair.sure and gap != 0 and gap not in chair.leeway
        if miscount:
            message = (
                f"{chair.name} {verb} {format_amount(counted)}, but the log so far leaves them "
                f"{format_amount(chair.book)}: {format_amount(abs(gap))} "
                f"too {'much' if gap > 0 else 'little'}."
            )
            self.findings.append(Finding(Code.STACK_MISMATCH, ERROR, line, message, chair.name))
        if gap:
            self._enter(line, RECOUNT, chair, gap)
        # If this count was the slip, the next will go back to the old figure.
        chair.sure, chair.leeway = True, {-gap} if miscount else set()

    def _enter(self, line: int, kind: str, chair: Chair, amount: int) -> None:
        chair.book += -amount if kind == CASH_OUT else amount
        if amount:
            self.ledger.append(LedgerEntry(line, kind, chair.name, chair.key, amount))
