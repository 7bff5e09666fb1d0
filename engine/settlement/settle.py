"""Settling a finished hand. Each player's winnings are entered, and the rest is returned."""

from handaudit.engine.core.cards import Cards
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.state import HandState
from handaudit.engine.settlement import pot_checks
from handaudit.engine.settlement.claims import Claims, PotJudgement
from handaudit.engine.settlement.payout import Payout
from handaudit.engine.settlement.pots import build_pots
from handaudit.engine.settlement.recaps import check_recaps
from handaudit.engine.settlement.showdown import Showdown


def settle(
    hand: HandState, cards: CardTracker, claims: Claims, saw_flop: bool, possible: list[Cards]
) -> PotJudgement:
    """`possible` are the only hands that a player can hold, if the variant limits them."""
    if hand.conventions.uncalled_in_awards:
        claims.take_out_uncalled_bets(hand)
    out = PotJudgement(build_pots(hand), claims)
    line = claims.first_payment() or hand.record.last_line()
    pot_checks.check_refunds(out, hand, claims)
    pot_checks.check_pot(out, hand, claims)
    Showdown(out, hand, cards, possible).decide(line)
    Payout(out, hand, claims, line).settle(saw_flop)
    check_recaps(out, hand, cards, claims)
    return out
