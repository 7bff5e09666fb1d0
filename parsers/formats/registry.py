"""The one list of the formats that are read and written, and telling them apart."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Final, NamedTuple

from handaudit.engine.core.wording import listed
from handaudit.parsers.common.format import Reader
from handaudit.parsers.common.translations import IN_ENGLISH, is_translated
from handaudit.parsers.errors import FileError, NotAHistoryError, SiteLedger, TournamentSummary
from handaudit.parsers.input.decoding import plain_marks

if TYPE_CHECKING:
    from handaudit.parsers.common.transcript import Writer


class Format(NamedTuple):
    """Its code is loaded only when it is wanted, which keeps the start quick."""

    name: str
    title: str
    marks: tuple[str, ...]
    """Its reader is tried on a file that has one of these, in lower case."""
    reader_module: str
    writer_class: str | None = None

    def reader(self) -> Reader:
        found: Reader = import_module(f"{__package__}.{self.reader_module}").READER
        return found

    def writer(self) -> "Writer":
        module, _, name = (self.writer_class or "").rpartition(".")
        made: Writer = getattr(import_module(f"{__package__}.{module}"), name)()
        return made

    def reads_whole(self) -> bool:
        """Whether its hands depend on those before them."""
        return self.reader().starts is None


# In the order in which they are tried.
FORMATS: Final = {
    known.name: known
    for known in (
        Format("ohh", "Open Hand History", ('"ohh"',), "ohh.reader", "ohh.writer.OhhWriter"),
        Format("pokernow", "PokerNow", ("order", "ing hand #", '"dealerseat"'), "pokernow.reader"),
        Format("phh", "PHH", ("=",), "phh.reader", "phh.writer.PhhWriter"),
        Format(
            "pokerstars",
            "PokerStars",
            ("pokerstars ",),
            "pokerstars.reader",
            "pokerstars.writer.PokerStarsWriter",
        ),
        Format("ggpoker", "GGPoker", ("poker hand #",), "ggpoker"),
        Format("coinpoker", "CoinPoker", ("coinpoker hand #",), "coinpoker"),
        Format("winamax", "Winamax", ("winamax poker - ",), "winamax"),
        Format("888poker", "888poker", (" hand history for game ",), "poker888"),
        Format("partypoker", "partypoker", (" hand history for game ",), "partypoker"),
        Format("ignition", "Ignition", (" hand #",), "ignition"),
        Format("wpn", "WPN", ("hand #", "game started at: "), "wpn.reader"),
        Format("pokerstars-like", "sites with PokerStars' layout", (" hand #", " game #"), "skins"),
        Format("ipoker", "iPoker", ("<gametype>",), "ipoker.reader"),
        Format(
            "dealer-log",
            "dealer logs",
            ("",),
            "dealer_log.reader",
            "dealer_log.writer.DealerLogWriter",
        ),
    )
}
WRITTEN: Final = sorted(name for name, known in FORMATS.items() if known.writer_class)
_HEAD: Final = 64_000
_OTHER_SITES: Final = {
    "Full Tilt": "Full Tilt Poker Game #",
}
_WITHOUT_HANDS: Final = re.compile(
    r"(?im)^ {0,9}(?:entry:? \S{1,24} for \d|prizes:? \W?\d"
    r"|[^\n#]{1,60} (?:finishes \d{1,4}|enters|buys in \W?[\d.,]{1,16}(?: seat \d\d?)?)\s{0,9}$)"
)
_LEDGER: Final = re.compile(r"player_nickname\W{1,4}player_id")


def other_site(head: str) -> str | None:
    """The site whose hands these are, if it is one that cannot be read. A comment names none."""
    marks = _OTHER_SITES.items()
    return next(
        (site for site, mark in marks if re.search(f"(?m)^[^#\n]{{0,60}}?(?:{mark})", head)), None
    )


def _is_a_summary(head: str, lower: str) -> bool:
    if "tournament #" not in lower and "tournament summary" not in lower:
        return False
    from handaudit.parsers.formats.summaries import is_a_summary

    return is_a_summary(head)


def _is_a_log_without_hands(head: str) -> bool:
    from handaudit.parsers.formats.dealer_log.from_memory import has_hand_line

    return "```" not in head and len(_WITHOUT_HANDS.findall(head)) > 1 and not has_hand_line(head)


def detect(source: str, text: str) -> Format:
    """The format of a file that starts with this text."""
    head = text.lstrip()[:_HEAD]
    if not head:
        raise NotAHistoryError(source, "the file is empty")
    # partypoker's client may put a zero byte at the start of each line.
    if head[:200].replace("\n\0", "").count("\0") > 1 or head.startswith("%PDF"):
        raise NotAHistoryError(source, "a binary file, not a hand history")
    if _LEDGER.search(head[:300]):
        raise SiteLedger(source, "PokerNow's ledger holds no hands; `ingest` it with the log")
    site = None
    lower = plain_marks(head.lower())
    for known in FORMATS.values():
        if known.name == "dealer-log" and _is_a_summary(head, lower):
            raise TournamentSummary(
                source, "a tournament summary holds no hands; `ingest` keeps it"
            )
        if known.name == "dealer-log" and ((site := other_site(head)) or is_translated(head)):
            break
        if any(mark in lower for mark in known.marks) and known.reader().detect(head):
            return known
    if is_translated(head):
        raise FileError(source, f"a translated hand history: {IN_ENGLISH}")
    if site is None and _is_a_log_without_hands(head):
        raise NotAHistoryError(
            source,
            "a dealer log with no hands: entries, places and buy-ins are read only along with "
            "the hands that were played",
        )
    what = "not a hand history in a known format" if site is None else f"{site} cannot be read yet"
    titles = sorted((known.title for known in FORMATS.values()), key=str.casefold)
    raise NotAHistoryError(source, f"{what}; handaudit reads {listed(titles)}")
