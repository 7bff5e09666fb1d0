"""Each hand's share of a pot, over every way that the board can be finished.

Hands are valued in bulk, by tables filled from the engine's own ranking. A set of cards is held as
a key, which counts its ranks in base five, and as bits, thirteen for each suit.
"""

# Not compiled: its work is done by numpy.

from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from handaudit.engine.core.cards import RANK_OF, RANKS, SUIT_OF, SUITS, Cards
from handaudit.engine.core.game import LOW, Game, Part
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.hand_orders import EIGHT_OR_BETTER, HandOrder, High
from handaudit.engine.core.ranking import Ranking
from handaudit.engine.equity.matchups import Matchup, matchup_from_key

Integers = NDArray[np.int64]
Shares = NDArray[np.float64]

_BOARD_CARDS: Final = GAMES["holdem"].board_cards
MOST_BOARDS: Final = 20_000
_DECK: Final = [rank + suit for suit in SUITS for rank in RANKS]
_RANKS: Final = 13
_SUIT: Final = (1 << _RANKS) - 1
_BASE_FIVE: Final = 5 ** np.arange(_RANKS, dtype=np.int64)
_KEY: Final = np.tile(_BASE_FIVE, 4)
_BIT: Final = 1 << np.arange(4 * _RANKS, dtype=np.int64)
_LOW_BIT: Final = np.tile(1 << (np.arange(_RANKS) + 1) % _RANKS, 4)
_LOW_CEILING: Final = 1 << 8
_CHOOSE: Final = np.array([[comb(n, k) for k in range(6)] for n in range(5)])


def equities(matchup: Matchup) -> list[float]:
    """The share of the pot that each hand can expect. Cards of folded hands count as unseen."""
    if len(matchup.hands) == 1:
        return [1.0]
    game = matchup.played()
    parts = game.ranked_by(matchup.trips_beat_straight)
    high = parts[0].order
    seen = {card for cards in (*matchup.boards, *matchup.hands, matchup.dead) for card in cards}
    stub = _numbers(tuple(sorted(game.deck - seen)))
    holes = [_numbers(hand) for hand in matchup.hands]
    places = [game.usable_places(mask) for mask in matchup.declined]
    shares = []
    for board in matchup.boards:
        if not isinstance(high, High) or not (_is_holdem(game) or _is_omaha(game)):
            shares.append(_any_game(game, parts, holes, places, _numbers(board), stub))
            continue
        valuer = _valuer(high.ranking)
        if _is_omaha(game):
            shares.append(_omaha(game, valuer, holes, places, _numbers(board), stub))
        elif board:
            shares.append(_holdem(valuer, holes, places, _numbers(board), stub))
        else:
            shares.append(_holdem_before_the_flop(valuer, holes, stub))
    return [float(share) for share in np.mean(shares, axis=0)]


def _is_holdem(game: Game) -> bool:
    cards = game.hole_cards, game.board_cards, len(game.parts)
    return cards == (2, _BOARD_CARDS, 1) and game.parts[0].hole in (None, (0, 2))


def _is_omaha(game: Game) -> bool:
    others = [(part.order, part.name) for part in game.parts[1:]]
    exactly_two = all(part.hole == (2, 2) for part in game.parts)
    return (
        exactly_two
        and game.board_cards == _BOARD_CARDS
        and others in ([], [(EIGHT_OR_BETTER, LOW)])
    )


def equities_of_keys(keys: list[str]) -> list[list[float]]:
    return [equities(matchup_from_key(key)) for key in keys]


def _numbers(cards: Cards) -> Integers:
    return np.array([SUIT_OF[card] * _RANKS + RANK_OF[card] for card in cards], dtype=np.int64)


