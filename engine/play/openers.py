"""Stud: the cards that are showing say who brings it in, and who opens each later street."""

# Not compiled: few hands need it.

from handaudit.engine.core.cards import LOW_RANK_OF, RANK_OF, SUIT_OF, Cards
from handaudit.engine.core.findings import Code
from handaudit.engine.core.game import Opener
from handaudit.engine.core.ranking import sets_value
from handaudit.engine.core.words import Words
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.judgement import TurnJudgement
from handaudit.engine.play.player import Player
from handaudit.engine.play.turns import meant_in_turn
from handaudit.engine.record import edits
from handaudit.engine.record.events import BRING_IN, CHECK, Action


def possible_openers(betting: BettingRound, cards: CardTracker) -> list[Player]:
    """Who may start the round: one player, unless cards are unseen or the house is not known.

    The duty of a player who is all-in passes to the left.
    """
    players = betting.hand.players
    unseen = [p for p in players if p.live and cards.up_cards(p.name, betting.index) is None]
    openers: list[Player] = []
    for player in [*_by_the_cards(betting, cards), *unseen]:
        ring = players[player.index :] + players[: player.index]
        able = next((other for other in ring if other.pending), None)
        if able is not None and able not in openers:
            openers.append(able)
    return openers


def _by_the_cards(betting: BettingRound, cards: CardTracker) -> list[Player]:
    """Those whose cards open, of the players whose cards are known."""
    hand = betting.hand
    showing: dict[Player, Cards] = {}
    for player in hand.players:
        if player.live and (up := cards.up_cards(player.name, betting.index)) is not None:
            showing[player] = up
    if not showing:
        return []
    lowball = hand.game.lowest_showing_opens
    rank_of = LOW_RANK_OF if lowball else RANK_OF

    def top_card(player: Player) -> int:
        return max(4 * rank_of[card] + SUIT_OF[card] for card in showing[player])

    if betting.spec.opener is Opener.BRING_IN:
        return [max(showing, key=top_card) if lowball else min(showing, key=top_card)]
    values = {player: sets_value([rank_of[card] for card in up]) for player, up in showing.items()}
    best = min(values.values()) if lowball else max(values.values())
    equal = [player for player, value in values.items() if value == best]
    by_suit = min(equal, key=top_card) if lowball else max(equal, key=top_card)
    rule = hand.rules.equal_boards
    if rule == "high_suit":
        return [by_suit]
    if rule == "high_suit_in_razz_too":
        return [max(equal, key=top_card)]
    if rule == "first_seat":
        return [equal[0]]
    return [equal[0], by_suit]


def pair_may_be_showing(betting: BettingRound, cards: CardTracker) -> bool:
    for player in betting.hand.players:
        up = cards.up_cards(player.name, betting.index)
        if player.live and (up is None or len({card[0] for card in up}) < len(up)):
            return True
    return False


def judge_wrong_opener(
    betting: BettingRound, cards: CardTracker, action: Action, player: Player
) -> TurnJudgement:
    out = TurnJudgement()
    out.excused = betting.yet_to_act(player)
    right, holder = betting.openers[0], _by_the_cards(betting, cards)[0]
    lowball = betting.hand.game.lowest_showing_opens
    theirs, own = (
        Words("{cards}", cards.up_cards(p.name, betting.index) or ()) for p in (holder, player)
    )
    if betting.bring_in_due:
        code, duty, missing = Code.WRONG_BRING_IN, "brings it in", BRING_IN
        did = "brings it in" if action.verb is BRING_IN else "acts first"
        best = "highest card" if lowball else "lowest card"
    else:
        code, duty, missing = Code.WRONG_OPENER, "opens", CHECK
        did = f"opens {betting.name}"
        best = "lowest hand" if lowball else "best hand"
    who = (
        f"and {duty}" if right is holder else Words("and is all-in, so {name} {}", right.name, duty)
    )
    message = Words(
        "{name} {}, showing {}, but {name} has the {} showing, {}, {}.",
        player.name,
        did,
        own,
        holder.name,
        best,
        theirs,
        who,
    )
    meant = meant_in_turn(betting, action, right)
    size = action.added if missing is BRING_IN and betting.hand.stakes.bring_in is None else None
    meant.append(edits.instead(action, Action(action.line, right.name, missing, size), action))
    out.report(code, action.line, message, player.name, meant=meant)
    return out
