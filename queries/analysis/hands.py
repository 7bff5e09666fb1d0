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
    store.run(statement("hands.found", kind=kind, seats=seats, hands=source))
    seat = statement("hands.own_seat") if own else ""
    columns = statement("hands.own_columns") if own else ""
    rows = statement("hands.latest", seat=seat)
    if sort is not None:
        store.define(units=[row[0] for row in store.run(statement("hands.units"))] or [""])
        key, direction = statement(f"hands.by_{sort}"), "DESC" if descending else "ASC"
        order = statement("hands.order", key=key, direction=direction)
        listed = statement("hands.listed_seats") if own else "listed"
        rows = statement("hands.sorted", own=columns, listed=listed, order=order)
    each = statement("hands.rows_by_seat") if own else "1"
    count = store.value(
        statement("hands.picked_count" if picked else "hands.hand_count", rows=each)
    )
    sql = statement("hands.hands", own=columns, rows=rows)
    return store.listing(sql), count


def findings(
    scope: Scope, code: str | None = None, severity: str | None = None, by: str | None = None
) -> Listing:
    store = scope.store
    store.define(finding_code=code, severity=severity)
    store.run(statement("hands.chosen_findings"))
    if by is None or by == "code":
        return store.listing(statement("hands.findings_by_code" if by else "hands.findings"))
    return store.listing(statement("hands.findings_by", column=_FINDINGS_BY[by], title=by))


def candidates(scope: Scope, hand: str) -> list[Row]:
    """The stored hands that `12`, `#12` or `id:34` could mean. A replaced one only by its id."""
    digits = hand.lower().removeprefix("id:")
    by_id = digits != hand.lower() and digits.isdecimal() and len(digits) < 10
    sql = statement("stored_hands.candidates")
    number = None if by_id else hand.removeprefix("#")
    return scope.store.records(sql, id=int(digits) if by_id else None, number=number)
