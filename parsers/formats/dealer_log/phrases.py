"""What may follow a player's name: the table of phrases."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.events import (
    ALL_IN,
    ANTE,
    BET,
    BET_OR_RAISE,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    Dealt,
    Draw,
    Event,
    Muck,
    Pip,
    Post,
    Refund,
    Show,
)
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT, SIT_IN, SIT_OUT, Move
from handaudit.parsers.common.notation import read_cards, typed_amount
from handaudit.parsers.errors import UnreadLineError

Make = Callable[[int, str, re.Match[str]], Event | Move]

VERBS: Final = (
    *("folds", "checks", "calls", "bets", "raises", "all-in", "posts", "dealt", "shows", "mucks"),
    *("returned", "wins", "declines", "pips", "brings in", "completes", "draws", "discards"),
    "stands pat",
    *("buys in", "cashes out", "sits out", "sits in"),
)
_POSTS: Final = {
    "small blind": SMALL_BLIND,
    "sb": SMALL_BLIND,
    "big blind": BIG_BLIND,
    "bb": BIG_BLIND,
    "ante": ANTE,
    "straddle": STRADDLE,
    "dead small blind": DEAD,
    "dead blind": DEAD,
    "dead": DEAD,
}
_COUNTS: Final = ("none", "one", "two", "three", "four", "five")
_FIGURE: Final = r"([^a-z ].{0,40}?|(?:usd|eur|gbp) ?\d.{0,30}?)"
_ALL_IN: Final = r"(,? \(?(?:and )?(?:is )?all[ -]?in\)?)?"


def _amount(text: str | None) -> int | None:
    return None if text is None else typed_amount(text)


def some_cards(text: str) -> Cards:
    cards = read_cards(text)
    if not cards:
        raise UnreadLineError("The cards are missing. Write `??` for each that is not known.")
    return cards


def _post(line: int, name: str, match: re.Match[str]) -> Post:
    kind = _POSTS[match[1].replace("-", " ")]
    return Post(line, name, kind, _amount(match[2]), bool(match[3]))


def _bare_raise(line: int, name: str, match: re.Match[str]) -> Action:
    typed_amount(match[1])
    raise UnreadLineError(
        f"`raises {match[1]}` is ambiguous: write `raises to {match[1]}` for the total of the "
        f"round, or `raises by {match[1]}` for the rise."
    )


def _award(line: int, name: str, match: re.Match[str]) -> Award:
    pot = None if match[2] is None else 0 if match[2] == "main" else int(match[3] or 1)
    return Award(line, name, _amount(match[1]), pot)


def _draw(line: int, name: str, match: re.Match[str]) -> Draw:
    return Draw(line, name, int(match[1]) if match[1].isdecimal() else _COUNTS.index(match[1]))


def _discards(line: int, name: str, match: re.Match[str]) -> Draw:
    cards = some_cards(match[1])
    return Draw(line, name, len(cards), cards)


def _move(kind: str) -> Make:
    def make(line: int, name: str, match: re.Match[str]) -> Move:
        amount, seat = (*match.groups(), None, None)[:2]
        return Move(line, kind, name, name.casefold(), _amount(amount), int(seat) if seat else None)

    return make


_PHRASES: Final[tuple[tuple[str, Make], ...]] = (
    (
        r"folds?|declines?(?: (?:the )?(?:turn|river))?",
        lambda line, name, m: Action(line, name, FOLD),
    ),
    (r"checks?", lambda line, name, m: Action(line, name, CHECK)),
    (
        rf"calls?(?: {_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, CALL, _amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"bets?(?: {_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BET, to=_amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"(?:re-?)?raises?(?: (?:by )?{_FIGURE} to {_FIGURE}| to {_FIGURE}| by {_FIGURE})??"
        + _ALL_IN,
        lambda line, name, m: Action(
            line, name, RAISE, None, _amount(m[2] or m[3]), _amount(m[1] or m[4]), bool(m[5])
        ),
    ),
    (rf"(?:re-?)?raises? {_FIGURE}{_ALL_IN}", _bare_raise),
    (
        r"(?:is |goes |go )?all[ -]?in",
        lambda line, name, m: Action(line, name, ALL_IN, all_in=True),
    ),
    (
        rf"(?:posts? (?:the |an? )?)?({'|'.join(_POSTS).replace(' ', '[ -]')})s?"
        rf"(?: (?:of )?{_FIGURE})??{_ALL_IN}",
        _post,
    ),
    (r"(?:is )?dealt (.*)", lambda line, name, m: Dealt(line, name, some_cards(m[1]))),
    (
        rf"brings?[ -](?:it )?in(?: (?:for )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BRING_IN, _amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"completes?(?: it)?(?: (?:to )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BET_OR_RAISE, to=_amount(m[1]), all_in=bool(m[2])),
    ),
    (r"(?:stands?|stays?|is) pat|pats?", lambda line, name, m: Draw(line, name, 0)),
    (rf"(?:draws?|discards?) (\d\d?|{'|'.join(_COUNTS)})(?: cards?)?", _draw),
    (r"discards? (.*)", _discards),
    (r"shows?(?: (.*))?", lambda line, name, m: Show(line, name, read_cards(m[1] or ""))),
    (r"mucks?(?: hand| (.*))?", lambda line, name, m: Muck(line, name, read_cards(m[1] or ""))),
    (
        rf"(?:is )?return(?:ed|s)? {_FIGURE}",
        lambda line, name, m: Refund(line, name, typed_amount(m[1])),
    ),
    (
        rf"wins?(?: {_FIGURE})??(?: (?:from )?(?:the )?(?:(main|side)[ -]?)?pot(?: #?(\d\d?))?)?",
        _award,
    ),
    (r"pips? (?:the )?(turn|river)", lambda line, name, m: Pip(line, name, m[1])),
    (
        rf"(?:buys?[ -]?in|re-?buys?)(?: for)? {_FIGURE}(?:,? (?:at |in )?seat #?(\d{{1,3}}))?",
        _move(BUY_IN),
    ),
    (rf"cash(?:es)?[ -]?out(?: (?:for )?{_FIGURE})?", _move(CASH_OUT)),
    (r"sits?[ -]out", _move(SIT_OUT)),
    (r"sits?[ -]in", _move(SIT_IN)),
)
_COMPILED: Final = [(re.compile(pattern), make) for pattern, make in _PHRASES]


def match_phrase(words: str) -> tuple[re.Match[str], Make] | None:
    words = words.lower().removesuffix(".")
    for pattern, make in _COMPILED if len(words) < 200 else []:
        match = pattern.fullmatch(words)
        if match is not None:
            return match, make
    return None


def read_phrase(line: int, name: str, words: str) -> Event | Move:
    found = match_phrase(words)
    if found is not None:
        return found[1](line, name, found[0])
    if re.match(r"(?:is |goes )?all[ -]?in ", words.lower()):
        raise UnreadLineError(
            "An amount after `all-in` is ambiguous: write `all-in` alone, or after `calls X`, "
            "`bets X` or `raises to X`."
        )
    verb = verb_of(words)
    if verb in ("draw", "draws"):
        raise UnreadLineError(
            "Write `draws N` or `discards CARDS`, and new cards as `dealt CARDS`."
        )
    if any(verb in (known, known.replace("s ", " "), known[:-1]) for known in VERBS):
        raise UnreadLineError(f"{quoted(words)} could not be read after the word `{verb}`.")
    raise UnreadLineError(f"{quoted(words)} is not an action.{did_you_mean(verb, VERBS, 0)}")


def verb_of(words: str) -> str:
    first, second = [*words.lower().split(" ", 2), ""][:2]
    return f"{first} {second}" if second in ("in", "out") else first
