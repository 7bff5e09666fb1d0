from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, chosen_zone
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views.ledger import for_removed_hands
from handaudit.engine.core.wording import counted
from handaudit.parsers.input.discovery import expanded
from handaudit.queries.analysis.filters import Filters


def remove(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="Files, folders or archives that were ingested."),
    ],
    db: Db = DEFAULT_STORE,
    form: Format = "table",
) -> None:
    """A hand that another file gave too still counts. No file is deleted; `ingest` undoes it."""
    from handaudit.queries.analysis.ledger import paid_for_removed
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.ingest.loader import Loader
    from handaudit.queries.ingest.removal import Remover
    from handaudit.queries.ingest.shelf import Shelf
    from handaudit.queries.store.connection import open_store

    with open_store(db, write=True) as store:
        remover = Remover(Shelf(store, chosen_zone(None)), Loader(store))
        found = {path: remover.stored_paths(path) for path in expanded(paths)}
        for path, stored in found.items():
            if not stored:
                message = f"{path}: {db} has no hands from this file, so nothing was removed."
                raise terminal.UsageError(terminal.safe(message))
        files = list(dict.fromkeys(one for stored in found.values() for one in stored))
        with store.transaction():
            removed = remover.remove(files)
        paid = paid_for_removed(Scope(store, Filters()).store, remover.retired)
    row = {"files": len(files), "removed": removed}
    if form == "csv":
        serialize.write_rows(list(row), [row], form)
    elif form != "table":
        terminal.say(serialize.to_json(row))
    else:
        terminal.say(
            f"{counted(len(files), 'file')} taken out: "
            f"{counted(removed, 'hand')} no longer counted."
        )
    for source, count in remover.restored.items():
        message = (
            f"{source}: warning: its version of {counted(count, 'hand')} counts now. If it should "
            "not, remove this file too."
        )
        terminal.notice(terminal.safe(message))
    if paid:
        terminal.notice(
            f"warning: {for_removed_hands(sum(paid.values()))} `ledger` hands back whatever is no "
            "longer owed."
        )
