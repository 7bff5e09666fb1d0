"""Judging what an action puts in. Each function gives the verb and the chips to follow."""

from handaudit.engine import readings
from handaudit.engine.betting_round import BettingRound
from handaudit.engine.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
)
from handaudit.engine.findings import NOTE, WARNING, counted
from handaudit.engine.money import plain
from handaudit.engine.player import Player
from handaudit.engine.record import HandRecord


def judge_wager(betting: BettingRound, action: Action, player: Player) -> tuple[str, int]:
    verb = action.verb
    if verb == FOLD:
        return FOLD, 0
    if verb == CHECK:
        return _check(betting, action, player)
    if verb == CALL or verb == CHECK_OR_CALL:
        return _call(betting, action, player)
    if verb == ALL_IN and action.added is None and not player.stack_known:
        return _unknown_all_in(betting, action, player)
    total = _stated_total(betting, action, player)
    if total <= betting.price and (action.all_in or total == player.bet + player.stack):
        return _call(betting, action, player, total - player.bet)
    if total == betting.price and _lowered_minimum(betting, player, total):
        return _call(betting, action, player, total - player.bet)
    return _raise(betting, action, player, total)


def _lowered_minimum(betting: BettingRound, player: Player, total: int) -> bool:
    lowers = betting.hand.rules.short_opponent_lowers_minimum
    return lowers and betting.covers_everyone(player, total)


def _check(betting: BettingRound, action: Action, player: Player) -> tuple[str, int]:
    owed = betting.to_call(player)
    if owed and not _meets_a_fair_price(betting, player, player.bet):
        record = betting.hand.record
        give_up = "decline" if betting.purchase else "fold"
        betting.hand.report(
            "illegal-check",
            action.line,
            f"{player.name} checks facing a bet: they must call {plain(owed)}, raise or {give_up}.",
            player.name,
            readings=[readings.as_verb(record, action, verb) for verb in (CALL, FOLD)],
        )
    return CHECK, 0


def _meets_a_fair_price(betting: BettingRound, player: Player, total: int) -> bool:
    """Short of the price, yet enough: all that an all-in blind can win, or a miscounted bet."""
    if betting.other_price and total == betting.other_price:
        return True
    return betting.with_chips == 1 and total == max(player.bet, betting.top_bet_against(player))


def _call(
    betting: BettingRound, action: Action, player: Player, stated: int | None = None
) -> tuple[str, int]:
    hand = betting.hand
    owed = betting.to_call(player)
    if stated is None:
        stated = action.added if action.to is None else action.to - player.bet
    added = owed if stated is None else stated
    if not owed and not added:
        if action.verb == CALL:
            message = f"{player.name} calls with nothing to call, which is a check."
            hand.report("misnamed-action", action.line, message, player.name, WARNING)
        return CHECK, 0
    if added > player.stack:
        _over_stack(betting, action, player, added, readings.as_verb(hand.record, action, CALL))
    elif added != owed and not _meets_a_fair_price(betting, player, player.bet + added):
        if not (0 < added < owed and _may_be_all_in(betting, action, player, added)):
            _wrong_call(betting, action, player, added, owed)
    elif not _false_all_in(betting, action, player, added):
        _purchase_all_in(betting, action, player, added)
    return CALL, max(added, 0)


def _wrong_call(
    betting: BettingRound, action: Action, player: Player, added: int, owed: int
) -> None:
    hand = betting.hand
    if not owed:
        why = "there is nothing to call"
    elif owed == player.stack:
        why = f"the call is their whole stack, {plain(owed)}"
    elif player.bet:
        why = (
            f"the call is {plain(owed)}: the bet is {plain(betting.price)} "
            f"and they have {plain(player.bet)} in"
        )
    else:
        why = f"the bet is {plain(owed)}"
    meant = [readings.as_verb(hand.record, action, CALL)]
    if 0 < added < owed:
        meant.append(_all_in_for(hand.record, action, added))
    elif player.bet + added > betting.price:
        meant.append(readings.as_total(hand.record, action, player.bet + added))
    message = f"{player.name} calls {plain(added)}, but {why}."
    hand.gaps.append(owed - added)
    hand.report("wrong-call", action.line, message, player.name, readings=meant)
    _reread_last_bet(betting, action, player.bet + added)


