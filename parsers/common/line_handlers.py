"""What the rows of a site's tables do with their matches, where sites do the same."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import NOTE, WARNING, Code, Finding
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.words import Text
from handaudit.engine.record.events import (
    BET,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    Award,
    BestFive,
    Board,
    BoardRecap,
    Dealt,
    Draw,
    Figure,
    Holding,
    Payment,
    PostKind,
    Verb,
)
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.format import notice
from handaudit.parsers.common.line_patterns import NAME, HandReading, Play, Take
from handaudit.parsers.common.locales import local_amount, local_cards

ReadAmount = Callable[[str], int]
ReadCards = Callable[[str], Cards]

FIGURE: Final = r"([^\d\s\[(-]{0,4} ?\d[\d.,'’ Â]{0,24}?(?: ?[^\d\s.,:\[\]()|]{1,3})?)"
"""An amount in any locale, with its sign before or after."""
IN_BRACKETS: Final = r" ?[\[(] ?([^\])]{1,40}?) ?[\])]\.?"
_FIVE_CARDS: Final = re.compile(r"(?: ?[2-9TJQKA][cdhs][ ,]?){5}")
AND_ALL_IN: Final = r"( and is all-in)?"
STUD_STREETS: Final = ("third", "fourth", "fifth", "sixth", "seventh")


def adds(verb: Verb | PostKind, all_in: bool = False) -> Callable[[re.Match[str]], Play]:
    """The first group is the chips added, and any second says that they are the last."""
    return lambda m: Play(verb, local_amount(m[1]), all_in=all_in or any(m.groups()[1:]))


def raises(match: re.Match[str]) -> Play:
    """The chips added, the player's total, and any word that they are all-in."""
    added, total = local_amount(match[1]), local_amount(match[2])
    return Play(RAISE, added, total, all_in=any(match.groups()[2:]))


def plain(verb: Verb) -> Callable[[re.Match[str]], Play]:
    return lambda m: Play(verb)


_FOLD_OR_CHECK: Final = ((r"folds", plain(FOLD)), (r"checks", plain(CHECK)))
PLAYS_WITH_FIGURES: Final = (
    *_FOLD_OR_CHECK,
    (rf"calls {FIGURE}{AND_ALL_IN}", adds(CALL)),
    (rf"bets {FIGURE}{AND_ALL_IN}", adds(BET)),
)
"""No raise is among them, as sites differ on what its first figure is."""
PLAYS_IN_BRACKETS: Final = (
    *_FOLD_OR_CHECK,
    (rf"calls{IN_BRACKETS}", adds(CALL)),
    (rf"bets{IN_BRACKETS}", adds(BET)),
    (rf"raises{IN_BRACKETS}", adds(RAISE)),
)


def cards(kind: type[Holding], read: ReadCards = local_cards) -> Take:
    return lambda hand, m: hand.add(kind(hand.line, hand.name, read(m[1] or "")))


def discards(read: ReadCards = local_cards) -> Take:
    return lambda hand, m: hand.add(Draw(hand.line, hand.name, int(m[1]), read(m[2] or "")))


def payment(kind: type[Payment], read: ReadAmount = local_amount) -> Take:
    return lambda hand, m: hand.add(kind(hand.line, hand.name, read(m[1])))


def figure(kind: type[Figure], read: ReadAmount = local_amount) -> Take:
    return lambda hand, m: hand.add(kind(hand.line, read(m[1])))


def seat(hand: HandReading, match: re.Match[str]) -> None:
    """Its number, name and stack. Whoever takes no part was not dealt in."""
    hand.away.append(hand.seat(int(match[1]), match[2], local_amount(match[3])))


def each_seat(
    words: str, take: Callable[[HandReading, int, re.Match[str]], None]
) -> list[tuple[str, Take]]:
    """Rows for a summary's `Seat 3: NAME words`. `take` is given the number too."""

    def row(number: int) -> tuple[str, Take]:
        return f"Seat {number}: {NAME} {words}", lambda hand, match: take(hand, number, match)

    return [row(number) for number in range(11)]


