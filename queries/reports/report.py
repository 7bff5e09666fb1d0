"""Everything that a report shows, gathered for one unit."""

from dataclasses import dataclass
from heapq import nsmallest
from operator import itemgetter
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
from handaudit.queries.analysis.stats import BIG_BLINDS, Progress, Results, leading_players
from handaudit.queries.books.booking import club_name, rate_for
from handaudit.queries.books.ledger import Book, ledger
from handaudit.queries.books.tournaments import Record, Tournaments
from handaudit.queries.reports.report_money import in_money
from handaudit.queries.reports.review import worth_a_look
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
    online: bool
    """It is about players on a site, who have no books to settle."""
    player_count: int
    hourly: list[Row]
    """It is the owner's, where the hands are one person's own."""
    tournaments: Record | None
    rake: Row | None
    """These two are the chosen players', or else the owner's."""
    worth_a_look: list[Row]
    reads: Reads | None
    """There are reads only where the report is about one player."""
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
    seen: SeenCards,
    in_brief: bool = False,
    rate: Rate | None = None,
    with_hands: bool = True,
    is_a_night: bool = False,
) -> Report | None:
    """There is no report if no hand is in scope, nor any tournament of its players.

    Units are never added up, so the scope is narrowed to the commonest one. Nor are the chips of
    tournaments, which count in big blinds.

    A report `in_brief` is for people: it leads with the owner, and lists only the busiest players.
    It holds only the cards that `seen` allows. Finding those takes time, so without `with_hands`
    it lists no starting hands or findings.
    """
    store, filters = scope.store, scope.filters
    mine = leading_players(scope) if in_brief or filters.me else []
    subject = scope.player_ids or mine
    units = store.column("report.units", money_first=in_brief and not subject)
    record = Tournaments(scope, None).record() if subject or not units else None
    record = record if record and record.results else None
    if not units and record is None:
        return None
    unit, *other_units = units or [TOURNAMENT_CHIPS]
    hourly = Results(scope, invalid_too, False).hourly_rates(mine)
    online = bool(subject and store.value("stats.own_files", ids=subject)) or not units
    # A live tournament is booked in money, which narrowing to its chips would leave out.
    books = ledger(scope, False, rate=rate) if unit == TOURNAMENT_CHIPS and not online else None
    scope.narrow(unit=unit)
    if in_brief and online and mine[1:]:
        # A night at two sites is one night, with one graph.
        store.define(own_ids=mine)
        store.run("report.own_names_as_one")
    results = Results(scope, invalid_too, True, watch, in_big_blinds=unit == TOURNAMENT_CHIPS)
    results.lead_with(mine)
    store.define(featured_count=_FEATURED, most_listed=MOST_LISTED)
    results.define_view()
    store.run("report.featured", first=results.first)
    listed = "busiest" if in_brief else ""
    players = list(results.stats(_FIGURES, least_hands=least_hands, among=listed))
    findings = nsmallest(
        _MOST_FINDINGS if with_hands else 0,
        hand_queries.findings(scope),
        lambda f: (f["severity"] != ERROR, not f["ruled"]),
    )
    parties, at_home = store.run("report.parties")[0]
    wants_books = at_home or not in_brief or parties <= MOST_LISTED or scope.player_ids
    if books is None and wants_books and not online:
        books = ledger(scope, False, rate=rate)
    overview = store.records("report.overview")[0]
    book = books.books[0] if books and books.books else None
    if book is not None and book.unit == TOURNAMENT_CHIPS and overview["tournaments"] > 1:
        book = None
    buying, fluffing = store.run("report.any_variant")[0]
    positions = list(results.stats(_FIGURES, "position", 0, "featured"))
    pots = store.records("report.biggest_pots", ids=subject)
    starting_hands = _starting_hands(seen, pots + findings) if with_hands else []
    # What stays in the owner's own terminal need not hide their cards from them.
    own_cards = online and bool(mine) and not filters.players and not with_hands
    # One night is too few hands to find leaks in, unless they are asked for.
    wants_reads = _names_one_player(filters) or (mine and not scope.player_ids and not is_a_night)
    made = Report(
        unit=BIG_BLINDS if unit == TOURNAMENT_CHIPS else unit,
        other_units=other_units,
        overview=overview,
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
        online=online,
        hourly=hourly,
        tournaments=record,
        rake=next(iter(store.records("report.rake", ids=subject)), None),
        worth_a_look=worth_a_look(scope, subject, seen, own_cards) if is_a_night else [],
        reads=reads(scope, subject, results, seen) if wants_reads else None,
        logged_unit=unit,
        club=None if online else club_name(store),
        lookalikes=books.lookalikes if books else [],
    )
    if (rate := rate_for(store, made.unit, rate)) is not None:
        _apply(rate, made)
    return made


def _starting_hands(seen: SeenCards, to_follow: list[Row]) -> list[Row]:
    """The hands of the rows `to_follow` are fetched too, which saves more passes over the texts."""
    perhaps_shown = seen.perhaps_shown()
    if perhaps_shown:
        seen.fetch([*perhaps_shown, *(row["id"] for row in to_follow)])
    return seen.starting_hands(perhaps_shown)


def _names_one_player(filters: Filters) -> bool:
    return not filters.players if filters.me else len(filters.players) == 1


def _apply(rate: Rate, report: Report) -> None:
    """The ledger has had the rate already, and a tournament's figures are money."""
    report.unit, report.rate, report.chip_rate = rate.currency, str(rate.per_chip), rate
    report.overview = in_money(report.overview, rate)
    report.rake = report.rake and in_money(report.rake, rate)
    report.hourly = [
        in_money(row, rate) if row["unit"] == report.logged_unit else row for row in report.hourly
    ]
    for rows in (report.players, report.biggest_pots, report.purchases):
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
        whose = itemgetter(*keys)
        return [row for row in rows if whose(row) == whose(person)]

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
