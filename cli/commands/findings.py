"""`findings`: listing the faults in the stored hands."""

from typing import Annotated, Literal

from typer import Option

from handaudit.cli.commands._store import present, say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, Severity
from handaudit.cli.options.filters import filtered, of_hands, of_seats
from handaudit.cli.output.tables import table
from handaudit.cli.views.findings import finding_lines, hands_and_nights
from handaudit.engine.core.findings import WITHOUT_HANDS
from handaudit.engine.core.wording import counted
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row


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
    """`--by dealer` gives each dealer's faults, put right or not, and the money misdirected."""
    from handaudit.queries.analysis import hands as hand_queries

    with scope_of(db, filters) as scope:
        listing = hand_queries.findings(scope, filters.codes, severity, by)
        if not present(
            listing, form, limit, _summary if by else _in_full, latest_last=by != "code"
        ):
            say_nothing_found(scope, "findings")


def _summary(rows: list[Row]) -> list[str]:
    keys = [key for key in rows[0] if key not in ("errors", "warnings", "faults")]
    headings = [key.replace("errors", "faults").replace("_", " ") for key in keys]
    return table(headings, ([row[key] for key in keys] for row in rows))


def _in_full(rows: list[Row]) -> list[str]:
    nights = {row["id"] for row in rows if row["verdict"] in WITHOUT_HANDS}
    hands = hands_and_nights(len({row["id"] for row in rows}), len(nights))
    lines = [line for row in rows for line in [*finding_lines(row), ""]]
    return [*lines, f"{counted(len(rows), 'finding')} in {hands}."]
