"""Ingest: workers audit the files, and this process stores what they send, in input order.

Each load is one transaction, so the store always holds whole hands, and a run that is stopped can
simply be run again.
"""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

import polars as pl

from handaudit.engine.core.findings import ERROR, UNREADABLE, WARNING
from handaudit.parsers.pipeline.runs import FileTally, Run
from handaudit.queries.ingest.columns import NUMBER, TEXT, Columns
from handaudit.queries.ingest.deduplication import Changes, Deduplicator
from handaudit.queries.ingest.frames import Batch, batch_of, frame_of, joined
from handaudit.queries.ingest.loader import Loader, Plan
from handaudit.queries.store.connection import Store, open_store
from handaudit.queries.store.statements import statement

HANDS_PER_LOAD: Final = 16_384
_BYTES_PER_LOAD: Final = 48_000_000
_FIRST_FINDINGS: Final = 5


@dataclass
class Ingested:
    changes: Changes = field(default_factory=Changes)
    findings: Counter[str] = field(default_factory=Counter)
    """How many were stored, by severity."""
    first_findings: list[dict[str, Any]] = field(default_factory=list)


def ingest(path: str, run: Run, jobs: int, replace: bool, progress: Callable[[], None]) -> Ingested:
    with open_store(path, write=True, create=True, threads=max(1, jobs // 2)) as store:
        writer = _Writer(store, replace)
        if not replace:
            writer.pass_over_unchanged(run)
        for batch, finished in run.results(batch_of, jobs):
            writer.add(batch, finished)
            progress()
        # The workers are done, so the last load may have their cores.
        store.run(statement("load.threads", threads=str(jobs)))
        writer.flush()
    return writer.ingested


class _Writer:
    def __init__(self, store: Store, replace: bool) -> None:
        self._store = store
        self._loader = Loader(store)
        self._replace = replace
        self._batches: list[Batch] = []
        self._files: list[FileTally] = []
        self.ingested = Ingested()
        # Small loads leave scraps that are worth merging, a little at a time. Full ones do not.
        store.run(statement("load.tidy", tasks="1"))

    def pass_over_unchanged(self, run: Run) -> None:
        known = {row[:3]: row[3] for row in self._store.run(statement("load.known_files"))}
        files, run.files = run.files, []
        for file in files:
            verdicts = known.get((file.full_path, file.size, file.modified_ns))
            if verdicts is None or run.rules is not None:
                run.files.append(file)
                continue
            counts = json.loads(verdicts)
            run.tally.verdicts.update(counts)
            run.tally.files += 1
            self.ingested.changes.duplicates += sum(counts.values())

    def add(self, batch: Batch, finished: list[FileTally]) -> None:
        self._batches.append(batch)
        self._files += finished
        hands = sum(batch.hands.height for batch in self._batches)
        size = sum(batch.hands.estimated_size() for batch in self._batches)
        if hands >= HANDS_PER_LOAD or size >= _BYTES_PER_LOAD:
            self._store.run(statement("load.tidy", tasks="0"))
            self.flush()

    def flush(self) -> None:
        if not self._batches:
            return
        batch, self._batches = joined(self._batches), []
        with self._store.transaction():
            plan = Deduplicator(self._store, batch, self._replace, self.ingested.changes).plan()
            self._loader.load(batch, plan)
            self._record_files()
        self._note_findings(batch, plan)

    def _record_files(self) -> None:
        """A file is left out if reading it again might give more, or should repeat a warning."""
        disputed = self.ingested.changes.conflicts
        read = [
            t
            for t in self._files
            if t.whole and t.file.regular and t.verdicts and t.file.path not in disputed
            if t.verdicts[UNREADABLE] * 2 < t.verdicts.total()
        ]
        self._files = []
        if read:
            files: Columns = {
                "path": (TEXT, [t.file.full_path for t in read]),
                "size": (NUMBER, [t.file.size for t in read]),
                "modified_ns": (NUMBER, [t.file.modified_ns for t in read]),
                "verdicts": (TEXT, [json.dumps(t.verdicts, sort_keys=True) for t in read]),
            }
            self._store.expose(new_files=frame_of(files))
            self._store.run(statement("load.files"))

    def _note_findings(self, batch: Batch, plan: Plan) -> None:
        ingested = self.ingested
        findings = batch.findings
        kept = findings.filter(
            pl.Series(plan.ids, dtype=pl.Int64).gather(findings["place"]).is_not_null()
        )
        ingested.findings.update(kept["severity"])
        for severity in (ERROR, WARNING):
            for row in kept.filter(severity=severity).head(_FIRST_FINDINGS).iter_rows(named=True):
                hand = batch.hands.row(row["place"], named=True)
                ingested.first_findings.append(
                    row | {"source": hand["source"], "hand": hand["number"]}
                )
        ingested.first_findings.sort(key=lambda finding: finding["severity"] != ERROR)
        del ingested.first_findings[_FIRST_FINDINGS:]
