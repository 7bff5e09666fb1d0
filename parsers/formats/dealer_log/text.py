"""Telling a dealer log from other text, and its facts from its title and comments."""

import re
import unicodedata
from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.house_rules import PRESETS, STANDARD
from handaudit.engine.core.wording import nearest
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.from_memory import is_a_story, is_told
from handaudit.parsers.formats.dealer_log.settings import OF_A_TOURNAMENT, SETTINGS, Settings

TABLE_WORDS: Final = (*SETTINGS, "rules", "table", "hand")
_HAND_LINE: Final = lazy_pattern(
    r"^[^\S\n]{0,40}hand(?:[^\S\n]|[:#,;]){0,40}[a-z]{0,4}\d", re.IGNORECASE | re.MULTILINE
)
_OWN_LINE: Final = lazy_pattern(
    r"^[^\S\n]{0,40}(?:game[^\n]{0,80}\d[^\n]{0,3}/|seat[ \t:,;]{1,40}\d)",
    re.IGNORECASE | re.MULTILINE,
)
_ONLY_OURS: Final = lazy_pattern(
    r"^[^\S\n]{0,40}(?:game\W{1,9}(?!#|no\b\W{1,3}\d|id\b|hand\b|started\b|stats\b)"
    r"[^\n#]{0,80}\d ?/"
    r"|hand[^\w\n]{0,40}(?:no\.? ?)?[a-z]{0,4}\d{1,6}(?!\d)[^\n#]{0,24}(?:#.*)?$)",
    re.IGNORECASE | re.MULTILINE,
)
_SETTING_IN_A_TITLE: Final = {
    "variant": r"buying[ _-]the[ _-]river",
    "ante": r"\bantes? (?:of )?\W?\d|\d ante\b",
    "rules": r"\b(?:tda|wsop)\b",
}
_BLANKS: Final = str.maketrans("–—‑", "---", "\ufeff\u200b")


def detect(head: str) -> bool:
    """Sites have seats and hand numbers too, but none has a line of just `hand 12`, or `game`."""
    if "```" in head:
        return False
    if is_told(head) and is_a_story(head):
        return True
    head = head.replace('"', "")
    if not _ONLY_OURS.search(head):
        return False
    own = len(_OWN_LINE.findall(head))
    return own > 1 or bool(
        _HAND_LINE.search(head) and (own or re.search(r"(?i) (folds?|calls?)\b", head))
    )


def tidy(line: str, players: set[str]) -> str:
    """The line without its comment, in single spaces. A player's name may start with `#`."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", line).translate(_BLANKS)
    if "  " in line or not line.isprintable():
        line = " ".join(line.split())
    line = line.strip()
    if "#" not in line:
        return line
    if line.startswith("#") and line.partition(":")[0].casefold() not in players:
        return ""
    return f"{line} ".partition(" # ")[0].strip()


def is_title(word: str, rest: str) -> bool:
    """Above the first setting anything goes, unless it looks like a setting gone wrong."""
    meant = nearest(word, (*TABLE_WORDS, "seat"), 0.74)
    if meant is None or (meant == "dealer" and rest.lower().startswith(("log", "'s"))):
        return True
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
    return not re.search(r"\d ?/" if meant == "game" else r"\d", rest)


def setting_in_title(title: str, settings: Settings) -> str | None:
    """The keyword of a setting that a title seems to ask for, and that is not in force."""
    lacking = {
        "variant": settings.variant is None,
        "ante": not settings.stakes.ante,
        "rules": settings.rules is STANDARD,
    }
    named = [word for word, mark in _SETTING_IN_A_TITLE.items() if re.search(mark, title.lower())]
    return next((word for word in named if lacking[word]), None)
