"""The folds and checks that a log may leave out. It may never leave out a call."""

# Not compiled: few hands need it.

from collections.abc import Iterator
from itertools import takewhile

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.shorthand import is_mentioned, is_play, rest_of_the_round
from handaudit.engine.judging.playback import Playback
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import (
    BET,
    CALL,
    CHECK,
    FOLD,
    Action,
    Award,
    Board,
    Chop,
    Dealt,
    Draw,
    Event,
    Muck,
    PlayerEvent,
    PotTotal,
    Show,
)
from handaudit.engine.record.spoken import (
    Around,
    Gesture,
    Implied,
    Ruling,
    Shorthand,
    WholeBoard,
    YetToAct,
)


def left_out(hand: Playback, coming: Event | None) -> Iterator[Event]:
    """What is taken to have happened before this event, or with None before the hand's end."""
    conventions = hand.state.conventions
    ends = coming is None or isinstance(coming, (Show, Muck, Award, PotTotal, Chop))
    if not ends and not isinstance(coming, (Action, Gesture, Board, Draw)):
        return
    if isinstance(coming, Board) and coming.board:
        return
    line = coming.line if coming else hand.record.last_line()
    while True:
        while (action := _unwritten(hand, coming, line)) is not None:
            yield action
        rounds = hand.state.game.rounds[hand.betting.index + 1 :]
        if not conventions.from_memory or hand.due() or hand.state.live < 2 or not rounds:
            return
        if ends:
            told_later = any(isinstance(event, (Board, WholeBoard)) for event in hand.to_come)
            skips_a_street = coming is not None and not told_later
        else:
            later = [spec.name for spec in rounds[1:]]
            skips_a_street = isinstance(coming, Board) and coming.street in later
        if not skips_a_street:
            return
        yield Board(line, rounds[0].name, (UNKNOWN,) * rounds[0].board)


def _unwritten(hand: Playback, coming: Event | None, line: int) -> Action | None:
    due, betting = hand.due(), hand.betting
    if due is None or (isinstance(coming, Chop) and due.position in ("SB", "BB")):
        return None
    if isinstance(coming, (Action, Gesture)):
        if not any(player.name == coming.player for player in betting.yet_to_act()[1:]):
            return None
    if hand.state.conventions.loosely_told and (late := _told_late(hand, due, coming)):
        hand.to_come.remove(late)
        return late
    if betting.to_call(due):
        return Implied(line, due.name, FOLD) if _must_have_folded(hand, due, coming) else None
    return Implied(line, due.name, CHECK) if _must_have_checked(hand, due, coming, line) else None


def _own_next_action(hand: Playback, player: Player) -> Action | Gesture | None:
    later = (e for e in rest_of_the_round(hand) if isinstance(e, (Action, Gesture)))
    return next((play for play in later if play.player == player.name), None)


def _told_late(hand: Playback, due: Player, coming: Event | None) -> Action | None:
    """People list folds and calls in any order, where the order made no difference."""
    own = _own_next_action(hand, due)
    if not isinstance(coming, Action) or not isinstance(own, Action) or isinstance(own, Shorthand):
        return None
    if not hand.betting.to_call(due):
        in_a_row = own.verb is CHECK and coming.verb is CHECK and _goes_on(hand, coming)
        return own if in_a_row else None
    if own.verb is FOLD:
        return own
    between = [coming, *hand.to_come[: hand.to_come.index(own)]]
    if own.verb is not CALL or any(
        isinstance(e, Action) and e.verb not in (CALL, FOLD) for e in between
    ):
        return None
    return own if coming.verb is FOLD or _goes_on(hand, coming) else None


def _goes_on(hand: Playback, coming: Event | None) -> bool:
    """Whether the story goes past this round. One that stops in it may be about who was skipped."""
    has_a_street = False
    for event in [coming, *hand.to_come]:
        if isinstance(event, (Show, Muck)):
            return True
        if has_a_street and isinstance(event, (Action, Gesture, Around, Board, Dealt, Award)):
            return True
        has_a_street = has_a_street or isinstance(event, (Board, WholeBoard))
    return False


def _must_have_folded(hand: Playback, due: Player, coming: Event | None) -> bool:
    conventions, plays_on = hand.state.conventions, _plays_on(hand, due, coming)
    if not conventions.from_memory:
        return not plays_on
    if isinstance(coming, Board) and conventions.loosely_told and _goes_on(hand, coming):
        has_cards = any(isinstance(e, Dealt) and e.player == due.name for e in hand.to_come)
        if plays_on or has_cards or hand.state.live == 2:
            cause = (
                f"The hand goes on, but no line has {due.name} call the {hand.betting.name} bet."
            )
            raise UnclearError(coming.line, cause)
    if plays_on or not hand.betting.index:
        return not plays_on
    if not is_mentioned(hand, due.name):
        return True
    return conventions.loosely_told and hand.state.live > 2 and _goes_on(hand, coming)


def _is_said_to_be_passed_over(hand: Playback, player: Player) -> bool:
    """By the event that is coming, and not by a later one."""
    later = takewhile(lambda event: not is_play(event), hand.to_come)
    return any(isinstance(event, YetToAct) and event.player == player.name for event in later)


def _must_have_checked(hand: Playback, due: Player, coming: Event | None, line: int) -> bool:
    conventions, betting = hand.state.conventions, hand.betting
    if not conventions.from_memory or _is_said_to_be_passed_over(hand, due):
        return False
    if isinstance(coming, (Action, Gesture)):
        own = _own_next_action(hand, due)
        opens_later = isinstance(own, Action) and own.verb in (CHECK, BET)
        is_answered = any(is_play(event) or isinstance(event, Show) for event in hand.to_come)
        return conventions.loosely_told and betting.index > 0 and is_answered and not opens_later
    if coming is None and not any(isinstance(event, Show) for event in hand.events):
        return False
    untold = not betting.index or not betting.actions or hand.events[-1].line == line
    return untold or (conventions.loosely_told and _goes_on(hand, coming))


def _plays_on(hand: Playback, player: Player, coming: Event | None) -> bool:
    """In a purchase round, one who declines is back in the next."""
    for event in [coming, *hand.to_come]:
        if isinstance(event, (Board, WholeBoard)) and hand.betting.purchase:
            return False
        if isinstance(event, Ruling) and event.subject == player.name:
            return True
        if isinstance(event, PlayerEvent) and event.player == player.name:
            if isinstance(event, (Action, Gesture, Draw, YetToAct)) or (
                isinstance(event, (Show, Muck, Award)) and not hand.betting.purchase
            ):
                return True
    return False
