"""An open store, which runs the statements of the `.sql` files."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import duckdb

from handaudit.queries.row import Row
from handaudit.queries.store.cursor import Listing
from handaudit.queries.store.statements import slots_of, statement

if TYPE_CHECKING:
    import polars as pl


class Store:
    """An open store. Use `open_store` to get one."""

    def __init__(
        self, path: str, connection: duckdb.DuckDBPyConnection, large: bool = False
    ) -> None:
        self.path = path
        self.large = large
        self.connection = connection

    def execute(self, title: str, /, **values: Any) -> duckdb.DuckDBPyConnection:
        """Each value is for the statement's `$parameter` of that name, or else for its `{slot}`."""
        slots = {name: values.pop(name) for name in slots_of(title)}
        return self.connection.execute(statement(title, **slots), values or None)

    def run(self, title: str, /, **values: object) -> list[tuple[Any, ...]]:
        return self.execute(title, **values).fetchall()

    def column(self, title: str, /, **values: object) -> list[Any]:
        return [row[0] for row in self.run(title, **values)]

    def value(self, title: str, /, **values: object) -> Any:
        rows = self.run(title, **values)
        return rows[0][0] if rows else None

    def listing(self, title: str, /, **values: object) -> Listing:
        return Listing(self.execute(title, **values))

    def records(self, title: str, /, **values: object) -> list[Row]:
        return list(self.listing(title, **values))

    def frame(self, title: str) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self.connection.sql(statement(title)))

    def arrays(self, title: str, /, **values: object) -> dict[str, Any]:
        """Each column as a numpy array."""
        return dict(self.execute(title, **values).fetchnumpy())

    def define(self, **variables: object) -> None:
        """Give values to `getvariable`, through which they reach views."""
        for name, value in variables.items():
            self.run("store.set_variable", name=name, value=value)

    def expose(self, **frames: "pl.DataFrame") -> None:
        """Let SQL read these frames by name."""
        for name, frame in frames.items():
            self.connection.register(name, _Stream(frame))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        self.connection.commit()

    def is_empty(self) -> bool:
        return bool(self.value("store.is_empty"))


class _Stream:
    """Hides that a frame is polars', for which DuckDB would ask for pyarrow."""

    def __init__(self, frame: "pl.DataFrame") -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)
