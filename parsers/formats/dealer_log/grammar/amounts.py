"""Amounts: in chips, in big blinds, in words, or as a share of something."""

from fractions import Fraction
from typing import Final, NamedTuple

from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.notation import CURRENCIES, typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor, comes_next

_SIGNS: Final = "".join(CURRENCIES)
_CENTS: Final = ("c", "p", "¢", "cent", "cents")
_SCALES: Final = {"k": 1000, "m": 1_000_000}
# Any other letters that are joined to a figure make it something else, such as the card `4h`.
_UNITS: Final = frozenset(
    "k m e bb bbs eff effective deep nl nlh nlhe pl plo fl usd eur gbp ante bba ish".split()
)


class Figure(NamedTuple):
    """An amount as it was typed, in hundredths of a chip or of a big blind."""

    amount: int
    text: str
    in_big_blinds: bool = False
    rounded_to: int = 0
    """`5.2k` may be anything that rounds to it."""

    def chips(self, big_blind: int) -> int:
        if not self.in_big_blinds:
            return self.amount
        chips, rest = divmod(self.amount * big_blind, UNIT)
        if rest or not big_blind:
            raise UnreadLineError(f"{quoted(self.text)} is no amount of chips at these blinds.")
        return chips


def take_figure(cursor: Cursor, parted_by_spaces: bool = True) -> Figure | None:
    start = cursor.at
    if not cursor.peek().is_figure:
        if (note := cursor.take(known.NOTES)) is not None:
            return Figure(note * UNIT, cursor.typed(start, cursor.at))
        if not cursor.mark(_SIGNS):
            cursor.take(known.MONEY)
    digits = _digits(cursor)
    if not digits:
        cursor.at = start
        return None
    while parted_by_spaces and _is_thousands(cursor, digits):
        digits += f" {cursor.peek().text}"
        cursor.at += 1
    scale, rounded_to = cursor.peek().word, 0
    if scale in _SCALES and not cursor.peek().gap:
        cursor.at += 1
        rounded_to = _SCALES[scale] * UNIT // 10 ** len(digits.partition(".")[2])
        digits += scale
    in_big_blinds = cursor.tokens[start].is_figure and _takes_big_blinds(cursor)
    if not cursor.peek(1).is_figure or cursor.peek(1).gap:
        if not cursor.mark(_SIGNS):
            cursor.take(known.MONEY)
    return Figure(typed_amount(digits), cursor.typed(start, cursor.at), in_big_blinds, rounded_to)


def _digits(cursor: Cursor) -> str:
    token, following = cursor.peek(), cursor.peek(1)
    if not token.is_figure:
        return ""
    if following.is_word and not following.gap:
        if following.word not in _UNITS or cursor.word_end(cursor.at) > cursor.at + 2:
            return ""
    if following.text == "%":
        return ""
    cursor.at += 1
    return token.text


def _is_thousands(cursor: Cursor, digits: str) -> bool:
    """Some people part the thousands with a space."""
    token, following = cursor.peek(), cursor.peek(1)
    if not token.is_figure or token.gap != " " or not (following.gap or following.is_mark):
        return False
    first, whole = digits.partition(" ")[0], token.text.replace(",", ".").partition(".")[0]
    if len(first) > 3 or not first.isdecimal() or len(whole) != 3 or len(digits) > 20:
        return False
    return cursor.spaces_part_figures or whole.startswith("0")


def _takes_big_blinds(cursor: Cursor) -> bool:
    """In `BTN opens 3 BB calls` the last two words are the next action."""
    start, apart = cursor.at, bool(cursor.peek().gap)
    if not cursor.take(known.BIG_BLINDS):
        return False
    if apart and cursor.at == start + 1 and cursor.tokens[start].word == "bb":
        verb = cursor.meaning_ahead(known.VERBS)
        acts = verb not in (None, known.Act.TIME) and not cursor.sees(known.ALL_IN)
        if (acts and not cursor.sees(known.EFFECTIVE)) or cursor.sees(known.ANTES):
            cursor.at = start
            return False
    return True


