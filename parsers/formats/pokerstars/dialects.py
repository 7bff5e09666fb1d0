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
# The line that is joined to the header is left blank, so that the others keep their numbers.
_WRAPPED_HEADER: Final = re.compile(r"\A(.{1,400}?) ?\n(.{1,200})(?=\nTable )")
_ANY: Final = re.compile(r"\n(?:\*\*? |Total pot:|Board:)")


def in_plain_layout(text: str) -> str:
    if not text.startswith("T", text.find("\n") + 1):
        text = _WRAPPED_HEADER.sub(r"\1 \2\n", text)
    if _ANY.search(text) or " Chips" in text or "{" in text:
        for pattern, plain in _CHANGES:
            text = pattern.sub(plain, text)
    return text
