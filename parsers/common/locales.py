"""Amounts and cards as a site's client prints them in its user's language."""

import re
from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import FULL_DECK, UNKNOWN, Cards
from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.notation import CURRENCIES, printed_amount
from handaudit.parsers.errors import UnreadLineError

_AMOUNT: Final = re.compile(r"([^\d.,-]{0,8}?)(\d[\d.,'’ \xa0\u202f]{0,30}?)(\D{0,12})")
_GROUPED: Final = re.compile(r"\d{1,20}|[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3}){0,5}")
_CODE: Final = re.compile(r"(?<![A-Z])(?:USD|EUR|GBP|CAD|CHF|SEK|NOK|DKK|RSD|RON|PLN|BRL)(?![A-Z])")
# A file that was opened as Windows-1252 and saved again has three letters for a sign.
_SIGNS: Final = CURRENCIES | {
    sign.encode().decode("cp1252"): code for sign, code in CURRENCIES.items()
}
_SIGN: Final = re.compile("|".join(map(re.escape, _SIGNS)))
_SUITS: Final = {
    **{suit: suit for suit in "cdhs"},
    "kreuz": "c",
    "karo": "d",
    "herz": "h",
    "pik": "s",
    "♣": "c",
    "♦": "d",
    "♥": "h",
    "♠": "s",
}
# These are only the letters that mean one rank in every language that has them.
_RANKS: Final = {"10": "T", "kn": "J", "b": "J", "d": "Q", "h": "K", "r": "K", "e": "A"}
# These are the Russian letters, and the same bytes taken for Windows-1252.
_RANKS.update(zip("вдктâäêò", "JQKA" * 2, strict=True))
_CARD_LIST: Final = re.compile(r"\[ [^\]\n]{0,60}")
_LISTED_CARD: Final = re.compile(r"(?<=[\[,] )(10|[2-9A-Z])([cdhsptfq])(?=,| ?\])")
_CARD: Final = re.compile(rf"({'|'.join(_RANKS)}|[2-9tjqka])({'|'.join(_SUITS)})")


@lru_cache(maxsize=1 << 16)
def local_amount(text: str) -> int:
    """`$1,250.50`, `1.250,50 €`, `10 000`. Three digits after a mark are never decimals."""
    # Stacks seldom repeat, so the commonest figures are read with no pattern.
    bare = text[1:] if text.startswith(("$", "₮")) else text.removesuffix("€")
    cents = ""
    if len(bare) > 3 and bare[-3] == ".":
        bare, cents = bare[:-3], bare[-2:]
    if (
        4 < len(bare) < 8
        and bare[0] != "0"
        and (bare[-4] == "," or (bare[-4] == "." and not cents))
    ):
        bare = bare[:-4] + bare[-3:]
    digits = bare + (cents or "00")
    if 2 < len(digits) < 12 and digits.isascii() and digits.isdecimal():
        return int(digits)
    return _any_local_amount(text)


def _any_local_amount(text: str) -> int:
    match = _AMOUNT.fullmatch(text.replace("Â", "").strip())
    figure = re.sub("[\xa0\u202f]", " ", match[2]).strip().removesuffix(".") if match else ""
    decimals = re.search(r"[.,](\d\d?)$", figure)
    whole = figure[: decimals.start()] if decimals else figure
    grouped = _GROUPED.fullmatch(whole)
    if match is None or grouped is None or (decimals and grouped[1] == decimals[0][0]):
        raise UnreadLineError(f"{quoted(text)} is not an amount.")
    if match[3].strip().lower() in ("k", "m"):
        raise UnreadLineError(f"{quoted(text)} is rounded, and no exact amount.")
    return printed_amount(re.sub(r"\D", "", whole) + (f".{decimals[1]}" if decimals else ""))


def currency_in(text: str) -> str | None:
    if (code := _CODE.search(text)) is not None:
        return code[0]
    sign = _SIGN.search(text)
    return None if sign is None else _SIGNS[sign[0]]


@lru_cache(maxsize=1 << 14)
def local_cards(text: str) -> Cards:
    """`Qs, Tc`, `10Karo KKreuz`, and `X` or `-` for one that is not seen."""
    words = text.replace(",", " ").split()
    return tuple([word if word in FULL_DECK else local_card(word) for word in words])


@lru_cache(maxsize=1 << 10)
def local_card(word: str) -> str:
    match = _CARD.fullmatch(word.lower())
    if match is not None:
        return _RANKS.get(match[1], match[1].upper()) + _SUITS[match[2]]
    if word.upper() in ("X", "-", "??", "XX"):
        return UNKNOWN
    if re.fullmatch("V[cdhs]", word):
        raise UnreadLineError(f"{quoted(word)} is a jack in French and a queen in Dutch.")
    raise UnreadLineError(
        f"{quoted(word)} is not a card. If the client is in another language, set it to "
        "write its histories in English."
    )


def with_english_cards(text: str) -> str:
    """Two letters depend on the language, which the other cards in the text may show.

    `V` is a French jack or a Dutch queen, and `c` is hearts wherever `p` is spades.
    """
    listed = "".join(_CARD_LIST.findall(text))
    if not any(letter in listed for letter in "Vptfq"):
        return text
    cards = _LISTED_CARD.findall(text)
    ranks, suits = {rank for rank, _ in cards}, {suit for _, suit in cards}
    french, dutch = not ranks.isdisjoint("DR"), not ranks.isdisjoint("BH")
    plain = {} if french == dutch else {"V": "QJ"[french]}
    if not suits.isdisjoint("ptfq") and suits.isdisjoint("hs"):
        plain |= {"p": "s", "c": "h", "t": "c", "f": "c", "q": "d"}
    table = str.maketrans(plain)
    return _LISTED_CARD.sub(lambda card: card[0].translate(table), text) if plain else text
