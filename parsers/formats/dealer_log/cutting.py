"""Cutting a typed line into statements, by the players and words that its table knows."""

import re
from typing import Final

from handaudit.parsers.formats.dealer_log.from_memory import teller_of
from handaudit.parsers.formats.dealer_log.hand import SEAT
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


def cut(text: str, table: Table, told: bool, may_be_a_title: bool) -> list[str]:
    if text.replace(" ", "").isalnum():
        return [text]
    names = table.players()
    text = out_of_cells(with_apostrophes_of(text, names), lambda cell: _opens_a_row(table, cell))
    if text[:1] in _MARKS_OF_A_HEADING and text[:1] == text[1:2] and not table.player_of(text):
        text = " ".join(re.sub(r"[*=-]{2,}", " ", text).split())
    if not text or (may_be_a_title and not _is_statement(table, text, told)):
        return [text] * bool(text)
    split = match_table_phrase(text) if " and " in text and ", " in text else None
    if split is not None and _are_players(table, split[0][1]):
        return [text]
    return statements_in(text, lambda piece: _is_statement(table, piece, told), names)


def keyword_of(text: str) -> tuple[str, str]:
    keyword = _KEYWORD.fullmatch(text)
    word, rest = (keyword[1].lower(), keyword[2]) if keyword else ("", text)
    return _SPELT_OUT.get(word, word), rest


def _are_players(table: Table, text: str | None) -> bool:
    names = re.split(", (?:and )?| and ", text or "?")
    return all(name.casefold() in table.known for name in names)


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
