"""What can be wrong with input, and the records that a file may hold in place of hands."""

from dataclasses import dataclass
from typing import ClassVar


class UnreadLineError(ValueError):
    """A line that cannot be read. It costs its hand, and no more."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class FileError(Exception):
    """A file that cannot be read, or holds no hands. The message names the file and the cause."""

    def __init__(self, source: str, cause: str, line: int | None = None) -> None:
        super().__init__(source, cause, line)
        self.source, self.cause, self.line = source, cause, line

    def __str__(self) -> str:
        return f"{self.source}{'' if self.line is None else f':{self.line}'}: {self.cause}"


class NotAHistoryError(FileError):
    """A file that is something else. In a folder it is skipped."""


@dataclass
class SiteRecord:
    """A site's word on a game, which holds no hands, but which `ingest` keeps."""

    source: str
    text: str
    full_source: str = ""
    beside_hands: bool = False
    """It is a part of a hand history."""
    why_skipped: ClassVar[str]

    def as_error(self) -> NotAHistoryError:
        """What to tell someone who wanted hands from it."""
        return NotAHistoryError(self.source, self.why_skipped)


class SiteLedger(SiteRecord):
    """A site's own books for a game."""

    why_skipped = "PokerNow's ledger holds no hands; `ingest` it with the log"


class TournamentSummary(SiteRecord):
    """One or more tournaments' results."""

    why_skipped = "a tournament summary holds no hands; `ingest` keeps it"


class InexpressibleError(Exception):
    """A hand that a format has no way to write. The message names what it lacks."""


class WorkerLostError(Exception):
    """A worker was killed, as when the machine runs out of memory."""
