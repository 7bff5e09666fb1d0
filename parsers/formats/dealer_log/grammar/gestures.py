"""What a player said and did with their chips, where it may not be a clear action."""

# Not compiled: few hands need it.

from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.engine.record.events import Note
from handaudit.engine.record.spoken import EVERY_CHIP, Gesture
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import (
    take_figure,
    take_figure_in_words,
)
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_QUOTES: Final = "\"'“”‘’"
_MOST_CHIPS: Final = 200
_IN_ORDER: Final = (Act.SAY, Act.PULL, Act.PUSH)


def take_gesture(line: Line, who: str, act: Act) -> list[Fact] | None:
    """Words, chips pulled back and chips put in are one gesture if they come in that order."""
    gesture = Gesture(line.number, who)
    readers = {Act.SAY: _take_words, Act.PULL: _take_pulled, Act.PUSH: _take_chips}
    notes: list[Fact] = []
    while True:
        if not readers[act](line, gesture):
            return None
        start = line.at
        if act is Act.SAY and gesture.said == "call" and take_string_raise(line):
            notes = too_late(line, start)
        line.take(known.MORE)
        start = line.at
        line.mark(",")
        line.word("and")
        following = line.take(known.VERBS)
        if following not in _IN_ORDER[_IN_ORDER.index(act) + 1 :] or following is None:
            line.at = start
            break
        act = following
    if gesture.pushed == 0 or gesture.amount == 0 or 0 in gesture.chips:
        raise UnreadLineError("No chips are no action.")
    return [gesture, *notes]


def _take_amount(line: Line) -> int | None:
    figure = take_figure(line) or take_figure_in_words(line)
    return None if figure is None else line.chips(figure)


def _take_words(line: Line, gesture: Gesture) -> bool:
    line.mark(_QUOTES)
    line.word("i")
    gesture.said = line.take(known.SPOKEN) or ""
    line.take(known.TO)
    gesture.amount = _take_amount(line)
    line.mark(_QUOTES)
    return bool(gesture.said) or gesture.amount is not None


def take_string_raise(line: Line) -> bool:
    """Of "call and raise", only the first word counts."""
    start = line.at
    line.mark(",")
    goes_on = line.word("and", "then")
    while line.word("then", "says", "i") or line.mark(_QUOTES):
        pass
    if not goes_on or line.take(known.BETTING) is not Act.RAISE:
        line.at = start
        return False
    line.take(known.TO)
    _take_amount(line)
    line.take(known.MORE)
    line.mark(_QUOTES)
    return True


def too_late(line: Line, start: int) -> list[Fact]:
    """A jotted hand is read back, and so must say what became of a string raise."""
    words = quoted(line.typed(start, line.at).strip(", " + _QUOTES))
    note = Note(line.number, f"{words} comes too late, as the first word binds")
    return [] if line.jot is None else [note]


def _take_pulled(line: Line, gesture: Gesture) -> bool:
    start = line.at
    if line.take(known.CHIPS) and (chips := _take_list(line)):
        gesture.pulled = sum(chips)
        return True
    line.at = start
    gesture.pulled = EVERY_CHIP if line.take(known.OWN_CHIPS) else _take_amount(line) or 0
    return gesture.pulled != 0


def _take_chips(line: Line, gesture: Gesture) -> bool:
    """`13`, `chip 25`, `chips 100 3x25`, `a 25 chip` or `two 25 chips`."""
    start = line.at
    count = 1 if line.word("a") else line.take(known.NUMBERS)
    line.word("single")
    if line.take(known.CHIPS):
        gesture.chips = _take_list(line)
    elif count is not None and (size := take_figure(line)) and line.take(known.CHIPS):
        gesture.chips = (line.chips(size),) * count
    else:
        line.at = start
        gesture.pushed = _take_amount(line)
        return gesture.pushed is not None
    gesture.pushed = sum(gesture.chips)
    return bool(gesture.chips)


def _take_list(line: Line) -> tuple[int, ...]:
    chips: list[int] = []
    while True:
        start, times = line.at, 1
        if chips:
            line.mark(",")
            line.word("and", "+")
        if line.peek().text.isdecimal() and line.peek(1).word == "x" and not line.peek(2).gap:
            times, line.at = int(line.peek().text[:9]), line.at + 2
        figure = take_figure(line, parted_by_spaces=False)
        if figure is None:
            line.at = start
            return tuple(chips)
        if not 0 < times <= _MOST_CHIPS:
            raise UnreadLineError("That is no number of chips. Write them like `100 3x25`.")
        chips += [line.chips(figure)] * times
