"""Six-handed games between players of varied styles, honest or with a cheat. Ann is the cheat, and
Dee her friend. Every card is logged."""

import random
from typing import NamedTuple

from tests.support import evaluator
from tests.support.dealer import Deal, Game

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")
CHEAT, FRIEND = "Ann", "Dee"
BIG_BLIND = 10


class Style(NamedTuple):
    loose: float
    aggressive: float
    sticky: float
    wild: float
    stack: int


def random_style(rng):
    return Style(
        rng.uniform(0.15, 0.55),
        rng.uniform(0.2, 0.85),
        rng.uniform(0.05, 0.5),
        rng.uniform(0.03, 0.25),
        BIG_BLIND * rng.choice([30, 40, 60, 100, 150]),
    )


def _rank(card):
    return evaluator.RANKS.index(card[0]) + 2


def score(cards):
    """Not the order that the tests use."""
    low, high = sorted(map(_rank, cards))
    gap = min(high - low, 5)
    return 2 * high + low + 3 * (cards[0][1] == cards[1][1]) + (gap == 0) * 20 - gap


_SCORES = sorted(score((a, b)) for a in evaluator.DECK for b in evaluator.DECK if a < b)
_TOP_SHARE = {value: 1 - _SCORES.index(value) / len(_SCORES) for value in set(_SCORES)}


def _is_premium(cards):
    low, high = sorted(map(_rank, cards))
    return low == high >= 10 or (high == 14 and low >= 12)


def _made(cards, board):
    """From 0 to 1."""
    ranks, suits = [card[0] for card in board], [card[1] for card in [*cards, *board]]
    hits = sum(ranks.count(card[0]) for card in cards) + (cards[0][0] == cards[1][0])
    top = any(_rank(card) >= max(map(_rank, board)) for card in cards)
    flush = max(suits.count(card[1]) for card in cards)
    return (
        0.95 if hits > 1 or flush > 4 else 0.5 + 0.25 * top if hits else 0.45 if flush == 4 else 0.1
    )


class CrookedDeal(Deal):
    cards_logged = 1

    def __init__(self, rng, stacks, styles, cheat, share):
        self.styles, self.trick = styles, cheat if rng.random() < share else None
        super().__init__(rng, Game(), stacks, policy=CrookedDeal._choose)

    def _named(self, name):
        return next(player for player in self.players if player.name == name)

    def _deal_holes(self, fluffer):
        cards = self._draw(2)
        while self.trick == "stacked" and not _is_premium(cards):
            self.deck += cards
            self.rng.shuffle(self.deck)
            cards = self._draw(2)
        for player in self.players:
            player.cards = cards if player.name == CHEAT else self._draw(2)

    def _draw(self, count):
        live = self.live
        over = all(p.cards for p in self.players) and sum(bool(p.stack) for p in live) < 2
        if self.trick == "rescued" and over and self._named(CHEAT).live:
            self.trick = None
            for _ in range(60):
                board = self.board + self.deck[len(self.board) - 5 :]
                best = max(live, key=lambda player: evaluator.high("holdem", player.cards, board))
                if best.name == CHEAT:
                    break
                self.rng.shuffle(self.deck)
        return super()._draw(count)

    @staticmethod
    def _choose(rng, deal, player, turn):
        style, pass_or_fold = deal.styles[player.name], None if turn.to_call else 0

        def bet(size):
            return max(turn.raises[0], min(turn.raises[1], size)) if turn.raises else 0

        in_league = player.name in (CHEAT, FRIEND)
        if deal.trick == "dumping":
            if not in_league:
                return pass_or_fold
            if deal.preflop:
                return bet(22 * BIG_BLIND) if player.name == CHEAT and deal.price < 220 else 0
            return bet(BIG_BLIND) if player.name == FRIEND else pass_or_fold
        if (
            deal.trick == "soft"
            and not deal.preflop
            and {p.name for p in deal.live} == {CHEAT, FRIEND}
        ):
            return 0
        if deal.preflop:
            if deal.trick == "peeking" and player.name == CHEAT and player.acted_at is None:
                behind = [p for p in deal.live if p.acted_at is None and p is not player]
                best = all(score(p.cards) <= score(player.cards) for p in behind)
                return bet(3 * deal.price) if best else pass_or_fold
            top = _TOP_SHARE[score(player.cards)] * rng.uniform(0.7, 1.3)
            width = style.loose / (deal.price / BIG_BLIND) ** 0.45
            if top < 0.6 * width * style.aggressive:
                return bet(10**6 if rng.random() < style.wild else 3 * deal.price)
            return 0 if top < width else pass_or_fold
        strength = _made(player.cards, deal.board) + rng.uniform(-0.15, 0.15)
        if rng.random() < style.aggressive * (strength**3 if turn.to_call else strength + 0.3):
            shove = strength > 0.7 and rng.random() < style.wild
            return bet(10**6 if shove else 2 * deal.price + 2 * deal.pot // 3)
        return 0 if strength + style.sticky > 0.6 else pass_or_fold


def game(seed, hands, cheat=None, share=1.0):
    """A dealer log, at a table that is named for the seed."""
    rng = random.Random(seed)
    styles = {name: random_style(rng) for name in NAMES}
    lines = [f"table {seed}", "date 2026-01-01", "game holdem no-limit 5/10", "chip 1", "carry off"]
    for number in range(hands):
        lines += [f"dealer {'Sam' if number // 50 % 2 else 'Kim'}"] * (not number % 50)
        lines.append(f"hand {number + 1}")
        lines += [f"seat {at} {name} {styles[name].stack}" for at, name in enumerate(NAMES, 1)]
        turn = number % len(NAMES) + 1
        stacks = {name: styles[name].stack for name in NAMES[turn:] + NAMES[:turn]}
        lines += [f"button {turn}", *CrookedDeal(rng, stacks, styles, cheat, share).lines]
    return "\n".join(lines) + "\n"
