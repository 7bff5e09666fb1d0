"""The ledger as a table, with what it comes to in words."""

from decimal import Decimal
from typing import TYPE_CHECKING, Final

from handaudit.cli.options.common import DEFAULT_STORE
from handaudit.cli.options.sources import Source, source_words
from handaudit.cli.output.tables import table
from handaudit.cli.output.terminal import paint, safe, width, wrapped
from handaudit.cli.views.doubts import held_lines, lookalike_lines
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.analysis.player_labels import labels

if TYPE_CHECKING:
    from handaudit.queries.books.ledger import Book, Ledger

_MOST_DOUBTS: Final = 12
_MOST_STRANGERS: Final = 500
_AT_EACH_END: Final = 20
_ALWAYS: Final = ("hands", "rake", "net")
_COLUMNS: Final = (
    *("hands", "bought_in", "borrowed", "cashed_out", "on_table", "rake", "time", "tips"),
    *("payments", "unlogged", "recounts", "difference", "owed", "net"),
)


def shown_columns(book: "Book", corrected: bool) -> list[str]:
    """Online sites log no buy-ins, and a clean night has no recounts."""
    wanted = {column for column in _COLUMNS if any(row[column] for row in book.players)}
    wanted -= {"bought_in", "cashed_out"}
    if any(row["bought_in"] is not None for row in book.players):
        wanted |= {"bought_in", "cashed_out"}
    if not corrected:
        wanted.discard("owed")
    if book.hands:
        wanted |= set(_ALWAYS)
    else:
        wanted = wanted - {"unlogged"} | {"net"}
    return [column for column in _COLUMNS if column in wanted]


def ledger_lines(ledger: "Ledger", corrected: bool, db: Source) -> list[str]:
    lines = held_lines(ledger.held, db)
    if ledger.waiting:
        count = counted(len(ledger.waiting), "other game")
        lines += [
            wrapped(f"Payments covered {count} too, whose transfers wait for the answer."),
            "",
        ]
    for number, book in enumerate(ledger.books):
        lines += [""] if number else []
        lines += book_lines(book, corrected, db)
    lines += lookalike_lines(ledger.lookalikes, db)
    return lines if ledger.books else lines[:-1]


def book_lines(book: "Book", corrected: bool, db: Source = DEFAULT_STORE) -> list[str]:
    columns = shown_columns(book, corrected)
    players = book.players
    if len(players) > _MOST_STRANGERS and not book.transfers:
        players = players[:_AT_EACH_END] + players[-_AT_EACH_END:]
    rows = [
        [name, *(row[column] for column in columns)]
        for name, row in zip(labels(players, book.players), players, strict=True)
    ]
    title = f"Counts in {book.unit}"
    if book.hands:
        hands = counted(book.hands, "hand")
        title = f"{hands} in {book.unit}, {'corrected' if corrected else 'as paid'}"
    headings = ["player", *(column.replace("_", " ") for column in columns)]
    first, *causes = doubts(book) or [""]
    lines = [paint(wrapped(first), "error"), *(wrapped(c, "    ", "  ") for c in causes), ""]
    lines = lines if first else []
    if rows:
        lines += [paint(safe(title), "faint"), *table(headings, rows, fit=width()), ""]
    if len(players) < len(book.players):
        ends = f"These are the first and last {_AT_EACH_END} of {len(book.players):,} players."
        lines.append(wrapped(f"{ends} --format csv lists everyone."))
    lines += [wrapped(sentence) for sentence in remarks(book, corrected, db)]
    if book.transfers:
        lines += [""] if lines and lines[-1] else []
        lines.append(paint(settling_title(book), "bold"))
        lines += [safe(f"  {sentence}") for sentence in payments(book)]
    return lines


def settling_title(book: "Book") -> str:
    title = "Still to settle" if book.paid else "To settle"
    return title if book.adds_up else f"{title}, if these figures are right"


