"""`--rate`, where it may say what a currency is worth as well as what chips are."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING, Final

from handaudit.cli.output.terminal import UsageError
from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.notation import CURRENCIES

if TYPE_CHECKING:
    from handaudit.queries.books.exchange import Exchange

_WORDS: Final = {"dollar": "USD", "euro": "EUR", "pound": "GBP", "rupee": "INR", "yuan": "CNY"}
_CURRENCY: Final = rf"[A-Za-z]{{2,7}}|[{''.join(CURRENCIES)}]"
_MONEY: Final = re.compile(rf"({_CURRENCY})? ?(\d{{1,12}}(?:[.,]\d{{1,12}})?)? ?({_CURRENCY})?")


def currency_code(text: str) -> str:
    """`EUR`, for that in any case, for `€` and for `euros`. Any other unit stays as it is."""
    word = text.strip().lower()
    known = CURRENCIES.get(word) or _WORDS.get(word.removesuffix("s"))
    return known or (word.upper() if len(word) <= 4 else word)


def split_rates(texts: list[str] | None) -> tuple[str | None, list["Exchange"]]:
    """Gives the text of the rate for chips, and the rates between currencies."""
    for_chips, exchanges = [], []
    for text in texts or []:
        left, is_equation, _ = text.partition("=")
        if is_equation and not left.strip().isdecimal():
            exchanges.append(_exchange(text))
        else:
            for_chips.append(text)
    if for_chips[1:]:
        raise UsageError("--rate: give only one rate for chips.")
    return (for_chips[0] if for_chips else None), exchanges


def _exchange(text: str) -> "Exchange":
    from handaudit.queries.books.exchange import Exchange

    left, _, right = text.partition("=")
    one, other = _money(left), _money(right)
    if one is None or other is None or one[1] == other[1]:
        raise UsageError(f"--rate: {quoted(text)} is no rate. Write it like 1USD=0.92EUR.")
    return Exchange(one[1], other[0] / one[0], other[1])


def _money(text: str) -> tuple[Fraction, str] | None:
    match = _MONEY.fullmatch(text.strip())
    if match is None or bool(match[1]) == bool(match[3]):
        return None
    amount = Fraction((match[2] or "1").replace(",", "."))
    return (amount, currency_code(match[1] or match[3])) if amount else None
