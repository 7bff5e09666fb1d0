"""Cutting a typed line into statements, by the players and words that its table knows."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.parsers.formats.dealer_log.from_memory import teller_of
from handaudit.parsers.formats.dealer_log.hand import SEAT
from handaudit.parsers.formats.dealer_log.phrases import match_phrase
from handaudit.parsers.formats.dealer_log.rewording import goes_on, is_nameless, reworded
from handaudit.parsers.formats.dealer_log.statements import (
    out_of_cells,
    position_of,
    statements_in,
    with_apostrophes_of,
)
from handaudit.parsers.formats.dealer_log.table import Table
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_title
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS

_KEYWORD: Final = re.compile(
    r"(bring[ -]?in|[3-7](?:rd|th)(?= street)|[a-z]{1,12})(?: ?:|(?![a-z])) ?(.*)", re.IGNORECASE
)
_SPELT_OUT: Final = {
    "bring in": "bring-in",
    "bringin": "bring-in",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "6th": "sixth",
    "7th": "seventh",
}
_MARKS_OF_A_HEADING: Final = "*=- "


def cut(
    text: str,
    table: Table,
    told: bool,
    may_be_a_title: bool,
    also: Callable[[str], object] = lambda _: False,
) -> list[str]:
    """`also` knows a statement that a log does not."""
    if text.replace(" ", "").isalnum() and " and " not in text and " then " not in text:
        return [text]
    names = table.players()
    text = out_of_cells(with_apostrophes_of(text, names), lambda cell: _opens_a_row(table, cell))
    if text[:1] in _MARKS_OF_A_HEADING and text[:1] == text[1:2] and not table.player_of(text):
        text = " ".join(re.sub(r"[*=-]{2,}", " ", text).split())
    if not text or (may_be_a_title and not _is_statement(table, text, told)):
        return [text] * bool(text)

    def may_part(before: str, mark: str, rest: str) -> bool:
        """A line is cut where what follows could stand as a line of its own."""
        if table.is_player(before) or (mark == " and " and is_nameless(rest)):
            return False
        loosely = reworded(rest, table) if not _is_cards(rest) or ";" in mark else []
        return bool(_is_statement(table, rest, told) or goes_on(rest) or loosely or also(rest))

    return [one for part in statements_in(text, may_part, names) for one in _freed(part, table)]


def _is_cards(text: str) -> bool:
    return re.fullmatch(r"(?i)(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]?[ ,\]]*)+", text) is not None


def _freed(text: str, table: Table) -> list[str]:
    """So that a statement is not blamed for the unreadable one behind it."""

    def reads(piece: str) -> bool:
        named = table.split_name(piece)
        return bool(match_phrase(named[1]) if named else match_table_phrase(piece))

    first, _, rest = text.partition(", ")
    if len(text) < 500 and rest[:1].isalpha() and reads(first) and not reads(text):
        return [first, *_freed(rest, table)]
    return [text]


def keyword_of(text: str) -> tuple[str, str]:
    keyword = _KEYWORD.fullmatch(text)
    word, rest = (keyword[1].lower(), keyword[2]) if keyword else ("", text)
    return _SPELT_OUT.get(word, word), rest


def _opens_a_row(table: Table, cell: str) -> bool:
    word = cell.partition(" ")[0].lower()
    if " " not in cell and (cell.isalpha() or word in (*TABLE_WORDS, *HAND_WORDS)):
        return True
    numbered = re.fullmatch(r"(?:seat|hand) #?\d{1,3}", cell.lower())
    return bool(numbered or cell.casefold() in table.known or position_of(cell))


def _is_statement(table: Table, text: str, told: bool) -> bool:
    if table.split_name(text) or match_table_phrase(text):
        return True
    word, rest = keyword_of(text)
    if word == "seat":
        return SEAT.fullmatch(rest) is not None
    ours = word in (*HAND_WORDS, "note") or (word in TABLE_WORDS and not is_title(word, rest))
    if ours and (rest or word in ("misdeal", "final")):
        return True
    return told and teller_of(text) is not None
