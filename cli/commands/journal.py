"""`journal`: listing what the user has decided, and taking a decision back."""

from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._store import deciding, say_more
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, chosen_rate, row_limit
from handaudit.cli.options.rates import split_rates
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.tables import Numeral, table
from handaudit.cli.views.journal import in_words

_COLUMNS: Final = ("entry", "recorded", "kind", "text", "undone", "details")


def journal(
    db: Db = DEFAULT_STORE,
    undo: Annotated[
        list[int] | None, Option(metavar="N", help="Take an entry back. May be repeated.")
    ] = None,
    rates: Annotated[
        list[str] | None,
        Option(
            "--rate",
            metavar="X",
            help="What chips are worth from now on: 0.05, 1000=20EUR, or `none`. "
            "Or a currency, for a bankroll: 1USD=0.92EUR. May be repeated.",
        ),
    ] = None,
    club: Annotated[
        str | None, Option(metavar="NAME", help="The name at the head of reports and the season.")
    ] = None,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """Removals, replacements, answers, joins of names, payments, tags, notes and settings."""
    from handaudit.queries.books.booking import keep_rate
    from handaudit.queries.books.exchange import keep_exchange
    from handaudit.queries.store import journal as stored
    from handaudit.queries.store.connection import open_store

    if undo or rates or club is not None:
        from handaudit.queries.ingest import answering

        rate, exchanges = split_rates(rates)
        worth = None if (rate or "none").lower() == "none" else chosen_rate(rate)
        with deciding(db, create=not undo) as store:
            for number in undo or []:
                answering.undo(store, number)
            if rate is not None:
                keep_rate(store, worth)
            for exchange in exchanges:
                keep_exchange(store, exchange)
            if club is not None:
                stored.record(store, stored.Kind.CLUB, name=" ".join(club.split()) or None)
        if form == "table":
            return
    with open_store(db) as store:
        entries = stored.whole_journal(store)
    shown = entries[-(row_limit(limit, form) or len(entries)) :]
    if form != "table":
        rows = (entry._asdict() | {"text": in_words(entry)} for entry in shown)
        serialize.write_rows(_COLUMNS, rows, form)
    elif shown:
        cells = [
            [Numeral(one.entry), one.recorded, in_words(one) + (" (undone)" if one.undone else "")]
            for one in shown
        ]
        terminal.say(*table(["entry", "recorded", "decision"], cells))
    else:
        terminal.notice("The journal is empty.")
    say_more(len(shown), len(entries), "last")
