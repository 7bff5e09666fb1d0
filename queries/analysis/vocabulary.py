"""Matching what a user typed to a known word."""

import re
from collections.abc import Iterable, Mapping
from typing import Final

from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.queries.errors import QueryError

_SPELT_OUT: Final = {"3bet": "threebet", "4bet": "fourbet", "5bet": "fivebet"}
_JOINERS: Final = re.compile(r"[\s_'’]|(?<=\w)[-/.](?=\w)")
"""Other marks are kept, as the `+` of `CO+` or the `!` of `!paired` changes what is meant."""


def one_of(
    word: str, known: Iterable[str], what: str, synonyms: Mapping[str, str] | None = None
) -> str:
    """The known word that this is, whatever its case, hyphens and underscores."""
    known = list(known)
    for spelling, meaning in [*zip(known, known, strict=True), *(synonyms or {}).items()]:
        if bare(spelling) == bare(word):
            return meaning
    hint = did_you_mean(word, known) or f" Choose from {listed(known, 'or')}."
    raise QueryError(f"{quoted(word)} is not {what}.{hint}")


def bare(word: str) -> str:
    letters = _JOINERS.sub("", word.lower())
    for short, long in _SPELT_OUT.items():
        letters = letters.replace(short, long)
    return letters
