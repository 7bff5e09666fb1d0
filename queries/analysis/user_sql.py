"""A user's own SQL."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from handaudit.queries.errors import QueryError
from handaudit.queries.store.cursor import Listing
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
