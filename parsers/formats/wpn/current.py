"""The current format. It looks like PokerStars', but a raise gives the chips added."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Final

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    ALL_IN,
    ANTE,
    BIG_BLIND,
    BOTH_BLINDS,
    BRING_IN,
    FOLD,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    Board,
    BoardRecap,
    CashOut,
    Dealt,
    Fee,
    Holding,
    Muck,
    Post,
    PotTotal,
    Rake,
    Refund,
    SeatRecap,
    SeatStory,
    Show,
    WonRecap,
)
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.headings import YEAR_FIRST, in_header, set_stakes, take_header
from handaudit.parsers.common.line_handlers import AND_ALL_IN, FIGURE, adds
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Plays,
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import currency_in, local_amount, local_cards

_PLACE: Final = re.compile(r"\(([a-z ]+)\)")
_HELD: Final = re.compile(r"(showed|mucked) \[([^\]]*)\]")
_WON: Final = re.compile(r" and won (\S+)")
_HEADER: Final = re.compile(
    r"(?:Game )?Hand #(?P<number>\d{1,20}) - (?:.{0,200}?Tournament #(?P<event>\d{1,20}) - )?"
    r"(?P<game>.{1,60}?\)) - (?:Level \d+ \()?"
    r"(?P<lower>[^/]{1,24})/(?P<upper>[^\s),]{1,24}(?:,\d{3}[\d.]*)*)\)?.{0,60}?- "
    rf"{YEAR_FIRST} ?(?P<zone>\w*)"
)


def _header(record: HandRecord, line: str) -> None:
    match = in_header(_HEADER.match(line))
    take_header(record, match)
    event, lower, upper = match.group("event", "lower", "upper")
    set_stakes(record, local_amount(lower), local_amount(upper))
    record.tournament, record.currency = event, None if event else currency_in(lower)
    record.play_money = not event and record.currency is None


def _table(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.table = f"{record.tournament or ''} {match[1] or match[2]}".strip()
    record.table_size, record.button = int(match[3]), int(match[4]) if match[4] else None


def _street(hand: HandReading, match: re.Match[str]) -> None:
    line_handlers.street(hand, match[1], match[3], int(match[2] or 1) - 1)


def caps(hand: HandReading, match: re.Match[str]) -> None:
    """The table's cap is not printed: it is all that this player has now put in."""
    added, name = local_amount(match[1]), hand.name
    own = [e for e in hand.events if isinstance(e, (Post, Action)) and e.player == name]
    before = sum((e.amount if isinstance(e, Post) else e.added) or 0 for e in own)
    hand.record.stakes = replace(hand.record.stakes, cap=before + added)
    hand.add(Action(hand.line, name, ALL_IN, added, all_in=True))


def _total(hand: HandReading, match: re.Match[str]) -> None:
    pot, rake, fee = (local_amount(figure or "0") for figure in match.groups())
    hand.add(PotTotal(hand.line, pot + rake + fee))
    hand.add(Rake(hand.line, rake))
    if fee:
        hand.add(Fee(hand.line, fee))
    hand.complete = not pot or any(isinstance(event, (Award, CashOut)) for event in hand.events)


