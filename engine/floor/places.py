"""Positions in place of names."""

from typing import Final

from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.record.events import (
    Action,
    Award,
    Dealt,
    Draw,
    Event,
    Muck,
    Pip,
    Post,
    Refund,
    Show,
)
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_of, clockwise
from handaudit.engine.record.spoken import BY_PLACE, NEXT, Around, Gesture, Ruling, Shorthand

PLACES: Final = ("SB", "BB", "UTG", "UTG+1", "UTG+2", "MP", "LJ", "HJ", "CO", "BTN")
"""In the order of play after the flop."""


def names_a_place(event: Event) -> bool:
    return _named_in(event).startswith(BY_PLACE)


def _named_in(event: Event) -> str:
    if isinstance(event, Ruling):
        return event.subject
    return event.until if isinstance(event, Around) else getattr(event, "player", "")


def with_names(record: HandRecord, events: list[Event]) -> list[Event]:
    if not any(names_a_place(event) for event in events):
        return events
    holders = _holders(record) | {NEXT: BY_PLACE + NEXT}
    named = []
    for event in events:
        place = _named_in(event).removeprefix(BY_PLACE)
        if names_a_place(event) and place not in holders:
            raise UnclearError(event.line, f"No one player is `{place}` in this hand: give a name.")
        named.append(renamed(event, holders[place]) if names_a_place(event) else event)
    return named


def _holders(record: HandRecord) -> dict[str, str]:
    button, stakes = button_of(record), record.stakes
    if button is None or button < 0:
        return {}
    ring = [seat.name for seat in clockwise(record.seats, button)]
    if stakes.button_blind:
        blinds, rest = {}, ring
    elif not stakes.small_blind or record.small_blind_dead:
        blinds, rest = {"BB": ring[0]}, ring[1:]
    elif len(ring) == 2:
        blinds, rest = {"BB": ring[0], "SB": ring[1]}, ring[1:]
    else:
        blinds, rest = {"SB": ring[0], "BB": ring[1]}, ring[2:]
    early = dict(zip(("UTG", "UTG+1", "UTG+2"), rest, strict=False))
    late = dict(zip(("BTN", "CO", "HJ", "LJ"), reversed(rest), strict=False))
    middle = {"MP": rest[max(1, len(rest) - 4)]} if 3 < len(rest) < 7 else {}
    return blinds | early | late | middle


def renamed(event: Event, name: str) -> Event:
    line = event.line
    if isinstance(event, Ruling):
        action = event.action and renamed(event.action, name)
        assert action is None or isinstance(action, (Action, Post))
        return Ruling(line, event.decree, name, action)
    if isinstance(event, Around):
        return Around(line, event.verb, name)
    if isinstance(event, Gesture):
        return Gesture(line, name, event.said, event.amount, event.pushed, event.chips)
    if isinstance(event, Shorthand):
        return Shorthand(line, name, event.slang, event.to, event.all_in)
    if isinstance(event, Action):
        return Action(line, name, event.verb, event.added, event.to, event.by, event.all_in)
    if isinstance(event, Post):
        return Post(line, name, event.kind, event.amount, event.all_in)
    if isinstance(event, (Dealt, Show, Muck)):
        return type(event)(line, name, event.cards)
    if isinstance(event, Award):
        return type(event)(line, name, event.amount, event.pot)
    if isinstance(event, Draw):
        return Draw(line, name, event.count, event.cards)
    if isinstance(event, Pip):
        return Pip(line, name, event.street)
    assert isinstance(event, Refund)
    return Refund(line, name, event.amount)
