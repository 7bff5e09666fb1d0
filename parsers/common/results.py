"""What a site says of a tournament's money: the price of an entry, and places and prizes."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.record.hand_record import PLAY_MONEY
from handaudit.engine.record.tournament import Finish, Price, Terms
from handaudit.parsers import limits
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.locales import currency_in, local_amount
from handaudit.parsers.errors import UnreadLineError

_PART: Final = re.compile(r"([^\d]{0,5}?) ?(\d[\d., ]{0,24}?)\.? ?([^\d.,]{0,8})")
# One site divides a buy-in into parts that are finer than a cent.
_FINE: Final = re.compile(r"\d{1,3}\.\d{3}")
# The last is the Russian word, with its bytes taken for Windows-1252.
_FREE: Final = re.compile(r"(?i)free(?:roll)?|gratuit[oa]?|gr[aá]tis|kostenlos|бесплатно|áåñïëàòíî")
_POINTS: Final = re.compile(r"\b(FPP|SC|Pts)s?\b")


class Money(NamedTuple):
    """An amount in hundredths, with its currency."""

    amount: int
    currency: str | None
    """None for a freeroll's nothing."""


def money_in(text: str, fine: bool = False) -> Money | None:
    """The sum of such as `$9.20+$0.80 USD` or `100/9`. None if it is no money, like a ticket."""
    if _FREE.fullmatch(text.strip()):
        return Money(0, None)
    parts = [_PART.fullmatch(part.strip()) for part in re.split("[+/]", text[:200])]
    figures = [part[2] for part in parts if part is not None]
    if len(figures) == len(parts):
        with suppress(UnreadLineError):
            total = sum(
                100 * Decimal(one) if fine and _FINE.fullmatch(one) else Decimal(local_amount(one))
                for one in figures
            )
            points = _POINTS.search(text)
            currency = points[1] if points else currency_in(text) or PLAY_MONEY
            return Money(round(total), currency) if total <= limits.AMOUNT else None
    return None


@lru_cache(maxsize=1 << 10)
def entry_terms(text: str) -> Terms | None:
    price = money_in(text)
    return price and Terms(Price(price.amount), currency=price.currency)


def _amount(hand: HandReading, text: str | None) -> int | None:
    """The amount in this text, or None if it is not in the tournament's own currency."""
    money, terms = money_in(text or ""), hand.record.terms or Terms()
    if money is not None and terms.currency is None:
        hand.record.terms = Terms(terms.entry, currency=money.currency)
    return money.amount if money and terms.currency in (None, money.currency) else None


def finishes(hand: HandReading, place: str | None, prize: str | None = None) -> None:
    """A site that names no prize has paid none. It names no place while entries are still open."""
    paid = _amount(hand, prize) if prize else 0
    number, cashed = int(re.sub(r"\D", "", place)) if place else None, bool(prize)
    hand.record.finishes += (
        Finish(hand.line, hand.name, hand.name, number, entries=1, prize=paid, cashed=cashed),
    )


def wins_a_prize(hand: HandReading, prize: str | None) -> None:
    paid = _amount(hand, prize)
    hand.record.finishes += (Finish(hand.line, hand.name, hand.name, prize=paid, cashed=True),)


def wins_a_bounty(hand: HandReading, match: re.Match[str]) -> None:
    pay_a_bounty(hand, hand.name, match[1])


def pay_a_bounty(hand: HandReading, name: str, bounty: str | None) -> None:
    hand.record.finishes += (Finish(hand.line, name, name, bounties=_amount(hand, bounty)),)


def share_a_bounty(hand: HandReading, match: re.Match[str]) -> None:
    names = [name for name in re.split(", | and ", match[1]) if name in hand.seats]
    whole = _amount(hand, match[2])
    for name in names:
        share = whole and whole // len(names)
        hand.record.finishes += (Finish(hand.line, name, name, bounties=share),)


def rebuys(hand: HandReading, match: re.Match[str]) -> None:
    cost = _amount(hand, match[1])
    hand.record.finishes += (Finish(hand.line, hand.name, hand.name, cost=cost, rebought=True),)
