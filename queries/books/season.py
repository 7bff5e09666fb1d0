"""A club's season: the ledger's nets, night by night."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from handaudit.engine.core.money import decimal, hundredths
from handaudit.engine.core.rate import Rate
from handaudit.engine.record.hand_record import POOLED
from handaudit.queries.analysis.people import lookalikes
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.booking import club_name, open_books, open_books_of, rate_for, worth
from handaudit.queries.books.doubts import held_games
from handaudit.queries.row import Row


@dataclass
class Night:
    """The results of one day's games, or of one log that has no date."""

    day: date | None
    nets: dict[str, Decimal]
    """The best result comes first."""


@dataclass
class Season:
    """The leaderboard, and the nights behind it. Games that are held are left out."""

    unit: str
    other_units: list[str]
    leaderboard: list[Row]
    nights: list[Night]
    records: list[Row]
    in_doubt: int
    """This many hands were wrongly paid and not put right, or have no known result."""
    club: str | None
    lookalikes: list[list[str]]

    def running_nets(self, name: str) -> list[tuple[int, Decimal]]:
        """Their net after each night, by its number, from just before their first to their last."""
        played = [at for at, night in enumerate(self.nights, 1) if name in night.nets]
        course = [(played[0] - 1, Decimal(0))]
        for at in range(played[0], played[-1] + 1):
            course.append((at, course[-1][1] + self.nights[at - 1].nets.get(name, 0)))
        return course


@dataclass
class Move:
    """A player's place in the season after a night, and the place that they had before it."""

    player: str
    place: int
    was: int | None
    net: Decimal
    played: bool


@dataclass
class Moves:
    """What one night did to the leaderboard."""

    nights: int
    standings: list[Move]


def season(scope: Scope, least_hands: int, rate: Rate | None) -> Season | None:
    """There is no season if nothing in scope was played for money or chips.

    Naming players leaves only their results, though their places are still among everyone.
    """
    store, own_ids = scope.store, scope.player_ids
    open_books(store, corrected=False, left_out=[held.game for held in held_games(store)])
    units = store.column("season.units", ids=own_ids)
    if not units:
        return None
    rate = rate_for(store, units[0], rate)
    scope.define_game_days()
    rows = store.records("season.nights", unit=units[0], by_game=rate is not None)
    ids = list({row["person_id"] for row in rows})
    people = [row for row in store.records("ledger.people", ids=ids) if row["key"] != POOLED]
    names = dict(zip([person["person_id"] for person in people], labels(people), strict=True))
    chosen = set(scope.people_of(own_ids))
    nights, played = _nights(rows, names, chosen, rate)
    board = _leaderboard(played, names, chosen, least_hands)
    records = _records(board)
    for pot in store.records("season.biggest_pot", unit=units[0], ids=own_ids):
        amount = worth(pot["pot"], rate)
        records.append(_record("Biggest pot", names.get(pot["person_id"]), amount, pot["day"]))
    if chosen:
        in_doubt = store.value("season.in_doubt", unit=units[0], ids=own_ids)
    else:
        (total,) = [r for r in store.records("ledger.totals") if r["unit"] == units[0]]
        in_doubt = total["wrongly_paid"] + total["unknown"]
    unit = rate.currency if rate else units[0]
    return Season(
        unit, units[1:], board, nights, records, in_doubt, club_name(store), lookalikes(scope)
    )


def moves(
    scope: Scope, earlier: set[int], tonight: set[int], unit: str, rate: Rate | None
) -> Moves | None:
    """There are none on a season's first night. This opens the books of other games."""
    store = scope.store
    open_books_of(store, earlier | tonight)
    scope.define_game_days()
    rate = rate_for(store, unit, rate)
    rows = store.records("season.nights", unit=unit, by_game=True)
    people = store.records("ledger.people", ids=list({row["person_id"] for row in rows}))
    names = dict(zip([person["person_id"] for person in people], labels(people), strict=True))

    def leaderboard(results: list[Row]) -> list[Row]:
        return _leaderboard(_nights(results, names, set(), rate)[1], names, set(), 0)

    nights = len({_night_of(row) for row in rows})
    before = leaderboard([row for row in rows if row["game"] in earlier])
    if not before or nights < 2:
        return None
    was = {row["player"]: row["place"] for row in before}
    played = {names[row["person_id"]] for row in rows if row["game"] in tonight}
    standings = [
        Move(name := row["player"], row["place"], was.get(name), row["net"], name in played)
        for row in leaderboard(rows)
    ]
    return Moves(nights, standings)


def _night_of(row: Row) -> tuple[date | None, int | None]:
    return row["day"], row["undated_night"]


def _nights(
    rows: list[Row], names: dict[int, str], chosen: set[int], rate: Rate | None
) -> tuple[list[Night], dict[int, list[Row]]]:
    """Gives the nights of the chosen people, and everyone's results by their id."""
    nights, played = [], dict[int, list[Row]]()
    for (day, _), some in groupby(rows, _night_of):
        results = list(some)
        if rate is not None:
            results = _in_money(results, rate)
        results = sorted((r for r in results if r["person_id"] in names), key=lambda r: -r["net"])
        shown = [row for row in results if row["person_id"] in chosen or not chosen]
        if shown or not chosen:
            nights.append(Night(day, {names[row["person_id"]]: row["net"] for row in shown}))
        for row in results:
            played.setdefault(row["person_id"], []).append(row)
    return nights, played


def _leaderboard(
    played: dict[int, list[Row]], names: dict[int, str], chosen: set[int], least_hands: int
) -> list[Row]:
    board = sorted(
        (_standing(names[person], own) | {"id": person} for person, own in played.items()),
        key=lambda row: (-row["net"], row["player"]),
    )
    board = [row for row in board if row["hands"] >= least_hands or least_hands < 2]
    for place, row in enumerate(board):
        tied = place and row["net"] == board[place - 1]["net"]
        row["place"] = board[place - 1]["place"] if tied else place + 1
    return [row for row in board if row.pop("id") in chosen or not chosen]


def _in_money(rows: list[Row], rate: Rate) -> list[Row]:
    """Turn a night's row for each game and person into one row for each person."""
    night: dict[int, Row] = {}
    for _, some in groupby(rows, lambda row: row["game"]):
        results = list(some)
        nets = rate.of_all([hundredths(row["net"]) for row in results])
        for row, net in zip(results, nets, strict=True):
            total = night.setdefault(row["person_id"], row | {"hands": 0, "net": 0})
            total["hands"] += row["hands"]
            total["net"] += decimal(net)
    return list(night.values())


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
            names = ", ".join(row["player"] for row in holders[:3])
            if len(holders) > 3:
                names += ", ..."
            records.append(_record(title, names, holders[0][key], holders[0].get(f"{key}_day")))
    return records


def _record(title: str, name: str | None, figure: Decimal | int, day: date | None) -> Row:
    return {"record": title, "player": name, "figure": figure, "day": day}
