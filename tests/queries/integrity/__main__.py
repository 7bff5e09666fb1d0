"""`python -m tests.queries.integrity` prints the table of power in docs/integrity.md."""

import argparse
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from handaudit.parsers.pipeline.process_tuning import tune_for_bulk
from handaudit.parsers.pipeline.runs import Run
from handaudit.queries.analysis import stats
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.ingest.pipeline import ingest
from handaudit.queries.integrity.inquiry import Inquiry
from handaudit.queries.store.connection import open_store
from tests.queries.integrity.games import CHEAT, FRIEND, game

BAD_LUCK = "bad luck"
CHEATS = (
    ("5% of a player's hands stacked", "stacked", 0.05, 2_000, "hole-cards"),
    ("Peeking before the flop in a quarter of hands", "peeking", 0.25, 2_000, "peeking"),
    ("A pair who never bet against each other", "soft", 1, 2_000, "soft-play"),
    ("Dumping in 2% of hands", "dumping", 0.02, 10_000, "chip-dumping"),
    ("Half of a player's lost all-ins rescued", "rescued", 0.5, 10_000, "all-in-luck"),
)


def flags(games):
    """For each game, through a log and a store: its flagged tests, each with its players."""
    tune_for_bulk()
    stats._WORTH_WORKERS = 10**9
    with tempfile.TemporaryDirectory() as folder:
        for seed, *rest in games:
            Path(folder, f"{seed}.hands").write_text(game(seed, *rest), encoding="utf-8")
        path, found = f"{folder}.duckdb", []
        run = Run([folder], None, print)
        ingest(path, run, 1, False, False, lambda: None)
        assert run.tally.all_pass
        for seed, *_ in games:
            with open_store(path, threads=1) as store:
                rows = Inquiry(Scope(store, Filters(table_name=str(seed))), 0.01).rows
            found.append([(_charge(row), {*row["players"]}) for row in rows if row["flagged"]])
        Path(path).unlink()
    return found


def _charge(row):
    unlucky = row["test"] == "all-in-luck" and row["observed"] < row["expected"]
    return BAD_LUCK if unlucky else row["test"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=1_000)
    parser.add_argument("--each", type=int, default=20)
    parser.add_argument("--only", choices=[cheat[1] for cheat in CHEATS], action="append")
    options, rng = parser.parse_args(), random.Random(0)
    print("| game | hands | games | flagged | with someone innocent suspected |")
    print("| --- | ---: | ---: | ---: | ---: |")
    with ProcessPoolExecutor() as pool:
        for number, (title, cheat, share, hands, test) in enumerate(CHEATS, 1):
            if cheat not in (options.only or [cheat]):
                continue
            games = [[(10_000 * number + at, hands, cheat, share)] for at in range(options.each)]
            found = [one for lot in pool.map(flags, games) for one in lot]
            caught = sum(any(t == test and CHEAT in who for t, who in one) for one in found)
            others = sum(
                any(t != BAD_LUCK and who and not who & {CHEAT, FRIEND} for t, who in one)
                for one in found
            )
            print(f"| {title} | {hands:,} | {len(found)} | {caught} | {others} |", flush=True)
        sizes = [
            10_000 if at % 200 == 0 else 2_000 if at % 20 == 0 else rng.randint(100, 400)
            for at in range(options.honest)
        ]
        games = list(enumerate(sizes))
        found = [
            one
            for lot in pool.map(flags, [games[at : at + 20] for at in range(0, len(games), 20)])
            for one in lot
        ]
        print(f"| Honest | {sum(sizes):,} in all | {len(found):,} | {sum(map(bool, found))} | |")


if __name__ == "__main__":
    main()
