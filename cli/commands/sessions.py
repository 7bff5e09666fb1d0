"""`sessions`: listing each player's sessions."""

from typing import Final

from handaudit.cli.commands._store import present, say_left_out, say_nothing_found, scope_of
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    Db,
    Format,
    IncludeInvalid,
    Limit,
    MinHands,
    row_limit,
)
from handaudit.cli.options.filters import filtered, of_seats
from handaudit.cli.output import terminal
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.views.players import hourly_sentences, player_tables
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row

_SHOWN: Final = ("minutes", "hands", "net", "hourly", "ev_net", "bb100", "rake")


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
    from handaudit.queries.analysis.stats import Results, leading_players

    with scope_of(db, filters) as scope:
        results = Results(scope, include_invalid, True, watch_all_ins, in_big_blinds=True)
        mine = leading_players(scope) if form == "table" else []
        results.lead_with(mine)
        if rates := results.hourly_rates(mine):
            terminal.say(*map(terminal.wrapped, hourly_sentences(rates)), "")
        listing = results.sessions(min_hands, row_limit(limit, form), form != "table")

        def lines(rows: list[Row]) -> list[str]:
            return player_tables(rows, ["session"], _SHOWN, others=scope.namesakes(rows))

        if not present(listing, form, limit, lines):
            say_nothing_found(scope)
        say_left_out(scope, include_invalid)
