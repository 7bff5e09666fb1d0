"""The columnar batches that workers make and the store loads."""

from dataclasses import dataclass, fields
from typing import Any, Final

import numpy as np
import polars as pl

from handaudit.parsers.pipeline.runs import Audits
from handaudit.queries.ingest.columns import Tables
from handaudit.queries.ingest.rows import NULL, Columns, Kind, Rows

_TYPES: Final[dict[Kind, Any]] = {
    Kind.TEXT: pl.String,
    Kind.FLAG: pl.Boolean,
    Kind.COUNT: pl.UInt16,
    Kind.INDEX: pl.Int32,
    Kind.NUMBER: pl.Int64,
    Kind.MONEY: pl.Int64,
    Kind.DATE: pl.Date,
    Kind.TIME: pl.Datetime("us"),
}

HANDS_PER_LOAD: Final = 16_384


@dataclass
class Batch:
    """`place` is a hand's row in `hands`, and `player_id` a player's row in `players`."""

    hands: pl.DataFrame
    findings: pl.DataFrame
    seats: pl.DataFrame
    decisions: pl.DataFrame
    moves: pl.DataFrame
    all_ins: pl.DataFrame
    finishes: pl.DataFrame
    fluffed: pl.DataFrame
    players: pl.DataFrame
    rule_sets: pl.DataFrame
    documents: pl.DataFrame
    marks: pl.DataFrame


def _name(column: str, kind: Kind) -> str:
    """A column of money gets the suffix by which `load.sql` knows it."""
    return f"{column}_hundredths" if kind is Kind.MONEY else column


def frame_of(columns: Columns) -> pl.DataFrame:
    return pl.DataFrame(_series(columns))


def _series(columns: Columns) -> list[pl.Series]:
    return [pl.Series(_name(name, kind), v, _TYPES[kind]) for name, (kind, v) in columns.items()]


def frame_of_rows(rows: Rows) -> pl.DataFrame:
    series, kinds = _series(rows.unpacked()), rows.packed_kinds
    numbers = np.frombuffer(rows.packed.getvalue(), "<i8").reshape(-1, len(kinds) or 1)
    words = pl.Series(rows.words, dtype=pl.String)
    for (name, kind), values in zip(kinds.items(), np.ascontiguousarray(numbers.T), strict=False):
        column = pl.Series(values)
        if len(values) and values.min() == NULL:
            column = column.scatter(np.flatnonzero(values == NULL), None)
        column = words.gather(column) if kind is Kind.TEXT else column.cast(_TYPES[kind])
        series.append(column.alias(_name(name, kind)))
    return pl.DataFrame(series)


def batch_of(audits: Audits) -> Batch:
    tables = Tables()
    for chunk, audit in audits:
        tables.add(chunk, audit)
    names = [part.name for part in fields(Batch) if part.name != "players"]
    frames = {name: frame_of_rows(getattr(tables, name)) for name in names}
    return Batch(players=frame_of(tables.players()), **frames)


def joined(batches: list[Batch]) -> Batch:
    """One batch, with its places and players numbered straight through."""
    parts: dict[str, list[pl.DataFrame]] = {field.name: [] for field in fields(Batch)}
    offsets = {"place": 0, "player_id": 0}
    for batch in batches:
        for name, frames in parts.items():
            frame = getattr(batch, name)
            shifts = [
                frame[key] + offset for key, offset in offsets.items() if key in frame.columns
            ]
            frames.append(frame.with_columns(shifts))
        offsets["place"] += batch.hands.height
        offsets["player_id"] += batch.players.height
    return Batch(**{name: pl.concat(frames) for name, frames in parts.items()})
