"""`remove`: taking files out of the count."""

from collections import Counter
from typing import Annotated, Final

from typer import Argument

from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, db_option
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views.findings import hands_and_nights
from handaudit.cli.views.journal import games_in_words
from handaudit.engine.core.wording import counted
from handaudit.parsers.input.discovery import expanded

_MOST_NAMED: Final = 10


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
    from handaudit.queries.books.games import counted_nights
    from handaudit.queries.ingest.removal import remove_paths
    from handaudit.queries.store.connection import open_store

    with open_store(db, write=True) as store, store.transaction():
        nights_before = counted_nights(store)
        done = remove_paths(store, expanded(paths))
        nights = max(0, nights_before - counted_nights(store))
    if form != "table":
        serialize.write_row({"files": done.files, "removed": done.hands}, form)
    else:
        lost = hands_and_nights(max(nights, done.hands - len(done.restored)), nights)
        terminal.say(f"{counted(done.files, 'file')} taken out: {lost} no longer counted.")
    for source, count in Counter(done.restored).items():
        terminal.notice(f"{source}: its copy of {counted(count, 'hand')} counts now.")
    take_out = f"`handaudit games ID --remove{db_option(db)}` takes a whole game out."
    if done.kept_by_others:
        games = games_in_words(done.kept_by_others, _MOST_NAMED)
        terminal.notice(f"Other files still give hands of {games}. {take_out}")
    if done.earlier:
        games = games_in_words(done.earlier, _MOST_NAMED)
        terminal.notice(
            f"Under the same name, {games} had been stored before, and still "
            f"{'count' if done.earlier[1:] else 'counts'}. {take_out}"
        )
    if done.payments:
        terminal.notice(
            f"warning: {counted(done.payments, 'payment')} covered what is removed, and `ledger` "
            "hands back whatever is no longer owed."
        )
