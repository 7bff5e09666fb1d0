"""The action that words and chips amount to, by the Poker TDA's rules."""

from typing import NamedTuple

from handaudit.engine.core.words import Text, Words
from handaudit.engine.judging.hand import Hand, is_substantial
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    Action,
    Award,
    Board,
)
from handaudit.engine.record.spoken import Gesture, Ruling, WholeBoard


class Deemed(NamedTuple):
    """The action that a gesture amounts to, with the reason and the rule."""

    action: Action | None
    """It is None for a check facing a bet, which leaves the player still to act."""
    why: Text
    rule: str
    may_forfeit: bool = False
    """It is a short call, which the floor may let the player give up."""


def deem(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    said, line, name = gesture.said, gesture.line, player.name
    if said == FOLD:
        return Deemed(Action(line, name, FOLD), "what is said in turn binds", "40")
    if said == CHECK and betting.to_call(player):
        return Deemed(None, "a check facing a bet leaves a call or a fold, and no raise", "55")
    if said == CHECK or (said == CALL and not betting.to_call(player)):
        why = "what is said in turn binds" if said == CHECK else "there is nothing to call"
        return Deemed(Action(line, name, CHECK), why, "40" if said == CHECK else "55")
    if said == CALL:
        return _call(betting, gesture, player, "a spoken call is for the full amount", "51")
    if said == ALL_IN and not player.stack_known:
        return Deemed(Action(line, name, ALL_IN, all_in=True), "what is said in turn binds", "40")
    if said:
        return _declared(betting, gesture, player)
    return _in_silence(betting, gesture, player)


def _declared(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    if gesture.said == ALL_IN:
        total, why, rule = player.bet + player.stack, "what is said in turn binds", "40"
    elif gesture.said == "pot" and betting.pot_limit:
        total, why, rule = betting.greatest_total(player), "a spoken pot is the pot limit", "54"
    elif gesture.amount is not None:
        total, why, rule = gesture.amount, "a spoken amount is the total for the round", "43-B"
    elif len(gesture.chips) == 1:
        why = "with a raise declared, one chip is the most that it allows"
        total, rule = player.bet + gesture.chips[0], "44"
    elif gesture.pushed is not None:
        total, why, rule = player.bet + gesture.pushed, "the raise was declared", "43"
    else:
        why = "a declared bet or raise is at least the least one"
        total, rule = 0, "43" if betting.price else "55"
    return _raise(betting, gesture, player, total, why, rule)


def _in_silence(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    spoken = gesture.amount is not None
    chips = () if spoken else gesture.chips
    total = player.bet + (gesture.pushed or 0) if gesture.amount is None else gesture.amount
    pushed, owed = total - player.bet, betting.price - player.bet
    added_to = ", 46" if player.bet and not spoken else ""
    if not betting.price and len(chips) == 1:
        why = "with no bet to call, one chip is a bet of it"
        return _raise(betting, gesture, player, total, why, "44")
    if not betting.price:
        return _raise(betting, gesture, player, total, "it opens the betting", "40")
    if pushed < betting.to_call(player):
        made_up, why = must_make_up(betting)
        return _call(betting, gesture, player, why, "51")._replace(may_forfeit=not made_up)
    if pushed <= owed:
        return _call(betting, gesture, player, "it is the amount of the call", "40")
    if len(chips) == 1:
        return _call(betting, gesture, player, "one chip in silence is a call", f"44{added_to}")
    if chips and pushed - min(chips) < owed:
        why = "without one of the smallest chips there would be too little to call"
        return _call(betting, gesture, player, why, f"45{added_to}")
    rule = "40-C, 43" if spoken else "43"
    rule = ("45" if chips else rule) + added_to
    if pushed >= player.stack:
        return _raise(betting, gesture, player, total, "a player's last chips are all-in", "45")
    if is_half_a_raise(betting, total):
        return _raise(betting, gesture, player, total, "it is half a least raise or more", rule)
    return _call(betting, gesture, player, "it is under half a least raise", rule)


def is_half_a_raise(betting: BettingRound, total: int) -> bool:
    return 2 * (total - betting.price) >= betting.least_total() - betting.price


def must_make_up(betting: BettingRound) -> tuple[bool, str]:
    """Whether a short call is made up with no choice, and why."""
    if betting.players == 2:
        return True, "a short call heads-up is made up"
    if betting.raises <= (0 if betting.opening_price else 1):
        return True, "a short call of the round's opening bet is made up"
    return False, "a short call of a raise is made up, unless the floor lets it be forfeited"


def _call(betting: BettingRound, gesture: Gesture, player: Player, why: Text, rule: str) -> Deemed:
    owed = betting.to_call(player)
    if player.bet + owed > betting.most_to_put(player):
        why = "a player may not go all-in for a card"
        return Deemed(Action(gesture.line, player.name, FOLD), why, "")
    return Deemed(Action(gesture.line, player.name, CALL if owed else CHECK), why, rule)


def _raise(
    betting: BettingRound, gesture: Gesture, player: Player, total: int, why: Text, rule: str
) -> Deemed:
    sizes = betting.choices(player).raises
    if sizes is None:
        if player.bet + player.stack > betting.price and betting.can_be_answered(player):
            why = Words("the betting is not open to {name}", player.name)
            rule = "48" if betting.capped() else "47"
        return _call(betting, gesture, player, why, rule)
    least, most = sizes
    if most is not None and total > most and most < player.bet + player.stack:
        why, rule = Words("{}, and the limit is {chips}", why, most), f"{rule}, 52"
    elif 0 < total < least:
        why = Words("{}, and the least is {chips}", why, least)
    total = max(least, total if most is None else min(total, most))
    return Deemed(
        Action(gesture.line, player.name, RAISE if betting.price else BET, to=total), why, rule
    )


def was_played_at(hand: Hand, shown: int, action: Action, gesture: Gesture) -> bool:
    """Whether others matched the chips as they lay, until it was too late to put that right."""
    betting = hand.betting
    if action.to is None or shown == action.to or shown <= betting.price:
        return False
    short_of_the_pot = gesture.said == "pot" and shown < action.to
    amounts: list[int] = []
    for event in hand.to_come:
        if isinstance(event, (Board, WholeBoard, Award)):
            return any(amounts)
        if isinstance(event, Ruling):
            return False
        if isinstance(event, (Action, Gesture)):
            player = hand.state.by_name.get(event.player)
            chips = event.pushed if isinstance(event, Gesture) else event.added
            matches = player is not None and player.bet + (chips or 0) == shown
            if not matches and not (isinstance(event, Action) and event.verb is FOLD):
                return False
            amounts.append(shown if matches else 0)
            if short_of_the_pot and any(amounts) and is_substantial(amounts):
                return True
    return False
