"""Everything that a report shows, gathered for one unit."""

from dataclasses import dataclass
from heapq import nsmallest
from typing import Final

from handaudit.engine.core.findings import ERROR
from handaudit.queries.analysis import hands as hand_queries
from handaudit.queries.analysis.ledger import Book, ledger
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.stats import Progress, Results
from handaudit.queries.row import Row
from handaudit.queries.store.statements import statement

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
    live: bool
    """The players settle it among themselves, so the money comes first."""


def report(scope: Scope, invalid_too: bool, least_hands: int, watch: Progress) -> Report | None:
    """None if no hand is in scope. Units are never added up, so the commonest is taken."""
    store = scope.store
    units = [row[0] for row in store.run(statement("report.units"))]
    if not units:
        return None
    scope.narrow(unit=units[0])
    results = Results(scope, invalid_too, True, watch)
    players = list(results.stats(_FIGURES, least_hands=least_hands))
    findings = nsmallest(
        _MOST_FINDINGS,
        hand_queries.findings(scope),
        lambda f: (f["severity"] != ERROR, not f["ruled"]),
    )
    book = next(iter(ledger(scope, corrected=False)), None)
    return Report(
        unit=units[0],
        other_units=units[1:],
        overview=store.records(statement("report.overview"))[0],
        verdicts=scope.verdicts(),
        players=players,
        featured=_featured(scope, players, list(results.stats(_FIGURES, "position"))),
        biggest_pots=store.records(statement("report.biggest_pots")),
        ledger=book,
        live=book is not None
        and any(row["site"] in ("live", "pokernow") for row in book.players)
        and not book.settled_by_site,
        findings=findings,
        findings_by_code=list(hand_queries.findings(scope, by="code")),
        purchases=store.records(statement("report.purchases")),
        fluffer=store.records(statement("report.fluffer")),
    )


def _featured(scope: Scope, players: list[Row], positions: list[Row]) -> list[Featured]:
    store = scope.store
    store.define(featured_count=_FEATURED)
    store.run(statement("report.featured"))
    people = store.records(statement("report.featured_people"))
    profit = store.records(statement("report.profit"))
    starting_hands = store.records(statement("report.starting_hands"))

    def own(rows: list[Row], person: Row, *keys: str) -> list[Row]:
        return [row for row in rows if all(row[key] == person[key] for key in keys)]

    return [
        Featured(
            name,
            figures,
            own(profit, person, "person_id"),
            [row for row in own(positions, person, "site", "key") if row["position"]],
            own(starting_hands, person, "person_id"),
        )
        for name, person in zip(labels(people), people, strict=True)
        for figures in own(players, person, "site", "key")
    ]
