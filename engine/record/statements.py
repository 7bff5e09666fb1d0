"""The order of a dealer's statements, which is the same on one line as on several."""

from typing import TypeVar

from handaudit.engine.record.events import Event

SomeEvent = TypeVar("SomeEvent", bound=Event)


def number_statements(events: list[Event]) -> None:
    for number, event in enumerate(events, 1):
        event.statement = number


def in_place_of(old: Event, new: SomeEvent) -> SomeEvent:
    """An event that is made from another comes from the same statement."""
    if not new.statement:
        new.statement = old.statement
    return new
