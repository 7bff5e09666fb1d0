"""The columnar batches that workers make and the store loads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Final

import polars as pl

from handaudit.parsers.pipeline.runs import Audits
from handaudit.queries.ingest.rows import Rows

Schema = dict[str, Any]
_TYPES: Final[Schema] = {
    "": pl.Int64,
    "index": pl.Int32,
    "count": pl.UInt16,
    "text": pl.String,
    "flag": pl.Boolean,
    "date": pl.Date,
    "time": pl.Datetime("us"),
}


def _schema(columns: str) -> Schema:
    """Columns are written `name:type`, and a bare name is a long integer."""
    return {name: _TYPES[kind] for name, _, kind in (c.partition(":") for c in columns.split())}


_HANDS: Final = _schema(
    """place:index site:text number:text table_name:text table_size dealer:text tournament:text
    day:date started:time game:text structure:text variant:text fluffer:text unit:text stakes:text
    big_blind players board:text pot rake house_net showdown:flag verdict:text errors misdirected
    rules_id:text rules_chosen:flag format:text source:text path:text line document_id:text
    open_ended:flag identity:text sha256:text text:text last_line_whole:flag"""
)
FINDINGS: Final = _schema(
    "place:index ordinal code:text severity:text line player:text message:text line_text:text"
)
_SEATS: Final = _schema(
    """place:index seat:count player_id:index player:text position:text cards:text
    starting_hand:text stack paid won rake net owed saw_flop:flag showdown:flag"""
)
_DECISIONS: Final = _schema("""line seat street purchase action amount to_call pot raises callers
    entered can_raise last_action opener aggressor leader leader_rounds leader_behind""") | _schema(
    """seat:count street:text purchase:flag action:text raises:count callers:count entered:count
    can_raise:flag last_action:text opener:count aggressor:count leader:count leader_rounds:count
    leader_behind:flag"""
)
_MOVES: Final = _schema("place:index line player_id:index kind:text amount")
_ALL_INS: Final = _schema("place:index seat pot amount matchup:text contender")
_PLAYERS: Final = _schema("site:text key:text name:text")
_RULE_SETS: Final = _schema("rules_id:text name:text yaml:text")
_DOCUMENTS: Final = _schema("document_id:text text:text rule_files:text")


@dataclass
class Batch:
    """`place` is a hand's row in `hands`, and `player_id` a player's row in `players`."""

    hands: pl.DataFrame
    findings: pl.DataFrame
    seats: pl.DataFrame
    decisions: pl.DataFrame
    moves: pl.DataFrame
    all_ins: pl.DataFrame
    players: pl.DataFrame
    rule_sets: pl.DataFrame
    documents: pl.DataFrame


def frame_of(rows: Iterable[Sequence[object]], schema: Schema) -> pl.DataFrame:
    return _frame([value for row in rows for value in row], schema)


def _frame(values: Sequence[object], schema: Schema) -> pl.DataFrame:
    """From rows that lie end to end."""
    width = len(schema)
    return pl.DataFrame(
        [pl.Series(name, values[at::width], schema[name]) for at, name in enumerate(schema)]
    )


def batch_of(audits: Audits) -> Batch:
    rows = Rows()
    for chunk, audit in audits:
        rows.add(chunk, audit)
    counts = rows.decision_counts
    decisions = _frame(rows.decisions, _DECISIONS).with_columns(
        pl.Series("place", [at for at, count in enumerate(counts) for _ in range(count)], pl.Int32),
        pl.Series("ordinal", [at for count in counts for at in range(1, count + 1)], pl.UInt16),
    )
    return Batch(
        _frame(rows.hands, _HANDS),
        _frame(rows.findings, FINDINGS),
        _frame(rows.seats, _SEATS),
        decisions,
        _frame(rows.moves, _MOVES),
        _frame(rows.all_ins, _ALL_INS),
        _frame(rows.players, _PLAYERS),
        _frame(rows.rule_sets, _RULE_SETS),
        _frame(rows.documents, _DOCUMENTS),
    )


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
