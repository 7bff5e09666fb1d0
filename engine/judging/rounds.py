"""Moving from one round to the next, whether or not the log says that it does."""

from handaudit.engine.core.findings import Code
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import Words
from handaudit.engine.play import draws, turns
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import Action, Board, Event


def enter_round(dealer: Dealer, index: int, event: Event) -> None:
    """`event` belongs to this later round."""
    betting = dealer.betting
    if betting.to_draw:
        dealer.pass_draws(draws.judge_undrawn(betting, event))
    if betting.spec.draw:
        _check_the_street_came(dealer, event)
    if index > betting.index + 1:
        leave_out_rounds(dealer, index, event)
    elif betting.to_act() is not None:
        street = dealer.hand.game.rounds[index].name
        dealer.pass_over(turns.judge_early_round(betting, event, street), event.line)
    dealer.open_round(index, event)


def _check_the_street_came(dealer: Dealer, event: Event) -> None:
    """A round that a draw opened may also have cards for the board."""
    betting, game = dealer.betting, dealer.hand.game
    is_short = len(dealer.cards.boards[0]) < game.board_before(betting.index + 1)
    if is_short and not dealer.hand.log.has(Code.MISSING_STREET):
        message = Words("Play goes on with no {}.", betting.name)
        dealer.report(Code.MISSING_STREET, event.line, message)


def enter_unannounced(dealer: Dealer, action: Action, player: Player) -> None:
    """Open the next round, if that is what this action does with the last one over."""
    hand, betting = dealer.hand, dealer.betting
    index, rounds = betting.index + 1, hand.game.rounds
    if index == len(rounds) or hand.live < 2 or not player.live or not player.stack:
        return
    spec = rounds[index]
    if (player.pending and player.in_round) or hand.ahead.is_dealt_after(spec.name, action):
        return
    if not hand.game.board_cards and hand.ahead.cards_come_next(action):
        return
    dealer.open_round(index, action)
    if spec.board:
        message = Words(
            "The {} betting is over and play goes on, with no {}.", betting.name, spec.name
        )
        dealer.report(Code.MISSING_STREET, action.line, message)


def leave_out_rounds(dealer: Dealer, index: int, event: Event) -> None:
    """Pass over every round before this one."""
    rounds = dealer.hand.game.rounds
    missing = range(dealer.betting.index + 1, index)
    names = [rounds[at].name for at in missing if rounds[at].board]
    if names or dealer.betting.with_chips > 1:
        names = names or [rounds[at].name for at in missing]
        what = f"The {event.street} is dealt" if isinstance(event, Board) else "The pot is awarded"
        message = Words("{} with no {} before it.", what, listed(names, "or"))
        dealer.report(Code.MISSING_STREET, event.line, message)
    for at in missing:
        dealer.excuse_everyone()
        dealer.open_round(at, event)
        if dealer.betting.to_draw:
            undrawn = draws.DrawJudgement()
            undrawn.passed_over = list(dealer.betting.to_draw)
            dealer.pass_draws(undrawn)
    if dealer.betting.with_chips > 1:
        dealer.excuse_everyone()
        dealer.doubt_money(event.line)
