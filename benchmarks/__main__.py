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

from benchmarks import inputs, live
from benchmarks.commands import median_seconds, timed
from handaudit.engine.core.wording import counted
from handaudit.engine.judging import replay
from tests.support.dealer import Game
from tests.support.nights import Night

HANDAUDIT = Path(sys.executable).with_name("handaudit")
PEER = Path(__file__).with_name("pokerkit_replay.py")
PEER_HANDS = 1_500


class Bench:
    def __init__(self, corpus, folder):
        self.corpus, self.folder = corpus, folder
        self.hands = inputs.real_hands(corpus, inputs.POKERSTARS)
        self.store = folder / "store.duckdb"
        sample = random.Random(1).sample(self.hands, PEER_HANDS)
        inputs.write_files(folder / "peer", (text for _, text in sample), PEER_HANDS)

    def peer_rate(self):
        """Hands that it fails on are counted as done, in its favour."""
        return PEER_HANDS / timed([sys.executable, PEER, self.folder / "peer/000000.txt"]).seconds

    def prepare(self, count, per_file, hands=None):
        shutil.rmtree(self.folder / "in", ignore_errors=True)
        return inputs.write_files(
            self.folder / "in", inputs.renumbered(hands or self.hands, count), per_file
        )

    def ingest(self, cores=2, watch_memory=False):
        """Into a new store. Gives the cost and the hands added a second."""
        self.store.unlink(missing_ok=True)
        command = [HANDAUDIT, "ingest", self.folder / "in", "--db", self.store, "--format", "json"]
        cost = timed(command, watch_memory, cores)
        return cost, json.loads(cost.output)["added"] / cost.seconds

    def seconds(self, *arguments, runs=5):
        return median_seconds([HANDAUDIT, *arguments, "--db", self.store], runs)

    def against_the_peer(self):
        """The peer runs before and after each run of ours, as a shared machine's speed drifts."""
        before = self.peer_rate()
        for count, cores, runs in ((len(self.hands), 2, 3), (200_000, 2, 5), (200_000, 1, 3)):
            self.prepare(count, 1_000)
            results = []
            for _ in range(runs):
                rate, after = self.ingest(cores)[1], self.peer_rate()
                peer, before = (before + after) / 2, after
                results.append((rate / peer, rate, peer))
            results.sort()
            ratio, rate, peer = results[runs // 2]
            yield (
                f"`ingest` of {count:,} PokerStars hands, {('one core', 'two cores')[cores - 1]}",
                f"{ratio:.0f} times PokerKit ({rate:,.0f} against {peer:.0f} hands/s); "
                f"{results[0][0]:.0f} to {results[-1][0]:.0f} over {runs} runs",
            )

    def other_formats(self):
        self.prepare(50_000, 1_000)
        base = self.ingest()[1]
        folders = {
            "GGPoker": "ggpoker/rush-2025",
            "PHH": "phh/pluribus",
            "Open Hand History": "ohh/converted",
        }
        for title in [*folders, "PokerNow", "dealer logs"]:
            if title in folders:
                self.prepare(50_000, 1_000, inputs.real_hands(self.corpus, [folders[title]]))
            else:
                shutil.rmtree(self.folder / "in")
                self._prepare_logs(title)
            rate = self.ingest()[1]
            yield (
                f"About 50,000 hands, {title}",
                f"{rate / base:.2f} of PokerStars' rate ({rate:,.0f} hands/s)",
            )

    def _prepare_logs(self, title):
        if title == "PokerNow":
            inputs.write_pokernow(self.folder / "in", self.corpus, 14)
        else:
            night = Night(random.Random(1), Game(), 300).text
            nights = (night.replace("table Kitchen", f"table {number}") for number in range(167))
            inputs.write_files(self.folder / "in", nights, 1)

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
        costs = []
        for count in (100_000, 1_000_000):
            size = self.prepare(count, 1_000)
            costs.append(self.ingest(watch_memory=True)[0])
        yield (
            "A million hands, against 100,000",
            f"{costs[1].seconds / costs[0].seconds:.1f} times as long",
        )
        yield (
            "Peak memory of all processes, for each",
            f"{costs[1].megabytes:,.0f} and {costs[0].megabytes:,.0f} MB",
        )
        yield "The store, against the text", f"{self.store.stat().st_size / size:.2f} of the size"
        yield (
            "`ingest` again, of the unchanged folder",
            f"{self.seconds('ingest', self.folder / 'in'):.2f} s",
        )
        night = self.folder / "night.hands"
        night.write_text(Night(random.Random(2), Game(), 300).text)
        yield (
            "Adding a night of 300 hands to the million",
            f"{self.seconds('ingest', night, runs=1):.2f} s",
        )
        first_row = "stats --columns hands --limit 1 --format json --db".split()
        busiest = json.loads(timed([HANDAUDIT, *first_row, self.store]).output)
        yield (
            "`stats` for its busiest player",
            f"{self.seconds('stats', '--player', busiest[0]['player']):.2f} s",
        )
        yield "`stats` for all players", f"{self.seconds('stats'):.2f} s"
        page = self.folder / "night.html"
        yield (
            "That night's `report --html`",
            f"{self.seconds('report', '--last', '--html', page, runs=1):.2f} s",
        )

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
        for count in (20, 200):
            night = Night(random.Random(5), Game(), count)
            for hand in night.played:
                play = night.lines[hand.start : hand.end]
                night.lines[hand.start : hand.end] = rng.sample(play, len(play))
            logs.append(night.text)
        for text in logs:
            (self.folder / "slips.hands").write_text(text)
            times.append(median_seconds([HANDAUDIT, "check", self.folder / "slips.hands"], 3))
        yield "`check` of a hand of 990 slips", f"{times[1]:.2f} s"
        ratio = (times[3] - times[0]) / (times[2] - times[0])
        yield "200 scrambled hands against 20, after start-up", f"{ratio:.1f} times as long"


SLIPS = ("checks", "calls 3", "bets 1", "raises to 5", "calls 7")
PARTS = (
    "against_the_peer",
    "other_formats",
    "file_sizes",
    "a_million",
    "start_up",
    "at_the_table",
    "scrambled",
)
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("--only", choices=PARTS, action="append")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch:
    bench = Bench(options.corpus, Path(scratch))
    print(f"| {'not ' * replay.__file__.endswith('.py')}compiled | |\n| --- | --- |")
    for part in options.only or PARTS:
        for what, figure in getattr(bench, part)():
            print(f"| {what} | {figure} |", flush=True)
