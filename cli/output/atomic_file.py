"""Writing a file whole or not at all, and never over the evidence."""

import filecmp
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from handaudit.cli.output import terminal


@contextmanager
def draft_of(path: Path, keep: Iterable[str]) -> Iterator[Path]:
    """A file to write, which then takes the place of `path`. `keep` are the command's inputs."""
    if path.exists() and any(os.path.exists(other) and path.samefile(other) for other in keep):
        raise terminal.UsageError(f"{path}: this file is being read. Write to another.")
    if path.exists() and not path.is_file():
        yield path
        return
    path = Path(os.path.realpath(path)) if path.is_symlink() else path
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if draft.exists():
            _protect(path, draft)
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _protect(path: Path, draft: Path) -> None:
    from handaudit.cli.output.evidence import evidence_in

    if path.exists() and not filecmp.cmp(path, draft, shallow=False):
        what = evidence_in(path, draft)
        if what is not None:
            message = f"{path}: this is {what}, and is never written over. Choose another name."
            raise terminal.UsageError(terminal.safe(message))


def save_page(path: str, page: str | bytes, keep: Iterable[str]) -> None:
    with draft_of(Path(path), keep) as draft:
        draft.write_bytes(
            page if isinstance(page, bytes) else page.encode(errors="backslashreplace")
        )
    terminal.notice(terminal.safe(f"Wrote {path}."))
