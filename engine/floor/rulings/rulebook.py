"""The ruling that the book gives for each fault."""

from collections.abc import Callable
from typing import Final

from handaudit.engine.core.citations import WSOP_SHORT_CALL, Tda
from handaudit.engine.core.findings import Code
from handaudit.engine.core.words import Words, chips
from handaudit.engine.floor.gestures import is_half_a_raise, must_make_up
from handaudit.engine.floor.rulings import card_rulings
from handaudit.engine.floor.rulings.old_blinds import old_blinds_ruling
from handaudit.engine.floor.rulings.remedies import Case, Due, Remedy, is_a_cash_game, only
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.playback import PlacedError, Playback
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BRING_IN,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Killed,
)
from handaudit.engine.record.spoken import Decree, Ruling


def ruling_for(hand: Playback, slip: PlacedError) -> Due | None:
    """The result is None where a fault has no remedy at the table."""
    if slip.finding.code is Code.WRONG_BLIND:
        return old_blinds_ruling(hand, slip.finding.line)
    case = _CASES.get(slip.finding.code)
    return None if case is None or slip.at < 0 else case(Case(hand, slip))


def _wrong_size(fault: Case) -> Due | None:
    betting, player = fault.betting, fault.then.state.by_name[fault.name]
    total, sizes = player.bet + fault.added, betting.choices(player).raises
    verb = RAISE if betting.price else BET
    what = Words(
        "{name}'s {} {chips}", fault.name, "raise to" if betting.price else "bet of", total
    )
    if fault.hand.moved_on(fault.at):
        return fault.stands(what, Tda.WRONG_BETS)
    if sizes is None:
        return only(Words("{} is a call", what), fault.becomes(CALL), Tda.RAISE_AMOUNTS)
    verbs = (e.verb for e in fault.hand.events[fault.at + 1 :] if isinstance(e, Action))
    called = next((one for one in verbs if one is not FOLD), None) in (CALL, CHECK_OR_CALL)
    callers = ", and so is every call of it" if called else ""
    if total > sizes[0]:
        most = sizes[1] or sizes[0]
        change = "cut back" if total > most else "made up"
        sentence = Words("{} is {} to {chips}{}", what, change, most, callers)
        rule = Tda.POT_PUT_RIGHT if betting.pot_limit else Tda.BET_PUT_RIGHT
        return only(sentence, fault.becomes(verb, most), rule)
    sentence = Words("{} is made up to {chips}{}", what, sizes[0], callers)
    made_up = fault.becomes(verb, sizes[0])
    rules = [Tda.RAISE_AMOUNTS if betting.price else Tda.BET_PUT_RIGHT]
    if called:
        rules = [Tda.RAISE_AMOUNTS, Tda.BET_PUT_RIGHT]
    if not betting.price or is_half_a_raise(betting, total):
        return only(sentence, made_up, *rules)
    sentence = Words('{} If "raise" was not said, it is a call.', cited(sentence, *rules))
    return Due([Remedy(sentence, [made_up])], (fault.becomes(CALL),))


def _wrong_call(fault: Case) -> Due:
    owed, added = fault.betting.to_call(fault.then.state.by_name[fault.name]), fault.added
    what = Words("{name}'s call of {chips}", fault.name, added)
    call = fault.becomes(CALL if owed else CHECK)
    if fault.hand.moved_on(fault.at):
        if added < owed and _is_made_up_late(fault, owed - added):
            why = "in a cash game, a short call is made up even after the showdown"
            sentence = Words("{} becomes {chips}: {} ({}).", what, owed, why, WSOP_SHORT_CALL)
            return Due([Remedy(sentence, [call])]).or_else(fault.ruling(Decree.STANDS))
        return fault.stands(what, Tda.BET_PUT_RIGHT).or_else(call)
    if added > owed:
        return only(Words("{} is a call of {chips}", what, owed), call)
    certain, why = must_make_up(fault.betting)
    if certain:
        return only(Words("{} becomes {chips}: {}", what, owed, why), call, Tda.SHORT_CALLS)
    return short_call(fault.line, fault.name, added, owed)


def _is_made_up_late(fault: Case, lacking: int) -> bool:
    return is_a_cash_game(fault.hand) and lacking <= fault.hand.state.by_name[fault.name].stack


def short_call(line: int, name: str, forfeit: int, owed: int) -> Due:
    call = Ruling(line, Decree.ACTION, name, Action(line, name, CALL))
    fold = Ruling(line, Decree.ACTION, name, Action(line, name, FOLD, forfeit))
    choices = [
        Remedy(Words("{name} makes the call up to {chips}.", name, owed), [call]),
        Remedy(Words("{name} folds, and forfeits {chips}.", name, forfeit), [fold]),
    ]
    preface = Words("{name} called a raise short, with others in, so the floor decides", name)
    return Due(choices, preface=cited(preface, Tda.FORFEITED_CALL))


def fold_after_pulling_back(line: int, name: str) -> Due:
    sentence = Words(
        "{name} pulled chips back facing a raise, and so may not fold, and calls", name
    )
    call = Ruling(line, Decree.ACTION, name, Action(line, name, CALL))
    return only(sentence, call, Tda.EARLIER_CHIPS)


def _illegal_check(fault: Case) -> Due | None:
    if any(isinstance(e, Killed) and e.player == fault.name for e in fault.hand.events):
        return None
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s check", fault.name)).or_else(fault.becomes(CALL))
    sentence = Words(
        "{name} checked facing a bet, and may now call or fold, but not raise", fault.name
    )
    due = only(sentence, fault.ruling(Decree.BACK_TO, fault.name), Tda.INVALID_DECLARATIONS)
    return due.or_else(fault.becomes(CALL), fault.becomes(FOLD))


