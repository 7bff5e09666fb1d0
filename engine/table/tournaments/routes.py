"""The order of one player's visits: they are at one table at a time, and carry their chips."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Final

from handaudit.engine.core.words import Words
from handaudit.engine.table.tournaments.precedence import Precedence
from handaudit.engine.table.tournaments.visits import Visit

_MOST_MISCOUNTS: Final = 3
_MOST_TRIES: Final = 20_000


class RouteSearch:
    """Finds the orders of a player's visits in which their stack changes least on the way."""

    def __init__(self, visits: list[Visit], order: Precedence) -> None:
        self._visits, self._order, self._tries = visits, order, 0

    def routes(self) -> list[list[Visit]]:
        """Two are enough to show that the order is open."""
        for miscounts in range(_MOST_MISCOUNTS + 1):
            if found := list(islice(self._extend([], self._visits, miscounts), 2)):
                return found if self._tries <= _MOST_TRIES else []
        return []

    def _extend(self, route: list[Visit], rest: list[Visit], spare: int) -> Iterator[list[Visit]]:
        if not rest:
            yield route
        for visit in rest:
            self._tries += 1
            others = [other for other in rest if other is not visit]
            if self._tries > _MOST_TRIES or any(self._is_begun(one, visit) for one in others):
                continue
            if not (_may_follow(route[-1], visit) if route else visit.may_be_an_entry):
                continue
            left = spare - 1 if route and is_miscounted(route[-1], visit) else spare
            if left >= 0:
                yield from self._extend([*route, visit], others, left)

    def _is_begun(self, other: Visit, visit: Visit) -> bool:
        return self._order.precedes(other.first, visit.last)


def _may_follow(last: Visit, visit: Visit) -> bool:
    if last.is_out or visit.has_bought:
        return last.is_out and visit.has_bought
    return not (visit.is_an_opening and is_miscounted(last, visit))


def is_miscounted(last: Visit, visit: Visit) -> bool:
    stacks = {last.leaves_with, visit.arrives_with}
    return not visit.has_bought and None not in stacks and len(stacks) > 1


def why_broken(visits: list[Visit], routes: list[list[Visit]], tables: set[str]) -> Words | None:
    """Say what is missing from a player's way through the logs, if anything is."""
    name = visits[0].name
    if not any(visit.may_be_an_entry for visit in visits):
        return Words("no log has {name}'s entry", name)
    if not routes:
        return Words("they do not give {name} one way from table to table", name)
    if len(routes) > 1:
        return Words("they do not show in what order {name} sat at the tables", name)
    for last, visit in pairwise(routes[0]):
        is_elsewhere = bool(last.bound_for) and last.bound_for not in tables
        if is_miscounted(last, visit) and (
            is_elsewhere or last.ends_in_a_gap or visit.follows_a_gap
        ):
            return Words("no log has the hands that change {name}'s stack between tables", name)
    last = routes[0][-1]
    if last.has_left and not last.is_out:
        return Words("{name} leaves a table with chips, and no log has them after that", name)
    return None
