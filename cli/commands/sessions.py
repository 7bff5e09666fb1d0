from typing import Final

from handaudit.cli import data, terminal
from handaudit.cli.asking import say_left_out, say_more, say_nothing_found, scope_of
from handaudit.cli.filters import filtered, of_seats
from handaudit.cli.options import (
    DEFAULT_STORE,
    Db,
    Format,
    IncludeInvalid,
    Limit,
    MinHands,
    row_limit,
)
from handaudit.cli.progress import watch_all_ins
from handaudit.cli.views.players import player_tables
from handaudit.queries.filters import Filters

_SHOWN: Final = ("minutes", "hands", "net", "ev_net", "bb100", "rake")


@filtered(of_seats)
def sessions(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """A player's session ends after 30 minutes with no hand at any table. The latest come first."""
    from handaudit.queries.stats import Results

    with scope_of(db, filters) as scope:
        frame = Results(scope, include_invalid, True, watch_all_ins).sessions(min_hands)
        shown = frame.head(row_limit(limit, form) or frame.height)
        if form != "table":
            data.write_rows(shown.columns, shown.iter_rows(named=True), form)
        else:
            terminal.say(*player_tables(shown.to_dicts(), "session", _SHOWN))
        if frame.is_empty():
            say_nothing_found(scope)
        say_more(shown.height, frame.height, "latest")
        say_left_out(scope, include_invalid)
