"""Turning the rows of a report from chips into money."""

from typing import Final

from handaudit.engine.core.rate import Rate
from handaudit.queries.books.booking import worth
from handaudit.queries.row import Row

_AMOUNTS: Final = (
    *("net", "ev_net", "showdown_net", "rake", "hourly", "pot", "won"),
    *("mean_price", "net_after_buying", "net_after_declining", "taken", "contributed"),
)


def in_money(row: Row, rate: Rate) -> Row:
    """A copy of the row, with each amount to the nearest cent."""
    money = dict(row)
    for key in _AMOUNTS:
        if row.get(key) is not None:
            money[key] = worth(row[key], rate)
    if "non_showdown_net" in row:
        # Rounded apart, the two parts might not add up to the net.
        money["non_showdown_net"] = money["net"] - money["showdown_net"]
    if "unit" in row:
        money["unit"] = rate.currency
    if row.get("players"):
        money["players"] = [in_money(seat, rate) for seat in row["players"]]
    return money
