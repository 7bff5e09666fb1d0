"""Each site and each command on the real files as they are, in processor time."""

import json
import random
import shutil
import sys

from benchmarks import inputs
from benchmarks.commands import processor_time, timed
from tests.support.dealer import Game
from tests.support.nights import Night
from tests.support.shorthand import in_shorthand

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
        self.pokerstars = [corpus / name for name in inputs.POKERSTARS]
        self.out = folder / "out"
        self.store = self.out / "real.duckdb"

    def least(self, commands):
        """The least time of each command, by its title.

        Other work on the machine can only add to a time, so the least is the truest. The commands
        take turns, so that a slow spell does not fall on one of them.
        """
        times = {title: [] for title in commands}
        for _ in range(RUNS):
            for title, command in commands.items():
                shutil.rmtree(self.out, ignore_errors=True)
                self.out.mkdir()
                times[title].append(processor_time(command, self.folder))
        return {title: min(taken) for title, taken in times.items()}

    def ingest(self, paths, jobs=1, handaudit=None):
        return [handaudit or self.handaudit, "ingest", *paths, "--db", self.store, "--jobs", jobs]

    def _hands_in(self, paths, store):
        store.unlink(missing_ok=True)
        answer = timed([self.handaudit, "ingest", *paths, "--db", store, "--format", "json"])
        return json.loads(answer.output)["added"]

    def sites(self):
        sites = {"PokerStars": self.pokerstars, "Dealer logs": [self._nights()]}
        sites |= {title: [self.corpus / name for name in names] for title, names in SITES.items()}
        one = self.folder / "one.txt"
        one.write_text(inputs.pokerstars_hands(self.corpus)[0].text, encoding="utf-8")
        commands = {title: self.ingest(paths) for title, paths in sites.items()}
        times = self.least(commands | {"start-up": self.ingest([one])})
        costs = {}
        for title, paths in sites.items():
            hands = self._hands_in(paths, self.folder / "site.duckdb")
            costs[title] = (times[title].total - times["start-up"].total) / hands, hands
        base = costs.pop("PokerStars")[0]
        yield "A PokerStars hand, after start-up", f"{base * 1e6:.0f} µs"
        for title, (cost, hands) in costs.items():
            yield f"{title} ({hands:,} hands), against that", f"{cost / base:.2f}"

    def _nights(self, shorthand=False):
        """No real dealer logs are public, so these are generated."""
        folder, rng = self.folder / ("shorthand" if shorthand else "nights"), random.Random(1)
        nights = (Night(random.Random(seed), Game(), 300) for seed in range(30))
        texts = (in_shorthand(rng, night) if shorthand else night.text for night in nights)
        tables = (text.replace("table Kitchen", f"table {n}") for n, text in enumerate(texts))
        if not folder.exists():
            inputs.write_files(folder, tables, 1)
        return folder

    def commands(self):
        kept = self.folder / "kept.duckdb"
        hands, store = self._hands_in(self.pokerstars, kept), ("--db", kept)
        size, ours = kept.stat().st_size, self.handaudit
        commands = {
            "`export` as CSV": [ours, "export", self.out, "--format", "csv", *store],
            "`verify`": [ours, "verify", "--jobs", 1, *store],
            "`reaudit`": [ours, "reaudit", "--jobs", 1, *store],
        }
        for target in ("pokerstars", "ohh", "phh", "dealer-log"):
            to = ("--to", target, "--output", self.out / "hands", "--jobs", 1)
            commands[f"`convert --to {target}`"] = [ours, "convert", *self.pokerstars, *to]
        times = self.least(commands | {"ingest": self.ingest(self.pokerstars)})
        ingest = times.pop("ingest").total
        yield f"`ingest` of {hands:,} PokerStars hands", f"{ingest:.2f} s"
        for title, took in times.items():
            yield f"{title}, against that", f"{took.total / ingest:.2f}"
        yield "The store after `reaudit`, against before", f"{kept.stat().st_size / size:.2f}"
        page = [ours, "report", "--html", self.out / "report.html", *store]
        yield "`report --html`, against `stats`", self._ratio(page, [ours, "stats", *store])
        yield "`replay` of a file's last hand, against `check` of it", self._replay()

    def _ratio(self, command, other):
        times = self.least({"command": command, "other": other})
        return f"{times['command'].total / times['other'].total:.2f}"

    def _replay(self):
        file = self.folder / "all.txt"
        texts = [hand.text for hand in inputs.pokerstars_hands(self.corpus)]
        file.write_text("\n\n".join(texts), encoding="utf-8")
        number = texts[-1].partition("#")[2].partition(":")[0]
        replay = [self.handaudit, "replay", file, "--hand", number]
        return self._ratio(replay, [self.handaudit, "check", file, "--jobs", 1])

    def core_for_core(self, peer_command, peer_hands, released):
        """`released` is the command of an earlier version, if there is one to compare with."""
        commands = {
            "ours": self.ingest(self.pokerstars),
            "shared": self.ingest(self.pokerstars, jobs=2),
            "peer": [sys.executable, *peer_command],
        }
        if released is not None:
            commands["released"] = self.ingest(self.pokerstars, handaudit=released)
        times = self.least(commands)
        hands = self._hands_in(self.pokerstars, self.folder / "kept.duckdb")
        ours, shared = times["ours"].total, times["shared"]
        peer = times["peer"].total / peer_hands * hands
        yield "`ingest` against PokerKit, core for core", f"{peer / ours:.0f} times"
        yield "The writing process's share, with two workers", f"{shared.main / shared.total:.0%}"
        if released is not None:
            yield "`ingest` against the earlier version", f"{ours / times['released'].total:.2f}"
            yield from self._against(released)

    def _against(self, released):
        for title, shorthand in (("full words", False), ("shorthand", True)):
            logs = [self._nights(shorthand)]
            ratio = self._ratio(self.ingest(logs), self.ingest(logs, handaudit=released))
            yield f"The same for dealer logs in {title}", ratio
        peaks = []
        for handaudit in (self.handaudit, released):
            self.store.unlink(missing_ok=True)
            peaks.append(timed(self.ingest(self.pokerstars, 2, handaudit), True).megabytes)
        yield "Peak memory with two workers, against that", f"{peaks[0] / peaks[1]:.2f}"
