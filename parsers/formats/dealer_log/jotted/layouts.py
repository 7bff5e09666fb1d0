"""The layouts that a jotted hand comes in: Markdown, a forum's tags, a chat, a sheet or a table.

Each line stays on its own line number, so that a finding can point at it.
"""

import csv
import re
from typing import Final

from handaudit.parsers import limits
from handaudit.parsers.common.lazy_patterns import lazy_pattern

_STAKES: Final = lazy_pattern(r"\d[k$€£]? ?/ ?[$€£]?\.?\d")
_MARKUP: Final = lazy_pattern(r"(?i)[*`]+|>!|!<|\[/?(?:b|i|u|spoiler)\]|_+")
_SUIT_NAME: Final = lazy_pattern(r":(club|diamond|heart|spade)s?:")
_SEAT_MARK: Final = lazy_pattern(r"(?<![\w#])(?<![a-zA-Z]{3} )#(?=\d\d?\b)|^#(?=\d)")
_SEAT_NUMBER: Final = lazy_pattern(r"(?=\d\d?:? +[A-Za-z]{2})")
_STAMP: Final = lazy_pattern(
    r"\[?(?:\d\d?[/.]\d\d?[/.]\d{2,4},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[APap][Mm])?\]? +(?:- )?"
)
_SENDER: Final = lazy_pattern(r"[^\s:]{1,30}: ")
_SENT_STREET: Final = lazy_pattern(r"(?i)[^\s:]{1,30}: (?:flop|turn|river)\b")
_TITLES: Final = lazy_pattern(r"(?i)[a-z' .]{2,20}")
_STREETS: Final = ("pre", "preflop", "pre-flop", "flop", "turn", "river", "board", "action")
_MANY_LINES: Final = 4


def plain_lines(lines: list[str]) -> list[str]:
    if any(len(line) > limits.LINE for line in lines):
        return lines
    has_one_heading = sum(_STAKES.search(line) is not None for line in lines) == 1
    lines = [_without_markup(line, has_one_heading) for line in _with_titles_in_the_row(lines)]
    return _with_seats_named(_without_stamps(lines))


def _without_markup(line: str, has_one_heading: bool) -> str:
    """`#` starts a comment, but not where it marks a seat, a heading, or the only stakes."""
    has_the_stakes = has_one_heading and _STAKES.search(line) is not None
    if line.startswith("##") or (line.startswith("# ") and has_the_stakes):
        line = line.lstrip("#")
    line = _SEAT_MARK.sub("seat ", _MARKUP.sub(" ", line))
    return _SUIT_NAME.sub(lambda suit: suit[1][0], line).replace("=", ": ").strip()


def _without_stamps(lines: list[str]) -> list[str]:
    """Most lines may start with a time, and then with the name of the one who sent them all."""
    stamps = [_STAMP.match(line) for line in lines]
    if sum(stamp is not None for stamp in stamps) >= _MANY_LINES:
        lines = [_STAMP.sub("", line, 1) if _STAMP.match(line) else line for line in lines]
    elif not any(_SENT_STREET.match(line) for line in lines):
        return lines
    senders = {sender and sender[0] for sender in map(_SENDER.match, filter(None, lines))}
    if len(senders) > 1 or None in senders:
        return lines
    return [line.partition(": ")[2] for line in lines]


def _with_seats_named(lines: list[str]) -> list[str]:
    """On a dealer's sheet, most lines start with a seat's number."""
    numbered = [_SEAT_NUMBER.match(line) is not None for line in lines]
    if sum(numbered) < max(_MANY_LINES, len(lines) // 2):
        return lines
    return [f"seat {line}" if seat else line for line, seat in zip(lines, numbered, strict=True)]


def _with_titles_in_the_row(lines: list[str]) -> list[str]:
    """A hand may be one row of a spreadsheet, under the titles of its columns."""
    rows = [at for at, line in enumerate(lines) if re.search(r"\w", line)]
    if len(rows) != 2:
        return lines
    delimiter = max("\t|,;", key=lines[rows[0]].count)
    titles, cells = (_cells(lines[at], delimiter) for at in rows)
    if sum(title.strip().casefold() in _STREETS for title in titles) < 2:
        return lines
    if len(titles) < max(_MANY_LINES, len(cells)) or not all(map(_TITLES.fullmatch, titles)):
        return lines
    fields = [
        f"{title}: {cell}" for title, cell in zip(titles, cells, strict=False) if cell.strip()
    ]
    return ["; ".join(fields) if at == rows[1] else "" for at in range(len(lines))]


def _cells(row: str, delimiter: str) -> list[str]:
    return next(csv.reader([row.replace("\r", " ").strip("| ")], delimiter=delimiter), [])
