"""Which files have changed, in folders and files that are being written elsewhere."""

import os
import time
from collections.abc import Iterator
from typing import Final

from handaudit.parsers.errors import FileError
from handaudit.parsers.input.discovery import InputFile, find_files

QUIET_SECONDS: Final = 10
# These end the names of an editor's backups, and of downloads that are not done.
_TEMPORARY: Final = ("~", ".tmp", ".part", ".crdownload", ".duckdb", ".wal")


def is_quiet(file: InputFile) -> bool:
    """Whatever was being written to it must be done."""
    return abs(time.time() - file.modified_ns / 1e9) > QUIET_SECONDS


class Watcher:
    """A watcher waits for files to change, and says which have."""

    def __init__(self, paths: list[str], encoding: str | None = None) -> None:
        """A path that is neither a file nor a folder raises FileError."""
        for path in paths:
            if not os.path.isfile(path) and not os.path.isdir(path):
                raise FileError(path, "there is no such file or folder to watch")
        self._paths, self._encoding = paths, encoding
        self._seen: dict[str, InputFile] = {}
        self._waiting: dict[str, InputFile] = {}

    def look_again(self, file: InputFile) -> None:
        """The file is given again once it is quiet, even if it has not changed."""
        self._waiting[file.full_path] = file

    def changes(self) -> Iterator[list[InputFile]]:
        """Give every file first, and then each lot that has changed."""
        import watchfiles

        # An editor may save by renaming, so a file is watched through its folder.
        places = [os.path.realpath(path) for path in self._paths]
        folders = {place if os.path.isdir(place) else os.path.dirname(place) for place in places}
        batches = watchfiles.watch(
            *folders,
            watch_filter=lambda _, path: path.startswith(tuple(places)),
            debounce=150,
            step=30,
            rust_timeout=250,
            yield_on_timeout=True,
            recursive=any(map(os.path.isdir, places)),
            ignore_permission_denied=True,
        )
        # The first look waits for the watch to be set, so that nothing falls between them.
        for count, events in enumerate(batches):
            files = {path: file for path, file in self._waiting.items() if is_quiet(file)}
            if events or not count:
                files |= self._changed()
            self._waiting = {p: file for p, file in self._waiting.items() if p not in files}
            if files or not count:
                yield list(files.values())

    def _changed(self) -> dict[str, InputFile]:
        found = [
            file for file in find_files(self._paths, self._encoding) if isinstance(file, InputFile)
        ]
        files = {f.full_path: f for f in found if f.named or not f.path.endswith(_TEMPORARY)}
        changed = {path: file for path, file in files.items() if self._seen.get(path) != file}
        self._seen = files
        return {path: file for path, file in changed.items() if file.size}
