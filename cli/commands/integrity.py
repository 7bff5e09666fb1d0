"""`integrity`: testing whether a game was fair."""

from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._store import say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format
from handaudit.cli.options.filters import filtered
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.progress import watch_all_ins
from handaudit.queries.analysis.filters import Filters

_COLUMNS: Final = (
    *("test", "players", "dealer", "about", "events", "observed", "expected", "e_value", "bar"),
    *("flagged", "answer", "smallest_cheat", "hands"),
)


@filtered()
def integrity(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    error_rate: Annotated[
        float,
        Option(
            min=0.0001, max=20, metavar="PERCENT", help="The chance of any flag in an honest game."
        ),
    ] = 1,
    form: Format = "table",
) -> None:
    """Tests the cards, the board, luck at all-ins, peeking, chip dumping and soft play."""
    from handaudit.cli.views.integrity import integrity_lines
    from handaudit.queries.integrity.inquiry import Inquiry

    with scope_of(db, filters) as scope:
        inquiry = Inquiry(scope, error_rate / 100, watch_all_ins)
        if not inquiry.counts["hands"]:
            say_nothing_found(scope, "valid hands")
        elif form == "table":
            terminal.say(*integrity_lines(inquiry))
    if form != "table":
        serialize.write_rows(_COLUMNS, inquiry.rows, form)
