"""The small changes that skins, clubs, converters and forums make to PokerStars' layout."""

import re
from typing import Final

_CHANGES: Final = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"^\*\*? ([A-Z\d][A-Za-z ]{2,24}) \*\*?(?!\*)", r"*** \1 ***"),
        (r"(?<=\d in) Chips(?=[,)])", " chips"),
        (r"^(Total pot|Board):", r"\1"),
        (r"(?<=[\]*]) \{Rake:[^}\n]{0,30}\}", ""),
    )
]
_ANY: Final = re.compile(r"\n(?:\*\*? |Total pot:|Board:)")


def in_plain_layout(text: str) -> str:
    if _ANY.search(text) or " Chips" in text or "{" in text:
        for pattern, plain in _CHANGES:
            text = pattern.sub(plain, text)
    return text
