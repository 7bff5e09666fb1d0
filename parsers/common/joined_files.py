"""Where files were joined end to end, a hand may start in the last line of the one before."""

import re
from typing import Final

from handaudit.parsers.common import first_words
from handaudit.parsers.common.lazy_patterns import lazy_pattern

# Every site lists its first seats within this many lines of its header, blank ones included.
LINES_TO_THE_SEATS: Final = 20
_LONGEST_LINE: Final = 500
_HEADER: Final = lazy_pattern(first_words.OF_ANY_SITE)
_LAST_PREAMBLE: Final = lazy_pattern(
    rf"(?<=[^\n\0\ufeff])[\0\ufeff]?{first_words.PARTYPOKER_PREAMBLE}\Z"
)
_COMMON_WORD: Final = lazy_pattern(r"(?i)(?:Poker|Game|Hand)\s")
_START_OF_A_BRAND: Final = lazy_pattern(rf"(?!.*\d){first_words.BRAND} ?")
_DATE: Final = lazy_pattern(r" - [^\n]{0,40}\d[/-]\d\d?[/-]\d")
_SEAT_AND_STACK: Final = re.compile(
    r"\0?Seat[ +]\d{1,6}(?: \[ME\])?: (?!.* (?:collected|won|showed|mucked|folded)\b)"
    r"(?:.*\( ?[^\s\d(]{0,3}\d|\S{1,24} in chips)"
)


def seats_among(lines: list[str]) -> list[int]:
    """The places of the lines that give a seat with its stack, as a summary's do not."""
    return [
        at
        for at, line in enumerate(lines)
        if "Seat" in line and _SEAT_AND_STACK.match(line.strip()[:_LONGEST_LINE])
    ]


def has_words(line: str) -> bool:
    """Whether it has more than the marks that a reply or a site's client puts before a line."""
    return bool(line.replace(">", "").replace("\0", "").replace("\ufeff", "").strip())


def starts_in_mid_line(text: str, at: int) -> bool:
    """Whether a hand starts at this header, which has other text before it on its line."""
    before = _line_before(text, at)
    if not has_words(before) or before.endswith("\ufeff"):
        return True
    header = _HEADER.match(text, at)
    if header is None or ' said, "' in before:
        return False
    if _COMMON_WORD.match(text, at) and _START_OF_A_BRAND.fullmatch(before):
        return False
    below = text[header.end() : header.end() + LINES_TO_THE_SEATS * _LONGEST_LINE]
    lines = below.split("\n", LINES_TO_THE_SEATS)[:LINES_TO_THE_SEATS]
    may_be_chat = before.endswith(" ") and not before.startswith("Seat ")
    # A hand that was cancelled may have no seats.
    if not may_be_chat and _DATE.search(header[0] + lines[0]):
        return True
    seats = seats_among(lines)
    # Below a header that is only quoted in chat, the first seats are the next hand's.
    return len(seats) > 1 and _HEADER.search("\n".join(lines[1 : seats[0]])) is None


def start_of_another_file(text: str) -> int:
    """Where one starts in mid-line after the first line of this hand's text, or else 0."""
    second_line = text.find("\n") + 1
    for header in _HEADER.finditer(text, second_line):
        at = header.start()
        if has_words(_line_before(text, at)) and starts_in_mid_line(text, at):
            return at
    end = len(without_a_preamble(text))
    return end if second_line <= end < len(text) else 0


def without_a_preamble(text: str) -> str:
    """A text that is cut at partypoker's header may end with the lines that go above it."""
    preamble = _LAST_PREAMBLE.search(text, max(0, len(text) - _LONGEST_LINE))
    return text if preamble is None else text[: preamble.start()]


def _line_before(text: str, at: int) -> str:
    return text[max(0, at - _LONGEST_LINE) : at].rpartition("\n")[2]
