"""Which hands and players a question is about."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Final

from handaudit.queries.store.rate_table import RATE_TABLE

RATES: Final = tuple(rate.name for rate in RATE_TABLE)
STATISTICS: Final = (
    *("hands", "net", "bb100", "bb100_margin", "bb100_low", "bb100_high", "net_bb"),
    *("showdown_net", "non_showdown_net", "ev_net", "ev_bb100", "rake", "af", *RATES),
)
GROUPS: Final = (
    *("position", "stakes", "game", "variant", "table", "session", "day", "month", "starting-hand"),
    *("tournament", "stack"),
)
POT_TYPES: Final = ("limped", "raised", "3bet", "4bet")
STREETS_REACHED: Final = ("flop", "turn", "river", "showdown")
OF_SEATS: Final = (
    *("position", "did", "could", "starting_hands", "in_position", "reached", "all_in", "won"),
    *("opponents", "least_stack", "most_stack"),
)


@dataclass(frozen=True)
class Filters:
    """Each field that is set narrows the choice. `scope.sql` has a condition of the same name."""

    players: tuple[str, ...] = ()
    aliases: str | None = None
    zone: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    not_before: datetime | None = None
    before: datetime | None = None
    site: str | None = None
    table_name: str | None = None
    dealer: str | None = None
    game: str | None = None
    structure: str | None = None
    variant: str | None = None
    stakes: str | None = None
    unit: str | None = None
    table_size: int | None = None
    position: str | None = None
    last: bool = False

    least_pot: Decimal | None = None
    most_pot: Decimal | None = None
    verdict: str | None = None
    code: str | None = None
    did: str | None = None
    could: str | None = None
    me: bool = False
    tournament: str | None = None
    starting_hands: tuple[str, ...] | None = None
    """Each is a class such as `AKs`, or two cards with their suits."""
    pot_type: str | None = None
    opponents: str | None = None
    in_position: bool | None = None
    reached: str | None = None
    all_in: bool | None = None
    won: bool | None = None
    least_stack: Decimal | None = None
    most_stack: Decimal | None = None
    """Both stacks are in big blinds."""

    def picks_seats(self) -> bool:
        chosen = any(getattr(self, name) is not None for name in OF_SEATS)
        return chosen or bool(self.players) or self.me

    def keeps_unit(self, unit: str) -> bool:
        return self.unit is None or self.unit.lower() == unit.lower()
