from typing import Annotated, Literal

from typer import Option

from handaudit.cli import data, terminal
from handaudit.cli.asking import say_more, say_nothing_found, scope_of
from handaudit.cli.filters import filtered, of_hands, of_seats
from handaudit.cli.options import DEFAULT_STORE, Db, Format, Limit, Severity, row_limit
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
    from handaudit.queries import listings

    with scope_of(db, filters) as scope:
        frame = listings.findings(scope, filters.code, severity, by)
        if frame.is_empty():
            say_nothing_found(scope, "findings")
    shown = frame.tail(row_limit(limit, form) or frame.height)
    if form != "table":
        data.write_rows(shown.columns, shown.iter_rows(named=True), form)
    elif by is not None and frame.height:
        headings = [column.replace("_", " ") for column in shown.columns]
        terminal.say(*table(headings, shown.iter_rows()))
    elif frame.height:
        for finding in shown.iter_rows(named=True):
            terminal.say(*finding_lines(finding), "")
        hands = counted(frame["id"].n_unique(), "hand")
        terminal.say(f"{counted(frame.height, 'finding')} in {hands}.")
    say_more(shown.height, frame.height, "last")