def _all_in_for(record: HandRecord, action: Action, added: int) -> HandRecord:
    short = Action(action.line, action.player, CALL, added, all_in=True)
    return readings.with_stack_unknown(readings.instead(record, action, short), action.player)


def _reread_last_bet(betting: BettingRound, action: Action, implied_price: int) -> None:
    """A line that does not fit the price may show what the bet before it really was."""
    bet = betting.last_bet
    if bet is not None:
        reading = readings.as_total(betting.hand.record, bet, implied_price)
        betting.hand.reread(bet.line, reading)
        betting.hand.reread(action.line, reading)


def _stated_total(betting: BettingRound, action: Action, player: Player) -> int:
    if action.to is not None:
        return action.to
    if action.added is not None:
        return player.bet + action.added
    if action.by is not None:
        return betting.price + action.by
    if action.all_in and player.stack_known:
        return player.bet + player.stack
    return min(betting.least_total(), player.bet + player.stack)


def _raise(betting: BettingRound, action: Action, player: Player, total: int) -> tuple[str, int]:
    hand = betting.hand
    added = total - player.bet
    verb = RAISE if betting.price else BET
    if action.verb != verb and action.verb != BET_OR_RAISE and action.verb != ALL_IN:
        message = (
            f"{player.name} bets facing a bet, which is a raise to {plain(total)}."
            if betting.price
            else f"{player.name} raises with no bet to raise, which is a bet of {plain(total)}."
        )
        hand.report("misnamed-action", action.line, message, player.name, WARNING)
    if added > player.stack:
        whole = readings.as_total(hand.record, action, player.bet + player.stack)
        _over_stack(betting, action, player, added, whole)
    elif not (
        _figures_disagree(betting, action, player, total)
        or _false_all_in(betting, action, player, added)
        or _barred(betting, action, player, total)
        or _wrong_size(betting, action, player, total)
    ):
        _purchase_all_in(betting, action, player, added)
    return verb, max(added, 0)


def _figures_disagree(betting: BettingRound, action: Action, player: Player, total: int) -> bool:
    by = action.by
    if by is None or betting.price + by == total:
        return False
    # After a short all-in or a short blind, sites measure the rise from either price.
    if total - by in (betting.top_bet_against(player), betting.whole_price) and total > by:
        if betting.fixed or not betting.raises:
            return False
    hand = betting.hand
    message = (
        f"{player.name} raises by {plain(by)} to {plain(total)}, but the bet was "
        f"{plain(betting.price)}, and {plain(by)} more makes {plain(betting.price + by)}."
    )
    meant = [readings.as_total(hand.record, action, betting.price + by)]
    hand.report("amount-mismatch", action.line, message, player.name, readings=meant)
    _reread_last_bet(betting, action, total - by)
    return True


def _barred(betting: BettingRound, action: Action, player: Player, total: int) -> bool:
    capped = betting.capped()
    if (not capped and betting.open_to(player)) or not betting.can_be_answered(player):
        return False
    hand = betting.hand
    only = f"They may only call {plain(betting.to_call(player))} or fold."
    if capped:
        code = "raise-cap"
        cap = counted(hand.rules.raise_cap or 0, "raise")
        why = f"the round is capped at one bet and {cap}"
    else:
        code = "raise-not-open"
        why = (
            f"the price has risen only {plain(betting.price - player.acted_at)} since they acted, "
            f"and a full raise is {plain(betting.increment)}, so the betting is not reopened"
        )
    message = f"{player.name} raises to {plain(total)}, but {why}. {only}"
    meant = [readings.as_verb(hand.record, action, verb) for verb in (CALL, FOLD)]
    hand.report(code, action.line, message, player.name, readings=meant)
    return True


