"""Auditing many files: bundling their chunks into tasks, and accounting for every file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Final, NamedTuple, TypeVar

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PASSING
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError, NotAHistoryError, SiteRecord
from handaudit.parsers.input.decoding import BLOCK
from handaudit.parsers.input.discovery import InputFile, find_files, printable
from handaudit.parsers.pipeline.chunks import audit_parts, chunks_of, in_runs
from handaudit.parsers.pipeline.pool import in_order
from handaudit.parsers.pipeline.tournaments import may_hold_a_tournament, with_logs_joined

Result = TypeVar("Result")
Audits = Iterable[tuple[Chunk, Audit]]

TASK_SIZE: Final = BLOCK * 3 // 4
# Less than this is done sooner than workers can start.
_WORTH_WORKERS: Final = 3 * BLOCK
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


class ChunkVerdicts(NamedTuple):
    """The verdicts on one chunk's hands, and any problem that stopped its reading."""

    verdicts: Counter[str]
    problem: FileError | None


class _Part(NamedTuple):
    """A chunk of a file, by its size; a record or a problem in it; or, as None, its end."""

    tally: FileTally
    content: int | SiteRecord | FileError | None


_Task = tuple[list[Chunk], list[_Part]]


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
        if sum(_expected_size(file) for file in self.files) < _WORTH_WORKERS:
            jobs = 1
        work = partial(audit_task, collect, traced=traced, joins_logs=self.joins_logs)
        for (result, outcomes), parts in in_order(work, self._tasks(), jobs):
            yield result, self._account(parts, iter(outcomes))

    def _tasks(self) -> Iterator[_Task]:
        chunks: list[Chunk] = []
        parts: list[_Part] = []
        size = 0
        last_log: int | None = None
        for at, file in enumerate(self.files):
            tally = FileTally(file, size_left=file.size)
            for piece in chunks_of(file, self.rules):
                if size >= TASK_SIZE:
                    task: _Task = chunks, parts
                    later: _Task = [], []
                    if self.joins_logs and any(map(may_hold_a_tournament, chunks)):
                        last_log = self._last_tournament(at) if last_log is None else last_log
                        if at <= last_log:
                            task, later = _hold_tournaments_back(chunks, parts)
                    chunks, parts = later
                    yield task
                    size = 0
                if isinstance(piece, Chunk):
                    piece.zone, piece.folder = self.zone, self.folder or piece.folder
                    chunks.append(piece)
                    size += len(piece.text)
                parts.append(_Part(tally, len(piece.text) if isinstance(piece, Chunk) else piece))
            parts.append(_Part(tally, None))
        if parts:
            yield chunks, parts

    def _last_tournament(self, first: int) -> int:
        """Find the last file, from this one on, that may have a tournament's log, or else -1."""
        for at in reversed(range(first, len(self.files))):
            file = self.files[at]
            # A pipe cannot be read twice, and an archive may hold anything.
            if not file.regular or file.path.lower().endswith(".zip"):
                return at
            piece = next(chunks_of(file), None)
            if isinstance(piece, Chunk) and may_hold_a_tournament(piece):
                return at
        return -1

    def _account(self, parts: list[_Part], outcomes: Iterator[ChunkVerdicts]) -> list[FileTally]:
        finished = []
        for tally, content in parts:
            if content is None:
                self._finish(tally)
                finished.append(tally)
            elif isinstance(content, SiteRecord):
                self._take_record(tally, content)
            elif isinstance(content, FileError):
                self._take_problem(tally, content)
            else:
                self._advance(tally, content)
                self._take_outcome(tally, next(outcomes))
        return finished

    def _take_outcome(self, tally: FileTally, outcome: ChunkVerdicts) -> None:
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


def _hold_tournaments_back(chunks: list[Chunk], parts: list[_Part]) -> tuple[_Task, _Task]:
    """Logs that may have to be joined wait for a later task, as do the ends of their files."""
    now: _Task = [], []
    later: _Task = [], []
    rest = iter(chunks)
    for part in parts:
        chunk = next(rest) if isinstance(part.content, int) else None
        if chunk is None:
            waits = bool(later[1]) and later[1][-1].tally is part.tally
        else:
            waits = may_hold_a_tournament(chunk)
        task = later if waits else now
        task[0].extend([] if chunk is None else [chunk])
        task[1].append(part)
    return now, later


def _expected_size(file: InputFile) -> int:
    packed = file.path.lower().endswith((".zip", ".gz"))
    return file.size * (_ARCHIVE_RATIO if packed else 1)


def audit_task(
    collect: Callable[[Audits], Result],
    chunks: list[Chunk],
    traced: bool = False,
    joins_logs: bool = False,
) -> tuple[Result, list[ChunkVerdicts]]:
    outcomes: list[ChunkVerdicts] = []

    def audits() -> Audits:
        for chunk in chunks:
            verdicts: Counter[str] = Counter()
            problem = None
            try:
                for part, audit in audit_parts(chunk, (lambda _: True) if traced else None):
                    verdicts[audit.verdict] += 1
                    yield part, audit
            except FileError as error:
                problem = error
            outcomes.append(ChunkVerdicts(verdicts, problem))

    if not joins_logs or len([one for one in chunks if may_hold_a_tournament(one)]) < 2:
        return collect(in_runs(audits())), outcomes
    hands = list(with_logs_joined(audits()))
    verdicts_in_turn = (audit.verdict for _, audit in hands)
    for at, (verdicts, problem) in enumerate(outcomes):
        outcomes[at] = ChunkVerdicts(Counter(islice(verdicts_in_turn, verdicts.total())), problem)
    return collect(hands), outcomes
