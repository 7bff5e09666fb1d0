"""Judging whether it is a player's turn."""

from handaudit.engine.core.findings import Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import listed
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.record import edits
from handaudit.engine.record.events import CALL, CHECK, CHECK_OR_CALL, FOLD, Action, Board, Event


def in_turn(betting: BettingRound, player: Player, expected: Player | None) -> bool:
    """A lone player with chips need not act, but may; so may a player who was passed over."""
    if player is expected:
        return True
    return player.pending and (player.excused or expected is None)


def report_inactive(betting: BettingRound, action: Action, player: Player | None) -> None:
    """The action is ignored, but its chips, or the name on it, may have been real."""
    hand = betting.hand
    if player is None:
        why = "was not dealt in"
    elif not player.live:
        why = f"folded on line {player.left_at}"
    elif not player.stack:
        why = "is already all-in"
    else:
        why = f"has declined the {betting.name}"
    if not any(f.code == Code.INACTIVE_PLAYER and f.player == action.player for f in hand.findings):
        message = f"{action.player} acts, but {why}. The action is ignored."
        meant = []
        expected = betting.to_act()
        if expected is not None:
            meant.append(edits.as_player(hand.record, action, expected.name))
        if player is not None:
            meant.append(edits.still_in(hand.record, player.name, player.left_at))
        hand.report(Code.INACTIVE_PLAYER, action.line, message, action.player, readings=meant)
    if action.verb not in (FOLD, CHECK):
        hand.doubt_money(action.line)
        if action.verb not in (CALL, CHECK_OR_CALL):
            hand.doubt_order(action.line)


def report_out_of_turn(betting: BettingRound, action: Action, player: Player) -> None:
    hand = betting.hand
    record = hand.record
    expected = betting.to_act()
    meant = edits.postponed(record, action, len(hand.players))
    meant.append(edits.instead(record, action))
    if expected is None:
        why = "the hand is over" if hand.live < 2 else f"the {betting.name} betting is over"
    else:
        why = f"it is {expected.name}'s turn"
        meant += edits.exchanged(record, action, expected.name)
        meant.append(edits.as_player(record, action, expected.name))
        if player.pending:
            betting.skip(player)
        else:
            expected.excused = True
    message = f"{player.name} acts, but {why}."
    hand.report(Code.OUT_OF_TURN, action.line, message, player.name, readings=meant)


def report_early_card(betting: BettingRound, board: Board) -> None:
    hand = betting.hand
    what = f"The {board.street} is dealt" if board.cards else f"The {board.street} round opens"
    meant = edits.postponed(hand.record, board, 2 * len(hand.players))
    meant.append(edits.instead(hand.record, board))
    message = f"{what} before the {betting.name} betting is over: {_yet_to_act(betting)}."
    hand.report(Code.EARLY_CARD, board.line, message, readings=meant)


def report_unfinished(betting: BettingRound, ending: Event, expected: Player) -> None:
    message = f"The hand is ended before the {betting.name} betting is: {_yet_to_act(betting)}."
    betting.hand.report(Code.OUT_OF_TURN, ending.line, message, expected.name)


def _yet_to_act(betting: BettingRound) -> str:
    skipped = betting.skip(None)
    names = listed([player.name for player in skipped])
    facing = f", facing a bet of {format_amount(betting.price)}" if betting.price else ""
    return f"{names} {'has' if len(skipped) == 1 else 'have'} yet to act{facing}"
