"""Storing what the workers send. Each load is one transaction, so the store holds whole hands."""

import json
from typing import Final

import polars as pl

from handaudit.engine.core.findings import ERROR, UNREADABLE, WARNING
from handaudit.parsers.errors import FileError, SiteLedger, SiteRecord
from handaudit.parsers.pipeline.runs import FileTally, Run
from handaudit.queries.ingest.changes import Ingested
from handaudit.queries.ingest.continuity import compare_stacks
from handaudit.queries.ingest.deduplication import Deduplicator
from handaudit.queries.ingest.frames import HANDS_PER_LOAD, Batch, frame_of, joined
from handaudit.queries.ingest.loader import Loader
from handaudit.queries.ingest.parcels import Parcel
from handaudit.queries.ingest.removal import Remover
from handaudit.queries.ingest.rows import NUMBER, TEXT, Columns
from handaudit.queries.ingest.shelf import Shelf
from handaudit.queries.ingest.site_records import keep_ledger, keep_summaries
from handaudit.queries.ingest.versions import Arrivals
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement

_TEXT_PER_LOAD: Final = 40_000_000
_HANDS_IN_LAST_LOAD: Final = 4_500
_FIRST_FINDINGS: Final = 5
_LOADS_BETWEEN_COMPARISONS: Final = 16


class Writer:
    def __init__(self, store: Store, run: Run, replace: bool, ingested: Ingested) -> None:
        self._store = store
        self._run = run
        self._loader = Loader(store)
        self._shelf = Shelf(store, run.zone)
        self._replace = replace
        self._loads = 0
        self._parcels: list[Parcel] = []
        self._files: list[FileTally] = []
        self._under_a_file: set[str] = set()
        """The paths of the logs that name a rules file, which may change while they do not."""
        self._ingested = ingested
        # Small loads leave scraps that are worth merging, a little at a time. Full ones do not,
        # and in a large store the scraps are too few to matter.
        store.run(statement("load.tidy", tasks="0" if store.large else "1"))

    def add(self, parcel: Parcel, finished: list[FileTally]) -> None:
        self._parcels.append(parcel)
        self._files += finished
        hands = sum(parcel.hands for parcel in self._parcels)
        size = sum(parcel.size for parcel in self._parcels)
        # The workers have nothing to do during the last load, so it is kept small.
        left = (self._run.tally.size - self._run.tally.size_done) * hands // max(size, 1)
        nearly_done = 0 < left < _HANDS_IN_LAST_LOAD < hands
        if hands >= HANDS_PER_LOAD or size >= _TEXT_PER_LOAD or nearly_done:
            self._store.run(statement("load.tidy", tasks="0"))
            self.flush()

    def flush(self) -> None:
        if not self._parcels:
            return
        batch, self._parcels = joined(self._parcels), []
        changes = self._ingested.changes
        ruled = batch.documents.filter(pl.col("rule_files") != "{}")
        self._under_a_file.update(batch.marks.join(ruled, "document_id", "semi")["path"])
        with self._store.transaction():
            logs = Arrivals(self._shelf, batch, self._run, self._replace, changes)
            plan = Deduplicator(self._store, batch, self._replace, changes).plan(logs.held_back())
            self._loader.load(batch, plan)
            self._note_findings(batch, [hand_id is not None for hand_id in plan.ids])
            for done in logs.shelve(self._loader):
                fresh = [old is None or old.sha256 != one.hand.sha256 for one, old in done.hands]
                self._note_findings(done.batch, fresh)
            self._keep_site_records()
            self._record_files()
            self._loads += 1
            if not self._loads % _LOADS_BETWEEN_COMPARISONS:
                self._compare_stacks()

    def finish(self) -> None:
        changes = self._ingested.changes
        with self._store.transaction():
            # A file that could not be read to its end may have more hands than it gave.
            if changes.given and not self._run.tally.failed:
                changes.replaced += Remover(self._shelf, self._loader).drop_deleted(changes.given)
            self._compare_stacks()

    def _keep_site_records(self) -> None:
        run, summaries = self._run, list[SiteRecord]()
        records, run.site_records = run.site_records or [], []
        for record in records:
            try:
                if isinstance(record, SiteLedger):
                    keep_ledger(self._store, record)
                    self._ingested.ledgers.append(record.source)
                else:
                    summaries.append(record)
            except FileError as error:
                run.fail(error)
        if summaries:
            self._ingested.summaries += keep_summaries(
                self._store, self._loader, summaries, run.fail
            )

    def _compare_stacks(self) -> None:
        self._ingested.stack_changes.update(compare_stacks(self._store))

    def _record_files(self) -> None:
        """A file is left out if reading it again might give more, or should repeat a warning."""
        disputed = self._ingested.changes.conflicts
        read = [
            t
            for t in self._files
            if t.whole and t.file.regular and t.verdicts and t.file.path not in disputed
            if t.verdicts[UNREADABLE] * 2 < t.verdicts.total()
            if self._run.rules is None and t.file.full_path not in self._under_a_file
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

    def _note_findings(self, batch: Batch, new: list[bool]) -> None:
        ingested = self._ingested
        findings = batch.findings
        kept = findings.filter(pl.Series(new, dtype=pl.Boolean).gather(findings["place"]))
        ingested.findings.update(kept["severity"])
        for severity in (ERROR, WARNING):
            for row in kept.filter(severity=severity).head(_FIRST_FINDINGS).iter_rows(named=True):
                hand = batch.hands.row(row["place"], named=True)
                ingested.first_findings.append(
                    row | {"source": hand["source"], "hand": hand["number"]}
                )
        ingested.first_findings.sort(key=lambda finding: finding["severity"] != ERROR)
        del ingested.first_findings[_FIRST_FINDINGS:]
