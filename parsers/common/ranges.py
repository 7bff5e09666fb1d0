"""Starting hands as players list them: `AKs`, `TT+`, `A2s-A5s`, `KQ`, `AsKs`."""

# Not compiled: no audit of a hand uses it.

import re
from typing import Final

from handaudit.engine.core.cards import RANKS
from handaudit.engine.core.wording import quoted
from handaudit.parsers.errors import UnreadLineError

_CLASS: Final = r"([2-9TJQKA])([2-9TJQKA])([SO]?)"
_RANGE: Final = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
_EXACT: Final = re.compile(r"([2-9TJQKA])([CDHS])([2-9TJQKA])([CDHS])")


def starting_hands(text: str) -> tuple[str, ...]:
    words = re.split(r"[,; ]+", text.strip().upper().replace("10", "T").replace("–", "-"))
    return tuple(dict.fromkeys(hand for word in words for hand in _hands(word)))


def _hands(word: str) -> list[str]:
    if (exact := _EXACT.fullmatch(word)) is not None:
        one, other = exact[1] + exact[2].lower(), exact[3] + exact[4].lower()
        return [f"{one} {other}", f"{other} {one}"]
    match = _RANGE.fullmatch(word)
    ranks = _ranks(match) if match else []
    if match is None or not ranks or (match[3] and match[1] == match[2]):
        raise UnreadLineError(
            f"{quoted(word)} is no starting hand. Write them like AKs, AK, TT+, ATs+ or 22-66."
        )
    return [
        RANKS[high] + RANKS[low] + suits
        for high, low in ranks
        for suits in ([""] if high == low else match[3].lower() or "so")
    ]


def _ranks(match: re.Match[str]) -> list[tuple[int, int]]:
    low, high = sorted(map(RANKS.index, (match[1], match[2])))
    if match[4]:
        kickers = [(high, kicker) for kicker in range(low, high)]
        return kickers or [(pair, pair) for pair in range(low, len(RANKS))]
    if not match[5]:
        return [(high, low)]
    other_low, other_high = sorted(map(RANKS.index, (match[5], match[6])))
    lows = range(min(low, other_low), max(low, other_low) + 1)
    if match[7] != match[3]:
        return []
    if high - low == other_high - other_low:
        return [(one + high - low, one) for one in lows]
    return [(high, one) for one in lows] if high == other_high and high not in lows else []
