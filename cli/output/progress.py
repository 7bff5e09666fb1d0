"""A progress bar on standard error, shown only on a terminal and only once a run proves long."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final, Self

from handaudit.cli.output import terminal

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY: Final = 0.5
_BETWEEN_DRAWS: Final = 0.1


class ProgressBar:
    """A bar on the terminal that shows how much of a long job is done."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._next_draw = time.monotonic() + _DELAY
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        terminal.before_writing.append(self._clear)
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()
        terminal.before_writing.remove(self._clear)

    def show(self, done: int, total: int, detail: str) -> None:
        if time.monotonic() < self._next_draw or not sys.stderr.isatty():
            return
        self._next_draw = time.monotonic() + _BETWEEN_DRAWS
        bar = self._bar = self._bar or self._new_bar()
        terminal.flush()
        bar.update(bar.task_ids[0], completed=done, total=total or None, detail=detail)
        bar.start()
        bar.refresh()

    def _clear(self) -> None:
        if self._bar is not None and self._bar.live.is_started:
            self._bar.stop()

    def _new_bar(self) -> "Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            *progress.Progress.get_default_columns(),
            progress.TextColumn("{task.fields[detail]}"),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(self._title, detail="")
        return bar


def watch_all_ins(matchups: Sequence[str]) -> Iterator[str]:
    with ProgressBar("Working out all-ins") as bar:
        for done, matchup in enumerate(matchups):
            bar.show(done, len(matchups), f"{done:,} of {len(matchups):,}")
            yield matchup
