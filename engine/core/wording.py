"""Small helpers for the sentences that people read."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import StrEnum
from typing import Final

LIKELY: Final = 0.7
"""How alike two words must be for one to be offered for the other."""


class Word(StrEnum):
    """One of a fixed set of words. It equals its string, and prints as one."""

    def __repr__(self) -> str:
        return repr(self.value)


def listed(words: Sequence[str], last: str = "and") -> str:
    """`Ann`, `Ann and Ben`, `Ann, Ben and Cy`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_fold = {other.casefold(): other for other in known}
    word = word[:100].casefold()
    if word in by_fold:
        return by_fold[word]
    jumbled = [other for other in by_fold if sorted(other) == sorted(word)]
    matches = jumbled or get_close_matches(word, by_fold, 1, cutoff)
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    match = nearest(word, known, cutoff)
    return "" if match is None else f" Did you mean `{match}`?"


def quoted(text: str) -> str:
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"
