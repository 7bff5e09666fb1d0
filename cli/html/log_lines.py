"""A log's lines as a page may quote them: in words, with no ids and no markup."""

import csv
import re
from typing import Final

_FOR_PROGRAMS: Final = ("ohh", "phh")
_PLAYER: Final = re.compile(r'"([^"]*) @ [\w-]+"')
_HAND_ID: Final = re.compile(r" ?\(id: \w+\)")
_ID: Final = re.compile(r" @ [\w-]+")


def is_prose(form: str, text: str) -> bool:
    """Whether a hand's text was written for people to read."""
    is_json = form == "pokernow" and text.lstrip().startswith(("{", "["))
    is_xml = form == "ipoker" and text.lstrip().startswith("<")
    return form not in _FOR_PROGRAMS and not is_json and not is_xml


def in_words(form: str, line: str) -> str:
    """Of a row of PokerNow's, only the entry is wanted."""
    if form != "pokernow":
        return line
    delimiter = max(",;\t|", key=line[-45:].count)
    cells = next(csv.reader([" ".join(line.splitlines())], delimiter=delimiter), [])
    entry = max(cells, key=lambda cell: sum(map(str.isalpha, cell)), default="")
    return _ID.sub("", _HAND_ID.sub("", _PLAYER.sub(r"\1", entry))).strip("- ")
