"""Recording the payments that were made after a game, so that the ledger shows what is left."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from handaudit.engine.core.money import decimal, format_amount, hundredths
from handaudit.engine.core.names import plain_name
from handaudit.engine.core.wording import counted, did_you_mean, listed, quoted
from handaudit.engine.record.hand_record import CHIPS, TOURNAMENT_CHIPS
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.queries.analysis.joins import record_joins_of_the_file
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.booking import keep_rate, rate_for
from handaudit.queries.books.ledger import Book, Ledger
from handaudit.queries.books.settlements import HOUSE_ID
from handaudit.queries.errors import QueryError
from handaudit.queries.store import journal


class _Made(NamedTuple):
    book: Book
    payer: int
    payee: int
    amount: int

    def __str__(self) -> str:
        names = self.book.debts.names
        return f"{names[self.payer]} pays {names[self.payee]} {format_amount(self.amount)}"


def record_payments(
    scope: Scope, books: Ledger, sentences: list[str], again: bool, corrected: bool
) -> list[int]:
    """Each is `all`, or such as `Ann pays Ben 20`. Gives the journal's new entries.

    The caller has held the store since the books were made, so two runs cannot both record one."""
    store = scope.store
    sentences = [" ".join(sentence.split()) for sentence in sentences]
    if store.value("payments.cuts_a_game"):
        raise QueryError(
            "A payment is for whole games, and these filters choose part of one. "
            "Choose the games with --date, --table or --last."
        )
    if any(sentence.lower() == "all" for sentence in sentences):
        if len({sentence.lower() for sentence in sentences}) > 1:
            raise QueryError("Give `--paid all` by itself, as it includes every payment.")
        made = [payment for book in books.books for payment in _listed(book)]
    else:
        made = [_payment(scope, books, sentence) for sentence in sentences]
        if not again:
            _refuse_repeats(made)
        for book in books.books:
            _refuse_too_much(books, book, [payment for payment in made if payment.book is book])
    entries = record_joins_of_the_file(store) if made else []
    for book in {id(payment.book): payment.book for payment in made}.values():
        debts = book.debts
        if debts.rate and debts.unit == CHIPS and rate_for(store, CHIPS, None) is None:
            entries.append(keep_rate(store, debts.rate))
    return entries + [_record(scope, payment, corrected) for payment in made]


def _record(scope: Scope, payment: _Made, corrected: bool) -> int:
    debts = payment.book.debts
    details: dict[str, object] = {}
    for side, person in (("payer", payment.payer), ("payee", payment.payee)):
        is_house = person == HOUSE_ID
        details |= {
            f"{side}_id": None if is_house else person,
            side: None if is_house else debts.names[person],
        }
    return journal.record(
        scope.store,
        journal.Kind.PAYMENT,
        games=scope.store.column("payments.games", games=list(debts.games)),
        **details,
        amount=decimal(payment.amount),
        unit=debts.unit,
        rate=payment.book.rate,
        currency=payment.book.unit,
        corrected=corrected,
    )


def _listed(book: Book) -> list[_Made]:
    ids = {name: person for person, name in book.debts.names.items()}
    return [
        _Made(book, ids[t["from"]], ids[t["to"]], hundredths(t["amount"])) for t in book.transfers
    ]


def _refuse_repeats(made: list[_Made]) -> None:
    for at, payment in enumerate(made):
        earlier = [one for some in payment.book.debts.settlements for one in some.payments]
        today = [one for one in earlier if one.recorded.date() == date.today()]
        same = [one for one in today if (one.payer, one.payee, one.amount) == payment[1:]]
        if same or any(one.book is payment.book and one[1:] == payment[1:] for one in made[:at]):
            when = (
                f"was recorded today, as entry {same[0].entry} of the journal"
                if same
                else "is given twice"
            )
            raise QueryError(
                f"`{payment}` {when}, so nothing was recorded. "
                "If this is a second payment, add --again."
            )


def _refuse_too_much(books: Ledger, book: Book, made: list[_Made]) -> None:
    """The payments of one run are added up, so money may pass through a third person's hands."""
    moved = Counter[int]()
    for payment in made:
        moved[payment.payer] -= payment.amount
        moved[payment.payee] += payment.amount
    for person, amount in moved.items():
        due = book.debts.due[person]
        most = max(0, due if amount > 0 else -due)
        # A banker both collects and pays out, so each may be more than their balance.
        name, listed_ones = book.debts.names[person], book.debts.transfers
        own = [one for one in listed_ones if name == (one.payee if amount > 0 else one.payer)]
        most = max(most, sum(one.amount for one in own))
        if abs(amount) > most:
            owes = "is owed" if amount > 0 else "owes"
            why = _about_others(book) + _about_held(books)
            raise QueryError(
                f"{book.debts.names[person]} {owes} {format_amount(most) if most else 'nothing'} "
                f"for these games, so nothing was recorded.{why}"
            )


def _about_others(book: Book) -> str:
    if not book.settled_with:
        return ""
    others = counted(len(book.settled_with), "other game")
    return (
        f" An earlier payment settled them together with {others}, and `ledger` shows what is left "
        "of them all. If that was for fewer games, take it back with `journal --undo`, and record "
        "it again with --date."
    )


def _about_held(books: Ledger) -> str:
    if not books.held:
        return ""
    return " A held game takes no payment until its question is answered: see `handaudit games`."


def _payment(scope: Scope, books: Ledger, sentence: str) -> _Made:
    words = re.fullmatch(
        r"(.{1,200}?) (?:pays|paid) (.{1,200}) (\S{1,30})", sentence, re.IGNORECASE
    )
    if words is None:
        raise QueryError(f"Write a payment like 'Ann pays Ben 20', and not {quoted(sentence)}.")
    try:
        amount = typed_amount(words[3])
    except UnreadLineError as error:
        raise QueryError(str(error)) from None
    for_money = [book for book in books.books if book.unit != TOURNAMENT_CHIPS]
    fits = []
    for book in for_money:
        payer, payee = (_person(scope, book, name) for name in (words[1], words[2]))
        if payer is not None and payee is not None:
            fits.append(_Made(book, payer, payee, amount))
    if len(fits) > 1:
        units = listed([payment.book.debts.unit for payment in fits])
        raise QueryError(f"They have books in {units}. Choose one with --currency.")
    if not fits:
        found = any(_person(scope, book, words[1]) is not None for book in for_money)
        lacking = words[2] if found else words[1]
        known = [name for book in for_money for name in book.debts.names.values()]
        hint = _about_held(books) or did_you_mean(lacking, known)
        raise QueryError(f"{quoted(lacking)} is not in these books.{hint}")
    if fits[0].payer == fits[0].payee or not amount:
        raise QueryError(f"{quoted(sentence)} moves no money, so nothing was recorded.")
    return fits[0]


def _person(scope: Scope, book: Book, name: str) -> int | None:
    """A person is found by the name that the ledger shows, or else by any other of theirs."""
    names = book.debts.names
    found = [one for one, shown in names.items() if shown == name]
    found = found or [one for one, shown in names.items() if plain_name(shown) == plain_name(name)]
    found = found or [one for one in scope.people_called(name) if one in names]
    if len(found) > 1:
        raise QueryError(f"{quoted(name)} could be {listed([names[one] for one in found], 'or')}.")
    return found[0] if found else None
