"""Things that go wrong at a table, each put into a clean hand so that its ruling restores it.

Each takes one action of the hand, and gives the lines that stand in its place and how many of the
clean lines they do the work of; or None, where it cannot happen.
"""

import re
from typing import NamedTuple

from tests.support.dealer import Deal, Spot, Turn
from tests.support.nights import one_hand, random_game

_BLIND = re.compile(r": posts (small|big) blind")


class Moment(NamedTuple):
    deal: Deal
    index: int
    turn: Turn
    spot: Spot
    name: str
    verb: str
    figure: int

    @property
    def following(self):
        """The next action, if it is the next line."""
        later = self.deal.spots[self.index + 1 :][:1]
        return (
            moment(self.deal, self.index + 1) if later and later[0].at == self.spot.at + 1 else None
        )

    @property
    def line(self):
        return self.deal.lines[self.spot.at]

    @property
    def wagers(self):
        return self.verb in ("bets", "raises to")


def moment(deal, index):
    spot = deal.spots[index]
    name, verb, figure = re.match(r"(.*): (raises to|\w+) ?(\d*)", deal.lines[spot.at]).groups()
    return Moment(deal, index, deal.turns[index], spot, name, verb, int(figure or 0))


def _wrong_size(rng, now, total):
    """Some of the players behind may call the wrong figure, or fold."""
    lines, then = [f"{now.name}: {now.verb} {total}"], now.following
    while then and then.verb in ("calls", "folds") and rng.random() < 0.7:
        if then.spot.bet + then.spot.stack <= max(total, now.figure):
            break
        lines.append(f"{then.name}: calls {total - then.spot.bet}" if then.figure else then.line)
        then = then.following
    return lines, len(lines)


def under_raise(rng, now):
    if now.wagers and now.spot.price + 1 < now.figure == now.turn.raises[0]:
        if "all-in" not in now.line:
            return _wrong_size(rng, now, rng.randint(now.spot.price + 1, now.figure - 1))
    return None


def over_the_limit(rng, now):
    reach = now.spot.bet + now.spot.stack - 2
    if now.wagers and now.figure == now.spot.most < reach:
        return _wrong_size(rng, now, rng.randint(now.figure + 1, min(reach, 2 * now.figure)))
    return None


def short_call(rng, now):
    # Against nothing but a short blind, it is enough to match what was posted.
    short_blind = now.spot.bar == "no chips" and now.spot.price == now.deal.game.big_blind
    if now.verb == "calls" and now.figure > 1 and not short_blind:
        return [f"{now.name}: calls {rng.randint(1, now.figure - 1)}"], 1
    return None


def barred_raise(rng, now):
    total = 3 * now.spot.price
    if now.verb == "calls" and now.spot.bar in ("raise-cap", "raise-not-open"):
        total = min(total, now.spot.most)
        if total + 1 < now.spot.bet + now.spot.stack:
            return [f"{now.name}: raises to {total}"], 1
    return None


def more_than_the_stack(rng, now):
    if now.wagers and "all-in" in now.line and now.deal.game.structure == "no-limit":
        return [f"{now.name}: {now.verb} {now.figure + rng.randint(1, 30)}"], 1
    return None


def check_facing_a_bet(rng, now):
    return ([f"{now.name}: checks"], 0) if now.turn.to_call and not now.wagers else None


def out_of_turn(rng, now):
    """The early action binds, or is freed by a bet, and either way is written again."""
    then = now.following
    if then is None or then.spot.stack <= now.spot.price:
        return None
    early = then.line
    if now.wagers and then.verb not in ("folds", "declines"):
        early = f"{then.name}: {'calls' if now.spot.price > then.spot.bet else 'checks'}"
    return [early], 0


def passed_over(rng, now):
    """Two players put in chips behind one who would have folded."""
    one = now.following
    two = one and one.following
    if now.verb == "folds" and two and one.figure and two.figure and len(now.deal.board) < 4:
        return [one.line, two.line], 3
    return None


def _street_after(now):
    line = now.deal.lines[now.spot.at + 1]
    return line.split() if line.startswith(("flop ", "turn ", "river ")) else None


def early_card(rng, now):
    street = _street_after(now)
    if street is None:
        return None
    cards = street[1:] if rng.random() < 0.3 else now.deal.deck[: len(street) - 1]
    return [" ".join([street[0], *cards])], 0


def four_card_flop(rng, now):
    street = _street_after(now)
    if street is None or street[0] != "flop":
        return None
    return [now.line, " ".join(["flop", now.deal.deck[0], *street[1:]])], 2


def three_hole_cards(rng, now):
    player = next(p for p in now.deal.players if p.name == now.name)
    if now.index or any(line.startswith(f"{now.name}: dealt") for line in now.deal.lines):
        return None
    return [f"{now.name}: dealt {' '.join(player.cards)} {now.deal.deck[0]}"], None


def one_card_twice(rng, now):
    street = _street_after(now)
    if street is None or street[0] == "flop":
        return None
    return [now.line, f"{street[0]} {now.deal.board[0]}"], None


def all_in_for_a_card(rng, now):
    if not now.turn.can_call:
        return [f"{now.name}: all-in"], 0
    return None


IRREGULARITIES = (
    *(under_raise, over_the_limit, short_call, barred_raise, more_than_the_stack),
    *(check_facing_a_bet, out_of_turn, passed_over, early_card, four_card_flop),
    *(three_hole_cards, one_card_twice, all_in_for_a_card),
)


class Faulty(NamedTuple):
    """`so_far` stops at the last fault, and `rest` is what the clean hand has after it."""

    clean: list
    so_far: list
    rest: list


def faulty_hands(rng, count, buying=False, fluffer=False, tangled=False):
    """Hands with one irregularity, or a few close together. Half leave their blinds out.

    Only a `tangled` hand plays on from one that leaves it unclear whose turn it is.
    """
    while count:
        clean, deal = one_hand(rng, random_game(rng, buying=buying), fluffer)
        start, first = len(clean) - len(deal.lines), rng.randrange(len(deal.spots) or 1)
        so_far, at = [], 0
        for index in range(first, min(first + rng.choice([1, 4]), len(deal.spots))):
            now = moment(deal, index)
            cases = [case for one in IRREGULARITIES if (case := one(rng, now))]
            if cases and start + now.spot.at >= at:
                wrong, replaced = rng.choice(cases)
                so_far += [*clean[at : start + now.spot.at], *wrong]
                at = start + now.spot.at + (replaced or 0)
                if not (tangled or replaced == len(wrong)):
                    break
        if so_far:
            parts = [clean, so_far, clean[at:]]
            if rng.random() < 0.5:
                parts = [[line for line in part if not _BLIND.search(line)] for part in parts]
            count -= 1
            yield Faulty(*parts)