def doubts(book: "Book") -> list[str]:
    """What comes before any figure, when not every chip is explained."""
    if book.adds_up:
        return []
    side, gap = "more" if book.imbalance > 0 else "less", format_decimal(abs(book.imbalance))
    first = f"The books do not balance: the players hold {gap} {side} than they should."
    first = first if book.imbalance else "The books add up, but not every chip is explained."
    more = len(book.unexplained) - _MOST_DOUBTS
    rest = [f"And {more:,} more: see `handaudit ledger --format json`."] if more > 0 else []
    return [first, *book.unexplained[:_MOST_DOUBTS], *rest]


def payments(book: "Book") -> list[str]:
    return [f"{t['from']} pays {t['to']} {format_decimal(t['amount'])}" for t in book.transfers]


def remarks(book: "Book", corrected: bool, db: Source = DEFAULT_STORE) -> list[str]:
    takes = {"rake": book.rake, "drop": book.drop, "time": book.time, "tips": book.tips}
    takes |= {"fees": book.fees}
    parts = listed([f"{format_decimal(take)} in {what}" for what, take in takes.items() if take])
    parts = f": {parts}" if book.drop or book.time or book.tips or book.fees else ""
    house = f"The house takes {format_decimal(book.house)}{parts}." if book.house > 0 else ""
    house = f"The house put in {format_decimal(-book.house)}." if book.house < 0 else house
    verdict = f"This leaves out {counted(book.held, 'held game')}." if book.held else ""
    verdict = "The books balance." if book.balances and book.players else verdict
    sentences = [f"{verdict} {house}".strip()]
    sentences += [
        f"{row['player'].replace('the house', 'The house')} is left "
        f"{'owed' if row['amount'] > 0 else 'owing'} "
        f"{format_decimal(abs(row['amount']))}."
        for row in book.unsettled
    ]
    for source in dict.fromkeys(row["source"] for row in book.site_ledger):
        rows = [row for row in book.site_ledger if row["source"] == source]
        agreeing = sum(row["ours"] == row["theirs"] for row in rows)
        sentences.append(f"{source} agrees for {agreeing} of {counted(len(rows), 'player')}.")
    if book.bankers and book.transfers:
        what = "Only part of the money" if book.partly_banked else "The money"
        sentences.append(
            f"{what} goes through {listed(book.bankers)}, less any cash that was paid."
        )
        if book.partly_banked:
            sentences.append("The rest is paid directly.")
    if any(row["borrowed"] for row in book.players):
        sentences.append("Chips that were lent are repaid in the transfers.")
    if book.settled_by_site:
        which = (
            "it" if book.settled_by_site == book.hands else counted(book.settled_by_site, "hand")
        )
        sentences.append(f"The site has settled {which}. --settle lists transfers all the same.")
    if book.wrongly_paid:
        hands = counted(book.wrongly_paid, "wrong payout" if book.fees else "wrongly paid hand")
        command = f"handaudit ledger{source_words(db)} --corrected"
        advice = f"This includes {hands}: `{command}` puts that right."
        sentences.append(f"This puts {hands} right." if corrected else advice)
    if book.paid:
        total = format_decimal(sum((one["amount"] for one in book.paid), Decimal(0)))
        left = "" if book.transfers or book.unsettled else " Nothing is left to pay."
        sentences.append(f"Already paid: {total}, in {counted(len(book.paid), 'payment')}.{left}")
    if book.settled_with:
        others = counted(len(book.settled_with), "other game")
        covers = "The transfers are what is left of them all." if book.transfers else ""
        sentences.append(f"Those payments were for {others} too. {covers}".strip())
    if book.paid_for_removed and book.transfers:
        sentences.append(
            f"{counted(book.paid_for_removed, 'payment')} covered a game that has been removed. "
            "The transfers hand back whatever is no longer owed."
        )
    return [sentence for sentence in sentences if sentence]
