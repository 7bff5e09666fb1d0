"""Statements that start with a keyword, such as `date` or `seat`, and headings."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import WholeBoard
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.cards import take_cards
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Jot, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.tokens import comes_next

_FREE_TEXT: Final = ("table", "dealer", "tournament", "level", "prizes", "entry")
"""Their values may hold any words, and so run to a semicolon."""
_ONLY_WITH_SEATS: Final = ("seat", "button", "blinds", "ante", "level", "bring-in", "bomb", "hand")
_IN_A_HEADING: Final = ("cap", "button ante", "bounty")
_ALONE: Final = ("misdeal", "final", "burn", "hand", "draw", "hand for hand")
_ROUNDS: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_BREAKS: Final = (",", ".", "-", "/", ":", "|", "→", "and", "then")
_MOST_BEFORE_A_REMARK: Final = 4
_LONGEST_VALUE: Final = 120
"""In tokens. A statement is looked for no further than this."""


def take_keyword(line: Line, starts_a_statement: Callable[[Line], bool]) -> list[Fact] | None:
    start = line.at
    word = line.take(known.KEYWORDS)
    if word is None or (line.jot is not None and not _fits_a_jot(line, word)):
        return None
    if word == "folds":
        line.at = start + 1
    names_a_round = line.at_the_end() or line.peek().word in ("street", "draw")
    if word in ("first", "fifth") and not names_a_round:
        return None
    line.mark(":")
    if word == "cap" and (line.at_the_end() or line.peek().word in ("it", ",", ";", ".")):
        # With no figure, it is the last raise of a fixed-limit round.
        return None
    first = line.at
    line.at = _end_of_value(line, word, starts_a_statement)
    value = line.typed(first, line.at).rstrip(",; ")
    if word == "date" and line.jot is not None and not re.search(r"\d{4}", value):
        line.jot.titles.append(value)
        return []
    return [Keyword(word, value)]


def take_note(line: Line) -> list[Fact] | None:
    if not line.word("note") and not (line.jot is not None and line.take(known.NOTE_LABELS)):
        return None
    line.mark(":")
    text, line.at = line.typed(line.at, len(line.tokens)), len(line.tokens)
    return [ev.Note(line.number, text)] if text else None


def _fits_a_jot(line: Line, word: str) -> bool:
    """In a jotted hand, most of these words are parts of the heading, or positions."""
    if word == "game":
        return any(token.word in ("yaml", "yml") for token in line.tokens)
    if (word in _ROUNDS or word == "final") and line.jot is not None and not line.jot.play_begun:
        return line.peek().word == "street"
    if word in ("table", "dealer", "tournament"):
        is_a_name = line.peek().text.istitle() or line.peek().text == ":"
        has_stakes = any(token.text == "/" for token in line.tokens)
        is_labelled = word == "dealer" and line.peek().text == ":" and line.at > 1
        return word != "tournament" and is_a_name and (is_labelled or not has_stakes)
    return word not in _ONLY_WITH_SEATS + _IN_A_HEADING and not line.sees(known.BETTING)


def _end_of_value(line: Line, word: str, starts_a_statement: Callable[[Line], bool]) -> int:
    """A value runs to a semicolon, or to a break after which another statement starts."""
    first = line.at
    for at in range(first, len(line.tokens)):
        token = line.tokens[at]
        if token.text == ";" and not (word == "seat" and _is_inside_a_word(line, at)):
            return at
        may_end = word not in _FREE_TEXT and (at > first or word in _ALONE)
        if may_end and token.word in _BREAKS and at < first + _LONGEST_VALUE:
            line.at = at + 1
            line.word("and", "then")
            in_a_name = word == "seat" and not line.tokens[at - 1].is_figure
            is_short = line.jot is not None and word != "date"
            if line.peek().gap == " " and not in_a_name and (is_short or starts_a_statement(line)):
                return at
    return len(line.tokens)


def _is_inside_a_word(line: Line, at: int) -> bool:
    """A screen name may have a semicolon in it, but one that follows a stack ends the seat."""
    before, after = line.tokens[at - 1], line.peek(at + 1 - line.at)
    return not (line.tokens[at].gap or after.gap or before.is_figure or before.text == "?")


def take_section(line: Line) -> list[Fact] | None:
    """`Preflop:` and `showdown` only part the hand. Courchevel has a card after the first."""
    jot, is_a_letter = line.jot, len(line.peek().word) == 1
    if line.take(known.PREFLOP):
        labelled = line.mark(":")
        if is_a_letter and (jot is None or not labelled):
            return None
        start = line.at
        cards = take_cards(line, 1)
        if len(cards) == 1 and cards[0][1] in "cdhs":
            return [ev.Board(line.number, "preflop", cards)]
        line.at = start
        if jot is not None:
            _start_the_play(line, jot)
        return []
    start = line.at
    if line.take(known.SHOWDOWN) or (jot is not None and _take_show(line)):
        if jot is not None:
            jot.at_the_showdown = True
        line.subject = ""
        return []
    line.at = start
    return [] if line.take(known.LABELS) and (jot is not None or line.peek().is_mark) else None


def _start_the_play(line: Line, jot: Jot) -> None:
    jot.play_begun, jot.has_a_preflop_heading, jot.topic = True, True, ""
    last = line.last_play()
    if isinstance(last, WholeBoard) and not jot.has_bets:
        line.events.remove(last)
        jot.board = last


def _take_show(line: Line) -> bool:
    """`Show:` is a heading where a player comes next."""
    if not line.word("show"):
        return False
    line.mark(":")
    return comes_next(line, take_player)


def take_remark(line: Line) -> list[Fact] | None:
    """`last hand` and `Ann's bet stands` are notes."""
    start = line.at
    line.word("the")
    is_a_remark = line.take(known.REMARKS)
    if is_a_remark and line.peek(-1).word not in ("hand", "break"):
        line.at = len(line.tokens)
    while not is_a_remark and line.at < start + _MOST_BEFORE_A_REMARK and not line.peek().is_mark:
        line.at += 1
        has_an_owner = line.peek(-1).word.endswith("'s")
        is_a_remark = line.take(known.BINDS) if has_an_owner else line.word("break")
    return [ev.Note(line.number, line.typed(start, line.at))] if is_a_remark else None


def take_column_titles(line: Line) -> list[Fact] | None:
    count = 0
    while line.take(known.COLUMNS):
        count += 1
        line.mark(",;|")
    return [] if count > 1 and line.at_the_end() else None
