"""Bytes to text, a block at a time, whatever the encoding and the line endings."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final

BLOCK: Final = 1 << 20
_UNICODE: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_REPAIR: Final = "handaudit.repair"
_NOT_ASCII: Final = re.compile(rb"[\x80-\xff]{0,200}")


def _repair(error: UnicodeError) -> tuple[str, int]:
    """Sites' clients write some names, or a part of one letter, in Windows-1252 among UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    rest = _NOT_ASCII.match(error.object, error.end) if error.encoding == "utf-8" else None
    end = error.end if rest is None else rest.end()
    return _repaired(error.object[error.start : end]), end


@lru_cache(maxsize=1 << 10)
def _repaired(stray: bytes) -> str:
    import ftfy

    return ftfy.fix_encoding(stray.decode("sloppy-windows-1252"))


codecs.register_error(_REPAIR, _repair)


def encoding_of(data: bytes, otherwise: str) -> str:
    """The form of Unicode that the bytes show. A few names are too little to tell a code page."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=BLOCK,
        include_encodings=("ascii", "cp1252", *_UNICODE),
        empty_input_encoding="ascii",
        compat_names=False,
    )["encoding"]
    return found if found in _UNICODE else otherwise


def text_blocks(read: Callable[[int], bytes], encoding: str | None = None) -> Iterator[str]:
    """The text, with every line ending turned into a line feed.

    `encoding` is the user's word on a file that is not Unicode.
    """
    data = read(BLOCK)
    # chardet takes a tenth of a second to start, and UTF-16 and UTF-32 always have zero bytes.
    if encoding or b"\0" in data:
        encoding = encoding_of(data, encoding or "utf-8-sig")
    decoder = codecs.getincrementaldecoder(encoding or "utf-8-sig")(_REPAIR)
    held = ""
    while data:
        following = read(BLOCK)
        text, held = held + decoder.decode(data, final=not following), ""
        if following and text.endswith("\r"):
            keep = max(len(text.rstrip("\r")), len(text) - 2)
            text, held = text[:keep], text[keep:]
        if "\r" in text:
            text = text.replace("\r\n", "\n")
        if "\r" in text:
            # A file that was converted twice has two returns before each line feed.
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield text
        data = following


def plain_spaces(text: str) -> str:
    """Text that is copied from a web page has no-break spaces."""
    return text.replace("\xa0", " ")


def plain_marks(text: str) -> str:
    """A word processor also lengthens the dashes of a heading."""
    return text if text.isascii() else plain_spaces(text).replace(" – ", " - ")
