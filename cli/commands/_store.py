"""What the commands that question the store have in common."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count, islice, pairwise
from typing import TYPE_CHECKING, Any

from handaudit.cli.options.common import row_limit
from handaudit.cli.options.sources import Files, Source
from handaudit.cli.output import terminal
from handaudit.cli.output.serialize import write_rows
from handaudit.cli.views.findings import left_out
from handaudit.cli.views.journal import recorded
from handaudit.engine.core.wording import counted, listed, quoted
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.store.cursor import Listing
    from handaudit.queries.store.store import Store


@contextmanager
def _opened(source: Source, filters: Filters) -> Iterator["Scope"]:
    if isinstance(source, Files):
        from handaudit.cli.commands._loose_files import store_of

        with store_of(source, filters.zone) as store:
            from handaudit.queries.analysis.scope import Scope

            yield Scope(store, filters)
    else:
        from handaudit.queries.analysis.scope import open_scope

        with open_scope(source, filters) as scope:
            yield scope


def status_of(source: Source, any_held: bool = False) -> int:
    """An answer that lacks one of its files, or of its games, must not pass for a whole one."""
    if isinstance(source, Files) and source.failed:
        return 2
    return 1 if any_held else 0


@contextmanager
def scope_of(source: Source, filters: Filters) -> Iterator["Scope"]:
    with _opened(source, filters) as scope:
        if scope.unmatched_aliases:
            names = listed([quoted(name) for name in scope.unmatched_aliases])
            terminal.notice(terminal.safe(f"{filters.aliases}: warning: nobody is called {names}."))
        for pair in scope.joined_rivals():
            message = (
                f"{filters.aliases}: warning: {quoted(pair['one'])} and {quoted(pair['other'])} "
                f"are both taken for {pair['person']}, but sat together in "
                f"{counted(pair['hands'], 'hand')}, such as id:{pair['first']}."
            )
            terminal.notice(terminal.safe(message))
        if _leaves_out_a_street(filters):
            terminal.notice("--made is about the flop, unless it names a street: river:flush.")
        yield scope


def _leaves_out_a_street(filters: Filters) -> bool:
    return any(option == "--made" and ":" not in value for option, value in pairwise(filters.words))


@contextmanager
def deciding(db: str, create: bool = False) -> Iterator["Store"]:
    """The store, for one transaction. Whatever that adds to the journal is then told."""
    from handaudit.queries.store.connection import open_store
    from handaudit.queries.store.journal import whole_journal

    with open_store(db, write=True, create=create) as store:
        before = len(whole_journal(store))
        with store.transaction():
            yield store
        entries = whole_journal(store)
    for entry in entries[before:]:
        terminal.notice(recorded(entry, entries))


def say_nothing_found(scope: "Scope", what: str = "hands") -> None:
    from handaudit.queries.analysis.no_match import likely_causes

    if scope.store.is_empty():
        terminal.notice(f"{scope.store.path} is empty. Run `handaudit ingest PATH` first.")
    else:
        terminal.notice(terminal.safe(" ".join([f"No {what} match.", *likely_causes(scope)])))


def say_left_out(scope: "Scope", invalid_too: bool) -> None:
    if sentence := left_out(scope.verdicts(valid_too=False), invalid_too):
        terminal.notice(sentence)


def present(
    listing: "Listing",
    form: str,
    limit: int | None,
    lines: Callable[[list[Row]], Iterable[str]],
    latest_last: bool = False,
) -> int:
    """Write a listing, as `lines` has it if it is for people. Gives how many rows there were."""
    most, counter = row_limit(limit, form), count()
    values: Iterable[tuple[Any, ...]] = (
        row for row, _ in zip(listing.values, counter, strict=False)
    )
    if most is not None:
        kept = deque(values, most) if latest_last else list(islice(values, most))
        deque(values, 0)
        values = kept
    if form != "table":
        write_rows(listing.columns, map(listing.row, values), form)
    elif rows := list(map(listing.row, values)):
        terminal.say(*lines(rows))
    total = listing.total or next(counter)
    say_more(most or total, total, "last" if latest_last else "first", listing.counted)
    return total


def say_more(shown: int, total: int, which: str, exact: bool = True) -> None:
    if shown < total:
        many = f"{total:,}" if exact else f"at least {total:,}"
        terminal.notice(f"These are the {which} {shown:,} of {many}. --limit 0 shows them all.")
