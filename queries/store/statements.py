"""The SQL, which lives in `.sql` files with a `-- name:` line above each statement.

In a statement, `{name}` is a slot that its caller fills, and `{file.name}` is another statement.
"""

import re
from functools import cache
from pathlib import Path
from typing import Final

_SLOT: Final = re.compile(r"\{(\w+)\}")


@cache
def _file(topic: str) -> dict[str, str]:
    (path,) = Path(__file__).parent.parent.glob(f"*/{topic}.sql")
    text = path.read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^-- name: (\w+)\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _text(title: str) -> str:
    topic, name = title.split(".")
    return re.sub(r"\{(\w+\.\w+)\}", lambda other: _text(other[1]), _file(topic)[name])


def slots_of(title: str) -> set[str]:
    return set(_SLOT.findall(_text(title)))


def statement(title: str, /, **parts: str) -> str:
    """`title` is `file.name`. `parts` are SQL of our own; a user's text goes in as a parameter."""
    return _SLOT.sub(lambda slot: parts[slot[1]], _text(title))


def literal(text: str) -> str:
    """Quote a text for one of the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
