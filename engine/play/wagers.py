"""Judging what an action puts in."""

from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.wording import counted
from handaudit.engine.core.words import Text, Words, chips
from handaudit.engine.play import buying_the_river
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.judgement import Fault, Wager
from handaudit.engine.play.player import Player
from handaudit.engine.record import edits
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    BRING_IN,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
)


def judge_wager(betting: BettingRound, action: Action, player: Player) -> Wager:
    verb = action.verb
    if verb is BRING_IN:
        return _bring_in(betting, action, player)
    passive = verb is FOLD or verb is CHECK or verb is CALL or verb is CHECK_OR_CALL
    if passive and betting.bring_in_due:
        return _no_bring_in(action, player)
    if verb is FOLD:
        return Wager(FOLD, action.added or 0)
    if verb is CHECK:
        return _check(betting, action, player)
    if passive:
        return _call(betting, action, player)
    if verb is ALL_IN and action.added is None and not player.counted:
        return _unknown_all_in(betting, action, player)
    total = _stated_total(betting, action, player)
    all_in = action.all_in or total == player.bet + player.stack
    if total <= betting.price and (all_in or betting.lowers_minimum(player, total)):
        return _call(betting, action, player, total - player.bet)
    return _raise(betting, action, player, total)


def _bring_in(betting: BettingRound, action: Action, player: Player) -> Wager:
    size, full_bet = betting.hand.stakes.bring_in, betting.increment
    due = min(size or full_bet, player.stack)
    added = action.to if action.added is None else action.added
    if not betting.bring_in_due:
        out = Wager(CALL, betting.to_call(player) if added is None else added)
        message = Words("{name} brings it in, but no bring-in is due.", player.name)
        meant = [edits.instead(action), edits.as_verb(action, CHECK_OR_CALL)]
        out.report(Code.WRONG_BRING_IN, action.line, message, player.name, meant=meant)
        return out
    if added is not None and added == full_bet and size != full_bet:
        return _raise(betting, Action(action.line, player.name, BET, to=added), player, added)
    out = Wager(BRING_IN, due if added is None else added)
    if added is None and size is None:
        message = Words("The size of the bring-in is not given, so the money is unchecked.")
        out.report(Code.UNVERIFIED_AMOUNTS, action.line, message, player.name, NOTE)
        out.added = min(due, full_bet // 2)
        out.amounts_unknown, out.money_in_doubt = True, action.line
    elif out.added > player.stack:
        legal = edits.instead(action, Action(action.line, player.name, BRING_IN, due))
        _over_stack(out, betting, action, player, legal)
    elif out.added == due or (size is None and 0 < out.added < full_bet):
        _false_all_in(out, betting, action, player)
    elif not (0 < out.added < due and _may_be_all_in(out, betting, action, player)):
        right = chips(due) if size else "less than the small bet"
        message = Words(
            "{name} brings it in for {chips}; it should be {}, or the full bet of {chips}.",
            player.name,
            out.added,
            right,
            full_bet,
        )
        meant = [edits.as_verb(action, BRING_IN), edits.as_total(action, full_bet)]
        out.report(Code.WRONG_BRING_IN, action.line, message, player.name, meant=meant)
    return out


def _no_bring_in(action: Action, player: Player) -> Wager:
    paid = action.added or action.to or 0
    out = Wager(BRING_IN if paid else FOLD if action.verb is FOLD else CHECK, paid)
    message = Words("{name} must bring it in or bet, and may not {}.", player.name, action.verb)
    bring_in = Action(action.line, player.name, BRING_IN)
    meant = [edits.instead(action, bring_in)]
    out.report(Code.WRONG_BRING_IN, action.line, message, player.name, meant=meant)
    return out


def _check(betting: BettingRound, action: Action, player: Player) -> Wager:
    out, owed = Wager(CHECK, 0), betting.to_call(player)
    if owed and not betting.is_fair_price(player, player.bet):
        message = Words(
            "{name} checks facing a bet: they must call {chips}, raise or {}.",
            player.name,
            owed,
            "decline" if betting.purchase else "fold",
        )
        meant = [edits.as_verb(action, CALL), edits.as_verb(action, FOLD)]
        out.report(Code.ILLEGAL_CHECK, action.line, message, player.name, meant=meant)
    return out


def _call(
    betting: BettingRound, action: Action, player: Player, stated: int | None = None
) -> Wager:
    owed = betting.to_call(player)
    if stated is None:
        stated = action.added if action.to is None else action.to - player.bet
    if stated is None and action.all_in and owed and not player.counted:
        return _unknown_all_in(betting, action, player)
    added = owed if stated is None else stated
    if not owed and not added:
        out = Wager(CHECK, 0)
        if action.verb is CALL and not betting.hand.log.amounts_unknown:
            message = Words("{name} calls with nothing to call, which is a check.", player.name)
            out.report(Code.MISNAMED_ACTION, action.line, message, player.name, WARNING)
        return out
    out = Wager(CALL, added)
    if added > player.stack:
        _over_stack(out, betting, action, player, edits.as_verb(action, CALL))
    elif added != owed and not betting.is_fair_price(player, player.bet + added):
        if not (0 < added < owed and _may_be_all_in(out, betting, action, player)):
            _wrong_call(out, betting, action, player, owed)
    elif not _false_all_in(out, betting, action, player):
        _keeps_no_chip(out, betting, action, player)
    out.added = max(added, 0)
    return out


def _wrong_call(
    out: Wager, betting: BettingRound, action: Action, player: Player, owed: int
) -> None:
    why: Text
    added = out.added
    if not owed:
        why = "there is nothing to call"
    elif owed == player.stack:
        why = Words("the call is their whole stack, {chips}", owed)
    elif player.bet:
        why = Words(
            "the call is {chips}: the bet is {chips} and they have {chips} in",
            owed,
            betting.price,
            player.bet,
        )
    else:
        why = Words("the bet is {chips}", owed)
    meant = [edits.as_verb(action, CALL)]
    if 0 < added < owed:
        meant.append(edits.all_in_for(action, added))
    elif player.bet + added > betting.price:
        meant.append(edits.as_total(action, player.bet + added))
    message = Words("{name} calls {chips}, but {}.", player.name, added, why)
    fault = out.report(Code.WRONG_CALL, action.line, message, player.name, meant=meant)
    fault.gaps.append(owed - added)
    _reread_last_bet(fault, betting, action, player.bet + added)


def _reread_last_bet(fault: Fault, betting: BettingRound, action: Action, price: int) -> None:
    """A line that does not fit the price may show what the bet before it really was."""
    bet = betting.last_bet
    if bet is not None:
        edit = edits.as_total(bet, price)
        if bet.verb is BRING_IN:
            edit = edits.instead(bet, Action(bet.line, bet.player, BRING_IN, price))
        fault.meant_on += [(bet, edit), (action, edit)]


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


def _raise(betting: BettingRound, action: Action, player: Player, total: int) -> Wager:
    added, said = total - player.bet, action.verb
    out = Wager(RAISE if betting.price else BET, added)
    misnamed = said is not out.verb and said is not BET_OR_RAISE and said is not ALL_IN
    if misnamed and not betting.may_be_completed():
        what = "raises with no bet to raise, which is a bet of"
        if betting.price:
            what = "bets facing a bet, which is a raise to"
        message = Words("{name} {} {chips}.", player.name, what, total)
        out.report(Code.MISNAMED_ACTION, action.line, message, player.name, WARNING)
    if added > player.stack:
        whole = edits.as_total(action, player.bet + player.stack)
        _over_stack(out, betting, action, player, whole)
    elif not (
        _figures_disagree(out, betting, action, player, total)
        or _false_all_in(out, betting, action, player)
        or _barred(out, betting, action, player, total)
        or _wrong_size(out, betting, action, player, total)
    ):
        _keeps_no_chip(out, betting, action, player)
    out.added = max(added, 0)
    return out


def _figures_disagree(
    out: Wager, betting: BettingRound, action: Action, player: Player, total: int
) -> bool:
    by, price, added = action.by, betting.price, action.added
    if added is not None and player.bet + added != total:
        message = Words(
            "{name} adds {chips} to make {chips}, but had {chips} in, and that makes {chips}.",
            player.name,
            added,
            total,
            player.bet,
            player.bet + added,
        )
        meant = [edits.as_total(action, player.bet + added), edits.as_total(action, total)]
        out.report(Code.AMOUNT_MISMATCH, action.line, message, player.name, meant=meant)
        return True
    if by is None or price + by == total:
        return False
    # After a short all-in or a short blind, sites measure the rise from either price.
    if total - by in (betting.top_bet_against(player), betting.whole_price) and total > by:
        if betting.fixed or not betting.raises:
            return False
    message = Words(
        "{name} raises by {chips} to {chips}, but the bet was {chips}, and {chips} more makes "
        "{chips}.",
        player.name,
        by,
        total,
        price,
        by,
        price + by,
    )
    meant = [edits.as_total(action, price + by)]
    fault = out.report(Code.AMOUNT_MISMATCH, action.line, message, player.name, meant=meant)
    _reread_last_bet(fault, betting, action, total - by)
    return True


def _barred(out: Wager, betting: BettingRound, action: Action, player: Player, total: int) -> bool:
    why: Text
    capped = betting.capped()
    if (not capped and betting.open_to(player)) or not betting.can_be_answered(player):
        return False
    only = Words("They may only call {chips} or fold.", betting.to_call(player))
    if capped:
        code = Code.RAISE_CAP
        cap = counted(betting.hand.rules.raise_cap or 0, "raise")
        why = Words("the round is capped at one bet and {}", cap)
    elif player.barred:
        code, why = Code.RAISE_NOT_OPEN, "they have given up the right to raise"
    else:
        code = Code.RAISE_NOT_OPEN
        why = Words(
            "the price has risen only {chips} since they acted, and a full raise is "
            "{chips}, so the betting is not reopened",
            betting.price - player.acted_at,
            betting.increment,
        )
    message = Words("{name} raises to {chips}, but {}. {}", player.name, total, why, only)
    meant = [edits.as_verb(action, CALL), edits.as_verb(action, FOLD)]
    out.report(code, action.line, message, player.name, meant=meant)
    return True


def _wrong_size(
    out: Wager, betting: BettingRound, action: Action, player: Player, total: int
) -> bool:
    least, most = betting.least_total(), betting.greatest_total(player)
    all_in, larger = player.bet + player.stack, betting.larger_total()
    if total <= most and (total >= least or total == all_in):
        return False
    if larger and total == min(larger, all_in):
        return False
    if total > betting.price and not betting.can_be_answered(player):
        return False
    if betting.price < total < least and (
        betting.lowers_minimum(player, total) or _may_be_all_in(out, betting, action, player)
    ):
        return False
    legal = least if total < least else most
    meant = [edits.as_total(action, min(legal, all_in))]
    if least < legal:
        meant.append(edits.as_total(action, least))
    if larger:
        meant.append(edits.as_total(action, min(larger, all_in)))
    # At a live table, half a raise or more is never a call.
    is_half = 2 * (total - betting.price) >= least - betting.price
    if total < least and betting.price and not (is_half and betting.hand.record.kept_by_a_dealer):
        meant.append(edits.as_verb(action, CALL))
    if total < least or betting.pot_limit:
        meant.append(edits.as_total(action, all_in))
    code = Code.BET_TOO_SMALL if total < least else Code.BET_TOO_LARGE
    did = Words("{} {chips}", "raises to" if betting.price else "bets", total)
    message = Words(
        "{name} {}, but {}.", player.name, did, _the_limit(betting, player, legal, total > most)
    )
    fault = out.report(code, action.line, message, player.name, meant=meant)
    fault.wrong_size = (action, least)
    return True


def _the_limit(betting: BettingRound, player: Player, legal: int, too_large: bool) -> Text:
    limit, price = chips(legal), chips(betting.price)
    increment = chips(betting.increment)
    if betting.fixed:
        larger = betting.larger_total()
        when = " with a pair showing" if betting.may_double else ""
        other = Words(", or {chips}{}", larger, when) if larger else ""
        return Words("in this round the limit is {}, so it must be {}{}", increment, limit, other)
    if too_large and betting.most_bet:
        if legal == betting.most_bet:
            return Words("the greatest bet is {}", limit)
        most = chips(betting.most_bet)
        return Words("the greatest raise is to {}: the bet of {} and {} more", limit, price, most)
    if not betting.price:
        return Words("the {} is {}", "pot limit" if too_large else "least bet", limit)
    if too_large:
        pot = chips(betting.pot_after_call(player))
        return Words(
            "the pot limit is {}: the bet of {} and the pot of {} after calling", limit, price, pot
        )
    if betting.may_be_completed():
        return Words("the bring-in must be completed to at least {}", limit)
    return Words(
        "the least raise is to {}: the bet of {} and a full raise of {}", limit, price, increment
    )


def _over_stack(
    out: Wager, betting: BettingRound, action: Action, player: Player, legal: Edit
) -> None:
    has: Text = "has only"
    cap, stack = betting.hand.stakes.cap, player.seat.stack
    if cap is not None and (stack is None or stack > cap):
        has = Words("under the cap of {chips} may put in only", cap)
    message = Words(
        "{name} puts in {chips}, but {} {chips}.", player.name, out.added, has, player.stack
    )
    meant = [legal, edits.stack_unknown(player.name)]
    fault = out.report(Code.OVER_STACK, action.line, message, player.name, meant=meant)
    least = betting.least_total()
    if player.bet + out.added > betting.price and least < player.bet + player.stack:
        fault.meant.append(edits.as_total(action, least))
        fault.wrong_size = (action, least)


def _false_all_in(out: Wager, betting: BettingRound, action: Action, player: Player) -> bool:
    added = out.added
    if not action.all_in or added == player.stack or not player.counted:
        return False
    covers = betting.hand.conventions.all_in_covers
    if covers and betting.covers_everyone(player, player.bet + added):
        return False
    message = Words(
        "{name} is logged all-in for {chips}, but has {chips} behind.",
        player.name,
        added,
        player.stack - added,
    )
    meant = [
        edits.instead(action, Action(action.line, player.name, ALL_IN, all_in=True)),
        edits.stack_unknown(player.name),
    ]
    out.report(Code.AMOUNT_MISMATCH, action.line, message, player.name, meant=meant)
    return True


def _may_be_all_in(out: Wager, betting: BettingRound, action: Action, player: Player) -> bool:
    """A short amount is right if it was the last of a stack that nobody counted."""
    if player.counted:
        return False
    if not action.all_in:
        hand = betting.hand
        if hand.conventions.from_memory or hand.ahead.acts_after(player.name, action):
            return False
        message = Words(
            "{name} puts in only {chips}, which is right only if they are all-in. Their "
            "stack is not known.",
            player.name,
            out.added,
        )
        out.report(Code.UNVERIFIED_AMOUNTS, action.line, message, player.name, WARNING)
    out.last_chips = True
    return True


def _keeps_no_chip(out: Wager, betting: BettingRound, action: Action, player: Player) -> None:
    if betting.must_keep and (out.added == player.stack or action.all_in or out.last_chips):
        buying_the_river.report_all_in(out, action, betting.name)


def _unknown_all_in(betting: BettingRound, action: Action, player: Player) -> Wager:
    """It may be a call or a raise, so everyone else may act again, and need not."""
    owed = betting.to_call(player)
    out = Wager(CALL, owed) if owed else Wager(BET, betting.least_total() - player.bet)
    message = Words(
        "{name} is all-in with a stack that is not known, so the money is unchecked.", player.name
    )
    out.report(Code.UNVERIFIED_AMOUNTS, action.line, message, player.name, NOTE)
    _keeps_no_chip(out, betting, action, player)
    out.amounts_unknown = out.may_reopen = True
    out.money_in_doubt = action.line
    return out
