"""A name that is not yet known at a table with seats, and the buy-in that brings it."""

from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.grammar import moves
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import (
    Fact,
    Line,
)
from handaudit.parsers.formats.dealer_log.grammar.people import take_seated_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor, words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_NEWCOMER: Final = words("new player, newcomer, late joiner")
_ONE_NAME: Final = lazy_pattern(r"(?i)(?!seat\W?\d)\S+|[^\W\d]+(?: (?!and |then )[^\W\d]+){1,2}")
_FIRST_VERBS: Final = {"buys", "enters"}
_LONGEST_NAME: Final = 24
"""In tokens."""


def take_first_buy_in(line: Line) -> list[Fact] | None:
    """In `Banker buys in 100` and `The Diff: enters`, the first words are a name, and not ours."""
    if line.at > 0 or line.jot is not None or take_seated_name(line) is not None:
        return None
    if not any(token.word in _FIRST_VERBS for token in line.tokens):
        return None
    while line.peek(1).word not in _FIRST_VERBS:
        if line.peek().text in ",;&\n" or line.at == _LONGEST_NAME:
            return None
        line.at += 1
    has_a_colon = line.peek().text == ":"
    if not has_a_colon:
        line.at += 1
    name = line.typed(0, line.at)
    if not _ONE_NAME.fullmatch(name) or (" " in name and not has_a_colon):
        return None
    if _is_announced(name) or (line.table.known and _stands_for_players(name)):
        return None
    line.subject = line.table.names.get(name.casefold(), name)
    return _take_arrival(line, line.subject, None)


def _is_announced(name: str) -> bool:
    words = Cursor(name)
    return words.take(_NEWCOMER) is not None and not words.at_the_end()


def _stands_for_players(name: str) -> bool:
    words = Cursor(name)
    is_ours = (
        words.take(known.POSITIONS) or words.take(known.PRONOUNS) or words.take(known.EVERYONE)
    )
    return bool(is_ours) and words.at_the_end()


def take_newcomer(line: Line) -> list[Fact] | None:
    """At a table with seats, only a buy-in or a place in a tournament can bring a new name."""
    if line.jot is not None:
        return None
    line.take(_NEWCOMER)
    line.mark(":,")
    seat, start = moves.take_seat(line), line.at
    if line.mark(":,"):
        start = line.at
    for end in range(start + 1, min(len(line.tokens), start + _LONGEST_NAME)):
        if line.tokens[end - 1].text == ";":
            break
        line.at = end
        if not (line.peek().gap == " " or line.peek().text in ":,") or line.peek(-1).text in ":,":
            continue
        name = line.typed(start, end)
        name = line.table.names.get(name.casefold(), name)
        if (facts := _take_arrival(line, name, seat)) is not None:
            line.subject = name
            return facts
    return None


def _take_arrival(line: Line, name: str, seat: int | None) -> list[Fact] | None:
    start = line.at
    own_seat = moves.take_seat(line)
    line.mark(":,")
    act = line.take(known.VERBS)
    if act is Act.TAKE or act is Act.SIT_IN:
        act = Act.BUY_IN if moves.sees_a_seat(line) else None
    if act is Act.REBUY and name.casefold() not in line.table.known:
        moves.refuse_a_misspelt_rebuy(line, name)
    if own_seat is not None and act is None:
        line.at, act = start, Act.BUY_IN
    facts = moves.take_move(line, name, act) if act is not None and act in moves.JOINING else None
    seat = own_seat if seat is None else seat
    return None if facts is None else [moves.seated(fact, seat) for fact in facts]
