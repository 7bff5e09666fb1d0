"""Cutting a typed line into statements, by the players and words that its table knows."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.from_memory import teller_of
from handaudit.parsers.formats.dealer_log.hand import SEAT
from handaudit.parsers.formats.dealer_log.keys import is_nameless
from handaudit.parsers.formats.dealer_log.phrases import match_phrase
from handaudit.parsers.formats.dealer_log.rewording import goes_on, reworded
from handaudit.parsers.formats.dealer_log.statements import (
    is_whole,
    out_of_cells,
    position_of,
    statements_in,
    with_apostrophes_of,
)
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_title
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS

_KEYWORD: Final = lazy_pattern(
    r"(bring[ -]?in|colou?r[ -]?up|[3-7](?:rd|th)(?= street)|[a-z]{1,12})(?: ?:|(?![a-z])) ?(.*)",
    re.IGNORECASE,
)
_SPELT_OUT: Final = {
    "bring in": "bring-in",
    "bringin": "bring-in",
    **{f"{color}{gap}up": "color up" for color in ("color", "colour") for gap in ("", " ", "-")},
    "payouts": "prizes",
    "3rd": "third",
    "4th": "fourth",
    "5th": "fifth",
    "6th": "sixth",
    "7th": "seventh",
}
_CARD: Final = r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]"
_CARDS_THEN_PLAY: Final = lazy_pattern(
    rf"((?:flop:?(?: ?{_CARD}){{3}}|(?:turn|river):? {_CARD})) (?!{_CARD}\b)([a-z].{{1,400}})",
    re.IGNORECASE,
)
_PRONOUN: Final = lazy_pattern(
    r"(?<=[,;] )(?:he |she |(?=(?:opens|raises|calls|bets|limps|shoves) ))", re.IGNORECASE
)
_WINS: Final = lazy_pattern(r"(?:wins|won|gets|takes|for) ", re.IGNORECASE)
_MARKS_OF_A_HEADING: Final = "*=- "


def cut(
    text: str,
    table: TableReading,
    told: bool,
    may_be_a_title: bool,
    also: Callable[[str], object] = lambda _: False,
) -> list[str]:
    """`also` knows a statement that a log does not."""
    name, _, words = text.partition(": ")
    if name.casefold() in table.known and is_whole(words):
        return [text]
    if (street := _CARDS_THEN_PLAY.fullmatch(text)) is not None:
        rest = cut(street[2], table, told, False, also)
        if _is_statement(table, rest[0], told) or reworded(rest[0], table):
            return [street[1], *rest]
    if text.replace(" ", "").isalnum() and " and " not in text and " then " not in text:
        return [text]
    names = table.players()
    text = out_of_cells(with_apostrophes_of(text, names), lambda cell: _opens_a_row(table, cell))
    if text[:1] in _MARKS_OF_A_HEADING and text[:1] == text[1:2] and not table.player_of(text):
        text = " ".join(re.sub(r"[*=-]{2,}", " ", text).split())
    text = _PRONOUN.sub(
        lambda match: _last_named(text[: match.start() - 2], table) or match[0], text
    )
    if not text or (may_be_a_title and not _is_statement(table, text, told)):
        return [text] if text else []

    def may_part(before: str, mark: str, rest: str) -> bool:
        """A line is cut where what follows could stand as a line of its own."""
        if re.search(r"(?i)\bfinish\w+ (?:in )?\w+(?: place)?$", before) and _WINS.match(rest):
            return False
        in_a_name = mark == " and " or (
            before[:5].lower() == "seat " and not table.split_name(before)
        )
        if table.is_player(before) or (in_a_name and ";" not in mark and is_nameless(rest)):
            return False
        loosely = reworded(rest, table) if not _is_cards(rest) or ";" in mark else []
        return bool(_is_statement(table, rest, told) or goes_on(rest) or loosely or also(rest))

    return [one for part in statements_in(text, may_part, names) for one in _freed(part, table)]


def _last_named(text: str, table: TableReading) -> str | None:
    """As in `folds to Ben, he calls`."""
    name = text[-220:].rpartition(" to ")[2]
    return f"{name} " if " to " in text and table.is_player(name) else None


def _is_cards(text: str) -> bool:
    return re.fullmatch(rf"(?i)(?:{_CARD}?[ ,\]]*)+", text) is not None


def _freed(text: str, table: TableReading) -> list[str]:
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


def _opens_a_row(table: TableReading, cell: str) -> bool:
    word = cell.partition(" ")[0].lower()
    if " " not in cell and (cell.isalpha() or word in TABLE_WORDS + HAND_WORDS):
        return True
    numbered = re.fullmatch(r"(?:seat|hand) #?\d{1,3}", cell.lower())
    return bool(numbered or cell.casefold() in table.known or position_of(cell))


def _is_statement(table: TableReading, text: str, told: bool) -> bool:
    if table.split_name(text) or match_table_phrase(text):
        return True
    word, rest = keyword_of(text)
    if word == "seat":
        return SEAT.fullmatch(rest) is not None
    ours = (
        word == "note" or word in HAND_WORDS or (word in TABLE_WORDS and not is_title(word, rest))
    )
    if ours and (rest or word in ("misdeal", "final")):
        return True
    return told and teller_of(text) is not None
