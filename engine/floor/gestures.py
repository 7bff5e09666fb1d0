"""The action that words and chips amount to, by the Poker TDA's rules."""

# Not compiled: few hands need it.

from typing import Final, NamedTuple

from handaudit.engine.core.citations import Tda
from handaudit.engine.core.words import Text, Words
from handaudit.engine.floor.spoken_amounts import figure_meant, last_bet
from handaudit.engine.judging.playback import Playback, is_substantial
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
from handaudit.engine.record.spoken import EVERY_CHIP, SAME_BET, Gesture, Ruling, WholeBoard

_BINDS: Final = "what is said in turn binds"


class Deemed(NamedTuple):
    """The action that a gesture amounts to, with the reason and the rules."""

    action: Action | None
    """It is None for a check facing a bet, which leaves the player still to act."""
    why: Text
    rules: tuple[Tda, ...]
    may_forfeit: bool = False
    """It is a short call, which the floor may let the player give up."""


def pulled_back(gesture: Gesture, player: Player) -> int:
    return player.bet if gesture.pulled == EVERY_CHIP else gesture.pulled


def chips_added(gesture: Gesture, player: Player) -> int | None:
    """What was pushed, less what was pulled back; None if no chips moved."""
    if gesture.pushed is None and not gesture.pulled:
        return None
    return (gesture.pushed or 0) - pulled_back(gesture, player)