def button(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.button = int(match[1])


def dealt(hand: HandReading, match: re.Match[str]) -> None:
    """Any cards that the player had, and then the new ones."""
    hand.add(Dealt(hand.line, hand.name, local_cards(match[2]), local_cards(match[1] or "")))


def award(hand: HandReading, match: re.Match[str]) -> None:
    """The amount, and perhaps `main` or `side` and the side pot's number."""
    amount, which, number = (*match.groups(), None, None)[:3]
    pot: int | None = None
    if which:
        pot = 0 if which.lower() == "main" else int(number or 1)
    hand.add(Award(hand.line, hand.name, local_amount(amount or ""), pot))


def final_award(hand: HandReading, match: re.Match[str]) -> None:
    """Where no line ends a hand, it is whole once someone is paid."""
    award(hand, match)
    hand.complete = True


def street(hand: HandReading, name: str, text: str, board: int = 0) -> None:
    """`text` has the new cards in its last brackets, and any earlier ones before them."""
    earlier, _, new = text.rpartition("[")
    name = name.lower()
    if not GAMES[hand.record.game].has_button:
        name = f"{'seventh' if name == 'river' else name} street"
    before = local_cards(earlier.replace("[", " ").replace("]", " ").replace(":", " "))
    if name != "third street":
        hand.add(Board(hand.line, name, local_cards(new.strip(" ]:")), board, before))


def named_street(hand: HandReading, match: re.Match[str]) -> None:
    street(hand, match[1], match[2] or "")


def numbered_street(hand: HandReading, match: re.Match[str]) -> None:
    street(hand, STUD_STREETS[int(match[1]) - 3], "")


def board_recap(hand: HandReading, match: re.Match[str]) -> None:
    if seen := local_cards(match[1]):
        hand.add(BoardRecap(hand.line, seen))


def cards_are_dealt(hand: HandReading, match: re.Match[str]) -> None:
    hand.dealt = True


def best_five(hand: HandReading, text: str) -> None:
    """The cards that a description says make the player's hand. A low's are left alone."""
    best = local_cards(text) if _FIVE_CARDS.fullmatch(text) else ()
    if best and not GAMES[hand.record.game].low and GAMES[hand.record.game].board_cards:
        hand.add(BestFive(hand.line, hand.name, best))


def ends(hand: HandReading, match: re.Match[str]) -> None:
    hand.complete = True


def contradiction(hand: HandReading, message: str) -> None:
    finding = Finding(Code.WRONG_SUMMARY, WARNING, hand.line, message, hand.name or None)
    hand.record.problems.remarks.append(finding)


def misprint(hand: HandReading, line: int, message: Text) -> None:
    """The site's text is wrong here, and the rest of the hand shows what happened."""
    hand.record.problems.remarks.append(Finding(Code.SITE_MISPRINT, WARNING, line, message))


def habit(hand: HandReading, line: int, message: Text) -> None:
    """The same, where the site always prints it so, and nothing is left in doubt."""
    note(hand, Code.SITE_MISPRINT, line, message)


def garbled(record: HandRecord, line: int, message: str) -> None:
    """The site's text is so wrong that the hand cannot be judged. No other cause is given."""
    record.problems.unread[:] = [Finding(Code.SITE_MISPRINT, WARNING, line, message)]


def not_understood(hand: HandReading, text: str) -> None:
    """The digits of a name or of a seat's number are no figure."""
    words = re.sub(r"^Seat[ +]\d+:", "", text)
    for name in sorted(hand.seats, key=len, reverse=True):
        words = words.replace(name, "")
    has_a_figure = re.search(r"\d", re.sub(r"[a-z]\w*", "", words)) is not None
    problems = hand.record.problems
    may_matter = has_a_figure or words != text or text.startswith("***") or "[" in text
    (problems.notices if may_matter else problems.remarks).append(notice(hand.line, has_a_figure))


def note(hand: HandReading, code: Code, line: int, message: Text) -> None:
    hand.record.problems.remarks.append(Finding(code, NOTE, line, message))
