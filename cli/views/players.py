"""Tables with a row for each player, and one table for each unit."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from handaudit.cli.output import terminal
from handaudit.cli.output.tables import Numeral, figure, table
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.row import Row

HEADINGS: Final = {"bb100": "bb/100", "three_bet": "3bet", "ev_net": "ev", "minutes": "min"}


def player_tables(
    rows: list[Row],
    groups: list[str] | None,
    columns: Sequence[str],
    counts: bool = False,
    others: Sequence[Row] = (),
) -> list[str]:
    """With `counts`, each rate has its sample beside it, and each column its full name.

    `others` are people who are not shown, and from whom these must still be told apart.
    """
    units = list(dict.fromkeys(row["unit"] for row in rows))
    named = sorted(
        zip(labels(rows, others), rows, strict=True), key=lambda r: units.index(r[1]["unit"])
    )
    keys = groups or []
    lines: list[str] = []
    for unit, members in groupby(named, lambda pair: pair[1]["unit"]):
        headings = ["player", *keys, *(c if counts else HEADINGS.get(c, c) for c in columns)]
        cells = [
            [name, *(row[key] for key in keys), *(_cell(row, c, counts) for c in columns)]
            for name, row in members
        ]
        if lines:
            lines.append("")
        lines.append(terminal.paint(terminal.safe(f"In {unit}"), "faint"))
        lines += table(headings, cells, fit=min(terminal.width(), 80) if not counts else 0)
    return lines


def _cell(row: Row, column: str, counts: bool) -> object:
    value = row[column]
    if counts and f"{column}_could" in row and value is not None:
        return Numeral(f"{figure(value)} ({row[f'{column}_did']}/{row[f'{column}_could']})")
    return Numeral("-") if value is None else value


def hourly_sentences(rates: list[Row]) -> list[str]:
    return [
        f"You: {counted(row['hands'], 'hand')} in {counted(row['sessions'], 'session')} and "
        f"{row['minutes'] / 60:,.1f} hours, for a net of {format_decimal(row['net'])} {row['unit']}"
        + ("." if row["hourly"] is None else f": {format_decimal(row['hourly'])} an hour.")
        for row in rates
    ]
