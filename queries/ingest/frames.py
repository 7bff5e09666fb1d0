"""The columnar batches that the store loads."""

from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any, Final

import numpy as np
import polars as pl

from handaudit.parsers.pipeline.tasks import Audits
from handaudit.queries.ingest.batches import Packed, Parcel, packed, parcel_of
from handaudit.queries.ingest.rows import NULL, Rows
from handaudit.queries.ingest.schema import OF_A_BATCH, ColumnKind, Schema

_TYPES: Final[dict[ColumnKind, Any]] = {
    ColumnKind.TEXT: pl.String,
    ColumnKind.FLAG: pl.Boolean,
    ColumnKind.COUNT: pl.UInt16,
    ColumnKind.INDEX: pl.Int32,
    ColumnKind.NUMBER: pl.Int64,
    ColumnKind.MONEY: pl.Int64,
    ColumnKind.DATE: pl.Date,
    ColumnKind.TIME: pl.Datetime("us"),
}

HANDS_PER_LOAD: Final = 16_384


@dataclass
class Batch:
    """The rows of one load, as a frame for each table that a worker fills."""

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
    parts: pl.DataFrame
    match_keys: pl.DataFrame


def frame_of(rows: Rows) -> pl.DataFrame:
    return _frame_of_parts(rows.schema, [packed(rows)], {})


def batch_of(audits: Audits) -> Batch:
    return joined([parcel_of(audits, file_by_file=False)])


def joined(parcels: list[Parcel]) -> Batch:
    """One batch, with its places and players numbered straight through."""
    counts = {
        "place": [parcel.hands for parcel in parcels],
        "part_id": [parcel.tables["parts"].height for parcel in parcels],
        "player_id": [parcel.tables["players"].height for parcel in parcels],
    }
    frames = {
        name: _frame_of_parts(schema, [parcel.tables[name] for parcel in parcels], counts)
        for name, schema in OF_A_BATCH.items()
    }
    return Batch(**frames)


def _frame_of_parts(
    schema: Schema, parts: list[Packed], counts: dict[str, list[int]]
) -> pl.DataFrame:
    """For each column that numbers rows, `counts` says how many of those rows each part has."""
    texts = pl.Series(list(chain(*[part.texts for part in parts])), dtype=pl.String)
    series = []
    for name, kind in schema.items():
        arrays = [part.columns[name] for part in parts]
        steps = [len(part.texts) for part in parts] if kind is ColumnKind.TEXT else counts.get(name)
        if steps is not None:
            arrays = [a + by for a, by in zip(arrays, accumulate(steps, initial=0), strict=False)]
        values = np.concatenate(arrays)
        column = pl.Series(values)
        unknown = np.flatnonzero(values == np.int64(NULL).astype(values.dtype))
        if len(unknown):
            column = column.scatter(unknown, None)
        column = texts.gather(column) if kind is ColumnKind.TEXT else column.cast(_TYPES[kind])
        # `load.sql` knows a column of money by its suffix.
        series.append(column.alias(f"{name}_hundredths" if kind is ColumnKind.MONEY else name))
    return pl.DataFrame(series)
