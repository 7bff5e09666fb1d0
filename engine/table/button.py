"""Where the button goes from one hand to the next."""

from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import ERROR, VOID, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_from_posts, clockwise, is_between


class Layout(NamedTuple):
    """A seat for the button in one hand, and whether the small blind is then dead."""

    button: int
    small_blind_dead: bool | None = None


class LastHand(NamedTuple):
    """The seats of the button and the blinds. A dead small blind still has its seat."""

    button: int
    small_blind: int
    big_blind: int
    small_blinds_key: str = ""
    """Who had the small blind, if anybody is known to have."""


class Button(NamedTuple):
    """What a table knows of its button between two hands."""

    last_hands: list[LastHand]
    """Where the last hand left it. There is more than one place if that is in doubt."""
    sure: bool


def layouts_for(
    record: HandRecord, rules: HouseRules, button: Button
) -> tuple[list[Layout], list[Finding]]:
    """Return the layouts to try, the likeliest first, and any finding about a stated button."""
    due = [layout for last in button.last_hands for layout in _next_layouts(last, record, rules)]
    if record.button is not None:
        return _judge_stated(record.button, record, rules, button, due)
    if due and not button.sure:
        return due + [Layout(seat.number) for seat in record.seats if seat.dealt_in], []
    if len(button.last_hands) > 1:
        return due, []
    return due[:1], []


def _judge_stated(
    stated: int, record: HandRecord, rules: HouseRules, button: Button, due: list[Layout]
) -> tuple[list[Layout], list[Finding]]:
    holder = next((seat for seat in record.seats if seat.number == stated), None)
    on_the_fluffer = holder is not None and holder.name == record.fluffer
    if due and button.sure:
        for layout in due:
            if layout.button == stated:
                return [layout], []
        last = button.last_hands[0].button
        # A button on the fluffer is a dead button, if it has come there in its turn.
        if on_the_fluffer and is_between(last, stated, due[0].button):
            return [Layout(stated)], []
        if _admits_newcomers(stated, record, rules, button.last_hands[0]):
            return [Layout(stated, due[0].small_blind_dead)], []
        why = f"it should have moved from seat {last} to seat {due[0].button}"
        return [Layout(stated), due[0]], [_wrong_button(record, why)]
    playing = [seat.number for seat in record.seats if seat.dealt_in]
    if on_the_fluffer or rules.button != "forward" or stated in playing or len(playing) < 2:
        return [Layout(stated)], []
    onward = Layout(min([seat for seat in playing if seat > stated] or playing))
    likely = due[0] if due else onward
    return [Layout(stated), likely], [_wrong_button(record, "nobody there is dealt in")]


def _admits_newcomers(stated: int, record: HandRecord, rules: HouseRules, last: LastHand) -> bool:
    """A button that a knock-out leaves dead may go on through open seats.

    A log does not show who is waiting for them, so it need not.
    """
    ring = clockwise(record.seats, stated)
    if record.tournament is None or rules.button != "dead" or len(ring) < 3:
        return False
    if not 0 < stated <= max(rules.max_players, *(seat.number for seat in record.seats)):
        return False
    for seat in ring:
        is_passed_over = seat.number == stated or is_between(stated, seat.number, last.big_blind)
        if is_passed_over or seat.key == last.small_blinds_key:
            return False
    return stated == last.small_blind or is_between(last.small_blind, stated, last.big_blind)


def _wrong_button(record: HandRecord, why: str) -> Finding:
    message = Words("The button is on seat {}, but {}.", record.button, why)
    return Finding(Code.WRONG_BUTTON, ERROR, record.button_line, message)


def button_after(
    audit: Audit, before: Button, stated: int | None, other_seats: list[int]
) -> Button:
    """Return where a hand leaves the button. `other_seats` are where else it may have been."""
    seat = audit.record.button
    if seat is None:
        seat = button_from_posts(audit.record)
    if seat is None:
        return before
    last = before.last_hands[0] if before.last_hands else None
    if audit.verdict != VOID and not audit.called_off:
        places = [_as_played(audit, one, last) for one in dict.fromkeys([seat, *other_seats])]
        return Button(places, sure=stated is not None or bool(audit.players))
    if last is None:
        # A misdeal leaves the button where it is, so it is taken to come from the seat before.
        return Button([_as_played(audit, seat - 1, None)], sure=False)
    return before


def _as_played(audit: Audit, button: int, last: LastHand | None) -> LastHand:
    ring = [seat.number for seat in clockwise(audit.record.seats, button)] or [button]
    seats = {player.position: player.seat.number for player in audit.players}
    if len(ring) == 2:
        return LastHand(button, ring[1], ring[0])
    no_small_blind = last.big_blind if last and seats else ring[0]
    key = next((player.seat.key for player in audit.players if player.position == "SB"), "")
    big_blind = seats.get("BB", ring[1 % len(ring)])
    return LastHand(button, seats.get("SB", no_small_blind), big_blind, key)


def waiting_on(record: HandRecord, button: int) -> LastHand:
    """Return the hand that would bring the button to this seat next."""
    ring = [seat.number for seat in clockwise(record.seats, button - 1)] or [button]
    return LastHand(ring[-1], ring[0], ring[1 % len(ring)])


def _next_layouts(last: LastHand, record: HandRecord, rules: HouseRules) -> list[Layout]:
    """Return where the button may be for this hand, the usual place first."""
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
    if small_blind_dead:
        behind, first = from_big_blind[-1].number, from_big_blind[0].number
    else:
        behind, first = from_big_blind[-2].number, from_big_blind[-1].number
    fluffer = any(s.number == last.small_blind and s.name == record.fluffer for s in record.seats)
    layouts = [Layout(behind, small_blind_dead)]
    if clockwise(record.seats, last.small_blind)[0].number == first and not fluffer:
        layouts.insert(0, Layout(last.small_blind, small_blind_dead))
    return layouts
