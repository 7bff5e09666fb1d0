"""The SQL, which lives in `.sql` files with a `-- name:` line above each statement."""

import re
from functools import cache
from pathlib import Path


@cache
def _file(topic: str) -> dict[str, str]:
    (path,) = Path(__file__).parent.parent.glob(f"*/{topic}.sql")
    text = path.read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^-- name: (\w+)\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def statement(title: str, /, **parts: str) -> str:
    """`title` is `file.name`. `parts` are SQL of our own; a user's text goes in as a parameter."""
    topic, name = title.split(".")
    return re.sub(r"\{(\w+)\}", lambda slot: parts[slot[1]], _file(topic)[name])


def literal(text: str) -> str:
    """Quote a text for one of the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
