"""Any other brand that writes PokerStars' layout. Each is a site of its own, with unknown rules."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.formats.pokerstars.reader import BRAND, POKERSTARS

_OTHERS: Final = r"PokerStars|Poker Hand|CoinPoker|Ignition|Bovada|Bodog|Full ?Tilt"
_HEADER: Final = re.compile(
    rf"(?m)^[ \t\ufeff]{{0,8}}(?!{_OTHERS})({BRAND})(?: (?:Home Game|Zoom))?[ \xa0](?:Hand|Game)"
    r"[ \xa0]#[\w-]{1,60} ?:(?=[^\n]{1,300}\d{4}/\d\d?/\d)"
)


def _header(record: HandRecord, line: str) -> None:
    named = _HEADER.match(line)
    if named is not None:
        record.site = re.sub(r"\W", "", named[1].lower())
    POKERSTARS.read_header(record, line)


READER: Final = replace(
    POKERSTARS, name="pokerstars-like", header=_HEADER, read_header=_header
).reader()
