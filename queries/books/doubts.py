"""The games that are held, because their texts leave a question that only the user can answer."""

from dataclasses import dataclass
from datetime import date
from typing import Final

from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement

CONFLICTING_HAND: Final = "conflicting-hand"


@dataclass
class Held:
    """A game, with the first of its questions."""

    game: int
    kind: str
    """A `Doubt`, or `CONFLICTING_HAND` where it is between two copies of a site's hands."""
    day: date | None
    table: str | None
    files: list[str]
    """That of the text that came first, and then the other's."""
    hand: str | None
    old: list[int]
    new: list[int]
    """These two are the ids of the parts, or of a site's hands."""
    new_path: str | None
    """The file that had the new text when it was last read, if one did."""


def held_games(store: Store) -> list[Held]:
    if not store.value(statement("doubts.any")):
        return []
    return [Held(*row) for row in store.run(statement("doubts.held"))]


def held_in_scope(store: Store) -> list[Held]:
    """The store must have a `Scope`."""
    held = held_games(store)
    games = {row[0] for row in store.run(statement("ledger.games_in_scope"))} if held else set()
    return [one for one in held if one.game in games]