class _Valuer:
    def __init__(self, order: Ranking) -> None:
        self._order = order
        self._keys = np.array([np.iinfo(np.int64).max])
        """The keys that have been valued, in order. No real one is as great as the last."""
        self._values = np.zeros(1, dtype=np.int64)
        self._by_hole: dict[int, Integers] = {}
        self.flushes = np.array(
            [
                order.value_of_suit(ranks) if ranks.bit_count() > 4 else 0
                for ranks in range(_SUIT + 1)
            ]
        )

    def values(self, keys: Integers, bits: Integers) -> Integers:
        distinct, where = np.unique(keys, return_inverse=True)
        values = self._without_suits(distinct)[where]
        for suit in range(4):
            values = np.maximum(values, self.flushes[bits >> suit * _RANKS & _SUIT])
        return values

    def on_every_board(self, hole_key: int) -> Integers:
        """Suits aside, the value of these hole cards with each set of five ranks."""
        if hole_key not in self._by_hole:
            self._by_hole[hole_key] = self._without_suits(_rank_sets() + hole_key)
        return self._by_hole[hole_key]

    def _without_suits(self, keys: Integers) -> Integers:
        """The keys are distinct, and in order."""
        places = np.searchsorted(self._keys, keys)
        is_new = self._keys[places] != keys
        if is_new.any():
            counts = keys[is_new, None] // _BASE_FIVE % 5
            sets = [((counts >= least) @ _BIT[:_RANKS]).tolist() for least in (1, 2, 3, 4)]
            values = list(map(self._order.value_of_ranks, *sets))
            self._keys = np.insert(self._keys, places[is_new], keys[is_new])
            self._values = np.insert(self._values, places[is_new], values)
            places = np.searchsorted(self._keys, keys)
        return self._values[places]


@cache
def _valuer(order: Ranking) -> _Valuer:
    return _Valuer(order)


def _wins(values: list[Integers]) -> Shares:
    """Each hand's share on each board."""
    table = np.stack(values)
    best = table == table.max(axis=0)
    shares: Shares = best / best.sum(axis=0)
    return shares


@lru_cache(maxsize=8)
def _choices(count: int, size: int) -> NDArray[np.int16]:
    """Every way to choose `size` of `count`, each in rising order."""
    chosen = np.arange(count, dtype=np.int16)[:, None]
    for _ in range(size - 1):
        rows, following = np.nonzero(chosen[:, -1:] < np.arange(count, dtype=np.int16))
        chosen = np.column_stack([chosen[rows], following.astype(np.int16)])
    return chosen


def _run_outs(dealt: int, stub: int) -> NDArray[np.int16]:
    """Each finished board, as places in a list of the cards dealt and then those of the stub."""
    rest = _choices(stub, _BOARD_CARDS - dealt) + np.int16(dealt)
    return np.column_stack([np.tile(np.arange(dealt, dtype=np.int16), (len(rest), 1)), rest])


def _holdem(
    valuer: _Valuer, holes: list[Integers], places: list[list[int]], board: Integers, stub: Integers
) -> Shares:
    boards = np.concatenate([board, stub])[_run_outs(len(board), len(stub))]
    values = [
        valuer.values(
            _KEY[boards[:, usable]].sum(axis=1) + _KEY[hole].sum(),
            _BIT[boards[:, usable]].sum(axis=1) + _BIT[hole].sum(),
        )
        for hole, usable in zip(holes, places, strict=True)
    ]
    shares: Shares = _wins(values).mean(axis=1)
    return shares


@cache
def _rank_sets(size: int = _BOARD_CARDS) -> Integers:
    """The key of every set of so many ranks, with repeats, in order."""
    sets = combinations_with_replacement(_BASE_FIVE.tolist(), size)
    return np.array(sorted(sum(ranks) for ranks in sets if size < 5 or len(set(ranks)) > 1))


@cache
def _suited_boards(suited: int) -> tuple[Integers, Integers]:
    """Sets of ranks in one suit, and the board's ranks that each makes with any others."""
    ranks = _choices(_RANKS, suited)
    keys = _KEY[ranks].sum(axis=1)[:, None] + _rank_sets(_BOARD_CARDS - suited)
    return _BIT[ranks].sum(axis=1), np.searchsorted(_rank_sets(), keys)


def _ways(left: Integers, size: int) -> Integers:
    """How many ways each set of ranks can be dealt, with so many cards left of each rank."""
    ways: Integers = _ways_by_rank(size)[left, np.arange(_RANKS)].prod(axis=0)
    return ways


