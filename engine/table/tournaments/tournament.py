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
    CHOP,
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
from handaudit.engine.record.tournament import Price, Terms
from handaudit.engine.table.stacks import Seating
from handaudit.engine.table.table import Table
from handaudit.engine.table.tournaments.agreed_deal import AgreedDeal
from handaudit.engine.table.tournaments.deals import Deals
from handaudit.engine.table.tournaments.other_logs import (
    OtherLogs,
    names_its_entrants,
    opens_the_table,
    stated_stack,
    was_sent_ahead,
)
from handaudit.engine.table.tournaments.payouts import Course, Payouts
from handaudit.engine.table.tournaments.standings import Bought, Out, Standings
from handaudit.engine.table.tournaments.timeline import Timeline


class Tournament:
    """One live tournament, followed from hand to hand over all its tables."""

    def __init__(self, first: HandRecord, timeline: Timeline | None = None) -> None:
        """A `timeline` comes with the hands of several logs."""
        self.event, self.day = first.identity, first.day
        self.names: dict[str, str] = {}
        self._terms = first.terms or Terms()
        self._facts: list[Bought | Out] = []
        self._deals = Deals()
        self._claims: list[Move] = []
        self._unjudged: list[tuple[Move, int, Audit]] = []
        self._stacks: dict[str, int | None] = {}
        self._table_of: dict[str, str | None] = {}
        self._out: set[str] = set()
        self._on_the_way: set[str] = set()
        self._left_off: dict[str, Audit] = {}
        """The players with chips whom a list of seats left out, each with that hand."""
        self._timeline = timeline or Timeline()
        self._hand = -1
        self._last_hands: dict[str, Out] = {}
        self._others = OtherLogs(timeline is None and first.table is not None)
        self._deal: AgreedDeal | None = None
        self._deal_waits: Audit | None = None
        """The hand after which a deal was made, while other tables may still finish theirs."""
        self._unjudged_deal: Audit | None = None
        self._unread = False
        self._last: Audit | None = None

    def copy(self) -> "Tournament":
        other = copy(self)
        vars(other).update(
            (name, copy(value))
            for name, value in vars(self).items()
            if not isinstance(value, Audit)
        )
        return other

    def is_over(self) -> bool:
        return self._deal is not None or (len(self.names) > 1 and len(self.stacks()) == 1)

    def stacks(self) -> dict[str, int | None]:
        """What each player who is still in has, where that is known."""
        return {key: self._stacks.get(key) for key in self.names if key not in self._out}

    def is_partial(self) -> bool:
        """Whether it is clear by now that this log lacks some of the tournament."""
        return self._others.are_shown or self._unread or self._sign_of_other_logs() is not None

    def _step(self, line: int) -> int:
        return self._timeline.step(self._hand, line)

    def standings(self) -> Standings:
        return Standings(self._facts, self._terms)

    def seat(
        self, record: HandRecord, tables: dict[str | None, Table], travelling: dict[str, int | None]
    ) -> None:
        """A new face in the seats of the next hand has entered, or come from another table."""
        seating, terms = tables[record.table].seating, record.terms or self._terms
        if terms.prizes_line >= self._terms.prizes_line:
            self._terms = terms
        self._hand += 1
        skips = self._others.skips_to(record)
        if skips and self._others.are_possible:
            record.before = [self._as_it_stands(move, record) for move in record.before]
        coming = {move.key for move in record.before if move.kind in (BUY_IN, JOIN_TABLE)}
        listed = record.seats
        if not listed and self._last is None:
            listed = seating.seats_for(record)
        listed = [seat for seat in listed if seat.key not in coming]
        known = [seat for seat in listed if seat.key in self.names]
        for seat in [seat for seat in listed if seat not in known]:
            self._enter(record, seat, seating)
        for seat in known:
            is_back = self._others.are_shown and seat.key in self._out and seat.stack != 0
            if (
                seat.key not in seating.seated
                or self._table_of[seat.key] != record.table
                or is_back
            ):
                arrival = Move(seat.line, JOIN_TABLE, seat.name, seat.key, seat=seat.number)
                record.before = [arrival, *record.before]
        for move in [move for move in record.before if move.kind == JOIN_TABLE]:
            if move.key in self.names and move.key not in travelling:
                leaving = Move(move.line, LEAVE_TABLE, move.name, move.key)
                tables[self._table_of[move.key]].seating.move(leaving)
                travelling.setdefault(move.key, self._stacks.get(move.key))
            is_only_a_gap = skips and move.key in self.names
            if self._comes_from_another_log(record, move, travelling.get(move.key), skips):
                travelling[move.key] = stated_stack(record, move.key)
                sign = Words("{name} comes from play that is not in this log", move.name)
                if not is_only_a_gap and not self._timeline.is_joined:
                    seating.findings += self._others.show(move.line, sign)

    def _as_it_stands(self, move: Move, record: HandRecord) -> Move:
        """One who entered and was sent here may have played since, in hands that this log skips."""
        is_an_entry = move.kind == BUY_IN and move.key not in self.names
        if is_an_entry and record.seats and was_sent_ahead(move, record, self._last):
            return move._replace(kind=JOIN_TABLE, sale=None)
        return move

    def _comes_from_another_log(
        self, record: HandRecord, arrival: Move, left_with: int | None, skips: bool
    ) -> bool:
        key, others = arrival.key, self._others
        if key not in self.names:
            self._buy(arrival.line, key, self._terms.entry, arrival.name, record.table)
            return True
        if not others.are_possible or (arrival.other and not skips and not others.are_shown):
            return False
        bound_for, _ = others.bound_for.get(key, ("", 0))
        is_abroad = bool(bound_for) and bound_for not in others.tables
        is_back = self._table_of[key] == record.table and key not in self._out
        if stated_stack(record, key) == left_with:
            return is_abroad and is_back
        return skips or others.are_shown or is_abroad or is_back

    def _enter(self, record: HandRecord, seat: Seat, seating: Seating) -> None:
        line, chips, others = seat.line or record.line, self._terms.chips, self._others
        self._buy(line, seat.key, self._terms.entry, seat.name, record.table)
        if chips is None or seat.stack in (None, chips) or others.are_shown:
            return
        if self._last is None and record.number not in (None, "1"):
            others.are_shown = True
            return
        sign = Words("{name} starts with {chips}", seat.name, seat.stack or 0)
        is_a_starter = opens_the_table(record, chips) and not names_its_entrants(record)
        if others.are_possible and not is_a_starter:
            seating.findings += others.show(line, sign)
            return
        message = Words("{}, but an entry buys {chips}.", sign, chips)
        if self._last and record.table is None:
            message += " If they come from another dealer's log, name each log's table."
        seating.findings.append(Finding(Code.STACK_MISMATCH, ERROR, line, message, seat.name))

    def _buy(self, line: int, key: str, price: Price | None, name: str, table: str | None) -> None:
        is_new = key not in self.names
        step = self._timeline.step_of_entry(self._hand, line) if is_new else self._step(line)
        self.names[key], self._table_of[key] = name, table
        self._out.discard(key)
        self._facts.append(Bought(step, key, price))

    def note(self, audit: Audit, seating: Seating, travelling: dict[str, int | None]) -> None:
        """Take in a hand that has been audited, with the moves before and after it."""
        record = audit.record
        self._last = audit
        if record.problems.unread and (record.events or not record.open_ended):
            self._unread = True
        if self._deal_waits is not None and self._deal_waits.record.table == record.table:
            self._deal_waits = None
        for move in record.before:
            self._take(move, audit)
        if any(move.kind == CHOP for move in record.before):
            self._stacks.update({seat.key: seat.stack for seat in record.seats})
            self._count_for_the_deal()
            self._deal_waits = None
        self._note_results(audit)
        for move in (*record.after, *record.closing):
            self._take(move, audit)
        self._note_forfeits(record, seating)
        self._note_seats(audit, seating)
        self._stacks.update({key: travelling[key] for key in travelling if key in self.names})
        for move in record.closing:
            stack = self._stacks.get(move.key, 0)
            if move.kind == HAS or (move.kind == BUY_IN and stack is not None):
                self._stacks[move.key] = (move.amount or 0) + (
                    0 if move.kind == HAS else stack or 0
                )
        if self._deal_waits is not None:
            self._count_for_the_deal()

    def _count_for_the_deal(self) -> None:
        if self._deal is not None:
            self._deal = AgreedDeal(self._deal.move, self.stacks())

    def _note_results(self, audit: Audit) -> None:
        step = self._step(audit.record.last_line())
        deal = self._deals.join(audit.record, step)
        for player in audit.players:
            key, stack = player.seat.key, player.seat.stack
            self._last_hands[key] = Out(step, key, stack or 0, deal=deal)
            if key in self._out:
                # They have chips after all, as when a wrong pot is put right.
                self._out.remove(key)
                self._facts.remove([fact for fact in self._facts if fact.key == key][-1])
            if stack is None or player.net is None:
                continue
            if stack + player.net > 0:
                self._stacks[key] = stack + player.net
            else:
                winners = _beaten_by(audit, player.name)
                self._go_out(Out(step, key, stack, winners, _big_blind_ante(audit, player), deal))

    def _note_forfeits(self, record: HandRecord, seating: Seating) -> None:
        """A player whose last chips are taken out of play finishes there."""
        for move in (*record.before, *record.after, *record.closing):
            if move.kind == PENALTY:
                chair = seating.seated.get(move.key)
                if chair is not None and not chair.may_have_chips():
                    self._go_out(Out(self._step(move.line), move.key, 0))

    def _note_seats(self, audit: Audit, seating: Seating) -> None:
        record = audit.record
        for key, chair in seating.seated.items():
            if key not in self.names:
                self._buy(chair.line, key, None, chair.name, record.table)
            if chair.may_have_chips() or self._table_of[key] == record.table:
                self._stacks[key] = chair.book if chair.sure else None
                self._table_of[key] = record.table
                self._left_off.pop(key, None)
        for key, table in self._table_of.items():
            if table == record.table and key not in seating.seated:
                if key not in {*self._out, *self._on_the_way, *self._others.bound_for}:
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
            self._buy(move.line, key, price, move.name, audit.record.table)
            if move in audit.record.closing:
                self._on_the_way.add(key)
        elif move.kind == FINISH:
            self._claims.append(move)
            self._unjudged.append((move, self._step(move.line), audit))
        elif move.kind == CHOP:
            self._deal = AgreedDeal(move, {})
            self._deal_waits = self._unjudged_deal = audit
        elif move.kind in (LEAVE_TABLE, JOIN_TABLE):
            self._follow(move, audit.record)
        elif move.kind == REMOVAL or (
            move.kind == HAS and move.amount == 0 and not self._stacks.get(key)
        ):
            self._go_out(Out(self._step(move.line), key, 0))
        elif move.kind == CASH_OUT and key not in self._out:
            claimed = any(claim.key == key for claim in self._claims)
            if self.is_over() or claimed or self._terms.entry is None:
                self._on_the_way.add(key)
                return
            self._go_out(Out(self._step(move.line), key, 0))
            message = Words(
                "{name} leaves with chips, which go out of play. They finish here.", move.name
            )
            add_findings(
                audit, [Finding(Code.STACK_MISMATCH, WARNING, move.line, message, move.name)]
            )

    def _follow(self, move: Move, record: HandRecord) -> None:
        if move.kind == JOIN_TABLE:
            self._on_the_way.discard(move.key)
            if move not in record.closing:
                self._others.bound_for.pop(move.key, None)
        elif self._table_of.get(move.key) == record.table:
            self._on_the_way.add(move.key)
            self._others.bound_for[move.key] = move.other.casefold(), self._hand

    def _go_out(self, out: Out) -> None:
        if out.key in self.names and out.key not in self._out:
            self._out.add(out.key)
            self._stacks[out.key] = 0
            self._facts.append(out)

    def settle(self, at_the_end: bool) -> None:
        """Judge the places and prizes that are claimed, and give the results to the last hand."""
        last, priced, lost = self._last, self._terms.entry is not None, self._lost()
        if at_the_end and last is not None and (sign := self._sign_of_other_logs()):
            add_findings(last, self._others.show(last.record.line, sign))
        # Without an entry's price, the log may be one table's of a larger tournament.
        elsewhere = bool(lost or self._on_the_way - self._out) and not priced
        partial = self.is_partial() or (elsewhere and not self.is_over())
        course = Course(
            self._facts,
            self._claims,
            self._terms,
            self.names,
            self._deal,
            self._timeline,
            self._last_hands,
        )
        payouts = Payouts(course, partial)
        for claim, step, audit in self._unjudged:
            add_findings(audit, payouts.judge(claim, step))
        if self._unjudged_deal is not None:
            add_findings(self._unjudged_deal, payouts.judge_deal())
        self._unjudged, self._unjudged_deal = [], None
        if last is None or not at_the_end:
            return
        if priced and not partial:
            for key, audit in lost.items():
                self._report_lost(key, audit)
        add_findings(last, payouts.judge_pool() + payouts.judge_order(last.record.line))
        finishes = payouts.finishes(last.record.line)
        last.record.finishes = tuple(replace(one, event=self.event) for one in finishes)

    def _lost(self) -> dict[str, Audit]:
        return {key: audit for key, audit in self._left_off.items() if key not in self._out}

    def _sign_of_other_logs(self) -> Words | None:
        """Find what this log cannot explain by itself, and another dealer's log would."""
        others, standings = self._others, self.standings()
        # Players may move to a last table, and stop there before it plays a hand.
        has_stopped = self._deal is not None or any(claim.place == 1 for claim in self._claims)
        for key, (table, hand) in others.bound_for.items():
            is_away = key not in self._out and not (has_stopped and hand == self._hand)
            if is_away and table not in others.tables and not self._timeline.is_joined:
                return Words("{name} goes to a table that has no hand here", self.names[key])
        if not others.are_possible:
            return None
        if (lost := self._lost()) and (len(others.tables) == 1 or others.has_gaps):
            return Words("{name} leaves the seats with chips", self.names[next(iter(lost))])
        if len(others.tables) > 1:
            return None
        for claim in self._claims:
            if (claim.place or 0) > len(self.names):
                return Words("{name}'s place is beyond the number of players here", claim.name)
        entry, listed = self._terms.entry, 0 if self._terms.in_percent else sum(self._terms.prizes)
        # Another table would have at least two entries.
        if entry and 0 < 2 * (entry.pool - self._terms.bounty) <= listed - standings.pool:
            return Words("The prizes are for more entries than are here")
        return None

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
