"""Listing the games, each with its people, its files and how its money stands."""

from collections.abc import Collection

from handaudit.engine.record.hand_record import PLAY_MONEY, TOURNAMENT_CHIPS
from handaudit.parsers.formats.registry import cashiers
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.doubts import Held, held_games
from handaudit.queries.books.settlements import SettledGames, settlements
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import sql_limit
from handaudit.queries.store.statuses import CONFLICT, COPY, COUNTED
from handaudit.queries.store.store import Store


def games(
    scope: Scope, ids: Collection[int], most: int | None
) -> tuple[list[Row], int, list[Held]]:
    """The latest in scope or else those with these ids, how many there are, and their questions."""
    store = scope.store
    doubts, paid = held_games(store), settlements(store)
    held = {doubt.game for doubt in doubts}
    scope.define_game_days()
    store.run("games.chosen", ids=list(ids))
    chosen = set(store.column("games.ids"))
    rows = store.records("games.listing", cashiers=cashiers(), most=sql_limit(most))
    for row in rows:
        own = [one for one in paid if row["game"] in one.games]
        units, by_site = set(row.pop("units") or ()), row.pop("settled_by_site")
        is_debt = not by_site and not units <= {PLAY_MONEY, TOURNAMENT_CHIPS}
        row["state"] = (
            _state(row, held, own, is_debt) if units or row["game"] in held else "removed"
        )
    return rows, len(chosen), [doubt for doubt in doubts if doubt.game in chosen]


def counted_nights(store: Store, in_scope: bool = False) -> int:
    """How many of the records that count are nights of counts, and not hands."""
    hands = "chosen_hands" if in_scope else "hands"
    return int(store.value("games.nights_of_counts", hands=hands, statuses=[COUNTED]))


def standing_nights(store: Store) -> int:
    """The same, with those that are kept as copies or are in conflict."""
    statuses = [COUNTED, CONFLICT, COPY]
    return int(store.value("games.nights_of_counts", hands="hands", statuses=statuses))


def _state(row: Row, held: set[int], paid: list[SettledGames], is_debt: bool) -> str:
    if row["game"] in held:
        return "held"
    if any(one.games & held for one in paid):
        return "waiting"
    if paid:
        return "part paid" if any(any(one.left.values()) for one in paid) else "paid"
    return "open" if is_debt else "no debts"
