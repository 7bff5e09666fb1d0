"""Judging what an action puts in. Each function gives the verb and the chips to follow."""

from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import counted
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.record import edits
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Verb,
)
from handaudit.engine.record.hand_record import HandRecord


def judge_wager(betting: BettingRound, action: Action, player: Player) -> tuple[Verb, int]:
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


def _check(betting: BettingRound, action: Action, player: Player) -> tuple[Verb, int]:
    owed = betting.to_call(player)
    if owed and not _meets_a_fair_price(betting, player, player.bet):
        record = betting.hand.record
        give_up = "decline" if betting.purchase else "fold"
        betting.hand.report(
            Code.ILLEGAL_CHECK,
            action.line,
            f"{player.name} checks facing a bet: they must call {format_amount(owed)}, "
            f"raise or {give_up}.",
            player.name,
            readings=[edits.as_verb(record, action, verb) for verb in (CALL, FOLD)],
        )
    return CHECK, 0


def _meets_a_fair_price(betting: BettingRound, player: Player, total: int) -> bool:
    """Short of the price, yet enough: all that an all-in blind can win, or a miscounted bet."""
    if betting.other_price and total == betting.other_price:
        return True
    return betting.with_chips == 1 and total == max(player.bet, betting.top_bet_against(player))


def _call(
    betting: BettingRound, action: Action, player: Player, stated: int | None = None
) -> tuple[Verb, int]:
    hand = betting.hand
    owed = betting.to_call(player)
    if stated is None:
        stated = action.added if action.to is None else action.to - player.bet
    added = owed if stated is None else stated
    if not owed and not added:
        if action.verb == CALL:
            message = f"{player.name} calls with nothing to call, which is a check."
            hand.report(Code.MISNAMED_ACTION, action.line, message, player.name, WARNING)
        return CHECK, 0
    if added > player.stack:
        _over_stack(betting, action, player, added, edits.as_verb(hand.record, action, CALL))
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
        why = f"the call is their whole stack, {format_amount(owed)}"
    elif player.bet:
        why = (
            f"the call is {format_amount(owed)}: the bet is {format_amount(betting.price)} "
            f"and they have {format_amount(player.bet)} in"
        )
    else:
        why = f"the bet is {format_amount(owed)}"
    meant = [edits.as_verb(hand.record, action, CALL)]
    if 0 < added < owed:
        meant.append(_all_in_for(hand.record, action, added))
    elif player.bet + added > betting.price:
        meant.append(edits.as_total(hand.record, action, player.bet + added))
    message = f"{player.name} calls {format_amount(added)}, but {why}."
    hand.gaps.append(owed - added)
    hand.report(Code.WRONG_CALL, action.line, message, player.name, readings=meant)
    _reread_last_bet(betting, action, player.bet + added)


def _all_in_for(record: HandRecord, action: Action, added: int) -> HandRecord:
    short = Action(action.line, action.player, CALL, added, all_in=True)
    return edits.with_stack_unknown(edits.instead(record, action, short), action.player)


def _reread_last_bet(betting: BettingRound, action: Action, implied_price: int) -> None:
    """A line that does not fit the price may show what the bet before it really was."""
    bet = betting.last_bet
    if bet is not None:
        reading = edits.as_total(betting.hand.record, bet, implied_price)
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


def _raise(betting: BettingRound, action: Action, player: Player, total: int) -> tuple[Verb, int]:
    hand = betting.hand
    added = total - player.bet
    verb = RAISE if betting.price else BET
    if action.verb != verb and action.verb != BET_OR_RAISE and action.verb != ALL_IN:
        message = (
            f"{player.name} bets facing a bet, which is a raise to {format_amount(total)}."
            if betting.price
            else (
                f"{player.name} raises with no bet to raise, which is a bet of "
                f"{format_amount(total)}."
            )
        )
        hand.report(Code.MISNAMED_ACTION, action.line, message, player.name, WARNING)
    if added > player.stack:
        whole = edits.as_total(hand.record, action, player.bet + player.stack)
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
        f"{player.name} raises by {format_amount(by)} to {format_amount(total)}, but the bet was "
        f"{format_amount(betting.price)}, and {format_amount(by)} more makes "
        f"{format_amount(betting.price + by)}."
    )
    meant = [edits.as_total(hand.record, action, betting.price + by)]
    hand.report(Code.AMOUNT_MISMATCH, action.line, message, player.name, readings=meant)
    _reread_last_bet(betting, action, total - by)
    return True


