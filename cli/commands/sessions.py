from typing import Final

from handaudit.cli.asking import present, say_left_out, say_nothing_found, scope_of
from handaudit.cli.filters import filtered, of_seats
from handaudit.cli.options import (
    DEFAULT_STORE,
    Db,
    Format,
    IncludeInvalid,
    Limit,
    MinHands,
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
        listing = Results(scope, include_invalid, True, watch_all_ins).sessions(min_hands)
        if not present(listing, form, limit, lambda rows: player_tables(rows, "session", _SHOWN)):
            say_nothing_found(scope)
        say_left_out(scope, include_invalid)
