"""One task of a run, as a worker does it: reading its files, and auditing its chunks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError, SiteRecord
from handaudit.parsers.input.discovery import InputFile
from handaudit.parsers.pipeline.chunks import audit_parts, chunks_of, in_runs
from handaudit.parsers.pipeline.tournaments import may_hold_a_tournament, with_logs_joined

Result = TypeVar("Result")
Audits = Iterable[tuple[Chunk, Audit]]


class ChunkVerdicts(NamedTuple):
    """The verdicts on one chunk's hands, and any problem that stopped its reading."""

    size: int
    verdicts: Counter[str]
    problem: FileError | None


Item = InputFile | Chunk | SiteRecord | FileError | None
"""A whole file, or something that was found in one. None marks the end of a file."""
Outcome = ChunkVerdicts | SiteRecord | FileError | None


class Reading(NamedTuple):
    """How all the files of a run are read and audited."""

    rules: HouseRules | None = None
    zone: str = "UTC"
    folder: str | None = None
    traced: bool = False
    joins_logs: bool = False

    def contents_of(self, file: InputFile) -> Iterator[Chunk | SiteRecord | FileError]:
        for found in chunks_of(file, self.rules):
            if isinstance(found, Chunk):
                found.zone, found.folder = self.zone, self.folder or found.folder
            yield found


def do_task(
    collect: Callable[[Audits], Result], reading: Reading, items: list[Item]
) -> tuple[Result, list[list[Outcome]]]:
    """What `collect` makes of the hands, and the outcomes of each item."""
    contents = [
        list(reading.contents_of(item)) if isinstance(item, InputFile) else [item] for item in items
    ]
    chunks = [found for found in chain.from_iterable(contents) if isinstance(found, Chunk)]
    result, verdicts = _audit(collect, reading, chunks)
    in_turn = iter(verdicts)
    return result, [
        [next(in_turn) if isinstance(found, Chunk) else found for found in content]
        for content in contents
    ]


def _audit(
    collect: Callable[[Audits], Result], reading: Reading, chunks: list[Chunk]
) -> tuple[Result, list[ChunkVerdicts]]:
    outcomes: list[ChunkVerdicts] = []

    def audits() -> Audits:
        for chunk in chunks:
            verdicts: Counter[str] = Counter()
            problem = None
            try:
                for part, audit in audit_parts(chunk, (lambda _: True) if reading.traced else None):
                    verdicts[audit.verdict] += 1
                    yield part, audit
            except FileError as error:
                problem = error
            outcomes.append(ChunkVerdicts(len(chunk.text), verdicts, problem))

    if not reading.joins_logs or len([one for one in chunks if may_hold_a_tournament(one)]) < 2:
        return collect(in_runs(audits())), outcomes
    hands = list(with_logs_joined(audits()))
    in_turn = (audit.verdict for _, audit in hands)
    return collect(hands), [
        outcome._replace(verdicts=Counter(islice(in_turn, outcome.verdicts.total())))
        for outcome in outcomes
    ]
