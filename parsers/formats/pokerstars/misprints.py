"""What PokerStars itself has printed wrongly, as other readings of a hand."""

# Not compiled: few hands need it.

from typing import Final

from handaudit.engine.core.findings import WARNING
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.other_readings import button_one_player_out, reread

_LAST_YEAR_OF_THE_OLD_BUTTON: Final = 2005


def draws_repeat_the_first_hand(record: HandRecord) -> list[HandRecord]:
    """The site may lose the owner's discards, and then print their first cards at every draw."""
    draws = [event for event in record.events if isinstance(event, ev.Draw)]
    blank = [draw for draw in draws if record.line_text(draw.line).endswith(" []")]
    if not blank:
        return []
    name, line = blank[0].player, blank[0].line
    why = Words("The site has lost {name}'s draws, so their later cards are not known.", name)
    reading = reread(record, line, why, WARNING)
    reading.events = [
        ev.Draw(e.line, name, e.count) if isinstance(e, ev.Draw) and e.player == name else e
        for e in record.events
        if not (isinstance(e, ev.Dealt) and e.player == name and e.line > line)
    ]
    return [reading]


def big_blind_has_the_button(record: HandRecord) -> list[HandRecord]:
    """In the oldest hands of two players, the button may be given to the big blind."""
    old = record.day is not None and record.day.year <= _LAST_YEAR_OF_THE_OLD_BUTTON
    readings = button_one_player_out(record) if old and len(record.seats) == 2 else []
    for reading in readings:
        # The summary repeats the button.
        reading.events = [event for event in reading.events if not isinstance(event, ev.SeatRecap)]
    return readings
