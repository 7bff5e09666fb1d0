"""How soon a dealer is answered, and a watched hand is reported."""

import random
import subprocess
import time
from statistics import median

from tests.support.dealer import Game
from tests.support.nights import Night

SEATS = [f"{name} buys in 9000 seat {at}" for at, name in enumerate(["Uma", "Vic", "Wes"], 1)]
HAND = ["r20", "c", "c", "Kc 8d 3s", "x", "b30", "f", "f"]


def log_of(path, hands):
    """A random night, after which three new players have the table."""
    path.write_text(Night(random.Random(6), Game(), hands).text + "\n".join([*SEATS, ""]))
    return path


def entries(handaudit, folder):
    """From writing the entry to reading the next question, with the entry on disk."""
    times = {}
    for hands in (10, 1_000):
        command = [handaudit, "deal", log_of(folder / f"deal-{hands}.hands", hands)]
        with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, bufsize=1) as deal:
            deal.stdout.readline()
            times[hands] = sorted(_answer_time(deal, entry) for entry in HAND * 20)
    for hands, some in times.items():
        figure = f"{1000 * median(some):.1f} ms, and {1000 * some[-1]:.0f} at the most"
        yield f"An entry in `deal`, from hand {hands:,}", figure
    yield (
        "The second against the first",
        f"{median(times[1_000]) / median(times[10]):.2f} of the time",
    )


def _answer_time(deal, entry):
    started = time.perf_counter()
    deal.stdin.write(f"{entry}\n")
    while " to act" not in (line := deal.stdout.readline()) and not line.endswith("?\n"):
        if not line:
            raise SystemExit("`deal` stopped")
    return time.perf_counter() - started


def watched(handaudit, folder):
    for command, hands in (("check", 10), ("check", 1_000), ("ingest", 1_000)):
        log = log_of(folder / f"{command}-{hands}.hands", hands)
        store = ["--db", folder / "watch.duckdb"] * (command == "ingest")
        arguments = [handaudit, command, log, "--watch", *store]
        with subprocess.Popen(arguments, stdout=-1, stderr=subprocess.STDOUT, text=True) as watch:
            while "Watching" not in watch.stdout.readline():
                pass
            times = []
            for number in range(hands + 1, hands + 6):
                started = time.perf_counter()
                with log.open("a") as file:
                    file.write(f"hand {number}\nall fold\n")
                while f"hand {number} is valid" not in watch.stdout.readline():
                    pass
                times.append(time.perf_counter() - started)
                while store and " added" not in watch.stdout.readline():
                    pass
            watch.kill()
        yield f"`{command} --watch` reports a hand after {hands:,} in", f"{median(times):.2f} s"
