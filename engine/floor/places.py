"""Positions in place of names."""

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
from handaudit.engine.record.spoken import (
    BY_PLACE,
    NEXT,
    PRONOUN,
    Around,
    Gesture,
    Loses,
    Ruling,
    Shorthand,
    YetToAct,
)


def names_a_place(event: Event) -> bool:
    return named_in(event).startswith(BY_PLACE)


def named_in(event: Event) -> str:
    if isinstance(event, Ruling):
        return event.subject
    return event.until if isinstance(event, Around) else getattr(event, "player", "")


def with_names(record: HandRecord, events: list[Event]) -> list[Event]:
    if not any(names_a_place(event) for event in events):
        return events
    holders = _holders(record) | {place: BY_PLACE + place for place in (NEXT, PRONOUN)}
    named = []
    for event in events:
        place = named_in(event).removeprefix(BY_PLACE)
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
        return Around(line, event.verb, name, only=event.only)
    if isinstance(event, (Gesture, Action)):
        return _played_by(event, name)
    if isinstance(event, (Loses, YetToAct)):
        return type(event)(line, name)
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


def _played_by(play: Gesture | Action, name: str) -> Event:
    if isinstance(play, Gesture):
        gesture = Gesture(play.line, name, play.said, play.amount, play.pushed, play.chips)
        gesture.pulled = play.pulled
        return gesture
    if isinstance(play, Shorthand):
        short = Shorthand(play.line, name, play.slang, play.to, play.all_in)
        short.by, short.ratio, short.after_a_check = play.by, play.ratio, play.after_a_check
        short.verb = play.verb
        return short
    return Action(play.line, name, play.verb, play.added, play.to, play.by, play.all_in)
