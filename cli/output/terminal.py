"""Writing to the terminal. Users' text goes through `safe`, so it cannot steer the terminal."""

import codecs
import errno
import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from typing import Final

# Control characters, and those that reorder or break the line that they stand in.
CONTROLS: Final = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES: Final = {
    "bold": "1",
    "faint": "2",
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "good": "1;32",
}
_WIDEST_PROSE: Final = 100

before_writing: list[Callable[[], None]] = []
"""A progress bar puts itself here, to be cleared away first."""


class UsageError(Exception):
    """A command that cannot be carried out as it was given."""


def prepare() -> None:
    """Files and pipes get UTF-8. A terminal that lacks a character gets its code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        # Windows would read a pipe in its own code page.
        codecs.register_error("windows-1252", _in_windows_1252)
        sys.stdin.reconfigure(encoding="utf-8", errors="windows-1252")


def _in_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """As in a file, this is what bytes that are not UTF-8 are taken for."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def safe(text: str, keep: str = "") -> str:
    if text.isprintable():
        return text
    return CONTROLS.sub(lambda m: m[0] if m[0] in keep else ascii(m[0])[1:-1], text)


def in_colour() -> bool:
    understood = os.name != "nt" or "WT_SESSION" in os.environ
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return understood and wanted and sys.stdout.isatty()


def paint(text: str, style: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if text and in_colour() else text


def width() -> int:
    return max(40, shutil.get_terminal_size((80, 24)).columns)


def wrapped(text: str, indent: str = "", first: str | None = None) -> str:
    """Prose, made safe and folded to the terminal."""
    return textwrap.fill(
        safe(text),
        min(width(), _WIDEST_PROSE),
        initial_indent=indent if first is None else first,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def write(text: str) -> None:
    if text:
        _make_way()
        try:
            sys.stdout.write(text)
        except OSError as failure:
            raise _as_a_closed_pipe(failure) from None


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as failure:
        raise _as_a_closed_pipe(failure) from None


def _as_a_closed_pipe(failure: OSError) -> OSError:
    """Windows reports a pipe that its reader has closed as an invalid argument."""
    return BrokenPipeError(*failure.args) if failure.errno == errno.EINVAL else failure


def say(*lines: str) -> None:
    write("".join(f"{line}\n" for line in lines))


def notice(text: str) -> None:
    _make_way()
    try:
        flush()
    except BrokenPipeError:
        raise
    except OSError:
        pass
    try:
        print(safe(text, keep="\n"), file=sys.stderr)
    except OSError as failure:
        raise _as_a_closed_pipe(failure) from None


def error(text: str) -> None:
    _make_way()
    print(f"handaudit: {safe(text, keep=chr(10))}", file=sys.stderr)


def _make_way() -> None:
    for clear in before_writing:
        clear()
