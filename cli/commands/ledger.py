from dataclasses import asdict
from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._store import say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, ChipRate, Db, Format, chosen_rate
from handaudit.cli.options.filters import filtered
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views.ledger import book_lines, doubts, for_removed_hands
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row

_NO_CHIPS: Final = "--rate is for chips, and these books are in money already."
_COLUMNS: Final = (
    *("player", "site", "key", "unit", "hands", "bought_in", "cashed_out", "on_table", "rake"),
    *("recounts", "owed", "net", "tips", "time", "payments", "borrowed"),
)


@filtered()
def ledger(
    filters: Filters,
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
) -> None:
    """It covers the money as paid, whatever the verdicts. Each currency has its own books."""
    from handaudit.queries.analysis import ledger as books_of

    worth = chosen_rate(rate)
    if paid:
        from handaudit.queries.analysis.payments import record_payments
        from handaudit.queries.analysis.scope import open_scope

        with open_scope(db, filters) as scope:
            books = books_of.ledger(scope, corrected, settle, worth)
        if worth and not any(book.rate for book in books):
            raise terminal.UsageError(_NO_CHIPS)
        for caution in record_payments(db, books, paid):
            terminal.notice(terminal.safe(caution))
    with scope_of(db, filters) as scope:
        books = books_of.ledger(scope, corrected, settle, worth)
        if worth and books and not any(book.rate for book in books):
            terminal.notice(_NO_CHIPS)
        midway = books_of.starts_midway(scope)
        if not books:
            say_nothing_found(scope)
            if count := sum(books_of.paid_for_removed(scope.store).values()):
                terminal.notice(for_removed_hands(count))
    players = [row for book in books for row in book.players]
    if form == "json":
        lists = ("players", "transfers", "unsettled")
        parts: list[Row] = [asdict(book) | {"balances": book.balances} for book in books]
        whole = {name: [row for part in parts for row in part.pop(name)] for name in lists}
        whole_books = {"balances": all(book.balances for book in books), "corrected": corrected}
        terminal.say(serialize.to_json({**whole, **whole_books, "books": parts}, indent=2))
    elif form != "table":
        for sentence in [sentence for book in books for sentence in doubts(book)]:
            terminal.notice(sentence)
        serialize.write_rows(_COLUMNS, players, form)
    else:
        for number, book in enumerate(books):
            terminal.say(*[""] * bool(number), *book_lines(book, corrected))
    if midway:
        terminal.notice(
            "These hands start in the middle of a table's day. The stacks that players brought "
            "into them count as bought in."
        )
