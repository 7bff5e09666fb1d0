"""Listing stored hands and findings, and finding one hand by its number."""

from typing import Any, Final

import polars as pl

from handaudit.queries.scope import Scope
from handaudit.queries.statements import statement

_FINDINGS_BY: Final = {"dealer": "dealer", "table": "table_name", "date": "day"}
_ALL: Final = 2**62


def hands(scope: Scope, most: int | None, replaced_too: bool) -> tuple[pl.DataFrame, int]:
    """The hands most lately stored, and how many there are in all."""
    store = scope.store
    store.define(most=most or _ALL, replaced_too=replaced_too)
    filters = scope.filters
    own = bool(filters.players or filters.did or filters.could or filters.position)
    parts = {"own": "own_columns", "seat": "own_seat"}
    parts = {slot: statement(f"listings.{name}") if own else "" for slot, name in parts.items()}
    frame = store.frame(statement("listings.hands", **parts))
    return frame, store.value(statement("listings.hand_count"))


def findings(
    scope: Scope, code: str | None = None, severity: str | None = None, by: str | None = None
) -> pl.DataFrame:
    store = scope.store
    store.define(finding_code=code, severity=severity)
    store.run(statement("listings.chosen_findings"))
    if by is None or by == "code":
        return store.frame(statement("listings.findings_by_code" if by else "listings.findings"))
    return store.frame(statement("listings.findings_by", column=_FINDINGS_BY[by], title=by))


def candidates(scope: Scope, hand: str) -> list[dict[str, Any]]:
    """The stored hands that `12`, `#12` or `id:34` could mean. A replaced one only by its id."""
    digits = hand.lower().removeprefix("id:")
    by_id = digits != hand.lower() and digits.isdecimal() and len(digits) < 10
    sql = statement("evidence.candidates")
    number = None if by_id else hand.removeprefix("#")
    return scope.store.records(sql, id=int(digits) if by_id else None, number=number)
