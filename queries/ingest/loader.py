"""Writing a batch into the store, as a plan directs. The caller holds the transaction."""

from dataclasses import dataclass, field

import polars as pl

from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.version import VERSION
from handaudit.queries.ingest import schema
from handaudit.queries.ingest.columns import put_finding
from handaudit.queries.ingest.frames import Batch, frame_of
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.ingest.sittings import games_of_site_hands
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement
from handaudit.queries.store.statuses import COUNTED, REPLACED, Status


@dataclass
class Plan:
    """What becomes of each hand of a batch. One with no id is not kept."""

    ids: list[int | None]
    statuses: list[str]
    games: list[int | None]
    """A site's hand that has none is put in the game at its table."""
    overwritten: list[int] = field(default_factory=list)
    """The stored hands whose ids are used again."""
    retired: list[int] = field(default_factory=list)
    retired_as: Status = REPLACED
    copies: list[tuple[int, int]] = field(default_factory=list)
    """A stored hand's id, and the place of a copy of it from another file."""
    conflicts: dict[int, str] = field(default_factory=dict)
    """The message for each hand that conflicts with a stored one, by its place."""


class Loader:
    """Writes batches into the store's tables."""

    def __init__(self, store: Store) -> None:
        self._store = store
        store.run(statement("load.prepare"))

    def load(self, batch: Batch, plan: Plan, texts: bool = True) -> None:
        """`texts` is false where the hands' texts are in the store already."""
        self._clear(plan, texts)
        self._note_copies(batch, plan)
        ids = pl.Series("hand_id", plan.ids, pl.Int32)
        statuses = pl.Series("status", plan.statuses, pl.String)
        games = pl.Series("game_id", plan.games, pl.Int32)
        hands = _numbered(batch.hands.with_columns(statuses, games), ids)
        if hands.is_empty():
            return
        if hands["game_id"].has_nulls():
            hands = hands.with_columns(game_id=games_of_site_hands(self._store, hands))
        findings = pl.concat([batch.findings, _conflicts(batch, plan)])
        store = self._store
        store.expose(new_hands=hands)
        self._insert_money("hands", statement("load.hands"), program=VERSION)
        store.run(statement("continuity.note_new"))
        if texts:
            store.run(statement("load.hand_texts"))
        self._insert("findings", new_findings=_numbered(findings, ids))
        self._insert("rule_sets", new_rule_sets=_used(batch.rule_sets, hands, "rules_id"))
        self._insert("documents", new_documents=_used(batch.documents, hands, "document_id"))
        counted = pl.select(pl.when(statuses == COUNTED).then(ids)).to_series()
        self._load_results(batch, counted)

    def _note_copies(self, batch: Batch, plan: Plan) -> None:
        if plan.copies:
            ids, places = zip(*plan.copies, strict=True)
            copies = batch.hands[list(places), ["path", "source", "line"]]
            self._insert("copies", new_copies=copies.with_columns(hand_id=pl.Series(ids)))

    def _clear(self, plan: Plan, texts: bool) -> None:
        overwriting = ["forget_audits", "forget_texts"] if texts else ["forget_audits"]
        self._store.define(retired_as=str(plan.retired_as))
        for ids, steps in ((plan.retired, ["retire"]), (plan.overwritten, overwriting)):
            if ids:
                self._store.expose(dropped=pl.DataFrame({"hand_id": ids}, {"hand_id": pl.Int32}))
                self._store.run(statement("continuity.note_dropped"))
                for step in ("forget_results", *steps):
                    self._store.run(statement(f"load.{step}"))

    def _load_results(self, batch: Batch, ids: pl.Series) -> None:
        """Only the hands that count have results, so no query need ask which do."""
        seats, moves = _numbered(batch.seats, ids), _numbered(batch.moves, ids)
        finishes = _numbered(batch.finishes, ids)
        used = pl.concat([frame["player_id"] for frame in (seats, moves, finishes)]).unique().sort()
        if used.is_empty():
            return
        player_ids = self.player_ids(batch.players, used)
        seats, moves, finishes = (
            frame.with_columns(player_id=player_ids.gather(frame["player_id"]))
            for frame in (seats, moves, finishes)
        )
        self._store.expose(new_seats=seats, new_decisions=_numbered(batch.decisions, ids))
        self._insert_money("player_hands", "FROM new_seats")
        self._insert_money("decisions", "FROM new_decisions")
        self._insert("fluffed_hands", new_rows=_numbered(batch.fluffed, ids))
        all_ins = _numbered(batch.all_ins, ids)
        for table, rows in (
            ("chip_moves", moves),
            ("all_in_pots", all_ins),
            ("finishes", finishes),
        ):
            if not rows.is_empty():
                self._store.expose(new_rows=rows)
                self._insert_money(table, "FROM new_rows")

    def player_ids(self, players: pl.DataFrame, used: pl.Series) -> pl.Series:
        """The store's id for each row of `players`. A player goes by their latest name."""
        store = self._store
        rows = players.with_row_index("ordinal")
        distinct = rows[used].group_by("site", "key").agg(pl.first("ordinal"), pl.last("name"))
        store.expose(new_players=distinct)
        store.run(statement("load.players"))
        found = store.frame(statement("load.player_ids"))
        if found["renamed"].any():
            store.run(statement("load.rename_players"))
        known = distinct.join(found, on="ordinal")
        return rows.join(known, on=["site", "key"], how="left", maintain_order="left")["player_id"]

    def _insert_money(self, table: str, rows: str, **values: object) -> None:
        self._store.run(statement("load.with_money", table=table, rows=rows), **values)

    def _insert(self, table: str, **frames: pl.DataFrame) -> None:
        if not any(frame.is_empty() for frame in frames.values()):
            self._store.expose(**frames)
            self._store.run(statement(f"load.{table}"))


def _numbered(frame: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    frame = frame.with_columns(hand_id=ids.gather(frame["place"]))
    return frame.drop_nulls("hand_id") if ids.has_nulls() else frame


def _used(frame: pl.DataFrame, hands: pl.DataFrame, key: str) -> pl.DataFrame:
    return frame.unique(key, maintain_order=True).join(hands.select(key), on=key, how="semi")


def conflict_message(hand_id: int, source: str, line: int) -> str:
    return (
        f"This hand differs from the stored one (id:{hand_id}, from {source}:{line}). "
        "Both are kept, and the stored one counts."
    )


def _conflicts(batch: Batch, plan: Plan) -> pl.DataFrame:
    lines = batch.hands["line"]
    rows = Rows(schema.FINDINGS)
    for place, message in plan.conflicts.items():
        conflict = Finding(Code.CONFLICTING_HAND, WARNING, lines[place], message)
        put_finding(rows, place, -1, conflict, "")
    return frame_of(rows)
