"""`python -m benchmarks.finding CORPUS` times each filter on a hand's play, on a million hands.

Real hands are stored once, and then copied in SQL with other ids, players and suits. That takes a
minute, where ingesting them would take several.
"""

import argparse
import json
import resource
import sys
import tempfile
from itertools import permutations
from pathlib import Path
from statistics import median

import duckdb

from benchmarks.commands import timed
from benchmarks.inputs import POKERSTARS
from handaudit.engine.core.cards import SUITS

HANDAUDIT = Path(sys.executable).with_name("handaudit")
HANDS = 1_000_000
COPIES_WITH_ONE_CROWD = 3
QUESTIONS = (
    "stats",
    "hands",
    "hands --play flop:x-r",
    "hands --vs-play flop:x-r",
    "hands --facing 3bet",
    "hands --flop monotone",
    "hands --flop connected",
    "hands --made top-pair+",
    "hands --made turn:draw",
    "hands --position HJ",
    "hands --vs-position BTN",
    "hands --flop-players 3-",
    "hands --bet-size flop:50-75",
    "hands --tag review",
    "hands --sort luck",
    "stats --play flop:x-r --flop paired",
    "stats --columns delayed_cbet --by position",
    "stats --columns probe_turn",
    "stats --columns river_call",
    "stats --grid fold_to_four_bet",
)
OWN_STATISTIC = ("--chance", "--facing river:bet", "--taken", "--facing river:bet:c")


def make_store(corpus, store):
    folders = [corpus / folder for folder in (*POKERSTARS, "phh/pluribus")]
    timed([HANDAUDIT, "ingest", *folders, "--db", store, "--jobs", "1"])
    timed([HANDAUDIT, "stats", "--db", store, "--columns", "ev_net"])
    timed([HANDAUDIT, "stats", "--db", store, "--define", "river_call", *OWN_STATISTIC])
    timed([HANDAUDIT, "replay", "id:1", "--db", store, "--add-tag", "review"])
    copying = Path(__file__).with_suffix(".sql").read_text()
    suits = ["".join(order) for order in permutations(SUITS)]
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH '{store}' AS store (ROW_GROUP_SIZE 16384); USE store")
        hands, players, games = connection.execute(
            "SELECT max(hand_id), (SELECT max(player_id) FROM players), max(game_id) FROM hands"
        ).fetchone()
        copies = -(-HANDS // hands)
        for copy in range(1, copies):
            # A crowd's copies are far apart, so that no part of the store can be passed over.
            crowd = copy % (copies // COPIES_WITH_ONE_CROWD)
            sizes = {"hands": hands, "players": players, "games": games}
            connection.execute(
                copying.format(copy=copy, crowd=crowd, suits=suits[copy % len(suits)], **sizes)
            )


def cost(command):
    """The seconds on the clock, and those of the processor."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = timed(command, cores=2).seconds
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def hands_of(store, player):
    command = [HANDAUDIT, "stats", *player, "--columns", "hands", "--format", "json", "--db", store]
    return sum(row["hands"] for row in json.loads(timed(command).output))


def report(store, runs):
    players = (["--player", "Pluribus"], ["--me"])
    titles = [f"{hands_of(store, player):,} hands" for player in players]
    print(f"| seconds, and the processor's, for one with | {' | '.join(titles)} |")
    print("| --- | ---: | ---: |")
    for question in QUESTIONS:
        cells = []
        for player in players:
            command = [HANDAUDIT, *question.split(), *player, "--db", store]
            clock, processor = map(median, zip(*(cost(command) for _ in range(runs)), strict=True))
            cells.append(f"{clock:.2f} ({processor:.2f})")
        print(f"| `{question}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--store", type=Path, help="Keep the store here, and use it again.")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = options.store or Path(scratch, "store.duckdb")
        if not path.exists():
            make_store(options.corpus, path)
        report(path, options.runs)
