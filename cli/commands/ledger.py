"""`ledger`: the books, who pays whom, and recording who has."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from handaudit.cli.commands._store import deciding, say_nothing_found, scope_of, status_of
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    ChipRate,
    Db,
    Format,
    Rules,
    chosen_rate,
)
from handaudit.cli.options.filters import filtered
from handaudit.cli.options.sources import (
    AskedPaths,
    Encoding,
    Files,
    PlayedAs,
    Source,
    chosen_source,
    source_words,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views.doubts import held_lines, held_row
from handaudit.cli.views.ledger import doubts, ledger_lines
from handaudit.engine.core.wording import counted
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.books.ledger import Ledger

_NO_CHIPS: Final = "--rate is for chips, and these books are in money already."
_COLUMNS: Final = (
    *("player", "site", "key", "unit", "hands", "bought_in", "cashed_out", "on_table", "rake"),
    *("recounts", "owed", "net", "tips", "time", "payments", "borrowed"),
    *("unlogged", "difference"),
)


@filtered()
def ledger(
    filters: Filters,
    paths: AskedPaths = None,
    db: Db = DEFAULT_STORE,
    corrected: Annotated[
        bool, Option("--corrected", help="With the wrong payouts put right.")
    ] = False,
    settle: Annotated[
        bool, Option("--settle", help="List transfers for play money and online hands too.")
    ] = False,
    form: Format = "table",
    rate: ChipRate = None,
    paid: Annotated[
        list[str] | None,
        Option(metavar="PAYMENT", help="Record one: 'Ann pays Ben 20', or `all`. May be repeated."),
    ] = None,
    again: Annotated[
        bool, Option("--again", help="The payment is a second one, like one recorded today.")
    ] = False,
    rules: Rules = None,
    played_as: PlayedAs = None,
    encoding: Encoding = None,
) -> int:
    """It covers the money as paid, whatever the verdicts. Each currency has its own books.
    Exits with 1 if one of the games is held."""
    from handaudit.queries.books import ledger as books_of

    source = chosen_source("ledger", paths, db, rules, played_as, encoding)
    worth = chosen_rate(rate)
    if isinstance(source, Files) and (paid or again):
        raise terminal.UsageError(
            f"{'--paid' if paid else '--again'} records a payment in the store, and an answer from "
            f"files keeps nothing. Run `handaudit ingest{source_words(source)}`, and then give it "
            "to `handaudit ledger` with no files."
        )
    if paid:
        from handaudit.queries.analysis.scope import Scope
        from handaudit.queries.books.payments import record_payments

        with deciding(db) as store:
            scope = Scope(store, filters)
            made = books_of.ledger(scope, corrected, settle, worth)
            if worth and not any(book.rate for book in made.books):
                raise terminal.UsageError(_NO_CHIPS)
            if not record_payments(scope, made, paid, again, corrected):
                terminal.notice("There is nothing to pay, so nothing was recorded.")
    with scope_of(source, filters) as scope:
        made = books_of.ledger(scope, corrected, settle, worth)
        if worth and made.books and not any(book.rate for book in made.books):
            terminal.notice(_NO_CHIPS)
        if not made.books and not made.held:
            say_nothing_found(scope)
    if form == "json":
        terminal.say(serialize.to_json(_as_json(made, corrected, source), indent=2))
    elif form != "table":
        for line in [
            *held_lines(made.held, source, coloured=False),
            *(s for book in made.books for s in doubts(book)),
        ]:
            terminal.notice(line)
        serialize.write_rows(_COLUMNS, (row for book in made.books for row in book.players), form)
    else:
        terminal.say(*ledger_lines(made, corrected, source))
    if made.held_elsewhere:
        command = "ledger" if isinstance(source, Files) else "games"
        terminal.notice(
            f"{counted(made.held_elsewhere, 'other game')} held: "
            f"see `handaudit {command}{source_words(source)}`."
        )
    if made.starts_midway:
        terminal.notice(
            "These hands start in the middle of a game. The stacks that players brought into them "
            "count as bought in."
        )
    return status_of(source, bool(made.held))


def _as_json(made: "Ledger", corrected: bool, db: Source) -> Row:
    parts: list[Row] = [asdict(book) | {"balances": book.balances} for book in made.books]
    lists = ("players", "transfers", "unsettled")
    return {
        **{name: [row for part in parts for row in part.pop(name)] for name in lists},
        "balances": made.balances,
        "corrected": corrected,
        "held": [held_row(held, db) for held in made.held],
        "waiting": made.waiting,
        "lookalikes": made.lookalikes,
        "books": parts,
    }