def take_cents(cursor: Cursor) -> Figure | None:
    """`50c`, `20p` and `75 cents`. `5c` alone would be a card."""
    token, unit = cursor.peek(), cursor.peek(1)
    if not token.text.isdecimal() or len(token.text) > 2 or unit.word not in _CENTS:
        return None
    if (unit.gap and len(unit.word) == 1) or cursor.word_end(cursor.at + 1) > cursor.at + 2:
        return None
    cursor.at += 2
    return Figure(int(token.text), cursor.typed(cursor.at - 2, cursor.at))


def take_figure_in_words(cursor: Cursor) -> Figure | None:
    """`twenty-five`, `fifteen hundred`, `two thousand five hundred`."""
    start, total = cursor.at, 0
    while (part := _under_a_hundred(cursor)) is not None:
        scale = cursor.take(known.SCALES)
        if scale is None and total == 0 and cursor.sees(known.NUMBERS):
            cursor.take(known.NUMBERS)
            said = quoted(cursor.typed(start, cursor.at))
            raise UnreadLineError(f"{said} may be more than one amount. Write it in figures.")
        if scale is None:
            total += part
            break
        total = (total + part) * scale if total < scale else total + part * scale
        while (larger := cursor.take(known.SCALES)) is not None:
            total *= larger
        if cursor.peek().word == "and" and cursor.peek(1).word in known.NUMBERS.meanings:
            cursor.at += 1
    if not total:
        return None
    in_big_blinds = _takes_big_blinds(cursor)
    cursor.take(known.MONEY)
    return Figure(typed_amount(str(total)), cursor.typed(start, cursor.at), in_big_blinds)


def _under_a_hundred(cursor: Cursor) -> int | None:
    if cursor.sees(known.SCALES):
        return 1
    number = cursor.take(known.NUMBERS)
    if number is not None and number >= 20 and (cursor.meaning_ahead(known.NUMBERS) or 10) < 10:
        number += cursor.take(known.NUMBERS) or 0
    return number


def take_count(cursor: Cursor) -> int | None:
    if cursor.peek().word == "none":
        cursor.at += 1
        return 0
    count = cursor.whole_number()
    return cursor.take(known.NUMBERS) if count is None else count


class Share(NamedTuple):
    """A size such as `half pot` or `40%`, which is of the pot, or `3x`, which is of the bet."""

    ratio: Fraction
    of_the_pot: bool


def take_share(cursor: Cursor) -> Share | None:
    start = cursor.at
    first, second, third = cursor.peek(), cursor.peek(1), cursor.peek(2)
    if first.is_figure and second.text == "%":
        cursor.at += 2
        cursor.take(known.POT)
        return Share(Fraction(typed_amount(first.text), 100 * UNIT), True)
    if first.is_figure and second.word in ("x", "×") and not second.gap:
        if third.gap or third.is_mark:
            cursor.at += 2
            return Share(Fraction(typed_amount(first.text), UNIT), bool(cursor.take(known.POT)))
    if first.is_figure and second.text == "/" and third.is_figure:
        top, bottom = typed_amount(first.text), typed_amount(third.text)
        cursor.at += 3
        if (cursor.take(known.POT) and bottom) or 0 < top < bottom <= 5 * UNIT:
            return Share(Fraction(top, bottom), True)
    elif (ratio := cursor.take(known.SHARES)) is not None:
        if cursor.take(known.POT) or ratio < 1:
            return Share(ratio, True)
    cursor.at = start
    return None


def take_multiple(cursor: Cursor) -> Share | None:
    """`3x`, which can only be a raise."""
    share = take_share(cursor)
    return None if share is None or share.of_the_pot else share


def sees_a_figure(cursor: Cursor) -> bool:
    return comes_next(cursor, take_figure)
