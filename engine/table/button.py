"""Where the button goes from one hand to the next."""

from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import clockwise


class Layout(NamedTuple):
    button: int
    small_blind_dead: bool | None = None


class LastHand(NamedTuple):
    """The seats of the button and the blinds. A dead small blind still has its seat."""

    button: int
    small_blind: int
    big_blind: int


def as_played(audit: Audit, button: int, last: LastHand | None) -> LastHand:
    ring = [seat.number for seat in clockwise(audit.record.seats, button)] or [button]
    seats = {player.position: player.seat.number for player in audit.players}
    if len(ring) == 2:
        return LastHand(button, ring[1], ring[0])
    no_small_blind = last.big_blind if last and seats else ring[0]
    return LastHand(button, seats.get("SB", no_small_blind), seats.get("BB", ring[1 % len(ring)]))


def waiting_on(record: HandRecord, button: int) -> LastHand:
    """The hand that would bring the button to this seat next."""
    ring = [seat.number for seat in clockwise(record.seats, button - 1)] or [button]
    return LastHand(ring[-1], ring[0], ring[1 % len(ring)])


def next_layouts(last: LastHand, record: HandRecord, rules: HouseRules) -> list[Layout]:
    """Where the button may be for this hand, the usual place first."""
    ring = clockwise(record.seats, last.button)
    if len(ring) < 2:
        return []
    forward = Layout(ring[0].number)
    from_big_blind = clockwise(record.seats, last.big_blind)
    dead = rules.button == "dead" and record.stakes.small_blind > 0
    if len(ring) == 2:
        # Going heads-up, the button may be set so that nobody has the big blind twice running.
        adjusted = Layout(from_big_blind[1].number)
        return [adjusted] if dead else [forward, adjusted]
    if not dead:
        return [forward]
    small_blind_dead = from_big_blind[-1].number != last.big_blind
    behind = from_big_blind[-1 if small_blind_dead else -2].number
    first = from_big_blind[0 if small_blind_dead else -1].number
    fluffer = any(s.number == last.small_blind and s.name == record.fluffer for s in record.seats)
    layouts = [Layout(behind, small_blind_dead)]
    if clockwise(record.seats, last.small_blind)[0].number == first and not fluffer:
        layouts.insert(0, Layout(last.small_blind, small_blind_dead))
    return layouts
