"""The rows of a query, fetched as they are wanted."""

from collections.abc import Iterator
from typing import Any, Final

import duckdb

from handaudit.queries.row import Row

_PAGE: Final = 10_000


class Listing:
    """It can be read once, and only until the store is next asked something."""

    def __init__(self, result: duckdb.DuckDBPyConnection) -> None:
        self.columns: list[str] = [column[0] for column in result.description]
        self.values = _pages(result)

    def row(self, values: tuple[Any, ...]) -> Row:
        return dict(zip(self.columns, values, strict=True))

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, self.values)


def _pages(result: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    while page := result.fetchmany(_PAGE):
        yield from page
