"""A site's client can write its histories in the player's language. Those are not read."""

# Not compiled: it runs once a file.

import re
from typing import Final

IN_ENGLISH: Final = (
    "set the client to save its hand histories in English (in PokerStars: Settings, Playing "
    "History, Hand History, Language), and ask the site to send the earlier hands again"
)
_SEAT: Final = re.compile(r"(?m)^(?![Ss]eat)[^\W\d]{2,14} ?#?\d\d? ?[:：] ?.{1,100}\(.{0,12}\d")
_HEADING: Final = re.compile(r"(?m)^\*{2,3} ?[^\W\d].{1,60}\*\*")


def is_translated(text: str) -> bool:
    """It has a site's long hand number, and its seats and headings in other words."""
    marked = "**" in text and _HEADING.search(text) and re.search(r"\d{8}", text)
    return bool(marked) and len(_SEAT.findall(text)) > 1
