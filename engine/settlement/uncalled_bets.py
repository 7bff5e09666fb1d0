"""At some sites an uncalled bet comes back as part of an award. It is not part of the pot."""

from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import Award, PotTotal, WonRecap
from handaudit.engine.settlement.claims import Claims


def take_out_of_the_awards(hand: HandState, claims: Claims) -> None:
    """An award that is too small to hold the bet is left negative, and so is found wrong."""
    if claims.refunds or not claims.awards:
        return
    for player in [player for player in hand.players if player.refund_due]:
        name, back = player.name, player.refund_due
        claims.uncalled[name] = back
        own = [award for award in claims.awards if award.player == name]
        own.sort(
            key=lambda award: (award.amount == back, (award.amount or 0) > back, award.pot or 0)
        )
        old = own[-1] if own else Award(claims.awards[-1].line, name, 0)
        rest = (old.amount or 0) - back
        left = [] if old.amount == back else [Award(old.line, name, rest, old.pot)]
        at = claims.awards.index(old) if own else len(claims.awards)
        claims.awards[at : at + 1] = left
        claims.recaps = [
            WonRecap(recap.line, name, recap.amount - back) if recap.player == name else recap
            for recap in claims.recaps
        ]
        if hand.conventions.uncalled_in_total:
            claims.totals = [PotTotal(total.line, total.amount - back) for total in claims.totals]
