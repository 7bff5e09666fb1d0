"""The recap of a night: its results and payments, its two best stories, and the season's moves."""

from dataclasses import dataclass
from datetime import date

from handaudit.engine.core.rate import Rate
from handaudit.engine.record.hand_record import HOME_GAME_SITES, TOURNAMENT_CHIPS
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.stats import Progress
from handaudit.queries.books.booking import club_name, open_books
from handaudit.queries.books.doubts import held_games
from handaudit.queries.books.ledger import Book, ledger
from handaudit.queries.books.season import Moves, moves
from handaudit.queries.books.tournaments import Tournaments
from handaudit.queries.reports.highlights import Highlight, Highlights
from handaudit.queries.row import Row


@dataclass
class Extent:
    """How much play is in scope."""

    nights: int
    first_day: date | None
    last_day: date | None
    at_home: bool
    """Every game is one that its players settle among themselves."""
    games: list[int]
    hands: int
    names: list[str]
    """The tables and tournaments are named as people know them."""


@dataclass
class Recap:
    """What the players want to know the morning after."""

    club: str | None
    extent: Extent
    books: list[Book]
    places: list[Row]
    """Each player of a tournament has a row, as `tournaments` gives it."""
    biggest_pot: Highlight | None
    worst_beat: Highlight | None
    season: Moves | None


def extent_of(scope: Scope) -> Extent:
    (row,) = scope.store.records("recap.extent", home=list(HOME_GAME_SITES))
    row["names"] = row["names"] or []
    return Extent(**row)


def recap(scope: Scope, extent: Extent, rate: Rate | None, watch: Progress) -> Recap | None:
    """There is none if every game in scope is held."""
    store = scope.store
    every_book = ledger(scope, False, rate=rate).books
    if not every_book:
        return None
    books = [book for book in every_book if book.unit != TOURNAMENT_CHIPS]
    held = [one.game for one in held_games(store)]
    open_books(store, corrected=False, left_out=held)
    highlights = Highlights(scope, rate)
    biggest_pot, worst_beat = highlights.biggest_pot(), highlights.worst_beat(watch)
    places = list(Tournaments(scope, None).listing()) if store.value("recap.any_tournament") else []
    season = None
    if books and extent.at_home:
        tonight = set(extent.games) - set(held)
        earlier = set(_earlier_games(scope, extent)) - tonight - set(held)
        season = moves(scope, earlier, tonight, books[0].debts.unit, rate) if earlier else None
    return Recap(club_name(store), extent, books, places, biggest_pot, worst_beat, season)


def _earlier_games(scope: Scope, extent: Extent) -> list[int]:
    """With `--last`, a date says when the season began. Without it, a date picks the night."""
    filters = scope.filters
    return scope.store.column(
        "recap.earlier_games",
        home=list(HOME_GAME_SITES),
        first_day=filters.first_day if filters.last else None,
        last_day=extent.last_day,
        site=filters.site,
        table=filters.table_name,
    )
