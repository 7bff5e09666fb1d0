"""What a run of `ingest` is asked to do, and what it has done to the store."""

import os
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

from handaudit.engine.core.house_rules import HouseRules

if TYPE_CHECKING:
    from handaudit.queries.books.doubts import Held
    from handaudit.queries.store.journal import Entry


class Replacing(Enum):
    """When a new text counts in place of a stored one that differs."""

    NEVER = auto()
    WHERE_PLAIN = auto()
    ALWAYS = auto()


@dataclass
class Intent:
    """What the user has said of the files of one run."""

    replacing: Replacing = Replacing.NEVER
    named: set[str] = field(default_factory=set)
    """The full paths of the files and folders that were typed."""
    followed: set[str] = field(default_factory=set)
    """The files that `--watch` has read before."""
    played_as: str | None = None
    rules: HouseRules | None = None
    zone: str = "UTC"
    seen: int = 0
    """The number of this run."""

    def names(self, path: str, removal: "Entry | None" = None) -> bool:
        """The user typed this file or its archive, or the same words that removed it."""
        if removal is not None and removal.details.get("typed") in self.named:
            return True
        archives = [str(parent) for parent in Path(path).parents if os.path.isfile(parent)]
        return any(one in self.named for one in [path, *archives])


@dataclass
class Changes:
    """The counts are of hands."""

    added: int = 0
    duplicates: int = 0
    completed: int = 0
    replaced: int = 0
    conflicts: int = 0
    other_rules: int = 0
    """Duplicates that were stored under other rules than this run's."""
    games: set[int] = field(default_factory=set)
    """These games were worked out again."""
    kept_out: dict[str, int] = field(default_factory=dict)
    """The files that do not count, each with the entry of the journal that says so."""
    other_games: set[str] = field(default_factory=set)
    """The files that came with `--replace`, and hold another game than they did."""
    misdated: dict[str, tuple[str, date]] = field(default_factory=dict)
    """The copies whose date is not their game's, each with the file and the date that count."""
    brought_back: list[int] = field(default_factory=list)
    """The removals that were undone."""


@dataclass
class Ingested:
    """All that there is to tell of a run."""

    changes: Changes = field(default_factory=Changes)
    findings: Counter[str] = field(default_factory=Counter)
    """The findings that were stored are counted by severity."""
    first_findings: list[dict[str, Any]] = field(default_factory=list)
    ledgers: list[str] = field(default_factory=list)
    summaries: int = 0
    stack_changes: set[int] = field(default_factory=set)
    """The hands with a stack that does not follow from the hand before."""
    held: list["Held"] = field(default_factory=list)
    journal: dict[int, "Entry"] = field(default_factory=dict)
    """The entries that `changes` speaks of."""