def _barred(betting: BettingRound, action: Action, player: Player, total: int) -> bool:
    capped = betting.capped()
    if (not capped and betting.open_to(player)) or not betting.can_be_answered(player):
        return False
    hand = betting.hand
    only = f"They may only call {format_amount(betting.to_call(player))} or fold."
    if capped:
        code = Code.RAISE_CAP
        cap = counted(hand.rules.raise_cap or 0, "raise")
        why = f"the round is capped at one bet and {cap}"
    else:
        code = Code.RAISE_NOT_OPEN
        why = (
            f"the price has risen only {format_amount(betting.price - player.acted_at)} "
            f"since they acted, "
            f"and a full raise is {format_amount(betting.increment)}, so the betting is not "
            f"reopened"
        )
    message = f"{player.name} raises to {format_amount(total)}, but {why}. {only}"
    meant = [edits.as_verb(hand.record, action, verb) for verb in (CALL, FOLD)]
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
    did = f"raises to {format_amount(total)}" if betting.price else f"bets {format_amount(total)}"
    if betting.fixed:
        why = (
            f"in this round the limit is {format_amount(betting.increment)}, so it must be "
            f"{format_amount(legal)}"
        )
    elif total > most:
        why = (
            f"the pot limit is {format_amount(most)}: the bet of "
            f"{format_amount(betting.price)} and the pot of "
            f"{format_amount(betting.pot_after_call(player))} after calling"
            if betting.price
            else f"the pot limit is {format_amount(most)}"
        )
    elif betting.price:
        why = (
            f"the least raise is to {format_amount(least)}: the bet of "
            f"{format_amount(betting.price)} and a full "
            f"raise of {format_amount(betting.increment)}"
        )
    else:
        why = f"the least bet is {format_amount(least)}"
    meant = [edits.as_total(hand.record, action, min(legal, player.bet + player.stack))]
    if least < legal:
        meant.append(edits.as_total(hand.record, action, least))
    if total < least and betting.price:
        meant.append(edits.as_verb(hand.record, action, CALL))
    if total < least or betting.pot_limit:
        meant.append(edits.as_total(hand.record, action, player.bet + player.stack))
    code = Code.BET_TOO_SMALL if total < least else Code.BET_TOO_LARGE
    message = f"{player.name} {did}, but {why}."
    finding = hand.report(code, action.line, message, player.name, readings=meant)
    hand.wrong_sizes[finding] = (action, least)
    return True


def _over_stack(
    betting: BettingRound, action: Action, player: Player, added: int, legal: HandRecord
) -> None:
    hand = betting.hand
    has = "may put in only" if hand.stakes.cap is not None else "has only"
    message = (
        f"{player.name} puts in {format_amount(added)}, but {has} {format_amount(player.stack)}."
    )
    meant = [legal, edits.with_stack_unknown(hand.record, player.name)]
    least = betting.least_total()
    may_be_less = player.bet + added > betting.price and least < player.bet + player.stack
    if may_be_less:
        meant.append(edits.as_total(hand.record, action, least))
    finding = hand.report(Code.OVER_STACK, action.line, message, player.name, readings=meant)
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
        f"{player.name} is logged all-in for {format_amount(added)}, "
        f"but has {format_amount(player.stack - added)} behind."
    )
    meant = [
        edits.instead(hand.record, action, Action(action.line, player.name, ALL_IN, all_in=True)),
        edits.with_stack_unknown(hand.record, player.name),
    ]
    hand.report(Code.AMOUNT_MISMATCH, action.line, message, player.name, readings=meant)
    return True


def _may_be_all_in(betting: BettingRound, action: Action, player: Player, added: int) -> bool:
    """A short amount is right if it was the last of a stack that nobody counted."""
    hand = betting.hand
    if player.stack_known or (not action.all_in and hand.acts_after(player, action)):
        return False
    if not action.all_in:
        message = (
            f"{player.name} puts in only {format_amount(added)}, which is right only if "
            f"they are all-in. "
            "Their stack is not known."
        )
        hand.report(Code.UNVERIFIED_AMOUNTS, action.line, message, player.name, WARNING)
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
            hand.report(Code.PURCHASE_ALL_IN, action.line, message, player.name)


def _unknown_all_in(betting: BettingRound, action: Action, player: Player) -> tuple[Verb, int]:
    """It may be a call or a raise, so everyone else may act again, and need not."""
    hand = betting.hand
    message = f"{player.name} is all-in with a stack that is not known, so the money is unchecked."
    hand.report(Code.UNVERIFIED_AMOUNTS, action.line, message, player.name, NOTE)
    _purchase_all_in(betting, action, player, 0)
    hand.amounts_unknown = True
    hand.doubt_money(action.line)
    for other in hand.players:
        if other.in_round and other.stack and not other.pending and other is not player:
            other.pending = other.excused = True
    owed = betting.to_call(player)
    return (CALL, owed) if owed else (BET, betting.least_total() - player.bet)
