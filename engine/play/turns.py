"""Judging whether it is a player's turn."""

from handaudit.engine.core.findings import Code
from handaudit.engine.core.words import Text, Words
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.judgement import TurnJudgement
from handaudit.engine.play.player import Player
from handaudit.engine.record import edits
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import (
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    Action,
    Award,
    Board,
    Draw,
    Event,
    Refund,
)


def in_turn(player: Player, expected: Player | None) -> bool:
    """A lone player with chips need not act, but may; so may a player who was passed over."""
    if player is expected:
        return True
    return player.pending and (player.excused or expected is None)


def may_be_folded_away(betting: BettingRound, player: Player) -> bool:
    """Whether the site may fold this player, who is away and all-in from their forced bets."""
    hand = betting.hand
    untouched = betting.index == 0 and player.live and player.last_verb is None
    allowed = hand.conventions.absent_all_in_folds and hand.record.tournament is not None
    return allowed and not player.stack and untouched and hand.live > 1


def why_inactive(player: Player | None) -> str:
    return "was not dealt in" if player is None else f"folded on line {player.left_at}"


def judge_inactive(betting: BettingRound, action: Action, player: Player | None) -> TurnJudgement:
    """The action is ignored, but its chips, or the name on it, may have been real."""
    out = TurnJudgement()
    if player is None or not player.live:
        why = why_inactive(player)
    elif not player.stack:
        why = "is already all-in"
    else:
        why = f"has declined the {betting.name}"
    if not betting.hand.log.has_against(Code.INACTIVE_PLAYER, action.player):
        message = Words("{name} acts, but {}. The action is ignored.", action.player, why)
        meant = []
        expected = betting.to_act()
        if expected is not None:
            meant.append(edits.as_player(action, expected.name))
        if player is not None:
            meant.append(edits.still_in(player.name, player.left_at))
        out.report(Code.INACTIVE_PLAYER, action.line, message, action.player, meant=meant)
    if action.verb not in (FOLD, CHECK):
        out.money_in_doubt = action.line
        if action.verb not in (CALL, CHECK_OR_CALL):
            out.order_in_doubt = action.line
    return out


def judge_out_of_turn(betting: BettingRound, action: Action, player: Player) -> TurnJudgement:
    why: Text
    out, hand = TurnJudgement(), betting.hand
    expected = betting.to_act()
    if expected is None:
        why = "the hand is over" if hand.live < 2 else f"the {betting.name} betting is over"
    else:
        why = Words("it is {name}'s turn", expected.name)
        out.excused = betting.yet_to_act(player) if player.pending else [expected]
    message = Words("{name} acts, but {}.", player.name, why)
    meant = meant_in_turn(betting, action, expected)
    out.report(Code.OUT_OF_TURN, action.line, message, player.name, meant=meant)
    return out


def meant_in_turn(betting: BettingRound, action: Action, expected: Player | None) -> list[Edit]:
    """The line may be too early, or extra, or have the wrong name on it."""
    meant = [edits.postponed(action, len(betting.hand.players)), edits.instead(action)]
    if expected is not None:
        meant += [edits.exchanged(action, expected.name), edits.as_player(action, expected.name)]
    return meant


def judge_early_round(betting: BettingRound, event: Event, street: str) -> TurnJudgement:
    """`event` starts the next round while this one's betting is not over."""
    out = TurnJudgement()
    out.excused = betting.yet_to_act()
    steps = 2 * len(betting.hand.players)
    meant = [edits.postponed(event, steps), edits.instead(event)]
    if not betting.hand.game.board_cards:
        meant.append(edits.waited_for(event, steps))
    if isinstance(event, Draw):
        code, what = Code.WRONG_DRAW, Words("{name} draws", event.player)
    elif isinstance(event, Board) and not event.cards:
        code, what = Code.EARLY_CARD, Words("The {} round opens", street)
    else:
        code, what = Code.EARLY_CARD, Words("The {} is dealt", street)
    waiting = _waiting_for(betting, out.excused)
    message = Words("{} before the {} betting is over: {}.", what, betting.name, waiting)
    out.report(code, event.line, message, meant=meant)
    return out


def judge_early_ending(betting: BettingRound, ending: Event, expected: Player) -> TurnJudgement:
    out = TurnJudgement()
    out.excused = betting.yet_to_act()
    waiting = _waiting_for(betting, out.excused)
    message = Words("The hand is ended before the {} betting is: {}.", betting.name, waiting)
    out.report(Code.OUT_OF_TURN, ending.line, message, expected.name).statement = ending.statement
    return out


def judge_early_payment(payment: Award | Refund, later: Event) -> TurnJudgement:
    out = TurnJudgement()
    what = "is paid" if isinstance(payment, Award) else "takes back a bet"
    message = Words(
        "{name} {} before the play is over: it goes on at line {}.",
        payment.player,
        what,
        later.line,
    )
    meant = [edits.instead(payment)]
    fault = out.report(Code.OUT_OF_TURN, payment.line, message, payment.player, meant=meant)
    fault.statement = payment.statement
    return out


def judge_chop(betting: BettingRound, line: int) -> TurnJudgement:
    why: Text
    out = TurnJudgement()
    others = [p.name for p in betting.hand.players if p.live and p.position not in ("SB", "BB")]
    if betting.index or betting.raises or betting.hand.live < 2:
        why = "only an unraised pot can be chopped, before the flop"
    elif others:
        why = Words("{names} {} still in", others, "is" if len(others) == 1 else "are")
    else:
        return out
    out.report(Code.OUT_OF_TURN, line, Words("The blinds chop, but {}.", why))
    return out


def _waiting_for(betting: BettingRound, players: list[Player]) -> Text:
    names = Words("{names}", [player.name for player in players])
    facing = Words(", facing a bet of {chips}", betting.price) if betting.price else ""
    return Words("{} {} yet to act{}", names, "has" if len(players) == 1 else "have", facing)


def still_waited_for(betting: BettingRound) -> Player | None:
    """A player who was passed over with a bet to call, until the cards are turned up."""
    hand = betting.hand
    if not betting.anyone_excused or betting.players < 2:
        return None
    if any(player.shown or player.mucked for player in hand.players):
        return None
    return next((player for player in betting.in_order() if _owes(betting, player)), None)


def _owes(betting: BettingRound, player: Player) -> bool:
    return player.excused and player.pending and player.bet < betting.price


def judge_passed_over(betting: BettingRound, event: Event | None) -> TurnJudgement:
    """A player who never took their turn has left the hand, or has paid a sum not logged.

    `event` is what ends the round.
    """
    out, hand = TurnJudgement(), betting.hand
    stops = event is not None and hand.record.open_ended and hand.ahead.only_cards_from(event)
    for player in hand.players:
        if not _owes(betting, player) or betting.players - len(out.withdrawn) < 2:
            continue
        if event is not None and (stops or hand.ahead.plays_on(player.name, event)):
            since = betting.last_bet or event
            out.money_in_doubt, out.doubted_statement = since.line, since.statement
        else:
            out.withdrawn.append(player)
    return out
