"""GGPoker: PokerStars' layout, with a few lines of its own.

Its cash-out is a bet on the side: the pot is paid as usual, and the player then pays or receives
the difference.
"""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    BIG_BLIND,
    SMALL_BLIND,
    CashOutDifference,
    HouseMoney,
    Post,
    SidePayment,
)
from handaudit.engine.record.hand_record import FIXED_LIMIT, stakes_of
from handaudit.parsers.common.line_patterns import AMOUNT, NAME, HandReading, Lines, Take, ignore
from handaudit.parsers.common.notation import printed_amount
from handaudit.parsers.formats.pokerstars.reader import POKERSTARS, limit_small_blind
from handaudit.parsers.formats.pokerstars.uneven_rake import charged_unevenly


def _beside(kind: type[SidePayment], sign: int) -> Take:
    return lambda hand, m: hand.add(kind(hand.line, hand.name, sign * printed_amount(m[1])))


_LINES: Final = Lines(
    *POKERSTARS.lines.rows,
    (rf"{NAME}: (?:Chooses to EV Cashout|get an all-in insurance .*)", ignore),
    (rf"{NAME}: Pays Cashout Risk \({AMOUNT}\)", _beside(CashOutDifference, -1)),
    (rf"{NAME}: Receives Cashout \({AMOUNT}\)", _beside(CashOutDifference, 1)),
    (rf"{NAME}: pay premium of all-in insurance \({AMOUNT}\)", _beside(SidePayment, -1)),
    (rf"{NAME}: get compensation of all-in insurance \({AMOUNT}\)", _beside(SidePayment, 1)),
    (
        rf"Cash Drop to Pot ?: total {AMOUNT}",
        lambda hand, m: hand.add(HouseMoney(hand.line, printed_amount(m[1]))),
    ),
)


def _level_runs_ahead(hand: HandReading) -> None:
    """If a tournament's level changes during a hand, the header gives the new blinds."""
    record, stakes = hand.record, hand.record.stakes
    if record.tournament is None or stakes.structure == FIXED_LIMIT:
        return
    posts = {e.kind: e for e in reversed(record.events) if isinstance(e, Post) and not e.all_in}
    if SMALL_BLIND in posts and BIG_BLIND in posts:
        small, big = posts[SMALL_BLIND].amount or 0, posts[BIG_BLIND].amount or 0
        if small < stakes.small_blind and big < stakes.big_blind <= 2 * big <= 6 * small < 6 * big:
            record.stakes = stakes_of(stakes.structure, small, big)
            message = "Both blinds are below the header's, as when the level changes during a hand."
            line = posts[SMALL_BLIND].line
            record.problems.remarks.append(Finding(Code.WRONG_BLIND, NOTE, line, message))


READER: Final = replace(
    POKERSTARS,
    name="ggpoker",
    rules=PRESETS["ggpoker"],
    conventions=Conventions(
        own_cards_only=True,
        names_hidden=True,
        absent_all_in_folds=True,
        uneven_rake=charged_unevenly,
    ),
    header=re.compile(r"Poker[ \xa0]Hand[ \xa0]#"),
    lines=_LINES,
    habits=(limit_small_blind, _level_runs_ahead),
).reader()
