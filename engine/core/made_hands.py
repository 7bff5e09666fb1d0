"""What a player holds on a board, as players say it: top pair, a set, a flush draw.

Only what their own cards make counts, so a pair on the board is nothing.
"""

# Not compiled: no audit of a hand uses it.

from functools import lru_cache
from typing import Final

from handaudit.engine.core import ranking
from handaudit.engine.core.cards import RANK_OF, RANKS, SUITS, Cards
from handaudit.engine.core.game import Game
from handaudit.engine.core.hand_orders import High

MADE_HANDS: Final = (
    *("nothing", "weak-pair", "middle-pair", "top-pair", "overpair", "two-pair", "trips", "set"),
    *("straight", "flush", "full-house", "quads", "straight-flush"),
)
"""The weakest comes first."""
DRAWS: Final = ("gutshot", "open-ended", "flush-draw")
_OF_FIVE_CARDS: Final = {
    ranking.STRAIGHT: "straight",
    ranking.FLUSH: "flush",
    ranking.FULL_HOUSE: "full-house",
    ranking.QUADS: "quads",
    ranking.STRAIGHT_FLUSH: "straight-flush",
}
_HAND: Final = 5


def can_be_named(game: Game, hole: Cards, board: Cards) -> bool:
    """The game is for the high hand, with the same hole cards throughout, and all are known."""
    if game.has_draws or game.hands_resize or not game.has_button:
        return False
    is_whole = len(hole) == game.cards_dealt and len(board) >= 3
    all_known = len(game.deck.intersection(hole + board)) == len(hole) + len(board)
    return is_whole and all_known and isinstance(game.parts[0].order, High)


def made_hand(game: Game, hole: Cards, board: Cards) -> str:
    part = game.parts[0]
    value = part.value(hole, board)
    category = ranking.category(value)
    if category not in _OF_FIVE_CARDS:
        return _pairs(hole, board)
    if category == ranking.QUADS:
        is_own = any(RANK_OF[card] == ranking.deciding_ranks(value)[0] for card in hole)
    else:
        is_own = len(board) < _HAND or bool(game.must_use) or value > part.order.value(board)
    return _OF_FIVE_CARDS[category] if is_own else _pairs(hole, board)


def _pairs(hole: Cards, board: Cards) -> str:
    own = [RANK_OF[card] for card in hole]
    shared = [RANK_OF[card] for card in board]
    matched = {rank for rank in own if rank in shared}
    pockets = {rank for rank in own if own.count(rank) > 1}
    if matched & pockets:
        return "set"
    if any(shared.count(rank) > 1 for rank in matched):
        return "trips"
    if len(matched) > 1:
        return "two-pair"
    if not matched and not pockets:
        return "nothing"
    best = max(matched | pockets)
    above = len({rank for rank in shared if rank > best})
    if above == 0:
        return "overpair" if best in pockets else "top-pair"
    return "middle-pair" if above == 1 else "weak-pair"


def draws(game: Game, hole: Cards, board: Cards) -> list[str]:
    """Those that need one card, to a better kind of hand than the player has."""
    if len(board) >= game.board_cards:
        return []
    fewest, most = game.parts[0].hole or (0, _HAND)
    found = []
    if _has_flush_draw(hole, board, fewest, most):
        found.append("flush-draw")
    outs = _straight_outs(_ranks(hole), _ranks(board), fewest, most, _lowest_rank(game.deck))
    if outs:
        found.append("open-ended" if outs > 1 else "gutshot")
    if not found:
        return found
    made = MADE_HANDS.index(made_hand(game, hole, board))
    return [
        draw
        for draw in found
        if made < MADE_HANDS.index("flush" if draw == "flush-draw" else "straight")
    ]


def _has_flush_draw(hole: Cards, board: Cards, fewest: int, most: int) -> bool:
    own_suits, shared_suits = "".join(hole), "".join(board)
    for suit in SUITS:
        own = min(own_suits.count(suit), most)
        if own >= max(fewest, 1) and own + shared_suits.count(suit) == _HAND - 1:
            return True
    return False


def _ranks(cards: Cards) -> int:
    """A set of ranks, with a bit for each."""
    ranks = 0
    for card in cards:
        ranks |= 1 << RANK_OF[card]
    return ranks


@lru_cache
def _lowest_rank(deck: frozenset[str]) -> int:
    return min(RANK_OF[card] for card in deck)


@lru_cache
def _straights(lowest: int) -> list[int]:
    """The ranks of each, the weakest first."""
    wheel = 0b1111 << lowest | 1 << ranking.ACE
    return [wheel, *(0b11111 << low for low in range(lowest, len(RANKS) - _HAND + 1))]


@lru_cache(maxsize=100_000)
def _straight_outs(own: int, shared: int, fewest: int, most: int, lowest: int) -> int:
    """How many ranks would give the player a better straight than the board's."""
    outs = 0
    for straight in _straights(lowest):
        lacking = straight & ~shared
        if (lacking & ~own).bit_count() > 1:
            continue
        if lacking.bit_count() == 1 and not fewest:
            # That rank puts this straight on the board, which spoils any lower one.
            outs &= ~lacking
        elif lacking.bit_count() <= most + 1 and (straight & own).bit_count() >= fewest:
            # With all five ranks to hand, one more on the board lets fewer hole cards play.
            outs |= lacking & ~own or lacking
    return outs.bit_count()
