"""Judging the stored hands again, from their stored text."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Final, NamedTuple

import polars as pl

from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.zones import machine_zone
from handaudit.parsers.pipeline.pool import in_order
from handaudit.parsers.pipeline.runs import TASK_SIZE
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.batches import Parcel
from handaudit.queries.ingest.continuity import compare_stacks
from handaudit.queries.ingest.differences import differing_tables
from handaudit.queries.ingest.frames import HANDS_PER_LOAD, Batch, joined
from handaudit.queries.ingest.loader import Plan, conflict_message, load, player_ids
from handaudit.queries.ingest.regrouping import OldHand, Regrouped, regroup, save_games
from handaudit.queries.ingest.related_games import all_related, in_lots
from handaudit.queries.ingest.stretches import Stretch, audit_stretches
from handaudit.queries.row import Row
from handaudit.queries.store.statuses import CONFLICT, COPY, COUNTED, REPLACED
from handaudit.queries.store.store import Store
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

_WORTH_WORKERS: Final = 3_000


class Fresh(NamedTuple):
    """Some hands, judged again."""

    batch: Batch
    plan: Plan
    was: list[StoredHand | OldHand | None]
    """Each hand of the batch has its earlier stored form here, at the same place."""
    games: Regrouped | None = None

    @property
    def left_over(self) -> list[OldHand]:
        return self.games.left_over if self.games else []


@dataclass
class Rejudging:
    """With no `rules`, each hand keeps those it was stored under, or with `own_rules` its log's."""

    store: Store
    rules: HouseRules | None = None
    own_rules: bool = False
    zone: str | None = None
    altered: list[AlteredTextError] = field(default_factory=list)
    """The texts that were refused."""

    def site_hands(self, jobs: int, wanted: set[int] | None = None) -> Iterator[Fresh]:
        ids = self.store.frame("stored_hands.standing_alone")["hand_id"].to_list()
        return self.alone([one for one in ids if wanted is None or one in wanted], jobs)

    def games(self, groups: list[set[int]]) -> Iterator[Fresh]:
        """The games of each group are compared with each other."""
        for some in in_lots(groups):
            logs, read = StoredLogs(self.store), list[list[LogPart]]()
            for games in some:
                try:
                    read.append(self._parts(logs, games))
                except AlteredTextError as error:
                    self.altered.append(error)
            done = regroup(logs, read, REPLACED)
            yield Fresh(done.batch, done.plan, [old for _, old in done.hands], done)

    def _parts(self, logs: StoredLogs, games: set[int]) -> list[LogPart]:
        for (hand_id,) in self.store.run("regrouping.altered", games=list(games)):
            raise logs.texts.altered(f"hand id:{hand_id}")
        parts = []
        for log in logs.rows("of_games", games=list(games)):
            log.rules = self.rules or (None if self.own_rules else log.rules)
            log.zone = self.zone or log.zone
            parts.append(logs.read(log))
        return [part for part in parts if part is not None] + logs.site_parts(list(games))

    def alone(self, ids: list[int], jobs: int) -> Iterator[Fresh]:
        rivals = self.store.run("stored_hands.rivals")
        conflicts = {hand_id: conflict_message(*rival) for hand_id, *rival in rivals}
        parcels: list[Parcel] = []
        hands: list[StoredHand] = []
        results = in_order(
            audit_stretches, self._tasks(ids), jobs if len(ids) >= _WORTH_WORKERS else 1
        )
        for (parcel, found), stored in results:
            parcels.append(parcel)
            hands += [stored[at] for at in found]
            if len(hands) >= HANDS_PER_LOAD:
                yield _in_their_places(joined(parcels), hands, conflicts)
                parcels, hands = [], []
        if parcels:
            yield _in_their_places(joined(parcels), hands, conflicts)

    def _tasks(self, ids: list[int]) -> Iterator[tuple[list[Stretch], list[StoredHand]]]:
        texts = StoredHands(self.store)
        stretches: list[Stretch] = []
        hands: list[StoredHand] = []
        size = 0
        for start in range(0, len(ids), HANDS_PER_LOAD):
            for hand in texts.fetch(ids[start : start + HANDS_PER_LOAD]):
                try:
                    texts.check(hand)
                except AlteredTextError as error:
                    self.altered.append(error)
                    continue
                if not stretches or not stretches[-1].take(hand):
                    stretches.append(Stretch(self._chunk_of(texts, hand), hand))
                hands.append(hand)
                size += len(hand.text)
                if size >= TASK_SIZE:
                    yield stretches, hands
                    stretches, hands, size = [], [], 0
        if stretches:
            yield stretches, hands

    def _chunk_of(self, texts: StoredHands, hand: StoredHand) -> Chunk:
        rules = self.rules or (None if self.own_rules else texts.chosen_rules(hand))
        chunk = texts.chunk(hand, rules)
        chunk.zone = self.zone or hand.zone or machine_zone()
        return chunk


