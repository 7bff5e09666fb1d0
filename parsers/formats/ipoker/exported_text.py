"""iPoker's hands as PokerTracker exports them. No refund is printed, and the pot is after rake."""

import re
from dataclasses import replace
from functools import partial
from typing import Final

from handaudit.engine.core.games import STREETS
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common import first_words, line_handlers
from handaudit.parsers.common.headings import (
    YEAR_FIRST,
    in_header,
    set_stakes,
    take_header,
    usual_structure,
)
from handaudit.parsers.common.line_handlers import FIGURE, adds, plain
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Play,
    Plays,
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import currency_in, local_amount
from handaudit.parsers.common.results import entry_terms
from handaudit.parsers.formats.ipoker import habits
from handaudit.parsers.formats.ipoker.notation import suit_first_cards

_HEADER: Final = re.compile(
    r"GAME #(?P<number>\d{1,20}):?(?: Version:\S{1,20})?(?: Uncalled:(?P<uncalled>[YN]))?"
    r" (?P<game>.{1,60}?) {1,3}(?:Tournament|(?P<lower>[^\s/]{1,24})/(?P<upper>[^\s/]{1,24}))"
    rf"(?: Ante \S{{1,24}})?(?: -)? {YEAR_FIRST}[/ ]?(?P<zone>\w*)"
)
_EXCLUDING: Final = Conventions(
    button_stays=True, own_cards_only=True, silent_muck=True, no_end_mark=True
)
_INCLUDING: Final = replace(_EXCLUDING, uncalled_in_awards=True, uncalled_in_total=True)


def _header(record: HandRecord, line: str) -> None:
    match = in_header(_HEADER.match(line))
    take_header(record, match, usual_structure(match["game"]))
    if match["uncalled"] != "Y":
        record.conventions = _INCLUDING
    if match["upper"] is None:
        record.tournament = ""
    else:
        set_stakes(record, local_amount(match["lower"]), local_amount(match["upper"]))


def _tournament(hand: HandReading, match: re.Match[str]) -> None:
    """Of the two numbers the tournament's is the lower, as it is given out first."""
    record = hand.record
    record.table = f"{match[1]}, {match[2]}"
    record.tournament = min(match[2], match[3] or match[2], key=int)
    record.terms = entry_terms(match[4] or "")


def _table(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.table = match[1]
    if hand.record.tournament == "":
        hand.record.tournament = match[1]


def _table_size(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.table_size = int(match[1])


def _seat(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    line_handlers.seat(hand, match)
    if "DEALER" in match[4]:
        record.button = int(match[1])
    # A tournament's chips are printed with the sign of its money too.
    if record.tournament is None and record.currency is None:
        record.currency = currency_in(match[3])


def _post(kind: ev.PostKind, match: re.Match[str]) -> Play:
    return Play(kind, local_amount(match[2]), all_in=bool(match[1]))


def _street(hand: HandReading, match: re.Match[str]) -> None:
    """The site's own archive gives the whole board on each street."""
    street, cards = match[1].lower(), suit_first_cards(match[2])
    earlier = {"turn": 3, "river": 4}.get(street, 0)
    known = earlier if len(cards) == earlier + 1 else 0
    hand.add(ev.Board(hand.line, street, cards[known:], 0, cards[:known]))


def _total(hand: HandReading, match: re.Match[str]) -> None:
    rake = local_amount(match[2] or "0")
    hand.add(ev.PotTotal(hand.line, local_amount(match[1]) + rake))
    hand.add(ev.Rake(hand.line, rake))


def _faults_of_the_old_tracker(hand: HandReading) -> None:
    """They come only in hands that it pieced together, which have nobody's own cards."""
    if hand.record.conventions is _INCLUDING and not hand.every(ev.Dealt):
        habits.turn_printed_late(hand)
        if hand.record.tournament is not None:
            habits.stacks_noted_late(hand)


TEXT: Final = Site(
    name="ipoker",
    conventions=_EXCLUDING,
    header=re.compile(first_words.IPOKER),
    read_header=_header,
    seating=Lines(
        (
            r"Table (.{1,200}?), (\d{1,20})(?:, (\d{1,20}))?"
            r" \(Tournament: .{0,200}?(?: Buy-In: (.{1,60}))?\)",
            _tournament,
        ),
        (r"Table Size (\d\d?)", _table_size),
        (r"Table (.{1,300})", _table),
        (r"Server \S{1,60}", ignore),
        (
            r"Seat (\d\d?): (.{1,100}) \(([^(]{1,24}) in chips\)"
            r"((?: {1,2}(?:DEALER|\(REBUY\)|\(ADDON\))){0,3})",
            _seat,
        ),
    ),
    after_name=": ",
    plays=Plays(
        ("Fold", plain(ev.FOLD)),
        ("Check", plain(ev.CHECK)),
        (rf"Call {FIGURE}", adds(ev.CALL)),
        (rf"Bet {FIGURE}", adds(ev.BET)),
        (rf"Raise \(NF\) {FIGURE}", lambda m: Play(ev.RAISE, to=local_amount(m[1]))),
        # Even after `to`, any other raise gives the chips added.
        (rf"Raise (?:to )?{FIGURE}", adds(ev.RAISE)),
        (rf"Allin {FIGURE}", adds(ev.ALL_IN, all_in=True)),
        (rf"(?:Post )?Ante( Allin)? {FIGURE}", partial(_post, ev.ANTE)),
        (rf"(?:Post )?SB( Allin)? {FIGURE}", partial(_post, ev.SMALL_BLIND)),
        (rf"(?:Post )?BB( Allin)? {FIGURE}", partial(_post, ev.BIG_BLIND)),
    ),
    lines=Lines(
        (r"\*\*\* HOLE CARDS \*\*\*", ignore),
        (rf"\*\*\* ({'|'.join(STREETS).upper()}) \*\*\* {CARDS}", _street),
        (rf"Dealt to {NAME} {CARDS}", line_handlers.cards(ev.Dealt, suit_first_cards)),
        # A player who is sitting out has a line with no action.
        (rf"{NAME}:", ignore),
    ),
    damaged=re.compile(r"^Seat |^Dealt to |: (?:Post|Call|Bet|Raise|Allin|Shows|wins)\b"),
    summary_mark="*** SUMMARY ***",
    summary=Lines(
        (rf"Total pot {FIGURE}(?: Rake {FIGURE})?", _total),
        (rf"{NAME}: Shows {CARDS}(?: .*)?", line_handlers.cards(ev.Show, suit_first_cards)),
        (rf"{NAME}: Mucks {CARDS}(?: .*)?", line_handlers.cards(ev.Muck, suit_first_cards)),
        (rf"{NAME}: wins {FIGURE}", line_handlers.final_award),
    ),
    marks=(": Post BB ", ": Raise (NF) "),
    habits=(habits.refuse_a_lost_order, *habits.HABITS, _faults_of_the_old_tracker),
)
