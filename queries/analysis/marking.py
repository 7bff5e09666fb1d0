"""Putting tags and notes in the journal, and finding those that stand.

To change them, the caller holds the transaction.
"""

from collections.abc import Iterable

from handaudit.engine.core.wording import listed
from handaudit.engine.record.hand_record import POOLED
from handaudit.queries.analysis.marks import HandMarks, Marking, Marks
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.errors import QueryError
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.store import Store


def mark_hand(store: Store, hand_id: int, marking: Marking) -> None:
    (hand,) = store.records("marking.hand", id=hand_id)
    tags = store.run("marking.tags_of_hand", id=hand_id)
    _record(store, marking, f"Hand id:{hand_id}", tags, hand=hand)


def mark_players(scope: Scope, names: list[str], marking: Marking) -> None:
    for name in names:
        _mark_player(scope, name, marking)


def _mark_player(scope: Scope, name: str, marking: Marking) -> None:
    """The entry is about the player who is named, so it stays with them if a join is undone."""
    store, ids = scope.store, scope.ids_of(name)
    if not ids:
        raise QueryError(f"There is no player called {name}.")
    players = store.records("marking.players", ids=ids)
    if any(player["key"] == POOLED for player in players):
        raise QueryError(f"{name} is not one person: the site hides who its players are.")
    if len(scope.people_of(ids)) > 1:
        choices = listed([f"{player['site']}:{player['key']}" for player in players], "or")
        raise QueryError(f"Several people are called {name}. Give {choices}.")
    spelt = set(store.column("people.spelt", names=[name.lower()]))
    named = [player for player in players if player["player_id"] in spelt] or players
    tags = store.run("marking.tags_of_players", ids=ids)
    called = named[0]["name"]
    _record(store, marking, called, tags, players=[p["player_id"] for p in named], name=called)


def _record(
    store: Store, marking: Marking, called: str, tags: list[tuple[int, str]], **subject: object
) -> None:
    """`tags` are those that the subject has now, each after its entry."""
    standing = {tag for _, tag in tags}
    for tag in marking.remove:
        if tag not in standing:
            raise QueryError(f"{called} is not tagged {tag}.")
    for entry, tag in tags:
        if tag in marking.remove:
            journal.undo(store, entry)
    for tag in marking.add:
        if tag not in standing:
            journal.record(store, Kind.TAG, text=tag, **subject)
    if marking.note is not None:
        journal.record(store, Kind.NOTE, text=marking.note, **subject)


def marks_in_hand(scope: Scope, hand_id: int) -> HandMarks:
    own = _gathered(scope.store.run("marking.of_hand", id=hand_id))
    people = marks_of_people(scope)
    seats = scope.store.run("marking.seats", id=hand_id) if people else []
    players = {name: people[person] for name, person in seats if person in people}
    return HandMarks(own.get(hand_id, Marks()), players)


def marks_of_people(scope: Scope) -> dict[int, Marks]:
    """By each person's id. A person has the marks of all the names that are joined in them."""
    return _gathered(scope.store.run("marking.of_people"))


def _gathered(rows: Iterable[tuple[int, str, str]]) -> dict[int, Marks]:
    found: dict[int, Marks] = {}
    for subject, kind, text in rows:
        marks = found.setdefault(subject, Marks())
        texts = marks.tags if kind == Kind.TAG else marks.notes
        if text not in texts:
            texts.append(text)
    return found
