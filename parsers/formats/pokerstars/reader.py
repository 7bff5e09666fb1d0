"""PokerStars, whose layout other sites and converters borrow."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import SMALL_BLIND, Post
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.parsers.common import first_words
from handaudit.parsers.common.corrections import bomb_pot
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.other_readings import streets_left_empty
from handaudit.parsers.formats.pokerstars import lines, misprints, retyped
from handaudit.parsers.formats.pokerstars.dialects import in_plain_layout
from handaudit.parsers.formats.pokerstars.header import read_header
from handaudit.parsers.formats.pokerstars.summary import SUMMARY
from handaudit.parsers.formats.pokerstars.uneven_rake import charged_unevenly


def limit_small_blind(hand: HandReading) -> None:
    """Fixed-limit headers give the bets. A small blind is one to two thirds of the big."""
    record = hand.record
    if record.stakes.structure != FIXED_LIMIT:
        return
    big = record.stakes.big_blind
    for event in record.events:
        if isinstance(event, Post) and event.kind is SMALL_BLIND and not event.all_in:
            if event.amount is not None and big <= 3 * event.amount <= 2 * big:
                record.stakes = replace(record.stakes, small_blind=event.amount)
            return


POKERSTARS: Final = Site(
    name="pokerstars",
    conventions=Conventions(
        uncalled_in_pot=True,
        own_cards_only=True,
        absent_all_in_folds=True,
        uneven_rake=charged_unevenly,
    ),
    header=re.compile(first_words.POKERSTARS),
    read_header=read_header,
    seating=lines.SEATING,
    after_name=": ",
    plays=lines.PLAYS,
    lines=lines.PLAY_LINES,
    ignored=lines.IGNORED,
    chat=lines.is_chat,
    damaged=lines.DAMAGED,
    summary_mark="*** SUMMARY ***",
    summary=SUMMARY,
    marks=("*** HOLE CARDS ***", "*** SUMMARY ***", "\nTotal pot ", " collected "),
    habits=(limit_small_blind, retyped.first_figures_of_raises, bomb_pot),
    other_readings=(
        streets_left_empty,
        misprints.draws_repeat_the_first_hand,
        misprints.big_blind_has_the_button,
        retyped.raises_give_the_chips_added,
        retyped.second_small_blind_is_live,
        retyped.walk_returns_the_whole_blind,
        retyped.pot_is_after_the_rake,
    ),
    tidy=in_plain_layout,
    last_words=re.compile(r" mucked \[[^\]]*\]$"),
)
READER: Final = POKERSTARS.reader()
