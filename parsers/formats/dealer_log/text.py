"""Telling a dealer log from other text, and its facts from its title and comments."""

import csv
import re
import unicodedata
from itertools import islice
from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.house_rules import PRESETS, STANDARD
from handaudit.engine.core.wording import nearest
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.people import with_its_apostrophe
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.settings import OF_A_TOURNAMENT, SETTINGS, Settings

TABLE_WORDS: Final = (*SETTINGS, "table", "hand")
_HAND_LINE: Final = lazy_pattern(
    r"^[^\S\n]{0,40}hand(?:[^\S\n]|[:#,;]){0,40}[a-z]{0,4}\d", re.IGNORECASE | re.MULTILINE
)
_OWN_LINE: Final = lazy_pattern(
    r"^[^\S\n]{0,40}(?:game[^\n]{0,80}(?:\d[^\n]{0,3}/|spread)|seat[ \t:,;]{1,40}\d)",
    re.IGNORECASE | re.MULTILINE,
)
_ONLY_OURS: Final = lazy_pattern(
    r"^[^\S\n]{0,40}(?:game\W{1,9}(?!#|no\b\W{1,3}\d|id\b|hand\b|started\b|stats\b)"
    r"[^\n#]{0,80}(?:\d ?/|spread[ -]?limit)"
    r"|hand[^\w\n]{0,40}(?:no\.? ?)?[a-z]{0,4}\d{1,6}(?!\d)[^\n#]{0,24}(?:#.*)?$)",
    re.IGNORECASE | re.MULTILINE,
)
_STAMP: Final = lazy_pattern(
    r"(?im)^(?![^\w\n]{0,9}(?:# |date\b|note\b))[^\n]{0,200}?"
    r"(?:\d{8}(?<!000)(?!\d)|\d[/.-]\d{2,4}[ T,-]{1,3}\d\d?:\d\d:\d\d)"
)
_BARE_HAND_LINE: Final = lazy_pattern(r"(?im)^\W{0,9}hand[ \t,;]{1,9}\d")
_MONTH: Final = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
_SETTING_IN_A_TITLE: Final = {
    "variant": r"buying[ _-]the[ _-]river",
    "ante": r"\bantes? (?:of )?\W?\d|\d ante\b",
    "rules": r"\b(?:tda|wsop)\b",
    "date": rf"\d{{4}}-\d\d?-\d|\d/\d\d?/20\d\d\b|\d(?:st|nd|rd|th)? (?:of )?{_MONTH}|{_MONTH} \d",
}
_MOST_LINES_JOTTED: Final = 80
_OPENING: Final = 1_000
_ENTERING: Final = lazy_pattern(r"(?im)^ {0,9}entry\W{1,3}\d")
_SEATING: Final = lazy_pattern(r"(?im)(?:^|[;,] )\W{0,9}seat\W{1,9}\d+\W|(?:buys?|bought)[ -]?in")
_PLACED: Final = lazy_pattern(r"(?im)^seat [^\n]{1,80}\d \((?:button|btn|dealer)\)$")
_BUYING_IN: Final = lazy_pattern(r"(?im)^[^\n/]{1,40} buys in (?:for )?\W?\d")
_BUTTON_LINE: Final = lazy_pattern(r"(?m)^button \d+$")
_GAME_LINE: Final = lazy_pattern(r"(?im)(?:^|; )\W{0,9}game\b")
_ANY_HAND_LINE: Final = lazy_pattern(
    r"(?im)(?:^|; )\W{0,9}hand\b(?![ -]for[ -]hand)(?![^\w\n]{1,3}[2-9tjqka]{1,2}[a-z♣♦♥♠])"
)
_FIRST_CELL: Final = lazy_pattern(r'"?([^",;]{0,200}?)"?([,;])(?! )')
_BLANKS: Final = str.maketrans("–—‑", "---", "\ufeff\u200b")


def is_found(pattern: re.Pattern[str], text: str, word: str) -> bool:
    """A search is slow, so it is first tried at a line that starts with its usual word."""
    return bool(pattern.match(text, text.find(f"\n{word} ") + 1) or pattern.search(text))


def is_jotted(text: str) -> bool:
    """It is one short hand, and has no `game` line with seats or buy-ins under it."""
    if text.count("\n") >= _MOST_LINES_JOTTED:
        return False
    has_lost_its_game = "/" not in text and _BUTTON_LINE.search(text)
    is_placed = "(" in text and _PLACED.search(text)
    is_a_logs = (is_found(_GAME_LINE, text, "game") and not is_placed) or has_lost_its_game
    if (is_a_logs and is_found(_SEATING, text, "seat")) or len(_ANY_HAND_LINE.findall(text)) > 1:
        return False
    return not (_ENTERING.search(text) or _BUYING_IN.search(text))