def _board(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(BoardRecap(hand.line, local_cards(match[2]), int(match[1] or 1) - 1))


def _shows(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(Show(hand.line, hand.name, local_cards(match[1])))
    _described(hand, match[2] or "")


def _described(hand: HandReading, words: str) -> None:
    line_handlers.best_five(hand, words.partition("[")[2].partition("]")[0])


@lru_cache(maxsize=64)
def _story(places: str, folded: bool) -> SeatStory:
    return SeatStory(tuple(_PLACE.findall(places)), folded)


def _recap(hand: HandReading, number: int, match: re.Match[str]) -> None:
    line, name, fate = hand.line, hand.name, match["fate"]
    if "allowed" not in fate and "sitting" not in fate:
        hand.add(SeatRecap(line, number, name, _story(match["places"], "folded" in fate)))
    if fate.startswith("folded"):
        return
    if (held := _HELD.match(fate)) is not None:
        hand.add((Holding if held[1] == "showed" else Muck)(line, name, local_cards(held[2])))
        _described(hand, fate[held.end() :])
    if (won := _WON.search(fate)) is not None:
        # Without a showdown, the win is printed nowhere else.
        paid = any(isinstance(e, Award) and e.line < hand.summary_line for e in hand.events)
        paid = paid or any(isinstance(e, CashOut) and e.player == name for e in hand.events)
        amount = local_amount(won[1])
        if not paid:
            hand.add(Award(line, name, amount))
            hand.complete = True
        elif not any(isinstance(event, Board) and event.board for event in hand.events):
            hand.add(WonRecap(line, name, amount))


def _side_pot_inside_the_refund(hand: HandReading) -> None:
    """The site may pay an uncontested side pot inside a refund, and misstate its summary."""
    awards = hand.every(Award)
    refunds = hand.every(Refund)
    if len(refunds) != 1 or not awards or awards[0].line >= hand.summary_line:
        return
    refund = refunds[0]
    told = [
        e for e in hand.events if isinstance(e, (Award, WonRecap)) and e.player == refund.player
    ]
    paid = sum(event.amount or 0 for event in told if event.line < hand.summary_line)
    own = [event for event in told if event.line >= hand.summary_line]
    last = hand.every(Action)[-1:]
    if own and (own[0].amount or 0) > paid and last and last[0].verb is FOLD:
        wrong = [refund, own[0]]
        hand.events[:] = [e for e in hand.events if not isinstance(e, PotTotal) and e not in wrong]
        hand.add(Award(own[0].line, refund.player, refund.amount))
        hand.record.conventions = replace(hand.record.conventions, uncalled_in_awards=True)
        message = (
            f"The site pays {refund.player}'s side pot as part of this uncalled bet, and so "
            "misstates the pot in its summary."
        )
        line_handlers.misprint(hand, refund.line, message)


def _high_card_for_the_button(hand: HandReading) -> None:
    """A table's first hand starts with one card to each player."""
    drawn = list(takewhile(lambda e: isinstance(e, Dealt) and len(e.cards) == 1, hand.events))
    if len(drawn) > 1:
        del hand.events[: len(drawn)]
        line_handlers.habit(hand, drawn[0].line, "These cards are only the draw for the button.")


CURRENT: Final = Site(
    name="wpn",
    conventions=Conventions(
        button_stays=True,
        uncalled_in_pot=True,
        own_cards_only=True,
        silent_muck=True,
    ),
    header=re.compile(first_words.WPN),
    header_mark="Hand #",
    read_header=_header,
    seating=Lines(
        (r"Seat (\d\d?): (.{1,100}) \(([^()]{1,24})\)(?: is sitting out)?", line_handlers.seat),
        (r"(?:Table '(.*)'|(.{1,100})) (\d\d?)-max(?: Seat #(\d\d?) is the button)?", _table),
        (r"Seat \d\d?: .* will be allowed to play after the button|BombPot", ignore),
    ),
    after_name=" ",
    plays=Plays(
        *line_handlers.PLAYS_WITH_FIGURES,
        (rf"raises {FIGURE} to {FIGURE}{AND_ALL_IN}", line_handlers.raises),
        (rf"brings in {FIGURE}{AND_ALL_IN}", adds(BRING_IN)),
        (rf"posts ante {FIGURE}{AND_ALL_IN}", adds(ANTE)),
        (rf"posts the small blind {FIGURE}{AND_ALL_IN}", adds(SMALL_BLIND)),
        (rf"posts (?:the big blind )?{FIGURE}{AND_ALL_IN}", adds(BIG_BLIND)),
        (rf"posts dead {FIGURE}{AND_ALL_IN}", adds(BOTH_BLINDS)),
        (rf"(?:posts (?:the )?)?straddles? {FIGURE}{AND_ALL_IN}", adds(STRADDLE)),
    ),
    lines=Lines(
        (r"\*\*\* (?:HOLE CARDS|SHOW DOWN(?: \d)?|RUN IT TWICE) \*\*\*", ignore),
        (r"BombPot", ignore),
        (r"\*\*\* (FLOP|TURN|RIVER)(?: ([12]))? \*\*\*(.*)", _street),
        (r"\*\*\* ([3-7])\w\w STREET \*\*\*", line_handlers.numbered_street),
        (r"Main pot .*", ignore),
        (r"Side pot\(\d+\) .*", ignore),
        (rf"Dealt to {NAME}(?: {CARDS})? {CARDS}", line_handlers.dealt),
        (rf"Uncalled bet \(([^)]{{1,24}})\) returned to {NAME}", line_handlers.payment(Refund)),
        (rf"{NAME} shows {CARDS}( .*)?", _shows),
        (rf"{NAME} mucks hand()", line_handlers.cards(Muck)),
        (
            rf"{NAME} collected {FIGURE} from (main|side) pot(?:-(\d\d?))?(?: \d)?",
            line_handlers.award,
        ),
        (
            rf"{NAME} cashed out(?:(?: the)? hand)?(?: for)? {FIGURE}(?: .*)?",
            line_handlers.payment(CashOut),
        ),
        (rf"{NAME} caps {FIGURE}", caps),
        (rf"{NAME} (?:does not show|sits out|waits for big blind)", ignore),
    ),
    ignored=re.compile(r" (?:sits out|waits for big blind|joins the table.*|leaves the table)$"),
    damaged=re.compile(
        r"^Seat |^Dealt to |^Uncalled | (?:calls|bets|raises|posts|shows|collected) "
    ),
    summary_mark="*** SUMMARY ***",
    summary=Lines(
        (r"BombPot", ignore),
        (r"Total pot (\S+)(?: \| Rake (\S+))?(?: \| JP Fee (\S+))?", _total),
        (rf"Board(?: ([12]))? {CARDS}", _board),
        *line_handlers.each_seat(
            r"(?P<places>(?:\([a-z ]{6,11}\) )*)"
            r"(?P<fate>(?:folded on|showed \[|mucked|did not show|won).*)",
            _recap,
        ),
        (
            r"Seat \d\d?: .* (?:will be allowed to play after the button|is sitting out|sits out)",
            ignore,
        ),
    ),
    marks=("*** HOLE CARDS ***", "*** SUMMARY ***"),
    last_words=re.compile(r"(?:\d\.\d\d|\]|Flop|did not bet)$"),
    habits=(
        _high_card_for_the_button,
        _side_pot_inside_the_refund,
        corrections.nobody_took_the_big_blind,
        corrections.stakes_from_the_play,
        corrections.posts_by_their_size,
        corrections.bomb_pot,
        corrections.boards_side_by_side,
    ),
    other_readings=(other_readings.button_one_player_out, other_readings.streets_left_empty),
)
