"""The reader for WPN, which tells whether a file is in the current format or the older one."""

from typing import Final

from handaudit.parsers.common.format import Reader
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.formats.wpn.current import CURRENT
from handaudit.parsers.formats.wpn.older import OLDER
from handaudit.parsers.input.decoding import plain_marks


def _site_of(text: str) -> Site:
    return CURRENT if CURRENT.header.search(plain_marks(text)) else OLDER


READER: Final = Reader(
    lambda head: _site_of(head).detect(head),
    lambda chunk: _site_of(chunk.text).read(chunk),
    lambda text: _site_of(text).starts(text),
)
