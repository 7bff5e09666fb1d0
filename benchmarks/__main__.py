"""`python -m benchmarks CORPUS` prints the figures of docs/speed.md, all from one run.

It times the `handaudit` that is installed beside this Python, as whole commands on two cores.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from benchmarks import inputs, installing, live, playing
from benchmarks.commands import median_seconds, timed
from benchmarks.real_files import RealFiles
from handaudit.engine.core.wording import counted
from handaudit.engine.judging import replay
from tests.queries.integrity.games import game
from tests.support.dealer import Game
from tests.support.nights import Night

HANDAUDIT = Path(sys.executable).with_name("handaudit")
PEER = Path(__file__).with_name("pokerkit_replay.py")
PEER_HANDS = 1_500
# How often the players change: 66,000 real hands have about 26,000 of them.
CROWDS = {66_000: 400, 1_000_000: 28_000, 10_000_000: 50_000}


class Bench:
    def __init__(self, corpus, folder):
        self.corpus, self.folder = corpus, folder
        self.hands = inputs.pokerstars_hands(corpus)
        self.store = folder / "store.duckdb"
        self.real = RealFiles(HANDAUDIT, corpus.resolve(), folder)
        sample = random.Random(1).sample(self.hands, PEER_HANDS)
        inputs.write_files(folder / "peer", (hand.text for hand in sample), PEER_HANDS)

    def peer_rate(self):
        """Hands that it fails on are counted as done, in its favour."""
        return PEER_HANDS / timed([sys.executable, PEER, self.folder / "peer/000000.txt"]).seconds

    def prepare(self, count, per_file=1_000):
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        crowd = CROWDS.get(count, count // 35)
        return inputs.write_files(
            self.folder / "in", inputs.copies(self.hands, count, crowd), per_file
        )

    def ingest(self, cores=2, watch_memory=False, source="in"):
        """Into a new store. Gives the cost and the hands added a second."""
        self.store.unlink(missing_ok=True)
        command = [
            HANDAUDIT,
            "ingest",
            self.folder / source,
            "--db",
            self.store,
            "--format",
            "json",
        ]
        cost = timed(command, watch_memory, cores)
        done = json.loads(cost.output)
        assert min(done["added"], done["valid"]) > 0.95 * done["hands"], done
        return cost, done["added"] / cost.seconds

    def answer(self, *arguments):
        command = [HANDAUDIT, *arguments, "--format", "json", "--db", self.store]
        return json.loads(timed(command).output)

    def players(self):
        return self.answer("sql", "SELECT count(*) AS players FROM players")[0]["players"]

    def seconds(self, *arguments, runs=3):
        return median_seconds([HANDAUDIT, *arguments, "--db", self.store], runs)

    def against_the_peer(self):
        """The peer runs before and after each run of ours, as a shared machine's speed drifts."""
        before, runs = self.peer_rate(), 3
        for count in (200_000, 66_000):
            self.prepare(count)
            results = []
            for _ in range(runs):
                rate, after = self.ingest()[1], self.peer_rate()
                peer, before = (before + after) / 2, after
                results.append((rate / peer, rate, peer))
            results.sort()
            ratio, rate, peer = results[runs // 2]
            yield (
                f"`ingest` of {count:,} PokerStars hands, with {self.players():,} players",
                f"{ratio:.0f} times PokerKit ({rate:,.0f} against {peer:.0f} hands/s); "
                f"{results[0][0]:.0f} to {results[-1][0]:.0f}",
            )
        yield "The first `report` on the 66,000", f"{self.seconds('report', runs=1):.1f} s"
        report, stats = self.seconds("report"), self.seconds("stats")
        yield "A later one, against `stats`", f"{report / stats:.1f} times ({report:.2f} s)"

    def core_for_core(self):
        peer = [PEER, self.folder / "peer/000000.txt"]
        yield from self.real.core_for_core(peer, PEER_HANDS, options.against)

    def sites(self):
        yield from self.real.sites()

    def commands(self):
        yield from self.real.commands()

    def installing(self):
        yield from installing.build_and_install(self.folder)

    def playing(self):
        yield from playing.against_state()

    def integrity(self):
        """Every hole card is known, so that all the tests run."""
        games, times = [game(seed, 1_000) for seed in range(100)], []
        for count in (10, 100):
            shutil.rmtree(self.folder / "in", ignore_errors=True)
            inputs.write_files(self.folder / "in", games[:count], 1)
            self.ingest()
            self.seconds("integrity", runs=1)
            times.append(self.seconds("integrity"))
        yield "`integrity` of 100,000 hands, once equities are stored", f"{times[1]:.1f} s"
        yield "The same, against 10,000", f"{times[1] / times[0]:.1f} times as long"

    def one_more_night(self):
        """Each night is added to a fresh copy of the store."""
        for title, log in inputs.BEGINNINGS.items():
            times = []
            for count in (40, 4_000):
                shutil.rmtree(self.folder / "in", ignore_errors=True)
                inputs.write_files(self.folder / "in", map(log, range(count)), 1)
                self.ingest()
                times.append(median(self._add(log(count + n)) for n in range(5)))
            title = f"Adding a night beside 4,000 logs, against 40, {title}"
            yield title, f"{times[1] / times[0]:.2f} times as long ({times[1]:.2f} s)"

    def _add(self, text):
        night, copy = self.folder / "night.hands", self.folder / "copy.duckdb"
        night.write_text(text)
        shutil.copy(self.store, copy)
        cost = timed([HANDAUDIT, "ingest", night, "--db", copy, "--format", "json"])
        done = json.loads(cost.output)
        assert done["added"] == done["hands"], done
        return cost.seconds

    def file_sizes(self):
        for count, few, many in ((100_000, 100_000, 1_000), (10_000, 1, 10_000)):
            times = []
            for per_file in (few, many):
                self.prepare(count, per_file)
                times.append(self.ingest()[0].seconds)
            files = [counted(count // per_file, "file") for per_file in (few, many)]
            title = f"{count:,} hands in {files[0]}, against {files[1]}"
            yield title, f"{times[0] / times[1]:.2f} of the time"

    def a_million(self):
        yield from self._at_scale(1_000_000)
        for job, commands in LISTINGS.items():
            # They take turns, so that a slow spell of the machine does not fall on one of them.
            rounds = [[self.seconds(*one.split(), runs=1) for one in commands] for _ in range(7)]
            medians = map(median, zip(*rounds, strict=True))
            times = (f"`{one}` {took:.2f}" for one, took in zip(commands, medians, strict=True))
            yield f"{job}, in seconds", ", ".join(times)

    def ten_million(self):
        yield from self._at_scale(10_000_000)

    def _at_scale(self, count):
        self.prepare(200_000)
        small = self.ingest()[1]
        size = self.prepare(count)
        cost, rate = self.ingest(watch_memory=True)
        yield (
            f"`ingest` of {count:,} hands, with {self.players():,} players",
            f"{rate / small:.2f} of the rate for 200,000, in {cost.megabytes:,.0f} MB",
        )
        yield "The store, against the text", f"{self.store.stat().st_size / size:.2f} of the size"
        again = self.seconds("ingest", self.folder / "in")
        yield "`ingest` again, of the unchanged folder", f"{again:.2f} s"
        night = self.folder / "night.hands"
        night.write_text(Night(random.Random(2), Game(), 300).text)
        yield "Adding a night of 300 hands", f"{self.seconds('ingest', night, runs=1):.2f} s"
        busiest = self.answer("stats", "--columns", "hands", "--limit", "1")[0]["player"]
        yield "One player's `stats`", f"{self.seconds('stats', '--player', busiest):.2f} s"

    def start_up(self):
        times = {}
        for count in (1, 300, 3_000):
            log = self.folder / f"{count}.hands"
            log.write_text(Night(random.Random(3), Game(), count).text)
            times[count] = median_seconds([HANDAUDIT, "check", log], 11)
        python = median_seconds([sys.executable, "-c", "pass"], 11)
        for title, seconds in (
            ("`--help`", median_seconds([HANDAUDIT, "--help"], 11)),
            ("`check` of one hand", times[1]),
        ):
            yield title, f"{seconds:.2f} s ({seconds / python:.0f} times an empty Python)"
        night, ten_nights = times[300] - times[1], times[3_000] - times[1]
        yield "`check` of a 300-hand log, after start-up", f"{night:.2f} s"
        yield "3,000 hands, against that", f"{ten_nights / night:.1f} times as long"

    def at_the_table(self):
        yield from live.entries(HANDAUDIT, self.folder)
        yield from live.watched(HANDAUDIT, self.folder)

    def scrambled(self):
        rng, times = random.Random(4), []
        start = "game holdem no-limit 1/2\nhand 1\nseat 1 Ann 9999\nseat 2 Ben 9999\nbutton 1\n"
        slips = [f"{rng.choice(['Ann', 'Ben'])}: {rng.choice(SLIPS)}\n" for _ in range(990)]
        logs = [start, start + "".join(slips)]
        # A few hands cost most of the time, so one night of 20 is too small a sample.
        for seed, count in enumerate([200] + [20] * 10, 5):
            night = Night(random.Random(seed), Game(), count)
            for hand in night.played:
                play = night.lines[hand.start : hand.end]
                night.lines[hand.start : hand.end] = rng.sample(play, len(play))
            logs.append(night.text)
        for text in logs:
            (self.folder / "slips.hands").write_text(text)
            times.append(median_seconds([HANDAUDIT, "check", self.folder / "slips.hands"], 3))
        yield "`check` of a hand of 990 slips", f"{times[1]:.2f} s"
        ratio = (times[2] - times[0]) / (mean(times[3:]) - times[0])
        title = "200 scrambled hands against the mean of ten nights of 20, after start-up"
        yield title, f"{ratio:.1f} times as long"


SLIPS = ("checks", "calls 3", "bets 1", "raises to 5", "calls 7")
LISTINGS = {
    "Listings and searches": (
        "stats",
        "stats --by position",
        "stats --by session",
        "hands",
        "hands --cards AK --pot-type 3bet",
        "hands --sort pot",
        "hands --sort net",
        "findings",
        "tournaments",
        "players",
    ),
    "The whole store": ("report", "ledger", "sessions"),
}
PARTS = (
    "installing",
    "against_the_peer",
    "core_for_core",
    "sites",
    "commands",
    "playing",
    "file_sizes",
    "one_more_night",
    "a_million",
    "integrity",
    "start_up",
    "at_the_table",
    "scrambled",
)
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("--only", choices=[*PARTS, "ten_million"], action="append")
parser.add_argument("--against", metavar="COMMAND", help="an earlier version's `handaudit`")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(options.corpus, Path(scratch))
    print(f"| {'not ' * replay.__file__.endswith('.py')}compiled | |\n| --- | --- |")
    for part in options.only or PARTS:
        for what, figure in getattr(bench, part)():
            print(f"| {what} | {figure} |", flush=True)
