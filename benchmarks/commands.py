"""Timing whole commands, with the memory of all their processes."""

import os
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(command, watch_memory=False, cores=None):
    """`cores` confines the command to that many."""
    everyone = psutil.Process().cpu_affinity()
    psutil.Process().cpu_affinity(everyone[:cores])
    started = time.perf_counter()
    try:
        process = psutil.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
    finally:
        psutil.Process().cpu_affinity(everyone)
    peak = 0
    while True:
        try:
            output = process.communicate(timeout=0.2 if watch_memory else None)[0]
            break
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
    if process.returncode > 1:  # 1 is a verdict, and no failure
        raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}")
    return Cost(time.perf_counter() - started, peak / 1e6, output)


def median_seconds(command, runs):
    return sorted(timed(command, cores=2).seconds for _ in range(runs))[runs // 2]


class ProcessorTime(NamedTuple):
    total: float
    main: float
    """Without the workers."""


def processor_time(command, folder=None):
    arguments, quiet = list(map(str, command)), subprocess.DEVNULL
    process = psutil.Popen(arguments, stdout=quiet, stderr=quiet, cwd=folder)
    # Its times can be read until it is reaped.
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    times = process.cpu_times()
    if process.wait() > 1:
        raise SystemExit(f"{' '.join(arguments)} exited with {process.returncode}")
    main = times.user + times.system
    return ProcessorTime(main + times.children_user + times.children_system, main)
