"""Listing stored hands and findings, and finding one hand by its number."""

from collections.abc import Sequence
from typing import Final

from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.stats import Progress, work_out_equities
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing, sql_limit
from handaudit.queries.store.statements import statement

_OF_A_SEAT: Final = ("player", "position", "cards", "net", "ev", "luck")
_FINDINGS_BY: Final = {"dealer": "dealer", "table": "table_name", "date": "day"}


def hands(
    scope: Scope,
    most: int | None,
    replaced_too: bool,
    sort: str | None = None,
    descending: bool = False,
    watch: Progress | None = None,
) -> tuple[Listing, int]:
    """The first in that order or else those most lately stored, and how many rows in all.

    A row that is a player's has their EV and luck, if there is a `watch` for working those out.
    """
    store = scope.store
    store.define(most=sql_limit(most), replaced_too=replaced_too)
    picked = scope.filters.picks_seats()
    own = picked or sort in _OF_A_SEAT
    kind, seats = ("TABLE", "seats_in_scope") if picked else ("VIEW", "player_hands")
    source = statement("hands.with_own_seat") if picked else "chosen_hands"
    store.run("hands.found", kind=kind, seats=seats, hands=source)
    each = statement("hands.rows_by_seat") if own else "1"
    count = (
        store.value("hands.picked_count") if picked else store.value("hands.hand_count", rows=each)
    )
    rows = statement("hands.latest", seat=statement("hands.own_seat") if own else "")
    if sort is not None:
        rows = _sorted(scope, own, sort, descending, watch or iter)
    if not own or watch is None:
        columns = statement("hands.own_columns") if own else ""
        return store.listing("hands.hands", own=columns, rows=rows), count
    # Equities take time, so only those of the rows that are listed are worked out.
    store.run("hands.page", rows=rows)
    work_out_equities(scope, watch, "page")
    rows = statement("hands.page_with_ev", hands="page")
    return store.listing("hands.hands", own=statement("hands.with_ev"), rows=rows), count


def _sorted(scope: Scope, own: bool, sort: str, descending: bool, watch: Progress) -> str:
    store, seats = scope.store, "own_seats"
    store.define(units=store.column("hands.units") or [""])
    if sort in ("ev", "luck"):
        work_out_equities(scope, watch, "found")
        seats = statement("hands.own_seats_with_ev", hands="found")
    return statement(
        "hands.sorted",
        own=statement("hands.sorted_seat") if own else "",
        listed=statement("hands.listed_seats", seats=seats) if own else "listed",
        key=statement(f"hands.by_{sort}"),
        in_unit="unit_place," if sort in ("pot", "net", "ev", "luck", "stakes") else "",
        direction="DESC" if descending else "ASC",
    )


def tags(scope: Scope) -> dict[int, str]:
    """Each tagged hand's tags, by its id."""
    return dict(scope.store.run("hands.tags"))


def findings(
    scope: Scope, codes: Sequence[str] = (), severity: str | None = None, by: str | None = None
) -> Listing:
    store, wanted = scope.store, {"codes": list(codes), "severity": severity}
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
