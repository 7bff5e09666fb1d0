"""Who sits where, from the button."""

from typing import Final

from handaudit.engine.record.events import BIG_BLIND, SMALL_BLIND, Action, Post
from handaudit.engine.record.hand_record import HandRecord, Seat

POSITIONS: Final = ("UTG", "EP", "MP", "CO", "BTN", "SB", "BB")
NO_BUTTON: Final = -1
_BACK_FROM_BUTTON: Final = ("BTN", "CO", "MP", "MP")


def clockwise(seats: list[Seat], button: int) -> list[Seat]:
    """The players dealt in, from the left of the button round to it."""
    left: list[Seat] = []
    right: list[Seat] = []
    last = 0
    for seat in seats:
        if seat.number < last:
            return clockwise(sorted(seats, key=lambda seat: seat.number), button)
        last = seat.number
        if not seat.dealt_in:
            continue
        if seat.number > button:
            left.append(seat)
        else:
            right.append(seat)
    return left + right


def is_between(first: int, seat: int, last: int) -> bool:
    """Whether a seat comes after `first` and before `last`, going clockwise."""
    if first < last:
        return first < seat < last
    return seat > first or seat < last


def button_from_posts(record: HandRecord) -> int | None:
    """Where the button must be, in a log that gives the blinds and not the button."""
    ring = clockwise(record.seats, 0)
    names = [seat.name for seat in ring]
    blinds = [e for e in record.events if isinstance(e, Post) and e.player in names]
    for kind in (SMALL_BLIND, BIG_BLIND):
        for post in blinds:
            if post.kind == kind:
                own = record.stakes.button_blind or (kind == SMALL_BLIND and len(ring) == 2)
                poster = names.index(post.player)
                return ring[poster if own else poster - 1].number
    if record.stakes.bomb_pot and ring:
        actors = [e.player for e in record.events if isinstance(e, Action) and e.player in names]
        first_to_act = names.index(actors[0]) if actors else 0
        return ring[first_to_act - 1].number
    return None


def button_of(record: HandRecord) -> int | None:
    """The button is stated, or shown by the posts. Stud has none, and starts at the lowest seat."""
    if not record.played.has_button:
        return NO_BUTTON
    return button_from_posts(record) if record.button is None else record.button


def positions(players: int, big_blind: int, button_blind: bool) -> list[str]:
    """Each place clockwise from the button's left, given the big blind's place."""
    blinds = 0 if button_blind else big_blind + 1
    names = []
    for place in range(players):
        back = players - 1 - place
        if place < blinds:
            names.append("BB" if place == big_blind else "SB")
        elif back > 1 and place == blinds:
            names.append("UTG")
        else:
            names.append(_BACK_FROM_BUTTON[back] if back < 4 else "EP")
    return names
