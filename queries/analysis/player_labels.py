"""Telling apart players who share a name."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

HOUSE: Final = "the house"


def labels(rows: list[dict[str, Any]], others: Sequence[dict[str, Any]] = ()) -> list[str]:
    """Players' names, with their site or key where two of them, or of `others`, share a name."""
    called = [row["player"] for row in rows]
    times = Counter([HOUSE, *called, *[row["player"] for row in others]])
    repeated = {name for name, count in times.items() if count > 1}
    people = {
        (row["player"], row["site"], row["key"])
        for row in (*rows, *others)
        if repeated and row["player"] in repeated
    }
    names = Counter([HOUSE, *[name for name, _, _ in people]])
    sites = Counter([(name, site) for name, site, _ in people])
    shared = {name for name, count in names.items() if count > 1}
    return [
        f"{name} ({row['site' if sites[name, row['site']] == 1 else 'key']})"
        if name in shared
        else name
        for name, row in zip(called, rows, strict=True)
    ]
