"""Telling PokerNow's tournaments from its cash games. Only one of several tables says so."""

from itertools import pairwise
from typing import Final

from handaudit.engine.record.hand_record import CASH_OUT, HandRecord
from handaudit.engine.record.tournament import Finish

_LEAST_RISES: Final = 3


def note_a_tournament(
    records: list[HandRecord], played_as: str | None, several_tables: bool
) -> None:
    if played_as == "cash" or not (played_as or several_tables or _plays_like_one(records)):
        return
    for record in records:
        record.tournament = record.table
    played = [record for record in records if record.seats]
    if played:
        played[-1].finishes = _finishes(played, several_tables)


def _plays_like_one(records: list[HandRecord]) -> bool:
    """All start with the same chips, the blinds keep rising, and nobody takes chips away."""
    blinds = [record.stakes.big_blind for record in records if record.stakes.big_blind]
    if sum(earlier < later for earlier, later in pairwise(blinds)) < _LEAST_RISES:
        return False
    first = {seat.key: seat.stack for record in reversed(records) for seat in record.seats}
    leaving = [move for record in records[:-1] for move in record.after if move.kind == CASH_OUT]
    return len(set(first.values())) == 1 and not any(move.amount for move in leaving)


def _finishes(records: list[HandRecord], several_tables: bool) -> tuple[Finish, ...]:
    """A place is known if the log has a winner, and all who lasted longer were at this table."""
    last = {s.key: (at, s.stack or 0, s.name) for at, r in enumerate(records) for s in r.seats}
    first = {s.key: at for at, record in reversed(list(enumerate(records))) for s in record.seats}
    broke = {m.key for r in records for m in r.after if m.kind == CASH_OUT and m.amount == 0}
    out_at_the_end = {m.key for m in records[-1].after if m.kind == CASH_OUT and not m.amount}
    winners = [seat.key for seat in records[-1].seats if seat.key not in out_at_the_end]
    ranks = {key: (key in winners, at, stack) for key, (at, stack, _) in last.items()}
    final_table = max(first.values()) if several_tables else 0
    finishes = []
    for key, (at, _, name) in last.items():
        known = len(winners) == 1 and at >= final_table and (key in broke or key in winners)
        place = 1 + sum(rank > ranks[key] for rank in ranks.values()) if known else None
        entrants = None if several_tables else len(last)
        finishes.append(
            Finish(records[-1].line, name, key, place, entrants, event=records[0].identity)
        )
    return tuple(finishes)
