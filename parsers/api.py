"""Auditing files from Python."""

import os
from collections.abc import Callable, Iterator

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError, NotAHistoryError, SiteRecord
from handaudit.parsers.formats.registry import detect
from handaudit.parsers.input.discovery import find_files
from handaudit.parsers.pipeline.choosing import HandChoice, chosen_audits
from handaudit.parsers.pipeline.chunks import audit_parts, chunks_of


def audit_file(
    path: str | os.PathLike[str], rules: HouseRules | None = None, *, encoding: str | None = None
) -> Iterator[Audit]:
    """Audit each hand in a file, folder or archive, under `rules` or else those of the log.

    `encoding` is the code page, such as `cp1251`, of files that are not Unicode.
    Raises FileError for a file that cannot be read. Other files in a folder are passed over.
    """
    return (audit for _, audit in sourced_audits(os.fspath(path), rules, encoding=encoding))


def audit_text(text: str, rules: HouseRules | None = None) -> list[Audit]:
    """Audit each hand in a hand history of any format. Raises FileError if it is not one."""
    text = text.replace("\r\n", "\n").removeprefix("\ufeff")
    found = detect("text", text)
    if isinstance(found, SiteRecord):
        raise found.as_error()
    chunk = Chunk(found.name, "text", text, rules=rules)
    return [audit for _, audit in audit_parts(chunk)]


def sourced_audits(
    path: str,
    rules: HouseRules | None,
    trace: Callable[[HandRecord], bool] | None = None,
    encoding: str | None = None,
    choice: HandChoice | None = None,
) -> Iterator[tuple[str, Audit]]:
    """A file is traced to be replayed, so whatever text it has is taken to be a hand."""
    for file in find_files([path], encoding):
        chunks = (
            [file] if isinstance(file, FileError) else chunks_of(file, rules, trace is not None)
        )
        for chunk in chunks:
            if isinstance(chunk, Chunk):
                audits = chosen_audits(chunk, choice or HandChoice(), trace)
                yield from ((chunk.source, audit) for audit in audits)
            elif isinstance(chunk, SiteRecord):
                if chunk.source == path and not chunk.beside_hands:
                    raise chunk.as_error()
            elif not isinstance(chunk, NotAHistoryError) or chunk.source == path:
                raise chunk
