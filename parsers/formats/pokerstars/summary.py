"""The summary at the end of a hand, which repeats its pot, board and winners as claims."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.core import ranking
from handaudit.engine.record.events import (
    Award,
    BoardRecap,
    CashOut,
    CashOutRecap,
    Fee,
    Holding,
    Muck,
    PotParts,
    PotTotal,
    Rake,
    SeatRecap,
    SeatStory,
    Tax,
    WonRecap,
)
from handaudit.parsers.common.line_handlers import not_understood
from handaudit.parsers.common.line_patterns import (
    AFTER_SEAT,
    AMOUNT,
    CARDS,
    HandReading,
    Lines,
    ignore,
    seat_number,
)
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.common.originals import MARK
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokerstars.lines import BOARDS

_ROUNDS: Final = (
    ("before Flop", "before the Draw", "on the 3rd Street"),
    ("on the Flop", "after the Draw", "after the 1st Draw", "on the 4th Street"),
    ("on the Turn", "after the 2nd Draw", "on the 5th Street"),
    ("after the 3rd Draw", "on the 6th Street"),
)
_FATE: Final = re.compile(
    r"((?: ?\((?:button|small blind|big blind|button blind)\))*) ?"
    r"(?:[^,]{0,40}time bank card[^,]{0,20}, )*"
    r"(folded|showed|mucked|collected|won|lost|$)(.*)"
)
# The more particular names come first.
_CATEGORIES: Final = (
    ("royal flush", ranking.STRAIGHT_FLUSH),
    ("straight flush", ranking.STRAIGHT_FLUSH),
    ("four of a kind", ranking.QUADS),
    ("full house", ranking.FULL_HOUSE),
    ("flush", ranking.FLUSH),
    ("straight", ranking.STRAIGHT),
    ("three of a kind", ranking.TRIPS),
    ("two pair", ranking.TWO_PAIR),
    (" and pair", ranking.TWO_PAIR),
    ("a pair of", ranking.PAIR),
    ("high card", ranking.HIGH_CARD),
)
_PARTICULARS: Final = re.compile(r"\[[^\]]{0,60}\]|\([^\s()]{0,28}\d\)")
_CASH_OUT: Final = re.compile(rf", (EV Cashout|Cashout Risk) \({AMOUNT}\)")
_PART: Final = re.compile(rf"(?:Main|Side) pot(?:-\d\d?)? {AMOUNT}\.(?: |$)")
_CARDS: Final = re.compile(rf" (showed|mucked)(?: {CARDS})?")
_WON: Final = re.compile(rf" (?:won|collected) \({AMOUNT}\)")


class _Total(NamedTuple):
    pot: int
    parts: tuple[int, ...]
    rake: int
    fees: int
    tax: int


@lru_cache(maxsize=1 << 14)
def _read_total(text: str) -> _Total:
    pots, *takes = text.split(" | ")
    words = pots.split(" ")
    if len(words) < 3 or (len(words) > 3 and "pot" not in words[3:]):
        raise UnreadLineError("The total pot could not be read.")
    parts = tuple(printed_amount(part) for part in _PART.findall(pots))
    rake = fees = tax = 0
    for take in takes:
        amount = printed_amount(take.rpartition(" ")[2])
        if take.startswith("Rake "):
            rake += amount
        elif take.startswith("Tax "):
            tax += amount
        else:
            fees += amount
    return _Total(printed_amount(words[2]), parts, rake, fees, tax)


def _total(hand: HandReading, text: str) -> None:
    total, line, events = _read_total(text), hand.line, hand.events
    events.append(PotTotal(line, total.pot))
    events.append(Rake(line, total.rake))
    if total.fees:
        events.append(Fee(line, total.fees))
    if total.tax:
        events.append(Tax(line, total.tax))
    if total.parts:
        events.append(PotParts(line, total.parts))
    hand.complete = True


def _board(hand: HandReading, run: str | None, cards: str) -> None:
    last = hand.events[-1] if hand.events else None
    following = last.board + 1 if isinstance(last, BoardRecap) else 0
    number = BOARDS[run] if run else following
    hand.events.append(BoardRecap(hand.line, read_cards(cards), number))


def _story(text: str) -> SeatStory | None:
    """What the words after a player's name say of how their hand ended."""
    won, _, amount = text.rpartition(" (")
    if won in _WINNERS and amount.endswith(")") and amount[-2:-1].isdigit() and " " not in amount:
        return _WINNERS[won]
    return _story_in(_PARTICULARS.sub("", text))


