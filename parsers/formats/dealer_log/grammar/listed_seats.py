"""Telling `seat 2 Doubles 100`, which lists a player, from what that seat's last holder does."""

from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor

# A word after a figure may start another statement.
_NAME_AND_STACK: Final = lazy_pattern(r"(?!.*[\d?]\W* \W*[^\W\d])(\S.{0,100}) [\d.?]+")
_PLAIN_WORD: Final = lazy_pattern(r"\(?[^\W\d_]+(?:[-/'][^\W\d_]+)*\)?[,:]?(?: |$)")
_ANOTHER_SEAT: Final = lazy_pattern(r"(?i)\s{0,40}seat \d{1,3} (.{1,100}) [\d.?]+\s{0,40}")
_LINES_AHEAD: Final = 200
_LONGEST_VERB: Final = 40


def take_listed_seat(line: Line) -> list[Fact] | None:
    hand = line.table.last
    if hand is None or not line.word("seat") or hand.in_play:
        return None
    start, number = line.at, line.whole_number()
    if line.peek().gap != " " or any(seat.number == number for seat in hand.record.seats):
        return None
    listed = _NAME_AND_STACK.fullmatch(line.typed(line.at, len(line.tokens)))
    later = (hand.record.file_lines or [])[line.number : line.number + _LINES_AHEAD]
    if number is None or listed is None or not _is_a_name(line, listed[1], later):
        return None
    line.at = len(line.tokens)
    return [Keyword("seat", line.typed(start, line.at))]


def _is_a_name(line: Line, name: str, later: list[str]) -> bool:
    """Only a plain first word, such as `raises` or `all-in`, can be an action."""
    key, players = name.casefold(), line.table.known
    if key in players or not _PLAIN_WORD.match(name):
        return True
    if any(_is_about(key, text) for text in later):
        return True
    # Nobody acts before the seats are listed, though they may come and go.
    following = _ANOTHER_SEAT.fullmatch(later[0]) if later else None
    return following is not None and following[1].casefold() in players and not _has_a_move(name)


def _has_a_move(text: str) -> bool:
    words = Cursor(text)
    while not words.at_the_end():
        act = words.meaning_ahead(known.VERBS)
        if act in known.BETWEEN_HANDS or act is known.Act.HAS or words.word("out", "in"):
            return True
        words.at += 1
    return False


def _is_about(key: str, text: str) -> bool:
    """The line starts with this name, and then has a colon or a verb. `calls all-in` has none."""
    if text[: len(key)].casefold() != key:
        return False
    rest = text[len(key) : len(key) + _LONGEST_VERB]
    words = Cursor(rest)
    has_a_verb = words.sees(known.VERBS) and not words.sees(known.ALL_IN)
    return rest.startswith(":") or (rest.startswith(" ") and has_a_verb)
