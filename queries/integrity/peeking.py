"""Whether a player's first action knows the cards of those who have yet to act.

Those cards have shown nothing, so in an honest game they are a random draw from what is left,
whatever anyone's strategy.
"""

from typing import Final

import numpy as np

from handaudit.queries.integrity.evidence import Array, Evidence, Subjects
from handaudit.queries.integrity.face_up import FaceUp
from handaudit.queries.integrity.holdings import STRENGTH

_REDEALT: Final = 16
"""As many hands as ten players leave in the deck."""
_AT_ONCE: Final = 20_000
_STRENGTHS_ALIKE: Final = 25
_TELLING: Final = 0.25


def peeking(hands: FaceUp) -> list[Evidence]:
    seated = hands.cards[:, :, 0] >= 0
    strengths = np.where(seated, STRENGTH[hands.cards[:, :, 0], hands.cards[:, :, 1]], 0)
    behind = seated.sum(axis=1, keepdims=True) - seated.cumsum(axis=1)
    best = strengths >= np.maximum.accumulate(strengths[:, ::-1], axis=1)[:, ::-1]
    chances, random = np.zeros(seated.shape), np.random.default_rng(1)
    for start in range(0, len(seated), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        chances[some] = _chances(hands.cards[some], strengths[some], behind[some], random)
    at = np.nonzero(hands.one_a_person(hands.acts & (behind > 0), np.arange(len(seated))))
    people, plays, chances, best = hands.people[at], hands.plays[at], chances[at], best[at]
    alike = (strengths[at] // _STRENGTHS_ALIKE, hands.spots[at])
    usual = _rate_so_far(plays, (people, *alike), 0.3)
    surprise = plays - _rate_so_far(plays, (people, *alike, np.minimum(behind[at], 3)), usual)
    gains = surprise * (best - chances)
    subjects = Subjects(hands.ids[at[0]], hands.places[at[0]], people)
    found = subjects.evidence(
        [people], subjects.staked(gains), plays * best, plays * chances, gains > _TELLING
    )
    doubt = chances * (1 - chances)
    signals = subjects.sums(doubt) / np.sqrt(subjects.sums(gains**2 + doubt / 8) + 1)
    for one, signal in zip(found, signals.tolist(), strict=True):
        one.signal = signal
    return found


def _chances(cards: Array, strengths: Array, behind: Array, random: np.random.Generator) -> Array:
    """That nobody behind has better, from a redeal of the cards that are left. It has no bias."""
    hands = np.arange(len(cards))[:, None]
    decks = random.permuted(np.tile(np.arange(52, dtype=np.int8), (len(cards), 1)), axis=1)
    gone, chances = np.zeros((len(cards), 53), bool), np.ones(strengths.shape)
    for turn in range(cards.shape[1] - 1):
        gone[hands, cards[:, turn]] = True
        dealt = decks[
            hands, np.argsort(gone[hands, decks], axis=1, kind="stable")[:, : 2 * _REDEALT]
        ]
        no_better = (STRENGTH[dealt[:, ::2], dealt[:, 1::2]] <= strengths[:, turn, None]).sum(
            axis=1
        )
        for drawn in range(cards.shape[1] - 1 - turn):
            share = np.maximum(no_better - drawn, 0) / (_REDEALT - drawn)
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
