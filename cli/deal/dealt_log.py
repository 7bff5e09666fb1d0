"""The log of a game that is being dealt. Its file, its lines and its status change together."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from handaudit.cli.deal.errors import RefusedError
from handaudit.cli.deal.game_status import status_of
from handaudit.cli.deal.growing_log import GrowingLog, Judged
from handaudit.cli.deal.log_file import LogFile
from handaudit.cli.deal.trial import key_of
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.dealer_log.reader import detect
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_jotted, keyword_of, tidy
from handaudit.parsers.formats.dealer_log.unread import facts_of

_WRITTEN_BY_US: Final = re.compile(r"rake [\d.]+|.*: wins [\d.]+( from \w+ pot.*)?")
_FLUFFER_SWITCHES: Final = ("# fluffer on", "# fluffer off")


class DealtLog:
    """Each change can be undone. One that cannot be written raises RefusedError."""

    def __init__(self, path: str) -> None:
        """A file that cannot be dealt into raises FileError."""
        self._path = path
        self._file = LogFile(path)
        self.growing = GrowingLog(path, os.path.dirname(os.path.abspath(path)))
        self._history: list[int | list[str]] = []
        """The length of the log before each change of this sitting or, before a fix, its lines."""
        try:
            self.growing.add(self._file.read())
            self._fluffing = _fluffer_is_on(self.lines)
            self._update_status()
            self._require_a_dealer_log()
        except BaseException:
            self._file.close()
            raise
        self.allowed = self.known_findings()
        """These findings are in the log already, and stop no later entry."""

    def _require_a_dealer_log(self) -> None:
        head, table = "\n".join(self.lines[:200]), self.status.table
        started = table.settings.game or table.known
        said = filter(None, (tidy(line, set()) for line in self.lines[:200]))
        if not started and not all(
            keyword_of(line)[0] in TABLE_WORDS or facts_of(line, table) is not None for line in said
        ):
            raise FileError(self._path, "it is not a dealer log, and is left as it is")
        if self.status.last is not None or not self.status.number:
            if not detect(head) or (is_jotted(head) and not table.known):
                raise FileError(self._path, "it is not a dealer log with seats")
        if not table.settings.carries_over:
            raise FileError(self._path, "it has `carry off`, so no hand follows from the last")

    @property
    def lines(self) -> list[str]:
        return self.growing.lines

    def known_findings(self) -> set[tuple[str, str]]:
        hands = [self.status.last, self.status.hand]
        return {key_of(finding) for hand in hands if hand is not None for finding in hand.findings}

    def was_changed_elsewhere(self) -> bool:
        return self._file.has_changed()

    def add(self, lines: list[str], judged: Judged | None = None) -> None:
        """`judged` is the judgement of the log with these lines, if it has been made already."""
        with self._writing():
            self._file.add(lines)
        self._history.append(len(self.lines))
        self.growing.add(lines)
        self._fluffing = _fluffer_is_on(lines, self._fluffing)
        self._update_status(judged)

    def replace(self, lines: list[str]) -> None:
        old = self.lines
        self._rewrite(lines)
        self._history.append(old)

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """One undo takes back all that is written meanwhile."""
        depth = len(self._history)
        try:
            yield
        finally:
            del self._history[depth + 1 :]

    def was_last_replaced(self) -> bool:
        return bool(self._history) and isinstance(self._history[-1], list)

    def undo(self) -> None:
        if not self._history:
            self._drop_a_line()
            return
        before = self._history[-1]
        if isinstance(before, list):
            self._rewrite(before)
        else:
            self._keep(before)
        self._history.pop()

    def close(self) -> None:
        """The last hand's awards are written, as no entry can now change them."""
        try:
            if self.status.last and self.status.closing and not self._file.has_changed():
                with suppress(RefusedError):
                    self.add(self.status.closing)
        finally:
            self._file.close()

    def _rewrite(self, lines: list[str]) -> None:
        with self._writing():
            self._file.replace(lines)
        self.growing = self.growing.from_the_start()
        self.growing.add(lines)
        self._update_status()
        self.allowed = self.known_findings()

    def _drop_a_line(self) -> None:
        """Drop an earlier sitting's last line, with any that would only be written again."""
        while self.lines:
            keep = len(self.lines) - 1
            last = self.lines[keep].strip()
            while keep and not self.lines[keep - 1].strip():
                keep -= 1
            self._keep(keep)
            now = self.status
            if last and not (_WRITTEN_BY_US.fullmatch(last) and now.number):
                if now.number or now.hand.record.line != len(self.lines):
                    return

    def _keep(self, count: int) -> None:
        self._file.keep(count)
        self.growing.keep(count)
        self._fluffing = _fluffer_is_on(self.lines)
        self._update_status()
        self.allowed &= self.known_findings()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", "its encoding lacks one of these characters")
            raise RefusedError(f"{self._path} cannot be written: {cause}.") from None

    def _update_status(self, judged: Judged | None = None) -> None:
        judged = judged or self.growing.judged([])
        self.status = status_of(self.growing, judged, self._path, self._fluffing)


def _fluffer_is_on(lines: list[str], so_far: bool = False) -> bool:
    """It is kept as a comment, since each hand names its own fluffer."""
    switches = [line for line in map(str.rstrip, lines) if line in _FLUFFER_SWITCHES]
    return switches[-1] == "# fluffer on" if switches else so_far
