"""Finding the files to read: named files, folders, archives and standard input."""

import glob
import gzip
import io
import os
import posixpath
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, Final, cast

from handaudit.parsers import limits
from handaudit.parsers.errors import FileError, NotAHistoryError
from handaudit.parsers.input import documents
from handaudit.parsers.input.decoding import text_blocks

STDIN: Final = "-"
_ZIP: Final = b"PK\x03\x04"
_RICH_TEXT: Final = b"{\\rtf"
_MAIL: Final = re.compile(rb"(?:(?:[\w-]+:|[ \t]).*\n){0,200}MIME-Version:", re.IGNORECASE)
_OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
_GZIP: Final = b"\x1f\x8b"
_UNPACK: Final = "only zip and gzip are read, so unpack it first"
_COPY_OUT: Final = "copy the hands from it into a plain text file"
# These are told by their first bytes, so that the refusal can say what to do.
_NOT_READ: Final = (
    (rb"Rar!\x1a\x07", f"a RAR archive: {_UNPACK}"),
    (rb"7z\xbc\xaf", f"a 7-Zip archive: {_UNPACK}"),
    (rb"\xfd7zXZ", f"an xz archive: {_UNPACK}"),
    (rb"BZh\d1AY&SY", f"a bzip2 archive: {_UNPACK}"),
    (rb"(?s).{257}ustar[\0 ]", f"a tar archive: {_UNPACK}"),
    (rb"%PDF-", f"a PDF document: {_COPY_OUT}"),
    (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype )?html[\s>]", f"a web page: {_COPY_OUT}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture, not a hand history: only text is read"),
)
_PICTURES: Final = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".tiff")
_INVALID_NAME: Final = 123
_MOST_YAML_FILES: Final = 100
_READ_ERRORS: Final = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError)


@dataclass(frozen=True)
class InputFile:
    """A file that is to be read, and how it was found."""

    path: str
    """This is the path as the user would write it."""
    named: bool
    """The user gave it by name, so it was not merely found in a folder."""
    full_path: str
    size: int = 0
    modified_ns: int = 0
    regular: bool = False
    encoding: str | None = None
    """The user's word on its code page, if it is not Unicode."""


@dataclass
class Source:
    """A stream that may be a hand history: a file, or a member of an archive."""

    name: str
    full_name: str
    read: Callable[[int], bytes]
    folder: str
    packed: dict[str, str] | None = None


def printable(path: str) -> str:
    """A path whose bytes are not valid text still has to be shown and stored."""
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "replace")


def full_path_of(path: str) -> str:
    return STDIN if path == STDIN else printable(os.path.realpath(path))


def is_gone(path: str) -> bool:
    """Whether a stored path names nothing now. A member of an archive lasts as the archive does."""
    there = os.path.exists(path) or any(parent.is_file() for parent in Path(path).parents)
    return path != STDIN and not there


def find_files(paths: Iterable[str], encoding: str | None = None) -> list[InputFile | FileError]:
    found: list[InputFile | FileError] = []
    seen: set[str] = set()
    for path in expanded(paths):
        if path == STDIN:
            found.append(InputFile(STDIN, True, STDIN, encoding=encoding))
            continue
        entries = list(_walk(path)) if os.path.isdir(path) else [_describe(path, named=True)]
        for entry in entries or [FileError(printable(path), "the folder is empty")]:
            if isinstance(entry, FileError):
                found.append(entry)
            elif entry.full_path not in seen:
                seen.add(entry.full_path)
                found.append(replace(entry, encoding=encoding))
    return found


def expanded(patterns: Iterable[str]) -> list[str]:
    return [path for pattern in patterns for path in _matches(pattern)]


def _matches(pattern: str) -> list[str]:
    """Not every shell expands wildcards. A name that is there as it stands is never one."""
    if os.path.lexists(pattern) or not {"*", "?"} & set(pattern):
        return [pattern]
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]


def _walk(folder: str) -> Iterator[InputFile | FileError]:
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith("."):
                yield _describe(os.path.join(parent, name), named=False)
    for error in errors:
        yield FileError(printable(str(error.filename)), _cause(error))


def _describe(path: str, named: bool) -> InputFile | FileError:
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        return (FileError if named else NotAHistoryError)(printable(path), _cause(error))
    regular = stat.S_ISREG(status.st_mode)
    if not regular and not named:
        return NotAHistoryError(printable(path), "not a regular file")
    full_path = printable(os.path.realpath(path) if regular else os.path.abspath(path))
    return InputFile(path, named, full_path, status.st_size, status.st_mtime_ns, regular)


def _cause(error: Exception) -> str:
    # Windows calls a wildcard that matches nothing an invalid name.
    if isinstance(error, FileNotFoundError) or getattr(error, "winerror", 0) == _INVALID_NAME:
        return "no such file or folder"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    if "encrypted" in str(error):
        return "the archive needs a password: unpack it first"
    return f"the archive is damaged: {error}"


def is_an_archive(file: InputFile) -> bool:
    """Its size then says little of how much it holds. Do not ask this of a pipe."""
    with suppress(OSError), open(file.path, "rb") as stream:
        return stream.read(len(_ZIP)).startswith((_ZIP, _GZIP))
    return False


def open_sources(file: InputFile) -> Iterator[Source | FileError]:
    """The streams in a file. Each must be read before the next is asked for."""
    name = "(standard input)" if file.path == STDIN else printable(file.path)
    try:
        if file.path == STDIN:
            yield from _Unpacker(file).unpack(name, STDIN, sys.stdin.buffer, 0)
            return
        with open(file.path, "rb") as stream:
            yield from _Unpacker(file).unpack(name, file.full_path, stream, 0)
    except _READ_ERRORS as error:
        yield FileError(name, _cause(error))


