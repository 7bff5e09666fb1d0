"""Each net in the real hands against the next hand's stacks, which the site worked out itself.

This tests the readers, and shares nothing with the product's own, more cautious, comparison.
"""

import re
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

import pytest

from handaudit.engine.core.money import UNIT
from handaudit.engine.record.hand_record import POOLED
from handaudit.engine.record.seating import button_of, is_between
from handaudit.parsers import audit_file

pytestmark = [pytest.mark.corpus, pytest.mark.slow]
SITES = (
    *("888", "coinpoker", "ggpoker", "ignition", "ipoker", "ohh", "partypoker", "phh"),
    *("pokernow", "pokerstars", "winamax", "wpn"),
)
# One player at 888poker starts a hand an ante short, and no line of either hand says why.
LOST_BY_THE_SITE = {"888": 1}
# Fast-fold games deal each hand to new players, so they have nothing to carry over.
FAST_FOLD = re.compile(r"Zoom|Zone ?Poker|RushAndCash|Snap Poker")


class Carried(NamedTuple):
    """One player at the end of a hand, and at the start of the next."""

    player: object
    ended: int
    starts: int

    @property
    def change(self):
        return self.starts - self.ended


def tables_in(folder):
    tables = defaultdict(dict)
    for audit in audit_file(folder):
        record = audit.record
        if record.started and record.table and not FAST_FOLD.search(record.text[:200]):
            # CoinPoker gives many tables one name, and tells them apart in the hand's number.
            table = record.number[:-4] if record.site == "coinpoker" else record.table
            where = (record.site, table, record.tournament, record.stakes.structure)
            if audit.verdict == "valid":
                tables[where].setdefault(record.identity, audit)
    for table in tables.values():
        yield sorted(table.values(), key=lambda a: (a.record.started, a.record.number.zfill(30)))


def follows(before, after):
    """The next hand starts soon, with the button on the next player."""
    if after.record.started - before.record.started > timedelta(minutes=5):
        return False
    if not before.record.played.has_button or entrants_are_numbered(before.record):
        return True
    first, last = button_of(before.record), button_of(after.record)
    seats = {player.seat.number for player in before.players}
    seats &= {player.seat.number for player in after.players}
    return first != last and not any(is_between(first, seat, last) for seat in seats)


def entrants_are_numbered(record):
    return record.site == "ignition" and record.tournament is not None


def who(record, seat):
    if entrants_are_numbered(record):
        return record.line_text(seat.line).partition(":")[0]
    return seat.number, seat.key


def carried_over(before, after):
    starts = {who(after.record, seat): seat.stack for seat in after.record.seats}
    for player in before.players:
        stack = starts.get(who(before.record, player.seat))
        if None not in (stack, player.seat.stack, player.net):
            yield Carried(player, player.seat.stack + player.net, stack)


def usual_explanation(before, one):
    """Why a player's stack is what it is, where that is an everyday thing, and else None."""
    record, player, change = before.record, one.player, one.change
    big_blind = record.stakes.big_blind or record.stakes.small_bet
    in_cash = record.tournament is None
    round_sum = 10 * big_blind if in_cash else 100 * UNIT
    if not change:
        return "carries over"
    if not one.ended:
        return "bought more"
    if change > 0 and (one.starts % round_sum == 0 or change % round_sum == 0):
        return "bought more"
    if change > 0 and in_cash and not player.won and not player.beside_pot:
        if one.starts % big_blind == 0 or change >= 2 * big_blind:
            return "bought more"
    if any(move.key == player.seat.key and move.amount for move in record.after):
        return "bought more"
    if in_cash and not before.rake and 0 < -change <= player.won // 10:
        return "paid a rake that the log leaves out"
    if change > 0 and record.table.startswith("Hit&Run"):
        return "had a share of the chips of one who qualified"
    return None


def rare_explanation(before, one, everyone):
    """These could hide a misreading, so there must be few, and none where the house paid."""
    player = one.player
    if player.beside_pot or (before.house_money and player.won):
        return None
    if len([other for other in everyone if other.change]) > 1:
        return "played in a hand that is missing"
    if player.seat.key == POOLED:
        return "is another hidden player in the same seat"
    if one.change > 0 and before.record.tournament is None:
        return "bought an odd sum"
    return None


@pytest.mark.parametrize("site", SITES)
def test_each_net_carries_over_or_is_explained(corpus, site):
    usual, rare, unexplained = Counter(), Counter(), []
    for hands in tables_in(corpus / site):
        for before, after in pairwise(hands):
            everyone = list(carried_over(before, after)) if follows(before, after) else []
            for one in everyone:
                if why := usual_explanation(before, one):
                    usual[why] += 1
                elif why := rare_explanation(before, one, everyone):
                    rare[why] += 1
                else:
                    unexplained.append((before.record.number, one.player.name, one.change))
    print(site, dict(usual), dict(rare), unexplained)
    assert len(unexplained) <= LOST_BY_THE_SITE.get(site, 0), unexplained
    assert usual["carries over"] > max(1_000, 0.9 * usual.total())
    assert rare.total() <= usual.total() // 500
