"""The journal's entries in words."""

import os
from decimal import Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.record.hand_record import CHIPS

if TYPE_CHECKING:
    from handaudit.queries.store.journal import Entry

_MOST_GAMES = 4


def in_words(entry: "Entry") -> str:
    details = entry.details
    games = games_in_words(details.get("games") or [], _MOST_GAMES)
    match entry.kind:
        case "removal":
            return _removal(details.get("source"), games)
        case "replacement":
            return f"{_replacement(details)} ({games})"
        case "same":
            return f"The texts of {games} are one"
        case "different":
            return f"{_two_texts(*details['files'][-2:])} are different ({games})"
        case "played-as":
            kind = "a cash game" if details["played_as"] == "cash" else "a tournament"
            return f"{games.capitalize()} was {kind}"
        case "join" | "apart":
            return _people(entry)
        case "rate" | "exchange":
            return _rate(details)
        case "club":
            return (
                f"The club is called {details['name']}"
                if details["name"]
                else "The club has no name"
            )
        case "payment":
            payer, payee = details["payer"] or "The house", details["payee"] or "the house"
            unit = details.get("currency") or ("money" if details["rate"] else details["unit"])
            amount = format_decimal(Decimal(details["amount"]))
            return f"{payer} paid {payee} {amount} {unit} ({games})"
        case "statistic":
            return f"{details['name']} is defined: of `{details['chance']}`, `{details['taken']}`"
        case "tag" | "note":
            return _mark(entry)
    return f"Entry {details['entry']} is undone"


def _people(entry: "Entry") -> str:
    names = listed(entry.details["names"])
    if entry.kind == "apart":
        return f"{names} are different people"
    return f"{names} are one person, {entry.details['name']}"


def _mark(entry: "Entry") -> str:
    details, text = entry.details, entry.details["text"]
    subject = f"Hand id:{details['hand']['id']}" if "hand" in details else details["name"]
    return f"{subject} is tagged {text}" if entry.kind == "tag" else f'{subject}: "{text}"'


def games_in_words(games: list[int], most: int) -> str:
    if len(games) > most:
        return counted(len(games), "game")
    if len(games) > 1:
        return f"games {listed([str(game) for game in games])}"
    return f"game {games[0]}" if games else ""


def _removal(source: str | None, games: str) -> str:
    if source is None:
        return f"{games.capitalize()} is removed"
    return f"{source} is removed" + (f" ({games})" if games else "")


def _replacement(details: dict[str, Any]) -> str:
    kept = details.get("kept")
    replaced = [
        "its other text" if kept and os.path.normpath(one) == os.path.normpath(kept) else one
        for one in details["replaced"]
    ]
    if kept is None:
        return f"An earlier text of {listed(replaced)} is replaced"
    return f"{kept} counts in place of {listed(replaced)}"


def _two_texts(one: str, other: str) -> str:
    return f"Two texts of {one}" if one == other else f"{one} and {other}"


def _rate(details: dict[str, Any]) -> str:
    if not details:
        return "Chips have no rate"
    if "unit" in details:
        return exchange_rate(details["unit"], Fraction(details["worth"]), details["currency"])
    currency = "" if details["currency"] == "money" else f" {details['currency']}"
    return worth_of_a_chip(Fraction(details["per_chip"])) + currency


def exchange_rate(unit: str, worth: Fraction, currency: str) -> str:
    """One that is worked out from others is given to six figures."""
    each = Context(prec=6).divide(worth.numerator, worth.denominator)
    return f"1 {'chip' if unit == CHIPS else unit} = {each:f} {currency}"


def worth_of_a_chip(worth: Fraction) -> str:
    """As a decimal, if one is exact."""
    each = Decimal(worth.numerator) / worth.denominator
    return f"A chip is worth {f'{each:f}' if each == worth else worth}"


def recorded(entry: "Entry", journal: list["Entry"]) -> str:
    """A new entry. An undo is told with what it takes back."""
    if entry.kind != "undo":
        return f"Entry {entry.entry}: {in_words(entry)}."
    undone = journal[entry.details["entry"] - 1]
    return f"Entry {entry.entry} undoes entry {undone.entry}: {in_words(undone)}."
