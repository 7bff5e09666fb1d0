"""Amounts and cards, as programs print them and as people type them."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import FULL_DECK, SUITS, UNKNOWN, Cards
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import quoted
from handaudit.parsers import limits
from handaudit.parsers.errors import UnreadLineError

CURRENCIES: Final = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "₩": "KRW"}
CURRENCIES["₮"] = "USDT"

_PRINTED: Final = re.compile(
    r"[^\d\s.,-]{0,4}(\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:(?:\.|(?<!,\d{3}),)(\d{1,2}))?", re.ASCII
)
_PLAIN: Final = re.compile(r"[0-9]{1,6}(?:\.[0-9]{2})?")
_SIGNS: Final = r"(?:[$€£₹¥₩]|usd|eur|gbp|cad|aud|chf)?"
_TYPED: Final = re.compile(rf"{_SIGNS} ?([0-9.,][0-9.,'’ ]{{0,30}}?) ?([km]?) ?{_SIGNS}")
_GROUPED: Final = re.compile(r"[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*")
_SPELLED: Final = {
    **{card.lower(): card for card in FULL_DECK},
    **{f"10{suit}": f"T{suit}" for suit in SUITS},
    "??": UNKNOWN,
    "xx": UNKNOWN,
}
_SUIT_LETTERS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "[](),;\ufe0f\ufe0e \t")
# Each rounding of a binary fraction is far smaller than this share of a hundredth.
_FLOAT_NOISE: Final = Decimal("0.0001")
_MOST_UNITS: Final = Decimal(limits.AMOUNT // 100)


def _within_limit(amount: int, text: str) -> int:
    if amount > limits.AMOUNT:
        raise UnreadLineError(
            f"{quoted(text)} is over the limit of {format_amount(limits.AMOUNT)}."
        )
    return amount


def printed_amount(text: str) -> int:
    """A site's figure: `$1,250.50`, `0.1`, `€0,25`, `300`."""
    # Stacks seldom repeat, so the plainest figures are read with no pattern and no cache.
    size, amount = len(text), 0
    start = 1 if size and ord(text[0]) == ord("$") else 0
    point = size - 3 if size > start + 3 and ord(text[size - 3]) == ord(".") else -1
    if not start < size < 10:
        return _any_printed_amount(text)
    for at in range(start, size):
        if at != point:
            digit = ord(text[at]) - ord("0")
            if not 0 <= digit <= 9:
                return _any_printed_amount(text)
            amount = 10 * amount + digit
    return amount if point >= 0 else 100 * amount


@lru_cache(maxsize=1 << 16)
def _any_printed_amount(text: str) -> int:
    match = _PRINTED.fullmatch(text)
    if match is None:
        raise UnreadLineError(f"{quoted(text)} is not an amount.")
    cents = (match[2] or "").ljust(2, "0")
    return _within_limit(int(match[1].replace(",", "")) * 100 + int(cents), text)


def numeric_amount(value: object) -> int:
    """A number from JSON or TOML, which the program that wrote it may have held as a float."""
    if type(value) is int and 0 <= value * 100 <= limits.AMOUNT:
        return value * 100
    if type(value) is Decimal and value.is_finite() and 0 <= value <= _MOST_UNITS:
        hundredths = value * 100
        if (whole := int(hundredths)) == hundredths:
            return whole
    if isinstance(value, bool) or not isinstance(value, (int, Decimal)):
        raise UnreadLineError(f"{quoted(str(value))} is not an amount.")
    exact = Decimal(value)
    if not exact.is_finite() or exact < 0:
        raise UnreadLineError(f"{quoted(str(exact))} is not an amount.")
    if exact > limits.AMOUNT:
        return _within_limit(limits.AMOUNT + 1, str(exact))
    whole = round(exact * 100)
    if abs(exact * 100 - whole) > _FLOAT_NOISE:
        raise UnreadLineError(f"{quoted(str(exact))} is finer than a hundredth.")
    return _within_limit(whole, str(exact))


def signed_amount(value: object) -> int:
    if isinstance(value, (int, Decimal)) and Decimal(value).is_signed():
        return -numeric_amount(Decimal(value).copy_abs())
    return numeric_amount(value)


@lru_cache(maxsize=1 << 12)
def typed_amount(text: str) -> int:
    """A person's figure: `$1,250.50`, `1.250,50`, `2,50`, `1.5k`."""
    if _PLAIN.fullmatch(text):
        return printed_amount(text)
    match = _TYPED.fullmatch(text.strip().lower())
    if match is None:
        raise UnreadLineError(f"{quoted(text)} is not an amount.")
    figure, scale = match[1].strip(), {"": 1, "k": 1000, "m": 1_000_000}[match[2]]
    whole, fraction = figure, ""
    grouped = _GROUPED.fullmatch(figure)
    if grouped and grouped[1] == "." and figure.count(".") == 1:
        if scale == 1:
            raise UnreadLineError(
                f"{quoted(text)} is ambiguous: write {figure.replace('.', '')} "
                f"or {figure[:-1] if figure[-1] == '0' else 'an amount in whole hundredths'}."
            )
        grouped = None
    point = max(figure.rfind("."), figure.rfind(","))
    if not grouped and point >= 0:
        whole, fraction = figure[:point], figure[point + 1 :]
        grouped = _GROUPED.fullmatch(whole)
        if not fraction.isdigit() or (grouped and grouped[1] == figure[point]):
            raise UnreadLineError(f"{quoted(text)} is not an amount.")
    whole = whole.replace(grouped[1], "") if grouped else whole or "0"
    if not whole.isdigit():
        raise UnreadLineError(f"{quoted(text)} is not an amount.")
    amount, rest = divmod(int(whole + fraction) * scale * 100, 10 ** len(fraction))
    if rest:
        raise UnreadLineError(f"{quoted(text)} is finer than a hundredth.")
    return _within_limit(amount, text)


def read_cards(text: str) -> Cards:
    """`As Kd`, `AsKd`, `[10h, A♠]`, `????`."""
    words = text.split(" ")
    if all(word in FULL_DECK for word in words):
        return tuple(words)
    return _any_cards(text)


@lru_cache(maxsize=1 << 14)
def _any_cards(text: str) -> Cards:
    packed = text.lower().translate(_SUIT_LETTERS)
    cards = []
    at = 0
    while at < len(packed):
        end = at + (3 if packed[at] == "1" else 2)
        card = _SPELLED.get(packed[at:end])
        if card is None:
            raise UnreadLineError(
                f"{quoted(text)} has something that is not a card, at "
                f"{quoted(packed[at : at + 2])}. Write cards like `As`, `Td` or `??`."
            )
        cards.append(card)
        at = end
    return tuple(cards)
