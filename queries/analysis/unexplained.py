"""The chips that the books cannot account for, in sentences."""

from collections import defaultdict
from typing import Final

from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted
from handaudit.queries.row import Row
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement

_IN_DOUBT: Final = {
    "hand-gap": "Hands are missing, ahead of {}: see `handaudit findings --code hand-gap`.",
    "conflicting-hand": "Another file tells {} differently: see `handaudit findings --code "
    "conflicting-hand`.",
}


def unexplained(store: Store, totals: list[Row], compared: list[Row]) -> dict[str, list[str]]:
    """By unit."""
    found: dict[str, list[str]] = defaultdict(list)
    for row in totals:
        if row["unknown"]:
            hands = counted(row["unknown"], "hand")
            found[row["unit"]].append(f"The result of {hands} is not fully known.")
    for row in store.records(statement("ledger.in_doubt")):
        found[row["unit"]].append(_IN_DOUBT[row["code"]].format(counted(row["hands"], "hand")))
    for row in store.records(statement("ledger.uneven_hands")):
        hand = f"Hand {row['number']} (id:{row['id']})" if row["number"] else f"Hand id:{row['id']}"
        found[row["unit"]].append(f"{hand} pays out {_gap(row)} than went into it.")
    for row in store.records(statement("ledger.recounts")):
        found[row["unit"]].append(
            f"{row['player']} is counted with {_gap(row)} than the play gives them "
            f"({row['place']})."
        )
    for row in compared:
        if row["ours"] != row["theirs"]:
            found[row["unit"]].append(
                f"{row['source']} gives {row['player']} a net of {format_decimal(row['theirs'])}, "
                f"and the hands give {format_decimal(row['ours'])}."
            )
    return found


def _gap(row: Row) -> str:
    return f"{format_decimal(abs(row['gap']))} {'more' if row['gap'] > 0 else 'less'}"
