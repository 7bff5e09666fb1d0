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
        if len(parsed) != 1 or not _only_reads(store, parsed[0]):
            raise QueryError(
                "`sql` only reads: give it one SELECT, FROM, PIVOT, DESCRIBE or SHOW statement."
            )
        yield Listing(store.connection.execute(parsed[0]))
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def _only_reads(store: Store, parsed: duckdb.Statement) -> bool:
    """A PIVOT is several statements to DuckDB. Unlike others that are, it can be a subquery."""
    if parsed.type == duckdb.StatementType.SELECT:
        return True
    try:
        text = parsed.query.rstrip().removesuffix(";")
        return len(store.connection.extract_statements(f"FROM ({text}\n)")) == 1
    except duckdb.ParserException:
        return False


def table_names(store: Store) -> list[str]:
    return store.column("store.tables")


def whole_table(store: Store, table: str) -> Listing:
    return store.listing("store.whole", table=_quoted(table))


def write_parquet(store: Store, table: str, path: str) -> None:
    store.run("store.to_parquet", table=_quoted(table), path=literal(path))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
