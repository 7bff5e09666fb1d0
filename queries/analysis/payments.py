"""Recording the payments that were made after a game, so that the ledger shows what is left."""

import re
from collections import Counter
from datetime import datetime
from decimal import Decimal

from handaudit.engine.core.money import decimal, format_amount, hundredths
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.queries.analysis.ledger import Book
from handaudit.queries.errors import QueryError
from handaudit.queries.store.connection import open_store
from handaudit.queries.store.statements import statement

Payment = tuple[Book, str, str, Decimal]


def record_payments(path: str, books: list[Book], sentences: list[str]) -> list[str]:
    """Each is `all`, or such as `Ann pays Ben 20`. Gives a caution for any that was not owed."""
    payments = dict.fromkeys(one.strip() for one in sentences)
    made = [payment for sentence in payments for payment in _payments(books, sentence)]
    with open_store(path, write=True) as store, store.transaction():
        for book, payer, payee, amount in made:
            store.run(
                statement("ledger.record_payment"),
                first=book.span[0],
                last=book.span[1],
                payer=book.parties[payer],
                payee=book.parties[payee],
                amount=amount,
                unit=book.stored_unit,
                rate=book.rate,
                recorded=datetime.now(),
            )
    return [
        caution
        for book in books
        for caution in _cautions(book, [payment for payment in made if payment[0] is book])
    ]


def _cautions(book: Book, made: list[Payment]) -> list[str]:
    """The payments of one run are added up, for those who make them and those who take them."""
    paid, taken = Counter[str](), Counter[str]()
    for _, payer, payee, amount in made:
        paid[payer] += hundredths(amount)
        taken[payee] += hundredths(amount)
    cautions = []
    for gave, got, sign, verb in ((paid, taken, -1, "owed"), (taken, paid, 1, "was owed")):
        for name, total in gave.items():
            over = total - got[name] - max(0, sign * book.due.get(name, 0))
            if over > 0:
                cautions.append(f"That is more than {name} {verb}, by {format_amount(over)}.")
    if made and book.paid_elsewhere:
        cautions.append("Payments for a longer run of games may have settled this already.")
    undo = "If it was a mistake, or was recorded before, record it the other way round."
    return [f"warning: {' '.join(cautions)} {undo}"] if cautions else []


def _payments(books: list[Book], sentence: str) -> list[Payment]:
    sentence = " ".join(sentence.split())
    if sentence.lower() == "all":
        return [(book, t["from"], t["to"], t["amount"]) for book in books for t in book.transfers]
    words = re.fullmatch(
        r"(.{1,200}?) (?:pays|paid) (.{1,200}) (\S{1,30})", sentence, re.IGNORECASE
    )
    if words is None:
        raise QueryError(f"Write a payment like 'Ann pays Ben 20', and not {quoted(sentence)}.")
    try:
        amount = decimal(typed_amount(words[3]))
    except UnreadLineError as error:
        raise QueryError(str(error)) from None
    fits = []
    for book in books:
        names = {" ".join(name.split()).casefold(): name for name in book.parties}
        payer, payee = (names.get(word.casefold()) for word in (words[1], words[2]))
        if payer and payee and book.unit != "tournament chips":
            fits.append((book, payer, payee, amount))
    if len(fits) > 1:
        units = listed([book.stored_unit for book, *_ in fits])
        raise QueryError(f"They have books in {units}. Choose one with --currency.")
    if not fits:
        known = [name for book in books for name in book.parties]
        lacking = words[1] if words[1].casefold() not in map(str.casefold, known) else words[2]
        raise QueryError(f"{quoted(lacking)} is not in these books.{did_you_mean(lacking, known)}")
    return fits
