"""The lines of a hand that start with no name: the floor's, and those about the whole table."""

import re
from collections.abc import Callable
from typing import Final, Protocol

from handaudit.engine.core.wording import quoted
from handaudit.engine.record.events import (
    CALL,
    CHECK,
    FOLD,
    Action,
    Award,
    Board,
    Chop,
    Drop,
    Event,
    Exposed,
    Post,
)
from handaudit.engine.record.spoken import (
    Around,
    Decree,
    NoFlush,
    OthersMuck,
    Ruling,
    RunAgain,
    WholeBoard,
)
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.typed_cards import some_cards, told_cards


class Players(Protocol):
    """What a phrase may ask about the players at its table."""

    def named(self, text: str) -> str:
        """Raises UnreadLineError if this is no player, position or seat."""

    def play_in(self, line: int, text: str) -> object:
        """What a line that starts with a player says, or None."""


Make = Callable[[int, re.Match[str], Players], list[Event]]

_VERBS: Final = {"f": FOLD, "x": CHECK, "c": CALL, "fold": FOLD, "check": CHECK, "call": CALL}
_VERBS["limp"] = CALL
_VERB: Final = r"(fold|check|call|limp|[fxc])(?:s|ed)?"
_ALL: Final = (
    r"(?:all(?: others)?|both|every(?:one|body)(?: else)?"
    r"|(?:the )?(?:rest|others|table))"
)


def _split(line: int, match: re.Match[str], players: Players) -> list[Event]:
    names = [players.named(name) for name in re.split(r", (?:and )?| and | & ", match[1])]
    pot = None if not match[2] else 0 if match[2] == "main" else int(match[3] or 1)
    return [Award(line, name, None, pot) for name in names]


def _board(line: int, match: re.Match[str], players: Players) -> list[Event]:
    text, no_flush = re.subn(r" no flush(?:es)?$", "", match[1])
    cards = told_cards(text)
    rainbow = bool(no_flush) or (len(cards) == 5 and text.endswith("rainbow"))
    board = WholeBoard(line, cards)
    return [board, NoFlush(line)] if rainbow else [board]


def _ruling(line: int, match: re.Match[str], players: Players) -> list[Event]:
    text = re.sub(
        r"^(?:string (?:bet|raise)|short call|under-?raise|out of turn)[,:] ", "", match[1]
    )
    for pattern, decree in _DECREES:
        if (found := re.fullmatch(pattern, text)) is not None:
            subject = next(filter(None, found.groups()), "")
            names = decree in (Decree.BACK_TO, Decree.DEAD)
            return [Ruling(line, decree, players.named(subject) if names else subject)]
    action = players.play_in(line, text)
    if not isinstance(action, (Action, Post)):
        raise UnreadLineError(
            f"{quoted(text)} is not a ruling. Write a player's action, `back to NAME`, "
            "`takes back STREET`, `NAME is dead`, `void` or `stands`."
        )
    return [Ruling(line, Decree.ACTION, action.player, action)]


_DECREES: Final = (
    (r"(?:(?:the )?(?:action|turn) )?(?:goes )?back to (.+)", Decree.BACK_TO),
    (
        r"(?:takes? back|re-?deals?) (?:the )?(flop|turn|river)"
        r"|(?:the )?(flop|turn|river) (?:is )?(?:taken back|comes back|re-?dealt)",
        Decree.TAKES_BACK,
    ),
    (r"(?:(?:the )?hand is )?void|misdeal", Decree.VOID),
    (r"(.+?)(?:['’]s hand)?(?: is)? dead|kills? (.+?)(?:['’]s hand)?", Decree.DEAD),
    (r"(?:(?:it|(?:the )?(?:action|bet|raise|call|card|flop|turn|river)) )?stands", Decree.STANDS),
)
_PHRASES: Final[tuple[tuple[str, Make], ...]] = (
    (r"(?:floor(?: rules| ruling| says)?|ruling)(?: that)?(?: ?: ?| - | )(.+)", _ruling),
    (
        rf"(?:it )?{_VERB} (?:it )?(?:all )?(?:a?round|through|thru)|{_ALL} {_VERB}",
        lambda line, m, players: [Around(line, _VERBS[m[1] or m[2]])],
    ),
    (
        rf"(?:both |all )?(?:the )?(blinds|limpers) (?:both |all )?{_VERB}",
        lambda line, m, players: [Around(line, _VERBS[m[2]], only=m[1])],
    ),
    (
        rf"(?:it |they |{_ALL} )?check(?:s|ed)? (?:it )?down",
        lambda line, m, players: [Around(line, CHECK, to_the_end=True)],
    ),
    (
        rf"(?:it |{_ALL} )?{_VERB}(?: back)?(?: a?round)? to (?:the )?blinds",
        lambda line, m, players: [Around(line, _VERBS[m[1]], players.named("sb"))],
    ),
    (
        r"no call(?:er)?s|(?:bb )?walks?|walk for .{1,40}|.{1,40} gets (?:a|the) walk",
        lambda line, m, players: [Around(line, FOLD)],
    ),
    (
        rf"(?:it |{_ALL} )?{_VERB}(?: back)?(?: a?round)? to (.+)",
        lambda line, m, players: [Around(line, _VERBS[m[1]], players.named(m[2]))],
    ),
    (
        r"(?:board|run-?out)(?: runs(?: out)?| is| comes)?:? (.+)",
        _board,
    ),
    (
        rf"{_ALL} muck(?:s|ed)?",
        lambda line, m, players: [OthersMuck(line)],
    ),
    (
        r"(?:they )?(?:runs?|ran) (?:it )?(?:twice|(?:two|three|[23]) times)",
        lambda line, m, players: [RunAgain(line)],
    ),
    (
        r"(.{1,300} (?:and|&) .{1,100}?) (?:split|chop|share)(?: it)?"
        r"(?: (?:the )?(?:(main|side)[ -]?)?pot(?: (\d\d?))?)?",
        _split,
    ),
    (
        r"(?:(?:the )?blinds |sb and bb |they )?chop(?:s|ped)?(?: it)?(?: (?:the )?blinds)?",
        lambda line, m, players: [Chop(line)],
    ),
    (
        r"(?:(?:jackpot )?drop|jackpot|bbj):? (\W?\d.*)",
        lambda line, m, players: [Drop(line, typed_amount(m[1]))],
    ),
    (
        r"(?:exposed|boxed)(?: card)?:? (.+)",
        lambda line, m, players: [Exposed(line, some_cards(m[1]))],
    ),
    (r"no flush(?:es)?|rainbow", lambda line, m, players: [NoFlush(line)]),
    (
        r"pre-?flop(?: card)?:? ((?:10|[2-9tjqka])[cdhs♣♦♥♠])",
        lambda line, m, players: [Board(line, "preflop", some_cards(m[1]))],
    ),
    (r"pre-?flop:?|pre:?|show ?down:?|hole cards:?", lambda line, m, players: []),
)
_COMPILED: Final = [(lazy_pattern(pattern), make) for pattern, make in _PHRASES]


def match_table_phrase(text: str) -> tuple[re.Match[str], Make] | None:
    words = text.lower().removesuffix(".")
    for pattern, make in _COMPILED if len(words) < 450 else []:
        if (match := pattern.fullmatch(words)) is not None:
            return match, make
    return None
