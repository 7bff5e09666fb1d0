"""A user's own SQL, and whole tables for export."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from handaudit.queries.errors import QueryError
from handaudit.queries.store.cursor import Listing
from handaudit.queries.store.statements import literal
from handaudit.queries.store.store import Store


@contextmanager
def asked(store: Store, query: str) -> Iterator[Listing]:
    """The store is open read-only, files are out of reach, and only a query is let through."""
    store.run("store.seal")
    try:
        parsed = store.connection.extract_statements(query)
        if len(parsed) != 1 or parsed[0].type != duckdb.StatementType.SELECT:
            raise QueryError(
                "`sql` only reads: give it one SELECT, FROM, DESCRIBE or SHOW statement."
            )
        yield Listing(store.connection.execute(parsed[0]))
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def table_names(store: Store) -> list[str]:
    return store.column("store.tables")


def whole_table(store: Store, table: str) -> Listing:
    return store.listing("store.whole", table=_quoted(table))


def write_parquet(store: Store, table: str, path: str) -> None:
    store.run("store.to_parquet", table=_quoted(table), path=literal(path))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
