"""Telling whether a file is one that no output may replace."""

from contextlib import suppress
from pathlib import Path
from typing import Final

from handaudit.parsers.common.not_read import site_not_read
from handaudit.parsers.config.aliases_file import load_aliases
from handaudit.parsers.config.rules_file import load_rules
from handaudit.parsers.errors import FileError, NotAHistoryError
from handaudit.parsers.formats.registry import detect
from handaudit.parsers.input.decoding import text_blocks

_OUR_PAGE: Final = '<meta name="generator" content="handaudit '


def evidence_in(path: Path, draft: Path) -> str | None:
    """What the file is, in a few words. Our own pages and exports quote hands, and may go."""
    with path.open("rb") as stream, draft.open("rb") as new:
        start, heading = stream.read(12), new.readline(2000)
        is_a_page = heading.lower().startswith((b"<!doctype html", b"\x89png"))
        stream.seek(0)
        same_table = heading.startswith(b"\xef\xbb\xbf") and stream.readline(2000) == heading
        stream.seek(0)
        text = next(text_blocks(stream.read), "")
    if start.endswith(b"DUCK") or path.suffix == ".wal":
        return "a store"
    if start.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        return "an archive"
    if (
        not text.strip()
        or same_table
        or start.startswith((b"PAR1", b"\x89PNG"))
        or _OUR_PAGE in text[:1000]
    ):
        return None
    if path.suffix in (".hands", ".phh", ".phhs", ".ohh") or _is_history(text):
        return "a hand history"
    for load in (load_rules, load_aliases):
        with suppress(FileError):
            load(str(path.absolute()))
            return "a rules or aliases file"
    if path.suffix in (".yaml", ".yml"):
        return "a rules or aliases file"
    # `report --html notes.txt` is more likely a slip in the order of the arguments than meant.
    is_named_as_a_page = path.suffix.lower() in (".html", ".htm", ".png")
    return "not a page or a picture" if is_a_page and not is_named_as_a_page else None


def _is_history(text: str) -> bool:
    try:
        detect("", text)
    except NotAHistoryError:
        return site_not_read(text) is not None
    return True
