"""Other readings of a faulty line.

A wrong line may be the dealer's mistake or the typist's. The engine reports it either way, and
then replays what may have been meant, so that later lines which fit any reading are not accused
as well. These functions build those readings; the record itself is never changed.
"""

from dataclasses import replace

from handaudit.engine.record.events import BET_OR_RAISE, CHECK_OR_CALL, Action, Board, Event, Verb
from handaudit.engine.record.hand_record import HandRecord, Seat


def instead(record: HandRecord, old: Event, *new: Event) -> HandRecord:
    at = record.events.index(old)
    return replace(record, events=[*record.events[:at], *new, *record.events[at + 1 :]])


def as_verb(record: HandRecord, action: Action, verb: Verb) -> HandRecord:
    return instead(record, action, Action(action.line, action.player, verb))


def as_total(record: HandRecord, action: Action, total: int) -> HandRecord:
    return instead(record, action, Action(action.line, action.player, BET_OR_RAISE, to=total))


def as_player(record: HandRecord, action: Action, name: str) -> HandRecord:
    other = Action(
        action.line, name, action.verb, action.added, action.to, action.by, action.all_in
    )
    return instead(record, action, other)


def with_stack_unknown(record: HandRecord, name: str) -> HandRecord:
    return with_stack(record, name, None)


def with_stack(record: HandRecord, name: str, stack: int | None) -> HandRecord:
    seats = [
        Seat(seat.line, seat.number, name, stack, seat.dealt_in, seat.key)
        if seat.name == name
        else seat
        for seat in record.seats
    ]
    return replace(record, seats=seats)


def still_in(record: HandRecord, name: str, folded_on: int) -> HandRecord:
    """The player's fold read as a call, or their all-in as leaving them chips."""
    for event in record.events:
        if isinstance(event, Action) and event.line == folded_on and event.player == name:
            return as_verb(record, event, CHECK_OR_CALL)
    return with_stack_unknown(record, name)


def postponed(record: HandRecord, event: Event, steps: int) -> list[HandRecord]:
    """The event moved later, past one action or street, then two, up to `steps`."""
    events = record.events
    at = events.index(event)
    stops = [i for i in range(at + 1, len(events)) if isinstance(events[i], Action | Board)]
    return [
        replace(record, events=[*events[:at], *events[at + 1 : i + 1], event, *events[i + 1 :]])
        for i in stops[:steps]
    ]


def exchanged(record: HandRecord, action: Action, name: str) -> list[HandRecord]:
    """The action and this player's next one in each other's places."""
    events = list(record.events)
    at = events.index(action)
    for i in range(at + 1, len(events)):
        other = events[i]
        if isinstance(other, Action) and other.player == name:
            events[at], events[i] = other, action
            return [replace(record, events=events)]
    return []
