"""Everything that a report shows, gathered for one unit."""

from dataclasses import dataclass
from typing import Final

import polars as pl

from handaudit.queries import listings
from handaudit.queries.ledger import Book, Row, ledger
from handaudit.queries.people import labels
from handaudit.queries.scope import Scope
from handaudit.queries.statements import statement
from handaudit.queries.stats import Results, Watch

_FEATURED: Final = 10
_MOST_FINDINGS: Final = 100
_FIGURES: Final = (
    *("hands", "net", "ev_net", "bb100", "bb100_margin", "showdown_net", "non_showdown_net"),
    *("vpip", "pfr", "three_bet", "cbet_flop", "wtsd", "wsd"),
)


@dataclass
class Featured:
    """One of the players with the most hands, who get a closer look."""

    name: str
    figures: Row
    profit: list[Row]
    positions: list[Row]
    starting_hands: list[Row]


@dataclass
class Report:
    unit: str
    other_units: list[str]
    overview: Row
    verdicts: dict[str, int]
    players: list[Row]
    featured: list[Featured]
    biggest_pots: list[Row]
    ledger: Book | None
    findings: list[Row]
    findings_by_code: list[Row]
    purchases: list[Row]
    fluffer: list[Row]


def report(scope: Scope, invalid_too: bool, least_hands: int, watch: Watch) -> Report | None:
    """None if no hand is in scope. Units are never added up, so the commonest is taken."""
    store = scope.store
    units = [row[0] for row in store.run(statement("report.units"))]
    if not units:
        return None
    scope.narrow(unit=units[0])
    results = Results(scope, invalid_too, True, watch)
    players = results.stats(_FIGURES, least_hands=least_hands)
    findings = listings.findings(scope).sort(pl.col("severity") != "error", maintain_order=True)
    return Report(
        unit=units[0],
        other_units=units[1:],
        overview=store.records(statement("report.overview"))[0],
        verdicts=scope.verdicts(),
        players=players.to_dicts(),
        featured=_featured(scope, players, results.stats(_FIGURES, "position")),
        biggest_pots=store.records(statement("report.biggest_pots")),
        ledger=next(iter(ledger(scope, corrected=False)), None),
        findings=findings.head(_MOST_FINDINGS).to_dicts(),
        findings_by_code=listings.findings(scope, by="code").to_dicts(),
        purchases=store.records(statement("report.purchases")),
        fluffer=store.records(statement("report.fluffer")),
    )


def _featured(scope: Scope, players: pl.DataFrame, positions: pl.DataFrame) -> list[Featured]:
    store = scope.store
    store.define(featured_count=_FEATURED)
    store.run(statement("report.featured"))
    people = store.records(statement("report.featured_people"))
    profit = store.frame(statement("report.profit"))
    starting_hands = store.frame(statement("report.starting_hands"))
    featured = []
    for name, person in zip(labels(people), people, strict=True):
        who = {column: person[column] for column in ("player", "site", "key")}
        mine = pl.col("person_id") == person["person_id"]
        for figures in players.filter(**who).to_dicts():
            rows = [
                frame.filter(mine).drop("person_id").to_dicts()
                for frame in (profit, starting_hands)
            ]
            featured.append(
                Featured(name, figures, rows[0], positions.filter(**who).to_dicts(), rows[1])
            )
    return featured
