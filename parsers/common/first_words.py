"""How each site's hands start. Its own reader finds them by this, and so does any other site's."""

from typing import Final

BRAND: Final = r"[^\W_][\w.'&+-]{0,24}(?: [A-Z\d][\w.]{0,14}){0,3}?"

COINPOKER: Final = r"CoinPoker Hand #"
GGPOKER: Final = r"Poker[ \xa0]Hand[ \xa0]#"
IGNITION: Final = r"(?:Ignition|Bovada|Bodog)(?:[. ]\w{2,3})? Hand #"
IPOKER: Final = r"GAME #\d{1,20}:? "
PARTYPOKER: Final = r"\*{5} Hand History [Ff]or Game "
PARTYPOKER_PREAMBLE: Final = (
    r"(?:Game #\d{1,20} starts\.|#Game No : \d{1,20})(?:[\s\0]{1,8}#Game No : \d{1,20})?[\s\0]{1,8}"
)
"""The older layout may have these lines above its header. They are no part of the hand."""
POKER888_BANNER: Final = (
    r"\*{5} (?!Hand History)[^\n*]{1,40} Hand History for Game (\d{1,20}) \*{5}"
)
POKER888: Final = rf"#Game No : \d{{1,20}}\s{{1,4}}{POKER888_BANNER}|{POKER888_BANNER}"
POKERSTARS: Final = r"PokerStars[ \xa0](?:[A-Z][a-z]{1,9}[ \xa0]){0,3}(?:Hand|Game)[ \xa0]#"
WINAMAX: Final = r"Winamax Poker - (?!Tournament summary)"
WPN: Final = r"(?:Game Hand|Hand) #\d{1,20} - (?=[^\n]{1,300} UTC)"
WPN_OLDER: Final = r"Game started at: "

OF_ANY_SITE: Final[str] = "|".join(
    (
        COINPOKER,
        # The letters of its numbers tell it from the end of a brand such as `SupremaPoker`.
        rf"{GGPOKER}[A-Z]{{2}}",
        IGNITION,
        IPOKER,
        rf"(?:{PARTYPOKER_PREAMBLE})?{PARTYPOKER}",
        POKER888,
        POKERSTARS,
        # In mid-line, only a brand that is known can be told from the word before it.
        r"SwCPoker Hand #",
        WINAMAX,
        # After a space, these words may be the end of another site's.
        rf"(?<! ){WPN}",
        WPN_OLDER,
    )
)
