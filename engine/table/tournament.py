"""Following a live tournament over its tables: who has bought chips, and where those are."""

from copy import copy
from dataclasses import replace

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.core.words import Words, chips
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    FINISH,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    PENALTY,
    REMOVAL,
    HandRecord,
    Move,
    Seat,
)
from handaudit.engine.record.tournament import Terms
from handaudit.engine.table.deals import Deals
from handaudit.engine.table.payouts import Payouts
from handaudit.engine.table.stacks import Seating
from handaudit.engine.table.standings import Bought, Out, Standings
from handaudit.engine.table.table import Table


class Tournament:
    """One live tournament, followed from hand to hand over all its tables."""

    def __init__(self, first: HandRecord) -> None:
        self.event, self.day = first.identity, first.day
        self.names: dict[str, str] = {}
        self._terms = first.terms or Terms()
        self._facts: list[Bought | Out] = []
        self._deals = Deals()
        self._claims: list[Move] = []
        self._unjudged: list[tuple[Move, Audit]] = []
        self._stacks: dict[str, int | None] = {}
        self._table_of: dict[str, str | None] = {}
        self._out: set[str] = set()
        self._on_the_way: set[str] = set()
        self._left_off: dict[str, Audit] = {}
        """The players with chips whom a list of seats left out, each with that hand."""
        self._begun_elsewhere = False
        self._unread = False
        self._last: Audit | None = None

    def copy(self) -> "Tournament":
        other = copy(self)
        vars(other).update(
            (name, copy(value)) for name, value in vars(self).items() if name != "_last"
        )
        return other

    def is_over(self) -> bool:
        return len(self.names) > 1 and len(self.names) - len(self._out) == 1

    def standings(self) -> Standings:
        return Standings(self._facts, self._terms)

    def seat(
        self, record: HandRecord, tables: dict[str | None, Table], travelling: dict[str, int | None]
    ) -> None:
        """A new face in the seats of the next hand has entered, or come from another table."""
        seating, terms = tables[record.table].seating, record.terms or self._terms
        if terms.prizes_line >= self._terms.prizes_line:
            self._terms = terms
        coming = {move.key for move in record.before if move.kind in (BUY_IN, JOIN_TABLE)}
        listed = record.seats
        if not listed and self._last is None:
            listed = seating.seats_for(record)
        for seat in [seat for seat in listed if seat.key not in coming]:
            if seat.key not in self.names:
                self._enter(record, seat, seating)
            elif seat.key not in seating.seated or self._table_of[seat.key] != record.table:
                travelling[seat.key] = self._stacks.get(seat.key)
                tables[self._table_of[seat.key]].seating.move(
                    Move(seat.line, LEAVE_TABLE, seat.name, seat.key)
                )
                arrival = Move(seat.line, JOIN_TABLE, seat.name, seat.key, seat=seat.number)
                record.before = [arrival, *record.before]

    def _enter(self, record: HandRecord, seat: Seat, seating: Seating) -> None:
        line, chips = seat.line or record.line, self._terms.chips
        self._buy(Bought(line, seat.key, self._terms.entry), seat.name, record.table)
        if chips is None or seat.stack in (None, chips):
            return
        if (self._last is None and record.number not in (None, "1")) or self._begun_elsewhere:
            self._begun_elsewhere = True
            return
        message = Words(
            "{name} starts with {chips}, but an entry buys {chips}.",
            seat.name,
            seat.stack or 0,
            chips,
        )
        if self._last:
            message += " If they come from another table, keep both in one log."
        seating.findings.append(Finding(Code.STACK_MISMATCH, ERROR, line, message, seat.name))

    def _buy(self, bought: Bought, name: str, table: str | None) -> None:
        self.names[bought.key], self._table_of[bought.key] = name, table
        self._out.discard(bought.key)
        self._facts.append(bought)

    def note(self, audit: Audit, seating: Seating) -> None:
        """Take in a hand that has been audited, with the moves before and after it."""
        record = audit.record
        self._last = audit
        if record.problems.unread and (record.events or not record.open_ended):
            self._unread = True
        for move in record.before:
            self._take(move, audit)
        self._note_results(audit)
        for move in (*record.after, *record.closing):
            self._take(move, audit)
        self._note_forfeits(record, seating)
        self._note_seats(audit, seating)

    def _note_results(self, audit: Audit) -> None:
        deal = self._deals.join(audit.record)
        for player in audit.players:
            key, stack = player.seat.key, player.seat.stack
            if key in self._out:
                # They have chips after all, as when a wrong pot is put right.
                self._out.remove(key)
                self._facts.remove([fact for fact in self._facts if fact.key == key][-1])
            if stack is None or player.net is None:
                continue
            if stack + player.net > 0:
                self._stacks[key] = stack + player.net
            else:
                line, winners = audit.record.last_line(), _beaten_by(audit, player.name)
                self._go_out(Out(line, key, stack, winners, _big_blind_ante(audit, player), deal))

    def _note_forfeits(self, record: HandRecord, seating: Seating) -> None:
        """A player whose last chips are taken out of play finishes there."""
        for move in (*record.before, *record.after, *record.closing):
            if move.kind == PENALTY:
                chair = seating.seated.get(move.key)
                if chair is not None and not chair.may_have_chips():
                    self._go_out(Out(move.line, move.key, 0))

    def _note_seats(self, audit: Audit, seating: Seating) -> None:
        record = audit.record
        for key, chair in seating.seated.items():
            if key not in self.names:
                self._buy(Bought(chair.line, key, None), chair.name, record.table)
            if chair.may_have_chips() or self._table_of[key] == record.table:
                self._stacks[key] = chair.book if chair.sure else None
                self._table_of[key] = record.table
                self._left_off.pop(key, None)
        for key, table in self._table_of.items():
            if table == record.table and key not in seating.seated:
                if key not in self._out and key not in self._on_the_way:
                    self._left_off.setdefault(key, audit)

    def _take(self, move: Move, audit: Audit) -> None:
        key = move.key
        if move.terms is not None:
            self._terms = move.terms
        elif move.kind == BUY_IN:
            price = None if move.sale is None else move.sale.price
            if move.sale and move.sale.verb == "adds on" and key in self._out:
                message = Words(
                    "{name} adds on, but is out. A player who comes back rebuys.", move.name
                )
                add_findings(
                    audit, [Finding(Code.WRONG_BUY_IN, ERROR, move.line, message, move.name)]
                )
            self._buy(Bought(move.line, key, price), move.name, audit.record.table)
            if move in audit.record.closing:
                self._on_the_way.add(key)
        elif move.kind == FINISH:
            self._claims.append(move)
            self._unjudged.append((move, audit))
        elif move.kind == LEAVE_TABLE and self._table_of.get(key) == audit.record.table:
            self._on_the_way.add(key)
        elif move.kind == JOIN_TABLE:
            self._on_the_way.discard(key)
        elif move.kind == REMOVAL or (
            move.kind == HAS and move.amount == 0 and not self._stacks.get(key)
        ):
            self._go_out(Out(move.line, key, 0))
        elif move.kind == CASH_OUT and key not in self._out:
            claimed = any(claim.key == key for claim in self._claims)
            if self.is_over() or claimed or self._terms.entry is None:
                self._on_the_way.add(key)
                return
            self._go_out(Out(move.line, key, 0))
            message = Words(
                "{name} leaves with chips, which go out of play. They finish here.", move.name
            )
            add_findings(
                audit, [Finding(Code.STACK_MISMATCH, WARNING, move.line, message, move.name)]
            )

    def _go_out(self, out: Out) -> None:
        if out.key in self.names and out.key not in self._out:
            self._out.add(out.key)
            self._stacks[out.key] = 0
            self._facts.append(out)

    def settle(self, at_the_end: bool) -> None:
        """Judge the places and prizes that are claimed, and give the results to the last hand."""
        last, priced = self._last, self._terms.entry is not None
        lost = {key: audit for key, audit in self._left_off.items() if key not in self._out}
        # Without an entry's price, the log may be one table's of a larger tournament.
        elsewhere = bool(lost or self._on_the_way - self._out) and not priced
        partial = self._begun_elsewhere or self._unread or (elsewhere and not self.is_over())
        payouts = Payouts(self._facts, self._claims, self._terms, self.names, partial)
        for claim, audit in self._unjudged:
            add_findings(audit, payouts.judge(claim))
        self._unjudged = []
        if last is None or not at_the_end:
            return
        if priced and not partial:
            for key, audit in lost.items():
                self._report_lost(key, audit)
        add_findings(last, payouts.judge_pool())
        finishes = payouts.finishes(last.record.line)
        last.record.finishes = tuple(replace(one, event=self.event) for one in finishes)

    def _report_lost(self, key: str, audit: Audit) -> None:
        name, stack = self.names[key], chips(self._stacks.get(key) or 0)
        message = Words(
            "{name} is left off the seats with {}, and plays at no other table.", name, stack
        )
        add_findings(audit, [Finding(Code.STACK_MISMATCH, ERROR, audit.record.line, message, name)])


def _big_blind_ante(audit: Audit, player: PlayerResult) -> int:
    """Return what this player paid of it."""
    stakes, stack = audit.record.stakes, player.seat.stack or 0
    if not stakes.big_blind_ante or player.position != "BB":
        return 0
    blind = stakes.big_blind if audit.rules.short_ante == "blind_first" else 0
    return min(stakes.ante or 0, max(0, stack - blind))


def _beaten_by(audit: Audit, name: str) -> tuple[str, ...]:
    """Return the winners of the last pot that they were in. A low half knocks nobody out."""
    pot = next((pot for pot in reversed(audit.pots) if name in pot.contenders), None)
    if pot is None:
        return tuple(player.seat.key for player in audit.players if player.won)
    paid = {player.name: player.seat.key for player in audit.players if player.won}
    winners = [winner for one in pot.contests if not one.low for winner in one.winners]
    winners = [one for one in winners if one in paid] or [n for n in pot.contenders if n in paid]
    return tuple(paid[winner] for winner in dict.fromkeys(winners))
