"""Taking in the hands that a site numbers, each of which is looked up by its number."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

import polars as pl

from handaudit.queries.identity.hands import HandCopy, agree, is_cut_short
from handaudit.queries.ingest.changes import Changes, Intent, Replacing
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.loader import Plan, conflict_message
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.statuses import CONFLICT, COPY, COUNTED, REMOVED, REPLACED
from handaudit.queries.store.store import Store
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

_KEYS: Final = ("identity", "sha256", "path", "line", "rules_id", "open_ended", "place")


@dataclass(slots=True)
class _Hand:
    """A stored hand, or with a `place`, one of this batch."""

    hand_id: int
    status: str
    game_id: int | None
    identity: str
    sha256: str
    path: str
    line: int
    rules_id: str
    open_ended: bool
    place: int | None = None


class SiteHands:
    """Decides for a whole run whether each hand is new, a copy, a fuller copy or a conflict."""

    def __init__(self, store: Store, intent: Intent, changes: Changes) -> None:
        self._store = store
        self._intent = intent
        self._changes = changes
        self._stored = StoredHands(store)
        self._removals = {one.entry: one for one in journal.entries(store, Kind.REMOVAL)}
        self.kept_out: set[str] = set()
        """The paths of the files that were removed."""
        self.given: dict[str, set[int]] = {}
        """With `--replace`, this has the stored hands that are in each file's new text."""
        self.to_recount: set[int] = set()
        """Removed hands that a file has given again."""

    def plan(self, batch: Batch, plan: Plan) -> int:
        """Gives the last id that is taken."""
        self._batch, self._plan = batch, plan
        last_id: int = self._store.value("load.last_id")
        self._last_id = last_id
        self._by_identity: dict[str, list[_Hand]] = defaultdict(list)
        self._cut: dict[tuple[str, int], _Hand] = {}
        hands = batch.hands.filter(pl.col("document_id").is_null())
        if hands.is_empty():
            return self._last_id
        stored = self._namesakes(hands)
        for hand in stored:
            self._by_identity[hand.identity].append(hand)
            if hand.open_ended and hand.status == COUNTED:
                self._cut[hand.path, hand.line] = hand
        # Hashes settle the matter for most, and the others' texts are fetched all at once.
        unchanged = set(hands["sha256"]) if stored else set()
        wanted = [hand.hand_id for hand in stored if hand.sha256 not in unchanged]
        self._fetched = {hand.hand_id: hand for hand in self._stored.fetch(wanted)}
        for path, first, count, contested in self._files(hands):
            if path in self.kept_out:
                continue
            if contested:
                rows = batch.hands[first : first + count, _KEYS].rows()
                ids = [self._take_in(_Hand(0, COUNTED, None, *row)) for row in rows]
            else:
                ids = list(range(self._last_id + 1, self._last_id + count + 1))
                plan.ids[first : first + count] = ids
                self._last_id += count
                self._changes.added += count
            if self._intent.replacing is Replacing.ALWAYS:
                self.given.setdefault(path, set()).update(ids)
        return self._last_id

    def _namesakes(self, hands: pl.DataFrame) -> list[_Hand]:
        """The stored hands that the new ones may repeat or complete."""
        store = self._store
        store.expose(new_keys=hands.select("identity", "path", "source"))
        ids = store.column("load.namesake_ids")
        if not ids:
            return []
        if self._removals:
            self._heed_removals()
        rows = store.run("load.namesakes", ids=ids, first=min(ids), last=max(ids))
        return [_Hand(*row) for row in rows]

    def _heed_removals(self) -> None:
        """A file that was removed is known by its path, and by having any hand that it had then."""
        for path, source, entry in self._store.run("removal.removed_files"):
            if not self._intent.names(path, self._removals[entry]):
                self.kept_out.add(path)
                self._changes.kept_out[source] = entry
            elif entry not in self._changes.brought_back:
                journal.undo(self._store, entry)
                self._changes.brought_back.append(entry)

    def _files(self, hands: pl.DataFrame) -> list[tuple[str, int, int, bool]]:
        """Each run of hands from one file: its first place, its count, and if any may be old."""
        identity = pl.col("identity")
        contested = (
            identity.is_duplicated()
            | identity.is_in(list(self._by_identity))
            | pl.col("path").is_in([path for path, _ in self._cut])
        )
        run = pl.struct("path", pl.col("place") - pl.int_range(pl.len())).rle_id()
        runs = hands.select("path", "place", run=run, contested=contested)
        columns = pl.first("path", "place"), pl.len(), pl.any("contested")
        return runs.group_by("run", maintain_order=True).agg(*columns).drop("run").rows()

    def _take_in(self, new: _Hand) -> int:
        """Gives the id of the stored hand that stands for this one."""
        namesakes = self._by_identity[new.identity]
        if self._intent.replacing is Replacing.ALWAYS and self._intent.names(new.path):
            namesakes = [old for old in namesakes if old.status != REPLACED]
        counted = next((old for old in namesakes if old.status in (COUNTED, COPY)), None)
        twin = next((old for old in namesakes if old.sha256 == new.sha256), None)
        if twin is not None:
            return self._judge_afresh(new, twin) or self._note_copy(new, twin)
        shorter = counted or self._cut.get((new.path, new.line))
        if shorter is not None and shorter.status == COUNTED and self._is_fuller(new, shorter):
            self._changes.completed += 1
            return self._keep(new, COUNTED, over=shorter)
        for old in sorted(namesakes, key=lambda old: old is not counted):
            ours, theirs = self._copy_of(new), self._copy_of(old)
            if ours is not None and theirs is not None and agree(ours, theirs):
                return self._note_copy(new, old)
        if counted is None:
            self._changes.added += 1
            return self._keep(new, COUNTED)
        assert new.place is not None
        source = self._text_of(counted).source
        self._plan.conflicts[new.place] = conflict_message(counted.hand_id, source, counted.line)
        self._changes.conflicts += 1
        return self._keep(new, CONFLICT)

    def _is_fuller(self, new: _Hand, old: _Hand) -> bool:
        ours, theirs = self._copy_of(new), self._copy_of(old)
        if ours is None or theirs is None:
            return False
        is_the_original = theirs.is_converted and not ours.is_converted and agree(ours, theirs)
        return is_the_original or is_cut_short(theirs, ours)

    def _judge_afresh(self, new: _Hand, old: _Hand) -> int | None:
        """The same text under other rules takes the old verdict's place only with `--replace`."""
        if (
            old.rules_id == new.rules_id
            or old.status not in (COUNTED, CONFLICT)
            or old.place is not None
        ):
            return None
        if self._intent.replacing is not Replacing.ALWAYS:
            self._changes.other_rules += 1
            return None
        self._changes.duplicates += 1
        return self._keep(new, old.status, over=old)

    def _note_copy(self, new: _Hand, old: _Hand) -> int:
        if old.status == CONFLICT:
            self._changes.conflicts += 1
        elif old.status == REMOVED:
            self.to_recount.add(old.hand_id)
            self._changes.added += 1
        else:
            self._changes.duplicates += 1
        if new.path != old.path and new.place is not None:
            self._plan.copies.append((old.hand_id, new.place))
        return old.hand_id

    def _keep(self, new: _Hand, status: str, over: _Hand | None = None) -> int:
        assert new.place is not None
        plan = self._plan
        if over is None:
            self._last_id = new.hand_id = self._last_id + 1
        else:
            new.hand_id = over.hand_id
            self._by_identity[over.identity].remove(over)
            over.status = REPLACED
            if over.place is None:
                plan.overwritten.append(over.hand_id)
            else:
                plan.ids[over.place] = None
        new.status = plan.statuses[new.place] = status
        plan.ids[new.place] = new.hand_id
        self._by_identity[new.identity].append(new)
        return new.hand_id

    def _copy_of(self, hand: _Hand) -> HandCopy | None:
        """It is judged under its own rules, so that only the texts can differ."""
        text = self._text_of(hand)
        audit = self._stored.audit(text, None)
        return None if audit is None else HandCopy(audit, hand.open_ended, text.last_line_whole)

    def _text_of(self, hand: _Hand) -> StoredHand:
        if hand.place is not None:
            row = self._batch.hands.row(hand.place, named=True)
            return StoredHand.of(
                {**row, "hand_id": hand.hand_id, "status": hand.status, "game_id": None}
            )
        if hand.hand_id not in self._fetched:
            (self._fetched[hand.hand_id],) = self._stored.fetch([hand.hand_id])
        return self._fetched[hand.hand_id]