def has_hand_line(text: str) -> bool:
    return is_found(_ANY_HAND_LINE, text, "hand")


def is_a_log(head: str) -> bool:
    """Sites have seats and hand numbers too, but none has a line of just `hand 12`, or `game`."""
    head = head.replace('"', "")
    if not _ONLY_OURS.search(head):
        return False
    own = len(list(islice(_OWN_LINE.finditer(head), 2)))
    return own > 1 or bool(
        _HAND_LINE.search(head) and (own or re.search(r"(?i) (folds?|calls?)\b", head))
    )


def has_a_sites_stamp(head: str) -> bool:
    """It opens with a serial number or a date to the second, and has no line such as `hand 12`."""
    return _STAMP.search(head[:_OPENING]) is not None and not _BARE_HAND_LINE.search(head)


def tidy(line: str, players: set[str]) -> str:
    """The line without its comment, in single spaces. A player's name may start with `#`."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", line).translate(_BLANKS)
    if "  " in line or not line.isprintable():
        line = " ".join(line.split())
    line = line.strip()
    if line.startswith("```") and " " not in line:
        return ""
    if "#" not in line:
        return line
    if line.startswith("#") and line.partition(":")[0].casefold() not in players:
        return ""
    return f"{line} ".partition(" # ")[0].strip()


def out_of_cells(text: str, players: set[str]) -> str:
    """A spreadsheet's row as a line. Its first cell tells it from a line that has commas."""
    first = _FIRST_CELL.match(text) if "," in text or ";" in text else None
    if first is not None and text.partition(": ")[0].casefold() in players:
        return text
    if first is not None and (text[0] in '",;' or _opens_a_row(first[1], players)):
        text = " ".join(" ".join(next(csv.reader([text], delimiter=first[2]))).split())
        return "" if text.startswith("#") else text
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def _opens_a_row(cell: str, players: set[str]) -> bool:
    cursor = Cursor(cell)
    if cursor.take(known.POSITIONS) is None and cursor.word("seat", "hand"):
        cursor.mark("#")
        cursor.whole_number()
    is_a_word = cell.isalpha() or cell.lower() in TABLE_WORDS
    return (
        is_a_word
        or with_its_apostrophe(cell.casefold(), players) in players
        or (cursor.at > 0 and cursor.at_the_end())
    )


def keyword_of(text: str) -> tuple[str, str]:
    """The first word of a statement, as it is usually spelt, and the rest."""
    cursor = Cursor(text)
    word = cursor.take(known.KEYWORDS)
    if word in (None, "folds") or (word == "button" and cursor.tokens[0].word != "button"):
        word = cursor.tokens[0].word if cursor.tokens and cursor.tokens[0].is_word else ""
        cursor.at = 1 if word else 0
    cursor.mark(":")
    return word or "", cursor.typed(cursor.at, len(cursor.tokens))


def is_title(word: str, rest: str) -> bool:
    """Above the first setting anything goes, unless it looks like a setting gone wrong."""
    meant = word if word in TABLE_WORDS else nearest(word, (*TABLE_WORDS, "seat"), 0.74)
    if meant is None or (meant == "dealer" and rest.lower().startswith(("log", "'s"))):
        return True
    if meant == "cap":
        return meant != word or not re.fullmatch(r"(?i)none|\W?[\d.,]+ ?(?:k|bbs?)?", rest)
    if meant == "folds":
        return nearest(rest, ["implied"]) is None
    if meant == "zone":
        return meant != word or not re.search(r"/|^[A-Z]{2,3}\b", rest)
    if meant in ("table", "dealer", "currency", "tournament"):
        return meant != word
    if meant in ("variant", "rules", "carry"):
        return (
            meant != word
            and nearest(rest, (BUYING_THE_RIVER, *PRESETS)) is None
            and "." not in rest
        )
    if meant in OF_A_TOURNAMENT:
        shape = {"level": r"\d ?/", "entry": r"\d.* for \d"}.get(meant, r"^(?:to )?\W?\d[\W\dks]*$")
        return not re.search(shape, rest)
    if meant == "hand":
        return not re.match(r"#?\d", rest) and bool(rest)
    return not re.search(r"\d ?/|(?i:spread)" if meant == "game" else r"\d", rest)


def setting_in_title(title: str, settings: Settings) -> str | None:
    """The keyword of a setting that a title seems to ask for, and that is not in force."""
    lacking = {
        "variant": settings.variant is None,
        "ante": not settings.stakes.ante,
        "rules": settings.rules is STANDARD,
        "date": settings.day is None,
    }
    named = [word for word, mark in _SETTING_IN_A_TITLE.items() if re.search(mark, title.lower())]
    return next((word for word in named if lacking[word]), None)
