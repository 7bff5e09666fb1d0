"""A club's season: the ledger's nets, night by night."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from handaudit.engine.core.money import decimal, hundredths
from handaudit.engine.core.rate import Rate
from handaudit.queries.analysis.ledger import IN_CHIPS, open_books
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.row import Row
from handaudit.queries.store.statements import statement


@dataclass
class Night:
    day: date | None
    nets: dict[str, Decimal]
    """The best first."""


@dataclass
class Season:
    unit: str
    other_units: list[str]
    leaderboard: list[Row]
    nights: list[Night]
    records: list[Row]
    in_doubt: int
    """How many hands were wrongly paid and not put right, or have no known result."""

    def running_nets(self, name: str) -> list[Decimal]:
        total = Decimal(0)
        return [total := total + night.nets.get(name, 0) for night in self.nights]


def season(scope: Scope, least_hands: int, rate: Rate | None) -> Season | None:
    """None if nothing in scope was played for money or chips.

    Naming players leaves only their results, though their places are still among everyone.
    """
    store, own_ids = scope.store, ", ".join(map(str, scope.player_ids))
    sql = statement("season.units", ids=own_ids) if own_ids else statement("ledger.season_units")
    units = [row[0] for row in store.run(sql)]
    if not units:
        return None
    rate = rate if units[0] in IN_CHIPS else None
    store.define(season_unit=units[0])
    open_books(store, corrected=False, settle=False)
    rows = store.records(statement("ledger.nights"))
    ids = list({row["person_id"] for row in rows})
    people = store.records(statement("ledger.season_people"), ids=ids)
    names = dict(zip([person["person_id"] for person in people], labels(people), strict=True))
    chosen = {row[0] for row in store.run(statement("ledger.chosen_people"), ids=scope.player_ids)}
    nights, played = [], dict[int, list[Row]]()
    for day, some in groupby(rows, lambda row: row["day"]):
        results = list(some)
        if rate is not None:
            for row, net in zip(
                results, rate.of_all([hundredths(r["net"]) for r in results]), strict=True
            ):
                row["net"] = decimal(net)
        results = sorted((r for r in results if r["person_id"] in names), key=lambda r: -r["net"])
        shown = [row for row in results if row["person_id"] in chosen or not chosen]
        if shown or not chosen:
            nights.append(Night(day, {names[row["person_id"]]: row["net"] for row in shown}))
        for row in results:
            played.setdefault(row["person_id"], []).append(row)
    board = sorted(
        (_standing(names[person], own) | {"id": person} for person, own in played.items()),
        key=lambda row: (-row["net"], row["player"]),
    )
    board = [row for row in board if row["hands"] >= least_hands]
    for place, row in enumerate(board):
        tied = place and row["net"] == board[place - 1]["net"]
        row["place"] = board[place - 1]["place"] if tied else place + 1
    board = [row for row in board if row.pop("id") in chosen or not chosen]
    records = _records(board)
    for pot in store.records(
        statement(f"{'season' if chosen else 'ledger'}.biggest_pot", ids=own_ids)
    ):
        amount = decimal(rate.of(hundredths(pot["pot"]))) if rate else pot["pot"]
        records.append(_record("Biggest pot", names.get(pot["person_id"]), amount, pot["day"]))
    if chosen:
        in_doubt = store.value(statement("season.in_doubt", ids=own_ids))
    else:
        (total,) = [r for r in store.records(statement("ledger.totals")) if r["unit"] == units[0]]
        in_doubt = total["wrongly_paid"] + total["unknown"]
    return Season(rate.currency if rate else units[0], units[1:], board, nights, records, in_doubt)


def _standing(name: str, nights: list[Row]) -> Row:
    best, worst = (pick(nights, key=lambda night: night["net"]) for pick in (max, min))
    runs = [len(list(run)) for won, run in groupby(night["net"] > 0 for night in nights) if won]
    return {
        "place": 0,
        "player": name,
        "nights": len(nights),
        "winning_nights": sum(runs),
        "hands": sum(night["hands"] for night in nights),
        "net": sum(night["net"] for night in nights),
        "best": best["net"],
        "best_day": best["day"],
        "worst": worst["net"],
        "worst_day": worst["day"],
        "streak": max(runs, default=0),
    }


def _records(board: list[Row]) -> list[Row]:
    records = []
    for title, key, sign, least in (
        ("Best night", "best", 1, 0),
        ("Worst night", "worst", -1, 0),
        ("Most winning nights in a row", "streak", 1, 1),
        ("Most nights played", "nights", 1, 1),
    ):
        most = max((sign * row[key] for row in board), default=0)
        holders = [row for row in board if sign * row[key] == most > least]
        if holders:
            names = ", ".join(row["player"] for row in holders[:3]) + ", ..." * bool(holders[3:])
            records.append(_record(title, names, holders[0][key], holders[0].get(f"{key}_day")))
    return records


def _record(title: str, name: str | None, figure: Decimal | int, day: date | None) -> Row:
    return {"record": title, "player": name, "figure": figure, "day": day}
