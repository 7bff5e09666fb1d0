"""The file of a game that is being dealt. It is added to, cut short or replaced whole."""

import codecs
import io
import os
import shutil
from itertools import accumulate
from pathlib import Path

import portalocker

from handaudit.parsers import limits
from handaudit.parsers.errors import FileError
from handaudit.parsers.input.decoding import encoding_of


class LogFile:
    """A file that one `deal` at a time adds to, in its own encoding and line endings.

    It is not kept open, as on Windows an editor could then not save it.
    """

    def __init__(self, path: str) -> None:
        """A game that is being dealt already raises FileError."""
        self.path = path
        self._lock = _lock_beside(path)
        try:
            open(path, "a+b").close()
        except OSError:
            self._lock.release()
            raise
        self._encoding, self._newline = "utf-8", "\n"
        self._ends = [0]
        """Where the text starts, and where each line ends."""
        self._open_line = False
        """The last line has no line ending."""
        self._seen = self._stamp()

    def read(self) -> list[str]:
        if self._seen[1] > limits.WHOLE_FILE:
            raise FileError(self.path, f"over the limit of {limits.WHOLE_FILE:,} characters")
        data = Path(self.path).read_bytes()
        self._encoding = _encoding_for_more(data)
        try:
            text = data.decode(self._encoding).removeprefix("\ufeff")
        except UnicodeError:
            raise FileError(self.path, "it is not plain text, and cannot be added to") from None
        lines = io.StringIO(text, newline="").readlines()
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._open_line = bool(text) and not text.endswith(("\n", "\r"))
        sizes = (len(line.encode(self._encoding)) for line in lines)
        start = len(data) - len(text.encode(self._encoding))
        self._ends = list(accumulate(sizes, initial=start))
        return [line.rstrip("\r\n") for line in lines]

    def add(self, lines: list[str]) -> None:
        """All the lines reach the disk, or none does and OSError or UnicodeError is raised."""
        texts = ["", *lines] if self._open_line else lines
        pieces = [(text + self._newline).encode(self._encoding) for text in texts]
        try:
            _write(self.path, "ab", b"".join(pieces))
        except BaseException:
            self.keep(len(self._ends) - 1)
            raise
        ends = list(accumulate(map(len, pieces), initial=self._ends[-1]))
        self._ends[-1:] = ends[1:] if self._open_line else ends
        self._open_line, self._seen = False, self._stamp()

    def keep(self, count: int) -> None:
        if count != len(self._ends) - 1:
            self._open_line = False
        del self._ends[count + 1 :]
        with open(self.path, "r+b") as stream:
            stream.truncate(self._ends[-1])
            os.fsync(stream.fileno())
        self._seen = self._stamp()

    def replace(self, lines: list[str]) -> None:
        """At any moment the file has the old text or the new one, whole."""
        mark = Path(self.path).read_bytes()[: self._ends[0]]
        data = mark + "".join(line + self._newline for line in lines).encode(self._encoding)
        path = Path(self.path).resolve()
        new = path.with_name(f".{path.name}.new")
        try:
            _write(new, "wb", data)
            shutil.copymode(path, new)
            new.replace(path)
        finally:
            new.unlink(missing_ok=True)
        self._seen = self._stamp()
        self.read()

    def has_changed(self) -> bool:
        """Whether another program has changed the file."""
        return not os.path.exists(self.path) or self._stamp() != self._seen

    def close(self) -> None:
        self._lock.release()

    def _stamp(self) -> tuple[int, int, int]:
        status = os.stat(self.path)
        return status.st_ino, status.st_size, status.st_mtime_ns


def _write(path: str | Path, mode: str, data: bytes) -> None:
    with open(path, mode) as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _lock_beside(path: str) -> portalocker.TemporaryFileLock:
    """On Windows, a lock on the log itself would keep `check` and editors from reading it."""
    log = Path(path).resolve()
    lock = portalocker.TemporaryFileLock(log.with_name(f".{log.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except portalocker.AlreadyLocked:
        raise FileError(path, "it is being dealt already, by another `deal`") from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    return lock


def _encoding_for_more(data: bytes) -> str:
    """The file's encoding, in the form that puts no byte-order mark before each new line."""
    encoding = encoding_of(data, "utf-8" if data.isascii() else "cp1252").removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(codecs.BOM_LE) else f"{encoding}-be"
    return encoding
