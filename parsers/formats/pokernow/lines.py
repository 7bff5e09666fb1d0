"""The tables of line patterns. Calls, bets and raises all give the total for the round."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    BestFive,
    Event,
    Post,
    Show,
)
from handaudit.engine.record.hand_record import CASH_OUT, COUNT, SET_STACK
from handaudit.parsers.common.notation import printed_amount, read_cards

Make = Callable[[int, str, re.Match[str]], list[Event]]

PLAYER: Final = r'"(.{1,100}?) [@#] ([\w-]{1,40})"'
_AMOUNT: Final = r"(\d{1,20}(?:\.\d{1,2})?)"
_ALL_IN: Final = r"( and (?:go )?all[ -]in)?"
_POSTS: Final = {
    "small blind": SMALL_BLIND,
    "big blind": BIG_BLIND,
    "missed big blind": BIG_BLIND,
    "missing big blind": BIG_BLIND,
    "missed small blind": DEAD,
    "missing small blind": DEAD,
    "straddle": STRADDLE,
    "ante": ANTE,
    "big blind ante": ANTE,
}
_VERBS: Final = {"calls": CALL, "bets": BET, "raises": RAISE}
BOMB_BET: Final = "(bomb pot bet)"


def _wager(line: int, name: str, match: re.Match[str]) -> list[Event]:
    return [
        Action(line, name, _VERBS[match[1]], to=printed_amount(match[2]), all_in=bool(match[3]))
    ]


def _award(line: int, name: str, match: re.Match[str]) -> list[Event]:
    """Old logs give the winner's cards only on this line."""
    held = re.search(r"\(hand: ([^)]{1,60})\)", match[2] or "")
    shown: list[Event] = [Show(line, name, read_cards(held[1]))] if held else []
    five = re.search(r"\(combination: ([^)]{1,60})\)", match[2] or "")
    claimed: list[Event] = [BestFive(line, name, read_cards(five[1]))] if five else []
    return [*shown, Award(line, name, printed_amount(match[1])), *claimed]


_AFTER_NAME: Final[tuple[tuple[str, Make], ...]] = (
    ("folds", lambda line, name, m: [Action(line, name, FOLD)]),
    ("checks", lambda line, name, m: [Action(line, name, CHECK)]),
    (rf"(calls|bets|raises) (?:to |with )?{_AMOUNT}{_ALL_IN}", _wager),
    (
        rf"(?:posts a bet of|calls) {_AMOUNT}{_ALL_IN} +\(bomb pot bet\){_ALL_IN}",
        lambda line, name, m: [Post(line, name, ANTE, printed_amount(m[1]), bool(m[2] or m[3]))],
    ),
    (
        rf"posts an? ({'|'.join(_POSTS)}) of {_AMOUNT}{_ALL_IN}",
        lambda line, name, m: [Post(line, name, _POSTS[m[1]], printed_amount(m[2]), bool(m[3]))],
    ),
    (r"shows an? (.{1,60})\.", lambda line, name, m: [Show(line, name, read_cards(m[1]))]),
    (rf"(?:collected|gained|wins) {_AMOUNT}(?: from pot)?( +(?:with|on|for) .*|\.)?", _award),
    (r"chooses to +(?:not )?run it \w+\.|will be playing on table .*", lambda line, name, m: []),
)
_COMPILED: Final = [(re.compile(pattern), make) for pattern, make in _AFTER_NAME]
PLAY_WORDS: Final = ("folds", "checks", "calls", "bets", "raises", "shows")

BOUNTY: Final = re.compile(
    rf"(paid|collected) {_AMOUNT} (?:for|from) the .{{1,30}} bounty(?: to {PLAYER})?.*"
)
_NAMED: Final = re.compile(rf"{PLAYER} (.*)", re.DOTALL)
START: Final = re.compile(r"-- starting hand #(\d{1,9}) +(?:\(id: (\w{1,40})\))?(.*)")
DEALER: Final = re.compile(rf"\(dealer: {PLAYER}\)")
STACKS: Final = re.compile(r"Players? stacks: ")
SEAT: Final = re.compile(rf"(?:#(\d{{1,3}}) )?{PLAYER} \({_AMOUNT}\)(?: \| |$)")
BOARD: Final = re.compile(
    r"(flop|turn|river)(?: \((second|third) (run|board)\))?:([^\[]{0,60})\[([^\]]{0,60})\]",
    re.IGNORECASE,
)
REFUND: Final = re.compile(rf"Uncalled bet of {_AMOUNT} returned to {PLAYER}")
UNDEALT: Final = re.compile(r"Undealt cards[^\[]{0,80}\[([^\]]{0,60})\]")
OWN_CARDS: Final = re.compile(r"Your hand is (.{1,60})")
NEW_ID: Final = re.compile(rf"The player {PLAYER} changed the ID from ([\w-]+) to ([\w-]+)")
BLIND_CHANGE: Final = re.compile(
    rf"The game's (small blind|big blind) was changed from {_AMOUNT} to {_AMOUNT}"
)
TOURNAMENT: Final = (
    "is in the tournament",
    "will start to play in this table",
    "will be playing on table",
)

_STACK: Final = rf"(?:a|the) stack of {_AMOUNT}\.?"
APPROVED: Final = re.compile(rf"The admin approved the player {PLAYER} participation with {_STACK}")
MOVES: Final = [
    (re.compile(pattern), kind)
    for pattern, kind in (
        (
            rf"The player {PLAYER} (?:stand up|sit back|joined the game|created the game)"
            rf" with {_STACK}",
            COUNT,
        ),
        (
            rf"The player {PLAYER} (?:is in the tournament|will start to play in this table)"
            rf" with {_STACK}",
            COUNT,
        ),
        (rf"The player {PLAYER} quits the game with {_STACK}", CASH_OUT),
        (rf"The player {PLAYER} was moved to table #\d+()\.?", CASH_OUT),
        (rf"The player {PLAYER} rebought\. New stack {_AMOUNT}\.?", SET_STACK),
        (rf"The admin updated the player {PLAYER} stack from {_AMOUNT} to {_AMOUNT}\.?", SET_STACK),
    )
]

# Requests and settings, none of which moves a chip.
IGNORED: Final = re.compile(
    r"Game Config Changes|Game entering in a break"
    r"|WARNING: the admin queued"
    r"|The game's \w+(?: blind)? was changed|Asking to busted players|The board will run it"
    r"|(?:Remaining|All|Some) players .{0,40} run it"
    rf"|The player {PLAYER} (?:requested a seat|canceled the seat request"
    r"|passed the room ownership|changed the ID)"
    rf"|The admin {PLAYER} (?:enqueued|rejected|forced|canceled)"
)


class Deed:
    """An entry that starts with a player."""

    def __init__(self, named: re.Match[str]) -> None:
        self.name: str = named[1]
        self.player_id: str = named[2]
        self.words: str = named[3]
        self.play = _after_name(self.words)
        self.bomb = BOMB_BET in named[0]


@lru_cache(maxsize=1 << 14)
def deed_in(entry: str) -> Deed | None:
    named = _NAMED.match(entry)
    return None if named is None else Deed(named)


@lru_cache(maxsize=1 << 14)
def _after_name(words: str) -> tuple[Make, re.Match[str]] | None:
    for pattern, make in _COMPILED:
        if (match := pattern.fullmatch(words)) is not None:
            return make, match
    return None
