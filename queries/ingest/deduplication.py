"""Deciding, for each hand that comes in, whether it is new, a copy, a completion or a conflict."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Final

import polars as pl

from handaudit.engine.core.findings import UNREADABLE
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.loader import CONFLICT, COUNTED, REPLACED, Plan
from handaudit.queries.ingest.same_play import same_play
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

_KEYS: Final = (
    *("identity", "sha256", "path", "line", "document_id", "rules_id", "verdict", "open_ended"),
    "place",
)


@dataclass
class Changes:
    """What a run has done to the store, in hands."""

    added: int = 0
    duplicates: int = 0
    completed: int = 0
    replaced: int = 0
    conflicts: Counter[str] = field(default_factory=Counter)
    """By file. A hand that a corrected log no longer has is counted here too."""
    other_rules: int = 0
    """Duplicates that were stored under other rules than this run's."""


@dataclass(slots=True)
class _Entry:
    """A stored hand, or with a `place`, one of this batch."""

    hand_id: int
    status: str
    identity: str
    sha256: str
    path: str
    line: int
    document_id: str | None
    rules_id: str
    verdict: str
    open_ended: bool
    place: int | None = None


class Deduplicator:
    def __init__(self, store: Store, batch: Batch, replace: bool, changes: Changes) -> None:
        self._store = store
        self._batch = batch
        self._replace = replace
        self._changes = changes
        self._stored = StoredHands(store)
        self._stored.pending = {row[0]: (row[1], row[2]) for row in batch.documents.iter_rows()}
        self._last_id: int = store.value(statement("load.last_id"))
        count = batch.hands.height
        self._plan = Plan([None] * count, [COUNTED] * count)
        self._by_identity: dict[str, list[_Entry]] = defaultdict(list)
        self._by_path: dict[str, list[_Entry]] = defaultdict(list)
        self._cut: dict[tuple[str, int], _Entry] = {}
        self._fetched: dict[int, StoredHand] = {}

    def plan(self) -> Plan:
        hands = self._batch.hands
        self._store.expose(new_keys=hands.select("identity", "path"))
        stored = [_Entry(*row) for row in self._store.run(statement("load.namesakes"))]
        for entry in stored:
            self._by_identity[entry.identity].append(entry)
            self._by_path[entry.path].append(entry)
            if entry.open_ended and entry.status == COUNTED:
                self._cut[entry.path, entry.line] = entry
        files = self._files()
        incoming = {
            first: [_Entry(0, COUNTED, *row) for row in hands[first : first + count, _KEYS].rows()]
            for first, count, contested in files
            if contested
        }
        self._fetch_stored(stored, [entry for file in incoming.values() for entry in file])
        for first, count, contested in files:
            if contested:
                self._place_file(incoming[first])
            else:
                start, self._last_id = self._last_id + 1, self._last_id + count
                self._plan.ids[first : first + count] = range(start, start + count)
                self._changes.added += count
        return self._plan

    def _files(self) -> list[tuple[int, int, bool]]:
        """Each file's first place and count of hands, and whether any of them may not be new."""
        identity = pl.col("identity")
        contested = (
            identity.is_duplicated()
            | identity.is_in(list(self._by_identity))
            | pl.col("path").is_in(list(self._by_path))
        )
        file = pl.struct("path", "document_id").rle_id()
        hands = self._batch.hands.select("place", file=file, contested=contested)
        files = hands.group_by("file", maintain_order=True)
        return files.agg(pl.first("place"), pl.len(), pl.any("contested")).drop("file").rows()

    def _fetch_stored(self, stored: list[_Entry], incoming: list[_Entry]) -> None:
        """All at once, for the stored hands whose hashes alone do not settle the matter."""
        unchanged = {(entry.identity, entry.sha256) for entry in incoming}
        wanted = [e.hand_id for e in stored if (e.identity, e.sha256) not in unchanged]
        self._fetched = {hand.hand_id: hand for hand in self._stored.fetch(wanted)}

    def _place_file(self, entries: list[_Entry]) -> None:
        first = entries[0]
        is_log = self._batch.hands["format"][first.place or 0] == "dealer-log"
        vanished = self._vanished(entries) if is_log else []
        unknown = [entry for entry in entries if not self._by_identity.get(entry.identity)]
        heirs = _pair_off(vanished, unknown)
        conflicts = self._changes.conflicts.total()
        copies = [(new, self._place(new, heirs.get(new.line))) for new in entries]
        paired = {old.hand_id for old in heirs.values()}
        for old in [old for old in vanished if old.hand_id not in paired]:
            if self._replace:
                self._retire(old)
                self._changes.replaced += 1
            else:
                self._changes.conflicts[self._text_of(first).source] += 1
        told = Counter(entry.identity for entry in entries)
        for new, twin in copies:
            if twin is not None and twin.status == CONFLICT and told[new.identity] == 1:
                self._changes.conflicts[self._text_of(new).source] += 1
                self._changes.duplicates -= 1
        settled = conflicts == self._changes.conflicts.total()
        for new, twin in copies:
            if twin is not None:
                self._keep_copy(new, twin, settled)

    def _vanished(self, entries: list[_Entry]) -> list[_Entry]:
        """The hands that an earlier version of this log had, and it has not.

        A file that shares under half of its hands with what was stored from its path is another
        night's log, and not a correction.
        """
        identities = {entry.identity for entry in entries}
        texts = {entry.sha256 for entry in entries}
        versions: dict[str | None, list[_Entry]] = defaultdict(list)
        for old in self._by_path[entries[0].path]:
            if old.status == COUNTED and old.document_id is not None:
                versions[old.document_id].append(old)
        vanished = []
        for olds in versions.values():
            shared = sum(old.identity in identities or old.sha256 in texts for old in olds)
            if 2 * shared >= len(olds):
                vanished += [old for old in olds if old.identity not in identities]
        return vanished

    def _place(self, new: _Entry, forebear: _Entry | None) -> _Entry | None:
        """Plan for a hand, or give the stored hand that has the very same text."""
        namesakes = self._by_identity[new.identity]
        counted = next((old for old in namesakes if old.status == COUNTED), forebear)
        if forebear is not None and forebear.status == COUNTED:
            counted = forebear
        twin = next((old for old in namesakes if old.sha256 == new.sha256), None)
        same_log = counted is not None and counted.place is not None and counted.path == new.path
        replaces = self._replace and not same_log
        if twin is not None and (twin is counted or not replaces):
            return twin
        cut = counted or self._cut.get((new.path, new.line))
        if cut is not None and cut.status == COUNTED and self._completes(new, cut):
            self._keep(new, COUNTED, over=cut)
            self._changes.completed += 1
        elif counted is None:
            self._keep(new, COUNTED, over=twin)
            self._changes.added += 1
        elif self._is_copy(new, counted, namesakes, replaces):
            self._changes.duplicates += 1
        elif replaces:
            for old in [counted, *namesakes]:
                if old is not twin and old.status != REPLACED:
                    self._retire(old)
            self._keep(new, COUNTED, over=twin)
            self._changes.replaced += 1
        else:
            self._keep(new, CONFLICT)
            self._report_conflict(new, counted)
        return None

    def _completes(self, new: _Entry, old: _Entry) -> bool:
        if not old.open_ended or old.sha256 == new.sha256:
            return False
        whole, part = self._text_of(new).text, self._text_of(old).text
        # The cut may have left the start of the next hand stuck to this one.
        return whole.startswith(part) or (
            old.verdict == UNREADABLE and part.startswith(whole) and not new.open_ended
        )

    def _is_copy(
        self, new: _Entry, counted: _Entry, namesakes: list[_Entry], replaces: bool
    ) -> bool:
        if replaces and new.document_id is not None:
            return False
        if new.open_ended and self._text_of(counted).text.startswith(self._text_of(new).text):
            return new.path != counted.path or new.document_id is None
        olds = [counted] if replaces else [counted, *(o for o in namesakes if o is not counted)]
        return any(self._same_play(new, old) for old in olds)

    def _same_play(self, new: _Entry, old: _Entry) -> bool:
        """Both are judged under the logs' own rules, so that only their texts can differ."""
        one, other = (self._stored.audit(self._text_of(entry), None) for entry in (new, old))
        return one is not None and other is not None and same_play(one, other)

    def _keep_copy(self, new: _Entry, old: _Entry, settled: bool) -> None:
        """The same text is judged afresh if what comes before it in its log has changed."""
        other_rules = old.rules_id != new.rules_id
        revised = old.path == new.path and old.document_id != new.document_id
        mended = old.verdict == UNREADABLE != new.verdict
        if old.status != REPLACED and old.place is None:
            if self._replace and (other_rules or old.document_id != new.document_id):
                self._keep(new, old.status, over=old)
            elif revised and settled and old.status == COUNTED and (mended or not other_rules):
                self._keep(new, COUNTED, over=old)
            elif other_rules:
                self._changes.other_rules += 1
        self._changes.duplicates += 1

    def _keep(self, new: _Entry, status: str, over: _Entry | None = None) -> None:
        assert new.place is not None
        if over is None:
            self._last_id = new.hand_id = self._last_id + 1
        else:
            new.hand_id = over.hand_id
            self._by_identity[over.identity].remove(over)
            over.status = REPLACED
            if over.place is None:
                self._plan.overwritten.append(over.hand_id)
            else:
                self._plan.ids[over.place] = None
        new.status = self._plan.statuses[new.place] = status
        self._plan.ids[new.place] = new.hand_id
        self._by_identity[new.identity].append(new)

    def _retire(self, old: _Entry) -> None:
        old.status = REPLACED
        if old.place is None:
            self._plan.retired.append(old.hand_id)
        else:
            self._plan.statuses[old.place] = REPLACED

    def _report_conflict(self, new: _Entry, counted: _Entry) -> None:
        assert new.place is not None
        ours, theirs = self._text_of(new), self._text_of(counted)
        self._plan.conflicts[new.place] = (
            f"This hand differs from the stored one (id:{counted.hand_id}, from "
            f"{theirs.source}:{theirs.line}). Both are kept, and the stored one counts."
        )
        if counted.place is None or counted.path != new.path:
            self._changes.conflicts[ours.source] += 1

    def _text_of(self, entry: _Entry) -> StoredHand:
        if entry.place is not None:
            row = self._batch.hands.row(entry.place, named=True)
            return StoredHand.of({**row, "hand_id": entry.hand_id, "status": entry.status})
        if entry.hand_id not in self._fetched:
            (self._fetched[entry.hand_id],) = self._stored.fetch([entry.hand_id])
        return self._fetched[entry.hand_id]


def _pair_off(vanished: list[_Entry], unknown: list[_Entry]) -> dict[int, _Entry]:
    """Which old hand each new one is, by its line, where a date, table or number was corrected."""
    if len(vanished) == len(unknown):
        return {new.line: old for new, old in zip(unknown, vanished, strict=True)}
    by_line = {old.line: old for old in vanished}
    return {new.line: by_line[new.line] for new in unknown if new.line in by_line}
