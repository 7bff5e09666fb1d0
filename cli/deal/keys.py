"""The keys at the prompt, which stand for an action of whoever is due.

A log has `f x c b r` too. Here the table can supply a bet's figure, and `a`, `m` and `p` are keys.
"""

import re
from typing import Final

FIGURE: Final = r"[$€£]?(?:\d[\d.,]{0,20}|\.\d\d?)(?:k| ?bb)?"
NAMED_KEYS: Final = {"a": "all-in", "p": "pots", "m": "mucks"}

_KEY: Final = re.compile(rf"([fxcapm])|([br]) ?({FIGURE})?", re.IGNORECASE)
_KEYS: Final = re.compile(
    rf"(?:[fxc] ?|(?:[apm]|[br](?: ?{FIGURE})?)(?: |$)){{1,12}}", re.IGNORECASE
)


def prompt_key(entry: str) -> re.Match[str] | None:
    """Match one key. Group 1 is a letter with no figure, or groups 2 and 3 are a bet's."""
    return _KEY.fullmatch(entry)


def prompt_keys(entry: str) -> list[str]:
    """Split an entry such as `ff r6`. Any other entry has no keys."""
    if entry.lower().startswith(("cb", "xr")) or not _KEYS.fullmatch(entry):
        return []
    return [key[0].strip() for key in _KEY.finditer(entry)]
