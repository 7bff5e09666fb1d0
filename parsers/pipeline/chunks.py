"""Cutting files into chunks of whole hands, without holding more than a few blocks at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Final, TypeVar

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.session import audit_hands
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.originals import MARK, holds_copies_of_a_log, note_the_original
from handaudit.parsers.errors import FileError, NotAHistoryError, SiteRecord, TournamentSummary
from handaudit.parsers.formats.registry import FORMATS, detect
from handaudit.parsers.input.decoding import text_blocks
from handaudit.parsers.input.discovery import InputFile, Source, open_sources

Item = TypeVar("Item")
_HANDS_IN_A_RUN: Final = 20
_MOST_PARTS: Final = 60


def chunks_of(
    file: InputFile, rules: HouseRules | None = None, is_a_hand: bool = False
) -> Iterator[Chunk | SiteRecord | FileError]:
    """A named file that turns out to hold no hand history is an error; others are skipped."""
    any_read = False
    skipped: list[NotAHistoryError] = []
    for source in open_sources(file):
        try:
            if isinstance(source, FileError):
                raise source
            is_the_named_file = file.named and source.full_name == file.full_path
            for chunk in _cut(source, file.encoding, is_a_hand and is_the_named_file):
                any_read = True
                if isinstance(chunk, Chunk):
                    chunk.rules = rules
                yield chunk
        except NotAHistoryError as error:
            skipped.append(error)
        except FileError as error:
            any_read = True
            yield error
    if any_read or not file.named:
        yield from skipped
    elif len(skipped) == 1:
        yield FileError(skipped[0].source, skipped[0].cause)
    else:
        yield from skipped
        yield FileError(file.path, "the archive holds no hand histories")


def _cut(source: Source, encoding: str | None, is_a_hand: bool) -> Iterator[Chunk | SiteRecord]:
    blocks = text_blocks(source.read, encoding)
    text = next(blocks, "")
    found = detect(source.name, text, is_a_hand)
    if isinstance(found, SiteRecord):
        whole = _whole(source, "a file of results", text, blocks)
        yield replace(found, text=whole, full_source=source.full_name)
        return
    reader = found.reader()
    if reader.starts is None:
        whole = _whole(source, found.title, text, blocks)
        yield Chunk(
            found.name,
            source.name,
            whole,
            source.full_name,
            folder=source.folder,
            packed=source.packed,
            is_log=True,
        )
        return
    heading = ""
    for line, piece, at_end in _hands(reader.starts, text, blocks):
        chunk = Chunk(found.name, source.name, piece, source.full_name, line, at_end, source.folder)
        chunk.heading = heading
        if holds_copies_of_a_log(piece):
            # A log counts its lines from the top of the file.
            chunk.is_log, chunk.text, chunk.line = True, "\n" * (line - 1) + piece, 1
        yield chunk
        if reader.heading is not None:
            heading = reader.heading(piece) or heading
        if reader.summary is not None and (results := reader.summary(piece)):
            results = "\n" * (line - 1) + results
            yield TournamentSummary(source.name, results, source.full_name, beside_hands=True)


def _whole(source: Source, title: str, text: str, blocks: Iterator[str]) -> str:
    parts, size = [text], len(text)
    for block in blocks:
        size += len(block)
        if size > limits.WHOLE_FILE:
            limit = f"{limits.WHOLE_FILE:,} characters for {title}"
            raise FileError(source.name, f"over the limit of {limit}: split it")
        parts.append(block)
    return "".join(parts)


def _hands(
    starts: Callable[[str], list[int]], text: str, blocks: Iterator[str]
) -> Iterator[tuple[int, str, bool]]:
    line = 1
    skipping = False
    for block in blocks:
        found = starts(text) if skipping else _last_starts(starts, text)
        if skipping and found:
            line += text.count("\n", 0, found[0])
            text, found, skipping = text[found[0] :], [at - found[0] for at in found], False
        end = found[-1] if found else 0
        if end:
            yield line, text[:end], False
        elif len(text) > limits.HAND + limits.LINE:
            # One hand is over the limit. Enough goes on to be refused; the rest is passed over.
            end = len(text) - limits.LINE
            if not skipping:
                yield line, text[: limits.HAND + 1], False
            skipping = True
        line += text.count("\n", 0, end)
        text = text[end:] + block
    if skipping:
        end = next(iter(starts(text)), len(text))
        line, text = line + text.count("\n", 0, end), text[end:]
    yield line, text, True


def _last_starts(starts: Callable[[str], list[int]], text: str) -> list[int]:
    """Only the last matters, so the end of the text is searched first, from a line's start."""
    tail = text.rfind("\n", 0, -limits.LINE) + 1
    return [tail + at for at in starts(text[tail:])] or starts(text)


def records_of(chunk: Chunk) -> Iterable[HandRecord]:
    records = FORMATS[chunk.format].reader().read(chunk)
    return map(note_the_original, records) if MARK in chunk.text else records


def audit_chunk(chunk: Chunk, trace: Callable[[HandRecord], bool] | None = None) -> Iterator[Audit]:
    """Raises FileError if the chunk cannot be read at all."""
    return audit_hands(in_runs(records_of(chunk)), chunk.rules, trace)


def in_runs(items: Iterable[Item]) -> Iterator[Item]:
    """Taking a run of hands through one stage at a time keeps that stage's code in the cache.

    A long run would push its own hands out.
    """
    rest = iter(items)
    return chain.from_iterable(iter(lambda: list(islice(rest, _HANDS_IN_A_RUN)), []))


def audit_parts(
    chunk: Chunk, trace: Callable[[HandRecord], bool] | None = None, depth: int = 0
) -> Iterator[tuple[Chunk, Audit]]:
    """Audit a chunk, and read any hands in another format as chunks of their own."""
    for audit in audit_chunk(chunk, trace):
        part = _foreign_part(chunk, audit.record) if audit.record.foreign else None
        found = []
        if part is not None and depth < _MOST_PARTS:
            with suppress(FileError):
                found = list(audit_parts(part, trace, depth + 1))
        yield from found or [(chunk, audit)]


def _foreign_part(chunk: Chunk, record: HandRecord) -> Chunk | None:
    try:
        found = detect(chunk.source, record.text)
    except FileError:
        return None
    if isinstance(found, SiteRecord):
        return None
    # A log that is read whole counts its lines from the top of the file.
    line = 1 if found.reads_whole() else record.line
    text = "\n" * (record.line - line) + record.text + "\n"
    part = replace(chunk, format=found.name, text=text, line=line, at_end=False, document_id=None)
    another = found.name != chunk.format or (found.reads_whole() and text != chunk.text)
    return replace(part, rule_files={}, is_log=found.reads_whole()) if another else None
