"""A user's own SQL, and whole tables for export."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

import duckdb

from handaudit.queries.problems import QueryError
from handaudit.queries.statements import literal, statement
from handaudit.queries.store import Store

_PAGE: Final = 10_000


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


def ask(store: Store, query: str) -> Answer:
    """The store is open read-only, files are out of reach, and only a query is let through."""
    connection = store.connection
    store.run(statement("store.seal"))
    try:
        parsed = connection.extract_statements(query)
        if len(parsed) != 1 or parsed[0].type != duckdb.StatementType.SELECT:
            raise QueryError(
                "`sql` only reads: give it one SELECT, FROM, DESCRIBE or SHOW statement."
            )
        return _answer(connection.execute(parsed[0]))
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def _answer(result: duckdb.DuckDBPyConnection) -> Answer:
    return Answer([column[0] for column in result.description], _pages(result))


def _pages(result: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    try:
        while rows := result.fetchmany(_PAGE):
            yield from rows
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def table_names(store: Store) -> list[str]:
    return [row[0] for row in store.run(statement("store.tables"))]


def whole_table(store: Store, table: str) -> Answer:
    return _answer(store.connection.execute(statement("store.whole", table=_quoted(table))))


def write_parquet(store: Store, table: str, path: str) -> None:
    store.run(statement("store.to_parquet", table=_quoted(table), path=literal(path)))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
