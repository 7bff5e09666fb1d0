from typing import Annotated, Literal

from typer import Option

from handaudit.cli import data
from handaudit.cli.asking import present, say_nothing_found, scope_of
from handaudit.cli.filters import filtered, of_hands, of_seats
from handaudit.cli.options import DEFAULT_STORE, Db, Format, Limit, Severity
from handaudit.cli.views.findings import finding_lines
from handaudit.cli.views.tables import table
from handaudit.engine.findings import counted
from handaudit.queries.filters import Filters


@filtered(of_seats, of_hands)
def findings(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    by: Annotated[
        Literal["code", "dealer", "table", "date"] | None, Option("--by", help="Summarise.")
    ] = None,
    severity: Severity = None,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """`--by dealer` gives each dealer's hands, errors per 100 hands and money misdirected."""
    from handaudit.queries import browsing

    with scope_of(db, filters) as scope:
        listing = browsing.findings(scope, filters.code, severity, by)
        if not present(
            listing, form, limit, _summary if by else _in_full, latest_last=by != "code"
        ):
            say_nothing_found(scope, "findings")


def _summary(rows: list[data.Row]) -> list[str]:
    return table([key.replace("_", " ") for key in rows[0]], (list(row.values()) for row in rows))


def _in_full(rows: list[data.Row]) -> list[str]:
    hands = counted(len({row["id"] for row in rows}), "hand")
    lines = [line for row in rows for line in [*finding_lines(row), ""]]
    return [*lines, f"{counted(len(rows), 'finding')} in {hands}."]
