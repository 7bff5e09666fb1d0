"""The mark by which a hand that `convert` wrote names the hand that it was made from."""

from contextlib import suppress
from datetime import date, datetime
from typing import Final
from urllib.parse import quote, unquote

from handaudit.engine.record.hand_record import HOME_GAME_SITES, LIVE, HandRecord
from handaudit.parsers.common.lazy_patterns import lazy_pattern

MARK: Final = "copy of handaudit:"
# Each format has one place for it, where no player's name or chat can stand.
_MARKED: Final = lazy_pattern(
    rf'(?m)^(?:# |_original = "| *"original": "|handaudit \[observer\] said, "(?=.*\Z))'
    rf"{MARK}([\w%.|-]+)(?:~(\d{{8}}T\d{{6}}))?"
)


def mark_of(record: HandRecord) -> str:
    """A copy of a copy names the first original."""
    identity = record.original or record.identity
    # Formats move a time to their own zones, and a dealer's has none to be moved back to.
    clock = (
        f"~{record.started:%Y%m%dT%H%M%S}"
        if identity.startswith("live|") and record.started
        else ""
    )
    return MARK + quote(identity, safe="|").replace("~", "%7E") + clock


def holds_copies_of_a_log(text: str) -> bool:
    """Whether some of its hands were first kept in a dealer log, or by PokerNow."""
    return MARK in text and any(f"{MARK}{site}|" in text for site in HOME_GAME_SITES)


def note_the_original(record: HandRecord) -> HandRecord:
    """Give a marked hand its original's identity, and what its new format has lost of that."""
    marked = _MARKED.search(record.text, record.text.rfind("\n", 0, record.text.find(MARK)) + 1)
    if marked is None:
        return record
    record.original = unquote(marked[1])
    site, *fields = record.original.split("|")
    is_of_a_dealer = site == LIVE and len(fields) >= 3
    if is_of_a_dealer and not fields[-1].startswith("#"):
        record.number = fields[-1]
    if record.format == "dealer-log":
        return record
    record.identity = record.original
    if is_of_a_dealer:
        record.began = record.day = None
        with suppress(ValueError):
            record.day = date.fromisoformat(fields[-2])
            record.started, record.zone = datetime.fromisoformat(marked[2] or ""), None
        for seat in record.seats:
            seat.key = seat.name.casefold()
    if site in HOME_GAME_SITES:
        record.play_money, record.terms = False, None
    return record


def site_of(record: HandRecord) -> str:
    """Where the hand was played, even if it is now in PokerStars' layout."""
    if record.original is not None and record.format == "pokerstars":
        return record.original.partition("|")[0]
    return record.site
