"""Who is who: each person's names and ids, and which of them look like one person."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from itertools import combinations, groupby
from typing import Final

from handaudit.engine.core.wording import listed
from handaudit.engine.record.hand_record import HOME_GAME_SITES
from handaudit.queries.analysis.joins import record_apart, record_join, said_to_be_apart
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.errors import QueryError
from handaudit.queries.store import journal
from handaudit.queries.store.cursor import sql_limit

_SHORTEST_STEM: Final = 3
_ALIKE: Final = 0.86
_MOST_COMPARED: Final = 2_000
_MOST_FOR_A_HINT: Final = 500


@dataclass
class Person:
    """One row of `players`."""

    id: int
    player: str
    names: list[str]
    ids: list[str]
    """Each id is written as `site:key`."""
    hands: int
    first: date | None
    last: date | None
    same_as: str | None = None
    """An id of the person with more hands whom this one seems to be."""
    reason: str | None = None
    others: list["Person"] = field(default_factory=list)
    """These others seem to be this person."""


def people(scope: Scope, least_hands: int, most: int | None) -> tuple[list[Person], int]:
    """The `most` busiest and any who may be merged, and how many have `least_hands`."""
    everyone, mine = [], set(scope.my_ids)
    owners, typed = [], []
    identities = scope.store.records(
        "people.identities",
        typed=list(HOME_GAME_SITES),
        mine=scope.my_ids,
        chosen=scope.player_ids,
        least=least_hands,
        most=sql_limit(most),
    )
    for person_id, some in groupby(identities, lambda row: row["person_id"]):
        rows = list(some)
        days = [row[end] for row in rows for end in ("first", "last") if row[end]]
        person = Person(
            person_id,
            rows[0]["person"],
            list(dict.fromkeys(name for row in rows for name in row["names"])),
            [f"{row['site']}:{row['key']}" for row in rows],
            sum(row["hands"] for row in rows),
            min(days, default=None),
            max(days, default=None),
        )
        everyone.append(person)
        if any(row["site"] in HOME_GAME_SITES for row in rows):
            typed.append(person)
        if any(row["player_id"] in mine and row["site"] not in HOME_GAME_SITES for row in rows):
            owners.append(person)
    links = [(owners[0], other, "the files of both are your own") for other in owners[1:]]
    _join(scope, [*_namesakes(typed, everyone), *_alike(typed[:_MOST_COMPARED]), *links])
    return everyone, identities[0]["of_all"] if identities else 0


def lookalikes(scope: Scope) -> list[list[str]]:
    """The people in scope who seem to be one, each as `players --join` would know them."""
    if scope.store.value("people.typed_count", typed=list(HOME_GAME_SITES)) > _MOST_FOR_A_HINT:
        return []
    everyone, _ = people(scope, 0, 1)
    groups = [[leader, *leader.others] for leader in everyone if leader.others]
    return [
        [one.player if len(scope.people_called(one.player)) == 1 else one.ids[0] for one in group]
        for group in groups
    ]


def join(scope: Scope, names: list[str]) -> None:
    """A name that several people have stands for all of them."""
    store = scope.store
    players = [player for name in names for player in scope.ids_of(name)]
    ids = scope.people_of(players)
    if len(ids) < 2:
        raise QueryError("That is one person already." if names[1:] else "Give two names or more.")
    for pair in store.run("people.sat_together", ids=ids)[:1]:
        both = [row["player"] for row in store.records("ledger.people", ids=list(pair))]
        raise QueryError(f"{listed(both)} sat in one hand, so they are two people.")
    (first,) = store.records("ledger.people", ids=players[:1])
    record_join(store, first["player"], players)


def tell_apart(scope: Scope, names: list[str]) -> None:
    """Each name is that of one player, and not of the person whom they may have been joined to."""
    players = set(scope.store.column("people.spelt", names=[name.lower() for name in names]))
    for name in names:
        scope.ids_of(name)
    if len(players) < 2:
        raise QueryError("Give two names or more, each as its own log has it.")
    for entry in journal.entries(scope.store, journal.Kind.JOIN):
        if len(players & set(entry.details["players"])) > 1:
            raise QueryError(
                f"They were joined: `handaudit journal --undo {entry.entry}` parts them."
            )
    record_apart(scope.store, players)


def accept_suggestions(scope: Scope) -> int:
    """Gives how many people that has joined others to."""
    leaders = [person for person in people(scope, 0, 1)[0] if person.others]
    for leader in leaders:
        ids = [person.id for person in (leader, *leader.others)]
        record_join(scope.store, leader.player, scope.store.column("people.players_of", ids=ids))
    return len(leaders)


def _stem(name: str) -> str:
    """A stem is a name without its case, accents and marks, or a number at its end."""
    plain = unicodedata.normalize("NFKD", name.partition(" @ ")[0].casefold())
    letters = "".join(filter(str.isalnum, plain))
    return re.sub(r"(?<=\D{3})\d+$", "", letters) or name


def _namesakes(typed: list[Person], everyone: list[Person]) -> Iterator[tuple[Person, Person, str]]:
    by_stem: dict[str, list[tuple[Person, str]]] = {}
    for person in typed:
        for stem, name in {_stem(name): name for name in person.names}.items():
            by_stem.setdefault(stem, []).append((person, name))
    spelt, ids = (
        {name.casefold() for person in typed for name in person.names},
        {p.id for p in typed},
    )
    for person in everyone:
        if person.id not in ids and person.player.casefold() in spelt:
            by_stem.setdefault(_stem(person.player), []).append((person, person.player))
    for group in by_stem.values():
        for (one, name), (other, spelling) in combinations(group[:200], 2):
            if len({*re.findall(r"\d+$", name), *re.findall(r"\d+$", spelling)}) > 1:
                continue
            why = (
                f"both are called {name}"
                if name == spelling
                else f"{spelling} is spelt like {name}"
            )
            yield one, other, why


def _alike(typed: list[Person]) -> Iterator[tuple[Person, Person, str]]:
    named = {_stem(name): (person, name) for person in reversed(typed) for name in person.names}
    for stem, (person, name) in named.items():
        near = [other for other in named if other[0] == stem[0] and other != stem]
        longer = [other for other in near if other.startswith(stem) and len(stem) >= _SHORTEST_STEM]
        # A short name that begins two longer ones could be either.
        for other in longer if len({named[one][0].id for one in longer}) == 1 else []:
            yield person, named[other][0], f"{name} is the start of {named[other][1]}"
        for other in get_close_matches(stem, near, 1, _ALIKE):
            yield person, named[other][0], f"{name} is nearly {named[other][1]}"


def _join(scope: Scope, links: list[tuple[Person, Person, str]]) -> None:
    """Two who were in one hand or one count are never put together, even by way of a third."""
    linked = {person.id: person for one, other, _ in links for person in (one, other)}
    apart = set(scope.store.run("people.sat_together", ids=[0, *linked]))
    apart |= set(scope.store.run("people.counted_together", ids=[0, *linked]))
    joined = dict(scope.store.run("ledger.joined_players"))
    apart |= {(joined.get(a, a), joined.get(b, b)) for a, b in said_to_be_apart(scope.store)}
    groups = {person_id: [person] for person_id, person in linked.items()}
    for one, other, why in links:
        first, second = sorted(
            (groups[one.id], groups[other.id]), key=lambda g: (-g[0].hands, g[0].id)
        )
        if first is not second and not any((a.id, b.id) in apart for a in first for b in second):
            second[0].reason = why
            first += second
            groups.update({person.id: first for person in second})
    for person_id, (leader, *others) in groups.items():
        if leader.id == person_id:
            leader.others = others
            for other in others:
                other.same_as = leader.ids[0]
