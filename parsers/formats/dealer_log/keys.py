"""The keys `f x c b r` and their like, which stand for an action of whoever is due.

A log may also spell a key out, as `fold`, and must give the figure of a bet. At the prompt of
`deal` the table can supply the figure, and `a`, `m` and `p` are keys too.
"""

import re
from typing import Final

from handaudit.parsers.common.lazy_patterns import lazy_pattern

FIGURE: Final = r"[$€£]?\d[\d.,]{0,20}(?:k|bb)?"
PROMPT_FIGURE: Final = r"[$€£]?(?:\d[\d.,]{0,20}|\.\d\d?)(?:k| ?bb)?"
NAMED_KEYS: Final = {"a": "all-in", "p": "pots", "m": "mucks"}

_BARE: Final = "[fxc]"
_SIZED: Final = "[br]"
_NAMED: Final = f"[{''.join(NAMED_KEYS)}]"
_LOG_KEY: Final = rf"(?:fold|check|call|{_BARE}|(?:bet|raise(?: to)?|{_SIZED}) ?{FIGURE})"
_LOG_KEYS: Final = lazy_pattern(rf"{_LOG_KEY}(?:(?: ?[/-] ?| ){_LOG_KEY}){{0,12}}", re.IGNORECASE)
_PROMPT_KEY: Final = lazy_pattern(
    rf"({_BARE}|{_NAMED})|({_SIZED}) ?({PROMPT_FIGURE})?", re.IGNORECASE
)
_PROMPT_KEYS: Final = lazy_pattern(
    rf"(?:{_BARE} ?|(?:{_NAMED}|{_SIZED}(?: ?{PROMPT_FIGURE})?)(?: |$)){{2,12}}", re.IGNORECASE
)


def is_nameless(text: str) -> bool:
    """Say whether a statement of a log is nothing but keys."""
    return _LOG_KEYS.fullmatch(text) is not None


def log_keys(text: str) -> list[str]:
    """Split a statement such as `x/b10/f`. Any other statement has no keys."""
    return re.findall(_LOG_KEY, text, re.IGNORECASE) if is_nameless(text) else []


def prompt_key(entry: str) -> re.Match[str] | None:
    """Match one key. Group 1 is a letter with no figure, or groups 2 and 3 are a bet's."""
    return _PROMPT_KEY.fullmatch(entry)


def prompt_keys(entry: str) -> list[str]:
    """Split an entry such as `ff r6`. Any other entry comes back whole."""
    if entry.lower().startswith(("cb", "xr")) or not _PROMPT_KEYS.fullmatch(entry):
        return [entry]
    return [key[0] for key in _PROMPT_KEY.finditer(entry)]
