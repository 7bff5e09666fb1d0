"""What any site says at the top of a hand: its number, time, game and stakes."""

import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Final

from handaudit.engine.core.games import GAMES, omaha
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BRING_IN,
    RAISE,
    SMALL_BLIND,
    Action,
    Dealt,
    Post,
)
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    HandRecord,
    Stakes,
    stakes_of,
)
from handaudit.parsers.common.format import unsupported
from handaudit.parsers.common.zones import abbreviated_zone
from handaudit.parsers.errors import UnreadLineError

YEAR_FIRST: Final = r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ T](\d\d?):(\d\d?)(?::(\d\d?))?"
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


def set_number(record: HandRecord, number: str) -> None:
    record.number, record.identity = number, f"{record.site}|{number}"


def set_time(record: HandRecord, parts: tuple[str | int | None, ...], zone: str = "") -> None:
    """`parts` go from the year to the second."""
    year, month, day, hour, minute, second = (int(part or 0) for part in parts)
    try:
        record.started = datetime(year, month, day, hour, minute, second)
    except ValueError:
        raise UnreadLineError("The hand's date and time are not possible ones.") from None
    record.day, record.zone = record.started.date(), abbreviated_zone(zone)


def set_game(record: HandRecord, words: str, usual: str | None = None) -> None:
    """`usual` is the betting structure where the words give none."""
    game, structure = _described(words.lower())
    if game not in GAMES:
        record.game, record.problems.unsupported = words, unsupported(record.line, quoted(words))
        return
    if structure is None and usual is None:
        raise UnreadLineError("The hand does not give its betting structure.")
    record.game = game
    record.stakes = _with_structure(record.stakes, structure or usual or NO_LIMIT)


@lru_cache(maxsize=1 << 8)
def _with_structure(stakes: Stakes, structure: str) -> Stakes:
    return replace(stakes, structure=structure)


@lru_cache(maxsize=1 << 10)
def _described(words: str) -> tuple[str, str | None]:
    game = next((name for pattern, name in _GAMES if re.search(pattern, words)), "")
    low = re.search(_HI_LO, words) is not None
    if game == "omaha":
        count = re.search(r"([56]).?card|(?:omaha|plo) ?([56])\b", words)
        game = omaha(int(count[1] or count[2]) if count else 4, low)
    elif game == "stud" and low:
        game = "stud-hi-lo"
    structure = next((name for pattern, name in _STRUCTURES if re.search(pattern, words)), None)
    return game, structure


def set_stakes(record: HandRecord, lower: int, upper: int, ante: int | None = None) -> None:
    """The blinds or, in fixed-limit, the bets."""
    blindless = record.game in GAMES and not GAMES[record.game].has_button
    record.stakes = _sized(record.stakes.structure, lower, upper, ante, blindless)


@lru_cache(maxsize=1 << 8)
def _sized(structure: str, lower: int, upper: int, ante: int | None, blindless: bool) -> Stakes:
    stakes = replace(stakes_of(structure, lower, upper), ante=ante)
    return replace(stakes, small_blind=0, big_blind=0) if blindless else stakes


def settle_stakes(record: HandRecord) -> None:
    """Take the stakes from the play, if the heading has none or may give blinds for bets."""
    stakes = record.stakes
    if not GAMES[record.game].has_button:
        if not stakes.small_bet:
            _stud_stakes(record)
        return
    whole, short = _first_posts(record)
    small, big = whole.get(SMALL_BLIND, 0), whole.get(BIG_BLIND, 0)
    if not stakes.big_blind:
        record.stakes_in_doubt = not big
        big = big or max(2 * small, *short.values(), 1)
        small = small or _unposted_small_blind(record, big, short.get(SMALL_BLIND, 0))
    elif stakes.structure == FIXED_LIMIT:
        are_blinds = big == stakes.big_bet or (not big and small == stakes.small_bet)
        big = stakes.big_bet if are_blinds else stakes.big_blind
        if small >= big or 4 * small < big:
            small = big // 2
    else:
        return
    big_bet = 2 * big if stakes.structure == FIXED_LIMIT else big
    record.stakes = replace(
        stakes, small_blind=small, big_blind=big, small_bet=big, big_bet=big_bet
    )


def _first_posts(record: HandRecord) -> tuple[dict[str, int], dict[str, int]]:
    """The first post of each kind: among the whole posts, and among those that were all-in."""
    stacks = {seat.name: seat.stack for seat in record.seats}
    spent: dict[str, int] = {}
    whole: dict[str, int] = {}
    short: dict[str, int] = {}
    for post in [event for event in record.events if isinstance(event, Post)]:
        amount = post.amount or 0
        spent[post.player] = spent.get(post.player, 0) + amount
        if post.all_in or spent[post.player] == stacks.get(post.player):
            short.setdefault(post.kind, amount)
        else:
            whole.setdefault(post.kind, amount)
    return whole, short


def _unposted_small_blind(record: HandRecord, big: int, short: int) -> int:
    """A newcomer's post may show it. It is a third to two thirds of the big blind."""
    posts = [e.amount or 0 for e in record.events if isinstance(e, Post) and e.kind is not ANTE]
    shown = [size for post in posts for size in (post, post - big) if big <= 3 * size <= 2 * big]
    return max(shown[0] if shown else big // 2, short)


def _stud_stakes(record: HandRecord) -> None:
    """Any one bet gives both sizes."""
    sizes = [
        event.to or event.added or 0
        for event in record.events
        if isinstance(event, Action) and event.verb in (BET, RAISE) and not event.all_in
    ]
    brought = [e.added or 0 for e in record.events if isinstance(e, Action) and e.verb is BRING_IN]
    small = min(sizes, default=4 * max(brought, default=1))
    late = bool(sizes) and _comes_late(record, small)
    set_stakes(record, small // 2 if late else small, small if late else 2 * small)
    record.stakes_in_doubt = True


def _comes_late(record: HandRecord, size: int) -> bool:
    """Whether the first bet of this size is on fifth street or later."""
    deals: dict[str, int] = {}
    for event in record.events:
        if isinstance(event, Dealt):
            deals[event.player] = deals.get(event.player, 0) + 1
        elif isinstance(event, Action) and event.verb in (BET, RAISE):
            if (event.to or event.added) == size:
                return max(deals.values(), default=0) > 2
    return False
