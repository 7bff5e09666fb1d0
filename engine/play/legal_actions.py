"""Everything that may be done next without a fault."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from handaudit.engine.core.money import decimal
from handaudit.engine.play import turns
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import BET, BRING_IN, CALL, CHECK, FOLD, RAISE, PostKind, Verb


class LegalAction(NamedTuple):
    """The amounts are what a call, post or bring-in adds, and the total of a bet or raise.

    `most` is None where a stack is not known. A `needless` action is no fault, but nobody is
    waiting for it: a check by the only player with chips, or a raise that nobody can answer.
    """

    player: str
    verb: Verb | PostKind
    least: Decimal | None = None
    most: Decimal | None = None
    needless: bool = False


def legal_actions(dealer: Dealer) -> list[LegalAction]:
    betting, hand = dealer.betting, dealer.hand
    if dealer.forced.due:
        return [_exactly(post.player, post.kind, post.amount or 0) for post in dealer.forced.due]
    if hand.live < 2:
        return []
    if to_draw := betting.yet_to_draw():
        return [LegalAction(to_draw[0].name, Verb.DRAW)]
    due = betting.to_act()
    actions = []
    if due is not None:
        for player in [due] if betting.actions else betting.openers or [due]:
            actions += _open_to(betting, player)
    elif betting.players > 1:
        for player in betting.yet_to_act():
            actions += [action._replace(needless=True) for action in _open_to(betting, player)]
    away = [player for player in hand.players if turns.may_be_folded_away(betting, player)]
    return actions + [LegalAction(player.name, FOLD, needless=True) for player in away]


def _open_to(betting: BettingRound, player: Player) -> list[LegalAction]:
    name, choices = player.name, betting.choices(player)
    if not betting.bring_in_due:
        actions = [_action(name, FOLD)]
    elif betting.hand.stakes.bring_in is None:
        actions = [_action(name, BRING_IN, 1, choices.bring_in)]
    else:
        actions = [_exactly(name, BRING_IN, choices.bring_in)]
    for added in [] if betting.bring_in_due else _calls(betting, player):
        actions.append(_exactly(name, CALL, added) if added else _action(name, CHECK))
    if betting.price_unknown and betting.price < betting.increment - 1:
        most = min(betting.increment - 1, player.stack)
        actions.append(_action(name, CALL, choices.to_call, most))
    verb, reach = RAISE if betting.price else BET, betting.most_to_put(player)
    if choices.raises is not None and betting.larger_total():
        totals = dict.fromkeys(total for total in choices.raises if total is not None)
        actions += [_exactly(name, verb, total) for total in totals]
    elif choices.raises is not None:
        least, top = choices.raises
        actions.append(_action(name, verb, least, top))
    elif reach > betting.price and not betting.can_be_answered(player):
        all_in = decimal(reach) if player.stack_known else None
        actions.append(LegalAction(name, verb, decimal(betting.price + 1), all_in, needless=True))
    return actions


def _calls(betting: BettingRound, player: Player) -> list[int]:
    """The price, and any other that is fair, such as all that an all-in blind can win."""
    deepest, calls = 0, [betting.to_call(player)]
    for rival in betting.hand.players:
        if rival.in_round and rival is not player:
            deepest = max(deepest, rival.bet + rival.stack)
    for total in [betting.other_price, max(player.bet, betting.top_bet_against(player)), deepest]:
        if betting.is_fair_price(player, total) and total - player.bet not in calls:
            calls.append(total - player.bet)
    reach = betting.most_to_put(player) - player.bet
    return [added for added in calls if 0 <= added <= reach]


def _exactly(name: str, verb: Verb | PostKind, amount: int) -> LegalAction:
    return _action(name, verb, amount, amount)


@lru_cache(maxsize=1 << 12)
def _action(
    name: str, verb: Verb | PostKind, least: int | None = None, most: int | None = None
) -> LegalAction:
    """The same few come up turn after turn, and finding one is quicker than making it."""
    return LegalAction(
        name,
        verb,
        None if least is None else decimal(least),
        None if most is None else decimal(most),
    )
