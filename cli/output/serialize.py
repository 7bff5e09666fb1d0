"""Results for programs: JSON, JSON lines and CSV."""

import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from math import isfinite
from typing import Any, Final

from handaudit.cli.output import terminal
from handaudit.engine.core.findings import Finding
from handaudit.queries.row import Row

_STARTS_A_FORMULA: Final = ("=", "+", "-", "@", "\t", "\r", "\n")
_PLACES: Final = 4


def fields_of(value: Any) -> Row:
    """Unlike `asdict`, it copies nothing and leaves the values as they are."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _for_json(value: object) -> object:
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Finding):
        return value.as_row()
    return fields_of(value) if is_dataclass(value) else str(value)


def _finite(value: object) -> object:
    """JSON has no NaN, and only text for keys. A user's SQL can give either."""
    if isinstance(value, dict):
        return {str(key): _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def to_json(value: object, indent: int | None = None) -> str:
    """Money becomes a decimal string."""
    try:
        text = json.dumps(
            value, ensure_ascii=False, allow_nan=False, indent=indent, default=_for_json
        )
    except (ValueError, TypeError):
        return to_json(_finite(value), indent)
    if text.isprintable():
        return text
    return terminal.CONTROLS.sub(lambda m: m[0] if m[0] == "\n" else f"\\u{ord(m[0]):04x}", text)


def rounded(row: Row) -> Row:
    """Rates and means, without the noise in their last places. Adding 0.0 turns -0.0 into 0.0."""
    return {k: round(v, _PLACES) + 0.0 if isinstance(v, float) else v for k, v in row.items()}


def write_json(objects: Iterable[str], form: str) -> None:
    """As they come, one a line: on their own for `jsonl`, and as a list for `json`."""
    if form == "jsonl":
        for text in objects:
            terminal.write(f"{text}\n")
        return
    opening = "["
    for text in objects:
        terminal.write(f"{opening}\n{text}")
        opening = ","
    terminal.write("[]\n" if opening == "[" else "\n]\n")


def write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """To standard output, where control characters are spelled out."""
    writer = csv.writer(_Screen(), lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


class _Screen:
    def write(self, text: str) -> None:
        terminal.write(terminal.safe(text, keep="\n"))


def _cell(value: object) -> object:
    """An apostrophe keeps text from being run as a formula. Amounts are not text."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_STARTS_A_FORMULA) else value
    if isinstance(value, dict | list):
        return to_json(value)
    if isinstance(value, bool):
        return str(value).lower()
    return value.isoformat(" ") if isinstance(value, datetime) else value


def write_row(row: Row, form: str) -> None:
    """In JSON, a result that is one row is an object and not a list."""
    if form == "csv":
        write_rows(list(row), [row], form)
    else:
        terminal.say(to_json(row))


def write_rows(columns: Sequence[str], rows: Iterable[Row], form: str) -> None:
    if form == "csv":
        write_csv(columns, ([row[column] for column in columns] for row in map(rounded, rows)))
    else:
        write_json((to_json(rounded(row)) for row in rows), form)