def _wrong_size(betting: BettingRound, action: Action, player: Player, total: int) -> bool:
    least, most = betting.least_total(), betting.greatest_total(player)
    added = total - player.bet
    if total <= most and (total >= least or added == player.stack):
        return False
    if total > betting.price and not betting.can_be_answered(player):
        return False
    if betting.price < total < least and _lowered_minimum(betting, player, total):
        return False
    if betting.price < total < least and _may_be_all_in(betting, action, player, added):
        return False
    hand = betting.hand
    legal = least if total < least else most
    did = f"raises to {plain(total)}" if betting.price else f"bets {plain(total)}"
    if betting.fixed:
        why = f"in this round the limit is {plain(betting.increment)}, so it must be {plain(legal)}"
    elif total > most:
        why = (
            f"the pot limit is {plain(most)}: the bet of {plain(betting.price)} and the pot of "
            f"{plain(betting.pot_after_call(player))} after calling"
            if betting.price
            else f"the pot limit is {plain(most)}"
        )
    elif betting.price:
        why = (
            f"the least raise is to {plain(least)}: the bet of {plain(betting.price)} and a full "
            f"raise of {plain(betting.increment)}"
        )
    else:
        why = f"the least bet is {plain(least)}"
    meant = [readings.as_total(hand.record, action, min(legal, player.bet + player.stack))]
    if least < legal:
        meant.append(readings.as_total(hand.record, action, least))
    if total < least and betting.price:
        meant.append(readings.as_verb(hand.record, action, CALL))
    if total < least or betting.pot_limit:
        meant.append(readings.as_total(hand.record, action, player.bet + player.stack))
    code = "bet-too-small" if total < least else "bet-too-large"
    message = f"{player.name} {did}, but {why}."
    finding = hand.report(code, action.line, message, player.name, readings=meant)
    hand.wrong_sizes[finding] = (action, least)
    return True


def _over_stack(
    betting: BettingRound, action: Action, player: Player, added: int, legal: HandRecord
) -> None:
    hand = betting.hand
    has = "may put in only" if hand.stakes.cap is not None else "has only"
    message = f"{player.name} puts in {plain(added)}, but {has} {plain(player.stack)}."
    meant = [legal, readings.with_stack_unknown(hand.record, player.name)]
    least = betting.least_total()
    may_be_less = player.bet + added > betting.price and least < player.bet + player.stack
    if may_be_less:
        meant.append(readings.as_total(hand.record, action, least))
    finding = hand.report("over-stack", action.line, message, player.name, readings=meant)
    if may_be_less:
        hand.wrong_sizes[finding] = (action, least)


def _false_all_in(betting: BettingRound, action: Action, player: Player, added: int) -> bool:
    if not action.all_in or added == player.stack or not player.stack_known:
        return False
    hand = betting.hand
    if hand.record.conventions.all_in_covers and betting.covers_everyone(
        player, player.bet + added
    ):
        return False
    message = (
        f"{player.name} is logged all-in for {plain(added)}, "
        f"but has {plain(player.stack - added)} behind."
    )
    meant = [
        readings.instead(
            hand.record, action, Action(action.line, player.name, ALL_IN, all_in=True)
        ),
        readings.with_stack_unknown(hand.record, player.name),
    ]
    hand.report("amount-mismatch", action.line, message, player.name, readings=meant)
    return True


def _may_be_all_in(betting: BettingRound, action: Action, player: Player, added: int) -> bool:
    """A short amount is right if it was the last of a stack that nobody counted."""
    hand = betting.hand
    if player.stack_known or (not action.all_in and hand.acts_after(player, action)):
        return False
    if not action.all_in:
        message = (
            f"{player.name} puts in only {plain(added)}, which is right only if they are all-in. "
            "Their stack is not known."
        )
        hand.report("unverified-amounts", action.line, message, player.name, WARNING)
    player.stack = added
    return True


def _purchase_all_in(betting: BettingRound, action: Action, player: Player, added: int) -> None:
    hand = betting.hand
    if betting.purchase and (added == player.stack or action.all_in):
        if not hand.rules.purchase_all_in:
            message = (
                f"{player.name} goes all-in for the {betting.name}. A player who cannot pay and "
                "keep a chip must decline the card."
            )
            hand.report("purchase-all-in", action.line, message, player.name)


def _unknown_all_in(betting: BettingRound, action: Action, player: Player) -> tuple[str, int]:
    """It may be a call or a raise, so everyone else may act again, and need not."""
    hand = betting.hand
    message = f"{player.name} is all-in with a stack that is not known, so the money is unchecked."
    hand.report("unverified-amounts", action.line, message, player.name, NOTE)
    _purchase_all_in(betting, action, player, 0)
    hand.amounts_unknown = True
    hand.doubt_money(action.line)
    for other in hand.players:
        if other.in_round and other.stack and not other.pending and other is not player:
            other.pending = other.excused = True
    owed = betting.to_call(player)
    return (CALL, owed) if owed else (BET, betting.least_total() - player.bet)
