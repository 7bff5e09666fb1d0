"""Storing what the workers send. Each load is one transaction, so the store holds whole hands."""

import json
from typing import Final

import polars as pl

from handaudit.engine.core.findings import ERROR, UNREADABLE, WARNING
from handaudit.parsers.errors import FileError, SiteLedger, SiteRecord
from handaudit.parsers.pipeline.runs import FileTally, Run
from handaudit.queries.books.doubts import held_games
from handaudit.queries.identity.counting import Placed
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest import schema
from handaudit.queries.ingest.batches import Parcel
from handaudit.queries.ingest.changes import Ingested, Intent
from handaudit.queries.ingest.continuity import compare_stacks
from handaudit.queries.ingest.decisions import carry_out, replace_site_hands
from handaudit.queries.ingest.frames import HANDS_PER_LOAD, Batch, frame_of, joined
from handaudit.queries.ingest.incoming_logs import IncomingLogs
from handaudit.queries.ingest.loader import Plan, load
from handaudit.queries.ingest.regrouping import regroup, save
from handaudit.queries.ingest.related_games import across_formats
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.ingest.site_hands import SiteHands
from handaudit.queries.ingest.site_records import keep_ledger, keep_summaries
from handaudit.queries.store import journal
from handaudit.queries.store.statuses import COPY, COUNTED
from handaudit.queries.store.store import Store

_TEXT_PER_LOAD: Final = 40_000_000
_HANDS_IN_LAST_LOAD: Final = HANDS_PER_LOAD // 4
_FIRST_FINDINGS: Final = 5
_LOADS_BETWEEN_COMPARISONS: Final = 16


