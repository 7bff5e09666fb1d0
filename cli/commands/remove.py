"""`remove`: taking files out of the count."""

from collections import Counter
from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, db_option
from handaudit.cli.output import serialize, terminal
from handaudit.engine.core.wording import counted, listed
from handaudit.parsers.input.discovery import expanded


def remove(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH...", help="Files, folders or archives that were ingested."),
    ],
    db: Db = DEFAULT_STORE,
    form: Format = "table",
) -> None:
    """A hand that another file gave too still counts. No file is deleted, and one stays out of
    the count until it is named to `ingest`."""
    from handaudit.queries.ingest.removal import remove_paths
    from handaudit.queries.store.connection import open_store

    with open_store(db, write=True) as store, store.transaction():
        done = remove_paths(store, expanded(paths))
    row = {"files": done.files, "removed": done.hands}
    if form == "csv":
        serialize.write_rows(list(row), [row], form)
    elif form != "table":
        terminal.say(serialize.to_json(row))
    else:
        lost = max(0, done.hands - len(done.restored))
        terminal.say(
            f"{counted(done.files, 'file')} taken out: {counted(lost, 'hand')} no longer counted."
        )
    for source, count in Counter(done.restored).items():
        terminal.notice(f"{source}: its copy of {counted(count, 'hand')} counts now.")
    take_out = f"`handaudit games ID --remove{db_option(db)}` takes a whole game out."
    if done.kept_by_others:
        terminal.notice(
            f"Other files still give hands of {_games(done.kept_by_others)}. {take_out}"
        )
    if done.earlier:
        terminal.notice(
            f"Under the same name, {_games(done.earlier)} had been stored before, and still "
            f"{'count' if done.earlier[1:] else 'counts'}. {take_out}"
        )
    if done.payments:
        terminal.notice(
            f"warning: {counted(done.payments, 'payment')} covered what is removed, and `ledger` "
            "hands back whatever is no longer owed."
        )


def _games(games: list[int]) -> str:
    if len(games) > 10:
        return counted(len(games), "game")
    return f"game{'s' if games[1:] else ''} {listed([str(game) for game in games])}"
