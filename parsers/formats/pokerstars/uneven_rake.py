"""Winners of one pot who are charged unequally.

GGPoker puts a jackpot fee on one winner more than another, and PokerStars adds to the rake of some
players and prints only the total. An uneven split is accepted only where the log shows such a
charge, and only as far as the charge could explain.
"""

# Not compiled: few hands need it.

from fractions import Fraction
from typing import Final

_PLAIN_RAKE_PERCENT: Final = 5
_LEAST_RAKE_PERCENT: Final = 3
_CAP_STEP: Final = 25
"""Rake caps are multiples of this many hundredths."""


def charged_unevenly(gross: dict[str, int], paid: dict[str, int], rake: int, fees: int) -> bool:
    """`gross` is what each winner would get if nothing were taken from the pot."""
    pot = sum(gross.values())
    if len(gross) < 2 or gross.keys() != paid.keys() or pot - sum(paid.values()) != rake + fees:
        return False
    if not all(gross.values()):
        return False
    # Each winner's charge, scaled up to the whole pot, and how far rounding can move that.
    scaled = [(gross[name] - paid[name]) * pot // gross[name] for name in gross]
    rounding = pot // min(gross.values()) + 1
    least, most = min(scaled), max(scaled)
    if fees and least >= rake - rounding:
        return True
    if least >= pot * _LEAST_RAKE_PERCENT // 100 and _one_pays_a_quarter_more(gross, paid):
        return True
    over_plain = 200 * rake > 2 * _PLAIN_RAKE_PERCENT * pot + 100
    cap = (least + rounding) // _CAP_STEP * _CAP_STEP
    # A rake that could itself be a cap needs more to go on: a surcharge of the usual quarter.
    surcharged = rake % _CAP_STEP != 0 or abs(4 * most - 5 * least) <= 5 * rounding
    over_cap = surcharged and 0 < cap < rake and least - cap <= rounding
    return (over_plain or over_cap) and 2 * most <= 3 * (least + rounding)


def _one_pays_a_quarter_more(gross: dict[str, int], paid: dict[str, int]) -> bool:
    """Whether each winner is charged one rate or that and a quarter, to within a cent."""
    charges = {name: gross[name] - paid[name] for name in gross}
    plain = min(gross, key=lambda name: Fraction(charges[name], gross[name]))
    due = {name: Fraction(charges[plain] * gross[name], gross[plain]) for name in gross}
    higher = [name for name in gross if charges[name] > due[name]]
    return bool(higher) and all(abs(charges[name] - due[name] * 5 / 4) <= 1 for name in higher)
