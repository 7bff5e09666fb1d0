"""A row of an answer, by column. It is apart so that naming it does not load DuckDB."""

from typing import Any

Row = dict[str, Any]
