"""One player's money over all sites, games and currencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from statistics import mode
from typing import Final

from handaudit.engine.core.rate import Rate
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.booking import open_books, rate_for, worth
from handaudit.queries.books.doubts import held_games
from handaudit.queries.books.exchange import Exchange, kept_exchanges, worths_in
from handaudit.queries.books.tournaments import Tournaments
from handaudit.queries.row import Row

_SUMS: Final = ("played", "unknown", "net", "net_at_worst")


@dataclass
class Bankroll:
    """What was won and lost, in one currency. Games that are held are left out."""

    currency: str
    net: Decimal
    net_at_worst: Decimal
    """In this, each tournament with an unknown result paid only its known bounties."""
    accounts: list[Row]
    """Each site, kind of game and unit has one. Its `worth` is None if no rate reaches it."""
    course: list[Row]
    """Each day of play has a row, with the two nets so far."""
    rates: dict[str, str]
    """What one of each other unit was taken to be worth."""
    unpriced: int
    """This many tournaments are in neither net, as the files do not say what they cost."""


def bankroll(
    scope: Scope, currency: str | None, chip_rate: Rate | None, given: Sequence[Exchange]
) -> Bankroll | None:
    """The scope must choose players. The rates that are given count as later than the journal's.

    With no currency, it is that of the latest rate, or else the one played on most days.
    """
    store = scope.store
    if not scope.player_ids:
        return None
    Tournaments(scope, None)
    open_books(store, corrected=False, left_out=[held.game for held in held_games(store)])
    scope.define_game_days()
    days = store.records("bankroll.days", ids=", ".join(map(str, scope.player_ids)))
    unpriced = sum(row["unpriced"] for row in days)
    days = [row for row in days if row["unit"] and (row["played"] or row["unknown"] or row["net"])]
    if not days:
        return None
    exchanges = [*kept_exchanges(store), *given]
    units = [row["unit"] for row in days]
    of_chips = {unit: rate for unit in set(units) if (rate := rate_for(store, unit, chip_rate))}
    if currency is None:
        played = (of_chips[unit].currency if unit in of_chips else unit for unit in units)
        currency = exchanges[-1].currency if exchanges else mode(played)
    exchanges += [Exchange(unit, rate.per_chip, rate.currency) for unit, rate in of_chips.items()]
    worths = worths_in(currency, exchanges)
    accounts, course = _added_up(days, currency, worths)
    rates = {unit: str(worths[unit]) for unit in sorted(worths.keys() & set(units) - {currency})}
    end = course[-1]
    return Bankroll(currency, end["net"], end["net_at_worst"], accounts, course, rates, unpriced)


def _added_up(
    days: list[Row], currency: str, worths: dict[str, Fraction]
) -> tuple[list[Row], list[Row]]:
    """Each account is converted whole, so that the figures that are shown add up to the cent."""
    accounts: dict[tuple[str, str, str], Row] = {}
    course: list[Row] = []
    for day, rows in groupby(days, lambda row: row["day"]):
        for row in rows:
            site, game, unit = key = row["site"], row["game"], row["unit"]
            empty = {"site": site, "game": game, "unit": unit} | dict.fromkeys(_SUMS, 0)
            account = accounts.setdefault(key, empty)
            for name in _SUMS:
                account[name] += row[name]
            rate = Rate(worths[unit], currency) if unit in worths else None
            account["worth"] = rate and worth(account["net"], rate)
            account["worth_at_worst"] = rate and worth(account["net_at_worst"], rate)
        net, at_worst = (
            sum((account[name] or 0 for account in accounts.values()), Decimal("0.00"))
            for name in ("worth", "worth_at_worst")
        )
        course.append({"days": len(course) + 1, "day": day, "net": net, "net_at_worst": at_worst})
    return [accounts[key] for key in sorted(accounts)], course
