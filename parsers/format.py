"""What a format supplies, and the findings that any reader may make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from handaudit.engine.findings import NOTE, WARNING, Finding
from handaudit.engine.record import HandRecord
from handaudit.engine.rules import HouseRules


@dataclass
class Chunk:
    """Whole hands from one file: all of it, where hands depend on those before."""

    format: str
    source: str
    text: str
    full_source: str = ""
    line: int = 1
    at_end: bool = True
    folder: str | None = None
    """Where to look for a rules file that the text names."""
    rule_files: dict[str, str] = field(default_factory=dict)
    """The rules files that it names, each written out in full once it has been read."""
    rules: HouseRules | None = None
    """The user's choice, which overrides the log's."""


@dataclass(frozen=True)
class Format:
    name: str
    detect: Callable[[str], bool]
    """Given the start of a file."""
    read: Callable[[Chunk], Iterable[HandRecord]]
    starts: Callable[[str], list[int]] | None = None
    """Where each hand begins. None if the file must be read whole."""


def unread(line: int, cause: str) -> Finding:
    return Finding("unread-line", WARNING, line, cause)


def notice(line: int) -> Finding:
    return Finding("unread-line", NOTE, line, "This line was not understood.")


def unsupported(line: int, what: str) -> Finding:
    return Finding("unsupported-game", NOTE, line, f"handaudit does not play {what} yet.")
