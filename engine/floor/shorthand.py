"""Shorthand for whoever is due, or for everyone in turn, as the actions that it stands for."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Final

from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.places import named_in, renamed
from handaudit.engine.judging.playback import Playback
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import (
    BET,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    Action,
    Award,
    Board,
    Chop,
    Dealt,
    Draw,
    Event,
    Muck,
    PotTotal,
    Show,
    Verb,
)
from handaudit.engine.record.spoken import (
    Around,
    Gesture,
    PlayersLeft,
    PotSoFar,
    Ruling,
    Shorthand,
    WholeBoard,
)

_NOBODY_IS_DUE: Final = "Nobody is left to act. Is a street missing?"


def for_whoever_is_due(hand: Playback, play: Action | Gesture) -> Action | Gesture:
    hand.open_next_round(play.line)
    due = hand.waited_for()
    if due is None:
        raise UnclearError(play.line, _NOBODY_IS_DUE)
    if hand.state.conventions.folds_implied and hand.betting.to_call(due):
        due = due if _every_answer_is_told(hand) else _the_one_still_in(hand, play.line)
    if hand.state.conventions.from_memory and isinstance(play, Action):
        owes = hand.betting.to_call(due) > 0
        if play.verb is (CHECK if owes else CALL) and hand.betting.index:
            cause = f"With no name, this is {due.name}'s {play.verb}, which does not fit."
            raise UnclearError(play.line, cause)
    named = renamed(play, due.name)
    assert isinstance(named, (Action, Gesture))
    return named


def _every_answer_is_told(hand: Playback) -> bool:
    """Before the flop, a hand from memory does not say how many players there are."""
    waiting = len(hand.betting.yet_to_act())
    if waiting == 1 or not (hand.state.conventions.from_memory and hand.betting.index):
        return waiting == 1
    later = rest_of_the_round(hand)
    return len(later) + 1 >= waiting or any(isinstance(event, Around) for event in later)


def _the_one_still_in(hand: Playback, line: int) -> Player:
    """In `CO opens, I 3-bet, call`, only CO has played, and the blinds are never spoken of."""
    waiting = [player for player in hand.betting.yet_to_act() if is_mentioned(hand, player.name)]
    acted = {event.player for event in hand.events if isinstance(event, Action)}
    if not hand.state.conventions.from_memory or len(waiting) != 1 or waiting[0].name not in acted:
        raise UnclearError(line, "Where folds are left out, an action needs a name.")
    return waiting[0]


def rest_of_the_round(hand: Playback) -> list[Event]:
    """The play that is told before the next street."""
    later = takewhile(lambda event: not isinstance(event, (Board, WholeBoard)), hand.to_come)
    return [event for event in later if is_play(event)]


def is_mentioned(hand: Playback, name: str) -> bool:
    """A hand from memory is given its blinds, of whom it may say nothing."""
    return any(named_in(event) == name for event in hand.record.typed or hand.record.events)


def checked_down_later(hand: Playback) -> int:
    """The line of a `checked down` that comes after the cards of its streets, or 0."""
    later = (e for e in hand.to_come if is_play(e) and not isinstance(e, (Board, Draw)))
    following = next(later, None)
    return following.line if isinstance(following, Around) and following.to_the_end else 0


def round_reached(hand: Playback, coming: Event | None) -> int:
    """The round of stud or draw that this line is part of. The showdown is one past the last."""
    betting, game = hand.betting, hand.state.game
    if isinstance(coming, Board):
        return game.round_named(coming.street) or 0
    if isinstance(coming, Draw):
        return betting.index if betting.to_draw else betting.index + 1
    if isinstance(coming, Dealt) and not game.has_button:
        had_this_street = hand.cards.last_dealt(coming.player) >= betting.index
        return betting.index + 1 if had_this_street or betting.actions else betting.index
    ends = coming is None or isinstance(coming, (Show, Muck, Award, PotTotal))
    more_cards = any(isinstance(event, (Board, Dealt, Draw)) for event in hand.to_come)
    return len(game.rounds) if ends and not more_cards else betting.index


def checks_before(hand: Playback, play: Action | Gesture) -> Iterator[Action]:
    """These are the checks that a later `check-raises` or the like stands for."""
    if hand.betting.price:
        return
    later = rest_of_the_round(hand)
    checkers = {e.player for e in later if isinstance(e, Shorthand) and e.after_a_check}
    while (due := hand.due()) is not None and not hand.betting.price:
        if due.name == play.player or due.name not in checkers:
            return
        yield Action(play.line, due.name, CHECK)


def actions_around(hand: Playback, around: Around) -> Iterator[Action]:
    """Each action must be pushed to the hand before the next is asked for."""
    hand.open_next_round(around.line)
    until = around.until or _acts_next_in_the_round(hand, around)
    chops = any(isinstance(event, Chop) for event in hand.to_come[:1])
    _require_somebody_to_act(hand, around, until)
    slips, group = len(hand.slips), "" if around.only == "both" else around.only
    next_player = hand.due if around.verb is CHECK or group else hand.waited_for
    while (due := next_player()) is not None and due.name != until and len(hand.slips) == slips:
        if around.verb is FOLD and not around.until and not hand.betting.to_call(due):
            return
        if group and not any(_is_among(player, group) for player in hand.betting.yet_to_act()):
            return
        if chops and due.position in ("SB", "BB"):
            return
        yield Action(around.line, due.name, _verb_for(hand, around, due, group))


def _require_somebody_to_act(hand: Playback, around: Around, until: str) -> None:
    """A line that would stand for no action at all has been misread."""
    due = hand.waited_for()
    if around.until and not any(p.name == until for p in hand.betting.yet_to_act()):
        raise UnclearError(around.line, f"The turn does not come to {until} from here.")
    if around.verb is FOLD or around.to_the_end:
        return
    if due is None:
        raise UnclearError(around.line, _NOBODY_IS_DUE)
    if due.name == until and not (around.until and around.verb is CHECK):
        raise UnclearError(
            around.line, f"This is nobody's action, as {until} is due and acts next."
        )


def _verb_for(hand: Playback, around: Around, due: Player, group: str) -> Verb:
    from_memory = hand.state.conventions.from_memory
    is_unseen = from_memory and hand.betting.to_call(due) > 0 and not is_mentioned(hand, due.name)
    if group and not _is_among(due, group):
        if not is_unseen and (around.verb is not FOLD or group != "blinds"):
            raise UnclearError(around.line, f"{due.name} is due before the {group}.")
        return FOLD
    if is_unseen and around.verb is CALL and not group:
        if around.only or any(isinstance(e, (PotSoFar, PlayersLeft)) for e in hand.to_come):
            return FOLD
        raise UnclearError(around.line, "Name those who call, as the blinds may be among them.")
    return CHECK_OR_CALL if around.verb is CALL else around.verb


def _acts_next_in_the_round(hand: Playback, around: Around) -> str:
    """Where the next round needs no line, the next action may be the first of that one."""
    later = (e for e in hand.to_come if is_play(e) or _deals_a_street(hand, e))
    following = next(later, None)
    if not isinstance(following, (Action, Gesture)) or _is_a_concession(hand, around, following):
        return ""
    betting, player = hand.betting, hand.state.by_name.get(following.player)
    rounds = hand.state.game.rounds[betting.index + 1 :]
    if rounds and not rounds[0].board and player is not None:
        opens = isinstance(following, Action) and following.verb in (BET, CHECK)
        if around.verb is CHECK and (opens or betting.purchase):
            return ""
        if opens and betting.to_call(player) and (around.verb is not FOLD or betting.purchase):
            return ""
    return following.player


def _is_a_concession(hand: Playback, around: Around, play: Action | Gesture) -> bool:
    """Whether this is "fold" said at the showdown, which is no part of the betting."""
    if not isinstance(play, Gesture) or play.said != FOLD:
        return False
    if around.verb is CHECK and hand.is_in_the_last_round():
        return True
    return any(isinstance(event, Show) for event in hand.to_come[: hand.to_come.index(play)])


def _deals_a_street(hand: Playback, event: Event) -> bool:
    return isinstance(event, Dealt) and not hand.state.game.has_button


def _is_among(player: Player, group: str) -> bool:
    return player.position in ("SB", "BB") if group == "blinds" else player.last_verb is CALL


def is_play(event: Event) -> bool:
    return isinstance(event, (Action, Gesture, Around, Board, WholeBoard, Draw, Ruling))
