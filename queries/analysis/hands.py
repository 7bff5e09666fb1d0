"""Listing stored hands and findings, and finding one hand by its number."""

from typing import Final

from handaudit.queries.analysis.scope import Scope
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing, sql_limit
from handaudit.queries.store.statements import statement

_FINDINGS_BY: Final = {"dealer": "dealer", "table": "table_name", "date": "day"}


def hands(
    scope: Scope,
    most: int | None,
    replaced_too: bool,
    sort: str | None = None,
    descending: bool = False,
) -> tuple[Listing, int]:
    """The first in that order or else those most lately stored, and how many rows in all."""
    store = scope.store
    store.define(most=sql_limit(most), replaced_too=replaced_too)
    picked = scope.filters.picks_seats()
    own = picked or sort == "net"
    kind, seats = ("TABLE", "seats_in_scope") if picked else ("VIEW", "player_hands")
    source = statement("hands.with_own_seat") if picked else "chosen_hands"
    store.run("hands.found", kind=kind, seats=seats, hands=source)
    seat = statement("hands.own_seat") if own else ""
    columns = statement("hands.own_columns") if own else ""
    rows = statement("hands.latest", seat=seat)
    if sort is not None:
        store.define(units=store.column("hands.units") or [""])
        key, direction = statement(f"hands.by_{sort}"), "DESC" if descending else "ASC"
        order = statement("hands.order", key=key, direction=direction)
        listed = statement("hands.listed_seats") if own else "listed"
        rows = statement("hands.sorted", own=columns, listed=listed, order=order)
    each = statement("hands.rows_by_seat") if own else "1"
    count = (
        store.value("hands.picked_count") if picked else store.value("hands.hand_count", rows=each)
    )
    return store.listing("hands.hands", own=columns, rows=rows), count


def findings(
    scope: Scope, code: str | None = None, severity: str | None = None, by: str | None = None
) -> Listing:
    store, wanted = scope.store, {"code": code, "severity": severity}
    if by is None or by == "code":
        return store.listing("hands.findings_by_code" if by else "hands.findings", **wanted)
    return store.listing("hands.findings_by", column=_FINDINGS_BY[by], title=by, **wanted)


def candidates(scope: Scope, hand: str) -> list[Row]:
    """The stored hands that `12`, `#12` or `id:34` could mean. A replaced one only by its id."""
    digits = hand.lower().removeprefix("id:")
    by_id = digits != hand.lower() and digits.isdecimal() and len(digits) < 10
    number = None if by_id else hand.removeprefix("#")
    return scope.store.records(
        "stored_hands.candidates", id=int(digits) if by_id else None, number=number
    )