def deem(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    said, line, name = gesture.said, gesture.line, player.name
    if said == FOLD:
        return Deemed(Action(line, name, FOLD), _BINDS, (Tda.WAYS_TO_BET,))
    if said == CHECK and betting.to_call(player):
        why = "a check facing a bet leaves a call or a fold, and no raise"
        return Deemed(None, why, (Tda.INVALID_DECLARATIONS,))
    if said == CHECK:
        return Deemed(Action(line, name, CHECK), _BINDS, (Tda.WAYS_TO_BET,))
    if said == CALL and not betting.to_call(player):
        why = "there is nothing to call"
        return Deemed(Action(line, name, CHECK), why, (Tda.INVALID_DECLARATIONS,))
    if said == CALL:
        why = "a spoken call is for the full amount"
        return _call(betting, gesture, player, why, Tda.SHORT_CALLS)
    if said == ALL_IN and not player.stack_known:
        return Deemed(Action(line, name, ALL_IN, all_in=True), _BINDS, (Tda.WAYS_TO_BET,))
    if said == SAME_BET and gesture.amount is None:
        return _same_bet(betting, gesture, player)
    if said != ALL_IN and (meant := figure_meant(betting, gesture, player)) is not None:
        total, why = meant
        if total == betting.price:
            return _call(betting, gesture, player, why, Tda.UNCLEAR_FIGURE)
        return _raise(betting, gesture, player, total, why, Tda.UNCLEAR_FIGURE)
    if said and said != SAME_BET:
        return _declared(betting, gesture, player)
    return _in_silence(betting, gesture, player)


def _same_bet(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    if betting.price:
        return _call(betting, gesture, player, "the same bet is the one that is out already")
    why = "the same bet is that of the last round that had one"
    return _raise(betting, gesture, player, last_bet(betting.hand), why)


def _declared(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    left_in = player.bet - pulled_back(gesture, player)
    if gesture.said == ALL_IN:
        total, why, rule = player.bet + player.stack, _BINDS, Tda.WAYS_TO_BET
    elif gesture.said == "pot" and betting.pot_limit:
        why = "a spoken pot is the pot limit"
        total, rule = betting.greatest_total(player), Tda.POT_LIMIT
    elif gesture.amount is not None:
        why = "a spoken amount is the total for the round"
        total, rule = gesture.amount, Tda.SPOKEN_TOTAL
    elif len(gesture.chips) == 1:
        why = "with a raise declared, one chip is the most that it allows"
        total, rule = left_in + gesture.chips[0], Tda.ONE_LARGE_CHIP
    elif gesture.pushed is not None:
        total, why, rule = left_in + gesture.pushed, "the raise was declared", Tda.RAISE_AMOUNTS
    elif gesture.said == "pot":
        why = "outside pot-limit, a spoken pot binds only to the least bet or raise"
        total, rule = 0, Tda.POT_SAID_IN_NO_LIMIT
    else:
        why = "a declared bet or raise is at least the least one"
        total, rule = 0, Tda.RAISE_AMOUNTS if betting.price else Tda.INVALID_DECLARATIONS
    return _raise(betting, gesture, player, total, why, rule)


def _in_silence(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    spoken = gesture.amount is not None
    left_in = player.bet - pulled_back(gesture, player)
    # Once some of an earlier bet is pulled back and some is left, only the total counts.
    chips = () if spoken or (gesture.pulled and left_in) else gesture.chips
    total = left_in + (gesture.pushed or 0) if gesture.amount is None else gesture.amount
    added_to = [Tda.EARLIER_CHIPS] if player.bet and not spoken else []
    if not betting.price and len(chips) == 1:
        why = "with no bet to call, one chip is a bet of it"
        return _raise(betting, gesture, player, total, why, Tda.ONE_LARGE_CHIP)
    if not betting.price:
        return _raise(betting, gesture, player, total, "it opens the betting", Tda.WAYS_TO_BET)
    if total - player.bet < betting.to_call(player):
        return _short_call(betting, gesture, player)
    if total <= betting.price:
        return _call(betting, gesture, player, "it is the amount of the call", Tda.WAYS_TO_BET)
    if len(chips) == 1:
        why = "one chip in silence is a call"
        return _call(betting, gesture, player, why, Tda.ONE_LARGE_CHIP, *added_to)
    if chips and total - min(chips) < betting.price:
        why = "without one of the smallest chips there would be too little to call"
        return _call(betting, gesture, player, why, Tda.SEVERAL_CHIPS, *added_to)
    if total >= player.bet + player.stack:
        why = "a player's last chips are all-in"
        return _raise(betting, gesture, player, total, why, Tda.SEVERAL_CHIPS)
    rules = [Tda.AMOUNT_SAID_ALONE] if spoken else []
    rules += [Tda.SEVERAL_CHIPS if chips else Tda.RAISE_AMOUNTS, *added_to]
    if is_half_a_raise(betting, total):
        return _raise(betting, gesture, player, total, "it is half a least raise or more", *rules)
    return _call(betting, gesture, player, "it is under half a least raise", *rules)


def _short_call(betting: BettingRound, gesture: Gesture, player: Player) -> Deemed:
    if gesture.pulled:
        why = "pulling chips back binds a player to call or raise"
        return _call(betting, gesture, player, why, Tda.EARLIER_CHIPS)
    made_up, why = must_make_up(betting)
    return _call(betting, gesture, player, why, Tda.SHORT_CALLS)._replace(may_forfeit=not made_up)


def chips_to_forfeit(betting: BettingRound, gesture: Gesture, player: Player) -> int:
    """One chip is taken for a call of the last bet that it covers, and its change is not lost."""
    pushed = gesture.pushed or 0
    bets = [betting.opening_price, *(other.bet for other in betting.hand.players)]
    calls = [bet - player.bet for bet in bets if 0 < bet - player.bet <= pushed]
    return max(calls, default=pushed) if len(gesture.chips) == 1 else pushed


def is_half_a_raise(betting: BettingRound, total: int) -> bool:
    return 2 * (total - betting.price) >= betting.least_total() - betting.price


def must_make_up(betting: BettingRound) -> tuple[bool, str]:
    """Whether a short call is made up with no choice, and why."""
    if betting.players == 2:
        return True, "a short call heads-up is made up"
    if betting.raises <= (0 if betting.opening_price else 1):
        return True, "a short call of the round's opening bet is made up"
    return False, "a short call of a raise is made up, unless the floor lets it be forfeited"


def _call(
    betting: BettingRound, gesture: Gesture, player: Player, why: Text, *rules: Tda
) -> Deemed:
    owed = betting.to_call(player)
    if player.bet + owed > betting.most_to_put(player):
        why = "a player may not go all-in for a card"
        return Deemed(Action(gesture.line, player.name, FOLD), why, ())
    return Deemed(Action(gesture.line, player.name, CALL if owed else CHECK), why, rules)


def _raise(
    betting: BettingRound, gesture: Gesture, player: Player, total: int, why: Text, *rules: Tda
) -> Deemed:
    sizes = betting.choices(player).raises
    if sizes is None:
        if player.bet + player.stack > betting.price and betting.can_be_answered(player):
            why = Words("the betting is not open to {name}", player.name)
            rules = (Tda.RAISE_CAP if betting.capped() else player.barred or Tda.REOPENING,)
        return _call(betting, gesture, player, why, *rules)
    least, most = sizes
    if most is not None and total > most and most < player.bet + player.stack:
        why, rules = Words("{}, and the limit is {chips}", why, most), (*rules, Tda.WRONG_BETS)
    elif 0 < total < least:
        why = Words("{}, and the least is {chips}", why, least)
    total = max(least, total if most is None else min(total, most))
    return Deemed(
        Action(gesture.line, player.name, RAISE if betting.price else BET, to=total), why, rules
    )


def was_played_at(hand: Playback, shown: int, action: Action, gesture: Gesture) -> bool:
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