@cache
def _ways_by_rank(size: int) -> NDArray[np.int8]:
    counts = _rank_sets(size)[:, None] // _BASE_FIVE % 5
    return np.ascontiguousarray(_CHOOSE[:, counts.T], dtype=np.int8)


def _wins_in_all(values: list[Integers], weights: Integers) -> Shares:
    """Each hand's shares, summed over a table of boards whose columns have these weights."""
    if len(values) == 2:
        lead, boards = np.sign(values[0] - values[1]).sum(axis=0) @ weights, len(values[0])
        total: Shares = (boards * weights.sum() + np.array([lead, -lead])) / 2
        return total
    shares: Shares = _wins(values).sum(axis=1) @ weights
    return shares


def _holdem_before_the_flop(valuer: _Valuer, holes: list[Integers], stub: Integers) -> Shares:
    """Boards are counted by their ranks, and those that can make a flush are then put right."""
    left = np.zeros(4 * _RANKS, dtype=np.int64)
    left[stub] = 1
    by_suit = left.reshape(4, _RANKS)
    ways = _ways(by_suit.sum(axis=0), _BOARD_CARDS)
    plain = [valuer.on_every_board(int(_KEY[hole].sum())) for hole in holes]
    total = _wins(plain) @ ways
    for suit in range(4):
        held = [int(_BIT[hole].sum()) >> suit * _RANKS & _SUIT for hole in holes]
        gone = _SUIT & ~int(by_suit[suit] @ _BIT[:_RANKS])
        offsuit = by_suit.sum(axis=0) - by_suit[suit]
        for suited in range(5 - max(ranks.bit_count() for ranks in held), _BOARD_CARDS + 1):
            masks, boards = _suited_boards(suited)
            possible = masks & gone == 0
            masks, boards = masks[possible], boards[possible]
            others = _ways(offsuit, _BOARD_CARDS - suited)
            unsuited = [value.take(boards) for value in plain]
            values = [
                np.maximum(value, valuer.flushes[masks | ranks][:, None])
                for value, ranks in zip(unsuited, held, strict=True)
            ]
            total += _wins_in_all(values, others) - _wins_in_all(unsuited, others)
    shares: Shares = total / ways.sum()
    return shares


def _omaha(
    game: Game,
    valuer: _Valuer,
    holes: list[Integers],
    places: list[list[int]],
    board: Integers,
    stub: Integers,
) -> Shares:
    """Each hand is valued once with every three cards, and a board is its best three."""
    cards = np.concatenate([board, stub])
    count = len(cards)
    boards = _run_outs(len(board), len(stub)).T.astype(np.int32)
    triples = _choices(count, 3).astype(np.int64)
    if len(board) >= 3:
        triples = triples[triples[:, len(board) - 3] < len(board)]
    numbers = (triples[:, 0] * count + triples[:, 1]) * count + triples[:, 2]
    tables = [_with_each_triple(game, valuer, hole, cards[triples]) for hole in holes]
    by_number = np.zeros((len(holes), 1 + game.low, count**3), dtype=np.int32)
    by_number[:, :, numbers] = tables
    best = np.zeros((len(holes), 1 + game.low, boards.shape[1]), dtype=np.int32)
    for one, two, three in combinations(range(_BOARD_CARDS), 3):
        number = (boards[one] * count + boards[two]) * count + boards[three]
        for hand, usable in enumerate(places):
            if {one, two, three} <= set(usable):
                np.maximum(best[hand], by_number[hand].take(number, axis=1), out=best[hand])
    wins = _wins(list(best[:, 0]))
    if game.low:
        wins = np.where(best[:, 1].any(axis=0), (wins + _wins(list(best[:, 1]))) / 2, wins)
    shares: Shares = wins.mean(axis=1)
    return shares


