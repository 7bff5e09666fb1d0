"""Finding the games that have to be worked out together."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Final, TypeVar

from handaudit.queries.errors import AlteredTextError
from handaudit.queries.identity.comparison import Relation, compare
from handaudit.queries.identity.games import linked
from handaudit.queries.identity.parts import LogPart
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
    for some in in_lots(games):
        logs, parts = StoredLogs(store), list[LogPart]()
        for game in some:
            with suppress(AlteredTextError):
                parts += [part for part in logs.parts([game]) if part.log.document_id]
        likely = logs.likely_games(keys_of(parts))
        for part in parts:
            own = part.log.game_id or 0
            for other in likely.get(part.log.part_id, []):
                with suppress(AlteredTextError):
                    if other > 0 and other != own and are_related(logs.parts([other]), [part]):
                        links.append((own, other))
    return linked(links)
