"""Looser ways of putting things. Each is tried only for what does not read as it stands."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.keys import FIGURE, log_keys
from handaudit.parsers.formats.dealer_log.phrases import match_phrase
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.typed_cards import held_cards, told_cards

_STREETS: Final = {"f": "flop", "t": "turn", "r": "river"}
_SAME: Final = (
    (
        r"(?:on )?(?:the )?(flop|turn|river)(?: card)?(?: comes| came| is| was| brings)?"
        r"(?: an?| the)?"
        r":?( .+|)",
        r"\1\2",
    ),
    (rf"({FIGURE}) (?:to the )?(drop|rake|pot)(?:ped|d)?", r"\2 \1"),
    (rf"(?:the )?(drop|rake|pot)(?: is| was| of| now| ?=) ({FIGURE})", r"\1 \2"),
    (rf"(drop|rake|pot) ({FIGURE}) ((?:drop|rake) {FIGURE})", r"\1 \2\n\3"),
    (r"(?:the )?((?:main|side)(?: pot)?(?: \d)?|pot)(?: goes| pushed)? to (.+)", r"\2: wins \1"),
    (rf"((?:main|side)(?: pot)?(?: \d)?|pot) ({FIGURE}) to (.+)", r"\3: wins \2 from \1"),
    (r"(?:dealer )?(?:button|btn)(?: (?:moves |goes |is )?(?:to|on|at)|:)? (.+)", r"button \1"),
    (r"(.+) (?:has|is on|is) the button", r"button \1"),
    (r"(flop .+?|turn .+?),? ((?:turn|river) .+)", r"\1\n\2"),
    (r"(?:first|1st|top) (?:board|run(?:-?out)?):? (.+)|run 1:? (.+)", r"board \1\2"),
    (r"(?:second|2nd) (?:board|run(?:-?out)?):? (.+)|run 2:? (.+)", r"run it twice\nboard \1\2"),
    (r"(?:ships?(?: it)?|push(?:ed)?) to (.+)", r"\1: wins"),
    (r"(.+ to (.+?)),? who (.+)", r"\1\n\2 \3"),
    (r"(.+['’]s (?:bet|raise|call|check|fold|action) (?:stands|binds|is binding))", r"note \1"),
    (r"((?:the )?(?:game|table) (?:broke|breaks|(?:is )?over|ends|ended|closed)\b.*)", r"note \1"),
    (r"(last hand|end of (?:the )?(?:game|night|session)|(?:\w+ ){0,3}break)", r"note \1"),
    (r"(.+) (?:is (?:the )?fluffer|fluffs)", r"fluffer \1"),
    (
        rf"(?:new player:? |newcomer:? )?([^\W\d][^,]{{0,40}}?),? (?:in |at |to )?"
        rf"seat #?(\d+)[,:]? (?:with |for )?({FIGURE})",
        r"\1: buys in \3 seat \2",
    ),
    (rf"straddle(?: to)?( {FIGURE}|)", r"UTG: straddles\1"),
    (rf"(.+) borrows ({FIGURE}) from (.+)", r"\3: lends \1 \2"),
    (rf"time(?: charge)?:? ({FIGURE}) (?:each|a player|per player)", r"all pay time \1"),
)
_REWRITES: Final = [(lazy_pattern(old, re.IGNORECASE), new) for old, new in _SAME]
_PLAIN: Final = lazy_pattern(
    rf"(.{{1,40}}?):? ((?:fold|check|call|bet|raise)s?|[fxcbr])((?: to)? ?{FIGURE}|)(?: |$)",
    re.IGNORECASE,
)
_GOES_ON: Final = lazy_pattern(
    r"(?:tips|tokes|shows|mucks|wins|takes|scoops|cashes|leaves|re-?buys|reloads|sits out|busts)\b",
    re.IGNORECASE,
)
_EVERYONE: Final = lazy_pattern(
    r"(?:all|every(?:one|body)|each player) (.*?)(?: each)?", re.IGNORECASE
)
_LONGEST: Final = 300


def reworded(text: str, table: TableReading, subject: str | None = None) -> list[str]:
    """`subject` is the player of the statement before, if that is on the same line."""
    if len(text) > _LONGEST:
        return []
    if subject is not None and goes_on(text):
        unopposed = text.lower().endswith((" the blinds", " it down", " uncontested"))
        statement = f"{subject}: {text}"
        return ["all fold", statement] if unopposed else [statement]
    return next(filter(None, (way(text, table) for way in _WAYS)), [])


def goes_on(text: str) -> bool:
    """As `tips 1` does, in `Ann wins 30, tips 1`."""
    return bool(_GOES_ON.match(text) and match_phrase(text))


def _in_other_words(text: str, table: TableReading) -> list[str]:
    for pattern, new in _REWRITES:
        if (match := pattern.fullmatch(text)) is not None:
            lines = match.expand(new).split("\n")
            if lines != [text] and (": " not in new or table.split_name(lines[0])):
                again = _in_other_words(lines[-1], table) if lines[-1][:5] == "turn " else []
                return _for_everyone(lines[0], table) or lines[:-1] + (again or lines[-1:])
    return []


def _cards_alone(text: str, table: TableReading) -> list[str]:
    letter, _, rest = text.replace(":", "").partition(" ")
    street = _STREETS.get(letter.lower())
    try:
        cards = told_cards(rest if street else text)
    except UnreadLineError:
        return []
    if not all(card[1] in "cdhs" for card in cards):
        return []
    return [f"{street} {rest}" if street else f"board {text}"]


def _shares(text: str, table: TableReading) -> list[str]:
    match = re.fullmatch(rf"(.+) (?:split|chop)s?(?: it| the pot)?,? \(?({FIGURE}) each\)?", text)
    return _for_several(f"{match[1]} win {match[2]}", table) if match else []


def _name_and_cards(text: str, table: TableReading) -> list[str]:
    name = table.player_of(text)
    rest = text[len(name) :].lstrip(": ") if name else ""
    with suppress(UnreadLineError):
        if len(held_cards(rest)) > 1 and not rest.isdecimal():
            return [f"{name}: dealt {rest}"]
    return []


def _for_whoever_is_due(text: str, table: TableReading) -> list[str]:
    if count := re.fullmatch(r"([2-9]) (fold|check|call)s", text):
        return [f"next: {count[2]}"] * int(count[1])
    return [f"next: {key}" for key in log_keys(text)]


def _without_commas(text: str, table: TableReading) -> list[str]:
    """`Al x Bea b 10`."""
    statements, at = [], 0
    while (match := _PLAIN.match(text, at)) is not None and table.is_player(match[1]):
        statements.append(match[0].strip())
        at = match.end()
    return statements if at == len(text) and len(statements) > 1 else []


def _for_several(text: str, table: TableReading) -> list[str]:
    for at in [at for at, letter in enumerate(text) if letter == " "]:
        names = re.split(r",? (?:and|&) |, ", text[:at].removesuffix(":"))
        words = re.sub(r"^(?:both|all|each) | each$", "", text[at + 1 :])
        if len(names) > 1 and all(map(table.is_player, names)) and match_phrase(words):
            return [f"{name}: {words}" for name in names]
    return []


def _for_everyone(text: str, table: TableReading) -> list[str]:
    match = _EVERYONE.fullmatch(text)
    if match is None or not re.search(r"\b(?:time|tips?|cash(?:es)?)\b", match[1]):
        return []
    return [f"{name}: {match[1]}" for name in table.seated()] if match_phrase(match[1]) else []


_WAYS: Final[tuple[Callable[[str, TableReading], list[str]], ...]] = (
    *(_in_other_words, _for_whoever_is_due, _cards_alone),
    *(_shares, _name_and_cards, _without_commas, _for_several, _for_everyone),
)
