"""Running work in other processes, in order, with only a little of it in hand at once."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final, TypeVar

from handaudit.parsers.errors import WorkerLostError
from handaudit.parsers.pipeline.process_tuning import tune_for_bulk

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Note = TypeVar("Note")
Result = TypeVar("Result")

# Each worker costs about 100 MB, and a container may see many more cores than it has memory for.
_MOST_DEFAULT_JOBS: Final = 8
# Enough to keep the workers busy while the store is loading what they sent before.
_TASKS_IN_HAND: Final = 20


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
    """The pools of the standard library and loky wait for ever on a worker killed in mid-reply."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, wait

    from pebble import ProcessExpired, ProcessPool

    others = set(multiprocessing.active_children())
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPool(jobs, initializer=_start_worker, context=spawn)
    running: deque[tuple[Future[Result], Note]] = deque()
    workers: set[multiprocessing.process.BaseProcess] = set()

    def first_result() -> tuple[Result, Note]:
        # One that dies holding a lock of the pool's would hold the others up for a minute.
        while all(worker.exitcode is None for worker in workers):
            if wait([running[0][0]], timeout=0.1).done:
                return running[0][0].result(), running.popleft()[1]
        raise BrokenExecutor

    try:
        for task, note in tasks:
            with _interrupts_held():
                running.append((pool.schedule(work, [task]), note))
            workers = workers or set(multiprocessing.active_children()) - others
            if len(running) >= max(_TASKS_IN_HAND, 2 * jobs):
                yield first_result()
        while running:
            yield first_result()
    except (ProcessExpired, BrokenExecutor):
        raise WorkerLostError("a worker process was killed") from None
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        # `join` removes the pool's locks first, which a worker still starting would complain of.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.join()
        # Newer Pythons complain if the collector meets the buffer of a send that was cut short.
        for future, _ in running:
            error = future.exception() if future.done() else None
            if error is not None and error.__cause__ is not None:
                error.__cause__.__traceback__ = None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot catch it before it is ready to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _start_worker() -> None:
    tune_for_bulk()
    if hasattr(os, "nice"):
        # All results go through one process, which must not wait for a core.
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
