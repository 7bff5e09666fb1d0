"""The floor's sheet: the pace, the takings, the faults and the rulings of each dealer and table."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Final

from handaudit.engine.core.rate import Rate
from handaudit.engine.floor.wording import ruling_words
from handaudit.engine.record.spoken import Ruling
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import SeenCards
from handaudit.queries.books.booking import club_name, open_books, rate_for, worth
from handaudit.queries.books.doubts import UNSETTLED_COUNTS, held_games
from handaudit.queries.reports.recap import Extent
from handaudit.queries.row import Row

_MONEY: Final = ("rake", "drop", "time", "tips")
_COUNTS: Final = ("hands", "timed_hands", "seconds", "faults", "rulings")
_MOST_LISTED: Final = 100


@dataclass
class FloorSheet:
    """Every row is of one unit. `shifts` has one for each dealer at each table."""

    club: str | None
    extent: Extent
    shifts: list[Row]
    dealers: list[Row]
    tables: list[Row]
    totals: list[Row]
    faults: list[Row]
    rulings: list[Row]
    """These two list only the latest hundred."""


def floor_sheet(scope: Scope, extent: Extent, rate: Rate | None) -> FloorSheet | None:
    """A game whose counts do not add up is kept in, as its hands are in no doubt."""
    store = scope.store
    in_doubt = [one.game for one in held_games(store) if one.kind != UNSETTLED_COUNTS]
    open_books(store, corrected=False, left_out=in_doubt)
    rows = store.records("floor.shifts")
    if not rows:
        return None
    seen = SeenCards(scope, all_cards=False, own_too=False)
    rulings = _rulings(seen, rows)
    for row in rows:
        if (own_rate := rate_for(store, row["unit"], rate)) is not None:
            row |= {key: worth(row[key], own_rate) for key in _MONEY} | {"unit": own_rate.currency}
    return FloorSheet(
        club_name(store),
        extent,
        _summed(rows, "dealer", "table"),
        _summed(rows, "dealer"),
        _summed(rows, "table"),
        _summed(rows),
        seen.findings(store.records("floor.faults", most=_MOST_LISTED)),
        sorted(rulings, key=lambda one: str(one["day"] or ""), reverse=True)[:_MOST_LISTED],
    )


def _rulings(seen: SeenCards, rows: list[Row]) -> list[Row]:
    """Count them into the rows. They are read from the logs, as the store keeps only faults."""
    shifts = {hand_id: row for row in rows for hand_id in row.pop("typed_hands")}
    for row in rows:
        row["rulings"] = 0
    rulings = []
    for hand_id, audit in seen.audits(shifts):
        record, shift = audit.record, shifts[hand_id]
        for event in record.typed or record.events:
            if isinstance(event, Ruling):
                shift["rulings"] += 1
                rulings.append(
                    {
                        "hand": record.number,
                        "day": record.started and record.started.date(),
                        "dealer": shift["dealer"],
                        "table": shift["table"],
                        "ruling": str(ruling_words(event)),
                    }
                )
    return rulings


def _summed(rows: list[Row], *by: str) -> list[Row]:
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple((row[key] or "").lower() for key in ("unit", *by)), []).append(row)
    return [_sum_of(group, by) for _, group in sorted(groups.items())]


def _sum_of(rows: list[Row], by: tuple[str, ...]) -> Row:
    counts = {key: sum(row[key] for row in rows) for key in _COUNTS}
    hours = counts["seconds"] / 3600
    return {
        **{key: rows[0][key] for key in (*by, "unit")},
        "hands": counts["hands"],
        "hours": hours or None,
        "hands_an_hour": counts["timed_hands"] / hours if hours else None,
        **{key: sum((row[key] for row in rows), Decimal("0.00")) for key in _MONEY},
        "faults": counts["faults"],
        "rulings": counts["rulings"],
    }
