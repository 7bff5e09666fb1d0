"""What a deal pays the players who are left in a tournament, worked out exactly."""

from collections import defaultdict
from collections.abc import Sequence
from math import gcd, lcm
from typing import Final

from handaudit.engine.record.tournament import BY_CHIPS, BY_ICM

MOST_FOR_ICM: Final = 12
"""Exact ICM takes four times as long for each further player."""


def chops(stacks: Sequence[int], prizes: Sequence[int]) -> dict[str, list[int]]:
    """Return what each kind of deal would pay each stack. ICM is left out for too many players."""
    kinds = [BY_ICM, BY_CHIPS] if len(stacks) <= MOST_FOR_ICM else [BY_CHIPS]
    return {kind: chop(kind, stacks, prizes) for kind in kinds}


def chop(kind: str, stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Return what one kind of deal pays each stack, in cents that add up to the prizes left.

    `prizes` begins with first place. Any beyond the number of stacks have been won already.
    """
    if not stacks or min(stacks) <= 0:
        raise ValueError("Everyone in a deal must have chips.")
    left = [*prizes, *[0] * len(stacks)][: len(stacks)]
    shares, denominator = icm(stacks, left) if kind == BY_ICM else _by_chips(stacks, left)
    return _in_cents(shares, denominator, stacks)


def icm(stacks: Sequence[int], prizes: Sequence[int]) -> tuple[list[int], int]:
    """Return each stack's worth by Malmuth and Harville's model, over one denominator.

    Each place goes to one of those who are left, in proportion to their chips. Only the set of
    those who are left matters, and not the order in which the others were placed.
    """
    if len(stacks) > MOST_FOR_ICM:
        raise ValueError(f"ICM is worked out for at most {MOST_FOR_ICM} players.")
    unit = gcd(*stacks)
    chips = [stack // unit for stack in stacks]
    worth, denominator = [0] * len(chips), 1
    chances = {frozenset(range(len(chips))): 1}
    for prize in prizes:
        totals = {left: sum(chips[player] for player in left) for left in chances}
        # One denominator for a whole place spares reducing thousands of long fractions.
        scale = lcm(*totals.values())
        denominator *= scale
        takes_it = [0] * len(chips)
        following: dict[frozenset[int], int] = defaultdict(int)
        for left, chance in chances.items():
            per_chip = chance * (scale // totals[left])
            for player in left:
                share = per_chip * chips[player]
                takes_it[player] += share
                following[left - {player}] += share
        worth = [had * scale + prize * share for had, share in zip(worth, takes_it, strict=True)]
        chances = following
    return worth, denominator


def _by_chips(stacks: Sequence[int], prizes: Sequence[int]) -> tuple[list[int], int]:
    """Each gets the least prize that is left, and the rest goes by their stacks."""
    least, total = min(prizes), sum(stacks)
    rest = sum(prizes) - least * len(stacks)
    return [least * total + rest * stack for stack in stacks], total


def _in_cents(shares: list[int], denominator: int, stacks: Sequence[int]) -> list[int]:
    """Round down. Odd cents go to those who lose most by it, and then to the larger stacks."""
    cents = [share // denominator for share in shares]
    odd = sum(shares) // denominator - sum(cents)
    players = sorted(range(len(shares)), key=lambda i: (-(shares[i] % denominator), -stacks[i]))
    for player in players[:odd]:
        cents[player] += 1
    return cents
