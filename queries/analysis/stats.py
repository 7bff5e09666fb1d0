"""Statistics and sessions: the counts for each hand, summed first and divided last."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final

from handaudit.queries.analysis.definitions import Definitions
from handaudit.queries.analysis.filters import GROUPS, RATES, STATISTICS
from handaudit.queries.analysis.scope import Scope, expose_equities
from handaudit.queries.analysis.search import count_columns, with_counts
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
    "rake_contributed",
    "hourly",
)
BIG_BLINDS: Final = "big blinds"
_LOT: Final = 25
_WORTH_WORKERS: Final = 300
_WHO: Final = ("player", "site", "key", "unit")

Progress = Callable[[Sequence[str]], Iterable[str]]
"""It is given the all-ins to be worked out, and may show progress as it hands them back."""


class Results:
    """Questions about the seats that statistics cover, which are the view `results`."""

    def __init__(
        self,
        scope: Scope,
        invalid_too: bool,
        with_ev: bool,
        watch: Progress = iter,
        in_big_blinds: bool = False,
    ) -> None:
        """With `in_big_blinds`, each tournament hand counts in its own big blinds, as the chips of
        two tournaments cannot be added. Cash hands are as ever."""
        self._store = scope.store
        self._conditions = scope.conditions
        self._few_players = bool(scope.player_ids)
        self.first = ""
        """This term of an ORDER BY puts the owner's rows first."""
        if with_ev:
            work_out_equities(scope, watch)
        self._invalid_too = invalid_too
        self._columns = statement("stats.in_big_blinds") if in_big_blinds else "*"
        self._ev_net = statement("stats.ev_net") if with_ev else "net"
        self._expectations = (
            statement("stats.expectations", hands="hands_in_scope") if with_ev else ""
        )

    def define_view(self) -> None:
        """Every question that reads `results` calls this first."""
        self._store.define(invalid_too=self._invalid_too)
        self._store.run(
            "stats.results",
            columns=self._columns,
            ev_net=self._ev_net,
            expectations=self._expectations,
        )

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
        by: str | Sequence[str] | None = None,
        least_hands: int = 0,
        among: str = "",
        most: int | None = None,
        sort: str | None = None,
        descending: bool = False,
    ) -> Listing:
        """A row for each player, unit and group. Each rate comes with its two counts.

        `among` is a table of the only people wanted. `sort` is `player`, a group or a column.
        """
        groups = [by] if isinstance(by, str) else list(by or ())
        if not set(groups) <= set(GROUPS):
            raise QueryError("There is no such group.")
        shape = _Shape(groups, columns, self._conditions.definitions)
        self.define_view()
        self._store.define(least_hands=least_hands)
        by_group = [statement("stats.by_group", group=group) for group in shape.groups]
        if not most or self._few_players or sort is not None:
            order = [statement("stats.by_player"), *by_group]
            if sort is not None:
                order.insert(0, shape.order(sort, descending))
            rows = self._in_order(shape.picked, ", ".join(order), "person_hands")
            return self._sums(rows, most, shape, among)
        # Among very many players, summing for all of them would take several times as long.
        [(kept, everyone)] = self._store.run(
            "stats.first_people",
            results=_results(shape.groups, among),
            first=self.first,
            most=str(sql_limit(most)),
        )
        rows = statement(
            "stats.of_first_people",
            columns=", ".join(shape.picked),
            order=", ".join(["place", *by_group]),
        )
        listing = self._sums(rows, most, shape, "first_people")
        listing.counted = not groups or kept == everyone
        return listing

    def sessions(
        self, least_hands: int = 0, most: int | None = None, with_tables: bool = True
    ) -> Listing:
        self.define_view()
        self._store.define(least_hands=least_hands)
        shape = _Shape(["session"], [], self._conditions.definitions)
        figures = [figure for figure in _SESSION if with_tables or figure != "tables"]
        rows = self._in_order([*shape.picked, *figures], statement("stats.by_time"), "hands")
        return self._sums(rows, most, shape, with_tables=with_tables)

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
        shape: "_Shape",
        among: str = "",
        with_tables: bool = False,
    ) -> Listing:
        """`rows` is a query of their `figures`, whose last column is its count of rows."""
        source = with_counts(self._conditions, _results(shape.groups, among), shape.defined)
        if "session" in shape.groups:
            by_session = statement(
                "stats.by_session",
                results=source,
                kept="MATERIALIZED" if among or shape.defined else "NOT MATERIALIZED",
                stretches_in_sessions=statement(
                    "sessions.numbered", spans="stretches", whose="person_id"
                ),
            )
            source = f"({by_session})"
        rates = [*RATES, *shape.defined.values()]
        result = self._store.execute(
            "stats.stats",
            groups="".join(f"{statement(f'stats.{one}')} AS by_{one}, " for one in shape.groups),
            source=source,
            rates=", ".join(statement("stats.rate", rate=rate) for rate in rates),
            tables=statement("stats.tables") if with_tables else "",
            rows=rows,
            limit=f"LIMIT {sql_limit(most)}" if most else "",
        )
        listing = Listing(result, cut=True)
        listing.columns[: len(shape.names)] = shape.names
        return listing


class _Shape:
    """The columns of a table of statistics, as the user and as SQL call them."""

    def __init__(
        self, groups: Sequence[str], columns: Sequence[str], definitions: Definitions
    ) -> None:
        self.groups = [group.replace("-", "_") for group in groups]
        defined = [definitions.rate_called(one) for one in columns if one not in STATISTICS]
        self.defined = count_columns(defined)
        in_sql = {name: name for name in _WHO} | {group: f"by_{group}" for group in self.groups}
        for column in columns:
            is_rate = column in RATES or column in self.defined
            for ending in ("", "_did", "_could") if is_rate else ("",):
                in_sql[column + ending] = self.defined.get(column, column) + ending
        self._in_sql = in_sql
        self.names, self.picked = list(in_sql), list(in_sql.values())

    def order(self, name: str, descending: bool) -> str:
        """Each unit keeps its rows together."""
        group, direction = name.replace("-", "_"), "DESC" if descending else "ASC"
        if group in self.groups:
            key = statement("stats.by_group", group=group)
        else:
            key = self._in_sql[name]
        return statement("stats.by_column", key=key, direction=direction)


def _results(groups: Sequence[str], among: str) -> str:
    """The pool of players whom a site hides has no sessions."""
    results = statement("stats.of_people") if "session" in groups else "results"
    return f"(FROM {results} SEMI JOIN {among} USING (person_id))" if among else results


def leading_players(scope: Scope) -> list[int]:
    """The owner's ids, if these are one person's own histories."""
    filters = scope.filters
    if not filters.me and (filters.players or not scope.my_ids):
        return []
    own = filters.me or scope.store.value("stats.own_files", ids=scope.my_ids)
    return scope.my_ids if own else []


def needs_ev(columns: Iterable[str]) -> bool:
    return any(column in ("ev_net", "ev_bb100", "luck") for column in columns)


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
