"""A tournament's places, bounties and prizes, from who bought chips and who went out."""

from collections import Counter
from collections.abc import Iterable
from typing import Final, NamedTuple

from handaudit.engine.record.tournament import Price, Terms

WHOLE_POOL: Final = 100_00
"""In hundredths of a percent."""


class Bought(NamedTuple):
    line: int
    key: str
    price: Price | None


class Out(NamedTuple):
    line: int
    key: str
    stack: int
    """What they began the hand with."""
    beaten_by: tuple[str, ...] = ()


class Standings:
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
            self._buy(fact) if isinstance(fact, Bought) else self._knock_out(fact)
        self.still_in = [key for key in self.entries if key not in self.out]

    def _buy(self, bought: Bought) -> None:
        key, price = bought.key, bought.price or Price(0)
        self.priced &= bought.price is not None
        self.cost[key] += price.total
        self.fees[key] += price.fee
        self.pool += price.pool
        if self.out.pop(key, None) is not None or key not in self.entries:
            self.entries[key] += 1
            self._heads[key] = min(self._terms.bounty, price.pool)
            self.pool -= self._heads[key]

    def _knock_out(self, out: Out) -> None:
        self.out[out.key], bounty = out, self._heads.pop(out.key, 0)
        for key, share in zip(out.beaten_by, _shares(bounty, len(out.beaten_by)), strict=True):
            self.bounties[key] += share
        self.pool += 0 if out.beaten_by else bounty

    def has_a_winner(self) -> bool:
        return len(self.still_in) == 1 < len(self.entries)

    def own_bounty(self, key: str) -> int:
        """It goes back to a player who is never knocked out."""
        return self._heads.get(key, 0)

    def places(self, key: str) -> range | None:
        """More than one in a tie, and None for a player who is still playing."""
        out = self.out.get(key)
        if out is None:
            return range(1, 2) if self.has_a_winner() and key in self.entries else None
        ranks = [(other.line, other.stack) for other in self.out.values()]
        first = len(self.still_in) + sum(rank > (out.line, out.stack) for rank in ranks) + 1
        return range(first, first + ranks.count((out.line, out.stack)))

    def prizes(self) -> list[int] | None:
        """By place. The winner has any odd cents, and the share of a place that nobody fills."""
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
        tied = (
            [other for other in self.out if self.places(other) == places] if places[1:] else [key]
        )
        return _shares(sum(prizes[places.start - 1 : places.stop - 1]), len(tied))[tied.index(key)]


def _shares(amount: int, ways: int) -> list[int]:
    return [amount // ways + (at < amount % ways) for at in range(ways)]
