"""Running work in other processes, in order, with only a little of it in hand at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeVar

Task = TypeVar("Task")
Note = TypeVar("Note")
Result = TypeVar("Result")

# With more, the one writer cannot keep up, and each worker costs about 100 MB.
_MOST_DEFAULT_JOBS: Final = 3


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_JOBS)


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[tuple[Task, Note]], jobs: int
) -> Iterator[tuple[Result, Note]]:
    """Each task's result, with the note that came with it and that stays in this process."""
    if jobs < 2:
        return ((work(task), note) for task, note in tasks)
    from handaudit.parsers.pipeline.workers import in_workers

    return in_workers(work, tasks, jobs)
