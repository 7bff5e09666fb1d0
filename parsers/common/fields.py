"""Checked access to the fields of a JSON or TOML document."""

import re
from functools import lru_cache
from typing import Any, Final, TypeVar

from handaudit.parsers import limits
from handaudit.parsers.common.notation import numeric_amount
from handaudit.parsers.errors import UnreadLineError

T = TypeVar("T")
_KINDS: Final = {
    str: "text",
    int: "a whole number",
    list: "a list",
    dict: "an object",
    bool: "true or false",
}
_NO_BRACKETS: Final = re.compile(
    r"""(?:[^\[\]{}"'#]++|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*)++"""
)
_PLAIN: Final = bytes(set(range(256)) - set(b"[]{}\"'#\n"))


def check_nesting(text: str) -> None:
    if "\\" not in text:
        # With no escapes, only these marks matter, and most strings then come to nothing.
        text = text.encode("ascii", "ignore").translate(None, _PLAIN).replace(b'""', b"").decode()
    if text.count("[") + text.count("{") <= limits.NESTING:
        return
    is_bare = "\\" not in text and '"' not in text and "'" not in text and "#" not in text
    depth = 0
    for bracket in text.replace("\n", "") if is_bare else _NO_BRACKETS.sub("", text):
        depth += 1 if bracket in ("[", "{") else -1
        if depth > limits.NESTING:
            raise UnreadLineError(f"Brackets are nested beyond the limit of {limits.NESTING}.")


@lru_cache(maxsize=64)
def site_key(name: str) -> str:
    """One spelling for a site, so that its hands and players match from format to format."""
    return re.sub(r"[\W_]", "", name).casefold()


class Fields:
    """One object of a JSON or TOML document, whose fields are checked as they are read."""

    def __init__(self, values: object, what: str) -> None:
        if not isinstance(values, dict):
            raise UnreadLineError(f"{what} should be an object with named fields.")
        self._values: dict[str, Any] = values
        self.last = ""
        """The field most recently asked for, which an error is then about."""

    def get(self, key: str, kind: type[T]) -> T | None:
        self.last = key
        value = self._values.get(key)
        if value is None:
            return None
        if type(value) is not kind:
            raise UnreadLineError(f"`{key}` should be {_KINDS[kind]}.")
        return value

    def need(self, key: str, kind: type[T]) -> T:
        value = self.get(key, kind)
        if value is None:
            raise UnreadLineError(f"`{key}` is missing.")
        return value

    def raw(self, key: str) -> Any:
        self.last = key
        return self._values.get(key)

    def label(self, key: str) -> str | None:
        """A name or number, as text."""
        value = self.raw(key)
        return None if value is None or value == "" else as_text(value)

    def amount(self, key: str) -> int | None:
        value = self.raw(key)
        return None if value is None else numeric_amount(value)


def as_text(value: object) -> str:
    """Escapes can spell line breaks and half characters, which no name or number holds."""
    text = value if isinstance(value, str) else str(value)
    return (
        text if text.isprintable() else text.encode("utf-8", "replace").decode().replace("\n", " ")
    )
