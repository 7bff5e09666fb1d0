"""Worker processes, each on a pipe of its own.

The standard library's pool shares one pipe among its workers, and waits for ever if one is killed
halfway through sending a result. Here its pipe simply ends.
"""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Final, cast

from handaudit.parsers.errors import WorkerLostError
from handaudit.parsers.pipeline.pool import Note, Result, Task
from handaudit.parsers.pipeline.process_tuning import economy

# Enough to keep the workers busy while the store is loading what they sent before.
_TASKS_IN_HAND: Final = 20


def in_workers(
    work: Callable[[Task], Result], tasks: Iterable[tuple[Task, Note]], jobs: int
) -> Iterator[tuple[Result, Note]]:
    workers: list[BaseProcess] = []
    idle: SimpleQueue[Connection] = SimpleQueue()
    couriers = ThreadPoolExecutor(jobs)
    running: deque[tuple[Future[Result], Note]] = deque()
    try:
        for task, note in tasks:
            if len(workers) < jobs:
                with _interrupts_held():
                    workers.append(_start(idle))
            running.append((couriers.submit(_hand_over, idle, work, task), note))
            if len(running) >= max(_TASKS_IN_HAND, 2 * jobs):
                yield running[0][0].result(), running.popleft()[1]
        while running:
            yield running[0][0].result(), running.popleft()[1]
    finally:
        for worker in workers:
            worker.kill()
        couriers.shutdown(cancel_futures=True)
        for worker in workers:
            worker.join()
        while not idle.empty():
            idle.get().close()


def _start(idle: SimpleQueue[Connection]) -> BaseProcess:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(theirs,), daemon=True)
    with theirs:
        worker.start()
    idle.put(ours)
    return worker


def _hand_over(idle: SimpleQueue[Connection], work: Callable[[Task], Result], task: Task) -> Result:
    pipe = idle.get()
    try:
        pipe.send((work, task))
        reply = pipe.recv_bytes()
    except (EOFError, OSError):
        raise WorkerLostError("a worker process was killed") from None
    finally:
        idle.put(pipe)
    result, error = pickle.loads(reply)
    if error is not None:
        raise error
    return cast(Result, result)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot catch it before it is ready to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    # Starting it lets interrupts through again, so it must not start with the first worker.
    resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # All results go through one process, which must not wait for a core.
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with economy(), suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            try:
                pipe.send((work(task), None))
            except Exception as error:
                pipe.send((None, error))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
