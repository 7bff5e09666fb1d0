"""What the commands that read files have in common."""

from collections.abc import Callable, Iterator
from typing import Final, TypeVar

from handaudit.cli.output import terminal
from handaudit.cli.output.progress import ProgressBar
from handaudit.engine.core.wording import counted
from handaudit.parsers.errors import FileError, NotAHistoryError
from handaudit.parsers.pipeline.pool import default_jobs
from handaudit.parsers.pipeline.runs import Run
from handaudit.parsers.pipeline.tasks import Audits

Item = TypeVar("Item")
FILE_UNREAD: Final = 2
HAND_FAILED: Final = 1


def report_file(problem: FileError) -> None:
    if isinstance(problem, NotAHistoryError):
        terminal.notice(terminal.safe(f"skipped {problem}"))
    else:
        terminal.error(terminal.safe(str(problem)))


def show_progress(bar: ProgressBar, run: Run) -> None:
    tally = run.tally
    bar.show(tally.size_done, tally.size, counted(tally.verdicts.total(), "hand"))


def collected(
    run: Run,
    collect: Callable[[Audits], list[Item]],
    jobs: int | None,
    title: str = "Auditing",
    traced: bool = False,
) -> Iterator[Item]:
    with ProgressBar(title) as bar:
        for items, _ in run.results(collect, jobs or default_jobs(), traced):
            yield from items
            show_progress(bar, run)


def exit_status(run: Run, strict: bool) -> int:
    """A run that finds no hands at all has not checked anything, and must not pass."""
    if run.tally.failed or not run.tally.verdicts.total():
        return FILE_UNREAD
    return HAND_FAILED if strict and not run.tally.all_pass else 0
