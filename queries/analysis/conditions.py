"""Turning a condition into SQL, with the user's values bound."""

from collections.abc import Callable
from typing import Final

import duckdb

from handaudit.engine.core import made_hands
from handaudit.engine.core.games import GAMES
from handaudit.queries.analysis.definitions import Definitions
from handaudit.queries.analysis.filters import RATES, Condition
from handaudit.queries.store.statements import statement
from handaudit.queries.store.store import Store

OF_DECISIONS: Final = ("play", "facing", "bet_size")
OF_SEATING: Final = ("place", "in_position", "flop_players")
OF_RATES: Final = ("did", "could")
_SEARCHED_FOR: Final = (*OF_DECISIONS, *OF_SEATING, "flop", "made")


class Conditions:
    """What conditions need of one store: its variables, its players' names and its statistics."""

    def __init__(
        self, store: Store, definitions: Definitions, ids_of: Callable[[str], list[int]]
    ) -> None:
        self.definitions = definitions
        self._store = store
        self._ids_of = ids_of
        self._variables: dict[str, str] = {}
        self._functions: dict[frozenset[str], str] = {}

    def is_plain(self, condition: Condition) -> bool:
        """Whether the rows of the seat and its hand can answer it, with no `Search`."""
        if condition.of_opponent or condition.name in _SEARCHED_FOR:
            return False
        return condition.name not in OF_RATES or self.rate_of(condition) in RATES

    def rate_of(self, condition: Condition) -> str:
        return self.definitions.rate_called(condition.values["rate"])

    def sql(self, condition: Condition) -> str:
        if condition.name in OF_RATES:
            slots = {"rate": self.rate_of(condition)}
        elif "name" in condition.values:
            slots = {"ids": self.bound(self._ids_of(condition.values["name"]))}
        else:
            slots = {slot: self.bound(value) for slot, value in condition.values.items()}
        return f"({statement(f'conditions.{condition.name}', **slots)})"

    def bound(self, value: object) -> str:
        """SQL that stands for the value, or for each item of a tuple."""
        if isinstance(value, tuple):
            return ", ".join(map(self.bound, value))
        if repr(value) not in self._variables:
            name = self._variables[repr(value)] = f"condition_{len(self._variables)}"
            self._store.define(**{name: value})
        return f"getvariable('{self._variables[repr(value)]}')"

    def function_for(self, holdings: frozenset[str]) -> str:
        """Names an SQL function that says whether `game,cards,board` is one of the holdings."""
        if holdings not in self._functions:
            name = self._functions[holdings] = f"holds_{id(self)}_{len(self._functions)}"
            self._store.connection.create_function(
                name,
                lambda seat: _holds(seat, holdings),
                [duckdb.sqltypes.VARCHAR],
                duckdb.sqltypes.BOOLEAN,
            )
        return self._functions[holdings]


def _holds(seat: str, holdings: frozenset[str]) -> bool:
    name, own, shared = seat.rsplit(",", 2)
    game, hole, board = GAMES.get(name), tuple(own.split()), tuple(shared.split())
    if game is None or not made_hands.can_be_named(game, hole, board):
        return False
    wants_made = not holdings.isdisjoint(made_hands.MADE_HANDS)
    if wants_made and made_hands.made_hand(game, hole, board) in holdings:
        return True
    wants_draws = not holdings.isdisjoint(made_hands.DRAWS)
    return wants_draws and not holdings.isdisjoint(made_hands.draws(game, hole, board))
