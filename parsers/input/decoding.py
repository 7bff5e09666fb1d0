"""Bytes to text, a block at a time, whatever the encoding and the line endings."""

import codecs
from collections.abc import Callable, Iterator
from typing import Final

BLOCK: Final = 1 << 20
_ENCODINGS: Final = ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=BLOCK, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )
    return found["encoding"] or "utf-8"


def text_blocks(read: Callable[[int], bytes]) -> Iterator[str]:
    """The text, with every line ending turned into a line feed."""
    data = read(BLOCK)
    decoder, encoding = None, "ascii"
    held = ""
    while data:
        following = read(BLOCK)
        # Plain ASCII says nothing of the encoding. chardet would call it Windows-1252, and any
        # UTF-8 in a later block would then be garbled.
        if decoder is None and (not data.isascii() or b"\0" in data):
            encoding = codecs.lookup(encoding_of(data)).name
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        text = held + (data.decode("ascii") if decoder is None else decoder.decode(data))
        held = ""
        if encoding == "cp1252":
            text = _with_its_utf8(text)
        if following and text.endswith("\r"):
            keep = max(len(text.rstrip("\r")), len(text) - 2)
            text, held = text[:keep], text[keep:]
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text
        data = following


def _with_its_utf8(text: str) -> str:
    """One Windows-1252 byte is enough to have a file of UTF-8 taken for that."""
    import ftfy

    return "\n".join(one if one.isascii() else ftfy.fix_encoding(one) for one in text.split("\n"))


def plain_spaces(text: str) -> str:
    """Text that is copied from a web page has no-break spaces."""
    return text.replace("\xa0", " ")


def plain_marks(text: str) -> str:
    """A word processor also lengthens the dashes of a heading."""
    return text if text.isascii() else plain_spaces(text).replace(" – ", " - ")
