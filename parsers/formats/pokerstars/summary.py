"""The summary at the end of a hand, which repeats its pot, board and winners as claims."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.record.events import (
    BoardRecap,
    Fee,
    Holding,
    Muck,
    PotParts,
    PotTotal,
    Rake,
    WonRecap,
)
from handaudit.parsers.common.line_patterns import (
    AMOUNT,
    CARDS,
    HandReading,
    Lines,
    ignore,
    seat_number,
)
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokerstars.lines import BOARDS

_FOLDED: Final = ("(didn't bet)", "before Flop", "on the Flop", "on the Turn", "on the River")
_PART: Final = re.compile(rf"(?:Main|Side) pot(?:-\d\d?)? {AMOUNT}\.(?: |$)")
_CARDS: Final = re.compile(rf" (showed|mucked)(?: {CARDS})?")
_WON: Final = re.compile(rf" (?:won|collected) \({AMOUNT}\)")


class _Total(NamedTuple):
    pot: int
    parts: tuple[int, ...]
    rake: int
    fees: int


@lru_cache(maxsize=1 << 14)
def _read_total(text: str) -> _Total:
    pots, *takes = text.split(" | ")
    words = pots.split(" ")
    if len(words) < 3 or (len(words) > 3 and "pot" not in words[3:]):
        raise UnreadLineError("The total pot could not be read.")
    parts = tuple(printed_amount(part) for part in _PART.findall(pots))
    rake = fees = 0
    for take in takes:
        amount = printed_amount(take.rpartition(" ")[2])
        if take.startswith("Rake "):
            rake += amount
        else:
            fees += amount
    return _Total(printed_amount(words[2]), parts, rake, fees)


def _total(hand: HandReading, match: re.Match[str]) -> None:
    total, line, events = _read_total(match[0]), hand.line, hand.events
    events.append(PotTotal(line, total.pot))
    events.append(Rake(line, total.rake))
    if total.fees:
        events.append(Fee(line, total.fees))
    if total.parts:
        events.append(PotParts(line, total.parts))
    hand.complete = True


def _board(hand: HandReading, match: re.Match[str]) -> None:
    last = hand.events[-1] if hand.events else None
    following = last.board + 1 if isinstance(last, BoardRecap) else 0
    number = BOARDS[match[1]] if match[1] else following
    hand.events.append(BoardRecap(hand.line, read_cards(match[2]), number))


def _any_seat(hand: HandReading, text: str) -> bool:
    colon = text.find(": ")
    number = seat_number(text, colon)
    if number < 0 or text.endswith(" in chips)"):
        return False
    _seat(hand, number, text[colon + 2 :])
    return True


def _seat(hand: HandReading, number: int, text: str) -> None:
    name = None if text.endswith(_FOLDED) else hand.by_number.get(number)
    if name is None or not text.startswith(name):
        return
    line, text = hand.line, text[len(name) :]
    cards = _CARDS.search(text) if " showed" in text or " mucked" in text else None
    if cards is not None:
        held = read_cards(cards[2] or "")
        hand.add(Muck(line, name, held) if cards[1] == "mucked" else Holding(line, name, held))
    won = _WON.findall(text)
    if won:
        hand.add(WonRecap(line, name, sum([printed_amount(amount) for amount in won])))


SUMMARY: Final = Lines(
    (r"Seat (\d{1,3}): (.*)(?<! in chips\))", lambda hand, m: _seat(hand, int(m[1]), m[2])),
    (r"Total pot .*", _total),
    (rf"(?:(FIRST|SECOND|THIRD) )?Board {CARDS}", _board),
    (r"Hand was run .*|FIRST|SECOND|THIRD|Seat (?!.* in chips\)$).*", ignore),
    shortcut=_any_seat,
)
