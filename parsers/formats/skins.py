"""Any other brand that writes PokerStars' layout. Each is a site of its own, with unknown rules."""

# Not compiled: it is mostly a table, which is built once.

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.words import Words
from handaudit.engine.record.events import PlayerEvent, SeatRecap
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.parsers.common.first_words import BRAND
from handaudit.parsers.common.other_readings import button_one_player_out, reread
from handaudit.parsers.formats.pokerstars.reader import POKERSTARS

_OTHERS: Final = r"PokerStars|Poker Hand|CoinPoker|Ignition|Bovada|Bodog|Full ?Tilt"
_HEADER: Final = re.compile(
    rf"(?m)^[ \t\ufeff]{{0,8}}(?!{_OTHERS})({BRAND})(?: (?:Home Game|Zoom))?[ \xa0](?:Hand|Game)"
    r"[ \xa0]#[\w-]{1,60} ?:(?=[^\n]{1,300}\n?[^\n]{0,60}\d{4}/\d\d?/\d)"
)


def _header(record: HandRecord, line: str) -> None:
    named = _HEADER.match(line)
    if named is not None:
        record.site = re.sub(r"\W", "", named[1].lower())
    POKERSTARS.read_header(record, line)


def _waiting_players_are_listed(record: HandRecord) -> list[HandRecord]:
    """A brand may list those who sit out, or wait for the big blind, with nothing to mark them."""
    named = [
        e for e in record.events if isinstance(e, PlayerEvent) and not isinstance(e, SeatRecap)
    ]
    playing = {event.player for event in named}
    idle = [seat for seat in record.seats if seat.dealt_in and seat.name not in playing]
    if not idle or len([seat for seat in record.seats if seat.name in playing]) < 2:
        return []
    why = Words("The site lists {names}, who took no part.", [seat.name for seat in idle])
    reading = reread(record, idle[0].line, why)
    reading.seats = [
        Seat(one.line, one.number, one.name, one.stack, False, one.key) if one in idle else one
        for one in record.seats
    ]
    return [reading]


READER: Final = replace(
    POKERSTARS,
    name="pokerstars-like",
    header=_HEADER,
    read_header=_header,
    other_readings=(_waiting_players_are_listed, button_one_player_out, *POKERSTARS.other_readings),
).reader()
