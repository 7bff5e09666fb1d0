"""A tournament hand that was begun at the blinds of an earlier level."""

from dataclasses import replace

from handaudit.engine.core.citations import Tda
from handaudit.engine.core.words import Words
from handaudit.engine.floor.rulings.remedies import Due, Remedy, is_a_cash_game, only
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.playback import Playback
from handaudit.engine.record.events import ANTE, BIG_BLIND, SMALL_BLIND, Post
from handaudit.engine.record.hand_record import Stakes
from handaudit.engine.record.spoken import Decree, Ruling


def old_stakes(hand: Playback) -> Stakes | None:
    """The stakes that were posted, if the right players posted those of a lower level."""
    stakes, players = hand.record.stakes, hand.state.by_name
    if is_a_cash_game(hand):
        return None
    posts = [post for post in hand.state.ahead.posts if post.player in players]
    small, big = ([p for p in posts if p.kind is kind] for kind in (SMALL_BLIND, BIG_BLIND))
    if len(big) != 1 or len(small) > 1 or players[big[0].player].position != "BB":
        return None
    upper = big[0].amount or stakes.big_blind
    lower = (small[0].amount or stakes.small_blind) if small else min(stakes.small_blind, upper)
    if upper in (stakes.big_blind, players[big[0].player].seat.stack) or big[0].all_in:
        return None
    if upper > stakes.big_blind or lower > stakes.small_blind or lower > upper:
        return None
    antes = [post.amount for post in posts if post.kind is ANTE and post.amount]
    return replace(
        stakes,
        small_blind=lower,
        big_blind=upper,
        small_bet=stakes.small_bet * upper // stakes.big_blind,
        big_bet=stakes.big_bet * upper // stakes.big_blind,
        ante=max(antes) if antes else stakes.ante,
    )


def old_blinds_ruling(hand: Playback, line: int) -> Due | None:
    old = old_stakes(hand)
    if old is None:
        return None
    blinds = Words("The old blinds of {chips} and {chips}", old.small_blind, old.big_blind)
    if hand.is_under_way():
        sentence = Words("{} stand for this hand, as there has been substantial action", blinds)
        return only(sentence, Ruling(line, Decree.STANDS), Tda.OLD_BLINDS)
    faulty = [slip.finding.statement for slip in hand.slips if slip.at < 0]
    rulings = [
        Ruling(line, Decree.ACTION, post.player, Post(post.line, post.player, post.kind, None))
        for post in hand.state.ahead.posts
        if post.kind in (SMALL_BLIND, BIG_BLIND, ANTE) and post.statement in faulty
    ]
    sentence = Words("{} are made up, as there has been no substantial action", blinds)
    return Due([Remedy(cited(sentence, Tda.OLD_BLINDS), rulings)])
