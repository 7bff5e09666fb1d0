"""Which hands have stored rows other than those that a fresh audit gives them."""

from collections.abc import Collection, Iterator

import polars as pl

from handaudit.engine.version import VERSION
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.loader import Plan, conflict_findings
from handaudit.queries.store.statements import statement
from handaudit.queries.store.statuses import COUNTED
from handaudit.queries.store.store import Store


def differing_tables(
    store: Store, batch: Batch, plan: Plan, ignored: Collection[str] = ()
) -> dict[int, list[str]]:
    """By each hand's id. `ignored` names tables, and columns as `table.column`."""
    differing: dict[int, list[str]] = {}
    ids = pl.Series("hand_id", plan.ids, pl.Int32)
    if ids.is_empty():
        return differing
    store.expose(compared=ids.to_frame())
    for table, rows in _rows_due(store, batch, plan, ids):
        if table not in ignored:
            stored, due = _columns(store, table, rows, ignored)
            store.expose(due_rows=rows)
            found = store.column(
                "differences.hands",
                rows=statement("differences.own_findings") if table == "findings" else table,
                stored=", ".join(stored),
                due=", ".join(due),
                first=ids.min(),
                last=ids.max(),
            )
            for hand_id in found:
                differing.setdefault(hand_id, []).append(table)
    return differing


def _rows_due(
    store: Store, batch: Batch, plan: Plan, ids: pl.Series
) -> Iterator[tuple[str, pl.DataFrame]]:
    """What `load` would write to each table."""
    statuses = pl.Series("status", plan.statuses, pl.String)
    games = pl.Series("game_id", plan.games, pl.Int32)
    yield "hands", batch.hands.with_columns(ids, statuses, games, audited_by=pl.lit(VERSION))
    findings = pl.concat([batch.findings, conflict_findings(batch, plan)])
    yield "findings", findings.with_columns(ids.gather(findings["place"]))
    counted = pl.select(hand_id=pl.when(statuses == COUNTED).then(ids)).to_series()
    store.expose(due_players=batch.players.with_row_index("place"))
    players = store.frame("differences.player_ids")["player_id"]
    for table, rows in {
        "player_hands": batch.seats,
        "chip_moves": batch.moves,
        "decisions": batch.decisions,
        "all_in_pots": batch.all_ins,
        "finishes": batch.finishes,
        "fluffed_hands": batch.fluffed,
    }.items():
        columns = [counted.gather(rows["place"])]
        columns += [players.gather(rows["player_id"])] if "player_id" in rows.columns else []
        yield table, rows.with_columns(columns).drop_nulls("hand_id")


def _columns(
    store: Store, table: str, rows: pl.DataFrame, ignored: Collection[str]
) -> tuple[list[str], list[str]]:
    """The same values, as the table has them and as the frame does. Generated columns follow."""
    stored, due = [], []
    for name, kind in store.run("store.columns_of", table=table):
        is_money = f"{name}_hundredths" in rows.columns
        if (is_money or name in rows.columns) and f"{table}.{name}" not in ignored:
            stored.append(f'"{name}"')
            cast = "differences.money" if is_money else "differences.plain"
            due.append(statement(cast, name=name, kind=kind))
    return stored, due
