"""Each player's result in each tournament, from summaries, hands and whole logs."""

from dataclasses import asdict, dataclass
from typing import Final

from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.booking import open_books
from handaudit.queries.books.unexplained import tournament_doubts
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing
from handaudit.queries.store.statements import statement

# A summary can answer these by itself. Any other filter needs one of the tournament's hands.
_OWN_CONDITIONS: Final = {
    "first_day": "tournaments.first_day",
    "last_day": "tournaments.last_day",
    "site": "scope.site",
    "tournament": "scope.tournament",
}
_NOT_OF_HANDS: Final = (*_OWN_CONDITIONS, "players", "me", "aliases", "zone", "definitions")
# Where none of a tournament's hands is stored, the start that its summary gives answers these.
_OF_THE_START: Final = ("not_before", "before", "last")


@dataclass
class Record:
    """The tournaments of the players whom a report is about."""

    mine: list[Row]
    others: list[Row]
    """These two are totals, with a row for each person and currency."""
    results: list[Row]
    """The latest comes first."""
    course: list[Row]
    """Where they are one person's, this has the net and ROI so far after each."""


class Tournaments:
    """The results of the tournaments in scope, worked out once and then listed or totalled."""

    def __init__(self, scope: Scope, currency: str | None) -> None:
        self._store = store = scope.store
        self._filters = scope.filters
        given = {k for k, v in asdict(scope.filters).items() if v != getattr(Filters(), k)}
        conditions = [statement(sql) for name, sql in _OWN_CONDITIONS.items() if name in given]
        of_hands = given - set(_NOT_OF_HANDS)
        self._needs_hands = not of_hands <= set(_OF_THE_START)
        if self._needs_hands:
            conditions.append(statement("tournaments.with_hands_in_scope"))
        elif of_hands:
            times = [statement(f"tournaments.start_{name}") for name in sorted(of_hands)]
            conditions.append(statement("tournaments.in_the_hours", of_start=" AND ".join(times)))
        ids = ", ".join(map(str, scope.player_ids))
        chosen = [statement("scope.players", ids=ids)] if ids else []
        chosen += [statement("tournaments.currency")] if currency else []
        store.define(my_ids=[0, *scope.my_ids], currency=currency)
        store.run("tournaments.whole_logs", view="logged_finishes", hands="hands_in_scope")
        store.run(
            "tournaments.rows",
            of_events=" AND ".join(f"({one})" for one in conditions) or "true",
            of_players=" AND ".join(f"({one})" for one in chosen) or "true",
        )

    def listing(self) -> Listing:
        return self._store.listing("tournaments.listing", which="true")

    def left_out(self) -> int:
        """How many of the user's cannot be put to the filters, as none of their hands is stored."""
        return self._store.value("tournaments.own_without_hands") if self._needs_hands else 0

    def record(self) -> Record:
        """It is that of the players who are chosen, or else the user's."""
        filters, store = self._filters, self._store
        which = "true" if filters.players else "mine"
        is_one_person = len(filters.players) + filters.me <= 1
        return Record(
            self.my_totals(),
            self.others_totals() if filters.players else [],
            store.records("tournaments.listing", which=which),
            store.records("tournaments.course", which=which) if is_one_person else [],
        )

    def totals(self, by: str) -> Listing:
        group = by.replace("-", "_")
        return self._store.listing(
            "tournaments.totals",
            group=statement(f"tournaments.{group}"),
            which="true",
            person="person_id",
            site="" if by == "site" else "site,",
            column="" if by == "player" else f'"group" AS "{group}",',
        )

    def namesakes(self, rows: list[Row], by: str | None) -> list[Row]:
        """Everyone with these names, as `listing` or `totals` would have them with no limit."""
        site, names = "site" if by in (None, "site") else "sites", {row["player"] for row in rows}
        return self._store.records("namesakes.entered", site=site, names=list(names))

    def my_totals(self) -> list[Row]:
        """The user's totals cover all their sites, with a row for each currency."""
        return self._totals_of(which="mine", person="mine", site="")

    def others_totals(self) -> list[Row]:
        """Each of the other players has a row for each currency."""
        return self._totals_of(which="NOT mine", person="person_id", site="site,")

    def _totals_of(self, **slots: str) -> list[Row]:
        return self._store.records("tournaments.totals", group="NULL::VARCHAR", column="", **slots)

    def doubts(self) -> list[str]:
        """Say why the ledger cannot settle these live tournaments."""
        store = self._store
        chosen = set(store.column("tournaments.live"))
        if not chosen:
            return []
        open_books(store, corrected=False)
        events = store.records("ledger.tournaments")
        events = [event for event in events if event["tournament"] in chosen]
        blanks = [
            f"The tournament {event['tournament']} has places that are not known. {event['why']}"
            for event in events
            if event["why"] and not event["in_parts"]
        ]
        return tournament_doubts(events, corrected=False, fate="cannot be settled") + blanks
