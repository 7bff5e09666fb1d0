"""The sites whose hands can be told by their first lines, but which have no reader."""

# Not compiled: it runs once a file.

from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern

_FIRST_LINES: Final = {
    "A hand that a tracker has converted for a forum": r"Hand converted by PokerTracker",
    "Absolute Poker": r"Stage #C?\d{1,20}: ",
    "Betclic": r"Site: Betclic",
    "BetOnline": r"(?:BetOnline Poker|PayNoRake|ActionPoker\.com|Gear Poker"
    r"|SportsBetting\.ag Poker|Tiger Gaming) Game #\d",
    "Boss Media": r"<HISTORY ID=",
    "Cake Poker": r"Hand#[0-9A-F]{8,20} - ",
    "Donkhouse": r"[\d: -]{21}New hand \(ID \w{1,40}\) of ",
    "Entraction": r"Game # \d{1,20} - .{1,100} - Table \"",
    "Everest Poker": r"<SESSION time=",
    "Everleaf": r"Everleaf Gaming Game #\d|\*{5} Hand history for game #\d",
    "Full Tilt": r"[^#\n]{0,60}?Full ?Tilt ?Poker Game #",
    "Merge": r"<description type=\"[^\"\n]{1,40}\" stakes=",
    "Microgaming": r"<Game hhversion=",
    "Ongame": r"\*{5} History for hand \w",
    "PKR": r"Starting Hand #\d{1,20}\s{1,9}Start time of hand: ",
    "Poker Mavens": r"Hand #\d{1,20}-\d{1,9} - \d{4}-\d\d-\d\d [\d:]{8}\s{1,9}Game: ",
    "PokerTH": r"-{5,20} Game: \d{1,9} \| Hand: \d",
    "Unibet": r"Unibet Hand #\d{1,20}(?: - |, Tournament )"
    r"|Game #\d{1,20}: Table [^\n]{1,100} - [\d:]{8} \d{4}/",
}
_ANY_FIRST_LINE: Final = lazy_pattern(
    r"(?m)^[ \t\ufeff]{0,8}(?:" + "|".join(f"({line})" for line in _FIRST_LINES.values()) + ")"
)
_MOST_SEARCHED: Final = 8_000


def site_not_read(head: str) -> str | None:
    """The site that wrote a text with this start. A comment that names one is no hand of it."""
    found = _ANY_FIRST_LINE.search(head[:_MOST_SEARCHED])
    return None if found is None else list(_FIRST_LINES)[(found.lastindex or 1) - 1]
