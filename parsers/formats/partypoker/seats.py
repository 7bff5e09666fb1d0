"""The older format's players who are missing from its seats, or are there under another name."""

import re
from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.seating import clockwise
from handaudit.parsers.common import line_handlers
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.locales import local_amount
from handaudit.parsers.errors import UnreadLineError

STAND_IN: Final = r"Player\d+"
TURNS: Final = "(?:folds|checks|calls|bets|raises|is all-In)"
_UNPLACED: Final = 100


def post(hand: HandReading, match: re.Match[str]) -> None:
    """One who sits down as the hand begins may be left off its seats."""
    name, kind = match[1], ev.SMALL_BLIND if match[2] == "small" else ev.BIG_BLIND
    older = hand.record.conventions.posts_optional
    if name not in hand.seats and older and not hand.record.tournament:
        hand.seat(_UNPLACED + len(hand.seats), name, None)
    if name not in hand.seats:
        raise UnreadLineError(f"{quoted(name)} is not in any seat.")
    hand.add(ev.Post(hand.line, name, ev.BOTH_BLINDS if match[3] else kind, local_amount(match[4])))


def newcomers_have_chips(hand: HandReading) -> None:
    """One who sits down as the hand begins may be listed with none."""
    for seat in hand.record.seats:
        if seat.stack == 0 and seat.dealt_in and f"{seat.name} has joined" in hand.record.text:
            seat.stack = None
            message = Words("The site lists {name} before their chips have come.", seat.name)
            line_handlers.habit(hand, seat.line, message)


def place_the_newcomers(hand: HandReading) -> None:
    """Each newcomer sits next to the player who comes before them in the first round."""
    seats, size = hand.record.seats, hand.record.table_size or 10
    unplaced = [seat for seat in seats if seat.number >= _UNPLACED]
    if not unplaced:
        return
    posts = [e for e in hand.events if isinstance(e, ev.Post) and e.kind is not ev.ANTE]
    blinds = {one.kind: one.player for one in reversed(posts)}
    order = [blinds[kind] for kind in (ev.SMALL_BLIND, ev.BIG_BLIND) if kind in blinds]
    order = list(dict.fromkeys(order + [e.player for e in hand.events if isinstance(e, ev.Action)]))
    for seat in unplaced:
        before = hand.seats.get(order[order.index(seat.name) - 1]) if seat.name in order else None
        held = {other.number: other for other in seats}
        onward = [(before.number + step) % size + 1 for step in range(size)] if before else []
        playing = [at for at, n in enumerate(onward) if n in held and held[n].dealt_in]
        free = onward[: min(playing, default=0)]
        if not free:
            raise UnreadLineError(f"{quoted(seat.name)} posts, and no seat is free for them.")
        seat.number = min(free, key=held.__contains__)
        seats[:] = [other for other in seats if other is not held.get(seat.number)]
        message = Words("The site leaves {name} off its list of seats.", seat.name)
        line_handlers.habit(hand, seat.line, message)


def unmask(hand: HandReading, name: str) -> None:
    """Some tables give stand-ins in the seats and the posts, and true names in the play.

    The player is the next stand-in, in the order of play, who takes no turn under that name.
    """
    record = hand.record
    plays = [event for event in hand.events if isinstance(event, (ev.Post, ev.Action))]
    last = hand.seats.get(plays[-1].player) if plays else None
    ring = clockwise(record.seats, last.number) if last is not None else []
    silent = [
        seat
        for seat in ring
        if re.fullmatch(STAND_IN, seat.name) and not re.search(f"{seat.name} {TURNS}", record.text)
    ]
    if not silent:
        raise UnreadLineError(f"{quoted(name)} is not in any seat.")
    seat = hand.seats[name] = hand.seats.pop(silent[0].name)
    message = Words("The site lists {name} in the seats as {}.", name, seat.name)
    line_handlers.habit(hand, seat.line, message)
    for event in hand.events:
        if isinstance(event, ev.PlayerEvent) and event.player == seat.name:
            event.player = name
    seat.name = seat.key = hand.by_number[seat.number] = name
