"""What a log says of a tournament beyond its hands. Chips and money are both in hundredths."""

from dataclasses import dataclass
from typing import Final, NamedTuple

BY_ICM: Final = "icm"
BY_CHIPS: Final = "chips"


class Price(NamedTuple):
    """What chips cost: `pool` is the players' part, with any bounty, and `fee` the house's."""

    pool: int
    fee: int = 0

    @property
    def total(self) -> int:
        return self.pool + self.fee


@dataclass(frozen=True)
class Terms:
    """What an entry to a tournament costs and buys, and how its prizes are shared."""

    entry: Price | None = None
    chips: int | None = None
    """What an entry buys."""
    currency: str | None = None
    prizes: tuple[int, ...] = ()
    in_percent: bool = False
    prizes_line: int = 0
    bounty: int = 0
    hand_for_hand: bool = False


class Sale(NamedTuple):
    """A purchase of tournament chips, whose `verb` is `enters`, `rebuys` or `adds on`.

    A sale with no price costs the same as an entry.
    """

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
    """A site's hand gives only the cost of a rebuy or an add-on."""
    fee: int | None = None
    prize: int | None = None
    """This is what was paid for the place, without bounties."""
    bounties: int | None = None
    owed: int = 0
    cashed: bool | None = None
    """They won something for their place, even if it is a ticket with no stated value."""
    rebought: bool = False
    """A site's hand says that they bought more chips."""
    event: str | None = None
    """A result that is worked out from a whole log has the identity of its first hand here."""
    partial: bool = False
    """That log has only a part of the tournament."""
