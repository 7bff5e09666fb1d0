from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from handaudit.cli import data, terminal
from handaudit.cli.options import DEFAULT_STORE, Db
from handaudit.cli.saving import draft_of


def export(
    folder: Annotated[str, Argument(help="Where to write one file a table.")] = "handaudit-export",
    db: Db = DEFAULT_STORE,
    form: Annotated[
        Literal["parquet", "csv"], Option("--format", "--to", help="The form of the files.")
    ] = "parquet",
) -> None:
    """In CSV, text that a spreadsheet would run as a formula gets an apostrophe before it."""
    from handaudit.queries import reading
    from handaudit.queries.store import open_store

    with open_store(db) as store:
        Path(folder).mkdir(parents=True, exist_ok=True)
        for table in reading.table_names(store):
            path = Path(folder, f"{table}.{form}")
            with draft_of(path, keep=[db]) as draft:
                if form == "parquet":
                    reading.write_parquet(store, table, str(draft.absolute()))
                else:
                    with draft.open("w", encoding="utf-8-sig", newline="") as file:
                        rows = reading.whole_table(store, table)
                        data.write_csv(rows.columns, rows.values, file)
            terminal.say(terminal.safe(str(path)))
