"""`export`: writing the store's tables to files."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from handaudit.cli.options.common import DEFAULT_STORE, Db
from handaudit.cli.output import terminal
from handaudit.cli.output.atomic_file import draft_of


def export(
    folder: Annotated[str, Argument(help="Where to write one file a table.")] = "handaudit-export",
    db: Db = DEFAULT_STORE,
    form: Annotated[
        Literal["parquet", "csv"], Option("--format", "--to", help="The form of the files.")
    ] = "parquet",
) -> None:
    """In CSV, text that a spreadsheet would run as a formula gets an apostrophe before it."""
    from handaudit.queries.store import exporting
    from handaudit.queries.store.connection import open_store

    if Path(folder).is_file():
        raise terminal.UsageError(f"{folder}: this is a file. Name a folder, for one file a table.")
    write = exporting.write_csv if form == "csv" else exporting.write_parquet
    with open_store(db) as store:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for table in exporting.table_names(store):
            path = Path(folder, f"{table}.{form}")
            with draft_of(path, keep=[db]) as draft:
                write(store, table, str(draft.absolute()))
            terminal.say(terminal.safe(str(path)))
