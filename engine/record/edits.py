"""Other readings of a faulty line.

A wrong line may be the dealer's mistake or the typist's. The engine reports it either way, and
then replays what may have been meant, so that later lines which fit any reading are not accused
as well. An edit makes those readings when they are wanted; the record itself is never changed.
"""

from collections.abc import Callable
from dataclasses import replace

from handaudit.engine.record.events import (
    BET_OR_RAISE,
    CALL,
    CHECK_OR_CALL,
    FOLD,
    Action,
    Board,
    Draw,
    Event,
    Post,
    Verb,
)
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.engine.record.seating import button_from_posts
from handaudit.engine.record.statements import in_place_of

Edit = Callable[[HandRecord], list[HandRecord]]


def replaced(record: HandRecord, old: Event, *new: Event) -> HandRecord:
    at = _place(record.events, old)
    others = [in_place_of(record.events[at], event) for event in new]
    return replace(record, events=[*record.events[:at], *others, *record.events[at + 1 :]])


def _place(events: list[Event], event: Event) -> int:
    """A judge may have taken the log's action for another, such as a bring-in for a bet."""
    if event in events or not isinstance(event, Action):
        return events.index(event)
    lines = [(e.line, e.player) if isinstance(e, Action) else None for e in events]
    return lines.index((event.line, event.player))


def with_stack(record: HandRecord, name: str, stack: int | None) -> HandRecord:
    seats = [
        Seat(seat.line, seat.number, name, stack, seat.dealt_in, seat.key)
        if seat.name == name
        else seat
        for seat in record.seats
    ]
    return replace(record, seats=seats)


def instead(old: Event, *new: Event) -> Edit:
    return lambda record: [replaced(record, old, *new)]


def as_verb(action: Action, verb: Verb) -> Edit:
    return instead(action, Action(action.line, action.player, verb))


def as_total(action: Action, total: int) -> Edit:
    return instead(action, Action(action.line, action.player, BET_OR_RAISE, to=total))


def as_player(action: Action, name: str) -> Edit:
    other = Action(
        action.line, name, action.verb, action.added, action.to, action.by, action.all_in
    )
    return instead(action, other)


def stack_unknown(name: str) -> Edit:
    return lambda record: [with_stack(record, name, None)]


def all_in_for(action: Action, added: int) -> Edit:
    short = Action(action.line, action.player, CALL, added, all_in=True)
    return lambda record: [with_stack(replaced(record, action, short), action.player, None)]


def still_in(name: str, folded_on: int) -> Edit:
    """Read the player's fold as a call, or their all-in as leaving them chips."""

    def edit(record: HandRecord) -> list[HandRecord]:
        for event in reversed(record.events):
            if isinstance(event, Action) and event.line == folded_on and event.player == name:
                if event.verb is FOLD:
                    return as_verb(event, CHECK_OR_CALL)(record)
        return [with_stack(record, name, None)]

    return edit


def postponed(event: Event, steps: int) -> Edit:
    """Move the event later, past one action, draw or street, then two, up to `steps`."""

    def edit(record: HandRecord) -> list[HandRecord]:
        events = record.events
        at = events.index(event)
        later = range(at + 1, len(events))
        stops = [i for i in later if isinstance(events[i], Action | Board | Draw)]
        return [
            replace(record, events=[*events[:at], *events[at + 1 : i + 1], event, *events[i + 1 :]])
            for i in stops[:steps]
        ]

    return edit


def waited_for(event: Event, steps: int) -> Edit:
    """Move the next action before the event and the cards that came with it, then the next two."""

    def edit(record: HandRecord) -> list[HandRecord]:
        events = record.events
        at = events.index(event)
        actions = [later for later in events[at:] if isinstance(later, Action)][:steps]
        readings = []
        for count in range(1, len(actions) + 1):
            first = actions[:count]
            rest = [later for later in events[at:] if later not in first]
            readings.append(replace(record, events=[*events[:at], *first, *rest]))
        return readings

    return edit


def exchanged(action: Action, name: str) -> Edit:
    """Put the action and this player's next one in each other's places."""

    def edit(record: HandRecord) -> list[HandRecord]:
        events = list(record.events)
        at = events.index(action)
        for i in range(at + 1, len(events)):
            other = events[i]
            if isinstance(other, Action) and other.player == name:
                events[at], events[i] = other, action
                return [replace(record, events=events)]
        return []

    return edit


def posted(post: Post) -> Edit:
    return lambda record: [replace(record, events=[post, *record.events])]


def posted_by(owners: dict[Post, str]) -> Edit:
    def edit(record: HandRecord) -> list[HandRecord]:
        events: list[Event] = [
            in_place_of(e, Post(e.line, owners[e], e.kind, None))
            if isinstance(e, Post) and e in owners
            else e
            for e in record.events
        ]
        return [replace(record, events=events)]

    return edit


def button_by_the_posts(record: HandRecord) -> list[HandRecord]:
    return [replace(record, button=button_from_posts(record), small_blind_dead=None)]
