"""What any site says at the top of a hand: its number, time, game and stakes."""

import re
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import Final

from handaudit.engine.core.games import GAMES, omaha
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    HandRecord,
    Stakes,
    stakes_of,
)
from handaudit.parsers.common.format import unread, unsupported
from handaudit.parsers.common.zones import abbreviated_zone
from handaudit.parsers.errors import UnreadLineError

YEAR_FIRST: Final = (
    r"(?P<year>\d{4})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)"
    r"[ T](?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?"
)
MONTHS: Final = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_HI_LO: Final = r"hi\W?lo|h/?l\b|high\W?low|omaha ?8|stud ?8"
# The more particular names come first.
_GAMES: Final = (
    (r"5.?card.?stud|courchevel|pineapple|irish|double hold|all-in or fold|fusion", ""),
    (r"razz", "razz"),
    (r"stud|7card", "stud"),
    (r"triple draw|lowball27", "2-7-triple-draw"),
    (r"single draw", "2-7-single-draw"),
    (r"badugi", "badugi"),
    (r"5.?card draw", "five-card-draw"),
    (r"six plus|6\+|short.?deck", "short-deck"),
    (r"omaha|\bplo", "omaha"),
    (r"hold.?em|\b[nf]?lh\b|\bnlhe\b", "holdem"),
)
_STRUCTURES: Final = (
    (r"no.?limit|\bnl|\bsl\b|\bбл\b", NO_LIMIT),
    (r"pot.?limit|\bpl\b|\bplo|\bпл\b", POT_LIMIT),
    (r"limit|\bfl|\bl\b|\blh\b", FIXED_LIMIT),
)


def in_header(found: re.Match[str] | None, fault: str = "could not be read") -> re.Match[str]:
    """A match without which the hand cannot be read."""
    if found is None:
        raise UnreadLineError(f"The hand's first line {fault}.")
    return found


def take_header(record: HandRecord, found: re.Match[str], usual: str | None = None) -> None:
    """From a match with `YEAR_FIRST` in it, and groups for the `number`, `game` and `zone`."""
    set_number(record, found["number"])
    time = found.group("year", "month", "day", "hour", "minute", "second")
    set_time(record, time, found["zone"])
    set_game(record, found["game"], usual)


def set_number(record: HandRecord, number: str) -> None:
    record.number, record.identity = number, f"{record.site}|{number}"


def set_time(record: HandRecord, parts: tuple[str | int | None, ...], zone: str = "") -> None:
    """`parts` go from the year to the second."""
    year, month, day, hour, minute, second = (int(part or 0) for part in parts)
    try:
        record.started = datetime(year, month, day, hour, minute, second)
    except ValueError:
        raise UnreadLineError("The hand's date and time are not possible ones.") from None
    record.day = record.started.date()
    set_zone(record, abbreviated_zone(zone), zone)


def set_zone(record: HandRecord, zone: tzinfo | None, name: str) -> None:
    """`zone` is what `name` was found to mean. A guess could put the hand hours out, unnoticed."""
    record.zone = zone
    if zone is None and name:
        cause = f"The time zone {quoted(name)} is not known, so the time is taken as your own."
        record.problems.remarks.append(unread(record.line, cause))


def set_game(record: HandRecord, words: str, usual: str | None = None) -> None:
    """`usual` is the betting structure where the words give none."""
    game, structure = game_and_structure(words.lower())
    if game not in GAMES:
        record.game, record.problems.unsupported = words, unsupported(record.line, quoted(words))
        return
    if structure is None and usual is None:
        raise UnreadLineError("The hand does not give its betting structure.")
    record.game = game
    record.stakes = _with_structure(record.stakes, structure or usual or NO_LIMIT)


@lru_cache(maxsize=1 << 8)
def usual_structure(words: str) -> str:
    """The way that a game is most often played, for a site that does not say."""
    if re.search("stud|7card", words, re.IGNORECASE):
        return FIXED_LIMIT
    return POT_LIMIT if "omaha" in words.lower() else NO_LIMIT


@lru_cache(maxsize=1 << 8)
def _with_structure(stakes: Stakes, structure: str) -> Stakes:
    return replace(stakes, structure=structure)


@lru_cache(maxsize=1 << 10)
def game_and_structure(words: str) -> tuple[str, str | None]:
    """What these words, in lower case, name. The game is empty if they name none."""
    game = next((name for pattern, name in _GAMES if re.search(pattern, words)), "")
    low = re.search(_HI_LO, words) is not None
    if game == "omaha":
        count = re.search(r"([56]).?card|(?:omaha|plo) ?([56])\b", words)
        game = omaha(int(count[1] or count[2]) if count else 4, low)
    elif game == "stud" and low:
        game = "stud-hi-lo"
    structure = next((name for pattern, name in _STRUCTURES if re.search(pattern, words)), None)
    return game, structure


def set_stakes(record: HandRecord, lower: int, upper: int) -> None:
    """The blinds or, in fixed-limit, the bets."""
    blindless = record.game in GAMES and not GAMES[record.game].has_button
    record.stakes = _sized(record.stakes.structure, lower, upper, blindless)


@lru_cache(maxsize=1 << 8)
def _sized(structure: str, lower: int, upper: int, blindless: bool) -> Stakes:
    stakes = stakes_of(structure, lower, upper)
    return replace(stakes, small_blind=0, big_blind=0) if blindless else stakes
