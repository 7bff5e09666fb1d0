"""A night of counts as a table, with a row for each player under titles such as `Buy-in`."""

# Not compiled: it runs once a file.

import csv
import re
from typing import Final

from handaudit.engine.core.money import UNIT, format_amount, format_machine
from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError

_TITLES: Final = {
    "name": r"names?|players?|playername|who|",
    "total": r"total(?:buyins?|in|boughtin)|(?:buyins?|in)total",
    "in": r"(?:buyins?|boughtin|in|bought|initialbuyin)\d?",
    "rebuy": r"(?:rebuys?|addons?|topups?|reloads?)\d?",
    "out": r"(?:total)?(?:cashouts?|cashedout|out|cashed)"
    r"|(?:final|end|ending)(?:stack|chips|count)?",
    "net": r"net|profit|result|pl|profitloss|winloss",
    "date": r"date|night",
    "note": r"notes?|comments?|no",
}
_DELIMITERS: Final = "\t|;,"
_NOTHING: Final = ("", "-", "–", "n/a", "N/A")
_MOST_REBUYS: Final = 9 * UNIT
_LONGEST_TITLES: Final = 300


class Sheet:
    """The columns of a table of counts, by which each row is turned into statements."""

    def __init__(self, titles: list[str], delimiter: str) -> None:
        self._titles = titles
        self._kinds = [_kind_of(title) for title in titles]
        self._delimiter = delimiter
        self._day = ""

    def statements(self, row: str) -> str | None:
        """None for a line that is no row, such as `difference shared`."""
        cells = _cells(row, self._delimiter)
        if not any(cell.strip("-:= ") for cell in cells):
            return ""
        if self._delimiter != " " and _stops_inside_a_cell(row, self._delimiter):
            raise UnreadLineError("A cell of this row has a line break in it. Put it on one line.")
        if self._delimiter == " ":
            cells = self._with_the_name_whole(cells)
        row_of = list(zip(self._kinds, cells, strict=False))
        name = next((cell for kind, cell in row_of if kind == "name" and cell), "")
        money = [cell for kind, cell in row_of if kind in ("in", "total", "out")]
        if row.startswith("#") or not any(re.search(r"\d", cell) for cell in money):
            return None
        if name.casefold().rstrip(":") in ("", "total", "totals", "sum"):
            return ""
        if self._delimiter == " " and re.search(r"(?i)^(?:date|rake)$| (?:in|out|tips)\b", name):
            return None
        if any(cells[len(self._kinds) :]):
            raise UnreadLineError("This row has more cells than there are titles.")
        for title, kind, cell in zip(self._titles, self._kinds, cells, strict=False):
            if kind is None and re.search(r"\d", cell):
                raise UnreadLineError(f"It is not known what the column {quoted(title)} means.")
        return "; ".join([*self._new_day(row_of), *_money(name, row_of)])

    def _with_the_name_whole(self, cells: list[str]) -> list[str]:
        first = next((at for at, cell in enumerate(cells) if re.match(r"\W?\d|-$", cell)), 0)
        return [" ".join(cells[:first]), *cells[first:]] if first else cells

    def _new_day(self, row: list[tuple[str | None, str]]) -> list[str]:
        day = next((cell for kind, cell in row if kind == "date"), "")
        if day in ("", self._day):
            return []
        self._day = day
        return [f"date {day}"]


def sheet_under(line: str) -> Sheet | None:
    """The sheet that this line starts, if it is a row of titles."""
    if len(line) > _LONGEST_TITLES or not re.search(r"(?i)out|final|end|cashed", line):
        return None
    delimiter = next((mark for mark in _DELIMITERS if mark in line), " ")
    if delimiter == " ":
        line = re.sub(r"(?i)\b(buy|bought|cash|cashed|total) (in|out)", r"\1-\2", line)
    titles = _cells(line, delimiter)
    if any(re.match(r"\W?\d", title) for title in titles):
        return None
    kinds = {_kind_of(title) for title in titles}
    is_a_sheet = {"name", "out"} <= kinds and bool(kinds & {"in", "total"})
    return Sheet(titles, delimiter) if is_a_sheet else None


def _kind_of(title: str) -> str | None:
    plain = re.sub(r"\(.*\)|[\W_]", "", title.lower())
    if title.strip() == "#":
        return "note"
    return next((kind for kind, shape in _TITLES.items() if re.fullmatch(shape, plain)), None)


def _cells(row: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return row.split()
    row = row.replace("\r", " ").replace("\0", "").strip("| \ufeff")
    return [" ".join(cell.split()) for cell in next(csv.reader([row], delimiter=delimiter), [])]


def _stops_inside_a_cell(row: str, delimiter: str) -> bool:
    """Or starts inside one: it has one quotation mark too many, at the edge of a cell."""
    edges = f"{delimiter}{row}{delimiter}"
    return row.count('"') % 2 == 1 and (f'{delimiter}"' in edges or f'"{delimiter}' in edges)


def _amounts(row: list[tuple[str | None, str]], wanted: str) -> list[int]:
    cells = [cell for kind, cell in row if kind == wanted and cell not in _NOTHING]
    return [typed_amount(part.strip()) for cell in cells for part in cell.split("+")]


def _money(name: str, row: list[tuple[str | None, str]]) -> list[str]:
    bought, rebuys, total, out = (_amounts(row, kind) for kind in ("in", "rebuy", "total", "out"))
    if total and sum(total) != sum(bought + rebuys):
        if bought and sum(total) != sum(bought) * (UNIT + sum(rebuys)) // UNIT and rebuys:
            raise UnreadLineError(f"The buy-ins of {name} do not add up to their total.")
        bought, rebuys = total, []
    if not total and any(0 < one <= _MOST_REBUYS and 2 * one < sum(bought) for one in rebuys):
        raise UnreadLineError("The rebuys may be a number or an amount. Write what they cost.")
    net = sum(out) - sum(bought + rebuys)
    for kind, cell in row:
        if kind == "net" and out and cell not in _NOTHING and _signed(cell) != net:
            raise UnreadLineError(f"The row gives {name} {format_amount(net)}, and not {cell}.")
    said = [f"{name}: buys in {format_machine(one)}" for one in bought + rebuys if one]
    return [*said, f"{name}: cashes out {format_machine(sum(out))}"] if out else said


def _signed(cell: str) -> int:
    amount = typed_amount(re.sub(r"[-+−()]", "", cell).strip())
    return -amount if re.search(r"[-−(]", cell) else amount
