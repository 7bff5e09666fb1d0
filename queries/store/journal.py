"""The journal: what the user has decided. The books rest on it and on the stored texts alone."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from handaudit.engine.core.wording import Word
from handaudit.queries.errors import QueryError
from handaudit.queries.store.store import Store


class Kind(Word):
    """What an entry decides."""

    REMOVAL = "removal"
    REPLACEMENT = "replacement"
    SAME = "same"
    DIFFERENT = "different"
    PLAYED_AS = "played-as"
    JOIN = "join"
    APART = "apart"
    RATE = "rate"
    EXCHANGE = "exchange"
    CLUB = "club"
    PAYMENT = "payment"
    TAG = "tag"
    NOTE = "note"
    STATISTIC = "statistic"
    UNDO = "undo"


class Entry(NamedTuple):
    """One decision. It is never changed, but a later entry may undo it."""

    entry: int
    recorded: datetime
    kind: Kind
    details: dict[str, Any]
    undone: bool


def entries(store: Store, *kinds: Kind) -> list[Entry]:
    """List the entries of these kinds that stand, the oldest first."""
    return _read(store, "journal.standing", kinds=[str(kind) for kind in kinds])


def whole_journal(store: Store) -> list[Entry]:
    return _read(store, "journal.whole")


def setting(store: Store, kind: Kind) -> dict[str, Any]:
    """The details of the last entry of a kind, of which only one holds at a time."""
    return next((entry.details for entry in reversed(entries(store, kind))), {})


def record(store: Store, kind: Kind, **details: object) -> int:
    """Gives the new entry's number."""
    text = json.dumps(details, ensure_ascii=False, default=str)
    number: int = store.value(
        "journal.record", recorded=datetime.now(), kind=str(kind), details=text
    )
    return number


def undo(store: Store, number: int) -> Entry:
    """Gives the decision that this takes back or, if `number` is itself an undo, puts back."""
    by_number = {entry.entry: entry for entry in whole_journal(store)}
    if number not in by_number:
        raise QueryError(f"The journal has no entry {number}.")
    decision, takes_back = by_number[number], True
    while decision.kind is Kind.UNDO:
        decision, takes_back = by_number[decision.details["entry"]], not takes_back
    if by_number[number].undone or decision.undone == takes_back:
        raise QueryError(f"Entry {number} is undone already.")
    record(store, Kind.UNDO, entry=number)
    store.run("journal.mark", entry=number, undone=True)
    store.run("journal.mark", entry=decision.entry, undone=takes_back)
    return decision._replace(undone=takes_back)


def _read(store: Store, title: str, **values: object) -> list[Entry]:
    """Games are given by today's ids, as two may since have been found to be one."""
    found = [
        Entry(number, recorded, Kind(kind), json.loads(details), undone)
        for number, recorded, kind, details, undone in store.run(title, **values)
    ]
    merged = dict(store.run("journal.merged_games")) if found else {}
    for details in [entry.details for entry in found if merged and entry.details.get("games")]:
        details["games"] = sorted({merged.get(game, game) for game in details["games"]})
    return found
