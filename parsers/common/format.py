"""What a format supplies, and the findings that any reader may make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from handaudit.engine.core.findings import NOTE, WARNING, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import HandRecord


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
    packed: dict[str, str] | None = None
    """In a zip archive: its YAML files, by their paths from the log's own folder there."""
    rule_files: dict[str, str] = field(default_factory=dict)
    """The rules files that it names, each written out in full once it has been read."""
    rules: HouseRules | None = None
    """The user's choice, which overrides the log's."""
    zone: str = "UTC"
    """The user's, which decides the day of a log that is kept in UTC."""
    played_as: str | None = None
    """The user's word on whether a PokerNow game was a `tournament` or for `cash`."""
    is_log: bool = False
    """Its hands make up games, and are kept together: a dealer's, PokerNow's, or copies of them."""
    document_id: str | None = None
    """A whole log is given this as it is stored."""
    heading: str = ""
    """What an earlier part of the file said of the hands that follow it."""


@dataclass(frozen=True)
class Reader:
    """The functions that recognise one format and turn its text into hands."""

    detect: Callable[[str], bool]
    """It is given the start of a file, and says whether the file is in this format."""
    read: Callable[[Chunk], Iterable[HandRecord]]
    starts: Callable[[str], list[int]] | None = None
    """Where each hand begins. None if the file must be read whole."""
    join: Callable[[list[Chunk], bool], list[tuple[list[Chunk], str]]] | None = None
    """Finds the files that are parts of one log, where the format allows them to be joined."""
    heading: Callable[[str], str] | None = None
    """It finds the last heading in a piece of text, which applies to the pieces after it."""
    summary: Callable[[str], str] | None = None
    """What a piece of text says of tournaments' results, outside its hands."""


def unread(line: int, cause: str) -> Finding:
    return Finding(Code.UNREAD_LINE, WARNING, line, cause)


def notice(line: int, has_a_figure: bool) -> Finding:
    """A line that was not understood, in a hand that can be judged without it."""
    if has_a_figure:
        message = "This line was not understood. If its figure is money, the results leave it out."
        return Finding(Code.UNREAD_LINE, WARNING, line, message)
    return Finding(Code.UNREAD_LINE, NOTE, line, "This line was not understood.")


def unsupported(line: int, what: str) -> Finding:
    return Finding(Code.UNSUPPORTED_GAME, NOTE, line, f"handaudit does not play {what} yet.")