def _in_their_places(batch: Batch, hands: list[StoredHand], conflicts: dict[int, str]) -> Fresh:
    ids = [hand.hand_id for hand in hands]
    plan = Plan(list(ids), [h.status for h in hands], [h.game_id for h in hands], overwritten=ids)
    plan.conflicts = {at: conflicts[one] for at, one in enumerate(ids) if one in conflicts}
    return Fresh(batch, plan, list(hands))


@dataclass
class Reaudited:
    """What judging again has changed."""

    total: int = 0
    hands: int = 0
    changed: list[Row] = field(default_factory=list)
    restored: int = 0
    """Hands that had been taken for copies of others, and now count."""
    doubled: int = 0
    """Hands that had been counted twice."""


def reaudit(
    rejudging: Rejudging, save: bool, jobs: int, progress: Callable[[Reaudited], None]
) -> Reaudited:
    store = rejudging.store
    result = Reaudited(total=store.value("stored_hands.standing"))
    groups = all_related(store)
    for fresh in chain(rejudging.site_hands(jobs), rejudging.games(groups)):
        _note_changes(fresh, result)
        if save:
            with suppress(_NothingChangedError), store.transaction():
                _save(store, fresh)
        progress(result)
    if save:
        with store.transaction():
            compare_stacks(store)
    return result


class _NothingChangedError(Exception):
    """It rolls back the writing of rows that are the same as those that they replace."""


def _save(store: Store, fresh: Fresh) -> None:
    """Only the hands that differ are written, as the store never gives back the room of a row."""
    batch, plan = fresh.batch, fresh.plan
    before = store.run("differences.beside_the_hands")
    unchanged = set(plan.ids) - differing_tables(store, batch, plan).keys()
    changes = replace(
        plan,
        ids=[None if hand_id in unchanged else hand_id for hand_id in plan.ids],
        overwritten=[hand_id for hand_id in plan.overwritten if hand_id not in unchanged],
    )
    load(store, batch, changes, texts=fresh.games is not None)
    # A player's latest name may be in a hand that has not changed.
    counts = pl.Series(plan.statuses, dtype=pl.String) == COUNTED
    seated = batch.seats.filter(counts.gather(batch.seats["place"]))["player_id"]
    if unchanged and not seated.is_empty():
        player_ids(store, batch.players, seated.unique().sort())
    if fresh.games is not None:
        save_games(StoredLogs(store), fresh.games)
    if not (any(changes.ids) or changes.overwritten or changes.retired):
        if store.run("differences.beside_the_hands") == before:
            raise _NothingChangedError


def _note_changes(fresh: Fresh, result: Reaudited) -> None:
    if fresh.games is not None:
        result.doubled += fresh.games.retired
        result.restored += len(fresh.games.restored)
    result.hands += len(fresh.left_over)
    for hand, verdict in zip(fresh.was, fresh.batch.hands["verdict"], strict=True):
        # A site's hand in a game with logs has been judged by itself already.
        again = isinstance(hand, OldHand) and hand.document_id is None
        if hand is not None and hand.status in (COUNTED, CONFLICT, COPY) and not again:
            result.hands += 1
            if verdict != hand.verdict:
                where = {"hand": hand.number, "source": hand.source, "line": hand.line}
                result.changed.append(
                    {"id": hand.hand_id, **where, "was": hand.verdict, "verdict": verdict}
                )
