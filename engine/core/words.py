"""Sentences that keep their names, amounts and cards as values, and are worded last."""

# Not compiled: other modules subclass `Wording`.

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from string import Formatter
from typing import Any, Final

from handaudit.engine.core.money import format_amount, format_machine, hundredths
from handaudit.engine.core.wording import listed


class Wording:
    """The usual way to put values into words. A page for other eyes has another."""

    def say(self, text: "Text") -> str:
        return text if isinstance(text, str) else text.worded(self)

    def name(self, name: str) -> str:
        return name

    def names(self, names: Iterable[str]) -> str:
        return listed([self.name(name) for name in names])

    def chips(self, amount: int | Decimal) -> str:
        return format_amount(hundredths(amount) if isinstance(amount, Decimal) else amount)

    def figure(self, amount: int) -> str:
        """An amount as a dealer log has it."""
        return format_machine(amount)

    def quote(self, text: str) -> str:
        """Text that comes from a log, and so may hold anything."""
        return text


PLAIN: Final = Wording()


class Words:
    """A template and its values, such as `Words("{name} calls {chips}", "Ann", 400)`.

    The fields take the values in order, and each is named for its kind: a method of `Wording`,
    or `card` or `cards`. `{}` takes other words, or anything that needs no wording.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str = "", *values: Any) -> None:
        self.template = template
        self.values = tuple(tuple(one) if isinstance(one, list) else one for one in values)

    def __str__(self) -> str:
        return self.worded(PLAIN)

    def __repr__(self) -> str:
        return repr(str(self))

    def __bool__(self) -> bool:
        return bool(str(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Words):
            return NotImplemented
        return (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash((self.template, self.values))

    def __contains__(self, other: "Words") -> bool:
        return self == other or any(isinstance(one, Words) and other in one for one in self.values)

    def __add__(self, other: "Text") -> "Words":
        return Words("{}{}", self, other)

    def __radd__(self, other: str) -> "Words":
        return Words("{}{}", other, self)

    def worded(self, wording: Wording) -> str:
        text, values = "", iter(self.values)
        for literal, kind, _, _ in Formatter().parse(self.template):
            text += literal if kind is None else literal + _worded(kind, next(values), wording)
        return text

    def cards(self) -> set[str]:
        return {*self._values_of("card")}.union(*self._values_of("cards"))

    def quotes(self) -> list[str]:
        return list(self._values_of("quote"))

    def _values_of(self, wanted: str) -> Iterator[Any]:
        """With those of the words inside these."""
        for kind, value in self._fields():
            if isinstance(value, Words):
                yield from value._values_of(wanted)
            elif kind == wanted:
                yield value

    def with_cards(self, changed: Mapping[str, str]) -> "Words":
        def change(kind: str, value: Any) -> Any:
            if kind == "cards":
                return tuple(changed.get(card, card) for card in value)
            if kind == "card":
                return changed.get(value, value)
            return value.with_cards(changed) if isinstance(value, Words) else value

        return self._with_values(change)

    def replacing(self, others: Mapping["Words", "Words"]) -> "Words":
        """With other words for some of those inside these."""
        if self in others:
            return others[self]
        return self._with_values(
            lambda _, value: value.replacing(others) if isinstance(value, Words) else value
        )

    def _with_values(self, change: Callable[[str, Any], Any]) -> "Words":
        return Words(self.template, *(change(kind, value) for kind, value in self._fields()))

    def _fields(self) -> Iterator[tuple[str, Any]]:
        kinds = [kind for _, kind, _, _ in Formatter().parse(self.template) if kind is not None]
        return zip(kinds, self.values, strict=True)


Text = Words | str
"""A plain string has no name, amount or card in it."""


def _worded(kind: str, value: Any, wording: Wording) -> str:
    if isinstance(value, Words):
        return value.worded(wording)
    if kind == "cards":
        return " ".join(value)
    if kind in ("", "card"):
        return str(value)
    return str(getattr(wording, kind)(value))


def chips(amount: int | Decimal) -> Words:
    return Words("{chips}", amount)


def joined(parts: Iterable[Text], between: str = " ") -> Words:
    """Those that are empty are left out."""
    some = [part for part in parts if part]
    return Words(between.join(["{}"] * len(some)), *some)


def list_of(parts: Iterable[Text], last: str = "and") -> Words:
    """`a`, `a and b`, `a, b and c`."""
    some = list(parts)
    return Words(listed(["{}"] * len(some), last), *some)
