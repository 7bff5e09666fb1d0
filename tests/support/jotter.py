"""Deals random hands, and jots each down in a random style, as a list of statements."""

import re
from decimal import Decimal

from tests.support.dealer import Deal, Game

_FIELD = ["UTG", "UTG+1", "MP", "LJ", "HJ", "CO", "BTN"]
_ACTION = re.compile(r"(\S+): (folds|checks|calls|bets|raises to) ?(\d*)( all-in)?")
_WORDS = {
    "folds": ["f", "folds", "folded"],
    "checks": ["x", "checks", "chk"],
    "calls": ["c", "calls", "flats", "calls {added}", "calls {added} more", "calls {to} total"],
    "bets": ["b{to}", "b {to}", "bets {to}", "leads for {to}", "{to}"],
    "raises to": [
        *("r{to}", "raises to {to}", "makes it {to}", "raises {by} more", "raises {by} on top"),
        *("raises to {to} all day", "raises {by} more ({to} total)"),
    ],
}
_ALL_IN = ["jams", "is all-in", "shoves {to}", "all in for {added}"]
_STREETS = {"flop": ["Flop", "F:", "OTF"], "turn": ["Turn", "T:", "OTT"], "river": ["River", "R:"]}
_SUITS = str.maketrans("cdhs", "♣♦♥♠")


class Jotted:
    """`nets` are the true ones, sorted, with no names and no zeros."""

    def __init__(self, rng):
        self.rng = rng
        places = ["SB", "BB", *_FIELD[-rng.randint(1, 7) :]]
        alike = rng.random() < 0.5
        stacks = {place: 600 if alike else rng.randrange(150, 900, 10) for place in places}
        self.deal = Deal(rng, Game(), stacks)
        self.nets = sorted(net for net in self.deal.nets.values() if net)
        self.hero = rng.choice([*places, None])
        self.unit = rng.choice(["{}", "{}", "${}", "bb"])
        self.statements = [rng.choice(["5/10", "$5/$10 NL", "NLH 5-10", "blinds 5/10"]), "chip 1"]
        self.statements += ["600 eff"] if alike else []
        for place in places:
            who = f"Hero ({place})" if place == self.hero else place
            if not alike or place == self.hero:
                self.statements.append(f"{who} ${stacks[place]}")
        self._jot(self.deal.lines)

    def _figure(self, chips):
        return f"{Decimal(chips) / 10}bb" if self.unit == "bb" else self.unit.format(chips)

    def _who(self, place):
        return self.rng.choice(["Hero", "I", place]) if place == self.hero else place

    def _cards(self, cards):
        return self.rng.choice([cards, cards.replace(" ", ""), cards.translate(_SUITS)])

    def _jot(self, lines):
        rng, bets, pot, street = self.rng, {}, 0, "preflop"
        self.statements.append("Pre:")
        for at, line in enumerate(lines):
            name, _, words = line.partition(": ")
            first, _, rest = (words or line).partition(" ")
            if action := _ACTION.fullmatch(line):
                # Only the last folds before the flop show that the round was over.
                acts_later = any(map(_ACTION.fullmatch, lines[at + 1 : at + 2]))
                left_out = street == "preflop" and first == "folds" and acts_later
                statement = self._action(action, bets)
                self.statements += [] if left_out and rng.random() < 0.7 else [statement]
            elif first == "posts":
                bets[name] = int(rest.split()[-1])
            elif first == "returned":
                pot -= int(rest)
            elif first in _STREETS:
                pot, bets, street = pot + sum(bets.values()), {}, first
                size = f" ({self._figure(pot)})" if rng.random() < 0.5 else ""
                self.statements.append(f"{rng.choice(_STREETS[first])}{size} {self._cards(rest)}")
            elif first in ("shows", "mucks"):
                self.statements.append(f"{self._who(name)} {first} {self._cards(rest)}".strip())

    def _action(self, action, bets):
        name, verb, figure, all_in = action.groups()
        price, before = max(bets.values(), default=0), bets.get(name, 0)
        if figure:
            bets[name] = int(figure) + (before if verb == "calls" else 0)
        to = bets.get(name, 0)
        sizes = {"to": to, "added": to - before, "by": to - price}
        words = self.rng.choice(_ALL_IN if all_in and verb != "calls" else _WORDS[verb])
        return f"{self._who(name)} {words.format(**{k: self._figure(v) for k, v in sizes.items()})}"

    def text(self, breaks=("\n",)):
        return "".join(statement + self.rng.choice(breaks) for statement in self.statements) + "\n"
