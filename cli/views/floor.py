"""The floor's sheet in the terminal, and the wording that its page shares."""

from collections.abc import Iterator
from typing import Final

from handaudit.cli.output.tables import Numeral, Table, table
from handaudit.cli.output.terminal import paint, safe, width, wrapped
from handaudit.cli.views.recap import dates
from handaudit.queries.reports.floor import FloorSheet
from handaudit.queries.row import Row

PACE: Final = "Hands an hour is from the hands' times, and leaves out breaks and missed hands."
_FIGURES: Final = ("hands", "hands_an_hour", "rake", "drop", "time", "tips", "faults", "rulings")
_NOT_NAMED: Final = "not named"


def title(sheet: FloorSheet) -> str:
    name = f"{sheet.club}: the floor's sheet" if sheet.club else "The floor's sheet"
    return ", ".join(filter(None, [name, dates(sheet.extent)]))


def tables(sheet: FloorSheet) -> Iterator[tuple[str, Table]]:
    """Each has its heading. Dealers and tables are summed only where that says something new."""
    for total in sheet.totals:
        unit = total["unit"]
        figures = [key for key in _FIGURES if key != "time" or total["time"]]
        shifts = [row for row in sheet.shifts if row["unit"] == unit]
        headings, rows = _table(shifts, ["dealer", "table"], figures)
        rows += [["all", "", *_cells(total, figures)]] if shifts[1:] else []
        yield f"Each dealer and table, in {unit}", (headings, rows)
        for key, sums in (("dealer", sheet.dealers), ("table", sheet.tables)):
            own = [row for row in sums if row["unit"] == unit]
            if 1 < len(own) < len(shifts):
                yield f"By {key}, in {unit}", _table(own, [key], figures)


def _table(rows: list[Row], names: list[str], figures: list[str]) -> Table:
    headings = [*names, *(key.replace("_", " ") for key in figures)]
    return headings, [
        [*(row[name] or _NOT_NAMED for name in names), *_cells(row, figures)] for row in rows
    ]


def _cells(row: Row, figures: list[str]) -> list[object]:
    return [Numeral("-") if row[key] is None else row[key] for key in figures]


def where(row: Row) -> str:
    """Which hand a fault or a ruling is of."""
    facts = [
        row["hand"] and f"hand {row['hand']}",
        row["table"],
        row["day"],
        row["dealer"] and f"dealt by {row['dealer']}",
    ]
    return ", ".join(str(fact) for fact in facts if fact)


def floor_lines(sheet: FloorSheet) -> Iterator[str]:
    yield paint(safe(title(sheet)), "bold")
    for heading, (headings, rows) in tables(sheet):
        yield from ("", paint(safe(heading), "faint"), *table(headings, rows, fit=width()))
    yield from ("", wrapped(PACE))
