"""Everything that a report shows, gathered for one unit."""

from dataclasses import dataclass
from heapq import nsmallest
from typing import Final

from handaudit.engine.core.findings import ERROR
from handaudit.engine.core.rate import Rate
from handaudit.engine.record.hand_record import HOME_GAME_SITES, TOURNAMENT_CHIPS
from handaudit.queries.analysis import hands as hand_queries
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.reads import Reads, reads
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import SeenCards
from handaudit.queries.analysis.stats import Progress, Results, leading_players
from handaudit.queries.books.booking import club_name, rate_for
from handaudit.queries.books.ledger import Book, ledger
from handaudit.queries.books.tournaments import Tournaments
from handaudit.queries.reports.report_money import in_money
from handaudit.queries.row import Row

MOST_LISTED: Final = 100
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
    """The results, money and faults of the hands in scope."""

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
    player_count: int
    hourly: list[Row]
    tournaments: list[Row]
    """These two are the owner's, where the hands are one person's own."""
    reads: Reads | None
    """There are reads only where one player is chosen."""
    logged_unit: str
    """The logs count in this unit. Stakes, findings and the play of a hand stay in it."""
    club: str | None
    lookalikes: list[list[str]]
    rate: str | None = None
    """Where a rate applies, one logged unit is worth this much in `unit`."""

    def __post_init__(self) -> None:
        self.chip_rate: Rate | None = None
        """This is the same rate, for figures that are shown beside the report's."""


def report(
    scope: Scope,
    invalid_too: bool,
    least_hands: int,
    watch: Progress,
    in_brief: bool = False,
    rate: Rate | None = None,
    all_cards: bool = False,
    with_hands: bool = True,
) -> Report | None:
    """There is no report if no hand is in scope.

    Units are never added up, so the scope is narrowed to the commonest one.

    A report `in_brief` is for people: it leads with the owner, and lists only the busiest players.
    It holds only the cards that the table saw and, with `--me`, the user's, unless `all_cards`.
    Finding those takes time, so without `with_hands` it lists no starting hands or findings.
    """
    store, filters = scope.store, scope.filters
    mine = leading_players(scope) if in_brief or filters.me else []
    units = store.column("report.units", money_first=in_brief or filters.me)
    if not units:
        return None
    tournaments = Tournaments(scope, None).my_totals() if mine and TOURNAMENT_CHIPS in units else []
    books = ledger(scope, False, rate=rate) if units[0] == TOURNAMENT_CHIPS and not mine else None
    scope.narrow(unit=units[0])
    results = Results(scope, invalid_too, True, watch)
    results.lead_with(mine)
    store.define(featured_count=_FEATURED, most_listed=MOST_LISTED)
    results.define_view()
    store.run("report.featured", first=results.first)
    listed = "busiest" if in_brief else ""
    players = list(results.stats(_FIGURES, least_hands=least_hands, among=listed))
    seen = SeenCards(scope, all_cards)
    findings = nsmallest(
        _MOST_FINDINGS if with_hands else 0,
        hand_queries.findings(scope),
        lambda f: (f["severity"] != ERROR, not f["ruled"]),
    )
    parties, at_home = store.run("report.parties")[0]
    if books is None and (at_home or not in_brief or parties <= MOST_LISTED or scope.player_ids):
        books = ledger(scope, False, rate=rate)
    book = books.books[0] if books and books.books else None
    buying, fluffing = store.run("report.any_variant")[0]
    positions = list(results.stats(_FIGURES, "position", 0, "featured"))
    starting_hands = seen.starting_hands() if with_hands else []
    pots = store.records("report.biggest_pots", ids=scope.player_ids or mine)
    made = Report(
        unit=units[0],
        other_units=units[1:],
        overview=store.records("report.overview")[0],
        verdicts=scope.verdicts(),
        players=players,
        featured=_featured(scope, players, positions, starting_hands),
        biggest_pots=seen.pots(pots),
        ledger=book,
        live=book is not None
        and any(row["site"] in HOME_GAME_SITES for row in book.players)
        and not book.settled_by_site,
        findings=seen.findings(findings),
        findings_by_code=list(hand_queries.findings(scope, by="code")),
        purchases=store.records("report.purchases") if buying else [],
        fluffer=store.records("report.fluffer") if fluffing else [],
        player_count=store.value("report.player_count", least=least_hands),
        hourly=results.hourly_rates(mine),
        tournaments=tournaments,
        reads=reads(scope, results, seen) if _names_one_player(filters) else None,
        logged_unit=units[0],
        club=club_name(store),
        lookalikes=books.lookalikes if books else [],
    )
    if (rate := rate_for(store, made.unit, rate)) is not None:
        _apply(rate, made)
    return made


def _names_one_player(filters: Filters) -> bool:
    return not filters.players if filters.me else len(filters.players) == 1


def _apply(rate: Rate, report: Report) -> None:
    """The ledger has had the rate already, and a tournament's figures are money."""
    report.unit, report.rate, report.chip_rate = rate.currency, str(rate.per_chip), rate
    report.overview = in_money(report.overview, rate)
    for rows in (report.players, report.biggest_pots, report.purchases, report.hourly):
        rows[:] = [in_money(row, rate) for row in rows]
    for player in report.featured:
        player.figures = in_money(player.figures, rate)
        for rows in (player.profit, player.positions, player.starting_hands):
            rows[:] = [in_money(row, rate) for row in rows]
    if report.reads is not None and report.reads.against_me is not None:
        report.reads.against_me = in_money(report.reads.against_me, rate)


def _featured(
    scope: Scope, players: list[Row], positions: list[Row], starting_hands: list[Row]
) -> list[Featured]:
    store = scope.store
    people = store.records("report.featured_people")
    profit = store.records("report.profit")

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
