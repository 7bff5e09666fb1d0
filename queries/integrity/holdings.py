"""Hold'em's starting hands in bulk. A card is its suit times thirteen, plus its rank."""

from typing import Final

import numpy as np

_RANK: Final = np.arange(52) % 13
_HIGH: Final = np.maximum.outer(_RANK, _RANK)
_LOW: Final = np.minimum.outer(_RANK, _RANK)
_SUITED: Final = np.equal.outer(np.arange(52) // 13, np.arange(52) // 13)
_PAIRED: Final = _HIGH == _LOW
_TEN, _QUEEN, _ACE = 8, 10, 12
_TWO_CARDS: Final = ~np.eye(52, dtype=bool)

PREMIUM: Final = (_PAIRED & (_LOW >= _TEN)) | ((_HIGH == _ACE) & (_LOW >= _QUEEN))
"""TT or better, AQ and AK."""
PREMIUM_CHANCE: Final = float(PREMIUM[_TWO_CARDS].mean())

# Near a hand's share in thousandths against a random one. Any fixed order gives a valid test.
STRENGTH: Final = np.where(
    _PAIRED,
    505 + 29 * _LOW,
    295 + 19 * _HIGH + 10 * _LOW + 26 * _SUITED + 6 * np.maximum(0, 4 - (_HIGH - _LOW)),
).astype(np.int16)

CLASSES: Final = ("TT+, AQ+", "22 to 99", "Other aces", "Both T to K", "Other suited", "The rest")
CLASS: Final = np.select([PREMIUM, _PAIRED, _HIGH == _ACE, _LOW >= _TEN, _SUITED], range(5), 5)
CLASS_CHANCES: Final = np.bincount(CLASS[_TWO_CARDS]) / _TWO_CARDS.sum()
