"""What a worker sends of its hands: plain arrays and lists, which are quick to send and join."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handaudit.parsers.pipeline.tasks import Audits
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.ingest.schema import ColumnKind
from handaudit.queries.ingest.tables import Tables

_NARROWED: Final[dict[ColumnKind, Any]] = {
    ColumnKind.FLAG: np.uint8,
    ColumnKind.COUNT: np.uint16,
    ColumnKind.INDEX: np.int32,
    ColumnKind.TEXT: np.int32,
}


class Packed(NamedTuple):
    """One table's rows. A column of text has places in `texts`."""

    columns: dict[str, NDArray[Any]]
    texts: list[str | None]
    height: int


class Parcel(NamedTuple):
    """The packed rows of every table, for the hands that one worker audited together."""

    tables: dict[str, Packed]
    size: int
    """This is the length of its hands' texts."""

    @property
    def hands(self) -> int:
        return self.tables["hands"].height


def packed(rows: Rows) -> Packed:
    table = np.frombuffer(rows.packed.getvalue(), "<i8").reshape(-1, len(rows.schema))
    columns = {
        name: table[:, at].astype(_NARROWED.get(kind, np.int64))
        for at, (name, kind) in enumerate(rows.schema.items())
    }
    return Packed(columns, rows.texts, len(table))


def parcel_of(audits: Audits, file_by_file: bool = True) -> Parcel:
    tables, source = Tables(), ""
    for chunk, audit in audits:
        if file_by_file and chunk.full_source != source:
            tables.finish_parts()
            source = chunk.full_source
        tables.add(chunk, audit)
    tables.finish()
    return Parcel({name: packed(rows) for name, rows in tables.rows.items()}, tables.size)
