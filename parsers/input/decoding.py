"""Bytes to text, a block at a time, whatever the encoding and the line endings."""

import codecs
from collections.abc import Callable, Iterator
from typing import Final

BLOCK: Final = 1 << 20
_FALLBACK: Final = "handaudit-windows-1252"
# The five bytes that Windows-1252 leaves out stand for themselves, as they do in Windows.
WINDOWS_1252: Final = [bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(256)]


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    bad = error.object[error.start : error.end]
    return "".join(WINDOWS_1252[byte] for byte in bad), error.end


codecs.register_error(_FALLBACK, _as_windows_1252)


def _decoder(head: bytes) -> codecs.IncrementalDecoder:
    """UTF-8, with stray bytes read one by one as Windows-1252: sites mix the two in one file."""
    sample = head[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif max(even, odd) > len(sample) // 4 > 10 * min(even, odd):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    else:
        return codecs.getincrementaldecoder("utf-8-sig")(_FALLBACK)
    return codecs.getincrementaldecoder(encoding)("replace")


def text_blocks(read: Callable[[int], bytes]) -> Iterator[str]:
    """The text, with every line ending turned into a line feed."""
    data = read(BLOCK)
    decoder = _decoder(data)
    held = ""
    while data:
        following = read(BLOCK)
        # A character that the end of the file cuts in two is left out.
        text = held + decoder.decode(data, final=bool(not following and len(data) < 4))
        held = ""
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
