"""Telling PokerNow's tournaments from its cash games. Only one of several tables says so."""

from itertools import pairwise
from typing import Final

from handaudit.engine.record.hand_record import CASH_OUT, HandRecord, Seat
from handaudit.engine.record.tournament import Finish

_MOST_RISES_FOR_CASH: Final = 2


def note_a_tournament(
    records: list[HandRecord], played_as: str | None, several_tables: bool
) -> None:
    """A game that may be either is marked so, and meanwhile its chips are taken for no debts."""
    played = [record for record in records if record.seats]
    is_stated = played_as is not None or several_tables
    if played_as == "cash" or (not is_stated and _shows_cash(played)):
        return
    finishes = _finishes(played, several_tables) if played else ()
    has_winner = any(finish.place == 1 for finish in finishes)
    rises = _rises(played)
    keeps_rising = rises > _MOST_RISES_FOR_CASH
    if not is_stated and not keeps_rising and not (rises and has_winner):
        return
    for record in records:
        record.tournament = record.table
        record.may_be_cash = not is_stated and not (keeps_rising and has_winner)
    if played:
        played[-1].finishes = finishes


def _big_blinds(records: list[HandRecord]) -> list[int]:
    return [record.stakes.big_blind for record in records if record.stakes.big_blind]


def _rises(records: list[HandRecord]) -> int:
    return sum(earlier < later for earlier, later in pairwise(_big_blinds(records)))


def _shows_cash(records: list[HandRecord]) -> bool:
    """In a tournament all start alike, nobody takes chips away, and the blinds go up."""
    first = {seat.key: seat.stack for record in reversed(records) for seat in record.seats}
    leaving = [move for record in records[:-1] for move in record.after if move.kind == CASH_OUT]
    if len(set(first.values())) != 1 or any(move.amount for move in leaving):
        return True
    steps = pairwise(_big_blinds(records))
    changes = [later > earlier for earlier, later in steps if later != earlier]
    # Hosts do set a long tournament's blinds back, but late in it, and once.
    return not all(changes[: _MOST_RISES_FOR_CASH + 1]) or changes.count(False) > 1


def _finishes(records: list[HandRecord], several_tables: bool) -> tuple[Finish, ...]:
    """A place is known if the log has a winner, and all who lasted longer were at this table."""
    first_hand: dict[str, int] = {}
    last_hand: dict[str, int] = {}
    last_seat: dict[str, Seat] = {}
    broke: set[str] = set()
    for at, record in enumerate(records):
        for seat in record.seats:
            first_hand.setdefault(seat.key, at)
            last_hand[seat.key], last_seat[seat.key] = at, seat
        broke.update(m.key for m in record.after if m.kind == CASH_OUT and m.amount == 0)
    final = records[-1]
    out_at_the_end = {m.key for m in final.after if m.kind == CASH_OUT and not m.amount}
    winners = [seat.key for seat in final.seats if seat.key not in out_at_the_end]
    # Of two who go out in one hand, the one who began it with more chips is placed higher.
    ranks = {
        key: (key in winners, last_hand[key], seat.stack or 0) for key, seat in last_seat.items()
    }
    final_table = max(first_hand.values()) if several_tables else 0
    entrants = None if several_tables else len(last_seat)
    finishes = []
    for key, seat in last_seat.items():
        place = None
        has_finished = key in broke or key in winners
        if len(winners) == 1 and has_finished and last_hand[key] >= final_table:
            place = 1 + len([rank for rank in ranks.values() if rank > ranks[key]])
        finishes.append(
            Finish(final.line, seat.name, key, place, entrants, event=records[0].identity)
        )
    return tuple(finishes)
