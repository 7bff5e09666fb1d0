"""The games of hands that a site numbers: a tournament, or a run of hands at one table."""

from datetime import timedelta
from typing import Final

import polars as pl

from handaudit.engine.table.nights import LONGEST_BREAK
from handaudit.queries.store.store import Store

_LONGEST_PAUSE_ONLINE: Final = timedelta(minutes=30)


def games_of_site_hands(store: Store, hands: pl.DataFrame) -> pl.Series:
    """Each hand's `game_id`, with those that it lacks filled in. New games are added."""
    tournament, started = pl.col("tournament"), pl.col("started")
    where = pl.when(tournament.is_null()).then("table_name").otherwise("#" + tournament)
    # Hands with no time can be told from others only by their file.
    file = pl.when(started.is_null() & tournament.is_null()).then("path")
    at_home = pl.col("format").is_in(["phh", "ohh"])
    unplaced = (
        hands.lazy()
        .with_row_index("row")
        .filter(pl.col("game_id").is_null())
        .select(
            "row",
            venue=pl.concat_str(pl.col("site"), where, file, separator="|", ignore_nulls=True),
            time=pl.when(tournament.is_null()).then(started),
            pause=pl.when(at_home).then(LONGEST_BREAK).otherwise(_LONGEST_PAUSE_ONLINE),
        )
        .sort("venue", "time")
    )
    after_a_pause = (pl.col("time").diff() > pl.col("pause")).fill_null(False)
    opens = pl.col("venue").ne_missing(pl.col("venue").shift()) | after_a_pause
    numbered = unplaced.with_columns(sitting=opens.cum_sum()).collect()
    sittings = numbered.group_by("sitting").agg(
        pl.first("venue"),
        pl.min("row"),
        first=pl.min("time"),
        last=pl.max("time"),
        earliest=pl.min("time") - pl.first("pause"),
        latest=pl.max("time") + pl.first("pause"),
    )
    store.expose(new_sittings=sittings)
    store.run("sittings.place")
    placed = numbered.join(store.frame("sittings.placed"), on="sitting")
    return hands["game_id"].clone().scatter(placed["row"], placed["game_id"])
