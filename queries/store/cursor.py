"""The rows of a query, fetched as they are wanted."""

from collections.abc import Iterator
from typing import Any, Final

import duckdb

from handaudit.queries.row import Row

_PAGE: Final = 10_000
_EVERY_ROW: Final = 2**62


def sql_limit(most: int | None) -> int:
    """With no limit, or one too large for SQL, every row is wanted."""
    return min(most or _EVERY_ROW, _EVERY_ROW)


class Listing:
    """It can be read once, and only until the store is next asked something."""

    def __init__(self, result: duckdb.DuckDBPyConnection, cut: bool = False) -> None:
        self.columns: list[str] = [column[0] for column in result.description]
        self.values = _pages(result)
        self.total: int | None = None
        """A query that is `cut` short gives this as its last column. Known once a row is read."""
        self.counted = True
        """If this is false, there may be more rows than `total`."""
        if cut:
            self.columns.pop()
            self.values = self._less_the_total(self.values)

    def _less_the_total(self, rows: Iterator[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
        for row in rows:
            self.total = row[-1]
            yield row[:-1]

    def row(self, values: tuple[Any, ...]) -> Row:
        return dict(zip(self.columns, values, strict=True))

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, self.values)


def _pages(result: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while page := result.fetchmany(_PAGE):
        yield from page
