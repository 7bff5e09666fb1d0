"""Listing stored hands and findings, and finding one hand by its number."""

from typing import Final

from handaudit.queries.analysis.scope import Scope
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing
from handaudit.queries.store.statements import statement

_FINDINGS_BY: Final = {"dealer": "dealer", "table": "table_name", "date": "day"}
_ALL: Final = 2**62


def hands(scope: Scope, most: int | None, replaced_too: bool) -> tuple[Listing, int]:
    """The hands most lately stored, and how many there are in all."""
    store = scope.store
    store.define(most=most or _ALL, replaced_too=replaced_too)
    filters = scope.filters
    own = bool(filters.players or filters.did or filters.could or filters.position)
    parts = {"own": "own_columns", "seat": "own_seat"}
    parts = {slot: statement(f"hands.{name}") if own else "" for slot, name in parts.items()}
    count = store.value(statement("hands.hand_count"))
    return store.listing(statement("hands.hands", **parts)), count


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
