"""What the store must change so that it holds the games that its logs now make."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import polars as pl

from handaudit.queries.ingest.frames import Batch, batch_of
from handaudit.queries.ingest.games import Placed, assemble
from handaudit.queries.ingest.loader import CONFLICT, COUNTED, REPLACED, Plan, conflict_message
from handaudit.queries.ingest.shelf import Shelf
from handaudit.queries.ingest.stretches import Log, Stretch
from handaudit.queries.store.statements import statement


class OldHand(NamedTuple):
    hand_id: int
    status: str
    document_id: str
    path: str
    source: str
    line: int
    number: str | None
    day: date | None
    sha256: str
    verdict: str
    open_ended: bool

    @property
    def stands(self) -> bool:
        return self.status in (COUNTED, CONFLICT)


@dataclass
class Reconciled:
    batch: Batch
    plan: Plan
    hands: list[tuple[Placed, OldHand | None]]
    """By place in the batch, each with the stored hand whose id it takes."""
    left_over: list[OldHand] = field(default_factory=list)


def reconcile(
    shelf: Shelf, before: list[Log], stretches: list[Stretch], growing: bool
) -> Reconciled:
    """`before` are the logs as they were, and `growing` says that no text has been withdrawn."""
    store = shelf.store
    documents = [log.document_id for log in before]
    marks = [mark for log in before for mark in log.marks]
    old = [
        OldHand(*row)
        for row in store.run(statement("logs.hands"), documents=documents, marks=marks)
    ]
    placed = assemble(shelf.joined(stretches))
    matches = _match(placed, old, growing)
    hands = [(one, matches.get(at)) for at, one in enumerate(placed)]
    hands = [(one, match) for one, match in hands if match or one.status is not REPLACED]
    for log in {stretch.log for stretch in stretches}:
        log.marks |= {one.game_id for one in placed}

    last_id: int = store.value(statement("load.last_id"))
    plan, ids = Plan([], []), {}
    for one, match in hands:
        last_id += match is None
        ids[one.hand] = last_id if match is None else match.hand_id
        beaten = one.status is CONFLICT and match is not None and match.status == REPLACED
        one.status = REPLACED if beaten else one.status
        plan.ids.append(ids[one.hand])
        plan.statuses.append(one.status)
        plan.overwritten += [match.hand_id] if match else []
    for place, (one, _) in enumerate(hands):
        if one.status is CONFLICT and (rival := one.rival) is not None:
            where = rival.stretch.chunk.source, rival.record.line
            plan.conflicts[place] = conflict_message(ids[rival], *where)

    taken = set(plan.overwritten)
    left_over = [hand for hand in old if hand.stands and hand.hand_id not in taken]
    for hand in left_over:
        scrap = growing and hand.verdict in ("unreadable", "incomplete")
        (plan.overwritten if scrap else plan.retired).append(hand.hand_id)
    batch = batch_of((one.hand.stretch.chunk, one.hand.audit) for one, _ in hands)
    batch.hands = batch.hands.with_columns(
        game_id=pl.Series([one.game_id for one, _ in hands], dtype=pl.String),
        place_in_game=pl.Series([one.place for one, _ in hands], dtype=pl.Int64),
    )
    return Reconciled(batch, plan, hands, left_over)


def _match(placed: list[Placed], old: list[OldHand], growing: bool) -> dict[int, OldHand]:
    """The stored hand that each is: from the same place, or with the same text, or now whole."""

    def keys(one: Placed) -> list[object]:
        record, chunk = one.hand.record, one.hand.stretch.chunk
        day = None if record.began else record.day
        return [
            (chunk.document_id, record.line),
            one.hand.sha256,
            (record.number, day, one.status),
            (chunk.full_source, record.line, one.status),
        ]

    def old_keys(hand: OldHand, dated: bool) -> list[object]:
        return [
            (hand.document_id, hand.line),
            hand.sha256,
            (hand.number, hand.day if dated else None, hand.status),
            (hand.path, hand.line, hand.status) if hand.open_ended else None,
        ]

    dated = not any(one.hand.record.began for one in placed)
    matches: dict[int, OldHand] = {}
    for step in range(4 if growing else 2):
        taken = {hand.hand_id for hand in matches.values()}
        free: dict[object, list[OldHand]] = {}
        for hand in old:
            if hand.hand_id not in taken and (hand.stands or not step):
                free.setdefault(old_keys(hand, dated)[step], []).append(hand)
        for at, one in enumerate(placed):
            if at not in matches and (candidates := free.get(keys(one)[step])):
                matches[at] = candidates.pop(0)
    return matches
