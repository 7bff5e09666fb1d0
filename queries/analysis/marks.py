"""The tags and notes on a hand or a person, and what the user asks to change in them."""

from dataclasses import dataclass, field


@dataclass
class Marks:
    """What one hand or person has, the oldest first."""

    tags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.tags or self.notes)


@dataclass
class HandMarks:
    """A hand's own, and those of its players by their names in it."""

    hand: Marks = field(default_factory=Marks)
    players: dict[str, Marks] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.hand or self.players)


@dataclass(frozen=True)
class Marking:
    """The tags to add and to remove, and a note to add."""

    add: list[str]
    remove: list[str]
    note: str | None
