"""One table of a dealer log as it is read: who is there, and what waits for its next hand."""

from copy import copy
from datetime import date, datetime, time, timedelta
from itertools import islice

from mypy_extensions import mypyc_attr

from handaudit.engine.core.findings import Finding
from handaudit.engine.core.wording import listed
from handaudit.engine.record.events import Action
from handaudit.engine.record.hand_record import (
    BANKER,
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    NEW_GAME,
    REMOVAL,
    RENAME,
    SWAP_SEATS,
    HandRecord,
    Move,
)
from handaudit.parsers import limits
from handaudit.parsers.common.format import unread
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.dates import in_a_repeated_hour, is_past_midnight
from handaudit.parsers.formats.dealer_log.hand import HandLines
from handaudit.parsers.formats.dealer_log.settings import Settings


@mypyc_attr(serializable=True)
class TableReading:
    """What the reader knows of one table: its settings, its players and their seats."""

    def __init__(self, name: str | None, settings: Settings, names: dict[str, str]) -> None:
        """`names` has each name of the whole log as it was first typed, by key."""
        self.name = name
        self.settings = settings
        self.names = names
        self._names_measured = self._longest_name = 0
        self._has_a_spaced_name = False
        self.seat_of: dict[str, int] = {}
        self.known: set[str] = set()
        self.newcomers: tuple[Move, ...] = ()
        """The latest buy-ins that gave a player a seat."""
        self.banker = ""
        self.opened: date | None = None
        """The date that was in force at the first of the buy-ins that wait in `moves`."""
        self.last: HandLines | None = None
        self._last_day: date | None = None
        self._clock: datetime | None = None
        self.moves: list[Move] = []
        self.lines: list[int] = []
        self.unread: list[Finding] = []
        self.remarks: list[Finding] = []
        """These four are waiting for the table's next hand."""

    def copy(self, names: dict[str, str]) -> "TableReading":
        """For the lines from the next hand on, which can add nothing to the hands before."""
        table = copy(self)
        table.names, table.seat_of, table.known = names, dict(self.seat_of), set(self.known)
        table.last, table.moves, table.lines = None, list(self.moves), list(self.lines)
        table.unread, table.remarks = list(self.unread), list(self.remarks)
        return table

    def add_newcomer(self, buy_in: Move) -> None:
        self.newcomers = (*self.newcomers[-limits.SEATS :], buy_in)

    def has_dealt(self) -> bool:
        """Whether the game under way has a hand yet."""
        is_new = bool(self.moves) and self.moves[0].kind == NEW_GAME
        return self.last is not None and not is_new

    def waiting_game(self) -> tuple[bool, bool]:
        """Whether the waiting moves are a game of counts, and whether all of it is cashed out."""
        playing: set[str] = set()
        has_counts = False
        for move in self.moves:
            if move.kind == BUY_IN:
                playing.add(move.key)
            elif move.kind == RENAME:
                playing = playing - {move.key} | {move.other.casefold()}
            elif move.kind == JOIN_TABLE or (move.kind == CASH_OUT and move.key not in playing):
                return False, False
            elif move.kind == CASH_OUT or (move.kind == HAS and move.amount == 0):
                playing.discard(move.key)
                has_counts = has_counts or (move.kind == CASH_OUT and move.amount is not None)
        return has_counts, has_counts and not playing

    def longest_name(self) -> int:
        self._measure_names()
        return self._longest_name

    def has_a_name_of_several_words(self) -> bool:
        self._measure_names()
        return self._has_a_spaced_name

    def _measure_names(self) -> None:
        """No name is ever taken out of `names`, so only those that are new need be looked at."""
        if len(self.names) > self._names_measured:
            for key in islice(reversed(self.names), len(self.names) - self._names_measured):
                self._longest_name = max(self._longest_name, len(key))
                self._has_a_spaced_name = self._has_a_spaced_name or " " in key
            self._names_measured = len(self.names)

    def players(self) -> list[str]:
        return [self.names[key] for key in self.known]

    def seat_holder(self, number: int) -> str | None:
        key = self._seats().get(number)
        return None if key is None else self.names[key]

    def _seats(self) -> dict[int, str]:
        has_a_list = self.last is not None and not self.last.seats_taken and self.last.record.seats
        if self.last is not None and has_a_list:
            return {seat.number: seat.key for seat in self.last.record.seats}
        return {number: key for key, number in self.seat_of.items()}

    def seated(self) -> list[str]:
        return [self.names[key] for _, key in sorted(self._seats().items())]

    def take_seats(self, hand: HandLines) -> None:
        """A list of seats is the whole table's, unless the play shows that it leaves people out."""
        record, seat_of = hand.record, self.seat_of
        if record.seats and not hand.seats_taken and self.settings.carries_over:
            unlisted = seat_of.keys() - {seat.key for seat in record.seats}
            acting = [one.player for one in record.events if isinstance(one, Action)]
            left_out = [name for name in dict.fromkeys(acting) if name.casefold() in unlisted]
            are_new = all(seat.key not in seat_of for seat in record.seats)
            if left_out and (are_new or len(left_out) > 1):
                if not are_new or any(seat.stack is None for seat in record.seats):
                    cause = f"The list leaves out {listed(left_out)}. List every seat, or none."
                    record.problems.unread.append(unread(record.seats[0].line, cause))
                record.problems.left_off = [(key, record.seats[0].line) for key in unlisted]
                self._buy_in_from_the_list(record)
        hand.take_seats(seat_of)

    def _buy_in_from_the_list(self, record: HandRecord) -> None:
        for seat in record.seats:
            if seat.key not in self.seat_of:
                buy_in = Move(seat.line, BUY_IN, seat.name, seat.key, seat.stack or 0, seat.number)
                record.before.append(buy_in)
                self.reseat(buy_in)
        record.seats = []

    def reseat(self, move: Move) -> None:
        """Keep track of who sits where."""
        if move.kind in (BUY_IN, JOIN_TABLE):
            free = max(self.seat_of.values(), default=0) + 1
            seat = self.seat_of.get(move.key, free) if move.seat is None else move.seat
            self.seat_of[move.key] = seat
        elif move.kind in (CASH_OUT, LEAVE_TABLE, CHANGE_SEAT, REMOVAL):
            if self.seat_of.pop(move.key, None) is None:
                raise UnreadLineError(f"{move.name} has already left the table.")
            if move.kind == CHANGE_SEAT:
                self.seat_of[move.key] = move.seat or 0
        elif move.kind in (SWAP_SEATS, RENAME):
            self._change_places(move)
        elif move.kind == BANKER:
            self.banker = move.name

    def _change_places(self, move: Move) -> None:
        seats, other = self.seat_of, move.other.casefold()
        for name in [move.name] if move.kind == RENAME else [move.name, move.other]:
            if name.casefold() not in seats:
                raise UnreadLineError(f"{name} has already left the table.")
        if move.kind == SWAP_SEATS:
            seats[move.key], seats[other] = seats[other], seats[move.key]
            return
        seats[other], self.names[other] = seats.pop(move.key), move.other
        self.known.remove(move.key)
        self.known.add(other)
        if self.banker == move.name:
            self.banker = move.other

    def take_over(self, old: "TableReading") -> None:
        """Whatever waits for a hand at the old table."""
        self.moves, self.lines = self.moves + old.moves, self.lines + old.lines
        self.unread, self.remarks = self.unread + old.unread, self.remarks + old.remarks
        self.known, self.seat_of = self.known | old.known, old.seat_of | self.seat_of
        self.banker, self.opened = self.banker or old.banker, self.opened or old.opened
        old.moves, old.lines, old.unread, old.remarks = [], [], [], []

    def time_of(self, day: date | None, clock: time | None) -> datetime | None:
        """A new date starts the clock again, and an earlier time means that midnight has passed."""
        before, self._last_day = self._clock if day == self._last_day else None, day
        if day is None:
            return None
        clock = clock or (before.time() if before else time())
        self._clock = datetime.combine(before.date() if before else day, clock)
        if before is not None and is_past_midnight(before, self._clock):
            self._clock += timedelta(days=1)
        elif before is not None:
            self._clock = in_a_repeated_hour(before, self._clock)
        return self._clock

    def player_of(self, text: str) -> str | None:
        folded = text.casefold()
        keys = [key for key in self.known if folded.startswith((f"{key} ", f"{key}:"))]
        return self.names[max(keys, key=len)] if keys else None
