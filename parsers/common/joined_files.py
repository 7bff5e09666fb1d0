"""Where files were joined end to end, a hand may start in the last line of the one before."""

import re
from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern

_FIRST_WORDS: Final = lazy_pattern(
    r"\*{5} (?:\S{1,20} ){0,3}Hand History [Ff]or Game |#Game No : \d|Game #\d{1,20} starts\."
    r"|Game started at: |GAME #\d|Winamax Poker - |(?:Game )?Hand #\d{1,20} - "
    r"|(?:PokerStars|CoinPoker|SwCPoker|Ignition|Bovada|Bodog)(?:[. ]\w{2,9}){0,2} (?:Hand|Game) #"
    r"|Poker Hand #[A-Z]{2}\d"
)
_SEAT: Final = lazy_pattern(r"(?m)^\0?Seat \d{1,2}: [^\n]{1,100}\( ?[^\s\d(]{0,3}\d")
_LONGEST_LINE: Final = 500
_TO_THE_SEATS: Final = 1_500


def starts_in_mid_line(text: str, at: int) -> bool:
    """Whether the header at this place is stuck to a line of play, and has seats below it."""
    before = text[max(0, at - _LONGEST_LINE) : at].rpartition("\n")[2]
    # A longer brand, such as `SupremaPoker`, has only capitalised words.
    is_of_play = " " in before and re.search(r"\d| [a-z]", before) is not None
    if not is_of_play or before.endswith(" ") or ' said, "' in before:
        return False
    has_seats = len(_SEAT.findall(text, at, at + _TO_THE_SEATS)) > 1
    return has_seats and _FIRST_WORDS.match(text, at) is not None


def start_of_another_site(text: str) -> int:
    """Where the first such hand starts after this text's first line, or else 0."""
    for header in _FIRST_WORDS.finditer(text, text.find("\n") + 1):
        if starts_in_mid_line(text, header.start()):
            return header.start()
    return 0
