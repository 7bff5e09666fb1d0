"""One query that puts conditions to seats, from what is stored of their hands.

It gathers only the facts that its conditions need, so many cost little more than one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Final

from handaudit.engine.core.games import STREETS
from handaudit.queries.analysis.conditions import OF_DECISIONS, OF_RATES, OF_SEATING, Conditions
from handaudit.queries.analysis.filter_words import FIRST_ROUNDS
from handaudit.queries.analysis.filters import RATES, Condition
from handaudit.queries.store.statements import statement

_AFTER_THE_FLOP: Final = ("flop", "made", "in_position", "flop_players")
_OF_POSITION: Final = ("position", "place", "player_tag", "is_named")


def chosen_seats(conditions: Conditions, seats: str, wanted: Sequence[Condition]) -> str:
    """A query for the `hand_id` and `seat` of those of `seats` that meet every condition."""
    search = _Search(conditions)
    query = search.query(seats, [wanted], f"{search.test(wanted)} AS is_chosen")
    return statement("search.chosen", search=query)


def count_columns(rates: Iterable[str]) -> dict[str, str]:
    """What SQL calls each rate. A name that a user gave stays out of it."""
    return {rate: rate if rate in RATES else f"defined_{at}" for at, rate in enumerate(rates)}


def with_counts(conditions: Conditions, seats: str, columns: Mapping[str, str]) -> str:
    """`seats`, with `COLUMN_did` and `COLUMN_could` for each rate that has a column."""
    defined = {column: name for name, column in columns.items() if name not in RATES}
    if not defined:
        return seats
    search = _Search(conditions)
    rates = {column: conditions.definitions.rate(name) for column, name in defined.items()}
    counts = [
        statement(
            "search.counts",
            column=column,
            chance=search.test(rate.chance),
            taken=search.test(rate.taken, within=rate.chance),
        )
        for column, rate in rates.items()
    ]
    query = search.query(seats, [rate.chance for rate in rates.values()], ", ".join(counts))
    return statement("search.with_counts", seats=seats, search=query)


class _Search:
    """`test` notes the facts that each condition needs, and `query` then gathers them."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._aggregates: dict[str, str] = {}
        """The column for each aggregate of a player's decisions."""
        self._streets: dict[str, None] = {}
        self._needs_seating = False
        self._opponents: dict[int, list[tuple[str, str]]] = defaultdict(list)
        """At each depth, the columns that say who could be an opponent, and who has one."""
        self._likely_opponents: list[str] = []

    def test(
        self, wanted: Sequence[Condition], depth: int = 0, within: Sequence[Condition] = ()
    ) -> str:
        """An opponent may be known by a rate that has an opponent of its own, one `depth` down.

        An opponent in `wanted` is the same player as one in the conditions that it is `within`.
        """
        tests = [self._own_test(one, depth) for one in wanted if not one.of_opponent]
        if any(one.of_opponent for one in wanted):
            tests.append(self._opponent_test([*within, *wanted], depth))
        return _all(tests)

    def _own_test(self, condition: Condition, depth: int) -> str:
        conditions = self._conditions
        if condition.name in OF_RATES and not conditions.is_plain(condition):
            return self.test(self._meaning(condition), depth)
        if condition.name == "made":
            return self._made_test(condition.values["street"], condition.values["holdings"])
        if condition.name in OF_DECISIONS:
            return self._aggregate(conditions.sql(condition), condition.values["streets"])
        self._needs_seating |= condition.name in OF_SEATING
        return conditions.sql(condition)

    def _meaning(self, condition: Condition) -> tuple[Condition, ...]:
        """What it is to have had, or to have taken, the chance of a defined rate."""
        rate = self._conditions.definitions.rate(self._conditions.rate_of(condition))
        return rate.chance + rate.taken if condition.name == "did" else rate.chance

    def _made_test(self, street: str, holdings: frozenset[str]) -> str:
        before = STREETS[: STREETS.index(street)]
        test = statement(
            "conditions.made",
            cards=str(3 + len(before)),
            still_in=f"{self._ordinal('folded', before)} IS NULL" if before else "true",
            function=self._conditions.function_for(holdings),
        )
        return f"({test})"

    def _opponent_test(self, wanted: Sequence[Condition], depth: int) -> str:
        """Everything that is asked of an opponent is asked of the same one."""
        theirs = [replace(one, of_opponent=False) for one in wanted if one.of_opponent]
        theirs += [replace(one, name="is_named") for one in wanted if one.name == "against"]
        sides = {one.values["wanted"] for one in theirs if one.name == "in_position"}
        theirs = [one for one in theirs if one.name != "in_position"]
        if len(sides) > 1:
            return "false"
        implied, slots = [], {}
        if sides:
            self._needs_seating = True
            implied.append("saw_flop")
            relation = "opponent_behind" if sides.pop() else "opponent_ahead"
        elif all(one.name in _OF_POSITION for one in theirs):
            # Everyone at the table has a position, but few of them are opponents.
            relation = "opponent_met"
            implied.append(statement("conditions.played_the_pot"))
            slots = {event: self._ordinal(event, FIRST_ROUNDS) for event in ("came_in", "folded")}
        else:
            relation = "any_opponent"
        test = _all([self.test(theirs, depth + 1), *implied])
        self._likely_opponents.append(_all([self._likely(theirs), *implied]))
        number = sum(map(len, self._opponents.values()))
        is_one, has_one = f"is_opponent_{number}", f"has_opponent_{number}"
        self._opponents[depth].append(
            (
                f"coalesce({test}, false) AS {is_one}",
                f"{statement(f'search.{relation}', is_one=is_one, **slots)} AS {has_one}",
            )
        )
        return has_one

    def _ordinal(self, event: str, streets: tuple[str, ...]) -> str:
        sql = statement(f"search.{event}", streets=self._conditions.bound(streets))
        return self._aggregate(sql, streets)

    def _aggregate(self, sql: str, streets: Iterable[str]) -> str:
        self._streets |= dict.fromkeys(streets)
        return self._aggregates.setdefault(sql, f"decided_{len(self._aggregates)}")

    def _likely(self, wanted: Sequence[Condition]) -> str:
        """A quick test, which every seat that meets the conditions passes, and few others."""
        tests = []
        for condition in wanted:
            if condition.of_opponent:
                continue
            if self._conditions.is_plain(condition):
                tests.append(self._conditions.sql(condition))
            elif condition.name in OF_RATES:
                tests.append(self._likely(self._meaning(condition)))
            elif _is_after_the_flop(condition):
                tests.append("saw_flop")
        return _all(tests)

    def query(self, seats: str, sought: Sequence[Sequence[Condition]], answers: str) -> str:
        """It may leave out a seat that meets none of the `sought` sets of conditions."""
        joins = [statement("search.seating")] if self._needs_seating else []
        if self._aggregates:
            columns = ", ".join(f"{sql} AS {name}" for sql, name in self._aggregates.items())
            streets = self._conditions.bound(tuple(self._streets))
            joins.append(statement("search.decisions", aggregates=columns, streets=streets))
        place = statement("search.place") if self._needs_seating else "NULL"
        facts = statement("search.facts", place=place, joins="".join(joins))
        for depth in sorted(self._opponents, reverse=True):
            tests, opponents = map(", ".join, zip(*self._opponents[depth], strict=True))
            facts = statement(
                "search.with_opponents", facts=facts, tests=tests, opponents=opponents
            )
        looked_into = statement("search.candidates_alone")
        if self._opponents:
            opponents = _any(self._likely_opponents)
            looked_into = statement("search.with_likely_opponents", likely=opponents)
        return statement(
            "search.search",
            seats=seats,
            likely=_any([self._likely(wanted) for wanted in sought]),
            looked_into=looked_into,
            facts=facts,
            answers=answers,
        )


def _is_after_the_flop(condition: Condition) -> bool:
    streets = condition.values.get("streets")
    return condition.name in _AFTER_THE_FLOP if streets is None else set(streets) <= set(STREETS)


def _all(tests: Sequence[str]) -> str:
    return f"({' AND '.join(dict.fromkeys(tests)) or 'true'})"


def _any(tests: Sequence[str]) -> str:
    return f"({' OR '.join(dict.fromkeys(tests))})"
