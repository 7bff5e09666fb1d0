"""The games that are held, because their texts leave a question that only the user can answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Final

from handaudit.queries.analysis.joins import said_to_be_apart
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.identity.games import linked
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.store import Store

CONFLICTING_HAND: Final = "conflicting-hand"
RENAMED: Final = "renamed"
UNSETTLED_COUNTS: Final = "unsettled-counts"


@dataclass
class Held:
    """A game, with the first of its questions."""

    game: int
    kind: str
    """A `Doubt`; `CONFLICTING_HAND` between two copies of a site's hands; `RENAMED`;
    or `UNSETTLED_COUNTS`."""
    day: date | None
    table: str | None
    files: list[str]
    """The file of the earlier text comes first, and then the other's."""
    hand: str | None
    old: list[int]
    new: list[int]
    """These two are the ids of the parts, or of a site's hands."""
    new_path: str | None
    """The file that had the new text when it was last read, if one did."""
    names: tuple[str, ...] = ()
    """A party to a payment, and the name that a correction has since put in their seat."""
    cause: str = ""
    """Why a game's counts do not settle it."""


def held_games(store: Store) -> list[Held]:
    rows = store.run("doubts.held") if store.value("doubts.any") else []
    found = [*_unsettled(store), *_renamed_after_paying(store), *(Held(*row) for row in rows)]
    held = {one.game: one for one in found}
    return [held[game] for game in sorted(held)]


def _unsettled(store: Store) -> Iterator[Held]:
    for game, day, table, source, cause in store.run("doubts.unsettled"):
        files = [source, source]
        yield Held(game, UNSETTLED_COUNTS, day, table, files, None, [], [], None, cause=cause)


def _renamed_after_paying(store: Store) -> Iterator[Held]:
    """If the two names are one person the payment is theirs, and if not it is to be handed on."""
    for correction in journal.entries(store, Kind.REPLACEMENT):
        for old, new in correction.details.get("renamed", []):
            for game, day, table, *players in store.run(
                "doubts.renamed_after_paying",
                entry=correction.entry,
                games=correction.details["games"],
                old=old.casefold(),
                new=new.casefold(),
            ):
                if not _is_decided(store, *players):
                    files = [*correction.details["replaced"][:1], correction.details["kept"]]
                    yield Held(game, RENAMED, day, table, files, None, [], [], None, (old, new))


def _is_decided(store: Store, one: int, other: int) -> bool:
    joins = [entry.details["players"] for entry in journal.entries(store, Kind.JOIN)]
    people = linked((players[0], player) for players in joins for player in players)
    together = store.run("aliases.players_together", ids=[one, other])
    is_apart = (one, other) in {*together, *said_to_be_apart(store)}
    return is_apart or any({one, other} <= person for person in people)


def held_in_scope(scope: Scope) -> list[Held]:
    store = scope.store
    held = held_games(store)
    games = set(store.column("ledger.games_in_scope")) if held else set()
    return [one for one in held if one.game in games]
