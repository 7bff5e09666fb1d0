"""Telling `seat 2 Doubles 100`, which lists a player, from what that seat's last holder does."""

from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_NAME_AND_STACK: Final = lazy_pattern(r"(\S.{0,100}) [\d.?]+")
_ANOTHER_SEAT: Final = lazy_pattern(r"(?i)\s{0,40}seat (\d{1,3}) (.{1,100}) [\d.?]+\s{0,40}")
_WORD_AFTER_A_FIGURE: Final = lazy_pattern(r"[\d?]\W* \W*[^\W\d]")
_MOVES: Final = {*known.BETWEEN_HANDS, Act.HAS}
_LINES_AHEAD: Final = 200
_LONGEST_VERB: Final = 40


def take_listed_seat(line: Line) -> list[Fact] | None:
    hand = line.table.last
    if hand is None or not line.word("seat") or hand.in_play:
        return None
    start, number, seats = line.at, line.whole_number(), hand.record.seats
    if number is None or line.peek().gap != " " or any(seat.number == number for seat in seats):
        return None
    listed = _NAME_AND_STACK.fullmatch(line.typed(line.at, len(line.tokens)))
    if listed is None:
        return None
    name, players = listed[1], line.table.known
    later = (hand.record.file_lines or [])[line.number : line.number + _LINES_AHEAD]
    if name.casefold() not in players and not _goes_on_to_play(name.casefold(), later):
        # Nobody acts before the seats are listed, though they may come and go.
        is_in_a_list = bool(seats) or (bool(later) and _lists_a_seat(later[0], players))
        if not is_in_a_list or _WORD_AFTER_A_FIGURE.search(name):
            return None
        if _says_a_move(name):
            if not name[0].isupper() or _is_listed_below(number, later):
                return None
            holders = [key for key, seat in line.table.seat_of.items() if seat == number]
            # The capital shows a name only where the dealer gives our own words none.
            if holders and not line.tokens[start - 1].text.islower():
                holder = line.table.names[holders[0]]
                raise UnreadLineError(
                    f"{quoted(name)} may be a player's name, or what {holder} does. For a player, "
                    "write `seat` in lower case. Otherwise, give the name in place of the seat."
                )
    line.at = len(line.tokens)
    return [Keyword("seat", line.typed(start, line.at))]


def _goes_on_to_play(key: str, later: list[str]) -> bool:
    """A line starts with this name, and then has a colon or a verb. `calls all-in` has neither."""
    for text in later:
        if text[: len(key)].casefold() == key:
            rest = text[len(key) : len(key) + _LONGEST_VERB]
            if rest.startswith(":"):
                return True
            words = Cursor(rest)
            if rest.startswith(" ") and words.sees(known.VERBS) and not words.sees(known.ALL_IN):
                return True
    return False


def _lists_a_seat(text: str, players: set[str]) -> bool:
    seat = _ANOTHER_SEAT.fullmatch(text)
    return seat is not None and (seat[2].casefold() in players or not _acts_in(seat[2]))


def _is_listed_below(number: int, later: list[str]) -> bool:
    for text in later:
        seat = _ANOTHER_SEAT.fullmatch(text)
        if seat is None or int(seat[1]) == number:
            return seat is not None
    return False


def _says_a_move(text: str) -> bool:
    return text.casefold() == "out" or not _MOVES.isdisjoint(_acts_in(text))


def _acts_in(text: str) -> list[Act]:
    words, acts = Cursor(text), []
    while not words.at_the_end():
        if (act := words.take(known.VERBS)) is None:
            words.at += 1
        else:
            acts.append(act)
    return acts
