"""Buying the River: the turn and the river are each sold in a round of betting.

Its rounds are in `games.with_variant`. A purchase round is bet like any other, on these terms.
"""

# Not compiled: few hands need it.

from handaudit.engine.audit import Decision
from handaudit.engine.core.findings import Code
from handaudit.engine.core.words import Words
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import Action, Pip


def chips_to_keep(hand: HandState) -> int:
    """What a player must have left after paying for a card."""
    return 0 if hand.rules.purchase_all_in else hand.stakes.chip or 1


def returns_uncalled(hand: HandState) -> bool:
    """Otherwise a bet that nobody matches is the card's price, and stays in the pot."""
    return hand.rules.uncalled_purchase == "returned"


def denied_the_card(hand: HandState, index: int) -> list[Player]:
    """Where the house says so, those who were all-in before any card was on sale."""
    if hand.rules.all_in_gets_cards:
        return []
    before_sales = len(hand.collections) - sum(spec.purchase for spec in hand.game.rounds[:index])
    return [player for player in hand.players if 0 <= player.all_in_round < before_sales]


def report_all_in(out: Judgement, action: Action, street: str) -> None:
    message = Words(
        "{name} goes all-in for the {}. A player who cannot pay and keep a chip must "
        "decline the card.",
        action.player,
        street,
    )
    out.report(Code.PURCHASE_ALL_IN, action.line, message, action.player)


def judge_pips(
    hand: HandState, pips: list[Pip], decisions: list[Decision], last_round: int | None
) -> Judgement:
    """`last_round` is the one in which the hand ended, if it has."""
    out = Judgement()
    played = {(decision.seat, decision.street) for decision in decisions}
    for pip in pips:
        index = hand.game.round_named(pip.street) or 0
        player = hand.by_name.get(pip.player)
        if player is None or not (player.live or (player.seat.number, pip.street) in played):
            why = "was not in the hand"
        elif player.declined >> index & 1:
            why = "did not buy it"
        elif last_round is not None and index > last_round:
            why = "it was never on sale"
        else:
            continue
        message = Words("{name} puts a pip on the {}, but {}.", pip.player, pip.street, why)
        out.report(Code.WRONG_PIP, pip.line, message, pip.player)
    return out