@lru_cache(maxsize=1 << 12)
def _story_in(text: str) -> SeatStory | None:
    found = _FATE.fullmatch(text)
    if found is None:
        return None
    places = tuple([p for p in ("button", "small blind", "big blind") if f"({p})" in found[1]])
    fate, rest = found[2], found[3].strip()
    if fate == "folded":
        rounds = [at for at, names in enumerate(_ROUNDS) if rest.startswith(names)]
        return SeatStory(places, True, rounds[0] if rounds else None, False)
    wins = fate in ("collected", "won") or " won" in rest or " collected" in rest
    words = rest.lower().partition(" with ")[2].partition(", and ")[0]
    kinds = [kind for name, kind in _CATEGORIES if name in words]
    in_at_the_end = wins or " lost" in rest or fate == "lost"
    # A line that stops after the cards does not say that they lost.
    says_who_won = bool(fate) and (in_at_the_end or fate != "showed")
    folded = False if in_at_the_end else None
    return SeatStory(places, folded, None, wins if says_who_won else None, (*kinds, None)[0])


_PLACES: Final = ("", " (button)", " (small blind)", " (big blind)")
_WINNERS: Final = {f"{place} collected": _story_in(f"{place} collected") for place in _PLACES}
_COMMONEST: Final = {
    words: _story_in(words)
    for place in _PLACES
    for street in ("on the Flop", "on the Turn", "on the River")
    for fate in ("before Flop", "before Flop (didn't bet)", street)
    for words in [f"{place} folded {fate}"]
}


def _plain_recap(hand: HandReading, text: str) -> bool:
    if text.startswith("Total pot "):
        _total(hand, text)
    elif text.startswith("Board [") and len(text) < 60 and text.find("]") == len(text) - 1:
        _board(hand, None, text[len("Board [") : -1])
    else:
        return False
    return True


def _plain_line(hand: HandReading, text: str) -> bool:
    number = seat_number(text)
    if number < 0:
        return _plain_recap(hand, text)
    name, rest = hand.by_number.get(number), text[AFTER_SEAT:]
    if name is not None and rest.startswith(name):
        story = _COMMONEST.get(rest[len(name) :])
        if story is not None:
            hand.events.append(SeatRecap(hand.line, number, name, story))
            return True
    if text.endswith(" in chips)"):
        return False
    _seat(hand, number, rest)
    return True


def _seat(hand: HandReading, number: int, text: str) -> None:
    line, name = hand.line, hand.by_number.get(number)
    story = _story(text[len(name) :]) if name is not None and text.startswith(name) else None
    if name is None or story is None:
        name, story = _other_name(text)
        if story is None or name.startswith(f"{hand.by_number.get(number)} "):
            not_understood(hand, f"Seat {number}: {text}")
            return
    hand.events.append(SeatRecap(line, number, name, story))
    if story.folded or name not in hand.seats:
        return
    text = text[len(name) :]
    cards = _CARDS.search(text) if " showed" in text or " mucked" in text else None
    if cards is not None:
        held = read_cards(cards[2] or "")
        hand.add(Muck(line, name, held) if cards[1] == "mucked" else Holding(line, name, held))
    won = _WON.findall(text)
    if won:
        _won(hand, name, sum([printed_amount(amount) for amount in won]))
    if "Cashout" in text and (cash := _CASH_OUT.search(text)) is not None:
        sign = 1 if cash[1] == "EV Cashout" else -1
        hand.add(CashOutRecap(line, name, sign * printed_amount(cash[2])))


def _won(hand: HandReading, name: str, amount: int) -> None:
    """Some converters give the awards nowhere else."""
    for event in reversed(hand.events):
        if not amount or (isinstance(event, (Award, CashOut)) and event.line < hand.summary_line):
            hand.add(WonRecap(hand.line, name, amount))
            return
    hand.record.conventions = replace(hand.record.conventions, no_end_mark=True)
    hand.add(Award(hand.line, name, amount))


def _other_name(text: str) -> tuple[str, SeatStory | None]:
    """The line is not about the player who had this seat."""
    for at in range(1, min(len(text), 100)):
        if text[at] == " " and (story := _story(text[at:])) is not None:
            return text[:at], story
    return text, None


SUMMARY: Final = Lines(
    (r"Seat (\d{1,3}): (.*)(?<! in chips\))", lambda hand, m: _seat(hand, int(m[1]), m[2])),
    (r"Total pot .*", lambda hand, m: _total(hand, m[0])),
    (rf"(?:(FIRST|SECOND|THIRD) )?Board {CARDS}", lambda hand, m: _board(hand, m[1], m[2])),
    (r"Hand (?:was run|ended at) .*|FIRST|SECOND|THIRD|Seat (?!.* in chips\)$).*", ignore),
    (rf'handaudit \[observer\] said, "{MARK}.*', ignore),
    shortcut=_plain_line,
)
