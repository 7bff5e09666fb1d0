"""What iPoker's old client, and the programs that copied its hands, are known to print wrongly."""

from itertools import takewhile
from typing import Final

from handaudit.engine.core.findings import Code
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.money import UNIT
from handaudit.engine.record import events as ev
from handaudit.engine.record.seating import clockwise
from handaudit.parsers.common import corrections
from handaudit.parsers.common.headings import set_stakes
from handaudit.parsers.common.line_handlers import misprint, note
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.errors import UnreadLineError

_STAND_IN_STACK: Final = 100_000 * UNIT
_DEEPEST_IN_BIG_BLINDS: Final = 1_000


def _last_actions(hand: HandReading) -> list[ev.Action]:
    return list({action.player: action for action in hand.every(ev.Action)}.values())


def _forget_the_stacks(hand: HandReading) -> None:
    """An all-in bet is not marked. It shows when it is called, and the board just runs out."""
    for seat in hand.record.seats:
        seat.stack = None
    last_board = max([board.line for board in hand.every(ev.Board)], default=0)
    early = [action for action in _last_actions(hand) if action.line < last_board]
    if any(action.verb is ev.CALL for action in early):
        for action in early:
            action.all_in = action.all_in or action.verb in (ev.BET, ev.RAISE)


def _stacks_that_stand_in(hand: HandReading) -> None:
    """A collector who did not see the stacks gives everyone 100,000, and marks no all-in.

    A player's last chips are then printed as a raise of the chips added, even if they only call.
    """
    record = hand.record
    if record.tournament is not None or {seat.stack for seat in record.seats} != {_STAND_IN_STACK}:
        return
    if record.stakes.big_blind * _DEEPEST_IN_BIG_BLINDS > _STAND_IN_STACK:
        return
    _forget_the_stacks(hand)
    for action in _last_actions(hand):
        if action.verb is ev.RAISE and action.added is not None:
            action.verb, action.all_in = ev.ALL_IN, True
    message = "Every stack is given as 100,000, which stands for one that was not seen."
    note(hand, Code.SITE_MISPRINT, record.seats[0].line, message)
    _seat_by_the_order_of_play(hand)


def _seat_by_the_order_of_play(hand: HandReading) -> None:
    """The same collector numbers the seats as it meets the players, so a poster is misplaced."""
    posts = [post for post in hand.posts() if post.kind in (ev.BIG_BLIND, ev.BOTH_BLINDS)]
    if len(posts) < 2 or posts[0].player not in hand.seats:
        return
    turns = list(dict.fromkeys([action.player for action in hand.every(ev.Action)]))
    ring = clockwise(hand.record.seats, hand.seats[posts[0].player].number)
    seats = [seat for seat in ring if seat.name in turns]
    in_turn = sorted(seats, key=lambda seat: turns.index(seat.name))
    newcomers = {post.player for post in posts[1:]}
    others, others_in_turn = (
        [seat for seat in order if seat.name not in newcomers] for order in (seats, in_turn)
    )
    if in_turn != seats and others == others_in_turn:
        for seat, number in zip(in_turn, [seat.number for seat in seats], strict=True):
            seat.number = number
        message = (
            f"{posts[1].player} is listed after the blinds, and is seated by the order of play."
        )
        note(hand, Code.SITE_MISPRINT, posts[1].line, message)


def stacks_noted_late(hand: HandReading) -> None:
    """They are from the hand before, or from part of the way through this one."""
    _forget_the_stacks(hand)
    message = (
        "The tracker pieced this hand together without its owner's cards, and the stacks of such "
        "a hand are often wrong. They are not used."
    )
    note(hand, Code.SITE_MISPRINT, hand.record.line, message)


def turn_printed_late(hand: HandReading) -> None:
    """The turn's heading may come below its betting, which then seems to go on from the flop's."""
    events = hand.events
    places = [at for at, event in enumerate(events) if isinstance(event, ev.Board)]
    if len(places) < 2 or _actions_after(hand, places[1]):
        return
    acted: set[str] = set()
    for action in _actions_after(hand, places[0]):
        if action.player in acted:
            turn = events.pop(places[1])
            events.insert(events.index(action), turn)
            hand.record.places = places_of(hand)
            misprint(hand, turn.line, "The turn is printed below its own betting.")
            return
        if action.verb in (ev.BET, ev.RAISE, ev.ALL_IN):
            acted.clear()
        acted.add(action.player)


def refuse_a_lost_order(hand: HandReading) -> None:
    """Some converters' hands come out with a round's first call above the bet that it calls."""
    for at, event in enumerate(hand.events):
        actions = _actions_after(hand, at) if isinstance(event, ev.Board) else []
        if len(actions) > 1 and actions[0].verb is ev.CALL and actions[1].verb is ev.BET:
            if actions[0].added == actions[1].added:
                cause = "The call is printed above its bet: the export has lost the order of play."
                raise UnreadLineError(cause, actions[0].line)


def _stud_with_only_an_all_in(hand: HandReading) -> None:
    """A tournament's hand gives no stakes, and then only shows that the bets were no smaller."""
    record = hand.record
    if GAMES[record.game].has_button or record.stakes.small_bet:
        return
    wagers = [action for action in hand.every(ev.Action) if action.added or action.to]
    if wagers and all(action.verb in (ev.ALL_IN, ev.CALL) for action in wagers):
        largest = max([action.added or 0 for action in wagers])
        set_stakes(record, largest, 2 * largest)
        record.stakes_in_doubt = True


def _actions_after(hand: HandReading, at: int) -> list[ev.Action]:
    """Those of the street whose board is at this place among the events."""
    street = takewhile(lambda event: not isinstance(event, ev.Board), hand.events[at + 1 :])
    return [event for event in street if isinstance(event, ev.Action)]


def places_of(hand: HandReading) -> dict[int, int]:
    """Each line's place in the play, where that is not the order of the file."""
    places = {hand.record.line: 0}
    for at, event in enumerate(hand.events):
        places[event.line] = at + 1
    return places


HABITS: Final = (
    _stud_with_only_an_all_in,
    corrections.stakes_from_the_play,
    corrections.posts_by_their_size,
    _stacks_that_stand_in,
    corrections.hides(r"Player \d+", owner="(?!)"),
)
"""The XML and the text have these alike."""
