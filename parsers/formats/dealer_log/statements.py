"""From a line as it is typed to the statements on it."""

import csv
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Final

from handaudit.engine.core.money import format_machine
from handaudit.engine.floor.places import PLACES
from handaudit.engine.record.spoken import NEXT
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError

_POSITIONS: Final = {
    **{place.lower(): place for place in PLACES},
    "utg1": "UTG+1",
    "utg2": "UTG+2",
    "under the gun": "UTG",
    "lojack": "LJ",
    "hijack": "HJ",
    "cutoff": "CO",
    "cut-off": "CO",
    "button": "BTN",
    "bu": "BTN",
    "small blind": "SB",
    "big blind": "BB",
    "next": NEXT,
}
_FIRST_CELL: Final = lazy_pattern(r'"?([^",;]{0,200}?)"?([,;])(?! )')
_BREAK: Final = lazy_pattern(r"( ?; ?|, (?:and |then )?|: |\. | then | and | [/-] )")
_IN_BIG_BLINDS: Final = lazy_pattern(
    r"(?<![\d.,])(\d{1,6}(?:\.\d{1,2})?) ?(?:bbs?|big blinds)\b", re.IGNORECASE
)
_LONGEST: Final = 500
_APOSTROPHE: Final = "['’‘ʼ`]"
_KEPT_WHOLE: Final = lazy_pattern(
    r"(?:note|table|dealer|tournament|floor|ruling|(?:level|prizes|entry)(?=\W+\d))\b",
    re.IGNORECASE,
)
_COLUMN_TITLES: Final = lazy_pattern(r"(?:player|name|who)[,; ]+action\b", re.IGNORECASE)


def position_of(text: str) -> str | None:
    return _POSITIONS.get(text.lower().removeprefix("the "))


def out_of_cells(text: str, opens_a_row: Callable[[str], bool]) -> str:
    """A spreadsheet's row as a line. Its first cell tells it from a line that has commas."""
    if _COLUMN_TITLES.match(text):
        return ""
    first = _FIRST_CELL.match(text)
    if first is not None and (text[0] in '",;' or opens_a_row(first[1])):
        text = " ".join(" ".join(next(csv.reader([text], delimiter=first[2]))).split())
    elif len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    return "" if text.startswith("#") and first else text.rstrip(",; ")


@lru_cache(maxsize=1 << 14)
def is_whole(words: str) -> bool:
    return len(words) < 60 and not _BREAK.search(words) and not re.search(_APOSTROPHE, words)


def statements_in(
    text: str, may_part: Callable[[str, str, str], bool], names: list[str]
) -> list[str]:
    """`may_part` is given the piece before a break, the break, and what follows it."""
    pieces = _BREAK.split(text)
    if (
        len(pieces) == 1
        or (_KEPT_WHOLE.match(text) and ";" not in text)
        or text[:4].lower() == "note"
    ):
        return [text]
    folded = text.casefold()
    if any(_BREAK.search(name) and name.casefold() in folded for name in names):
        return [text]
    statements, rest = [], ""
    # From the right, as `Ann: bets 5, all-in` is a statement only once it is put together.
    for at in range(len(pieces) - 1, 0, -2):
        rest = pieces[at] + rest
        before = pieces[at - 2]
        fits = len(rest) < _LONGEST and (pieces[at - 1] != ": " or _is_heading(before))
        if fits and may_part(before, pieces[at - 1], rest):
            statements.append(rest)
            rest = ""
        else:
            rest = pieces[at - 1] + rest
    return [pieces[0] + rest, *reversed(statements)]


def _is_heading(text: str) -> bool:
    return bool(
        re.match(r"(?i)(?:pre-?flop|pre|show ?down)$|(?:flop|turn|river|board|hand) ", text)
    )


def in_chips(words: str, big_blind: int) -> str:
    """With any amount in big blinds worked out."""

    def chips(match: re.Match[str]) -> str:
        amount = Decimal(match[1]) * big_blind
        if not big_blind or amount != int(amount):
            raise UnreadLineError(f"`{match[0]}` is no amount of chips at these blinds.")
        return format_machine(int(amount))

    return _IN_BIG_BLINDS.sub(chips, words)


def with_apostrophes_of(text: str, names: list[str]) -> str:
    """Each name as it was first typed, however its apostrophe is curled here."""
    for name in names if re.search(_APOSTROPHE, text) else []:
        parts = re.split(_APOSTROPHE, name)
        if len(parts) > 1 and name.casefold() not in text.casefold():
            twins = [other for other in names if re.split(_APOSTROPHE, other) == parts]
            if len(twins) == 1:
                pattern = _APOSTROPHE.join(map(re.escape, parts))
                text = re.sub(pattern, name.replace("\\", "\\\\"), text, flags=re.IGNORECASE)
    return text
