"""The Pluribus hands, read straight from their files, with none of the product's code."""

import tomllib
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from tests.support.evaluator import RANKS

STREETS = ("preflop", "flop", "turn", "river")
POSITIONS = ("SB", "BB", "LJ", "HJ", "CO", "BTN")


class Act(NamedTuple):
    seat: int
    letter: str
    level: int
    """How many bets and raises the street had had."""
    added: int
    pot: int
    could_raise: bool


class Hand:
    """Six players, with equal stacks, in their order of play after the flop."""

    def __init__(self, file, fields):
        self.name, self.players = (file, str(fields["hand"])), fields["players"]
        self.cards, self.board = {}, []
        self.acts = {street: [] for street in STREETS}
        self._play(fields["actions"], fields["starting_stacks"][0])

    def _play(self, actions, stack):
        street, level, bets, spent = 0, 0, [50, 100, 0, 0, 0, 0], 0
        pot = 150
        for action in actions:
            who, verb, *rest = action.split()
            if verb == "dh":
                self.cards[int(rest[0][1]) - 1] = [rest[1][:2], rest[1][2:]]
            elif verb == "db":
                self.board += [rest[0][at : at + 2] for at in range(0, len(rest[0]), 2)]
                street, level, spent, bets = street + 1, 0, spent + max(bets), [0] * 6
            elif verb != "sm":
                seat, price = int(who[1]) - 1, max(bets)
                total = {"f": bets[seat], "cc": price}.get(verb) if not rest else int(rest[0])
                passive = "f" if verb == "f" else "c" if price > bets[seat] else "x"
                letter = ("r" if price else "b") if verb == "cbr" else passive
                act = Act(seat, letter, level, total - bets[seat], pot, spent + price < stack)
                self.acts[STREETS[street]].append(act)
                pot, bets[seat], level = pot + act.added, total, level + (verb == "cbr")

    def of(self, seat, street):
        return [act for act in self.acts[street] if act.seat == seat]

    def line(self, seat, street):
        return "".join(act.letter for act in self.of(seat, street))

    def saw(self, seat, street):
        at = STREETS.index(street)
        folded = any("f" in self.line(seat, earlier) for earlier in STREETS[:at])
        return len(self.board) >= at + 2 and not folded

    def on_flop(self):
        return [seat for seat in range(6) if self.saw(seat, "flop")]

    def wagers(self, street):
        return [act for act in self.acts[street] if act.letter in "br"]

    def facing(self, seat, street, *levels):
        return [act for act in self.of(seat, street) if act.level in levels]

    def unopened(self, seat, street):
        """Their check or bet, if they acted before anyone had bet."""
        return next(iter(self.facing(seat, street, 0)), None)

    def cbettor(self, street):
        """Who raised last before the flop, and has made the only bet of each street since."""
        raises = self.wagers("preflop")
        if not raises:
            return None
        seat = raises[-1].seat
        between = STREETS[1 : STREETS.index(street)]
        led = all([act.seat for act in self.wagers(one)] == [seat] for one in between)
        return seat if led and self.unopened(seat, street) else None

    def missed_cbet(self, street):
        seat = self.cbettor(street)
        return seat if seat is not None and self.unopened(seat, street).letter == "x" else None

    def board_on(self, street):
        return self.board[: STREETS.index(street) + 2]


def read_hands(folder):
    return [
        Hand(path.name, fields)
        for path in sorted(folder.glob("*.phhs"))
        for fields in tomllib.loads(path.read_text()).values()
    ]


def ranks_of(cards):
    return [RANKS.index(card[0]) + 2 for card in cards]


def straight_to(ranks):
    """The top of the best straight, or 0."""
    held = {*ranks, *([1] if 14 in ranks else [])}
    return max((top for top in range(5, 15) if held >= set(range(top - 4, top + 1))), default=0)


def _strength(five):
    ranks, suited = ranks_of(five), len({card[1] for card in five}) == 1
    groups = sorted(((n, rank) for rank, n in Counter(ranks).items()), reverse=True)
    if suited and straight_to(ranks):
        return 5, "straight-flush", straight_to(ranks)
    if groups[0][0] == 4:
        return 4, "quads", groups[0]
    if len(groups) == 2:
        return 3, "full-house", groups
    if suited:
        return 2, "flush", groups
    return (1, "straight", straight_to(ranks)) if straight_to(ranks) else (0, "", 0)


def holding(hole, board):
    best = max(map(_strength, combinations(hole + board, 5)))
    own, shared = ranks_of(hole), ranks_of(board)
    on_the_board = best == _strength(board) if len(board) == 5 else len(set(shared)) == 1
    if best[0] and not (on_the_board and len(board) > 3):
        return best[1]
    hits = [rank for rank in own if rank in shared]
    order = sorted({*shared, *hits, *(own if own[0] == own[1] else [])}, reverse=True)
    if own[0] == own[1]:
        return (
            "set" if hits else ["overpair", "middle-pair", "weak-pair"][min(order.index(own[0]), 2)]
        )
    if any(shared.count(rank) == 2 for rank in hits):
        return "trips"
    if len(hits) == 1:
        return ["top-pair", "middle-pair", "weak-pair"][min(order.index(hits[0]), 2)]
    return "two-pair" if hits else "nothing"


def draws(hole, board):
    made, found = holding(hole, board), set()
    if made in ("flush", "full-house", "quads", "straight-flush"):
        return found
    suits = Counter(card[1] for card in hole + board)
    if any(suits[card[1]] == 4 for card in hole):
        found.add("flush-draw")
    own, shared = ranks_of(hole), ranks_of(board)
    outs = sum(straight_to([*own, *shared, r]) > straight_to([*shared, r]) for r in range(2, 15))
    if outs and made != "straight":
        found.add("gutshot" if outs == 1 else "open-ended")
    return found
