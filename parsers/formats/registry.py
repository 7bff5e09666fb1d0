"""The formats that can be read, and telling them apart by their content."""

import re
from importlib import import_module
from typing import Final, NamedTuple

from handaudit.engine.core.wording import listed
from handaudit.parsers.common.format import Format
from handaudit.parsers.errors import NotAHistoryError
from handaudit.parsers.input.decoding import plain_spaces


class Known(NamedTuple):
    """A reader is loaded only for a file that has one of its marks, which keeps the start quick."""

    title: str
    module: str
    marks: tuple[str, ...]


# In the order in which they are tried.
FORMATS: Final = {
    "ohh": Known("Open Hand History", "ohh.reader", ('"ohh"',)),
    "pokernow": Known("PokerNow", "pokernow.reader", ("order", "-- starting hand #")),
    "phh": Known("PHH", "phh.reader", ("=",)),
    "pokerstars": Known("PokerStars", "pokerstars.dialect", ("pokerstars ",)),
    "ggpoker": Known("GGPoker", "ggpoker", ("poker hand #",)),
    "dealer-log": Known("dealer logs", "dealer_log.reader", ("",)),
}
_HEAD: Final = 64_000
_OTHER_SITES: Final = {
    "Winamax": "Winamax Poker - ",
    "888poker": r"(888poker|Pacific|Cassava) Hand History",
    "partypoker": r"\*\*\*\*\* Hand History [Ff]or Game",
    "Ignition": r"(Ignition|Bovada|Bodog)[.\w]{0,4} Hand #",
    "Full Tilt": "Full Tilt Poker Game #",
    "iPoker": "<session sessioncode=",
}


def format_named(name: str) -> Format:
    found: Format = import_module(f"handaudit.parsers.formats.{FORMATS[name].module}").FORMAT
    return found


def reads_whole(name: str) -> bool:
    """Whether the format's hands depend on those before them."""
    return format_named(name).starts is None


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
    lower = plain_spaces(head.lower())
    for name, known in FORMATS.items() if site is None else ():
        if any(mark in lower for mark in known.marks) and format_named(name).detect(head):
            return format_named(name)
    site = site or next(
        (site for site, mark in _OTHER_SITES.items() if re.search(mark, head)), None
    )
    if head.startswith("player_nickname"):
        raise NotAHistoryError(
            source, "PokerNow's ledger, which holds no hands: give the game's log"
        )
    what = "not a hand history in a known format" if site is None else f"{site} cannot be read yet"
    titles = sorted((known.title for known in FORMATS.values()), key=str.casefold)
    raise NotAHistoryError(source, f"{what}; handaudit reads {listed(titles)}")
