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
from handaudit.queries.store.statuses import COUNTED, REPLACED, Status
from handaudit.queries.store.store import Store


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


def load(store: Store, batch: Batch, plan: Plan, texts: bool = True) -> None:
    """`texts` is false where the hands' texts are in the store already."""
    store.run("load.prepare")
    retire(store, plan.retired, plan.retired_as)
    if plan.overwritten:
        _forget_results(store, plan.overwritten)
        store.run("load.forget_audits")
        if texts:
            store.run("load.forget_texts")
    if plan.copies:
        originals, places = zip(*plan.copies, strict=True)
        copies = batch.hands[list(places), ["path", "source", "line"]]
        _write(store, "load.copies", copies.with_columns(hand_id=pl.Series(originals)))
    ids = pl.Series("hand_id", plan.ids, pl.Int32)
    statuses = pl.Series("status", plan.statuses, pl.String)
    games = pl.Series("game_id", plan.games, pl.Int32)
    hands = _numbered(batch.hands.with_columns(statuses, games, audited_by=pl.lit(VERSION)), ids)
    if hands.is_empty():
        return
    if hands["game_id"].has_nulls():
        hands = hands.with_columns(game_id=games_of_site_hands(store, hands))
    insert(store, "hands", hands.drop("text", "last_line_whole", "part"))
    _write(store, "continuity.note_new", hands)
    if texts:
        _write(store, "load.hand_texts", hands)
    insert(
        store,
        "findings",
        _numbered(pl.concat([batch.findings, conflict_findings(batch, plan)]), ids),
    )
    _write(store, "load.rule_sets", _used(batch.rule_sets, hands, "rules_id"))
    _write(store, "load.documents", _used(batch.documents, hands, "document_id"))
    _load_results(store, batch, pl.select(pl.when(statuses == COUNTED).then(ids)).to_series())


def retire(store: Store, ids: list[int], status: Status) -> None:
    """These hands stay on record, but count no longer."""
    if ids:
        _forget_results(store, ids)
        store.run("load.retire", status=str(status))


def _forget_results(store: Store, ids: list[int]) -> None:
    """It leaves the ids in `dropped`, for the statements that follow."""
    store.expose(dropped=pl.DataFrame({"hand_id": ids}, {"hand_id": pl.Int32}))
    store.run("continuity.note_dropped")
    store.run("load.forget_results")


def _load_results(store: Store, batch: Batch, ids: pl.Series) -> None:
    """Only the hands that count have results, so no query need ask which do."""
    of_players = {
        "player_hands": _numbered(batch.seats, ids),
        "chip_moves": _numbered(batch.moves, ids),
        "finishes": _numbered(batch.finishes, ids),
    }
    used = pl.concat([rows["player_id"] for rows in of_players.values()]).unique().sort()
    if used.is_empty():
        return
    stored_ids = player_ids(store, batch.players, used)
    for table, rows in of_players.items():
        insert(store, table, rows.with_columns(player_id=stored_ids.gather(rows["player_id"])))
    insert(store, "decisions", _numbered(batch.decisions, ids))
    insert(store, "fluffed_hands", _numbered(batch.fluffed, ids))
    insert(store, "all_in_pots", _numbered(batch.all_ins, ids))


def player_ids(store: Store, players: pl.DataFrame, used: pl.Series) -> pl.Series:
    """The store's id for each row of `players`. A player goes by their latest name."""
    rows = players.with_row_index("ordinal")
    distinct = rows[used].group_by("site", "key").agg(pl.first("ordinal"), pl.last("name"))
    store.expose(new_players=distinct)
    store.run("load.players")
    found = store.frame("load.player_ids")
    if found["renamed"].any():
        store.run("load.rename_players")
    known = distinct.join(found, on="ordinal")
    return rows.join(known, on=["site", "key"], how="left", maintain_order="left")["player_id"]


def insert(store: Store, table: str, rows: pl.DataFrame) -> None:
    has_money = any(column.endswith("_hundredths") for column in rows.columns)
    title = "load.with_money" if has_money else "load.plain"
    _write(store, title, rows.drop("place", strict=False), table=table)


def _write(store: Store, title: str, rows: pl.DataFrame, **slots: str) -> None:
    if not rows.is_empty():
        store.expose(new_rows=rows)
        store.run(title, **slots)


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


def conflict_findings(batch: Batch, plan: Plan) -> pl.DataFrame:
    lines = batch.hands["line"]
    rows = Rows(schema.FINDINGS)
    for place, message in plan.conflicts.items():
        conflict = Finding(Code.CONFLICTING_HAND, WARNING, lines[place], message)
        put_finding(rows, place, -1, conflict, "")
    return frame_of(rows)
