"""Tournament results, and what they come to."""

from collections.abc import Sequence
from typing import Final

from handaudit.cli.output.tables import Numeral, table
from handaudit.cli.views.graphs import graph
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted
from handaudit.engine.record.hand_record import LIVE
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.row import Row

AT_WORST: Final = "at worst, with no prize where a result is unknown"
_LEAST_POINTS: Final = 5


def result_lines(rows: list[Row], others: Sequence[Row] = ()) -> list[str]:
    headings = ["day", "tournament", "player", "place", "cost", "prize", "net", ""]
    cells = [
        [
            row["day"],
            row["tournament"],
            name,
            _place(row),
            *(Numeral("-") if row[key] is None else row[key] for key in ("cost", "prize", "net")),
            row["currency"] or "",
        ]
        for name, row in zip(labels(rows, others), rows, strict=True)
    ]
    return table(headings, cells)


def roi_course(course: list[Row]) -> list[Row]:
    """The points of a graph of ROI. It starts once a single prize no longer sets its scale."""
    points = [point for point in course[min(len(course) // 5, 20) :] if point["roi"] is not None]
    return points if len(points) >= _LEAST_POINTS else []


def roi_heading(points: list[Row]) -> str:
    last = points[-1]
    currency = f" in {last['currency']}" if last["currency"] else ""
    return f"ROI so far, in percent, over {counted(last['tournaments'], 'tournament')}{currency}"


def roi_graph(course: list[Row]) -> list[str]:
    points = roi_course(course)
    if not points:
        return []
    return graph(
        roi_heading(points),
        [point["tournaments"] for point in points],
        [point["roi"] for point in points],
        (AT_WORST, [point["roi_at_worst"] for point in points]),
        lambda count: str(course[count - 1]["day"]),
    )


def total_lines(rows: list[Row], by: str, others: Sequence[Row] = ()) -> list[str]:
    groups = [] if by == "player" else [by.replace("-", "_")]
    headings = ["player", *groups, "played", "cost", "net", "", "ROI", "in the money"]
    cells = [
        [
            name,
            *(row[group] for group in groups),
            row["tournaments"],
            row["cost"],
            row["net"],
            row["currency"] or "",
            Numeral(_percent(row, "roi")),
            Numeral(_percent(row, "itm")),
        ]
        for name, row in zip(labels(rows, others), rows, strict=True)
    ]
    if any(row["unknown"] for row in rows):
        headings += ["unknown", "their cost", "ROI at worst"]
        for line, row in zip(cells, rows, strict=True):
            worst = row["roi_at_worst"]
            line += [row["unknown"], row["unknown_cost"]]
            line.append(Numeral("-" if worst is None else f"{round(worst):,}%"))
    return table(headings, cells)


def _percent(row: Row, name: str) -> str:
    """With its 95% interval."""
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if value is None:
        return "-"
    return f"{round(value):,}%" + ("" if low is None else f" ({round(low):,} to {round(high):,})")


def my_sentences(totals: list[Row]) -> list[str]:
    return _sentences(totals, "You", "your result")


def their_sentences(totals: list[Row]) -> list[str]:
    people: dict[str, list[Row]] = {}
    for name, row in zip(labels(totals), totals, strict=True):
        people.setdefault(name, []).append(row)
    return [
        sentence
        for name, rows in people.items()
        for sentence in _sentences(rows, name, f"{name}'s result")
    ]


def _place(row: Row) -> Numeral:
    place = row["place"] or "-"
    return Numeral(f"{place} of {row['entrants']}" if row["entrants"] else str(place))


def _sentences(totals: list[Row], who: str, result: str) -> list[str]:
    sentences = []
    for row in totals:
        if row["tournaments"] and (row["currency"] or row.get("site") == LIVE):
            sentences.append(f"{who}: {_what_is_known(row)}")
        if row["unknown_cost"]:
            sentences.append(_what_is_unknown(row, result))
    if unknown := sum(row["unknown"] for row in totals if not row["unknown_cost"]):
        sentences.append(
            f"The files do not give {result} in {counted(unknown, 'tournament')}, "
            "with no known cost."
        )
    return sentences


def _money(row: Row, name: str) -> str:
    return f"{format_decimal(row[name])} {row['currency'] or ''}".strip()


def _what_is_known(row: Row) -> str:
    return (
        f"{counted(row['tournaments'], 'tournament')} cost {_money(row, 'cost')} and paid "
        f"{format_decimal(row['prize'])}. ROI {_percent(row, 'roi')}; "
        f"in the money {_percent(row, 'itm')}."
    )


def _what_is_unknown(row: Row, result: str) -> str:
    cost = _money(row, "unknown_cost")
    count, worst = counted(row["unknown"], "tournament"), round(row["roi_at_worst"])
    return (
        f"The files do not give {result} in {count}, which cost {cost}. "
        f"With no prize there, ROI is {worst:,}%."
    )
