"""Running work in other processes, in order, with only a little of it in hand at once."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeVar

Task = TypeVar("Task")
Note = TypeVar("Note")
Result = TypeVar("Result")

# With more, the one writer cannot keep up, and each worker costs about 100 MB.
_MOST_DEFAULT_JOBS: Final = 4
# Enough to keep the workers busy while the store is loading what they sent before.
_TASKS_PER_WORKER: Final = 10


class WorkerLostError(Exception):
    """A worker was killed, as when the machine runs out of memory."""


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_JOBS)


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[tuple[Task, Note]], jobs: int
) -> Iterator[tuple[Result, Note]]:
    """Each task's result, with the note that came with it and that stays in this process."""
    if jobs < 2:
        return ((work(task), note) for task, note in tasks)
    return _in_workers(work, tasks, jobs)


def _in_workers(
    work: Callable[[Task], Result], tasks: Iterable[tuple[Task, Note]], jobs: int
) -> Iterator[tuple[Result, Note]]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    running: deque[tuple[Future[Result], Note]] = deque()
    try:
        for task, note in tasks:
            with _InterruptsHeld():
                running.append((pool.submit(work, task), note))
            if len(running) >= jobs * _TASKS_PER_WORKER:
                yield running[0][0].result(), running.popleft()[1]
        while running:
            yield running[0][0].result(), running.popleft()[1]
    except BrokenExecutor:
        raise WorkerLostError("a worker process was killed") from None
    finally:
        if running:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
        pool.shutdown(wait=not running)


class _InterruptsHeld:
    """A worker inherits this, so that Ctrl-C cannot catch it before it is ready to ignore it."""

    def __enter__(self) -> None:
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})

    def __exit__(self, *_: object) -> None:
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["POLARS_MAX_THREADS"] = "1"
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
