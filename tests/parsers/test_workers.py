"""The pool gives results in order, and does not wait for a worker that has died."""

import os
import signal
import struct
from multiprocessing.connection import Connection

import pytest

from handaudit.parsers.errors import WorkerLostError
from handaudit.parsers.pipeline.pool import in_order
from tests.support.systems import needs_posix


def die_halfway_through_the_reply(task):
    def send_half(pipe, reply):
        os.write(pipe.fileno(), struct.pack("!i", 1000) + bytes(500))
        os.kill(os.getpid(), signal.SIGKILL)

    Connection._send_bytes = send_half


def test_results_come_in_order_with_their_notes():
    tasks = [(-number, f"note {number}") for number in range(50)]
    assert list(in_order(abs, tasks, 2)) == [(-task, note) for task, note in tasks]


def test_a_failure_in_a_worker_is_raised_here():
    with pytest.raises(ValueError, match="seven"):
        list(in_order(int, [("1", None), ("seven", None)], 2))


@needs_posix
def test_a_worker_that_dies_while_it_replies_is_not_waited_for():
    with pytest.raises(WorkerLostError):
        list(in_order(die_halfway_through_the_reply, [(1, None)], 2))
