"""The one list of sites and formats, with what is true of each, and telling them apart."""

# Not compiled: it runs once a file, and a test adds a site to it.

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Final, NamedTuple

from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.core.wording import listed
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.format import Chunk, Reader
from handaudit.parsers.common.not_read import site_not_read
from handaudit.parsers.common.translations import IN_ENGLISH, is_translated
from handaudit.parsers.errors import (
    FileError,
    NotAHistoryError,
    SiteLedger,
    SiteRecord,
    TournamentSummary,
)
from handaudit.parsers.input.decoding import plain_marks

if TYPE_CHECKING:
    from handaudit.parsers.common.transcript import FormatWriter


class Format(NamedTuple):
    """What is true of one site or file format.

    Its code is loaded only when it is wanted, which keeps the start quick.
    """

    name: str
    """A site's hands are stored under this name."""
    title: str
    marks: tuple[str, ...]
    """Its reader is tried on a file that has one of these, in lower case."""
    reader_module: str
    preset: str | None
    """This names the house rules of its hands. It is None where each log gives its own."""
    holds_money: bool
    """The site keeps its players' money, so they owe each other nothing."""
    other_names: tuple[str, ...] = ()
    """PHH files, OHH files and skins call the site by these, as `site_key` spells them."""
    writer_class: str | None = None

    def reader(self) -> Reader:
        return _reader(self.reader_module, self.preset)

    def writer(self) -> "FormatWriter":
        module, _, name = (self.writer_class or "").rpartition(".")
        made: FormatWriter = getattr(import_module(f"{__package__}.{module}"), name)()
        return made

    def reads_whole(self) -> bool:
        """Whether its hands depend on those before them."""
        return self.reader().starts is None


@cache
def _reader(module: str, preset: str | None) -> Reader:
    found: Reader = import_module(f"{__package__}.{module}").READER
    if preset is None:
        return found
    return replace(found, read=partial(_read_under, PRESETS[preset], found))


def _read_under(rules: HouseRules, reader: Reader, chunk: Chunk) -> Iterator[HandRecord]:
    for record in reader.read(chunk):
        if not record.foreign:
            record.rules = rules
        yield record


# The formats are tried in this order, and the dealer log always last.
FORMATS: Final = {
    known.name: known
    for known in (
        Format(
            "ohh",
            "Open Hand History",
            ('"ohh"',),
            "ohh.reader",
            preset="unstated",
            holds_money=False,
            writer_class="ohh.writer.OhhWriter",
        ),
        Format(
            "pokernow",
            "PokerNow",
            ("order", "ing hand #", '"dealerseat"'),
            "pokernow.reader",
            preset="pokernow",
            holds_money=False,
        ),
        Format(
            "phh",
            "PHH",
            ("variant", "actions"),
            "phh.reader",
            preset="unstated",
            holds_money=False,
            writer_class="phh.writer.PhhWriter",
        ),
        Format(
            "pokerstars",
            "PokerStars",
            ("pokerstars ",),
            "pokerstars.reader",
            preset="pokerstars",
            holds_money=True,
            writer_class="pokerstars.writer.PokerStarsWriter",
        ),
        Format(
            "ggpoker",
            "GGPoker",
            ("poker hand #",),
            "ggpoker",
            preset="ggpoker",
            holds_money=True,
            other_names=("ggnetwork", "natural8"),
        ),
        Format(
            "coinpoker",
            "CoinPoker",
            ("coinpoker hand #",),
            "coinpoker",
            preset="coinpoker",
            holds_money=True,
        ),
        Format(
            "winamax",
            "Winamax",
            ("winamax poker - ",),
            "winamax",
            preset="winamax",
            holds_money=True,
        ),
        Format(
            "888poker",
            "888poker",
            (" hand history for game ",),
            "poker888",
            preset="888poker",
            holds_money=True,
            other_names=("pacificpoker",),
        ),
        Format(
            "partypoker",
            "partypoker",
            (" hand history for game ",),
            "partypoker.reader",
            preset="partypoker",
            holds_money=True,
        ),
        Format(
            "ignition",
            "Ignition",
            ("ignition", "bovada", "bodog"),
            "ignition",
            preset="ignition",
            holds_money=True,
            other_names=("bovada", "bodog"),
        ),
        Format(
            "wpn",
            "WPN",
            ("hand #", "game started at: "),
            "wpn.reader",
            preset="wpn",
            holds_money=True,
            other_names=("winningpokernetwork", "americascardroom", "acr"),
        ),
        Format(
            "pokerstars-like",
            "sites with PokerStars' layout",
            (" hand #", " game #"),
            "skins",
            preset="unstated",
            holds_money=False,
        ),
        Format(
            "ipoker",
            "iPoker",
            ("<gametype>", "game #"),
            "ipoker.reader",
            preset="ipoker",
            holds_money=True,
            other_names=("ipokernetwork",),
        ),
        Format(
            "dealer-log",
            "dealer logs",
            ("",),
            "dealer_log.reader",
            preset=None,
            holds_money=False,
            writer_class="dealer_log.writer.DealerLogWriter",
        ),
    )
}
# These sites hold their players' money too, but have no reader. Their hands come only in PHH or OHH
# files, or in PokerStars' layout.
_CASHIERS_WITHOUT_A_READER: Final = (
    *("fulltilt", "fulltiltpoker", "absolutepoker", "ongame", "ongamenetwork"),
    *("unibet", "betfair", "betonline", "wsopcom", "weplay", "swcpoker"),
)
WRITTEN: Final = sorted(name for name, known in FORMATS.items() if known.writer_class)
_HEAD: Final = 64_000
_WITHOUT_HANDS: Final = re.compile(
    r"(?im)^ {0,9}(?:entry:? \S{1,24} for \d|prizes:? \W?\d"
    r"|[^\n#]{1,60} (?:finishes \d{1,4}|enters|buys in \W?[\d.,]{1,16}(?: seat \d\d?)?)\s{0,9}$)"
)
_LEDGER: Final = re.compile(r"player_nickname\W{1,4}player_id")


