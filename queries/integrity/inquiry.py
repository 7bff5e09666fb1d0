"""Running every test, under one error rate."""

from dataclasses import dataclass
from decimal import Decimal
from math import exp, log
from typing import Final

import numpy as np

from handaudit.engine.core.games import GAMES
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.stats import Progress, work_out_equities
from handaudit.queries.integrity import deal, pairs
from handaudit.queries.integrity.evidence import Evidence, bar_for
from handaudit.queries.integrity.face_up import FaceUp
from handaudit.queries.integrity.holdings import CLASS, CLASS_CHANCES, CLASSES
from handaudit.queries.integrity.luck import AllIns
from handaudit.queries.integrity.peeking import peeking
from handaudit.queries.row import Row

TESTS: Final = (
    *("hole-cards", "board", "all-in-luck", "peeking", "chip-dumping", "soft-play", "fluffer"),
)
ANSWERS: Final = ("flagged", "worth a look", "nothing found", "too little data")
FLAGGED, WORTH_A_LOOK, NOTHING_FOUND, TOO_LITTLE = ANSWERS
_NEARLY: Final = 20
"""A subject is worth a look if it would be flagged at this many times the error rate."""
_LARGEST: Final = 1e300
_MOST_RUNS: Final = 8


@dataclass
class Pictures:
    """The figures behind the charts of a report's tests of integrity."""

    luck: list[tuple[Row, list[float], list[float]]]
    """A player's run, their running gap from their equity, and its standard deviation."""
    cards: list[tuple[str, list[tuple[str, int, float]]]]
    """A player, and each class of hand with how many were dealt and expected."""
    names: list[str]
    flows: list[list[Decimal]]
    """Each cell is what the player of its row has won from the player of its column."""


class Inquiry:
    """Naming players picks their rows. It changes no test, and no bar."""

    def __init__(self, scope: Scope, error_rate: float, watch: Progress = iter) -> None:
        store = self._store = scope.store
        self.error_rate = error_rate
        work_out_equities(scope, watch, "hands_in_scope")
        store.run("integrity.tables")
        self.counts = store.records("integrity.counts")[0]
        self.games: dict[str, int] = dict(store.run("integrity.games"))
        self.judged_earlier = scope.judged_earlier()
        self._seats = store.arrays("integrity.hole_cards")
        self._all_ins, face_up = AllIns(store), FaceUp(store)
        self.counts["all_ins_left_out"] = len(self._all_ins.left_out)
        found = (
            deal.hole_cards(self._seats, store.arrays("integrity.offered")),
            deal.boards(store, face_up),
            self._all_ins.evidence(),
            peeking(face_up),
            pairs.chip_dumping(store),
            pairs.soft_play(store),
            deal.fluffers_favours(store),
        )
        self._chosen = scope.people_of(scope.player_ids)
        self._mine = scope.people_of(scope.my_ids)
        unsampled = [
            person
            for person in store.column("integrity.unsampled")
            if person in self._chosen or not self._chosen
        ]
        tested = {person for some in found for one in some for person in one.people}
        self._names = self._names_of({*tested, *self._chosen, *unsampled})
        self.chosen = sorted(self._names[person] for person in set(self._chosen))
        self.unsampled = [self._names[person] for person in unsampled]
        """These people have logged cards that the test of the deal could not use."""
        rows = (row for pair in zip(TESTS, found, strict=True) for row in self._rows(*pair))
        self.rows = sorted(rows, key=lambda row: -row["e_value"] / row["bar"])

    def _names_of(self, ids: set[int]) -> dict[int, str]:
        people = self._store.records("integrity.names", ids=list(ids))
        return dict(zip([row["id"] for row in people], labels(people), strict=True))

    def _rows(self, test: str, found: list[Evidence]) -> list[Row]:
        rows, chosen = [], set(self._chosen)
        for subject, one in enumerate(sorted(found, key=lambda one: one.first)):
            if chosen and one.people and chosen.isdisjoint(one.people):
                continue
            bar, e_value = (
                bar_for(subject, len(TESTS), self.error_rate),
                exp(min(one.log_e, log(_LARGEST))),
            )
            smallest, names = (
                one.smallest_cheat(bar),
                [self._names[person] for person in one.people],
            )
            answer = NOTHING_FOUND if smallest else TOO_LITTLE
            answer = (
                FLAGGED if e_value >= bar else WORTH_A_LOOK if e_value * _NEARLY >= bar else answer
            )
            rows.append(
                {
                    "test": test,
                    "players": sorted(names) if test == "soft-play" else names,
                    "dealer": one.dealer,
                    "about": one.about,
                    "events": one.events,
                    "observed": one.observed,
                    "expected": one.expected,
                    "e_value": e_value,
                    "bar": bar,
                    "flagged": answer == FLAGGED,
                    "answer": answer,
                    "smallest_cheat": smallest,
                    "hands": one.hands,
                }
            )
        return rows

    def other_games(self, test: str) -> dict[str, int]:
        """The hands of the games that a test does not cover."""
        covers = {name: {"holdem"} for name in ("hole-cards", "peeking", "fluffer")}
        covers["chip-dumping"] = set(GAMES)
        with_a_board = {name for name, game in GAMES.items() if game.board_cards}
        return {
            game: n for game, n in self.games.items() if game not in covers.get(test, with_a_board)
        }

    def runs(self) -> list[Row]:
        """The luck of the chosen players, or else of the owner and those most often all-in."""
        people, counts = np.unique(self._all_ins.people, return_counts=True)
        ranked = [int(person) for person in people[np.argsort(-counts, kind="stable")]]
        ranked.sort(key=lambda person: person not in self._mine)
        return [
            {
                "id": person,
                "player": self._names[person],
                "all_ins": len(gaps := self._all_ins.course(person)[0]),
                "gap": float(gaps[-1]),
                "one_in": self._all_ins.one_run_in(person),
            }
            for person in [p for p in ranked if p in self._chosen or not self._chosen][:_MOST_RUNS]
        ]

    def pictures(self, unit: str) -> Pictures:
        store, seats, first = self._store, self._seats, [0, *self._chosen, *self._mine]
        luck = []
        for run in self.runs():
            gaps, spreads = self._all_ins.course(run["id"])
            luck.append((run, gaps.tolist(), spreads.tolist()))
        ids = store.column("integrity.regulars", unit=unit, first=first, most=_MOST_RUNS)
        names, cards = self._names_of(set(ids)), []
        for person in ids:
            own = (seats["person_id"] == person) & (seats["one"] >= 0)
            if own.any():
                dealt = np.bincount(
                    CLASS[seats["one"][own], seats["other"][own]], minlength=len(CLASSES)
                )
                due = CLASS_CHANCES * own.sum()
                cards.append(
                    (names[person], list(zip(CLASSES, dealt.tolist(), due.tolist(), strict=True)))
                )
        moved = {row[:2]: row[2] for row in store.run("integrity.flows", unit=unit, ids=[0, *ids])}
        nothing = Decimal(0)
        flows = [
            [moved.get((b, a), nothing) - moved.get((a, b), nothing) for b in ids] for a in ids
        ]
        return Pictures(luck, cards, [names[person] for person in ids], flows)
