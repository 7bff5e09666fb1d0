"""Whatever stops `ingest`, the store holds whole hands, and a second run ends as a clean one."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import duckdb
import psutil
import pytest

from tests.conftest import SAMPLES
from tests.support.systems import needs_posix

HANDS = 1_800
# Small loads and tasks, so that a short run has many moments at which to be stopped.
SMALL_STEPS = """
import sys
from handaudit.parsers.input import decoding
from handaudit.parsers.pipeline import runs
from handaudit.queries.ingest import frames
decoding.BLOCK, runs.TASK_SIZE, frames.HANDS_PER_LOAD = 30_000, 30_000, 300
runs._WORTH_A_WORKER = 1

# However fast the machine, the last file is not stored until the test closes our input.
def finish(run, tally, finish=runs.Run._finish):
    finish(run, tally)
    if run.tally.files == 2:
        sys.stdin.read()

runs.Run._finish = finish
from handaudit.cli import main
main()
"""
BROKEN = """
SELECT count(*) FROM hands
WHERE hand_id NOT IN (SELECT hand_id FROM hand_texts)
    OR hand_id NOT IN (SELECT hand_id FROM decisions)
    OR players <> (SELECT count(*) FROM player_hands AS s WHERE s.hand_id = hands.hand_id)
"""


def start(folder, store, **options):
    command = [sys.executable, "-c", SMALL_STEPS, "ingest", folder, "--db", store, "--jobs", "2"]
    return psutil.Popen(
        list(map(str, command)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )


def contents(store):
    with duckdb.connect(str(store), read_only=True) as connection:
        assert connection.execute(BROKEN).fetchall() == [(0,)]
        tables = [row[0] for row in connection.execute("SHOW TABLES").fetchall()]
        sums = "SELECT count(*), sum(hash(t)) FROM {} AS t"
        return {table: connection.execute(sums.format(table)).fetchone() for table in tables}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    text = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    for part in range(3):
        copies = [
            text.replace("Hand #", f"Hand #{part + 1}{copy:04}") for copy in range(HANDS // 12)
        ]
        (folder / f"{part}.txt").write_text("".join(copies), encoding="utf-8")
    clean = tmp_path_factory.mktemp("clean") / "clean.duckdb"
    start(folder, clean).communicate()
    assert contents(clean)["hands"][0] == HANDS
    return folder, contents(clean)


def wait_for_a_load(process, store):
    """A load goes to the journal or, if it is large, straight to the store."""
    while process.poll() is None:
        with suppress(FileNotFoundError):
            if os.path.getsize(store) > 1_500_000 or os.path.getsize(f"{store}.wal") > 100_000:
                return
        time.sleep(0.002)


def kill(process):
    process.kill()


def interrupt(process):
    os.killpg(process.pid, signal.SIGINT)


def kill_a_worker(process):
    next(child for child in process.children() if "spawn_main" in " ".join(child.cmdline())).kill()


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (kill, -9, ""),
        (interrupt, 130, "Interrupted"),
        (kill_a_worker, 2, "a worker process was killed"),
    ],
)
@needs_posix
@pytest.mark.slow
def test_a_run_that_is_stopped(archive, tmp_path, stop, status, message):
    folder, clean = archive
    store = tmp_path / "store.duckdb"
    process = start(folder, store)
    wait_for_a_load(process, store)
    children = process.children()
    stop(process)
    errors = process.communicate(timeout=60)[1]
    assert (process.returncode, message in errors) == (status, True)
    assert "Traceback" not in errors, errors
    assert all(
        child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, 1)[1]
    )
    assert contents(store)["hands"][0] < HANDS
    start(folder, store).communicate()
    assert contents(store) == clean


@pytest.mark.slow
def test_a_full_disk(archive, tmp_path):
    resource = pytest.importorskip("resource")
    folder, clean = archive
    store = tmp_path / "store.duckdb"
    process = start(
        folder,
        store,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_500_000,) * 2),
    )
    errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors.count("\n"), str(store) in errors) == (2, 1, True), errors
    assert contents(store)["hands"][0] < HANDS
    start(folder, store).communicate()
    assert contents(store) == clean
