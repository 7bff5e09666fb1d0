"""Finding the games that have to be worked out together."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Final, TypeVar

import polars as pl

from handaudit.engine.version import VERSION
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.identity.comparison import Relation, compare
from handaudit.queries.identity.games import linked
from handaudit.queries.identity.parts import Log, LogPart
from handaudit.queries.identity.stored_logs import StoredLogs, keys_of
from handaudit.queries.store.store import Store

Item = TypeVar("Item")
_GAMES_AT_ONCE: Final = 100


def in_lots(groups: Iterable[Item]) -> Iterator[list[Item]]:
    """Writing many games costs little more than writing one, but all are in memory meanwhile."""
    rest = iter(groups)
    return iter(lambda: list(islice(rest, _GAMES_AT_ONCE)), [])


def are_related(ours: list[LogPart], theirs: list[LogPart]) -> bool:
    pairs = product(ours, theirs)
    return any(compare(*pair).relation is not Relation.DIFFERENT for pair in pairs)


def across_formats(store: Store, first_hand: int, games: list[int]) -> list[set[int]]:
    """Find the games in which a site's hands are also in a log or another format.

    It looks at the hands from `first_hand` on, and at those of `games`.
    """
    if not store.value("regrouping.worth_crossing"):
        return []
    links = []
    for one, other in store.run("regrouping.across_formats", first=first_hand, games=games):
        logs = StoredLogs(store)
        with suppress(AlteredTextError):
            if one == other or are_related(logs.parts([one]), logs.parts([other])):
                links.append((one, other))
    return linked(links)


def all_related(store: Store) -> list[set[int]]:
    """Every game that has a log or a copy, with any that today's comparison would join to it."""
    games = store.column("regrouping.with_logs_or_copies")
    links = [(game, game) for game in games]
    links += [(min(group), game) for group in across_formats(store, 0, []) for game in group]
    stale = set(store.column("regrouping.with_earlier_keys", program=VERSION))
    for some in in_lots(games):
        logs = StoredLogs(store)
        by_id = {log.part_id: log for log in logs.rows("of_games", games=some)}
        likely = logs.likely_games(_todays_keys(logs, list(by_id.values()), stale))
        for part_id, others in sorted(likely.items()):
            own = by_id[part_id].game_id or 0
            for other in [other for other in others if other > 0 and other != own]:
                with suppress(AlteredTextError):
                    part = logs.read(by_id[part_id])
                    if part is not None and are_related(logs.parts([other]), [part]):
                        links.append((own, other))
    return linked(links)


def _todays_keys(logs: StoredLogs, rows: list[Log], stale: set[int]) -> pl.DataFrame:
    """A log is read only if its stored keys may be an earlier version's."""
    parts: list[LogPart | None] = []
    for log in rows:
        with suppress(AlteredTextError):
            parts += [logs.read(log)] if log.game_id in stale else []
    read = keys_of([part for part in parts if part is not None])
    kept = [log.part_id for log in rows if log.game_id not in stale]
    stored = logs.store.run("regrouping.keys_of_parts", parts=kept)
    return pl.concat([read, pl.DataFrame(stored, read.schema, orient="row")])
