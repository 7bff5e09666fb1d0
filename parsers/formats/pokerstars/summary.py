"""The summary at the end of a hand, which repeats its pot, board and winners as claims."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.record.events import (
    BoardRecap,
    Event,
    Fee,
    Holding,
    Muck,
    PotParts,
    PotTotal,
    Rake,
    WonRecap,
)
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokerstars.lines import AMOUNT, CARDS

BOARDS: Final = {"": 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
_FOLDED: Final = ("(didn't bet)", "before Flop", "on the Flop", "on the Turn", "on the River")
_PART: Final = re.compile(rf"(?:Main|Side) pot(?:-\d\d?)? {AMOUNT}\.(?: |$)")
_BOARD: Final = re.compile(rf"(?:(FIRST|SECOND|THIRD) )?Board {CARDS}")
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


def read_summary_line(events: list[Event], line: int, text: str, names: dict[str, str]) -> bool:
    """Add the line's claims. False if it is not a line of a summary. `names` is by `Seat N`."""
    if text.startswith("Seat "):
        if text.endswith(_FOLDED):
            return True
        seat, _, rest = text.partition(": ")
        name = names.get(seat)
        if name is not None and rest.startswith(name):
            _read_seat(events, line, name, rest[len(name) :])
        return not text.endswith(" in chips)")
    if text.startswith("Total pot "):
        total = _read_total(text)
        events.append(PotTotal(line, total.pot))
        events.append(Rake(line, total.rake))
        if total.fees:
            events.append(Fee(line, total.fees))
        if total.parts:
            events.append(PotParts(line, total.parts))
        return True
    board = _BOARD.fullmatch(text)
    if board is not None:
        last = events[-1] if events else None
        following = last.board + 1 if isinstance(last, BoardRecap) else 0
        number = BOARDS[board[1]] if board[1] else following
        events.append(BoardRecap(line, read_cards(board[2]), number))
        return True
    return text.startswith("Hand was run ") or text in BOARDS


def _read_seat(events: list[Event], line: int, name: str, text: str) -> None:
    cards = _CARDS.search(text) if " showed" in text or " mucked" in text else None
    if cards is not None:
        held = read_cards(cards[2] or "")
        events.append(Muck(line, name, held) if cards[1] == "mucked" else Holding(line, name, held))
    won = _WON.findall(text)
    if won:
        events.append(WonRecap(line, name, sum([printed_amount(amount) for amount in won])))
