"""Auditing many files: bundling them into tasks, and accounting for every file."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Final, NamedTuple, TypeVar

from handaudit.engine.core.findings import PASSING
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError, NotAHistoryError, SiteRecord
from handaudit.parsers.input.decoding import BLOCK
from handaudit.parsers.input.discovery import InputFile, find_files, is_an_archive, printable
from handaudit.parsers.pipeline.chunks import chunks_of
from handaudit.parsers.pipeline.pool import in_order
from handaudit.parsers.pipeline.tasks import Audits, ChunkVerdicts, Item, Outcome, Reading, do_task
from handaudit.parsers.pipeline.tournaments import may_hold_a_tournament

Result = TypeVar("Result")

TASK_SIZE: Final = BLOCK * 3 // 4
_LARGEST_WHOLE_FILE: Final = 2 * BLOCK
# Less than this is done sooner than a worker can start.
_WORTH_A_WORKER: Final = BLOCK * 3 // 2
_ARCHIVE_RATIO: Final = 8


@dataclass
class FileTally:
    """What has been read of one file so far."""

    file: InputFile
    verdicts: Counter[str] = field(default_factory=Counter)
    whole: bool = True
    """Every part of it was read."""
    accounted: bool = False
    """A problem has been reported for it."""
    size_left: int = 0


@dataclass
class Tally:
    """The counts of a whole run so far."""

    size: int = 0
    size_done: int = 0
    files: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    failed: int = 0
    skipped: int = 0

    @property
    def all_pass(self) -> bool:
        return all(verdict in PASSING for verdict in +self.verdicts)


class _Part(NamedTuple):
    """An item of a task, with the tally of its file, which stays in this process."""

    tally: FileTally
    item: Item


class Run:
    """One pass over a set of files, which audits their hands and accounts for every file."""

    def __init__(
        self,
        paths: list[str],
        rules: HouseRules | None,
        report: Callable[[FileError], None],
        encoding: str | None = None,
    ) -> None:
        """`report` is told of each file that is skipped or cannot be read."""
        self.tally = Tally()
        self.files: list[InputFile] = []
        self.rules = rules
        self.zone = "UTC"
        self.folder: str | None = None
        """Where rules files are looked for, if not beside each log."""
        self.joins_logs = False
        """Judge the dealers' logs of one tournament together, as a store does for itself."""
        self.site_records: list[SiteRecord] | None = None
        """Set it to a list to be given ledgers and summaries, which are otherwise skipped."""
        self._report = report
        for found in find_files(paths, encoding):
            if isinstance(found, FileError):
                self.fail(found)
            else:
                self.files.append(found)

    def results(
        self, collect: Callable[[Audits], Result], jobs: int, traced: bool = False
    ) -> Iterator[tuple[Result, list[FileTally]]]:
        """What `collect` makes of each task's hands, and the files that the task finishes."""
        self.tally.size = sum(file.size for file in self.files)
        jobs = min(jobs, sum(map(_expected_size, self.files)) // _WORTH_A_WORKER)
        reading = Reading(self.rules, self.zone, self.folder, traced, self.joins_logs)
        tasks = (
            ([part.item for part in parts], [part.tally for part in parts])
            for parts in self._tasks(reading)
        )
        work = partial(do_task, collect, reading)
        for (result, outcomes), tallies in in_order(work, tasks, jobs):
            yield result, self._account(tallies, outcomes)

    def _tasks(self, reading: Reading) -> Iterator[list[_Part]]:
        parts: list[_Part] = []
        size = 0
        last_log: int | None = None
        for at, file in enumerate(self.files):
            tally = FileTally(file, size_left=file.size)
            for item in [file] if self._is_left_to_a_worker(file) else reading.contents_of(file):
                if size >= TASK_SIZE:
                    later: list[_Part] = []
                    if self.joins_logs and any(map(_may_have_to_be_joined, parts)):
                        last_log = self._last_tournament(at) if last_log is None else last_log
                        if at <= last_log:
                            parts, later = _hold_tournaments_back(parts)
                    yield parts
                    parts, size = later, 0
                parts.append(_Part(tally, item))
                size += _size_of(item)
            parts.append(_Part(tally, None))
        if parts:
            yield parts

    def _is_left_to_a_worker(self, file: InputFile) -> bool:
        """A large file is cut up here to be shared out, and logs are looked at to be joined."""
        is_small = file.regular and file.size <= _LARGEST_WHOLE_FILE
        return is_small and not self.joins_logs and not is_an_archive(file)

    def _last_tournament(self, first: int) -> int:
        """Find the last file, from this one on, that may have a tournament's log, or else -1."""
        for at in reversed(range(first, len(self.files))):
            file = self.files[at]
            # A pipe cannot be read twice, and an archive may hold anything.
            if not file.regular or is_an_archive(file):
                return at
            piece = next(chunks_of(file), None)
            if isinstance(piece, Chunk) and may_hold_a_tournament(piece):
                return at
        return -1

    def _account(self, tallies: list[FileTally], outcomes: list[list[Outcome]]) -> list[FileTally]:
        finished = []
        for tally, of_an_item in zip(tallies, outcomes, strict=True):
            for outcome in of_an_item:
                if outcome is None:
                    self._finish(tally)
                    finished.append(tally)
                elif isinstance(outcome, SiteRecord):
                    self._take_record(tally, outcome)
                elif isinstance(outcome, FileError):
                    self._take_problem(tally, outcome)
                else:
                    self._take_verdicts(tally, outcome)
        return finished

    def _take_verdicts(self, tally: FileTally, outcome: ChunkVerdicts) -> None:
        self._advance(tally, outcome.size)
        tally.verdicts.update(outcome.verdicts)
        self.tally.verdicts.update(outcome.verdicts)
        if outcome.problem is not None:
            self._take_problem(tally, outcome.problem)

    def _take_record(self, tally: FileTally, record: SiteRecord) -> None:
        if not record.beside_hands:
            tally.accounted, tally.whole = True, False
        if self.site_records is not None:
            self.site_records.append(record)
        elif not record.beside_hands:
            self.fail(record.as_error())

    def _take_problem(self, tally: FileTally, problem: FileError) -> None:
        tally.accounted = True
        if not isinstance(problem, NotAHistoryError):
            tally.whole = False
        self.fail(problem)

    def _finish(self, tally: FileTally) -> None:
        self._advance(tally, tally.size_left)
        if tally.verdicts:
            self.tally.files += 1
        elif not tally.accounted or (tally.file.named and tally.whole):
            kind = FileError if tally.file.named else NotAHistoryError
            self.fail(kind(printable(tally.file.path), "the file holds no hands"))

    def _advance(self, tally: FileTally, size: int) -> None:
        size = min(size, tally.size_left)
        tally.size_left -= size
        self.tally.size_done += size

    def fail(self, problem: FileError) -> None:
        if isinstance(problem, NotAHistoryError):
            self.tally.skipped += 1
        else:
            self.tally.failed += 1
        self._report(problem)


def _may_have_to_be_joined(part: _Part) -> bool:
    return isinstance(part.item, Chunk) and may_hold_a_tournament(part.item)


def _hold_tournaments_back(parts: list[_Part]) -> tuple[list[_Part], list[_Part]]:
    """Logs that may have to be joined wait for a later task, as do the ends of their files."""
    now: list[_Part] = []
    later: list[_Part] = []
    for part in parts:
        if isinstance(part.item, Chunk):
            waits = _may_have_to_be_joined(part)
        else:
            waits = bool(later) and later[-1].tally is part.tally
        (later if waits else now).append(part)
    return now, later


def _size_of(item: Item) -> int:
    if isinstance(item, InputFile):
        return item.size
    return len(item.text) if isinstance(item, Chunk) else 0


def _expected_size(file: InputFile) -> int:
    packed = file.path.lower().endswith((".zip", ".gz"))
    return file.size * (_ARCHIVE_RATIO if packed else 1)
