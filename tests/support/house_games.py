"""Random game files, a hand of each, and what it pays by brute force and by nothing of ours."""

import json
from collections import Counter
from itertools import combinations

from tests.support.evaluator import DECK, RANKS, five
from tests.support.logs import NAMES

# Every pot then splits evenly among up to three parts and four winners.
UNIT = 72
_ACES_LOW = "A23456789TJQK"


def _upside_down(value):
    kind, ranks = value
    return -kind, [-rank for rank in ranks]


def _ace_to_five(cards):
    counts = Counter(_ACES_LOW.index(card[0]) for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    return [-counts[rank] for rank in ranks], [-rank for rank in ranks]


def _eight_or_better(cards):
    shape, ranks = _ace_to_five(cards)
    return ranks if len(shape) == 5 and ranks[0] > -8 else None


def _deuce_to_seven(cards):
    if sorted(card[0] for card in cards) == sorted("A2345"):
        is_flush = len({card[1] for card in cards}) == 1
        return _upside_down((5 if is_flush else 0, [12, 3, 2, 1, 0]))
    return _upside_down(five(cards))


def _badugi(cards, order):
    hands = [hand for size in (1, 2, 3, 4) for hand in combinations(cards, size)]
    return max(
        (len(hand), [-rank for rank in sorted((order.index(c[0]) for c in hand), reverse=True)])
        for hand in hands
        if len({card[0] for card in hand}) == len({card[1] for card in hand}) == len(hand)
    )


# Each has the size of a hand, and its value or None.
RANKINGS = {
    "high": (5, five),
    "ace-to-five": (5, _ace_to_five),
    "deuce-to-seven": (5, _deuce_to_seven),
    "badugi": (4, lambda cards: _badugi(cards, _ACES_LOW)),
    "badugi-aces-high": (4, lambda cards: _badugi(cards, RANKS)),
    "eight-or-better": (5, _eight_or_better),
    "high-spade": (1, lambda cards: RANKS.index(cards[0][0]) if cards[0][1] == "s" else None),
}


def best(part, hole, board, up=()):
    size, value = RANKINGS[part["ranking"]]
    usual = "1" if part["ranking"] == "high-spade" else "0-9"
    least, _, most = str(part.get("hole", usual)).partition("-")
    cards = [card for card in [*hole, *board] if not (part.get("face_down") and card in up)]
    values = [
        value(hand)
        for hand in combinations(cards, size)
        if int(least) <= len(set(hand) & set(hole)) <= int(most or least)
    ]
    return max((one for one in values if one is not None), default=None)


def shares(parts, hands, amount):
    """`hands` has each contender's hole cards, board and up-cards."""
    values = [{name: best(part, *cards) for name, cards in hands.items()} for part in parts]
    values = [{n: v for n, v in one.items() if v is not None} for one in values]
    contested, won = [one for one in values if one], Counter()
    for one in contested:
        winners = [name for name in one if one[name] == max(one.values())]
        won.update(dict.fromkeys(winners, amount / len(contested) / len(winners)))
    return won


def _rounds(rng):
    kind = rng.choice(["board", "board", "discard", "more", "draw", "draw and board", "stud"])
    if kind == "stud":
        later = [rng.choice([{"up": 1}, {"down": 1}]) for _ in range(rng.randint(3, 4))]
        return [{"down": rng.randint(1, 2), "up": 1}, *later]
    if kind == "draw":
        return [{"down": rng.randint(5, 6)}, *({"draw": True} for _ in range(rng.randint(1, 2)))]
    boards = rng.choice([[0, 3, 1, 1], [0, 3, 2], [1, 2, 1, 1], [0, 2, 2, 1, 1], [0, 4]])
    rounds = [{"board": count} if count else {} for count in boards]
    rounds[0]["down"] = rng.randint(3, 5) if kind == "discard" else rng.randint(2, 4)
    changes = {"discard": {"discard": rng.randint(1, rounds[0]["down"] - 1)}}
    changes |= {"more": {"down": 1}, "draw and board": {"draw": True}}
    rng.choice(rounds[1:]).update(changes.get(kind, {}))
    return rounds


def random_definition(rng):
    rounds = _rounds(rng)
    hole = sum(r.get("down", 0) + r.get("up", 0) - r.get("discard", 0) for r in rounds)
    board, parts = sum(r.get("board", 0) for r in rounds), []
    for at in range(rng.choice([1, 1, 2, 2, 3])):
        part = {"ranking": rng.choice(list(RANKINGS)[: None if at else 5])}
        size = RANKINGS[part["ranking"]][0]
        if board and rng.random() < 0.6:
            most = rng.randint(max(0, size - board), min(hole, size))
            part["hole"] = f"{rng.randint(0, most)}-{most}"
        elif size == 1 and "up" in rounds[0]:
            part["face_down"] = True
        parts.append(part)
    return {"name": "house", "rounds": rounds, "parts": parts}


class HouseHand:
    """Either everyone is all-in from the start, for different stacks, or each round is checked."""

    def __init__(self, rng, definition):
        self.rng, self.file = rng, json.dumps(definition)
        self.deck, self.board = rng.sample(DECK, len(DECK)), []
        rounds = definition["rounds"]
        self.is_stud = "up" in rounds[0]
        self.all_in = self.is_stud or rng.random() < 0.5
        self.stacks = {name: UNIT * rng.randint(3, 6) for name in NAMES[: rng.randint(2, 3)]}
        self.hole, self.up = ({name: [] for name in self.stacks} for _ in range(2))
        ante = f" ante {6 * UNIT}" if self.is_stud else ""
        self.lines = [f"game house.yaml no-limit {UNIT}/{2 * UNIT}{ante}", "hand 1"]
        self.lines += [f"seat {at} {n} {s}" for at, (n, s) in enumerate(self.stacks.items(), 1)]
        self.lines += [] if self.is_stud else [f"button {len(self.stacks)}"]
        for at, spec in enumerate(rounds):
            self._round(at, spec)
        self.lines += [f"{name} shows {' '.join(cards)}" for name, cards in self.hole.items()]
        self.nets = self._nets(definition["parts"])

    def _take(self, count):
        return [self.deck.pop() for _ in range(count)]

    def _round(self, at, spec):
        is_logged = self.is_stud or self.rng.random() < 0.7
        for name, hole in self.hole.items():
            count = self.rng.randint(0, 2) if spec.get("draw") else spec.get("discard", 0)
            thrown = self.rng.sample(hole, count)
            new = self._take(count if spec.get("draw") else spec.get("down", 0) + spec.get("up", 0))
            hole[:] = [card for card in hole + new if card not in thrown]
            self.up[name] += new[-1:] if spec.get("up") else []
            if is_logged and (thrown or spec.get("draw")):
                self.lines.append(
                    f"{name} discards {' '.join(thrown)}" if thrown else f"{name} pat"
                )
            if is_logged and new:
                self.lines.append(f"{name} dealt {' '.join(new)}")
        if cards := self._take(spec.get("board", 0)):
            self.board += cards
            self.lines.append(f"board {' '.join(cards)}")
        if not at and not self.is_stud:
            self._first_betting()
        elif not self.all_in:
            self.lines += [f"{name} checks" for name in self.stacks]

    def _first_betting(self):
        names = list(self.stacks)
        order = names[::-1] if len(names) == 2 else [names[2], *names[:2]]
        if self.all_in:
            self.lines += [f"{name} is all-in" for name in order]
        else:
            self.lines += [*(f"{name} calls" for name in order[:-1]), f"{order[-1]} checks"]

    def _nets(self, parts):
        paid = self.stacks if self.all_in else dict.fromkeys(self.stacks, 2 * UNIT)
        nets, floor = Counter({name: -amount for name, amount in paid.items()}), 0
        for level in sorted(set(paid.values())):
            names = [name for name in paid if paid[name] >= level]
            hands = {name: (self.hole[name], self.board, self.up[name]) for name in names}
            nets.update(shares(parts, hands, (level - floor) * len(names)))
            floor = level
        return {name: round(net) for name, net in nets.items()}
