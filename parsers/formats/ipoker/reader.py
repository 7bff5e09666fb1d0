"""The reader for iPoker, which tells whether a file is XML or exported text."""

from collections.abc import Iterator
from typing import Final

from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.format import Chunk, Reader
from handaudit.parsers.formats.ipoker import xml_games
from handaudit.parsers.formats.ipoker.exported_text import TEXT
from handaudit.parsers.formats.summaries import session_results


def _is_xml(text: str) -> bool:
    return "<game" in text or TEXT.header.search(text) is None


def _read(chunk: Chunk) -> Iterator[HandRecord]:
    return xml_games.read(chunk) if _is_xml(chunk.text) else TEXT.read(chunk)


READER: Final = Reader(
    lambda head: xml_games.detect(head) or TEXT.detect(head),
    _read,
    lambda text: xml_games.starts(text) if _is_xml(text) else TEXT.starts(text),
    heading=xml_games.last_heading,
    summary=session_results,
)
