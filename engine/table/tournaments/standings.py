"""A tournament's places, bounties and prizes, from who bought chips and who went out."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple

from handaudit.engine.record.tournament import Price, Terms
from handaudit.engine.settlement.pots import split

WHOLE_POOL: Final = 100_00
"""Shares of the pool are counted in hundredths of a percent."""


class Bought(NamedTuple):
    """A player enters, rebuys or adds on, at a price that the log may not give.

    Here and in `Out`, a line stands for its step on the tournament's `Timeline`.
    """

    line: int
    key: str
    price: Price | None


class Out(NamedTuple):
    """A player goes out of the tournament."""

    line: int
    key: str
    stack: int
    """What they began the hand with."""
    beaten_by: tuple[str, ...] = ()
    ante: int = 0
    """What they paid of a big-blind ante in that hand."""
    deal: int = 0
    """A line that is the same for the hands that were dealt together at different tables."""

    @property
    def moment(self) -> int:
        return self.deal or self.line


def known_by(line: int, facts: list[Bought | Out]) -> list[Bought | Out]:
    """The facts up to this line, with the rest of any deal that has begun."""
    begun = [fact.line for fact in facts if isinstance(fact, Out) and fact.moment <= line]
    last = max([line, *begun])
    return [fact for fact in facts if fact.line <= last]


class Standings:
    """The pool, places and prizes of a tournament after some purchases and knock-outs."""

    def __init__(self, facts: Iterable[Bought | Out], terms: Terms) -> None:
        self._terms = terms
        self.entries: Counter[str] = Counter()
        self.cost: Counter[str] = Counter()
        self.fees: Counter[str] = Counter()
        self.bounties: Counter[str] = Counter()
        self.out: dict[str, Out] = {}
        self.priced = True
        self.pool = 0
        self._heads: dict[str, int] = {}
        for fact in sorted(facts, key=lambda fact: fact.line):
            if isinstance(fact, Bought):
                self._buy(fact)
            else:
                self._knock_out(fact)
        self.still_in = [key for key in self.entries if key not in self.out]

    def _buy(self, bought: Bought) -> None:
        key, price = bought.key, bought.price or Price(0)
        if bought.price is None:
            self.priced = False
        self.cost[key] += price.total
        self.fees[key] += price.fee
        self.pool += price.pool
        if key in self.out or key not in self.entries:
            self.out.pop(key, None)
            self.entries[key] += 1
            self._heads[key] = min(self._terms.bounty, price.pool)
            self.pool -= self._heads[key]

    def _knock_out(self, out: Out) -> None:
        self.out[out.key] = out
        bounty = self._heads.pop(out.key, 0)
        if not out.beaten_by:
            self.pool += bounty
            return
        shares = split(bounty, len(out.beaten_by), 1, "one_each")
        for key, share in zip(out.beaten_by, shares, strict=True):
            self.bounties[key] += share

    def has_a_winner(self) -> bool:
        return len(self.still_in) == 1 and len(self.entries) > 1

    def own_bounty(self, key: str) -> int:
        """A bounty goes back to a player who is never knocked out."""
        return self._heads.get(key, 0)

    def places(self, key: str) -> range | None:
        """A tie shares more than one place, and a player who is still playing has None."""
        out = self.out.get(key)
        if out is None:
            return range(1, 2) if self.has_a_winner() and key in self.entries else None
        # The ante counts only in the money.
        return self._places(out, self._best_place(out) <= len(self._terms.prizes))

    def may_finish(self, key: str, place: int | None) -> bool:
        """With no list of prizes, it is not known whether a place is in the money."""
        if place in (self.places(key) or ()):
            return True
        out = self.out.get(key)
        return out is not None and not self._terms.prizes and place in self._places(out, True)

    def _best_place(self, out: Out) -> int:
        later = [other for other in self.out.values() if other.moment > out.moment]
        return len(self.still_in) + len(later) + 1

    def _places(self, out: Out, less_antes: bool) -> range:
        """Players who go out at different tables share the places."""
        together = [other for other in self.out.values() if other.moment == out.moment]
        first = self._best_place(out)
        if any(other.line != out.line for other in together):
            return range(first, first + len(together))
        stacks = {one.key: one.stack - one.ante if less_antes else one.stack for one in together}
        first += len([stack for stack in stacks.values() if stack > stacks[out.key]])
        return range(first, first + list(stacks.values()).count(stacks[out.key]))

    def prizes(self) -> list[int] | None:
        """List the prizes by place. The winner has any odd cents, and any unfilled share."""
        terms = self._terms
        if not terms.prizes or (terms.in_percent and not self.priced):
            return None
        listed = list(terms.prizes[: len(self.entries)])
        if not terms.in_percent:
            return listed
        others = [self.pool * share // WHOLE_POOL for share in listed[1:]]
        return [self.pool - sum(others), *others]

    def prize(self, key: str) -> int | None:
        places, prizes = self.places(key), self.prizes()
        if places is None or prizes is None:
            return None
        tied = [key]
        if len(places) > 1:
            tied = [other for other in self.out if self.places(other) == places]
        shared = sum(prizes[places.start - 1 : places.stop - 1])
        return split(shared, len(tied), 1, "one_each")[tied.index(key)]
