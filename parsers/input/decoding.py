"""Bytes to text, a block at a time, whatever the encoding and the line endings."""

import codecs
from collections.abc import Callable, Iterator
from typing import Final

BLOCK: Final = 1 << 20
_UNICODE: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_AS_WINDOWS_1252: Final = "handaudit.windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Sites' clients write some lines, or some names, in Windows-1252 and the rest in UTF-8."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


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
    encoding = encoding_of(data, encoding or "utf-8-sig")
    decoder = codecs.getincrementaldecoder(encoding)(_AS_WINDOWS_1252)
    held = ""
    while data:
        following = read(BLOCK)
        text, held = held + decoder.decode(data, final=not following), ""
        if following and text.endswith("\r"):
            keep = max(len(text.rstrip("\r")), len(text) - 2)
            text, held = text[:keep], text[keep:]
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield text
        data = following


def plain_spaces(text: str) -> str:
    """Text that is copied from a web page has no-break spaces."""
    return text.replace("\xa0", " ")


def plain_marks(text: str) -> str:
    """A word processor also lengthens the dashes of a heading."""
    return text if text.isascii() else plain_spaces(text).replace(" – ", " - ")