class _Unpacker:
    """Reads archives in place, within one allowance for all that a file expands to."""

    def __init__(self, file: InputFile) -> None:
        self._folder = os.path.dirname(file.path)
        # A pipe has no size, so its archive is given the allowance of a large one.
        size = file.size if file.regular else limits.FREE_EXPANSION
        self._allowance = limits.FREE_EXPANSION + limits.EXPANSION * size

    def unpack(
        self, name: str, full_name: str, stream: BinaryIO, depth: int
    ) -> Iterator[Source | FileError]:
        magic = cast(io.BufferedReader, stream).peek(5) if hasattr(stream, "peek") else b""
        if magic.startswith(_RICH_TEXT) or _MAIL.match(magic) or name.lower().endswith(".eml"):
            data = self._reader(name, stream, depth)(limits.DOCUMENT + 1)
            read = documents.rich_text if magic.startswith(_RICH_TEXT) else documents.mail_text
            yield self._document(name, full_name, len(data), partial(read, data))
        elif magic.startswith(_OLD_OFFICE):
            data = self._reader(name, stream, depth)(limits.DOCUMENT + 1)
            read_sheets = partial(documents.sheet_text, io.BytesIO(data))
            yield self._document(name, full_name, len(data), read_sheets)
        elif not magic.startswith((_ZIP, _GZIP)):
            causes = [cause for start, cause in _NOT_READ if re.match(start, magic)]
            if causes:
                yield NotAHistoryError(name, causes[0])
            else:
                yield Source(name, full_name, self._reader(name, stream, depth), self._folder)
        elif depth == limits.ARCHIVE_DEPTH:
            yield NotAHistoryError(name, f"archives are opened only {limits.ARCHIVE_DEPTH} deep")
        elif magic.startswith(_GZIP):
            with gzip.open(stream) as inner:
                yield from self.unpack(name, full_name, cast(BinaryIO, inner), depth + 1)
        else:
            yield from self._members(name, full_name, stream, depth)

    def _members(
        self, name: str, full_name: str, stream: BinaryIO, depth: int
    ) -> Iterator[Source | FileError]:
        if depth or not stream.seekable():
            data = stream.read(limits.FREE_EXPANSION + 1)
            self._allowance -= len(data)
            if len(data) > limits.FREE_EXPANSION:
                yield FileError(name, "this zip archive is too large to read here: save it first")
                return
            stream = io.BytesIO(data)
        with zipfile.ZipFile(stream) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            parts = {member.filename.partition("/")[0] for member in members}
            if "[Content_Types].xml" in parts or {"mimetype", "content.xml"} <= parts:
                size = sum(m.file_size for m in members if not m.filename.endswith(_PICTURES))
                read = documents.word_text if "word" in parts else documents.sheet_text
                stream.seek(0)
                yield self._document(name, full_name, size, partial(read, stream))
                return
            settings = _yaml_files(archive)
            for member in members:
                if member.is_dir() or member.filename.startswith("__MACOSX/"):
                    continue
                inside = f"/{member.filename}"
                try:
                    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise NotImplementedError("only the usual zip compression is read")
                    with archive.open(member) as inner:
                        inner_stream = cast(BinaryIO, inner)
                        names = name + inside, full_name + inside
                        for source in self.unpack(*names, inner_stream, depth + 1):
                            if isinstance(source, Source) and source.packed is None:
                                source.packed = _seen_from(member.filename, settings)
                            yield source
                except _READ_ERRORS as error:
                    yield FileError(name + inside, _cause(error))
                if self._allowance < 0:
                    return

    def _document(
        self, name: str, full_name: str, size: int, read: Callable[[], str]
    ) -> Source | FileError:
        advice = "save it as CSV or plain text"
        if size > limits.DOCUMENT:
            return NotAHistoryError(name, f"a document of over {limits.DOCUMENT:,} bytes: {advice}")
        try:
            text = read()
        except OverflowError as error:
            return NotAHistoryError(name, f"{error}: {advice}")
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:
            # Each library has errors of its own, and a panic in Rust is no ordinary exception.
            return NotAHistoryError(name, f"a document that cannot be read: {advice}")
        return Source(
            name, full_name, io.BytesIO(text.encode("utf-8-sig", "replace")).read, self._folder
        )

    def _reader(self, name: str, stream: BinaryIO, depth: int) -> Callable[[int], bytes]:
        def read(size: int) -> bytes:
            try:
                data = stream.read(size)
            except _READ_ERRORS as error:
                raise FileError(name, _cause(error)) from None
            if depth:
                self._allowance -= len(data)
                if self._allowance < 0:
                    cause = f"the archive expands to over {limits.EXPANSION} times its size"
                    raise FileError(name, cause)
            return data

        return read


def _yaml_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """A log may name a rules file that was packed with it."""
    small = [member for member in archive.infolist() if member.file_size <= limits.RULES_FILE]
    texts = {}
    for member in [m for m in small if m.filename.endswith((".yaml", ".yml"))][:_MOST_YAML_FILES]:
        with suppress(*_READ_ERRORS), archive.open(member) as stream:
            texts[member.filename] = next(text_blocks(stream.read), "")
    return texts


def _seen_from(member: str, files: dict[str, str]) -> dict[str, str]:
    folder = "/" + posixpath.dirname(member)
    return {posixpath.relpath(f"/{name}", folder): text for name, text in files.items()}