def _barred_raise(fault: Case) -> Due:
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s raise", fault.name), Tda.BET_PUT_RIGHT)
    if fault.betting.capped():
        why, rule = "the round is capped", Tda.RAISE_CAP
    else:
        barred_by = fault.then.state.by_name[fault.name].barred
        why, rule = "the betting is not open to them", barred_by or Tda.REOPENING
    return only(
        Words("{name}'s raise is a call, as {}", fault.name, why), fault.becomes(CALL), rule
    )


def _over_stack(fault: Case) -> Due | None:
    if not isinstance(fault.event, Action):
        return None
    player, price = fault.then.state.by_name[fault.name], fault.then.betting.price
    total = player.bet + player.stack
    if player.seat.stack is None or player.seat.stack > player.paid + player.stack:
        sentence = Words(
            "{name} is in for {chips}, which is all that the cap allows", fault.name, total
        )
        if total <= price:
            return only(sentence, fault.becomes(CALL))
        return only(sentence, fault.becomes(RAISE if price else BET, total))
    stack = chips(player.stack)
    sentence = Words("{name} is all-in for the {} that they had", fault.name, stack)
    return only(sentence, fault.becomes(ALL_IN))


def _all_in_for_a_card(fault: Case) -> Due:
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s all-in", fault.name))
    sentence = Words("{name} may not go all-in for a card, and takes the chips back", fault.name)
    return only(sentence, fault.ruling(Decree.BACK_TO, fault.name)).or_else(fault.becomes(FOLD))


def _out_of_turn(fault: Case) -> Due | None:
    skipped = fault.then.due()
    if not isinstance(fault.event, Action) or skipped is None:
        return None
    early, name, verb = fault.event.player, skipped.name, fault.event.verb
    acts = [fault.becomes(one, name=name) for one in (CHECK, CALL, FOLD)]
    if fault.hand.moved_on(fault.at) or fault.hand.has_acted_since(name, fault.at):
        due = fault.stands(Words("{name}'s action out of turn", early), Tda.SKIPPED_PLAYER)
        return due.or_else(fault.ruling(Decree.DEAD, name), *acts)
    if fault.hand.has_substantial_action(since=fault.at):
        return _skipped(fault, name).or_else(fault.ruling(Decree.STANDS), *acts)
    heads_up = fault.then.state.live == 2
    rules = [] if heads_up else [Tda.EARLY_ACTION]
    if verb is FOLD:
        terms = Words("{name}'s fold binds", early)
    elif heads_up and verb is CHECK and not fault.betting.price:
        rules = [Tda.EARLY_CHECK_HEADS_UP]
        terms = Words("The check binds: if {name} bets, {name} may only call or fold", name, early)
    else:
        terms = Words(
            "{name} is held to it if {name} checks, calls or folds; if {name} bets or "
            "raises, {name} takes any chips back and has every choice",
            early,
            name,
            name,
            early,
        )
    sentence = Words(
        "{name} acted out of turn, and the action goes back to {name}. {}", early, name, terms
    )
    return only(sentence, fault.ruling(Decree.BACK_TO, name), *rules).or_else(*acts)


def _skipped(fault: Case, name: str) -> Due:
    sentences = {
        Decree.DEAD: "{name}'s hand is dead.",
        Decree.BACK_TO: "{name} keeps the hand and acts, and the others are held to their actions.",
        Decree.NO_RAISE: "{name} keeps the hand, but may not bet or raise.",
    }
    choices = [
        Remedy(Words(sentence, name), [fault.ruling(decree, name)])
        for decree, sentence in sentences.items()
    ]
    preface = Words(
        "There was substantial action behind {name}, so it binds, and the floor decides on "
        "{name}'s hand",
        name,
        name,
    )
    return Due(choices, preface=cited(preface, Tda.SKIPPED_PLAYER))


def _wrong_bring_in(fault: Case) -> Due | None:
    """Only a bring-in by the wrong player has a ruling of its own."""
    right, action = fault.then.due(), fault.event
    if right is None or not fault.betting.bring_in_due or not isinstance(action, Action):
        return None
    if fault.then.state.by_name[fault.name] in fault.betting.openers:
        return None
    if action.verb is not BRING_IN:
        return _out_of_turn(fault)
    back = fault.ruling(Decree.BACK_TO, right.name)
    if fault.hand.amounts_from(fault.at) or fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s bring-in", fault.name)).or_else(back)
    return only(Words("The bring-in is {name}'s, and not {name}'s", right.name, fault.name), back)


_CASES: Final[dict[Code, Callable[[Case], Due | None]]] = {
    Code.BET_TOO_SMALL: _wrong_size,
    Code.BET_TOO_LARGE: _wrong_size,
    Code.WRONG_CALL: _wrong_call,
    Code.ILLEGAL_CHECK: _illegal_check,
    Code.RAISE_CAP: _barred_raise,
    Code.RAISE_NOT_OPEN: _barred_raise,
    Code.OVER_STACK: _over_stack,
    Code.PURCHASE_ALL_IN: _all_in_for_a_card,
    Code.OUT_OF_TURN: _out_of_turn,
    Code.WRONG_OPENER: _out_of_turn,
    Code.WRONG_BRING_IN: _wrong_bring_in,
    Code.EARLY_CARD: card_rulings.early_card,
    Code.WRONG_CARD_COUNT: card_rulings.card_count,
    Code.DUPLICATE_CARD: card_rulings.card_twice,
    Code.CARD_MISMATCH: card_rulings.foreign_card,
}
