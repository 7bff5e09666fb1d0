"""`sql`: putting a user's own query to the store."""

import sys
from itertools import islice
from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, row_limit
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.tables import Numeral, table


def sql(
    query: Annotated[str, Argument(help="One DuckDB query, or - to read it from standard input.")],
    db: Db = DEFAULT_STORE,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """Try `SHOW TABLES` and `DESCRIBE hands`. A query cannot change the store or reach files."""
    from handaudit.queries.analysis.user_sql import asked
    from handaudit.queries.store.connection import open_store

    query = sys.stdin.read() if query == "-" else query
    with open_store(db) as store, asked(store, query) as answer:
        columns, all_rows = answer.columns, answer.values
        rows = islice(all_rows, row_limit(limit, form))
        if form == "csv":
            serialize.write_csv(columns, rows)
        elif form == "table":
            terminal.say(*table(columns, ([_as_it_is(value) for value in row] for row in rows)))
        else:
            keys = _distinct(columns)
            serialize.write_json(
                (serialize.to_json(dict(zip(keys, r, strict=True))) for r in rows), form
            )
        if next(all_rows, None) is not None:
            terminal.notice("There are more rows. --limit 0 shows them all.")


def _as_it_is(value: object) -> str | None:
    """A query's figures are not rounded or grouped: they may be years or hand numbers."""
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return Numeral(value) if hasattr(value, "as_integer_ratio") else str(value)


def _distinct(columns: list[str]) -> list[str]:
    repeats = [columns[:at].count(name) for at, name in enumerate(columns)]
    return [f"{name}_{n}" if n else name for name, n in zip(columns, repeats, strict=True)]
