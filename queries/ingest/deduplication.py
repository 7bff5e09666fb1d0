"""Whether each hand that stands alone is new, a copy, a completion or a conflict."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Final

import polars as pl

from handaudit.engine.core.findings import INCOMPLETE, UNREADABLE
from handaudit.queries.ingest.changes import Changes
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.loader import (
    CONFLICT,
    COUNTED,
    REMOVED,
    REPLACED,
    Plan,
    conflict_message,
)
from handaudit.queries.ingest.marks import begins_the_play
from handaudit.queries.ingest.same_play import same_play
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

_KEYS: Final = ("identity", "sha256", "path", "line", "rules_id", "verdict", "open_ended", "place")


@dataclass(slots=True)
class _Entry:
    """A stored hand, or with a `place`, one of this batch."""

    hand_id: int
    status: str
    identity: str
    sha256: str
    path: str
    line: int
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
        self._last_id: int = store.value(statement("load.last_id"))
        count = batch.hands.height
        self._plan = Plan([None] * count, [COUNTED] * count)
        self._by_identity: dict[str, list[_Entry]] = defaultdict(list)
        self._cut: dict[tuple[str, int], _Entry] = {}
        self._fetched: dict[int, StoredHand] = {}

    def plan(self, held_back: set[tuple[str, str]]) -> Plan:
        """`held_back` are the paths and ids of the logs that are to be placed among others."""
        hands = self._batch.hands
        stored = self._namesakes()
        for entry in stored:
            self._by_identity[entry.identity].append(entry)
            if entry.open_ended and entry.status == COUNTED:
                self._cut[entry.path, entry.line] = entry
        files = [file[:3] for file in self._files() if file[3:] not in held_back]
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
                if self._replace:
                    path = hands["path"][first]
                    self._changes.given.setdefault(path, set()).update(range(start, start + count))
        return self._plan

    def _namesakes(self) -> list[_Entry]:
        """The stored hands that the new ones may repeat or complete."""
        keys = self._batch.hands.filter(pl.col("document_id").is_null()).select("identity", "path")
        if keys.is_empty():
            return []
        self._store.expose(new_keys=keys)
        ids = [row[0] for row in self._store.run(statement("load.namesake_ids"))]
        if not ids:
            return []
        rows = self._store.run(statement("load.namesakes"), ids=ids, first=min(ids), last=max(ids))
        return [_Entry(*row) for row in rows]

    def _files(self) -> list[tuple[int, int, bool, str, str | None]]:
        """Each file's first place and count of hands, whether any may not be new, and its log."""
        identity = pl.col("identity")
        contested = pl.col("document_id").is_null() & (
            identity.is_duplicated()
            | identity.is_in(list(self._by_identity))
            | pl.col("path").is_in([path for path, _ in self._cut])
        )
        log = ("path", "document_id")
        file = pl.struct(*log).rle_id()
        hands = self._batch.hands.select("place", *log, file=file, contested=contested)
        files = hands.group_by("file", maintain_order=True)
        summary = files.agg(pl.first("place"), pl.len(), pl.any("contested"), pl.first(*log))
        return summary.drop("file").rows()

    def _fetch_stored(self, stored: list[_Entry], incoming: list[_Entry]) -> None:
        """All at once, for the stored hands whose hashes alone do not settle the matter."""
        unchanged = {(entry.identity, entry.sha256) for entry in incoming}
        wanted = [e.hand_id for e in stored if (e.identity, e.sha256) not in unchanged]
        self._fetched = {hand.hand_id: hand for hand in self._stored.fetch(wanted)}

    def _place_file(self, entries: list[_Entry]) -> None:
        told = Counter(entry.identity for entry in entries)
        for new in entries:
            stored = self._place(new)
            if stored is not new:
                self._note_copy(new, stored, only_telling=told[new.identity] == 1)
            if self._replace:
                self._changes.given.setdefault(new.path, set()).add(stored.hand_id)

    def _place(self, new: _Entry) -> _Entry:
        """Plan for a hand, and give it back; or else give the stored hand that it is a copy of."""
        namesakes = self._by_identity[new.identity]
        counted = next((old for old in namesakes if old.status == COUNTED), None)
        twin = next((old for old in namesakes if old.sha256 == new.sha256), None)
        same_file = counted is not None and counted.place is not None and counted.path == new.path
        replaces = self._replace and not same_file
        if twin is not None and counted is not None and twin.status != REMOVED:
            if twin is counted or not replaces:
                return self._judged_afresh(new, twin)
        cut = counted or self._cut.get((new.path, new.line))
        if cut is not None and cut.status == COUNTED and self._completes(new, cut):
            self._keep(new, COUNTED, over=cut)
            self._changes.completed += 1
        elif counted is None:
            self._keep(new, COUNTED, over=twin)
            self._changes.added += 1
        elif (original := self._original(new, counted, namesakes, replaces)) is not None:
            return original
        elif replaces:
            for old in namesakes:
                if old is not twin and old.status in (COUNTED, CONFLICT):
                    self._retire(old)
            self._keep(new, COUNTED, over=twin)
            self._changes.replaced += 1
        else:
            self._keep(new, CONFLICT, over=twin)
            self._report_conflict(new, counted)
        return new

    def _judged_afresh(self, new: _Entry, old: _Entry) -> _Entry:
        """The same text under other rules takes the old verdict's place only with `--replace`."""
        if old.rules_id == new.rules_id or old.status == REPLACED or old.place is not None:
            return old
        if not self._replace:
            self._changes.other_rules += 1
            return old
        self._keep(new, old.status, over=old)
        self._changes.duplicates += 1
        return new

    def _note_copy(self, new: _Entry, old: _Entry, only_telling: bool) -> None:
        if old.status == CONFLICT and only_telling:
            self._changes.conflicts[self._text_of(new).source] += 1
        else:
            self._changes.duplicates += 1
        if new.path != old.path and new.place is not None:
            self._plan.copies.append((old.hand_id, new.place))

    def _is_a_stub(self, stub: _Entry, whole: _Entry) -> bool:
        """A client may leave a second copy of a hand that stops early."""
        if stub.verdict != INCOMPLETE or whole.verdict in (INCOMPLETE, UNREADABLE):
            return False
        one, other = (self._stored.audit(self._text_of(entry), None) for entry in (stub, whole))
        if one is None or other is None:
            return False
        seats = [{(p.name, p.seat.stack) for p in audit.players} for audit in (one, other)]
        return seats[0] <= seats[1] and begins_the_play(one, other)

    def _completes(self, new: _Entry, old: _Entry) -> bool:
        if self._is_a_stub(old, new):
            return True
        if not old.open_ended or old.sha256 == new.sha256:
            return False
        whole, part = self._text_of(new).text, self._text_of(old).text
        # The cut may have left the start of the next hand stuck to this one.
        return whole.startswith(part) or (
            old.verdict == UNREADABLE and part.startswith(whole) and not new.open_ended
        )

    def _original(
        self, new: _Entry, counted: _Entry, namesakes: list[_Entry], replaces: bool
    ) -> _Entry | None:
        if new.open_ended and self._text_of(counted).text.startswith(self._text_of(new).text):
            return counted
        if self._is_a_stub(new, counted):
            return counted
        others = (
            [] if replaces else [old for old in namesakes if old.status in (CONFLICT, REPLACED)]
        )
        return next((old for old in [counted, *others] if self._same_play(new, old)), None)

    def _same_play(self, new: _Entry, old: _Entry) -> bool:
        """Both are judged under the logs' own rules, so that only their texts can differ."""
        one, other = (self._stored.audit(self._text_of(entry), None) for entry in (new, old))
        return one is not None and other is not None and same_play(one, other)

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
        self._plan.conflicts[new.place] = conflict_message(
            counted.hand_id, theirs.source, theirs.line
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
