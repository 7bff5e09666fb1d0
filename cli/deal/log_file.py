"""The file of a game that is being dealt. It is only ever added to, or cut short by an undo."""

import codecs
import io
import os
from itertools import accumulate
from typing import Final

import portalocker

from handaudit.parsers import limits
from handaudit.parsers.errors import FileError
from handaudit.parsers.input.decoding import encoding_of

_WITH_A_MARK: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class LogFile:
    def __init__(self, path: str) -> None:
        """Raises FileError if the game is being dealt already."""
        self.path = path
        self._stream = open(path, "a+b", buffering=0)
        try:
            portalocker.lock(self._stream, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            self.close()
            raise FileError(path, "it is being dealt already, by another `deal`") from None
        self._encoding, self._newline = "utf-8", "\n"
        self._ends = [0]
        """Where the text starts, and where each line ends."""
        self._open_line = False
        self._seen = self._stamp()

    def read(self) -> list[str]:
        self._stream.seek(0)
        data = self._stream.readall() if self._seen[1] <= limits.WHOLE_FILE else None
        if data is None:
            raise FileError(self.path, f"over the limit of {limits.WHOLE_FILE:,} characters")
        mark = next((mark for mark in _WITH_A_MARK if data.startswith(mark)), b"")
        self._encoding = _WITH_A_MARK[mark] if mark else encoding_of(data)
        try:
            text = data[len(mark) :].decode(self._encoding)
        except UnicodeError:
            raise FileError(self.path, "it is not plain text, and cannot be added to") from None
        lines = io.StringIO(text, newline="").readlines()
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._open_line = bool(text) and not text.endswith(("\n", "\r"))
        sizes = (len(line.encode(self._encoding)) for line in lines)
        self._ends = list(accumulate(sizes, initial=len(mark)))
        return [line.rstrip("\r\n") for line in lines]

    def add(self, lines: list[str]) -> None:
        """All of them are on disk, or none. Raises OSError or UnicodeError."""
        texts = [""] * self._open_line + lines
        pieces = [(text + self._newline).encode(self._encoding) for text in texts]
        data = b"".join(pieces)
        try:
            while data:
                data = data[self._stream.write(data) :]
            os.fsync(self._stream.fileno())
        except BaseException:
            self.keep(len(self._ends) - 1)
            raise
        ends = list(accumulate(map(len, pieces), initial=self._ends[-1]))
        self._ends[-1:] = ends[self._open_line :]
        self._open_line, self._seen = False, self._stamp()

    def keep(self, count: int) -> None:
        self._open_line &= count == len(self._ends) - 1
        del self._ends[count + 1 :]
        self._stream.truncate(self._ends[-1])
        os.fsync(self._stream.fileno())
        self._seen = self._stamp()

    def has_changed(self) -> bool:
        """By another hand than ours."""
        return not os.path.exists(self.path) or self._stamp() != self._seen

    def close(self) -> None:
        self._stream.close()

    def _stamp(self) -> tuple[int, int, int]:
        status = os.stat(self.path)
        return status.st_ino, status.st_size, status.st_mtime_ns
