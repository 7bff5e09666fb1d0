"""Judging the stored hands again, from their stored text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.pipeline.pool import in_order
from handaudit.parsers.pipeline.runs import TASK_SIZE, Audits, audit_task
from handaudit.queries.ingest.frames import Batch, batch_of, joined
from handaudit.queries.ingest.loader import Loader, Plan
from handaudit.queries.ingest.pipeline import HANDS_PER_LOAD
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

_WORTH_WORKERS: Final = 3_000


@dataclass
class Reaudited:
    total: int = 0
    hands: int = 0
    changed: list[dict[str, Any]] = field(default_factory=list)


def reaudit(
    store: Store,
    rules: HouseRules | None,
    own_rules: bool,
    save: bool,
    jobs: int,
    progress: Callable[[Reaudited], None],
) -> Reaudited:
    """With no `rules`, each hand keeps those it was stored under, or with `own_rules` its log's."""
    archive = StoredHands(store)
    ids = store.frame(statement("stored_hands.in_reading_order"))["hand_id"]
    result = Reaudited(total=len(ids))
    loader = Loader(store) if save else None
    conflicts = dict(store.run(statement("stored_hands.conflict_messages")))

    def stored() -> Iterator[tuple[StoredHand, HouseRules | None]]:
        for start in range(0, len(ids), HANDS_PER_LOAD):
            page = ids[start : start + HANDS_PER_LOAD].to_list()
            found = {hand.hand_id: hand for hand in archive.fetch(page)}
            for hand in map(found.__getitem__, page):
                yield hand, rules or (None if own_rules else archive.chosen_rules(hand))

    jobs = jobs if len(ids) >= _WORTH_WORKERS else 1
    batches: list[Batch] = []
    matched: list[StoredHand | None] = []
    for (batch, places), wanted in in_order(_audit_stored, _tasks(archive, stored()), jobs):
        batches.append(batch)
        matched += [wanted.pop(place, None) for place in places]
        result.hands += len(places)
        if len(matched) >= HANDS_PER_LOAD:
            _settle(store, loader, joined(batches), matched, conflicts, result)
            batches, matched = [], []
        progress(result)
    if batches:
        _settle(store, loader, joined(batches), matched, conflicts, result)
    return result


Place = tuple[int, int]
"""A chunk's number in its task, and a hand's line."""
Task = tuple[list[Chunk], set[Place]]


def _tasks(
    archive: StoredHands, hands: Iterator[tuple[StoredHand, HouseRules | None]]
) -> Iterator[tuple[Task, dict[Place, StoredHand]]]:
    chunks: list[Chunk] = []
    wanted: dict[Place, StoredHand] = {}
    size, last = 0, None
    for hand, rules in hands:
        document = (hand.document_id, hand.source, hand.path, rules)
        if hand.document_id is None or document != last:
            if size >= TASK_SIZE:
                yield (chunks, set(wanted)), wanted
                chunks, wanted, size = [], {}, 0
            chunks.append(archive.chunk(hand, rules))
            size, last = size + len(chunks[-1].text), document
        wanted[len(chunks) - 1, hand.line] = hand
    if chunks:
        yield (chunks, set(wanted)), wanted


def _audit_stored(task: Task) -> tuple[Batch, list[Place]]:
    chunks, wanted = task
    numbers = {id(chunk): number for number, chunk in enumerate(chunks)}
    places: list[Place] = []

    def only_wanted(audits: Audits) -> Audits:
        for chunk, audit in audits:
            place = (numbers[id(chunk)], audit.record.line)
            if place in wanted:
                places.append(place)
                yield chunk, audit

    return audit_task(lambda audits: batch_of(only_wanted(audits)), chunks)[0], places


def _settle(
    store: Store,
    loader: Loader | None,
    batch: Batch,
    matched: list[StoredHand | None],
    conflicts: dict[int, str],
    result: Reaudited,
) -> None:
    plan = Plan(
        [h.hand_id if h else None for h in matched], [h.status if h else "" for h in matched]
    )
    for place, (hand, verdict) in enumerate(zip(matched, batch.hands["verdict"], strict=True)):
        if hand is None:
            continue
        plan.overwritten.append(hand.hand_id)
        if hand.hand_id in conflicts:
            plan.conflicts[place] = conflicts[hand.hand_id]
        if verdict != hand.verdict:
            where = {
                "id": hand.hand_id,
                "hand": hand.number,
                "source": hand.source,
                "line": hand.line,
            }
            result.changed.append(where | {"was": hand.verdict, "verdict": verdict})
    if loader is not None:
        with store.transaction():
            loader.load(batch, plan, texts=False)
