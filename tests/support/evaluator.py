"""A slow, plain hand evaluator that shares nothing with the engine's."""

from collections import Counter
from itertools import combinations

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
_SHAPES = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1, (1,) * 5: 0}


def five(cards, short_deck=False):
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    kind = _SHAPES[tuple(counts[rank] for rank in ranks)]
    if ranks == ([12, 7, 6, 5, 4] if short_deck else [12, 3, 2, 1, 0]):
        ranks = [*ranks[1:], ranks[-1] - 1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card[1] for card in cards}) == 1
    if straight or flush:
        kind = 8 if straight and flush else 4 if straight else 6.5 if short_deck else 5
    return kind, ranks


def _fives(game, hole, board):
    if game.startswith("omaha"):
        return [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    return list(combinations([*hole, *board], 5))


def high(game, hole, board):
    return max(five(cards, game == "short-deck") for cards in _fives(game, hole, board))


def low(game, hole, board):
    """Greater is better, and None is no low."""
    lows = []
    for cards in _fives(game, hole, board) if game.endswith("hi-lo") else []:
        ranks = sorted({"A23456789TJQK".index(card[0]) for card in cards}, reverse=True)
        if len(ranks) == 5 and ranks[0] < 8:
            lows.append([-rank for rank in ranks])
    return max(lows, default=None)
