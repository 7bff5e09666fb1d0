"""The tables of line patterns. Each pattern comes with what makes its events."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BOTH_BLINDS,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    CashOut,
    Event,
    Holding,
    Muck,
    PostKind,
    Show,
    Verb,
)
from handaudit.parsers.common.notation import printed_amount, read_cards

Make = Callable[[int, str, re.Match[str]], list[Event]]
Patterns = list[tuple[re.Pattern[str], Make]]

AMOUNT: Final = r"([^\s()]{1,30})"
CARDS: Final = r"\[([^\]]{0,60})\]"
_ALL_IN: Final = r"( and is all-in| and has reached the \S{1,30} cap)?"
_WAGER: Final = re.compile(rf"(calls|bets|raises|raises to) {AMOUNT}(?: to {AMOUNT})?{_ALL_IN}")
_POST: Final = re.compile(rf"(posts [a-z &]{{1,25}}|straddle) {AMOUNT}{_ALL_IN}")
_POSTS: Final = {
    "posts small blind": SMALL_BLIND,
    "posts big blind": BIG_BLIND,
    "posts button blind": BIG_BLIND,
    "posts small & big blinds": BOTH_BLINDS,
    "posts the ante": ANTE,
    "posts ante": ANTE,
    "posts missed blind": DEAD,
    "posts dead blind": DEAD,
    "posts straddle": STRADDLE,
    "straddle": STRADDLE,
}
# A line that starts like one of these and does not match is damaged, and not merely a notice.
PLAY_WORDS: Final = (
    *(f": {verb}" for verb in "folds checks calls bets raises posts shows".split()),
    " collected ",
)


@dataclass
class Play:
    """An action or a post, as the words after a player's name give it."""

    verb: Verb | PostKind
    added: int | None = None
    to: int | None = None
    by: int | None = None
    all_in: bool = False


# Compiled, a look-up here takes about half the time of a call through `lru_cache`.
_PLAYS: Final[dict[str, Play]] = {}
_MOST_PLAYS: Final = 1 << 16


def read_play(words: str) -> Play | None:
    """Nine lines in ten are one of these, and their words repeat, so they are remembered."""
    play = _PLAYS.get(words)
    if play is None:
        play = _read_play(words)
        if len(_PLAYS) >= _MOST_PLAYS:
            _PLAYS.clear()
        if play is not None:
            _PLAYS[words] = play
    return play


def _read_play(words: str) -> Play | None:
    if words in ("folds", "folds (disconnect)", "checks"):
        return Play(CHECK if words == "checks" else FOLD)
    wager = _WAGER.fullmatch(words)
    if wager is not None and (wager[1] == "raises") == bool(wager[3]):
        first, all_in = printed_amount(wager[2]), bool(wager[4])
        if wager[3]:
            return Play(RAISE, None, printed_amount(wager[3]), first, all_in)
        if wager[1] == "calls":
            return Play(CALL, first, None, None, all_in)
        return Play(BET if wager[1] == "bets" else RAISE, None, first, None, all_in)
    post = _POST.fullmatch(words)
    if post is not None and post[1] in _POSTS:
        return Play(_POSTS[post[1]], printed_amount(post[2]), all_in=bool(post[3]))
    return None


def patterns(*rows: tuple[str, Make]) -> Patterns:
    return [(re.compile(pattern), make) for pattern, make in rows]


def nothing(line: int, name: str, match: re.Match[str]) -> list[Event]:
    return []


def _award(line: int, name: str, match: re.Match[str]) -> list[Event]:
    pot = None if not match[2] else 0 if match[2] == "main " else int(match[3] or 1)
    return [Award(line, name, printed_amount(match[1]), pot)]


def _fold_face_up(line: int, name: str, match: re.Match[str]) -> list[Event]:
    return [Action(line, name, FOLD), Holding(line, name, read_cards(match[1]))]


# What may follow a seated player's name.
AFTER_NAME: Final = patterns(
    (rf" collected {AMOUNT} from (?:the )?(main |side )?pot(?:[- ](\d\d?))?", _award),
    (r": doesn't show hand|:", nothing),
    (rf": shows {CARDS}(?: \(.*\))?", lambda line, name, m: [Show(line, name, read_cards(m[1]))]),
    (
        rf": mucks(?: hand)?(?: {CARDS})?",
        lambda line, name, m: [Muck(line, name, read_cards(m[1] or ""))],
    ),
    (rf": folds {CARDS}", _fold_face_up),
    (
        rf" cashed out the hand for {AMOUNT}(?: \| Cash Out Fee \S+)?",
        lambda line, name, m: [CashOut(line, name, printed_amount(m[1]))],
    ),
)

SITS_OUT: Final = (": sits out", ": is sitting out", " will be allowed to play after the button")

# Chat, comings and goings, and tournament prizes, none of which is played for in the hand.
IGNORED: Final = re.compile(
    r" (?:"
    r"(?:leaves|joins) the table(?: at seat #\d+)?|is (?:dis)?connected|is sitting out|has returned"
    r"|has timed out(?: while (?:being )?disconnected)?|was removed from the table.{0,60}"
    r"|finished the tournament.{0,80}|wins the tournament.{0,80}|wins an? .{0,200}"
    r"|(?:wins|split) (?:the )?\S{1,30} (?:bounty )?"
    r"for (?:eliminating|splitting the elimination) .{0,300}"
    r"|re-buys and receives .{0,80}|takes the add-on.{0,80})$"
    r"|^(?:Betting is capped|No low hand qualified|Hand was run \w+(?: times)?)$"
)
