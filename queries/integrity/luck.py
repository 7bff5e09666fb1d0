"""Luck at all-ins: each player's share of the main pot by the cards, against their equity."""

from functools import lru_cache
from statistics import NormalDist
from typing import Final

import numpy as np

from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.equity.matchups import matchup_from_key
from handaudit.queries.integrity.evidence import Array, Evidence, Subjects, mixed
from handaudit.queries.store.store import Store

_RUNS: Final = 10_000
_MOST_SIMULATED: Final = 400
_GOOD_AND_BAD: Final = [0.8, 0.2]


class AllIns:
    """The all-ins in scope, with each player's equity and the share that they won."""

    def __init__(self, store: Store) -> None:
        events, hidden, self.left_out = [], set(), set[int]()
        for row in store.listing("integrity.all_ins"):
            shares = _shares(row["matchup"], row["board"] or "")
            if shares is None or not row["fair"]:
                self.left_out.add(row["hand_id"])
            elif 0 < row["equity"] < 1 and not (row["pooled"] and row["place"] in hidden):
                if row["pooled"]:
                    hidden.add(row["place"])
                where = (row["place"], row["hand_id"], row["person_id"])
                events.append((*where, shares[row["contender"]], row["equity"], row["pot"] or 0))
        columns = np.array(events, dtype=float).reshape(-1, 6).T
        self._places, self._ids, self.people = columns[:3].astype(np.int64)
        self._shares, self._equities, self._pots = columns[3:]

    def evidence(self) -> list[Evidence]:
        shares, equities = self._shares, self._equities
        subjects = Subjects(self._ids, self._places, self.people)
        ways = [
            subjects.staked(shares / equities - 1),
            subjects.staked((1 - shares) / (1 - equities) - 1),
        ]
        everything = np.ones(len(shares), bool)
        return subjects.evidence(
            [self.people], mixed(ways, _GOOD_AND_BAD), shares, equities, everything
        )

    def course(self, person: int) -> tuple[Array, Array]:
        """The arrays say how far the person is above their equity after each all-in, in big blinds,
        and the standard deviation of that."""
        own = self.people == person
        pots, equities = self._pots[own], self._equities[own]
        spread = np.sqrt(np.cumsum(pots**2 * equities * (1 - equities)))
        return np.cumsum(pots * (self._shares[own] - equities)), spread

    def one_run_in(self, person: int) -> int:
        """How rare it is to run as far from their equity as they did, on that side."""
        own, (gaps, spreads) = self.people == person, self.course(person)
        pots, equities, gap = self._pots[own], self._equities[own], gaps[-1]
        if len(pots) > _MOST_SIMULATED:
            chance = NormalDist().cdf(-abs(gap) / max(spreads[-1], 1e-9))
        else:
            runs = (
                (np.random.default_rng(1).random((_RUNS, len(pots))) < equities) - equities
            ) @ pots
            chance = float(np.mean(runs * np.sign(gap) >= abs(gap) - 1e-6))
        return round(1 / max(chance, 1 / _RUNS))


@lru_cache(maxsize=4)
def _shares(key: str, boards: str) -> list[float] | None:
    """Shares go by the cards, whatever was paid. A double-board hand has none."""
    matchup = matchup_from_key(key)
    game = matchup.played()
    runs = [tuple(board.split()) for board in boards.split(" / ")]
    if len(matchup.boards) > 1 or any(
        len(game.deck.intersection(run)) < game.board_cards for run in runs
    ):
        return None
    shares = [0.0] * len(matchup.hands)
    for run in runs:
        halves = []
        for part in game.ranked_by(matchup.trips_beat_straight):
            values = [
                part.value(hand, game.usable_board(declined, run))
                for hand, declined in zip(matchup.hands, matchup.declined, strict=True)
            ]
            if max(values) != NO_LOW:
                halves.append([at for at, value in enumerate(values) if value == max(values)])
        for winners in halves:
            for at in winners:
                shares[at] += 1 / (len(runs) * len(halves) * len(winners))
    return [min(share, 1.0) for share in shares]
