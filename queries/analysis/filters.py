"""Which hands and players a question is about."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Final

from handaudit.queries.store.rate_table import RATE_TABLE

RATES: Final = tuple(rate.name for rate in RATE_TABLE)
"""These are stored with each seat. Others are defined by filters, and counted when asked for."""
RATE_WORDS: Final = {
    "cbet": "cbet_flop",
    "fold_to_cbet": "fold_to_cbet_flop",
    "ats": "steal",
    "w$sd": "wsd",
}
"""What other trackers call some of them."""
STATISTICS: Final = (
    *("hands", "net", "bb100", "bb100_margin", "bb100_low", "bb100_high", "net_bb"),
    *("showdown_net", "non_showdown_net", "ev_net", "ev_bb100", "luck", "rake"),
    *("rake_contributed", "af", *RATES),
)
GROUPS: Final = (
    *("position", "stakes", "game", "variant", "table", "session", "day", "month", "starting-hand"),
    *("tournament", "stack"),
)
_OF_THE_HAND: Final = ("pot_type", "least_pot", "most_pot", "verdict", "code", "hand_tag", "tagged")


@dataclass(frozen=True)
class Condition:
    """One thing that is asked of a hand's play. `conditions.sql` has a test of the same name."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    """One for each of the test's slots. A tuple fills its slot as the items of an IN."""
    of_opponent: bool = False

    @property
    def is_of_the_hand(self) -> bool:
        return self.name in _OF_THE_HAND


@dataclass(frozen=True)
class Filters:
    """Each field that is set narrows the choice. `scope.sql` has a condition of the same name."""

    players: tuple[str, ...] = ()
    me: bool = False
    aliases: str | None = None
    zone: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    not_before: datetime | None = None
    before: datetime | None = None
    site: str | None = None
    table_name: str | None = None
    dealer: str | None = None
    tournament: str | None = None
    game: str | None = None
    structure: str | None = None
    variant: str | None = None
    stakes: str | None = None
    unit: str | None = None
    table_size: int | None = None
    last: bool = False

    conditions: tuple[Condition, ...] = ()
    """Those above say who, where and when. These say how the hand was played."""
    words: tuple[str, ...] = ()
    """The options that gave the conditions, as they were typed."""
    definitions: str | None = None
    """A file of the user's own statistics."""

    @property
    def codes(self) -> list[str]:
        return [one.values["word"] for one in self.conditions if one.name == "code"]

    def asks_of_seats(self) -> bool:
        return not all(one.is_of_the_hand for one in self.conditions)

    def picks_seats(self) -> bool:
        return self.asks_of_seats() or bool(self.players) or self.me

    def keeps_unit(self, unit: str) -> bool:
        return self.unit is None or self.unit.lower() == unit.lower()
