"""Tests of how two players treat each other. They rest on a model of honest play, and not on the
shuffle, so each allows for odds some times those that it expects."""

from typing import Final

import numpy as np

from handaudit.queries.integrity.evidence import Array, Evidence, Subjects, mixed
from handaudit.queries.integrity.holdings import STRENGTH
from handaudit.queries.store.store import Store

BIG_LOSS: Final = 20
"""The loss is in big blinds."""
_DUMPING_ALLOWANCE: Final = 2
_SOFT_PLAY_ALLOWANCE: Final = 4
_ANY_PAIR_MAY_CHECK_DOWN: Final = 1 / 3
_JUNK: Final = np.quantile(STRENGTH[np.triu_indices(52, 1)], 0.7)
_WINS_ASSUMED: Final = 3
_LEAST_WITH_OTHERS: Final = 10


def _widened(chances: Array, allowance: float) -> Array:
    wider: Array = allowance * chances / (1 + (allowance - 1) * chances)
    return wider


def _totals(values: Array, *keys: Array) -> Array:
    """Each event gets the sum over all the events with the same keys."""
    groups = Subjects(values, values, *keys)
    totals: Array = groups.sums(values)[groups.of_event]
    return totals


def _without_the_best_customer(wins: Array, pairs: Subjects, rival: Array) -> Array:
    """The wins, with those from a rival's greatest source cut down to the size of the next."""
    won, winner = pairs.sums(wins), rival[pairs.firsts]
    order = np.lexsort((won, winner))
    same = np.diff(winner[order]) == 0
    greatest = np.flatnonzero(same & ~np.append(same[1:], False)) + 1
    kept = won.copy()
    kept[order[greatest]] = won[order[greatest - 1]]
    cut: Array = wins * (kept / np.maximum(won, 1))[pairs.of_event]
    return cut


def chip_dumping(store: Store) -> list[Evidence]:
    """Given a big loss to one winner, each rival's chance follows their big wins from others."""
    rows = store.arrays("integrity.big_losses", least=BIG_LOSS)
    loser, rival, won, hands = rows["loser"], rows["rival"], rows["won"], rows["hands"]
    subjects = Subjects(rows["hand_id"], rows["place"], loser, rival)
    every_hand = hands[np.unique(rival, return_index=True)[1]].sum()
    log_es, chances = [], []
    junk = (rows["one"] >= 0) & (rows["other"] >= 0)
    junk &= STRENGTH[rows["one"], rows["other"]] < _JUNK
    for among in (np.ones(len(won), bool), rows["folded"], junk):
        wins = (won & among).astype(float)
        usual, shares = (wins.sum() + 1) / (every_hand + 1), []
        # One who is dumped to looks so strong that honest losses to anyone else would stand out.
        for counted in (wins, _without_the_best_customer(wins, subjects, rival)):
            from_others = _totals(counted, rival) - _totals(counted, loser, rival)
            rates = (from_others + _WINS_ASSUMED) / (hands + _WINS_ASSUMED / usual)
            shares.append(rates / _totals(rates, rows["place"], loser))
        chances.append(np.maximum(*shares))
        log_es.append(subjects.at_odds(won, _widened(chances[-1], _DUMPING_ALLOWANCE), among))
    found = subjects.evidence([loser, rival], mixed(log_es), won, chances[0], won)
    return _with_allowance(found, subjects.sums(_widened(chances[0], _DUMPING_ALLOWANCE)))


def soft_play(store: Store) -> list[Evidence]:
    """When two are left, is it checked to the end more often than each checks down with others?"""
    rows = store.arrays("integrity.heads_up")
    one, other, checked = rows["one"], rows["other"], rows["checked"].astype(float)
    kind, ones = np.unique(rows["kind"], return_inverse=True)[1], np.ones(len(one))

    def elsewhere(values: Array) -> Array:
        """Add up the values for this kind of spot, leaving out this pair."""
        sums: Array = _totals(values, kind) - _totals(values, kind, one, other)
        return sums

    def with_others(values: Array) -> Array:
        """A row for each of the two."""
        both = _totals(np.tile(values, 2), np.concatenate([one, other])).reshape(2, -1)
        sums: Array = both - _totals(values, one, other)
        return sums

    usual = (elsewhere(checked) + 1) / (elsewhere(ones) + 3)
    seen, did, due = with_others(ones), with_others(checked), with_others(usual)
    habits = (did + 1) / (due + 1) * (seen - due + 1) / (seen - did + 1)
    odds = usual / (1 - usual) * habits.prod(axis=0)
    known = seen.min(axis=0) >= _LEAST_WITH_OTHERS
    chances, checked, people = (
        (odds / (1 + odds))[known],
        checked[known],
        [one[known], other[known]],
    )
    subjects = Subjects(rows["hand_id"][known], rows["place"][known], *people)
    allowed = np.maximum(_widened(chances, _SOFT_PLAY_ALLOWANCE), _ANY_PAIR_MAY_CHECK_DOWN)
    log_es = [
        subjects.at_odds(checked, allowed, among) for among in (None, rows["on_the_flop"][known])
    ]
    found = subjects.evidence(people, mixed(log_es), checked, chances, checked > 0)
    return _with_allowance(found, subjects.sums(allowed))


def _with_allowance(found: list[Evidence], allowed: Array) -> list[Evidence]:
    for one, most in zip(found, allowed.tolist(), strict=True):
        one.allowed = most
    return found