class BatchWriter:
    """Gathers a run's hands into loads, and stores each."""

    def __init__(
        self, store: Store, run: Run, intent: Intent, ingested: Ingested, has_workers: bool
    ) -> None:
        self._store = store
        self._has_workers = has_workers
        self._run = run
        self._intent = intent
        intent.seen = store.run("logs.last_ids")[0][1] + 1
        self._site_hands = SiteHands(store, intent, ingested.changes)
        self._loads = 0
        self._verdicts: dict[tuple[str, int], str] = {}
        self._parcels: list[Parcel] = []
        self._files: list[FileTally] = []
        self._under_a_file: set[str] = set()
        """The paths of the logs that name a rules file, which may change while they do not."""
        self._ingested = ingested
        # Small loads leave scraps that are worth merging, a little at a time. Full ones do not,
        # and in a large store the scraps are too few to matter.
        store.run("load.tidy", tasks="0" if store.large else "1")

    def add(self, parcel: Parcel, finished: list[FileTally]) -> None:
        self._parcels.append(parcel)
        self._files += finished
        if self._is_time_to_load():
            self._store.run("load.tidy", tasks="0")
            self.flush()

    def _is_time_to_load(self) -> bool:
        hands = sum(parcel.hands for parcel in self._parcels)
        size = sum(parcel.size for parcel in self._parcels)
        if size >= _TEXT_PER_LOAD:
            return True
        left = (self._run.tally.size - self._run.tally.size_done) * hands // max(size, 1)
        if 0 < left < _HANDS_IN_LAST_LOAD:
            # Workers have nothing to do during the last load, so it is kept small. Where there
            # are none, one more load would only add its fixed cost.
            return self._has_workers and hands > _HANDS_IN_LAST_LOAD
        return hands >= HANDS_PER_LOAD

    def flush(self) -> None:
        if not self._parcels:
            return
        batch, self._parcels = joined(self._parcels), []
        store, changes = self._store, self._ingested.changes
        ruled = batch.documents.filter(pl.col("rule_files") != "{}")
        self._under_a_file.update(batch.parts.join(ruled, "document_id", "semi")["path"])
        with store.transaction():
            count, first_id = batch.hands.height, store.value("load.last_id") + 1
            plan = Plan([None] * count, [COUNTED] * count, [None] * count)
            undone = len(changes.brought_back)
            logs = IncomingLogs(store, batch, self._intent, changes)
            logs.plan(plan, self._site_hands.plan(batch, plan))
            load(store, batch, plan)
            self._note_findings(batch, [hand_id is not None for hand_id in plan.ids])
            for done in logs.take_in_the_rest():
                fresh = [
                    old is None or (old.sha256, old.verdict) != (one.hand.sha256, one.audit.verdict)
                    for one, old in done.hands
                ]
                self._note_verdicts([one for one, _ in done.hands])
                self._note_findings(done.batch, fresh)
            again, self._site_hands.to_recount = self._site_hands.to_recount, set()
            if again or changes.brought_back[undone:]:
                carry_out(store, changes.brought_back[undone:], None, again)
            self._join_other_formats(first_id)
            self._keep_site_records()
            self._record_files()
            self._loads += 1
            if not self._loads % _LOADS_BETWEEN_COMPARISONS:
                self._compare_stacks()

    def _note_verdicts(self, hands: list[Placed]) -> None:
        """The run has counted each hand by its own log, and the others may show more."""
        tally = self._run.tally.verdicts
        for one in hands:
            if one.joined is not None and one.part.log.seen == self._intent.seen:
                where = one.part.log.path, one.hand.record.line
                tally[self._verdicts.get(where, one.hand.audit.verdict)] -= 1
                tally[one.joined.verdict] += 1
                self._verdicts[where] = one.joined.verdict

    def _join_other_formats(self, first_id: int) -> None:
        changes = self._ingested.changes
        groups = across_formats(self._store, first_id, sorted(changes.games))
        if groups:
            logs = StoredLogs(self._store)
            done = regroup(logs, [logs.parts(games) for games in groups])
            save(logs, done)
            doubled = sum(hand.status == COUNTED for hand in done.left_over) + sum(
                old is not None and old.status == COUNTED and copy.status is COPY
                for copy, old in done.hands
            )
            doubled = min(doubled, changes.added)
            changes.added -= doubled
            changes.duplicates += doubled

    def finish(self) -> None:
        store, ingested, changes = self._store, self._ingested, self._ingested.changes
        with store.transaction():
            if given := self._site_hands.given:
                # A file that could not be read to its end may have more hands than it gave.
                replaced = replace_site_hands(store, given, not self._run.tally.failed)
                changes.replaced += replaced
                changes.conflicts = max(0, changes.conflicts - replaced)
            self._compare_stacks()
        ingested.held = held_games(store)
        if changes.kept_out or changes.brought_back:
            ingested.journal = {entry.entry: entry for entry in journal.whole_journal(store)}

    def _keep_site_records(self) -> None:
        run, summaries = self._run, list[SiteRecord]()
        records, run.site_records = run.site_records or [], []
        removals = journal.entries(self._store, journal.Kind.REMOVAL) if records else []
        for record in records:
            if not self._is_wanted(record, removals):
                continue
            try:
                if isinstance(record, SiteLedger):
                    keep_ledger(self._store, record)
                    self._ingested.ledgers.append(record.source)
                else:
                    summaries.append(record)
            except FileError as error:
                run.fail(error)
        if summaries:
            self._ingested.summaries += keep_summaries(self._store, summaries, run.fail)

    def _is_wanted(self, record: SiteRecord, removals: list[journal.Entry]) -> bool:
        """A file of results that was removed stays out too, until it is named.

        A removal that this undoes is taken out of `removals`.
        """
        for removal in list(removals):
            has_results = removal.details.keys() & {"summaries", "site_ledgers"}
            if has_results and removal.details.get("path") == record.full_source:
                if not self._intent.names(record.full_source, removal):
                    self._ingested.changes.kept_out[record.source] = removal.entry
                    return False
                journal.undo(self._store, removal.entry)
                removals.remove(removal)
                self._ingested.changes.brought_back.append(removal.entry)
        return True

    def _compare_stacks(self) -> None:
        self._ingested.stack_changes.update(compare_stacks(self._store))

    def _record_files(self) -> None:
        """A file is left out if reading it again might give more, or should repeat a notice."""
        kept_out = self._ingested.changes.kept_out
        read = [
            tally
            for tally in self._files
            if tally.file.path not in kept_out and self._is_settled(tally)
        ]
        self._files = []
        if not read:
            return
        rows = Rows(schema.FILES)
        for tally in read:
            rows.own_text("path", tally.file.full_path)
            rows.number("size", tally.file.size)
            rows.number("modified_ns", tally.file.modified_ns)
            rows.text("verdicts", json.dumps(tally.verdicts, sort_keys=True))
        self._store.expose(new_files=frame_of(rows))
        self._store.run("load.files")

    def _is_settled(self, tally: FileTally) -> bool:
        """The file was read whole, and under rules that cannot change while it stays the same."""
        if not tally.whole or not tally.file.regular:
            return False
        mostly_readable = tally.verdicts[UNREADABLE] * 2 < tally.verdicts.total()
        under_a_file = self._run.rules is not None or tally.file.full_path in self._under_a_file
        return mostly_readable and not under_a_file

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
