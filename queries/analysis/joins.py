"""Which players are one person: by their spelling, by the journal, and by an aliases file."""

from collections.abc import Iterable
from itertools import combinations

from handaudit.engine.core.names import plain_name
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.store import Store


class _Person:
    def __init__(self, name: str, players: set[int]) -> None:
        self.name = name
        self.players = players


def define_aliases(store: Store, given: list[tuple[str, str]]) -> None:
    """Make the table `aliases`. `given` are the people and spellings of an aliases file."""
    people: dict[int, _Person] = {}
    for entry in journal.entries(store, Kind.JOIN):
        _join(people, entry.details["name"], entry.details["players"])
    names, spellings = ([pair[side] for pair in given] for side in (0, 1))
    store.run("aliases.from_the_file", people=names, names=spellings)
    for name, players in store.run("aliases.people_of_the_file") if given else []:
        _join(people, name, players)
    for name, players in _spelt_alike(store):
        named = [people[player].name for player in players if player in people]
        _join(people, named[0] if named else name, players)
    store.run(
        "aliases.define",
        ids=list(people),
        people=[one.name for one in people.values()],
        leaders=[min(one.players) for one in people.values()],
    )
    store.run("aliases.people")


def said_to_be_apart(store: Store) -> set[tuple[int, int]]:
    """Each pair of players is there both ways round."""
    groups = [entry.details["players"] for entry in journal.entries(store, Kind.APART)]
    return {(one, other) for group in groups for one in group for other in group if one != other}


def record_joins_of_the_file(store: Store) -> list[int]:
    """Record the file's joins that the journal lacks, and give the new entries."""
    known = [set(entry.details["players"]) for entry in journal.entries(store, Kind.JOIN)]
    return [
        record_join(store, name, players)
        for name, players in store.run("aliases.people_of_the_file")
        if len(players) > 1 and not any(set(players) <= one for one in known)
    ]


def record_join(store: Store, name: str, players: Iterable[int]) -> int:
    return _record(store, Kind.JOIN, players, name=name)


def record_apart(store: Store, players: Iterable[int]) -> int:
    return _record(store, Kind.APART, players)


def _record(store: Store, kind: Kind, players: Iterable[int], **details: object) -> int:
    ids = sorted(set(players))
    names = store.column("aliases.names", ids=ids)
    return journal.record(store, kind, players=ids, names=names, **details)


def _join(people: dict[int, _Person], name: str, players: list[int]) -> None:
    everyone = set(players).union(*(people[one].players for one in players if one in people))
    people.update(dict.fromkeys(everyone, _Person(name, everyone)))


def _spelt_alike(store: Store) -> list[tuple[str, list[int]]]:
    """Typed names that differ only in case, spaces or an apostrophe, and never sat together."""
    spellings: dict[str, dict[int, str]] = {}
    for player, name in store.run("aliases.typed_players"):
        spellings.setdefault(plain_name(name), {})[player] = name
    groups = [group for group in spellings.values() if len(group) > 1]
    if not groups:
        return []
    ids = [player for group in groups for player in group]
    apart = set(store.run("aliases.players_together", ids=ids)) | said_to_be_apart(store)
    return [
        (next(iter(group.values())), list(group))
        for group in groups
        if not any(pair in apart for pair in combinations(group, 2))
    ]
