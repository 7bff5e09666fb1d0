"""Each site and each command on the real files as they are, in processor time."""

import json
import random
import shutil
import sys

from benchmarks import inputs
from benchmarks.commands import processor_time, timed
from tests.support.dealer import Game
from tests.support.nights import Night

RUNS = 3
SITES = {
    "GGPoker": ["ggpoker/rush-2025"],
    "Winamax": ["winamax/cash", "winamax/tournaments", "winamax/tournaments-2025"],
    "888poker": ["888/cash-2020", "888/tournaments-2025"],
    "partypoker": ["partypoker/cash-2009", "partypoker/cash-2018", "partypoker/tournaments-2025"],
    "Ignition": ["ignition/cash-2019", "ignition/zone-2019"],
    "WPN": ["wpn/cash-2023", "wpn/tournaments"],
    "iPoker": ["ipoker/cash-2018", "ipoker/tournaments-2025"],
    "CoinPoker": ["coinpoker/cash-2026", "coinpoker/tournaments-2026"],
    "PokerNow": ["pokernow/cash", "pokernow/tournaments", "pokernow/with-ledger"],
    "PHH": ["phh/pluribus"],
    "Open Hand History": ["ohh/converted"],
}


class RealFiles:
    def __init__(self, handaudit, corpus, folder):
        self.handaudit, self.corpus, self.folder = handaudit, corpus, folder
        self.store = folder / "real.duckdb"
        self.pokerstars = [corpus / name for name in inputs.POKERSTARS]

    def least(self, *arguments, before=lambda: None, handaudit=None):
        """Other work on the machine can only add to a time, so the least is the truest."""
        times = []
        for _ in range(RUNS):
            before()
            times.append(processor_time([handaudit or self.handaudit, *arguments], self.folder))
        return min(times)

    def ingest(self, paths, jobs=1, handaudit=None):
        arguments = ["ingest", *paths, "--db", self.store, "--jobs", jobs]
        return self.least(*arguments, before=self._forget, handaudit=handaudit)

    def _forget(self):
        self.store.unlink(missing_ok=True)

    def _hands_stored(self):
        query = "SELECT count(*) AS hands FROM hands"
        answer = timed([self.handaudit, "sql", query, "--db", self.store, "--format", "json"])
        return json.loads(answer.output)[0]["hands"]

    def _a_hand_costs(self, paths, start_up):
        return (self.ingest(paths).total - start_up) / self._hands_stored()

    def sites(self):
        one = self.folder / "one.hands"
        one.write_text(Night(random.Random(1), Game(), 1).text)
        start_up = self.ingest([one]).total
        base = self._a_hand_costs(self.pokerstars, start_up)
        yield "A PokerStars hand, after start-up", f"{base * 1e6:.0f} µs"
        sites = {title: [self.corpus / name for name in names] for title, names in SITES.items()}
        for title, paths in (sites | {"Dealer logs": [self._nights()]}).items():
            yield f"{title}, against that", f"{self._a_hand_costs(paths, start_up) / base:.2f}"

    def _nights(self):
        """No real dealer logs are public, so these are generated."""
        folder = self.folder / "nights"
        nights = (Night(random.Random(seed), Game(), 300).text for seed in range(15))
        tables = (text.replace("table Kitchen", f"table {n}") for n, text in enumerate(nights))
        inputs.write_files(folder, tables, 1)
        return folder

    def commands(self):
        ingest, store = self.ingest(self.pokerstars).total, ("--db", self.store)
        yield f"`ingest` of {self._hands_stored():,} PokerStars hands", f"{ingest:.2f} s"
        size, out = self.store.stat().st_size, self.folder / "out"
        jobs = {
            "`export` as CSV": ("export", out, "--format", "csv", *store),
            "`verify`": ("verify", "--jobs", 1, *store),
            "`reaudit`": ("reaudit", "--jobs", 1, *store),
        }
        for target in ("pokerstars", "ohh", "phh", "dealer-log"):
            to = ("--to", target, "--output", out / "hands", "--jobs", 1)
            jobs[f"`convert --to {target}`"] = ("convert", *self.pokerstars, *to)
        for title, arguments in jobs.items():
            took = self.least(*arguments, before=lambda: _empty(out)).total
            yield f"{title}, against that", f"{took / ingest:.2f}"
        yield "The store after `reaudit`, against before", f"{self.store.stat().st_size / size:.2f}"
        stats = self.least("stats", *store).total
        report = self.least("report", "--html", out / "report.html", *store).total
        yield "`report --html`, against `stats`", f"{report / stats:.1f}"
        yield self._replay()

    def _replay(self):
        file = self.folder / "all.txt"
        texts = [hand.text for hand in inputs.pokerstars_hands(self.corpus)]
        file.write_text("\n\n".join(texts), encoding="utf-8")
        number = texts[-1].partition("#")[2].partition(":")[0]
        replay = self.least("replay", file, "--hand", number).total
        check = self.least("check", file, "--jobs", 1).total
        return "`replay` of a file's last hand, against `check` of it", f"{replay / check:.2f}"

    def core_for_core(self, peer_command, peer_hands, released):
        """`released` is the command of an earlier version, if there is one to compare with."""
        ours, hands = self.ingest(self.pokerstars).total, self._hands_stored()
        peer = processor_time([sys.executable, *peer_command]).total / peer_hands
        yield "`ingest` against PokerKit, core for core", f"{peer * hands / ours:.0f} times"
        shared = self.ingest(self.pokerstars, jobs=2)
        yield "The writing process's share, with two workers", f"{shared.main / shared.total:.0%}"
        if released is not None:
            theirs = self.ingest(self.pokerstars, handaudit=released).total
            yield "`ingest` against the earlier version", f"{ours / theirs:.2f} of the time"


def _empty(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
