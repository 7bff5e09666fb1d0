"""`stats`: each player's results and rates."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from handaudit.cli.commands._store import (
    deciding,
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
    row_limit,
)
from handaudit.cli.options.filters import filtered, of_hands, of_seats
from handaudit.cli.options.sources import (
    AskedPaths,
    Encoding,
    Files,
    PlayedAs,
    Source,
    chosen_source,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.views.definitions import definition_lines
from handaudit.cli.views.doubts import held_lines
from handaudit.cli.views.hand_grid import grids
from handaudit.cli.views.players import HEADINGS, player_tables
from handaudit.queries.analysis.filters import GROUPS, RATE_WORDS, STATISTICS, Filters
from handaudit.queries.analysis.shipped_rates import SHIPPED_RATES
from handaudit.queries.analysis.vocabulary import bare, one_of
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.analysis.scope import Scope

_FIRST_LOOK: Final = ("hands", "net", "bb100", "vpip", "pfr", "three_bet", "wtsd")
_FIRST_LOOK_BY_GROUP: Final = _FIRST_LOOK[:5]
_COLUMN_WORDS: Final = RATE_WORDS | {
    heading: name for name, heading in HEADINGS.items() if name in STATISTICS
}
_GROUP_WORDS: Final = {"cards": "starting-hand", "date": "day", "pos": "position"}
_COLUMNS_HELP: Final = f"`all`, your own, or some of: {', '.join([*STATISTICS, *SHIPPED_RATES])}."


@filtered(of_seats, of_hands)
def stats(
    filters: Filters,
    paths: AskedPaths = None,
    db: Db = DEFAULT_STORE,
    by: Annotated[
        list[str] | None, Option("--by", metavar="A,B,...", help=f"{', '.join(GROUPS)}.")
    ] = None,
    columns: Annotated[list[str] | None, Option(metavar="A,B,...", help=_COLUMNS_HELP)] = None,
    grid: Annotated[
        str | None, Option(metavar="COLUMN", help="Draw it for each starting hand, 13 by 13.")
    ] = None,
    sort: Annotated[str | None, Option(metavar="COLUMN", help="From the least.")] = None,
    descending: Annotated[bool, Option("--descending", help="Sort the other way.")] = False,
    define: Annotated[
        str | None, Option(metavar="NAME", help="Keep a rate of your own in the journal.")
    ] = None,
    chance: Annotated[
        str | None, Option(metavar="FILTERS", help="Its chances: '--facing river:bet'.")
    ] = None,
    taken: Annotated[
        str | None, Option(metavar="FILTERS", help="Those taken: '--facing river:bet:c'.")
    ] = None,
    definitions: Annotated[
        bool, Option("--definitions", help="List the rates that filters define.")
    ] = False,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    limit: Limit = None,
    form: Format = "table",
    rules: Rules = None,
    played_as: PlayedAs = None,
    encoding: Encoding = None,
) -> int:
    """With --columns, each rate is shown with its counts. JSON and CSV have many more."""
    from handaudit.queries.analysis.stats import Results, needs_ev

    source = chosen_source("stats", paths, db, rules, played_as, encoding)
    groups = [one_of(word, GROUPS, "a group", _GROUP_WORDS) for word in _words(by, GROUPS)]
    if grid is not None:
        _check_grid(filters, columns, sort)
        groups.append("starting-hand")
        limit = 0 if form == "table" else limit
    if (define, chance, taken) != (None, None, None):
        name = _define(source, define, chance, taken)
        columns = columns or [name]
    groups = list(dict.fromkeys(groups))
    keys = [group.replace("-", "_") for group in groups]
    with scope_of(source, filters) as scope:
        if definitions:
            _list_definitions(scope, form)
            return 0
        known = [*STATISTICS, *scope.definitions.by_name]
        if grid is not None:
            chosen = ["hands", one_of(grid, known, "a statistic", _COLUMN_WORDS)]
        elif columns is not None:
            chosen = _named(columns, known)
        elif form == "table":
            chosen = list(_FIRST_LOOK_BY_GROUP if groups else _FIRST_LOOK)
        else:
            chosen = [*STATISTICS, *scope.definitions.own_names()]
        sort = _sort_column(sort or ("hands" if descending else None), known, groups)
        if sort in known and sort not in chosen:
            chosen.append(sort)

        def lines(rows: list[Row]) -> list[str]:
            if grid is not None:
                return grids(rows, keys, chosen[-1], scope.namesakes(rows))
            return player_tables(rows, keys, chosen, columns is not None, scope.namesakes(rows))

        results = Results(scope, include_invalid, needs_ev(chosen), watch_all_ins)
        listing = results.stats(
            chosen, groups, min_hands, most=row_limit(limit, form), sort=sort, descending=descending
        )
        if not present(listing, form, limit, lines):
            say_nothing_found(scope, "players" if min_hands else "hands")
        say_left_out(scope, include_invalid)
        _say_held(scope, source)
    return status_of(source)


def _words(options: list[str] | None, known: Sequence[str]) -> list[str]:
    """Commas part them, and so do spaces, but for those within a name such as `delayed cbet`."""
    names = {*map(bare, known), *map(bare, _COLUMN_WORDS)}
    items = ",".join(options or []).split(",")
    words = [word for item in items for word in ([item] if bare(item) in names else item.split())]
    # Every table has a row for each player, so naming that column changes nothing.
    return [word for word in words if word.lower() != "player"]


def _named(columns: list[str], known: list[str]) -> list[str]:
    words = _words(columns, known)
    if "all" in words:
        return list(known)
    named = [one_of(word, known, "a statistic", _COLUMN_WORDS) for word in words]
    return list(dict.fromkeys(["hands", *named]))


def _sort_column(word: str | None, known: list[str], groups: list[str]) -> str | None:
    sortable = ["player", *groups, *known]
    return word and one_of(word, sortable, "a column of this table", _COLUMN_WORDS)


def _check_grid(filters: Filters, columns: list[str] | None, sort: str | None) -> None:
    if columns is not None or sort is not None:
        raise terminal.UsageError("A grid is of one column, so it takes no --columns or --sort.")
    if not filters.players and not filters.me:
        raise terminal.UsageError("A grid is of one player's hands: give --player or --me.")


def _define(source: Source, name: str | None, chance: str | None, taken: str | None) -> str:
    from handaudit.queries.analysis.definitions import define

    if name is None or chance is None or taken is None:
        raise terminal.UsageError("Give --define NAME, --chance FILTERS and --taken FILTERS.")
    if isinstance(source, Files):
        raise terminal.UsageError("Files have no journal. Define the rate in --statistics FILE.")
    with deciding(source) as store:
        return define(store, name, chance, taken)


def _list_definitions(scope: "Scope", form: str) -> None:
    found = list(scope.definitions.by_name.values())
    if form == "table":
        terminal.say(*definition_lines(found))
    else:
        rows = [serialize.fields_of(one) for one in found]
        serialize.write_rows(list(rows[0]), rows, form)


def _say_held(scope: "Scope", source: Source) -> None:
    from handaudit.queries.books.doubts import held_in_scope

    if isinstance(source, Files):
        for line in held_lines(held_in_scope(scope), source, coloured=False):
            terminal.notice(line)
