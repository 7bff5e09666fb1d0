"""Whether a player's first action knows the cards of those who have yet to act.

Those cards have shown nothing, so in an honest game they are a random draw from what is left,
whatever anyone's strategy.
"""

from typing import Final

import numpy as np

from handaudit.queries.integrity.evidence import Array, Evidence, Subjects, mixed
from handaudit.queries.integrity.face_up import FaceUp
from handaudit.queries.integrity.holdings import STRENGTH

_AT_ONCE: Final = 20_000
_STRENGTHS_ALIKE: Final = 25
_TELLING: Final = 0.25
_SHARES: Final = (0.03, 0.1, 0.25, 0.5, 0.85)
"""A player might peek in any of these shares of their hands."""
_DISAGREE: Final = 0.08
"""A peeker ranks hands in their own way, and so plays against our order this often."""


def peeking(hands: FaceUp) -> list[Evidence]:
    seated = hands.cards[:, :, 0] >= 0
    strengths = np.where(seated, STRENGTH[hands.cards[:, :, 0], hands.cards[:, :, 1]], 0)
    behind = seated.sum(axis=1, keepdims=True) - seated.cumsum(axis=1)
    best = strengths >= np.maximum.accumulate(strengths[:, ::-1], axis=1)[:, ::-1]
    ahead = strengths >= np.maximum.accumulate(strengths * hands.plays, axis=1)
    chances, random = np.zeros(seated.shape), np.random.default_rng(1)
    for start in range(0, len(seated), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        chances[some] = _chances(hands.cards[some], strengths[some], behind[some], random)
    at = np.nonzero(hands.one_a_person(hands.acts & (behind > 0), np.arange(len(seated))))
    people, plays, chances, best = hands.people[at], hands.plays[at], chances[at], best[at]
    alike = (strengths[at] // _STRENGTHS_ALIKE, hands.spots[at])
    subjects, log_es = Subjects(hands.ids[at[0]], hands.places[at[0]], people), []
    for acts, guess in ((hands.raises[at], 0.1), (plays, 0.3)):
        usual = _rate_so_far(acts, (people, *alike), guess)
        usual = _rate_so_far(acts, (people, *alike, np.minimum(behind[at], 3)), usual)
        for share in _SHARES:
            returns = _log_returns(acts, best, chances, usual, share)
            # One kind of peeker also gives way to a better hand that has already come in.
            log_es += [subjects.sums(returns), subjects.sums(returns * ahead[at])]
    gains = (plays - usual) * (best - chances)
    log_es.append(subjects.staked(gains))
    found = subjects.evidence(
        [people], mixed(log_es), plays * best, plays * chances, gains > _TELLING
    )
    doubt = chances * (1 - chances)
    signals = subjects.sums(doubt) / np.sqrt(subjects.sums(gains**2 + doubt / 8) + 1)
    for one, signal in zip(found, signals.tolist(), strict=True):
        one.signal = signal
    return found


def _log_returns(plays: Array, best: Array, chances: Array, usual: Array, share: float) -> Array:
    """A bet on the cards behind, at the odds that the action gives if they peek so often."""
    honest = np.clip(usual - share * chances, 0.01, 0.98 - share)
    if_best, if_not = honest + share * (1 - _DISAGREE), honest + share * _DISAGREE / 4
    if_best, if_not = (np.where(plays, rate, 1 - rate) for rate in (if_best, if_not))
    returns: Array = np.log(
        np.where(best, if_best, if_not) / (chances * if_best + (1 - chances) * if_not)
    )
    return returns


def _chances(cards: Array, strengths: Array, behind: Array, random: np.random.Generator) -> Array:
    """Work out the chance that nobody behind has a better hand.

    The stub is dealt out as more hands, and those behind are then a random few of them all, so the
    chance is exact.
    """
    hands, seats = np.arange(len(cards))[:, None], cards.shape[1]
    decks = random.permuted(np.tile(np.arange(52, dtype=np.int8), (len(cards), 1)), axis=1)
    gone = np.zeros((len(cards), 53), bool)
    gone[hands, cards.reshape(len(cards), -1)] = True
    stub = decks[hands, np.argsort(gone[hands, decks], axis=1, kind="stable")]
    spare = 26 - (behind[:, 0] + 1)
    others = np.where(np.arange(26) < spare[:, None], STRENGTH[stub[:, ::2], stub[:, 1::2]], 1e9)
    real = np.where(cards[:, :, 0] >= 0, strengths, 1e9)
    chances = np.ones(strengths.shape)
    for turn in range(seats - 1):
        pool = np.hstack([real[:, turn + 1 :], others])
        no_better, size = (pool <= strengths[:, turn, None]).sum(axis=1), spare + behind[:, turn]
        for drawn in range(seats - 1 - turn):
            share = np.maximum(no_better - drawn, 0) / (size - drawn)
            chances[:, turn] *= np.where(drawn < behind[:, turn], share, 1)
    return chances


def _rate_so_far(plays: Array, keys: tuple[Array, ...], prior: Array | float) -> Array:
    """Among the earlier decisions with the same keys. A poor guess here costs only power."""
    group = Subjects(plays, plays, *keys).of_event
    order = np.argsort(group, kind="stable")
    starts = np.searchsorted(group[order], group[order])
    before = np.cumsum(plays[order]) - plays[order]
    played, seen = np.empty(len(plays)), np.empty(len(plays))
    played[order], seen[order] = before - before[starts], np.arange(len(plays)) - starts
    rates: Array = (played + 2 * prior) / (seen + 2)
    return rates
