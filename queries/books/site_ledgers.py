"""PokerNow's own ledger for a game, beside ours."""

from datetime import timedelta
from decimal import Decimal
from itertools import groupby
from typing import Final

from handaudit.queries.row import Row
from handaudit.queries.store.store import Store

# Players may sit down long before the first hand.
_LONGEST_WAIT: Final = timedelta(hours=12)
_NOTHING: Final = Decimal("0.00")


def compare_site_ledgers(store: Store) -> list[Row]:
    """A row for each player of each game that is wholly in scope, and has such a ledger."""
    ledgers = _grouped(store.records("ledger.site_sittings"), "sha256")
    if not ledgers:
        return []
    games = _grouped(store.records("ledger.whole_pokernow_games"), "game_id")
    own: dict[int, list[list[Row]]] = {}
    for ledger in ledgers:
        fits = [(_fit(game, ledger), at) for at, game in enumerate(games)]
        if fits and max(fits)[0][0]:
            own.setdefault(max(fits)[1], []).append(ledger)
    return [
        row
        for at, versions in own.items()
        if games[at][0]["in_scope"]
        # A ledger that was downloaded in mid-game gives way to the one that fits the whole.
        for row in min((_beside(games[at], ledger) for ledger in versions), key=_distance)
    ]


def _grouped(rows: list[Row], key: str) -> list[list[Row]]:
    return [list(group) for _, group in groupby(rows, lambda row: row[key])]


def _fit(game: list[Row], ledger: list[Row]) -> tuple[int, timedelta]:
    """A ledger fits a game by shared players at the same time, and then by the nearer start."""
    shared = len({row["key"] for row in game} & {row["key"] for row in ledger})
    began = min((row["began"] for row in ledger if row["began"]), default=None)
    first, last = game[0]["first"], game[0]["last"]
    if began is None or first is None:
        return shared, -_LONGEST_WAIT
    times_agree = first - _LONGEST_WAIT <= began <= last
    return (1 if shared and times_agree else 0), -abs(first - began)


def _beside(game: list[Row], ledger: list[Row]) -> list[Row]:
    """The ledger may count cents where the log has decimals, and does not say."""
    return min((_scaled(game, ledger, scale) for scale in (1, 100)), key=_distance)


def _scaled(game: list[Row], ledger: list[Row], scale: int) -> list[Row]:
    where = {"source": ledger[0]["source"], "unit": game[0]["unit"]}
    rows = {r["key"]: {"player": r["name"], "ours": r["net"], "theirs": _NOTHING} for r in game}
    by_name = {row["name"]: row["key"] for row in game}
    for sitting in ledger:
        # A player who logs in gets a new id, and the log knows them by the last.
        key = (
            sitting["key"]
            if sitting["key"] in rows
            else by_name.get(sitting["name"], sitting["key"])
        )
        row = rows.setdefault(
            key, {"player": sitting["name"], "ours": _NOTHING, "theirs": _NOTHING}
        )
        row["theirs"] += (sitting["net"] / scale).quantize(_NOTHING)
    return [{**where, "key": key, **row} for key, row in rows.items()]


def _distance(rows: list[Row]) -> tuple[int, Decimal]:
    gaps = [abs(row["ours"] - row["theirs"]) for row in rows]
    return sum(map(bool, gaps)), sum(gaps, _NOTHING)
