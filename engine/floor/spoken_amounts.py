"""Words that leave the amount open: "five" for five hundred, and "same bet"."""

# Not compiled: few hands need it.

from typing import Final

from handaudit.engine.core.money import UNIT
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.record.spoken import Gesture

_LEFT_UNSAID: Final = (100, 1_000, 100_000, 1_000_000)
_FAR_TOO_SMALL: Final = 10
"""A figure is not meant as it stands if the bet is at least this many times as much."""


def figure_meant(betting: BettingRound, gesture: Gesture, player: Player) -> tuple[int, str] | None:
    """The total that a figure is short for, and why; or None if it is taken as it was said."""
    said, least = gesture.amount, betting.price or betting.least_total()
    if said is None or said >= min(least, player.bet + player.stack, 1_000 * UNIT):
        return None
    legal = [
        said * scale for scale in _LEFT_UNSAID if _is_legal(betting, gesture, player, said * scale)
    ]
    if gesture.pushed == said or not legal:
        return None
    if gesture.pushed is not None and len(gesture.chips) != 1:
        if player.bet + gesture.pushed in legal:
            return player.bet + gesture.pushed, "the chips show what the figure means"
    if within := [total for total in legal if total <= betting.hand.pot]:
        return within[-1], "the figure is the most that it can mean within the pot"
    if said * _FAR_TOO_SMALL <= least:
        return legal[0], "the figure is the least that it can legally mean"
    return None


def _is_legal(betting: BettingRound, gesture: Gesture, player: Player, total: int) -> bool:
    if total == betting.price:
        return not gesture.said
    sizes = betting.choices(player).raises
    return sizes is not None and sizes[0] <= total <= (sizes[1] or total)


def last_bet(hand: HandState) -> int:
    """What was called in the last round that had a bet, or 0."""
    bets = [max(collection.bets) for collection in hand.collections]
    return next((bet for bet in reversed(bets) if bet), 0)
