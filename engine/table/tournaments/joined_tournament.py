"""One tournament from several dealers' logs, played again as if one log held them all."""

from collections.abc import Sized
from dataclasses import replace
from datetime import timedelta
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import CHOP, NEW_TERMS
from handaudit.engine.record.tournament import Finish, Terms
from handaudit.engine.table.nights import LONGEST_BREAK
from handaudit.engine.table.room import Room
from handaudit.engine.table.session import play_in
from handaudit.engine.table.tournaments.dealers_log import DealersLog, LoggedHand
from handaudit.engine.table.tournaments.other_logs import opens_the_table
from handaudit.engine.table.tournaments.play_order import PlayOrder
from handaudit.engine.table.tournaments.timeline import Timeline
from handaudit.engine.table.tournaments.tournament import Tournament
from handaudit.engine.table.tournaments.visits import runs_of, visits_in

_START: Final = timedelta(minutes=30)
"""Tables that open within this of the first are taken to start with it."""


def price_of(logs: list[DealersLog]) -> Terms:
    """The first terms that say what an entry costs."""
    return next((terms for log in logs for terms in log.terms if terms.entry), Terms())


def play_together(logs: list[DealersLog]) -> dict[LoggedHand, Audit]:
    """Give each hand its audit, in the order of play."""
    price, runs = price_of(logs), runs_of(logs)
    visits = [visit for run in runs for visit in visits_in(run, price.chips)]
    openings = [run[0] for run in runs if opens_the_table(run[0].alone.record, price.chips)]
    _set_the_clocks(logs, openings)
    order = PlayOrder(logs, runs, visits)
    hands = order.in_order()
    why_not = _disagreement(logs, openings) or order.why_not
    if why_not is not None:
        return _left_apart(hands, logs, why_not)
    _share_the_terms(logs, hands, price)
    clocks = {
        one: one.record.started for one in openings if one.record.timed and one.record.started
    }
    late = {hand for hand, clock in clocks.items() if clock - min(clocks.values()) > _START}
    starts = {at for at, hand in enumerate(hands) if hand in openings and hand not in late}
    return _play(hands, {run[0] for run in runs}, Timeline(order.bits_in(hands), starts))


def _play(
    hands: list[LoggedHand], new_runs: set[LoggedHand], timeline: Timeline
) -> dict[LoggedHand, Audit]:
    room, first = Room(), hands[0].record
    room.tournaments[(first.tournament or "").casefold()] = Tournament(first, timeline)
    audits: dict[LoggedHand, Audit] = {}
    last_at: dict[str, LoggedHand] = {}
    for hand in hands:
        record, last = hand.record, last_at.get(hand.table)
        record.tournament, record.day = first.tournament, first.day
        if last is not None:
            record.table = last.record.table
            if record.file_lines is not last.record.file_lines and record.table in room.tables:
                room.tables[record.table].change_dealer(is_renumbered=hand in new_runs)
        last_at[hand.table] = hand
        audits[hand] = play_in(room, record, hand.rules)
    room.close()
    return audits


def _set_the_clocks(logs: list[DealersLog], openings: list[LoggedHand]) -> None:
    """A log that begins after midnight may still have the tournament's date."""
    times = [hand.record.started for hand in openings if hand.record.timed and hand.record.started]
    for log in logs if times else []:
        clocks = [hand.record.started for hand in log.hands if hand.record.timed]
        if clocks and clocks[0] and max(times) - clocks[0] >= LONGEST_BREAK:
            for record in [hand.record for hand in log.hands]:
                record.started = record.started and record.started + timedelta(days=1)


def _last_prizes(logs: list[DealersLog]) -> set[tuple[tuple[int, ...], bool]]:
    """A log may have ended before the prizes were changed in another."""
    lists = [[(one.prizes, one.in_percent) for one in log.terms if one.prizes] for log in logs]
    outdated = {prizes for some in lists for prizes in some if prizes != some[-1]}
    last = {some[-1] for some in lists if some}
    return last - outdated or last


def _disagreement(logs: list[DealersLog], openings: list[LoggedHand]) -> Words | None:
    prices = [one for log in logs if (one := price_of([log])).entry]
    deals = {m.other for log in logs for h in log.hands[-1:] for m in h.moves if m.kind == CHOP}
    stated: dict[str, Sized] = {
        "entry": {(one.entry, one.chips) for one in prices},
        "bounty": {log.terms[-1].bounty for log in logs} - {0},
        "currency": {log.terms[-1].currency for log in logs} - {None},
        "prizes": _last_prizes(logs),
        "chop": deals,
    }
    for word, values in stated.items():
        if len(values) > 1:
            return Words("their `{}` lines differ", word)
    if len({hand.table for hand in openings}) < len(openings):
        return Words("two of them start it at one table. Give each table its own name")
    return None


def _share_the_terms(logs: list[DealersLog], hands: list[LoggedHand], price: Terms) -> None:
    """What one dealer wrote of the tournament holds at every table."""
    prizes, in_percent = min(_last_prizes(logs), default=((), False))
    bounty = max(log.terms[-1].bounty for log in logs)
    currency = max(log.terms[-1].currency or "" for log in logs) or None
    _announce_hand_for_hand(logs, hands)
    for hand in hands:
        record, own = hand.record, hand.terms
        line = own.prizes_line if own.prizes == prizes and own.prizes_line else record.line
        record.terms = replace(
            own,
            entry=own.entry or price.entry,
            chips=own.chips or price.chips,
            bounty=bounty,
            currency=currency,
            prizes=prizes,
            in_percent=in_percent,
            prizes_line=line if hand is hands[-1] else 0,
        )
        record.currency = currency
        record.before = [move for move in record.before if move.kind != NEW_TERMS]
        record.after = [move for move in record.after if move.kind != NEW_TERMS]


def _announce_hand_for_hand(logs: list[DealersLog], hands: list[LoggedHand]) -> None:
    """In a log that does not mention it, only the times show which hands were played so."""
    told = [log for log in logs if any(hand.terms.hand_for_hand for hand in log.hands)]
    informed = {hand for log in told for hand in log.hands}
    is_on = False
    for hand in hands:
        if hand in informed:
            is_on = hand.terms.hand_for_hand and hand.record.timed
        elif is_on and hand.record.timed:
            hand.record.terms = replace(hand.terms, hand_for_hand=True)


def _left_apart(
    hands: list[LoggedHand], logs: list[DealersLog], why: Words
) -> dict[LoggedHand, Audit]:
    """Each hand keeps its own log's verdict, and the results are only what the dealers wrote."""
    claimed = {m.key: m for hand in hands for m in hand.moves if m.place is not None}
    finishes: dict[str, Finish] = {}
    for record in [hand.alone.record for hand in hands]:
        for one in record.finishes:
            claim, cost = claimed.get(one.key), None if one.key in finishes else one.cost
            finishes[one.key] = Finish(
                one.line,
                one.name,
                one.key,
                place=None if claim is None else claim.place,
                cost=cost,
                prize=None if claim is None else claim.amount,
                bounties=0,
                event=hands[0].record.identity,
                partial=True,
            )
        record.finishes = ()
    last = hands[-1].alone
    last.record.finishes = tuple(finishes.values())
    message = Words("The tournament's {} logs do not make a whole: {}.", len(logs), why)
    add_findings(last, [Finding(Code.PARTIAL_TOURNAMENT, WARNING, last.record.line, message)])
    return {hand: hand.alone for hand in hands}
