"""Which hands at a tournament's different tables count as dealt together."""

from datetime import datetime
from typing import Final, NamedTuple

from handaudit.engine.record.hand_record import HandRecord

_HAND_FOR_HAND: Final = "hand for hand"


class _Deal(NamedTuple):
    line: int
    tables: frozenset[str | None]
    players: frozenset[str]


class Deals:
    """Hands go together if they are played hand for hand, or are given the same time."""

    def __init__(self) -> None:
        self._open: dict[datetime | str, _Deal] = {}

    def __copy__(self) -> "Deals":
        other = Deals()
        other._open = dict(self._open)
        return other

    def join(self, record: HandRecord, line: int) -> int:
        """Return the last line of the first hand of this one's deal. `line` is its own.

        A deal has one hand at each table, so a table or a player that plays again starts the next.
        """
        players = frozenset(seat.key for seat in record.seats if seat.dealt_in)
        mark: datetime | str | None = _HAND_FOR_HAND
        if record.terms is None or not record.terms.hand_for_hand:
            self._open.pop(_HAND_FOR_HAND, None)
            mark = record.started if record.timed else None
        if mark is None or record.void:
            return line
        deal = self._open.get(mark)
        if deal is None or record.table in deal.tables or players & deal.players:
            deal = _Deal(line, frozenset(), frozenset())
        self._open[mark] = _Deal(deal.line, deal.tables | {record.table}, deal.players | players)
        return deal.line
