"""A tournament's terms, and its purchases of chips."""

# Not compiled: few hands need it.

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.money import format_amount
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.tournament import Price, Sale, Terms
from handaudit.engine.table.tournaments.standings import WHOLE_POOL
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError

_ENTRY: Final = lazy_pattern(r"(?:is |fee )?(.{1,60}?),? for (\S{1,30})(?: chips)?", re.IGNORECASE)
_MOST_PRIZES: Final = 500


def read_price(text: str) -> Price:
    """`20`, or with a fee, `20+2`."""
    return Price(*map(typed_amount, text.split("+", 1)))


def with_entry(terms: Terms, text: str) -> Terms:
    entry = _ENTRY.fullmatch(text)
    if entry is None or not typed_amount(entry[2]):
        raise UnreadLineError("Write it like `entry 20+2 for 1000`: the price, any fee, the chips.")
    if entry[1].count("+") > 1:
        raise UnreadLineError("Give the price and the fee, and any bounty on a `bounty X` line.")
    return _sound(replace(terms, entry=read_price(entry[1]), chips=typed_amount(entry[2])))


def with_bounty(terms: Terms, text: str) -> Terms:
    return _sound(replace(terms, bounty=0 if text.lower() == "none" else typed_amount(text)))


def _sound(terms: Terms) -> Terms:
    if terms.entry is not None and terms.bounty > terms.entry.pool:
        raise UnreadLineError("The bounty is a part of the entry's price, and cannot be more.")
    return terms


def with_prizes(terms: Terms, text: str) -> Terms:
    if text.lower() == "none":
        return replace(terms, prizes=())
    words = re.split(r",? ?/ ?|,? (?:and )?|(?<=%),", text.replace(" %", "%"))[: _MOST_PRIZES + 1]
    in_percent = words[-1].endswith("%")
    if len(words) > _MOST_PRIZES or (not in_percent and "%" in text):
        raise UnreadLineError("Write the prizes like `prizes 70% 30%` or `prizes 20 10`.")
    prizes = tuple(typed_amount(word.removesuffix("%")) for word in words)
    if in_percent and sum(prizes) != WHOLE_POOL:
        raise UnreadLineError(f"The shares add up to {format_amount(sum(prizes))}%, and not 100%.")
    return replace(terms, prizes=prizes, in_percent=in_percent)


def priced(move: Move, terms: Terms, in_a_tournament: bool) -> Move:
    """A buy-in, with the price and the chips that the terms supply."""
    sale, entry = move.sale, terms.entry if in_a_tournament else None
    if sale is not None and not in_a_tournament:
        raise UnreadLineError(
            "In a cash game, give the amount, as in `buys in X`. A tournament needs a "
            "`tournament NAME` line."
        )
    if sale is not None and sale.price is not None:
        return move
    if entry is None:
        if sale is not None:
            raise UnreadLineError("The chips are not known: first write `entry 20+2 for 1000`.")
        return move
    if move.amount not in (None, terms.chips, entry.pool, entry.total):
        raise UnreadLineError(
            "In a tournament, give the price and the chips, such as `rebuys 10 for 1000`. "
            "A player from another table `arrives with X`."
        )
    return move._replace(amount=terms.chips, sale=Sale(sale.verb if sale else "enters", entry))
