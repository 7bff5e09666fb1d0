"""Writing whole tables to files."""

import re
from typing import Final

from handaudit.queries.store.statements import literal, statement
from handaudit.queries.store.store import Store

_BYTE_ORDER_MARK: Final = "\ufeff"
_NOT_TEXT: Final = re.compile(r"\w*INT|U?INTEGER|DECIMAL\(.*\)|DOUBLE|FLOAT|BOOLEAN|DATE")


def table_names(store: Store) -> list[str]:
    return store.column("exporting.tables")


def write_parquet(store: Store, table: str, path: str) -> None:
    store.run("exporting.parquet", table=_quoted(table), path=literal(path))


def write_csv(store: Store, table: str, path: str) -> None:
    """It starts with the mark by which a spreadsheet knows UTF-8."""
    cells: list[str] = []
    for name, kind in store.run("store.columns_of", table=table):
        heading = name if cells else _BYTE_ORDER_MARK + name
        cells.append(f"{_cell(_quoted(name), kind)} AS {_quoted(heading)}")
    store.run("exporting.csv", cells=", ".join(cells), table=_quoted(table), path=literal(path))


def _cell(column: str, kind: str) -> str:
    if _NOT_TEXT.fullmatch(kind):
        return column
    return statement("exporting.time" if kind == "TIMESTAMP" else "exporting.text", column=column)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
