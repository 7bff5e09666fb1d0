"""GGPoker: PokerStars' layout, with a few lines of its own.

Its cash-out is a bet on the side: the pot is paid as usual, and the player then pays or receives
the difference.
"""

# Not compiled: it is mostly a table, which is built once.

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.games import omaha
from handaudit.engine.record import events as ev
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.line_patterns import AMOUNT, NAME, HandReading, Lines, Take, ignore
from handaudit.parsers.common.notation import printed_amount
from handaudit.parsers.formats.pokerstars.reader import POKERSTARS, limit_small_blind


def _beside(kind: type[ev.SidePayment], sign: int) -> Take:
    return lambda hand, m: hand.add(kind(hand.line, hand.name, sign * printed_amount(m[1])))


_LINES: Final = Lines(
    *POKERSTARS.lines.rows,
    (rf"{NAME}: (?:Chooses to EV Cashout|get an all-in insurance .*)", ignore),
    (rf"{NAME}: Pays Cashout Risk \({AMOUNT}\)", _beside(ev.CashOutDifference, -1)),
    (rf"{NAME}: Receives Cashout \({AMOUNT}\)", _beside(ev.CashOutDifference, 1)),
    (rf"{NAME}: pay premium of all-in insurance \({AMOUNT}\)", _beside(ev.SidePayment, -1)),
    (rf"{NAME}: get compensation of all-in insurance \({AMOUNT}\)", _beside(ev.SidePayment, 1)),
    (rf"Cash Drop to Pot ?: total {AMOUNT}", line_handlers.figure(ev.HouseMoney, printed_amount)),
)


def _omaha_by_its_cards(hand: HandReading) -> None:
    """ClubGG writes `PLO Pot Limit` for four, five or six cards."""
    record = hand.record
    if record.game == "omaha" and " PLO Pot Limit" in record.text[:200]:
        counts = {len(e.cards) for e in hand.events if isinstance(e, (ev.Dealt, ev.Show))}
        record.game = omaha(max(counts), False) if counts in ({5}, {6}) else record.game


def _play_told_for_each_board(hand: HandReading) -> None:
    """ClubGG tells a bomb pot on two boards twice over, with the same betting each time."""
    events = hand.events
    if not hand.record.stakes.bomb_pot:
        return
    flops = [at for at, e in enumerate(events) if isinstance(e, ev.Board) and e.street == "flop"]
    if len(flops) != 2 or any(isinstance(e, ev.Board) and e.board for e in events):
        corrections.boards_side_by_side(hand)
        return
    first, second = (
        [event for event in part if isinstance(event, (ev.Board, ev.Action, ev.Refund))]
        for part in (events[flops[0] : flops[1]], events[flops[1] :])
    )
    if [_told(hand, event) for event in first] == [_told(hand, event) for event in second]:
        hand.record.double_board = True
        for event, again in zip(first, second, strict=True):
            events.remove(again)
            if isinstance(again, ev.Board):
                again.board = 1
                events.insert(events.index(event) + 1, again)
        line_handlers.habit(hand, second[0].line, "The site tells the betting once for each board.")
        hand.record.places = {event.line: at for at, event in enumerate(events, 1)}


def _told(hand: HandReading, event: ev.Event) -> str:
    if isinstance(event, ev.Board):
        return event.street
    return hand.record.line_text(event.line).strip()


READER: Final = replace(
    POKERSTARS,
    name="ggpoker",
    conventions=replace(POKERSTARS.conventions, names_hidden=True),
    header=re.compile(first_words.GGPOKER),
    lines=_LINES,
    habits=(
        limit_small_blind,
        corrections.level_runs_ahead,
        corrections.bomb_pot,
        _omaha_by_its_cards,
        _play_told_for_each_board,
    ),
    other_readings=(other_readings.streets_left_empty,),
).reader()
