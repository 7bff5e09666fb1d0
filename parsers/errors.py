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


class SiteLedger(NotAHistoryError):
    """A site's own books for a game. They hold no hands, but `ingest` keeps them for comparison."""

    text = ""
    full_source = ""


class InexpressibleError(Exception):
    """A hand that a format has no way to write. The message names what it lacks."""


class WorkerLostError(Exception):
    """A worker was killed, as when the machine runs out of memory."""