def cashiers() -> list[str]:
    """Every name of every site that holds its players' money."""
    names = list(_CASHIERS_WITHOUT_A_READER)
    for known in FORMATS.values():
        if known.holds_money:
            names += [known.name, *known.other_names]
    return names


def _is_a_summary(head: str, lower: str) -> bool:
    if not any(mark in lower for mark in ("tournament #", "tournament summary", "tournament id")):
        return False
    from handaudit.parsers.formats.summaries import is_a_summary

    return is_a_summary(head)


def _is_a_log_without_hands(head: str) -> bool:
    from handaudit.parsers.formats.dealer_log.text import has_hand_line

    return "```" not in head and len(_WITHOUT_HANDS.findall(head)) > 1 and not has_hand_line(head)


def _format_of(head: str, lower: str) -> Format | None:
    for known in FORMATS.values():
        is_marked = any(mark in lower for mark in known.marks)
        if known.name != "dealer-log" and is_marked and known.reader().detect(head):
            return known
    return None


def detect(source: str, text: str, is_a_hand: bool = False) -> Format | SiteRecord:
    """The format of a file that starts with this text, or the ledger or summary that it is.

    Where the user says that it `is_a_hand`, a text in no other format is taken as a jotted one.
    """
    head = text.lstrip()[:_HEAD]
    if not head:
        raise NotAHistoryError(source, "the file is empty")
    # partypoker's client may put a zero byte at the start of each line.
    if head[:200].replace("\n\0", "").count("\0") > 1:
        raise NotAHistoryError(source, "a binary file, not a hand history")
    if _LEDGER.search(head[:300]):
        return SiteLedger(source, text)
    lower = plain_marks(head.lower())
    dealer_log = FORMATS["dealer-log"]
    found = _format_of(head, lower)
    # Some sites that are not read borrow enough of PokerStars' layout to be half read as that.
    if found in (None, FORMATS["pokerstars-like"]) and (site := site_not_read(head)) is not None:
        raise NotAHistoryError(source, f"{site} cannot be read yet")
    if found is not None:
        return found
    # A dealer log has the loosest layout, so everything else is ruled out first.
    if _is_a_summary(head, lower):
        return TournamentSummary(source, text)
    if is_translated(head):
        raise FileError(source, f"a translated hand history: {IN_ENGLISH}")
    if dealer_log.reader().detect(head):
        return dealer_log
    if _is_a_log_without_hands(head):
        raise NotAHistoryError(
            source,
            "a dealer log with no hands: a tournament's entries and places are read only along "
            "with the hands that were played",
        )
    if is_a_hand:
        return dealer_log
    raise _of_no_format(source, head)


def _of_no_format(source: str, head: str) -> NotAHistoryError:
    from handaudit.parsers.formats.dealer_log.count_lines import why_a_list_is_ambiguous

    if (cause := why_a_list_is_ambiguous(head)) is not None:
        return NotAHistoryError(source, cause)
    return _not_read(source, "not a hand history in a known format")


def _not_read(source: str, what: str) -> NotAHistoryError:
    titles = sorted((known.title for known in FORMATS.values()), key=str.casefold)
    return NotAHistoryError(source, f"{what}; handaudit reads {listed(titles)}")