def _with_each_triple(game: Game, valuer: _Valuer, hole: Integers, triples: Integers) -> Integers:
    """The best high, and low if there is one, that two hole cards make with each three."""
    pairs = hole[_choices(len(hole), 2)]

    def joined(table: Integers) -> Integers:
        sums: Integers = table[pairs].sum(axis=1)[:, None] + table[triples].sum(axis=1)
        return sums

    keys = joined(_KEY)
    high = valuer.values(keys.ravel(), joined(_BIT).ravel()).reshape(keys.shape).max(axis=0)
    if not game.low:
        return np.stack([high])
    # A pair makes the sum carry, which leaves fewer than five bits.
    ranks = joined(_LOW_BIT)
    qualifies = (ranks < _LOW_CEILING) & (np.bitwise_count(ranks) == 5)
    return np.stack([high, np.where(qualifies, _LOW_CEILING - ranks, 0).max(axis=0)])


def _any_game(
    game: Game,
    parts: tuple[Part, ...],
    holes: list[Integers],
    places: list[list[int]],
    board: Integers,
    stub: Integers,
) -> Shares:
    """Each hand that a player may make is valued on every board, or on a sample of too many."""
    to_come = game.board_cards - len(board)
    if comb(len(stub), to_come) <= MOST_BOARDS:
        rest = np.array(list(combinations(stub, to_come)), dtype=np.int64)
    else:
        stubs = np.tile(stub, (MOST_BOARDS, 1))
        rest = np.random.default_rng(0).permuted(stubs, axis=1)[:, :to_come]
    boards = np.column_stack([np.tile(board, (len(rest), 1)), rest])
    won, contested = np.zeros((len(holes), len(boards))), np.zeros(len(boards))
    for part in parts:
        values = [_best(part, hole, boards[:, at]) for hole, at in zip(holes, places, strict=True)]
        qualifies = np.any(values, axis=0)
        won += np.where(qualifies, _wins(values), 0)
        contested += qualifies
    shares: Shares = (won / contested).mean(axis=1)
    return shares


def _best(part: Part, hole: Integers, boards: Integers) -> Integers:
    """The part's own rule says which cards may play together, given their places for cards."""
    cards = np.column_stack([np.tile(hole, (len(boards), 1)), boards])
    labels = tuple(map(str, range(cards.shape[1])))
    best = np.zeros(len(boards), dtype=np.int64)
    for hand in part.hands(labels[: len(hole)], labels[len(hole) :]):
        best = np.maximum(best, _values(part.order, cards[:, list(map(int, hand))]))
    return best


def _values(order: HandOrder, hands: Integers) -> Integers:
    bits = _BIT[hands].sum(axis=1)
    if isinstance(order, High):
        return _valuer(order.ranking).values(_KEY[hands].sum(axis=1), bits)
    _, first, where = np.unique(bits, return_index=True, return_inverse=True)
    distinct = [order.value(tuple(_DECK[card] for card in hand)) for hand in hands[first].tolist()]
    values: Integers = np.array(distinct)[where]
    return values


def river_shares(
    holes: Integers, live: NDArray[np.bool_], boards: Integers
) -> tuple[Shares, Shares]:
    """For many hands of hold'em: each seat's share with the river, and its mean over every river.

    `holes` has every card that was dealt, by hand and seat, with -1 for an empty seat.
    """
    high = GAMES["holdem"].parts[0].order
    assert isinstance(high, High)
    hands, (hand, seat) = np.arange(len(boards)), np.nonzero(live)
    left = np.ones((len(boards), 4 * _RANKS + 1), dtype=bool)
    left[hands[:, None], np.hstack([holes.reshape(len(boards), -1), boards[:, :4]])] = False
    left, six = left[:, :-1], np.hstack([holes[hand, seat], boards[hand, :4]])
    # A card that is gone is valued as the real river, and then given no weight.
    rivers = np.where(left, np.arange(4 * _RANKS), boards[:, 4:])[hand]
    keys, bits = (table[six].sum(axis=1)[:, None] + table[rivers] for table in (_KEY, _BIT))
    values = np.zeros((*live.shape, 4 * _RANKS), dtype=np.int32)
    values[hand, seat] = (
        _valuer(high.ranking).values(keys.ravel(), bits.ravel()).reshape(keys.shape)
    )
    best = values == values.max(axis=1, keepdims=True)
    shares = best / best.sum(axis=1, keepdims=True)
    means = (shares * left[:, None]).sum(axis=2) / left.sum(axis=1, keepdims=True)
    return shares[hands, :, boards[:, 4]], means
