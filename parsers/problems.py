"""What can be wrong with input."""

from collections.abc import Iterable
from difflib import get_close_matches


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


class InexpressibleError(Exception):
    """A hand that a format has no way to write. The message names what it lacks."""


class WorkerLostError(Exception):
    """A worker was killed, as when the machine runs out of memory."""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_fold = {other.casefold(): other for other in known}
    word = word[:100].casefold()
    jumbled = [other for other in by_fold if sorted(other) == sorted(word) and other != word]
    matches = (word not in by_fold and jumbled) or get_close_matches(word, by_fold, 1, cutoff)
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    match = nearest(word, known, cutoff)
    return "" if match is None else f" Did you mean `{match}`?"


def quoted(text: str) -> str:
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"
