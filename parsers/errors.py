"""What can be wrong with input."""


class UnreadLineError(ValueError):
    """A line that cannot be read. It costs its hand, and no more."""


class FileError(Exception):
    """A file that cannot be read, or holds no hands. The message names the file and the cause."""

    def __init__(self, source: str, cause: str, line: int | None = None) -> None:
        super().__init__(source, cause, line)
        self.source, self.cause, self.line = source, cause, line

    def __str__(self) -> str:
        return f"{self.source}{'' if self.line is None else f':{self.line}'}: {self.cause}"


class NotAHistoryError(FileError):
    """A file that is something else. In a folder it is skipped."""


class SiteRecord(NotAHistoryError):
    """A site's word on a game, which holds no hands, but which `ingest` keeps."""

    text = ""
    full_source = ""
    beside_hands = False
    """It is a part of a hand history."""


class SiteLedger(SiteRecord):
    """A site's own books for a game."""


class TournamentSummary(SiteRecord):
    """One or more tournaments' results."""


class InexpressibleError(Exception):
    """A hand that a format has no way to write. The message names what it lacks."""


class WorkerLostError(Exception):
    """A worker was killed, as when the machine runs out of memory."""
