"""Taking a file's hands out of the count. They stay on record; another file may give them."""

import os
from collections import Counter
from contextlib import suppress

import polars as pl

from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.input.discovery import STDIN, InputFile, find_files, is_gone, printable
from handaudit.parsers.pipeline.chunks import chunks_of
from handaudit.queries.ingest.continuity import compare_stacks
from handaudit.queries.ingest.frames import batch_of
from handaudit.queries.ingest.loader import COUNTED, REMOVED, REPLACED, Loader, Plan, Status
from handaudit.queries.ingest.reaudit import Rejudging
from handaudit.queries.ingest.reconciliation import reconcile
from handaudit.queries.ingest.shelf import Shelf, together
from handaudit.queries.store.statements import statement


class Remover:
    """The caller holds the transaction."""

    def __init__(self, shelf: Shelf, loader: Loader) -> None:
        self._shelf = shelf
        self._store = shelf.store
        self._loader = loader
        self.retired: list[int] = []
        """The ids of the hands that no longer count."""
        self.restored = Counter[str]()
        """By file, the versions that did not count, and now do."""
        self._store.run(statement("removal.givers"))

    def stored_paths(self, path: str) -> list[str]:
        """The stored files that a file, folder or archive is or holds, under any earlier name."""
        known = [row[0] for row in self._store.run(statement("removal.known_paths"))]
        names = {printable(name(path)) for name in (os.path.abspath, os.path.realpath)}
        names = {STDIN} if path == STDIN else names
        inside = tuple(os.path.join(name, "") for name in names)
        found = [one for one in known if one in names or one.startswith(inside)]
        if not found and os.path.isfile(path):
            found = [one for one in self._with_the_text_of(path) if is_gone(one)]
        if not found:
            return []
        logs = self._shelf.fetch()
        texts = {log.document_id for log in logs if log.path in found}
        alike = [log.path for log in logs if log.document_id in texts]
        alike += [
            row[0] for row in self._store.run(statement("removal.with_the_same_hands"), paths=found)
        ]
        return list(dict.fromkeys([*found, *filter(is_gone, alike)]))

    def _with_the_text_of(self, path: str) -> list[str]:
        files = [file for file in find_files([path]) if isinstance(file, InputFile)]
        chunks = [chunk for file in files for chunk in chunks_of(file) if isinstance(chunk, Chunk)]
        texts = {chunk.text for chunk in chunks}
        paths = [log.path for log in self._shelf.fetch() if self._shelf.chunk(log).text in texts]
        hashes: set[str] = set()
        for chunk in chunks:
            with suppress(FileError):
                hashes.update(
                    fingerprint(r.text) for r in FORMATS[chunk.format].reader().read(chunk)
                )
        sql = statement("removal.with_these_texts")
        return paths + [
            row[0] for row in self._store.run(sql, hashes=list(hashes), count=len(hashes))
        ]

    def remove(self, paths: list[str]) -> int:
        """Gives the number of hands that no longer count."""
        store, shelf = self._store, self._shelf
        shelf.mark_old_logs()
        store.run(statement("removal.whole_files"), paths=paths)
        removed = self._withdraw(REMOVED)
        for group in together(shelf.fetch()):
            if any(log.path in paths for log in group):
                left = [log for log in group if log.path not in paths]
                done = reconcile(shelf, group, [s for log in left for s in shelf.read(log)], False)
                done.plan.retired_as = REMOVED
                self._loader.load(done.batch, done.plan)
                shelf.keep(group, left)
                retired = [hand.hand_id for hand in done.left_over if hand.status == COUNTED]
                removed += len(retired)
                self.retired += retired
                self.restored.update(
                    one.hand.stretch.log.source
                    for one, old in done.hands
                    if one.status is COUNTED and (old is None or old.status != COUNTED)
                )
        for step in ("forget_summaries", "forget_files", "read_again"):
            store.run(statement(f"removal.{step}"), paths=paths)
        compare_stacks(store)
        return removed

    def drop_deleted(self, given: dict[str, set[int]]) -> int:
        """After `--replace`, for the hands that stand alone: those that each file no longer has."""
        rows = [(hand_id, path) for path, ids in given.items() for hand_id in ids]
        schema = {"hand_id": pl.Int32, "path": pl.String}
        self._store.expose(still_given=pl.DataFrame(rows, schema, orient="row"))
        self._store.run(statement("removal.deleted_hands"))
        return self._withdraw(REPLACED)

    def _withdraw(self, status: Status) -> int:
        store = self._store
        store.run(statement("removal.forget_copies"))
        orphans = store.run(statement("removal.orphans"))
        plan = Plan([], [], retired=[hand_id for hand_id, _ in orphans], retired_as=status)
        self._loader.load(batch_of([]), plan)
        moved = store.run(statement("removal.pass_to_heirs"))
        promoted = store.run(statement("removal.promote"))
        self.retired += [hand_id for hand_id, was in orphans if was == COUNTED]
        self.restored.update(source for _, source in promoted)
        moved += promoted
        for fresh in Rejudging(self._shelf).alone(sorted({row[0] for row in moved}), jobs=1):
            self._loader.load(fresh.batch, fresh.plan, texts=False)
        return sum(was == COUNTED for _, was in orphans)
