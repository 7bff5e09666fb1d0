"""Statistics and sessions: the counts for each hand, summed first and divided last."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from handaudit.queries.analysis.filters import GROUPS, RATES, STATISTICS
from handaudit.queries.analysis.scope import Scope, expose_equities
from handaudit.queries.errors import QueryError
from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing, sql_limit
from handaudit.queries.store.statements import statement

_SESSION: Final = (
    "start",
    "minutes",
    "tables",
    "hands",
    "net",
    "ev_net",
    "bb100",
    "rake",
    "hourly",
)
_LOT: Final = 25
_WORTH_WORKERS: Final = 300
_WHO: Final = ("player", "site", "key", "unit")

Progress = Callable[[Sequence[str]], Iterable[str]]
"""It is given the all-ins to be worked out, and may show progress as it hands them back."""


class Results:
    """Questions about the seats that statistics cover, which are the view `results`."""

    def __init__(
        self, scope: Scope, invalid_too: bool, with_ev: bool, watch: Progress = iter
    ) -> None:
        self._store = scope.store
        self._few_players = bool(scope.player_ids)
        self.first = ""
        """This term of an ORDER BY puts the owner's rows first."""
        if with_ev:
            work_out_equities(scope, watch)
        self._invalid_too = invalid_too
        self._ev_net = statement("stats.ev_net") if with_ev else "net"
        self._expectations = statement("stats.expectations") if with_ev else ""

    def define_view(self) -> None:
        """Every question that reads `results` calls this first."""
        self._store.define(invalid_too=self._invalid_too)
        self._store.run("stats.results", ev_net=self._ev_net, expectations=self._expectations)

    def lead_with(self, player_ids: list[int]) -> None:
        if player_ids:
            self._store.define(my_ids=player_ids)
            self.first = statement("stats.mine_first")

    def hourly_rates(self, player_ids: list[int]) -> list[Row]:
        """Each unit of money has a row, with these players' sessions, minutes and hourly net."""
        if not player_ids:
            return []
        self.define_view()
        numbered = statement("sessions.numbered", spans="own_hands", whose="unit")
        return self._store.records("stats.hourly", own_hands_in_sessions=numbered, ids=player_ids)

    def stats(
        self,
        columns: Sequence[str],
        by: str | None = None,
        least_hands: int = 0,
        among: str = "",
        most: int | None = None,
    ) -> Listing:
        """A row for each player, unit and group. Each rate comes with its two counts.

        `among` is a table of the only people wanted.
        """
        if not set(columns) <= set(STATISTICS) or by not in (None, *GROUPS):
            raise QueryError("There is no such statistic or group.")
        group = by and by.replace("-", "_")
        picked = [*_WHO, f'"group" AS "{group}"'] if group else [*_WHO]
        for column in columns:
            picked += [column, f"{column}_did", f"{column}_could"] if column in RATES else [column]
        self.define_view()
        store = self._store
        store.define(least_hands=least_hands)
        if not most or self._few_players:
            order = f"{statement('stats.by_player')}, {statement('stats.by_group')}"
            return self._sums(self._in_order(picked, order, "person_hands"), most, group, among)
        # Among very many players, summing for all of them would take several times as long.
        [(kept, everyone)] = store.run(
            "stats.first_people",
            results=_results(group, among),
            first=self.first,
            most=str(sql_limit(most)),
        )
        rows = statement("stats.of_first_people", columns=", ".join(picked))
        listing = self._sums(rows, most, group, "first_people")
        listing.counted = group is None or kept == everyone
        return listing

    def sessions(
        self, least_hands: int = 0, most: int | None = None, with_tables: bool = True
    ) -> Listing:
        self.define_view()
        self._store.define(least_hands=least_hands)
        figures = [figure for figure in _SESSION if with_tables or figure != "tables"]
        picked = [*_WHO, '"group" AS session', *figures]
        rows = self._in_order(picked, statement("stats.by_time"), "hands")
        return self._sums(rows, most, "session", with_tables=with_tables)

    def _in_order(self, picked: list[str], order: str, counting: str) -> str:
        return statement(
            "stats.in_order",
            columns=", ".join(picked),
            counting=counting,
            first=self.first,
            order=order,
        )

    def _sums(
        self,
        rows: str,
        most: int | None,
        group: str | None,
        among: str = "",
        with_tables: bool = False,
    ) -> Listing:
        """`rows` is a query of their `figures`, whose last column is its count of rows."""
        source = _results(group, among)
        if group == "session":
            by_session = statement(
                "stats.by_session",
                results=source,
                kept="MATERIALIZED" if among else "NOT MATERIALIZED",
                stretches_in_sessions=statement(
                    "sessions.numbered", spans="stretches", whose="person_id"
                ),
            )
            source = f"({by_session})"
        result = self._store.execute(
            "stats.stats",
            group=statement(f"stats.{group or 'none'}"),
            source=source,
            rates=", ".join(statement("stats.rate", rate=rate) for rate in RATES),
            tables=statement("stats.tables") if with_tables else "",
            rows=rows,
            limit=f"LIMIT {sql_limit(most)}" if most else "",
        )
        return Listing(result, cut=True)


def _results(group: str | None, among: str) -> str:
    """The pool of players whom a site hides has no sessions."""
    results = statement("stats.of_people") if group == "session" else "results"
    return f"{results} SEMI JOIN {among} USING (person_id)" if among else results


def leading_players(scope: Scope) -> list[int]:
    """The owner's ids, if these are one person's own histories."""
    filters = scope.filters
    if not filters.me and (filters.players or not scope.my_ids):
        return []
    own = filters.me or scope.store.value("stats.own_files", ids=scope.my_ids)
    return scope.my_ids if own else []


def needs_ev(columns: Iterable[str]) -> bool:
    return any(column.startswith("ev_") for column in columns)


def work_out_equities(scope: Scope, watch: Progress, hands: str = "chosen_hands") -> None:
    """Work out the unknown equities of the view `hands`, on every core if there are many."""
    done = {key for key, _, _ in scope.fresh_equities}
    unknown = scope.store.column("stats.unknown_matchups", hands=hands)
    keys = [key for key in unknown if key not in done]
    if keys:
        from handaudit.engine.equity.calculator import equities_of_keys
        from handaudit.parsers.pipeline.pool import default_jobs, in_order

        lots = ((keys[at : at + _LOT], None) for at in range(0, len(keys), _LOT))
        jobs = default_jobs() if len(keys) >= _WORTH_WORKERS else 1
        results = (shares for lot, _ in in_order(equities_of_keys, lots, jobs) for shares in lot)
        for key, shares in zip(watch(keys), results, strict=True):
            scope.fresh_equities += [(key, at, share) for at, share in enumerate(shares)]
    expose_equities(scope.store, scope.fresh_equities)
