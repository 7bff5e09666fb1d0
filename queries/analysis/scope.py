"""Narrowing the store to the hands and players that a question is about."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Final

from handaudit.engine.core.games import GAMES
from handaudit.engine.core.names import plain_name
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.parsers.config.aliases_file import load_aliases
from handaudit.queries.analysis.conditions import Conditions
from handaudit.queries.analysis.definitions import Definitions
from handaudit.queries.analysis.filter_words import is_a_position
from handaudit.queries.analysis.filters import Condition, Filters
from handaudit.queries.analysis.joins import define_aliases
from handaudit.queries.analysis.search import chosen_seats
from handaudit.queries.errors import QueryError, StoreError
from handaudit.queries.row import Row
from handaudit.queries.store.connection import open_store
from handaudit.queries.store.statements import statement
from handaudit.queries.store.store import Store

_NOT_OF_HANDS: Final = (
    *("players", "me", "aliases", "last", "zone"),
    *("conditions", "words", "definitions"),
)
_LABEL: Final = re.compile(r"(.+) \((.+)\)")
"""Tables tell namesakes apart by adding their site or their key in brackets."""


class Scope:
    """Defines the views `hands_in_scope`, `seats_in_scope`, `chosen_hands` and `people`.

    `chosen_hands` are the hands in scope that have a seat in scope.
    """

    def __init__(self, store: Store, filters: Filters) -> None:
        self.store = store
        self.filters = filters
        self.fresh_equities: list[tuple[str, int, float]] = []
        self.unmatched_aliases: list[str] = []
        self._called_me = ["me"]
        self._define_people()
        self.player_ids = [found for name in filters.players for found in self.ids_of(name)]
        if filters.me:
            self.player_ids += self.my_ids or self._nobody_is_me()
        store.define(zone=filters.zone)
        self.definitions = Definitions(store, filters.definitions)
        self.conditions = Conditions(store, self.definitions, self.ids_of)
        self._of_hands: list[str] = []
        self._of_seats: list[str] = []
        self._of_anyone: list[str] = []
        """These are what is asked of the seats, but for whose they are."""
        if self.player_ids:
            ids = ", ".join(map(str, self.player_ids))
            self._of_seats.append(statement("scope.players", ids=ids))
        if filters.first_day or filters.last_day:
            self.narrow()
            self.define_game_days()
        self.narrow(**{k: v for k, v in vars(filters).items() if k not in _NOT_OF_HANDS})
        if filters.last:
            numbered = statement("sessions.numbered", spans="spans", whose="NULL")
            self.narrow(games=store.column("scope.latest_games", spans_in_sessions=numbered))
        if filters.conditions:
            self.filters = replace(filters, conditions=tuple(map(self._meant, filters.conditions)))
            self._narrow_by_play(self.filters.conditions)
        if store.value("scope.any_renamed"):
            store.run("scope.names_used")

    def _define_people(self) -> None:
        """An alias of `me` that names another person of the file says who the user is."""
        store, filters = self.store, self.filters
        aliases = load_aliases(filters.aliases) if filters.aliases else []
        persons = {person.lower() for person, _ in aliases} - {"me"}
        mine = [pair for pair in aliases if pair[0].lower() == "me" and pair[1] in persons]
        self._called_me += [name for _, name in mine]
        aliases = [pair for pair in aliases if pair not in mine]
        define_aliases(store, aliases)
        if aliases and not store.is_empty():
            spellings = [name for _, name in aliases]
            self.unmatched_aliases = store.column("aliases.unmatched", names=spellings)

    @cached_property
    def my_ids(self) -> list[int]:
        """The owners of the stored files, unless the aliases name a person `me`."""
        called_me = self.store.column("scope.called_me", persons=self._called_me)
        return sorted(called_me or self.store.column("scope.owners"))

    def joined_rivals(self) -> list[Row]:
        """The pairs whom the aliases make one person, though they sat in one hand."""
        players = self.store.column("aliases.of_one_site") if self.filters.aliases else []
        ids = ", ".join(map(str, players))
        return self.store.records("aliases.sat_together", ids=ids) if ids else []

    def namesakes(self, rows: list[Row]) -> list[Row]:
        """The other people in scope with these names, whom a limit may have cut from the rows."""
        shown = {(row["player"], row["site"], row["key"]) for row in rows}
        names = list({row["player"] for row in rows})
        called = self.store.records("namesakes.called", names=names)
        others = [row for row in called if (row["player"], row["site"], row["key"]) not in shown]
        if not others or not (self._of_hands or self._of_seats):
            return others
        ids = ", ".join(str(row["player_id"]) for row in others)
        seated = set(self.store.column("namesakes.seated", ids=ids))
        return [row for row in others if row["player_id"] in seated]

    def number_namesakes(self) -> None:
        """Call a second Ann `Ann (2)`, for readers to whom PokerNow's ids mean nothing."""
        if self.store.value("scope.any_renamed"):
            self.store.run("scope.number_namesakes")

    def judged_earlier(self) -> bool:
        """Some hands were stored by a version that did not record why their cards are known."""
        return bool(self.store.value("scope.judged_earlier"))

    def _nobody_is_me(self) -> list[int]:
        if self.judged_earlier():
            raise QueryError("The store must first learn whose files these are: run `reaudit`.")
        raise QueryError(
            "No stored file says whose it is. Give --player, or the alias `me: [NAME]`."
        )

    def narrow(self, **values: object) -> None:
        """Each value is for the condition of that name in `scope.sql`."""
        for name, value in values.items():
            if value is None:
                continue
            if name == "game" and value not in GAMES:
                self._check_house_game(str(value))
            self.store.define(**{name: value})
            self._of_hands.append(f"({statement(f'scope.{name}')})")
        self._define_views()

    def _meant(self, condition: Condition) -> Condition:
        """A tag that no player has chooses whole hands, and no seat of them."""
        if condition.name != "tag":
            return condition
        on_players = set(self.store.column("scope.tags_on_players"))
        is_of_hands = on_players.isdisjoint(condition.values["tags"])
        return replace(condition, name="hand_tag") if is_of_hands else condition

    def _narrow_by_play(self, conditions: tuple[Condition, ...]) -> None:
        for condition in filter(self.conditions.is_plain, conditions):
            test = self.conditions.sql(condition)
            if condition.is_of_the_hand:
                self._of_hands.append(test)
            else:
                self._of_seats.append(test)
                self._of_anyone.append(test)
        self._define_views()
        sought = [one for one in conditions if not self.conditions.is_plain(one)]
        if not sought:
            return
        sought += [one for one in conditions if one.name == "against"]
        # The seats are found once and kept. The pool's are found only if it is asked about.
        self.store.run("scope.pick", search=chosen_seats(self.conditions, "seats_in_scope", sought))
        # The condition that names the players is always the first, and makes each scan quicker.
        whose = self._of_seats[:1] if self.player_ids else []
        self._of_seats = [*whose, statement("scope.picked", picked="picked_seats")]
        anyone = statement("scope.anyone", of_anyone=" AND ".join(self._of_anyone) or "true")
        in_pool = chosen_seats(self.conditions, f"({anyone})", sought)
        self._of_anyone = [statement("scope.picked", picked=f"({in_pool})")]
        self._define_views()

    def _define_views(self) -> None:
        of_seats = " AND ".join(self._of_seats) or "true"
        alone = statement("scope.seats_alone", of_seats=of_seats)
        seats = "seats_in_scope" if "big_blind" in of_seats else alone
        has_seat = statement("scope.has_seat", seats=seats) if self._of_seats else "true"
        if self.player_ids and not self._of_anyone:
            has_seat = statement("scope.has_seat_or_count", seats=seats, of_players=of_seats)
        self.store.run(
            "scope.views",
            day=statement("scope.day_in_zone") if self.filters.zone else "day",
            of_hands=" AND ".join(self._of_hands) or "true",
            of_seats=of_seats,
            of_anyone=" AND ".join(self._of_anyone) or "true",
            has_seat=has_seat,
        )

    def verdicts(self, valid_too: bool = True) -> dict[str, int]:
        """The count is much quicker without the valid hands, which are most of a store."""
        return dict(self.store.run("scope.verdicts", valid_too=valid_too))

    def _check_house_game(self, name: str) -> None:
        games = [*GAMES, *self.store.column("scope.games_played")]
        if name.lower() not in [game.lower() for game in games]:
            hint = did_you_mean(name, games) or " `handaudit rules` lists the games."
            raise QueryError(f"{quoted(name)} is not a game or a betting structure.{hint}")

    def ids_of(self, name: str) -> list[int]:
        store = self.store
        ids = self._named(name) or store.column("scope.once_named", name=name)
        label = _LABEL.fullmatch(name)
        if not ids and label is not None:
            ids = store.column("scope.named", name=f"{label[2]}:{label[1]}")
            ids = ids or store.column("scope.named", name=label[2])
        if not ids and not store.is_empty():
            near = store.column("scope.nearest_names", name=name)
            hint = f" The nearest names are {listed(near)}." if near else ""
            if is_a_position(name):
                hint += " A seat is chosen with --position, and an opponent's with --vs-position."
            raise QueryError(f"There is no player called {name}.{hint}")
        return ids

    def _named(self, name: str) -> list[int]:
        """A typed name is also known without its spaces, and with any apostrophe."""
        store = self.store
        if ids := store.column("scope.named", name=name):
            return ids
        typed = store.run("aliases.typed_players")
        alike = [spelling for _, spelling in typed if plain_name(spelling) == plain_name(name)]
        return [player for one in alike for player in store.column("scope.named", name=one)]

    def people_called(self, name: str) -> list[int]:
        """The list of their ids is empty if nobody has the name."""
        return self.people_of(self._named(name))

    def people_of(self, player_ids: list[int]) -> list[int]:
        return sorted(set(self.store.column("people.of_players", ids=player_ids)))

    def define_game_days(self) -> None:
        self.store.run("scope.game_days")


@contextmanager
def open_scope(path: str, filters: Filters) -> Iterator[Scope]:
    with open_store(path) as store:
        scope = Scope(store, filters)
        yield scope
    if scope.fresh_equities:
        # They are only a cache, so a store that is busy or read-only goes without.
        with suppress(StoreError), open_store(path, write=True, patience=0) as store:
            expose_equities(store, scope.fresh_equities)
            store.run("stats.keep_equities")


def expose_equities(store: Store, rows: list[tuple[str, int, float]]) -> None:
    matchups, contenders, equities = ([row[at] for row in rows] for at in range(3))
    store.run("stats.fresh_equities", matchups=matchups, contenders=contenders, equities=equities)
