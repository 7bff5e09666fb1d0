"""Finding a night that is counted twice, because its copy has another date or table."""

from typing import Final

from handaudit.queries.ingest.changes import Repeat
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement

# Two honest nights may well begin with the same stacks and a few folds, so a run must also have
# this much that chance would vary. A call, bet or raise counts for 1, and a known card for more.
_ENOUGH: Final = 24
_CARD: Final = 3


def repeats_of(store: Store, documents: list[str]) -> list[Repeat]:
    """Between these dealer logs, which are stored, and any game that counts."""
    if not store.value(statement("repeats.worth_a_look")):
        return []
    rows = store.run(statement("repeats.runs"), documents=documents, card=_CARD, enough=_ENOUGH)
    return [Repeat(*row) for row in rows]
