"""The reader for WPN, which tells whether a file is in the current format or the older one."""

from collections.abc import Iterable
from typing import Final

from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.format import Chunk, Reader
from handaudit.parsers.formats.wpn.current import CURRENT
from handaudit.parsers.formats.wpn.older import OLDER
from handaudit.parsers.input.decoding import plain_marks

_READERS: Final = (CURRENT.reader(), OLDER.reader())


def _reader_for(text: str) -> Reader:
    return _READERS[0 if CURRENT.header.search(plain_marks(text)) else 1]


def _read(chunk: Chunk) -> Iterable[HandRecord]:
    return _reader_for(chunk.text).read(chunk)


def _starts(text: str) -> list[int]:
    starts = _reader_for(text).starts
    return starts(text) if starts else []


READER: Final = Reader(lambda head: _reader_for(head).detect(head), _read, _starts)
