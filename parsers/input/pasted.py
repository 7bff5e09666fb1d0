"""A site's hands without the marks that an e-mail, a forum or a spreadsheet has put round them."""

import re
from typing import Final

_QUOTED_LINES: Final = re.compile(r"(?m)^>.*(?:\n>.*)*")
_QUOTED_SEAT: Final = re.compile(r"(?m)^>[> \xa0]{0,20}Seat[ +\xa0]\d")
_TAG: Final = "(?:code|quote|spoiler)"
_OPENING_TAGS: Final = re.compile(rf"(?im)^(?:\[{_TAG}(?:=[^\]\n]{{0,80}})?\]){{1,3}}(?=[\w#*]|$)")
_CLOSING_TAGS: Final = re.compile(rf"(?im)(?:\[/{_TAG}\]){{1,3}}$")
_CELL: Final = re.compile(r'(?m)^"((?:[^"\n]|"")*+)"$')


def unwrapped(text: str) -> str:
    """Each line keeps its number. A name may start with any of these marks, and keeps them."""
    # The search for one character is many times quicker than any other, and most files lack these.
    if ">" in text and "\n>" in text:
        text = _QUOTED_LINES.sub(_unquoted, text)
    if "[/" in text:
        text = _OPENING_TAGS.sub("", _CLOSING_TAGS.sub("", text))
    if '"' in text and ('\n"' in text or text.startswith('"')):
        # A spreadsheet puts quotes round each line that has a comma.
        text = _CELL.sub(lambda cell: cell[1].replace('""', '"'), text)
    return text


def _unquoted(lines: re.Match[str]) -> str:
    seat = _QUOTED_SEAT.search(lines[0])
    if seat is None:
        return lines[0]
    depth = seat[0].count(">")
    return re.sub(rf"(?m)^(?:>[ \xa0]?){{1,{depth}}}", "", lines[0])
