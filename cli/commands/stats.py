"""`stats`: each player's results and rates."""

from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._store import (
    present,
    say_left_out,
    say_nothing_found,
    scope_of,
    status_of,
)
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    Db,
    Format,
    IncludeInvalid,
    Limit,
    MinHands,
    Rules,
    one_of,
    row_limit,
)
from handaudit.cli.options.filters import filtered, of_hands, of_seats
from handaudit.cli.options.sources import (
    AskedPaths,
    Encoding,
    Files,
    PlayedAs,
    chosen_source,
)
from handaudit.cli.output import terminal
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.views.doubts import held_lines
from handaudit.cli.views.players import player_tables
from handaudit.queries.analysis.filters import GROUPS, STATISTICS, Filters
from handaudit.queries.row import Row

_FIRST_LOOK: Final = ("hands", "net", "bb100", "vpip", "pfr", "three_bet", "wtsd")
_FIRST_LOOK_BY_GROUP: Final = _FIRST_LOOK[:5]


@filtered(of_seats, of_hands)
def stats(
    filters: Filters,
    paths: AskedPaths = None,
    db: Db = DEFAULT_STORE,
    by: Annotated[str | None, Option("--by", metavar="GROUP", help=f"{', '.join(GROUPS)}.")] = None,
    columns: Annotated[
        str | None, Option(metavar="A,B,...", help=f"`all`, or some of: {', '.join(STATISTICS)}.")
    ] = None,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    limit: Limit = None,
    form: Format = "table",
    rules: Rules = None,
    played_as: PlayedAs = None,
    encoding: Encoding = None,
) -> int:
    """With --columns, each rate is shown with its counts. JSON and CSV have every statistic."""
    from handaudit.queries.analysis.stats import Results, needs_ev
    from handaudit.queries.books.doubts import held_in_scope

    source = chosen_source("stats", paths, db, rules, played_as, encoding)
    group = by and one_of(by, GROUPS, "a group")
    chosen = _chosen(columns, group, form)
    with scope_of(source, filters) as scope:
        results = Results(scope, include_invalid, needs_ev(chosen), watch_all_ins)
        key = group and group.replace("-", "_")

        def lines(rows: list[Row]) -> list[str]:
            return player_tables(rows, key, chosen, columns is not None, scope.namesakes(rows))

        listing = results.stats(chosen, group, min_hands, most=row_limit(limit, form))
        if not present(listing, form, limit, lines):
            say_nothing_found(scope, "players" if min_hands else "hands")
        say_left_out(scope, include_invalid)
        if isinstance(source, Files):
            for line in held_lines(held_in_scope(scope), source, coloured=False):
                terminal.notice(line)
    return status_of(source)


def _chosen(columns: str | None, group: str | None, form: str) -> list[str]:
    if columns is None and form == "table":
        return list(_FIRST_LOOK_BY_GROUP if group else _FIRST_LOOK)
    if columns in (None, "all"):
        return list(STATISTICS)
    named = [word for word in (columns or "").replace(",", " ").split() if word != "player"]
    return list(dict.fromkeys(["hands", *(one_of(w, STATISTICS, "a statistic") for w in named)]))
