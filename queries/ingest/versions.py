"""Taking in whole logs, which may be new, or parts or versions of those that are stored."""

from collections.abc import Iterator
from itertools import product

import polars as pl

from handaudit.parsers.input.discovery import STDIN, is_gone
from handaudit.parsers.pipeline.runs import Run
from handaudit.queries.ingest.changes import Changes
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.games import agree, align
from handaudit.queries.ingest.loader import CONFLICT, COUNTED, Loader
from handaudit.queries.ingest.reconciliation import Reconciled, reconcile
from handaudit.queries.ingest.repeats import repeats_of
from handaudit.queries.ingest.shelf import Shelf, together
from handaudit.queries.ingest.stretches import Kinship, Log, Stretch, kinship, leads_to, same_file
from handaudit.queries.store.statements import statement


class Arrivals:
    """The logs of one batch. Those that have nothing to do with any other are loaded with it."""

    def __init__(
        self, shelf: Shelf, batch: Batch, run: Run, replace: bool, changes: Changes
    ) -> None:
        self._shelf = shelf
        self._batch = batch
        self._replace = replace
        self._changes = changes
        self._new: list[Log] = []
        self._groups: list[list[Log]] = []
        self._alone: list[Log] = []
        self._sizes: dict[int, int] = {}
        if not batch.marks.is_empty():
            shelf.mark_old_logs()
            self._sort_out(run)

    def _sort_out(self, run: Run) -> None:
        shelf, key = self._shelf, ["path", "document_id"]
        last: int = shelf.store.value(statement("logs.last_given"))
        hands = self._batch.hands.drop_nulls("document_id").group_by(key, maintain_order=True)
        repeats = pl.col("identity").is_duplicated().any()
        files = hands.agg(pl.first("source", "format", "zone"), pl.len(), repeats)
        files = files.join(self._batch.marks.group_by(key).agg("mark"), key, maintain_order="left")
        repeating = []
        for given, row in enumerate(files.iter_rows(), last + 1):
            path, name, source, form, zone, self._sizes[given], has_repeats, marks = row
            log = Log(path, source, name, form, given, self._replace, run.rules, zone, set(marks))
            log.played_as = run.played_as
            self._new.append(log)
            repeating += [log] if has_repeats else []
        logs = [*shelf.related(self._new), *self._new]
        for log in logs:
            log.marks.add(f"file {log.path}")
        for group in together(logs):
            if len(group) == 1 and group[0] not in repeating:
                self._alone += [log for log in group if log.given > last]
            elif any(log.given > last for log in group):
                self._groups.append(sorted(group, key=lambda log: log.given))
        for log in logs:
            log.marks.remove(f"file {log.path}")

    def held_back(self) -> set[tuple[str, str]]:
        return {(log.path, log.document_id) for group in self._groups for log in group}

    def shelve(self, loader: Loader) -> Iterator[Reconciled]:
        """After the rest of the batch is loaded."""
        self._shelf.keep([], self._alone)
        if self._groups:
            yield from self._shelve_groups(loader)
        if dealt := [log.document_id for log in self._new if log.format == "dealer-log"]:
            self._changes.repeats += repeats_of(self._shelf.store, dealt)

    def _shelve_groups(self, loader: Loader) -> Iterator[Reconciled]:
        shelf, store = self._shelf, self._shelf.store
        store.expose(new_documents=self._batch.documents.unique("document_id"))
        store.run(statement("load.documents"))
        for group in self._groups:
            stored = [log for log in group if log.given not in self._sizes]
            stretches = [stretch for log in stored for stretch in shelf.read(log)]
            arrivals = [log for log in group if log.given in self._sizes]
            sizes = sum(self._sizes[log.given] for log in arrivals)
            for log in arrivals:
                stretches = self._take_in(log, stretches)
            done = reconcile(shelf, stored, stretches, growing=not self._replace)
            self._count(done, arrivals, sizes)
            loader.load(done.batch, done.plan)
            shelf.keep(stored, list(dict.fromkeys(stretch.log for stretch in stretches)))
            yield done
        store.run(statement("load.forget_documents"))

    def _take_in(self, log: Log, stretches: list[Stretch]) -> list[Stretch]:
        """The stretches that stand once this log has come."""
        if log.played_as is not None:
            stretches = self._played_as(log, stretches)
        earlier = [old for old in stretches if old.log.path == log.path]
        log.played_as = log.played_as or next((old.log.played_as for old in earlier), None)
        text = self._shelf.chunk(log).text
        same = [old for old in earlier if old.chunk.text == text]
        if same and not self._replace:
            new = self._shelf.read(log)
            if [s.hands[0].audit.rules for s in new][:1] != [same[0].hands[0].audit.rules]:
                self._changes.other_rules += sum(len(stretch.hands) for stretch in new)
            same[0].log.zone = log.zone
            self._note_lost_hands(new, [old for old in earlier if old not in same])
            return stretches
        if not self._replace and log.rules is None and earlier:
            log.rules = next((o.log.rules for o in earlier if text.startswith(o.chunk.text)), None)
        new = self._shelf.read(log)
        gone = same + [
            old
            for old in earlier
            if log.path != STDIN and any(self._stands_for(stretch, old) for stretch in new)
        ]
        if not self._replace:
            self._note_lost_hands(new, [old for old in earlier if old not in gone])
            for old in gone:
                if old.log.rank < log.rank:
                    log.given, log.replaces = old.log.given, old.log.replaces
        elif not gone:
            gone = [old for old in stretches if any(_was_renamed(old, one) for one in new)]
        # A correction is also one of each exact copy. So is any text, of this file before a rename.
        texts = {(old.log.document_id, old.book) for old in gone}
        corrected = self._replace and not same
        gone += [
            s
            for s in stretches
            if (s.log.document_id, s.book) in texts and (corrected or is_gone(s.log.path))
        ]
        if self._replace:
            self._caution(new, [old for old in stretches if old not in gone], bool(gone))
        for old in gone:
            old.log.withdrawn.add(old.book)
        return [stretch for stretch in stretches if stretch not in gone] + new

    def _played_as(self, log: Log, stretches: list[Stretch]) -> list[Stretch]:
        """The user's word on a game holds for every stored copy and part of it."""
        new = self._shelf.read(log)
        kin = [s for s in stretches if any(kinship(s, one) < Kinship.UNRELATED for one in new)]
        logs = list(dict.fromkeys(stretch.log for stretch in kin))
        for old in logs:
            old.played_as = log.played_as
        others = [stretch for stretch in stretches if stretch.log not in logs]
        return others + [stretch for old in logs for stretch in self._shelf.read(old)]

    def _caution(self, new: list[Stretch], others: list[Stretch], replaced: bool) -> None:
        cautions = self._changes.cautions
        for stretch, old in product(new, others):
            ours, theirs = stretch.log.source, old.log.source
            if same_file(stretch, old) and not replaced:
                record = old.hands[0].record
                where = f"{record.table or 'its table'} on {record.day or 'no date'}"
                cautions.append(
                    f"{ours}: the hands that it gave for {where} are taken for another night, and "
                    "still count. If they should not, `remove` the file and ingest it again."
                )
            elif old.log.given in self._sizes and kinship(stretch, old) == Kinship.SAME_HANDS:
                hands = old.by_key()
                if any(not agree(h, hands[h.key]) for h in stretch.hands[:-1] if h.key in hands):
                    cautions.append(f"{ours} and {theirs} differ. {ours} came last, and counts.")

    def _stands_for(self, new: Stretch, old: Stretch) -> bool:
        link = kinship(new, old)
        if self._replace:
            return link <= Kinship.SAME_GAME or (bool(new.book) and new.book == old.book)
        if link != Kinship.SAME_HANDS or new.book != old.book:
            return False
        theirs = new.by_key()
        pairs = [(hand, theirs.get(hand.key)) for hand in old.hands]
        return all(
            other is not None
            and (agree(hand, other) or leads_to(hand, other))
            and len(other.record.after) >= len(hand.record.after)
            for hand, other in pairs
        )

    def _note_lost_hands(self, new: list[Stretch], earlier: list[Stretch]) -> None:
        """A dealer log that no longer has some of its hands is in conflict with its old self."""
        for stretch in [stretch for stretch in new if stretch.book]:
            for old in earlier:
                if kinship(stretch, old) == Kinship.SAME_HANDS and old.log.rank < stretch.log.rank:
                    align(stretch, old)
                    lost = old.by_key().keys() - stretch.by_key().keys()
                    last = stretch.hands[-1]
                    was = old.by_key().get(last.key)
                    if was and was.is_last and leads_to(last, was) and not agree(last, was):
                        self._changes.conflicts[stretch.log.source] += 1
                    if lost and 2 * len(lost) <= len(old.hands):
                        self._changes.conflicts[stretch.log.source] += len(lost)

    def _count(self, done: Reconciled, arrivals: list[Log], given: int) -> None:
        changes, paths = self._changes, {(log.path, log.document_id) for log in arrivals}
        added = completed = conflicts = 0
        retired = sum(hand.status == COUNTED for hand in done.left_over) * self._replace
        for one, old in done.hands:
            log, was_counted = one.hand.stretch.log, old is not None and old.status == COUNTED
            if one.status is CONFLICT and (log.path, log.document_id) in paths:
                changes.conflicts[log.source] += 1
                conflicts += 1
            added += one.status is COUNTED and not was_counted
            retired += one.status is not COUNTED and was_counted
            if old is not None and was_counted and old.open_ended and one.status is COUNTED:
                completed += old.sha256 != one.hand.sha256
        changes.replaced += retired
        changes.added += max(0, added - retired)
        changes.completed += completed
        changes.duplicates += max(0, given - added - completed - conflicts)


def _was_renamed(old: Stretch, new: Stretch) -> bool:
    """A file that is no more, and began with the same hand, is this one before its correction."""
    return (
        is_gone(old.log.path)
        and old.book == new.book
        and old.hands[0].key == new.hands[0].key
        and kinship(new, old) == Kinship.SAME_HANDS
    )
