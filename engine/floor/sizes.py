"""An action whose verb or size depends on the betting, as the plain action that it is."""

from fractions import Fraction
from typing import Final

from handaudit.engine.core.money import format_amount
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.judging.playback import Playback
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    CALL,
    FOLD,
    RAISE,
    Action,
    Verb,
)
from handaudit.engine.record.spoken import Shorthand, Slang

_ROUGH_SIZE: Final = Fraction(1, 3)
"""Beside its figure, a size such as `half pot` may be out by this part of it."""


def plain_action(hand: Playback, short: Shorthand, as_rise: bool) -> Action:
    betting, slang, figure = hand.betting, short.slang, short.to
    player = hand.state.by_name.get(short.player)
    if player is None:
        return _wager(short, BET_OR_RAISE, figure)
    reach = player.bet + player.stack
    if slang is Slang.BARE_RAISE and as_rise:
        return Action(short.line, short.player, RAISE, by=figure, all_in=short.all_in)
    if slang is Slang.BARE_RAISE:
        return _wager(short, RAISE, figure)
    if slang in (Slang.SHOVE, Slang.BARE, Slang.CALL_TO):
        return _by_its_total(hand, short, player)
    if slang in (Slang.CHECK_RAISE, Slang.CHECK_CALL, Slang.CHECK_FOLD):
        return _after_a_check(hand, short, player)
    if slang is Slang.LEAST:
        return _wager(short, BET_OR_RAISE, figure or min(betting.least_total(), reach))
    if slang is Slang.MORE:
        return _on_top(hand, short, player)
    if slang in (Slang.POT, Slang.OF_THE_POT, Slang.TIMES, Slang.PUT_IN):
        total = _opponents_reach if slang is Slang.PUT_IN else _relative_total
        return _wager(short, BET_OR_RAISE, total(hand, short, player))
    if slang is Slang.BUY:
        return _purchase(hand, short)
    return _limp_or_completion(hand, short, reach)


def _by_its_total(hand: Playback, short: Shorthand, player: Player) -> Action:
    """The figure of an all-in may be the chips that were left, or all that they began with."""
    total, price = short.to or 0, hand.betting.price
    if short.slang is Slang.SHOVE:
        is_the_stack = total in (player.stack, player.bet + player.stack, player.seat.stack)
        if short.verb is CALL and (player.bet + player.stack if is_the_stack else total) > price:
            raise UnclearError(
                short.line, f"That is no call, as the bet is {format_amount(price)}."
            )
        if is_the_stack:
            return Action(short.line, short.player, ALL_IN, all_in=True)
        if player.bet < total <= price and not player.stack_known:
            return Action(short.line, short.player, CALL, total - player.bet, all_in=True)
        return Action(short.line, short.player, BET_OR_RAISE, to=total, all_in=True)
    if short.slang is Slang.CALL_TO or total == price:
        added = total - player.bet
        if added < 0 or short.by not in (None, added):
            raise UnclearError(short.line, f"That total does not fit {player.name}'s bet so far.")
        return Action(short.line, short.player, CALL, added, all_in=short.all_in)
    if total < price:
        raise UnclearError(short.line, "This figure is under the bet, so it needs a word with it.")
    return _wager(short, BET_OR_RAISE, total)


def _on_top(hand: Playback, short: Shorthand, player: Player) -> Action:
    price, rise = hand.betting.price, short.by or 0
    if short.all_in and short.to is None and rise == player.stack:
        return Action(short.line, short.player, ALL_IN, all_in=True)
    if not price:
        return _wager(short, BET, rise)
    return Action(short.line, short.player, RAISE, None, short.to, rise, short.all_in)


def _opponents_reach(hand: Playback, short: Shorthand, player: Player) -> int:
    """`puts him all-in for 128` gives the chips that he has left."""
    others = [p for p in hand.state.players if p.live and p.stack and p is not player]
    if len(others) != 1 or (short.to is None and not others[0].stack_known):
        raise UnclearError(short.line, "Give the amount of this bet, or the stacks.")
    if others[0].stack_known:
        if short.to not in (None, others[0].stack, others[0].bet + others[0].stack):
            raise UnclearError(
                short.line, f"{others[0].name} has {format_amount(others[0].stack)}."
            )
        return min(others[0].bet + others[0].stack, player.bet + player.stack)
    return others[0].bet + (short.to or 0)


def _relative_total(hand: Playback, short: Shorthand, player: Player) -> int:
    """With no bet to multiply, `2x` is twice the pot."""
    betting = hand.betting
    of_the_bet = short.slang is Slang.TIMES and betting.price > 0
    is_unknown = hand.state.pot_is_unknown and not of_the_bet
    if short.to is not None and (short.slang is Slang.POT or is_unknown):
        return short.to
    ratio = Fraction(1) if short.ratio is None else short.ratio
    if of_the_bet:
        total = round(ratio * betting.price)
    else:
        require_the_pot(hand, short.line)
        total = betting.price + round(ratio * betting.pot_after_call(player))
    if short.to is not None and abs(short.to - total) > total * _ROUGH_SIZE:
        cause = f"That size comes to {format_amount(total)}, and not {format_amount(short.to)}."
        raise UnclearError(short.line, cause)
    return short.to or min(total, player.bet + player.stack)


def _wager(short: Shorthand, verb: Verb, total: int | None) -> Action:
    return Action(short.line, short.player, verb, to=total, all_in=short.all_in)


def _after_a_check(hand: Playback, short: Shorthand, player: Player) -> Action:
    if short.slang is Slang.CHECK_CALL:
        return Action(short.line, short.player, CALL, short.to, all_in=short.all_in)
    if short.slang is Slang.CHECK_FOLD:
        if short.to not in (None, hand.betting.price):
            raise UnclearError(short.line, f"The bet is {format_amount(hand.betting.price)}.")
        return Action(short.line, short.player, FOLD)
    if short.all_in and short.to in (None, player.stack):
        return Action(short.line, short.player, ALL_IN, all_in=True)
    if short.to is None and not hand.betting.fixed and not short.all_in:
        raise UnclearError(short.line, "The amount may be left out only in fixed-limit.")
    return _wager(short, RAISE, short.to)


def _purchase(hand: Playback, short: Shorthand) -> Action:
    betting, line = hand.betting, short.line
    if not betting.purchase:
        raise UnclearError(line, f"No card is on sale on the {betting.name}.")
    if betting.price:
        return Action(line, short.player, CALL, short.to, all_in=short.all_in)
    if short.to is None and not betting.fixed:
        raise UnclearError(line, "Nobody has set a price for the card: write `buys for X`.")
    return _wager(short, BET, short.to)


def _limp_or_completion(hand: Playback, short: Shorthand, reach: int) -> Action:
    """`reach` is the greatest total that the player has the chips for."""
    betting, completes = hand.betting, short.slang is Slang.COMPLETE
    if not hand.state.game.has_button or (completes and betting.completion):
        return _wager(short, BET_OR_RAISE if completes else CALL, short.to)
    if betting.index or betting.raises:
        raise UnclearError(short.line, f"`{short.slang}` is for an unraised pot, before the flop.")
    is_the_total = short.to == min(betting.price, reach)
    added = None if is_the_total else short.to
    return Action(short.line, short.player, CALL, added, all_in=short.all_in)


def require_the_pot(hand: Playback, line: int) -> None:
    if hand.state.pot_is_unknown:
        cause = (
            "A bet of the pot needs the blinds or, on a later street, `pot X` before the betting."
        )
        raise UnclearError(line, cause)
