"""What a run has done to the store, in hands."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Repeat(NamedTuple):
    """Hands that count in two games, by the files that gave them."""

    copy: str
    first: str
    hands: int
    same_file: bool


@dataclass
class Changes:
    added: int = 0
    duplicates: int = 0
    completed: int = 0
    replaced: int = 0
    removed: int = 0
    conflicts: Counter[str] = field(default_factory=Counter)
    """By file. A hand that a corrected log no longer has is counted here too."""
    other_rules: int = 0
    """Duplicates that were stored under other rules than this run's."""
    given: dict[str, set[int]] = field(default_factory=dict)
    """With `--replace`: the stored hands that each file's new text has."""
    cautions: list[str] = field(default_factory=list)
    """Where a `--replace` may not have done all that was meant."""
    repeats: list[Repeat] = field(default_factory=list)


@dataclass
class Ingested:
    changes: Changes = field(default_factory=Changes)
    findings: Counter[str] = field(default_factory=Counter)
    """How many were stored, by severity."""
    first_findings: list[dict[str, Any]] = field(default_factory=list)
    ledgers: list[str] = field(default_factory=list)
    summaries: int = 0
    stack_changes: set[int] = field(default_factory=set)
    """The hands with a stack that does not follow from the hand before."""
