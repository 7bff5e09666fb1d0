"""Plain aligned tables. Nothing in a cell is ever cut short or taken as markup."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Final

from handaudit.cli.output import terminal

_GAP: Final = "  "
_LEAST_FIRST_COLUMN: Final = 8

Table = tuple[list[str], list[list[object]]]
"""Headings and rows, for the terminal or a page to lay out."""


class Numeral(str):
    """Text that lines up on the right, as numbers do."""


def figure(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return f"{value:,f}"
    if isinstance(value, float):
        return f"{round(value, 1) + 0.0:,.1f}"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes")
    return str(value)


def first_few(words: list[str], most: int | None) -> str:
    """`Ann, Ben +3`."""
    shown = words[:most]
    more = f" +{len(words) - len(shown)}" if shown != words else ""
    return ", ".join(shown) + more


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    indent: str = "",
    fit: int = 0,
    bold: bool = True,
) -> list[str]:
    """With `fit`, a first cell that would make the table wider than that gets a line of its own."""
    columns = list(zip(*rows, strict=True)) or [()] * len(headings)
    on_right = [any(isinstance(v, int | float | Decimal | Numeral) for v in c) for c in columns]
    cells = [[heading, *_texts(c)] for heading, c in zip(headings, columns, strict=True)]
    cells = [[terminal.safe(cell) for cell in column] for column in cells]
    widths = [max(map(span, column)) for column in cells]
    room = fit - len(indent) - sum(widths[1:]) - len(_GAP) * len(widths[1:])
    if fit and room >= _LEAST_FIRST_COLUMN:
        widths[0] = max(size for size in map(span, cells[0]) if size <= room)
    lines = []
    for row in map(list, zip(*cells, strict=True)):
        if span(row[0]) > widths[0]:
            lines.append(indent + row[0])
            row[0] = ""
        padded = [
            " " * (size - span(cell)) + cell if right else cell + " " * (size - span(cell))
            for cell, size, right in zip(row, widths, on_right, strict=True)
        ]
        lines.append((indent + _GAP.join(padded)).rstrip())
    return [terminal.paint(lines[0], "bold"), *lines[1:]] if bold else lines


def _texts(column: Sequence[object]) -> list[str]:
    """A column of money shows hundredths only if some amount has them."""
    amounts = [value for value in column if isinstance(value, Decimal)]
    if all(amount == amount.to_integral_value() for amount in amounts):
        column = [int(value) if isinstance(value, Decimal) else value for value in column]
    return [figure(value) for value in column]


def span(text: str) -> int:
    """How many cells of a terminal it takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
