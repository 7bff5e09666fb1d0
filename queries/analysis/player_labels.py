"""Telling apart players who share a name."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

HOUSE: Final = "the house"


def labels(rows: list[dict[str, Any]], others: Sequence[dict[str, Any]] = ()) -> list[str]:
    """Players' names, with their site or key where two of them, or of `others`, share a name."""
    people = {(row["player"], row["site"], row["key"]) for row in (*rows, *others)}
    names = Counter(name for name, _, _ in people) + Counter([HOUSE])
    sites = Counter((name, site) for name, site, _ in people)
    return [
        name if names[name] == 1 else f"{name} ({site if sites[name, site] == 1 else key})"
        for name, site, key in ((row["player"], row["site"], row["key"]) for row in rows)
    ]
