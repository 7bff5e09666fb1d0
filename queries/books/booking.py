"""Choosing the games whose money a question is about, and the rate at which it is counted."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction

from handaudit.engine.core.money import decimal, hundredths
from handaudit.engine.core.rate import Rate
from handaudit.engine.record.hand_record import CHIPS, PLAY_MONEY
from handaudit.parsers.formats.registry import cashiers
from handaudit.queries.store import journal
from handaudit.queries.store.statements import statement
from handaudit.queries.store.store import Store


def open_books(store: Store, corrected: bool, left_out: Collection[int] = ()) -> None:
    """Define `hands_in_books` and `booked`, for the hands in scope but those of some games."""
    games = ", ".join(map(str, [0, *left_out]))
    _open(store, corrected, statement("ledger.in_scope", games=games))


def open_books_of(store: Store, games: Collection[int]) -> None:
    """Define the same views for these whole games, whatever the scope."""
    _open(store, False, statement("ledger.of_games", games=", ".join(map(str, [0, *games]))))


def _open(store: Store, corrected: bool, hands: str) -> None:
    store.define(corrected=corrected, cashiers=cashiers())
    store.run("ledger.hands_in_books", hands=hands)
    store.run("tournaments.whole_logs", view="booked_finishes", hands="hands_in_books")
    store.run("ledger.views")


def rate_for(store: Store, unit: str, given: Rate | None) -> Rate | None:
    """The club's own rate is for its chips. Play money is worth something only if asked."""
    if given is not None:
        return given if unit in (CHIPS, PLAY_MONEY) else None
    kept = journal.setting(store, journal.Kind.RATE) if unit == CHIPS else {}
    return Rate(Fraction(kept["per_chip"]), kept["currency"]) if kept.get("per_chip") else None


def worth(chips: Decimal, rate: Rate | None) -> Decimal:
    return chips if rate is None else decimal(rate.of(hundredths(chips)))


def keep_rate(store: Store, rate: Rate | None) -> int:
    details = {} if rate is None else {"per_chip": str(rate.per_chip), "currency": rate.currency}
    return journal.record(store, journal.Kind.RATE, **details)


def club_name(store: Store) -> str | None:
    return journal.setting(store, journal.Kind.CLUB).get("name")
