"""What a log says of a tournament beyond its hands. Chips and money are both in hundredths."""

from dataclasses import dataclass
from typing import NamedTuple


class Price(NamedTuple):
    """`pool` is the players' part, with any bounty, and `fee` the house's."""

    pool: int
    fee: int = 0

    @property
    def total(self) -> int:
        return self.pool + self.fee


@dataclass(frozen=True)
class Terms:
    entry: Price | None = None
    chips: int | None = None
    """What an entry buys."""
    currency: str | None = None
    prizes: tuple[int, ...] = ()
    in_percent: bool = False
    prizes_line: int = 0
    bounty: int = 0


class Sale(NamedTuple):
    """`verb` is `enters`, `rebuys` or `adds on`. With no price, it is that of an entry."""

    verb: str
    price: Price | None = None


@dataclass(frozen=True)
class Finish:
    """All or part of one player's result. What is not said is None."""

    line: int
    name: str
    key: str
    place: int | None = None
    entrants: int | None = None
    entries: int | None = None
    cost: int | None = None
    """In a site's hand, only that of a rebuy or an add-on."""
    fee: int | None = None
    prize: int | None = None
    """For the place, as it was paid."""
    bounties: int | None = None
    owed: int = 0
    cashed: bool | None = None
    """They won something for their place, even if it is a ticket with no stated value."""
    rebought: bool = False
    """In a site's hand: they bought more chips."""
    event: str | None = None
    """Where the result is worked out from a whole log: the identity of the first hand."""
    partial: bool = False
    """That log has only a part of the tournament."""
