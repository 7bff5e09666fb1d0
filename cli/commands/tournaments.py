"""`tournaments`: each player's results in tournaments."""

from dataclasses import replace
from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._store import present, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit
from handaudit.cli.options.filters import filtered
from handaudit.cli.output import terminal
from handaudit.cli.views.tournaments import my_sentences, result_lines, their_sentences, total_lines
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.vocabulary import one_of
from handaudit.queries.row import Row

_GROUPS: Final = ("player", "month", "year", "buy-in", "site")


@filtered()
def tournaments(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    by: Annotated[
        str | None,
        Option(
            "--by",
            metavar="GROUP",
            help="Each player's ROI and rate in the money, with 95% intervals, "
            f"by {listed(_GROUPS, 'or')}.",
        ),
    ] = None,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """Your own come first, and then the latest. What the files do not say is left blank."""
    from handaudit.queries.books.tournaments import Tournaments

    by = by and one_of(by, _GROUPS, "a group of tournaments")
    with scope_of(db, replace(filters, unit=None)) as scope:
        results = Tournaments(scope, filters.unit)
        if form == "table" and by is None:
            sentences = my_sentences(results.my_totals())
            sentences += their_sentences(results.others_totals()) if filters.players else []
            if sentences:
                terminal.say(*map(terminal.wrapped, sentences), "")

        def lines(rows: list[Row]) -> list[str]:
            others = results.namesakes(rows, by)
            return result_lines(rows, others) if by is None else total_lines(rows, by, others)

        if not present(results.listing() if by is None else results.totals(by), form, limit, lines):
            terminal.notice("No tournaments match.")
        if left_out := results.left_out():
            terminal.notice(
                f"Left out: {counted(left_out, 'tournament')} of yours with a summary alone, as "
                "these filters need a hand."
            )
        for doubt in results.doubts():
            terminal.notice(terminal.safe(doubt))
