"""Telling a log that has only buy-ins and cash-outs, and the lines that hosts put around them."""

import re
from contextlib import suppress
from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.dates import read_date
from handaudit.parsers.formats.dealer_log.sheets import Sheet, sheet_under
from handaudit.parsers.formats.dealer_log.text import is_found

_MONEY: Final = lazy_pattern(
    r"(?i)\b(?:(?:buys?|bought)(?:[ -]?in)?|in|out|cash(?:e[sd])?(?:[ -]?out)?|re-?buys?"
    r"|(?:leaves|left|ends|ended) with)(?: for| with)?[ \t:,;=\"]{0,9}[$€£]? ?\d"
)
_OF_A_HAND: Final = lazy_pattern(
    r"(?im)^\W{0,9}(?:hand\W{1,3}\d|seat\W{1,3}\d+\W+\w+\W+\d"
    r"|(?:entry|prizes)\W{1,3}\d|tournament )"
)
_PLAY: Final = lazy_pattern(
    r"(?im)^(?!\W*(?:#|note))[^\n#]{0,200}"
    r"\b(?:flop|folds?|calls|raises|checks|all-?in|all in(?! for)"
    r"|(?:is|goes|went|moves) all in|[2-9TJQKA][cdhs] ?[2-9TJQKA][cdhs])\b"
    # `Ana and Bo all in for 100` is two buy-ins, but one player cannot be "all".
    r"|^\W{0,9}(?!we |they |every|players )\w{1,30} all in for"
)
_BARE: Final = lazy_pattern(
    r"([^\W\d][^\d:,;+$€£]{0,40}?)" r"[ :,;=\t-]+[-+]?[$€£]?\d[\d., +/$€£-]{0,40}"
)
_DATE: Final = lazy_pattern(
    r"(?i)\b(?:\d{4}-\d\d?-\d\d?|\d\d?[/.]\d\d?[/.]\d{2,4}"
    r"|\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9},? \d{4}|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?,? \d{4})\b"
)
_SECTION: Final = lazy_pattern(
    r"(?i)\W{0,4}(?:(buy[ -]?ins?|re-?buys?|in)|cash[ -]?outs?|final (?:counts|stacks)|out)\W{0,9}"
)
_FIGURE_FIRST: Final = lazy_pattern(
    r"(?i)([^\d]{1,40}?[ :])([$€£]?\d[\d.,]{0,12}) in\b(?:[ ,/]{1,3}([$€£]?\d[\d.,]{0,12}) out)?"
)
_TIME_OR_BULLET: Final = lazy_pattern(r"(?i)^(?:\[?\d\d?:\d\d(?: ?[ap]m)?\]?|[-*•]) +")
_NO_STATEMENT: Final = lazy_pattern(r"(?i)game night\b|totals?\b")
_MOST_LINES_TRIED: Final = 400
_LONGEST_LINE: Final = 200


def _first_lines(text: str) -> list[str]:
    lines = (line.strip(" \r") for line in text.split("\n", _MOST_LINES_TRIED)[:_MOST_LINES_TRIED])
    return [line[:_LONGEST_LINE] for line in lines if line.strip() and not line.startswith("#")]


def is_of_counts(text: str) -> bool:
    """It has no play, and either a table of counts or many lines of money."""
    if is_found(_OF_A_HAND, text, "hand") or _PLAY.search(text):
        return False
    lines = _first_lines(text)
    money = [len(_MONEY.findall(line)) for line in lines]
    if sum(money) > 1 and 4 * (len(money) - money.count(0)) >= len(lines):
        return True
    sections = {found[1] is None for line in lines if (found := _SECTION.fullmatch(line))}
    if len(sections) == 2 or sum(1 for line in lines if _FIGURE_FIRST.fullmatch(line)) > 1:
        return True
    return any(sheet_under(line) is not None for line in lines[:20])


def why_ambiguous(line: str) -> str | None:
    """A name and a figure may be a buy-in, a cash-out or a result."""
    bare = _BARE.fullmatch(line.strip())
    if bare is None or _MONEY.search(line) or len(bare[1].split()) > 2:
        return None
    name = bare[1].strip()
    return (
        f"{quoted(line.strip())} does not say whether that is a buy-in, a cash-out or a result. "
        f"Write {quoted(f'{name} in X')} and {quoted(f'{name} out X')}"
    )


def why_a_list_is_ambiguous(text: str) -> str | None:
    """For a text that is mostly names with figures."""
    lines = _first_lines(text)
    causes = [cause for line in lines if (cause := why_ambiguous(line))]
    return causes[0] if len(causes) > 1 and 3 * len(causes) >= 2 * len(lines) else None


class CountLines:
    """Puts each line of a log of counts into the words that the grammar reads."""

    def __init__(self, text: str) -> None:
        self._sheet: Sheet | None = None
        self._section = ""
        """Under a heading such as `Buy-ins`, the word that its names and figures lack."""
        self._has_a_date_line = re.search(r"(?im)^\W{0,9}date\W{1,3}\w*\W*\d", text) is not None
        lines = _first_lines(text)
        self._players = {_first_word(line) for line in lines if _MONEY.search(line)}

    def plain(self, line: str) -> str:
        """Raises UnreadLineError for a row that cannot be read."""
        if (sheet := sheet_under(line)) is not None:
            self._sheet = sheet
            return ""
        if self._sheet is not None and (row := self._sheet.statements(line)) is not None:
            return row
        if (section := _SECTION.fullmatch(line)) is not None:
            self._section = "out" if section[1] is None else "in"
            return ""
        return self._as_a_date(line) or self._as_a_statement(_TIME_OR_BULLET.sub("", line.strip()))

    def _as_a_statement(self, line: str) -> str:
        if _NO_STATEMENT.match(line):
            return ""
        if (both := _FIGURE_FIRST.fullmatch(line)) is not None:
            return f"{both[1]} in {both[2]}" + (f" out {both[3]}" if both[3] else "")
        bare = _BARE.fullmatch(line) if self._section and why_ambiguous(line) else None
        if bare is None or re.match(r"(?i)(?:date|rake|drop|table|game)\b|.* (?:tips|has)", line):
            return line
        figures = line[bare.end(1) :].lstrip(" :,;=\t").removeprefix("- ")
        # A figure with a sign is a result, whatever the heading.
        return line if figures[0] in "+-" else f"{bare[1]}: {self._section} {figures}"

    def is_about_a_player(self, line: str) -> bool:
        """Such a line is no title, even at the top."""
        return _first_word(line) in self._players and re.search(r"\d", line) is not None

    def _as_a_date(self, line: str) -> str | None:
        """A heading such as `Poker night, 6 March 2026` gives the date."""
        if self._has_a_date_line or re.match(r"(?i)\W*(?:#|note|table)", line):
            return None
        day = None if _MONEY.search(line) else _DATE.search(line[:_LONGEST_LINE])
        if day is not None and not re.search("[a-zA-Z]", day[0]):
            return f"date {day[0]}"
        with suppress(UnreadLineError):
            return None if day is None else f"date {read_date(day[0])}"
        return None


def _first_word(line: str) -> str:
    word = re.search(r"[^\W\d]+", line)
    return "" if word is None else word[0].casefold()
