"""Rates that filters define: the shipped ones, and the user's, in the journal or a file."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.parsers.config.statistics_file import load_statistics
from handaudit.queries.analysis.filter_words import conditions_of
from handaudit.queries.analysis.filters import GROUPS, RATE_WORDS, RATES, STATISTICS, Condition
from handaudit.queries.analysis.shipped_rates import SHIPPED_RATES
from handaudit.queries.analysis.vocabulary import bare, one_of
from handaudit.queries.errors import QueryError
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.store import Store

_NAME: Final = re.compile(r"[a-z0-9][a-z0-9_]{0,39}")
_OTHER_COLUMNS: Final = ("player", "site", "key", "unit", "ev", "all")
_SHIPPED: Final = "shipped"
_DEEPEST: Final = 5


@dataclass(frozen=True)
class Definition:
    """A rate as it was written."""

    name: str
    chance: str
    taken: str
    origin: str
    """`shipped`, an entry of the journal, or a file with its line."""


@dataclass(frozen=True)
class DefinedRate:
    """Of the seats that meet `chance`, the share that also meet `taken`."""

    chance: tuple[Condition, ...]
    taken: tuple[Condition, ...]


class Definitions:
    """Of two with one name, a file's beats the journal's, and the user's beats a shipped one."""

    def __init__(self, store: Store, path: str | None) -> None:
        self._store = store
        self._path = path
        self._read: dict[str, DefinedRate] = {}

    @cached_property
    def by_name(self) -> dict[str, Definition]:
        found = [Definition(name, *words, _SHIPPED) for name, words in SHIPPED_RATES.items()]
        found += [
            Definition(**entry.details, origin=f"entry {entry.entry}")
            for entry in journal.entries(self._store, Kind.STATISTIC)
        ]
        for name, chance, taken, line in load_statistics(self._path) if self._path else []:
            origin = f"{self._path}:{line}"
            found.append(Definition(_checked_name(name, f"{origin}: "), chance, taken, origin))
        by_spelling = {bare(one.name): one for one in found}
        return {one.name: one for one in by_spelling.values()}

    def own_names(self) -> list[str]:
        return [name for name, one in self.by_name.items() if one.origin != _SHIPPED]

    def rate_called(self, word: str) -> str:
        if word in RATES:
            return word
        return one_of(word, [*RATES, *self.by_name], "a rate", RATE_WORDS)

    def rate(self, name: str, within: tuple[str, ...] = ()) -> DefinedRate:
        """`within` are the rates whose definitions led to this one."""
        if name in within:
            raise QueryError(f"It is defined by itself, through {quoted(within[-1])}.")
        if len(within) > _DEEPEST:
            raise QueryError(f"Definitions rest on one another more than {_DEEPEST} deep.")
        if name not in self._read:
            definition = self.by_name[name]
            try:
                self._read[name] = self._parsed(definition, (*within, name))
            except QueryError as error:
                raise QueryError(f"{definition.origin}: {name}: {error}") from None
        return self._read[name]

    def _parsed(self, definition: Definition, within: tuple[str, ...]) -> DefinedRate:
        rate = DefinedRate(conditions_of(definition.chance), conditions_of(definition.taken))
        if not rate.taken:
            raise QueryError("No filter says when the chance is taken.")
        for condition in rate.chance + rate.taken:
            if "rate" in condition.values:
                other = self.rate_called(condition.values["rate"])
                if other not in RATES:
                    self.rate(other, within)
        return rate


def define(store: Store, name: str, chance: str, taken: str) -> str:
    """Keep a rate in the journal, and give its name. The caller holds the transaction."""
    name = _checked_name(name)
    journal.record(store, Kind.STATISTIC, name=name, chance=chance, taken=taken)
    definitions = Definitions(store, None)
    # No entry is kept if this fails, so the error does not name one.
    definitions.by_name[name] = Definition(name, chance, taken, "--define")
    definitions.rate(name)
    return name


def _checked_name(typed: str, where: str = "") -> str:
    name = typed.lower().replace("-", "_")
    if not _NAME.fullmatch(name) or name.endswith(("_did", "_could")):
        raise QueryError(
            f"{where}{quoted(typed)} cannot name a statistic. Use up to 40 letters, digits and "
            "underscores, and end in neither _did nor _could."
        )
    if bare(name) in map(bare, (*STATISTICS, *GROUPS, *_OTHER_COLUMNS)):
        raise QueryError(f"{where}{quoted(typed)} is the name of a built-in column.")
    return name
