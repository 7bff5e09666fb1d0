"""The formats that can be read, and telling them apart by their content."""

import re
from typing import Final

from handaudit.engine.findings import listed
from handaudit.parsers.dealer_log.reader import DEALER_LOG
from handaudit.parsers.format import Format
from handaudit.parsers.ggpoker import GGPOKER
from handaudit.parsers.ohh.reader import OHH
from handaudit.parsers.phh.reader import PHH
from handaudit.parsers.pokernow.reader import POKERNOW
from handaudit.parsers.pokerstars.dialect import POKERSTARS
from handaudit.parsers.problems import NotAHistoryError

FORMATS: Final = {f.name: f for f in (OHH, POKERNOW, PHH, POKERSTARS, GGPOKER, DEALER_LOG)}
_HEAD: Final = 64_000
_OTHER_SITES: Final = {
    "Winamax": "Winamax Poker - ",
    "888poker": r"(888poker|Pacific|Cassava) Hand History",
    "partypoker": r"\*\*\*\*\* Hand History [Ff]or Game",
    "Ignition": r"(Ignition|Bovada|Bodog)[.\w]{0,4} Hand #",
    "Full Tilt": "Full Tilt Poker Game #",
    "iPoker": "<session sessioncode=",
}


def reads_whole(name: str) -> bool:
    """Whether the format's hands depend on those before them."""
    return FORMATS[name].starts is None


def detect(source: str, text: str) -> Format:
    """The format of a file that starts with this text."""
    head = text.lstrip()[:_HEAD]
    if not head:
        raise NotAHistoryError(source, "the file is empty")
    if head[:200].count("\0") > 1 or head.startswith("%PDF"):
        raise NotAHistoryError(source, "a binary file, not a hand history")
    site = next(
        (site for site, mark in _OTHER_SITES.items() if re.match(f".{{0,60}}{mark}", head)), None
    )
    for candidate in FORMATS.values() if site is None else ():
        if candidate.detect(head):
            return candidate
    site = site or next(
        (site for site, mark in _OTHER_SITES.items() if re.search(mark, head)), None
    )
    if head.startswith("player_nickname"):
        raise NotAHistoryError(
            source, "PokerNow's ledger, which holds no hands: give the game's log"
        )
    what = "not a hand history in a known format" if site is None else f"{site} cannot be read yet"
    titles = sorted((candidate.title for candidate in FORMATS.values()), key=str.casefold)
    raise NotAHistoryError(source, f"{what}; handaudit reads {listed(titles)}")
