"""Random dealer logs: single hands, and whole nights with players coming and going."""

from collections import Counter
from typing import NamedTuple

from tests.support.dealer import Deal, Game, at_random

NAMES = ["Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Mary Jo", "Ida", "Jo"]
STRUCTURES = ("fixed-limit", "pot-limit", "no-limit")


def random_game(rng, **fixed):
    choices = {
        "structure": rng.choice(STRUCTURES),
        "small_blind": rng.choice([5, 5, 5, 0]),
        "ante": rng.choice([0, 0, 2]),
        "straddles": rng.random() < 0.3,
    }
    return Game(**choices | fixed)


def one_hand(rng, game, fluffer=False, cheat=None, policy=at_random, least_stack=1):
    """The lines of a log with one hand, and the deal. The deal's own lines come last."""
    omaha = game.name.startswith("omaha")
    most = (5 if omaha else 7) if fluffer or game.name == "short-deck" else 9
    names = rng.sample(NAMES, rng.randint(2, most))
    stacks = {n: least_stack + rng.randrange(rng.choice([60, 150, 600])) for n in names}
    seats = sorted(rng.sample(range(1, 11), len(names) + fluffer))
    lines = [*game.settings(), "hand 1"]
    seated = list(stacks.items())
    turn = rng.randrange(len(names))
    seated = seated[turn:] + seated[:turn]
    if fluffer:
        seated.insert(rng.randint(0, len(seated)), ("Zed", 100))
    lines += [f"seat {at} {name} {stack}" for at, (name, stack) in zip(seats, seated, strict=True)]
    lines.append(
        f"button {next(at for at, s in zip(seats, seated, strict=True) if s[0] == names[-1])}"
    )
    deal = Deal(rng, game, stacks, "Zed" if fluffer else None, cheat, policy)
    return lines + deal.lines, deal


class Played(NamedTuple):
    """`start` and `end` are places in the night's lines. `opening` lets a log begin here."""

    start: int
    end: int
    opening: list
    nets: dict


class Night:
    """`nets` and `rake` are what the ledger should come to."""

    def __init__(self, rng, game, hands, fluffing=0.0, jumps_queue=False):
        self.rng, self.game = rng, game
        self.jumps_queue, self.jumped_on, self.last_fluffer = jumps_queue, None, None
        self.lines = ["table Kitchen", "date 2026-03-06", "dealer Sam", *game.settings()]
        self.heading, self.played = list(self.lines), []
        self.seats, self.stacks, self.away, self.fluffer_queue = {}, {}, set(), []
        self.nets, self.rake, self.button, self.minute = Counter(), 0, 0, 19 * 60
        for _ in range(rng.randint(3, 6)):
            self._join()
        for number in range(1, hands + 1):
            self._between_hands()
            self._hand(number, fluffing)
        for name in list(self.seats):
            self._leave(name)

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def part(self, first, last):
        """A log of the hands from one place to another, counted from 0."""
        end = self.played[last].end if last + 1 < len(self.played) else None
        if not first:
            return "\n".join(self.lines[:end]) + "\n"
        hand = self.played[first]
        return "\n".join([*self.heading, *hand.opening, *self.lines[hand.start : end]]) + "\n"

    def _playing(self):
        return [
            n
            for n in sorted(self.seats, key=self.seats.get)
            if n not in self.away and self.stacks[n]
        ]

    def _buy_in(self):
        return self.game.big_blind * self.rng.choice([10, 20, 50, 50, 100])

    def _join(self):
        name = self.rng.choice([name for name in NAMES if name not in self.seats])
        seat = self.rng.choice([at for at in range(1, 10) if at not in self.seats.values()])
        self.seats[name], self.stacks[name] = seat, self._buy_in()
        self.fluffer_queue.insert(0, name)
        self.lines.append(f"{name}: buys in {self.stacks[name]} seat {seat}")

    def _leave(self, name):
        self.lines.append(f"{name}: cashes out {self.stacks.pop(name)}")
        del self.seats[name]
        self.away.discard(name)
        self.last_fluffer = None
        self.fluffer_queue.remove(name)

    def _between_hands(self):
        rng, chance = self.rng, 0.08
        for name in list(self.seats):
            if not self.stacks[name] and rng.random() < 0.7:
                self.stacks[name] = self._buy_in()
                self.lines.append(f"{name}: buys in {self.stacks[name]}")
            elif rng.random() < chance / 4:
                self._leave(name)
            elif rng.random() < (0.4 if name in self.away else chance / 4):
                self.lines.append(f"{name}: sits {'in' if name in self.away else 'out'}")
                self.away ^= {name}
        while len(self._playing()) < 2 or (len(self.seats) < 7 and rng.random() < chance):
            if len(self.seats) == 7:
                self._leave(next(name for name in self.seats if name not in self._playing()))
            self._join()

    def _hand(self, number, fluffing):
        rng, playing, fluffer, jumps = self.rng, self._playing(), None, False
        if len(playing) > 2 and rng.random() < fluffing:
            fluffer = next(name for name in self.fluffer_queue if name in playing)
            again, since = self.last_fluffer or (None, set())
            jumps = self.jumps_queue and again in playing and len(since & {*playing}) > 1
            fluffer, self.jumps_queue = (again, False) if jumps else (fluffer, self.jumps_queue)
            self.last_fluffer = fluffer, set(playing)
            self.fluffer_queue.remove(fluffer)
            self.fluffer_queue.append(fluffer)
            playing.remove(fluffer)
        numbers = [self.seats[name] for name in playing]
        self.button = next((at for at in numbers if at > self.button), numbers[0])
        turn = numbers.index(self.button) + 1
        stacks = {name: self.stacks[name] for name in playing[turn:] + playing[:turn]}
        self.minute += rng.randint(1, 4)
        self.lines += ["", f"hand {number} {self.minute // 60 % 24}:{self.minute % 60:02}"]
        by_seat = sorted(self.seats, key=self.seats.get)
        seats = [f"seat {self.seats[n]} {n} {self.stacks[n]}" for n in by_seat]
        sitting = [f"{n}: buys in {self.stacks[n]} seat {self.seats[n]}" for n in self.away]
        opening = [*sitting, *(f"{n}: sits out" for n in self.away), self.lines[-1], *seats]
        if rng.random() < 0.15:
            self.lines += seats
        if number == 1 or rng.random() < 0.2:
            self.lines.append(f"button {self.button}")
        deal = Deal(rng, self.game, stacks, fluffer)
        self.jumped_on = len(self.lines) if jumps else self.jumped_on
        start, opening = len(self.lines), [*opening, f"button {self.button}"]
        self.lines += deal.lines
        self.played.append(Played(start, len(self.lines), opening, deal.nets))
        self.rake += deal.rake
        for name, net in deal.nets.items():
            self.stacks[name] += net
            self.nets[name] += net
