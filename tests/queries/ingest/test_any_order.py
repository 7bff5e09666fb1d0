"""However a night's files are cut, copied, renamed, replaced and removed, the books are its sum."""

import os
import random
import re
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.formats import pokernow_csv, pokernow_hands
from tests.support.nights import Night, random_game

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "0")) // 20 or 1
DAY = 24 * 3600


class DealerLog:
    suffix = ".hands"

    def __init__(self, rng, day):
        game = random_game(rng, structure="no-limit", small_blind=5)
        self.night, self.day = Night(rng, game, rng.randint(6, 12)), day
        self.hands = len(self.night.played)

    def text(self, first, last):
        return self.night.part(first, last).replace("2026-03-06", f"2026-03-{6 + self.day:02}")


class PokerNowLog(DealerLog):
    suffix = ".csv"

    def __init__(self, rng, day):
        super().__init__(rng, day)
        self.entries = pokernow_hands(self.night.text)

    def text(self, first, last):
        rows = [entry for hand in self.entries[first : last + 1] for entry in hand]
        return pokernow_csv(rows, self.day * DAY + sum(map(len, self.entries[:first])))


class Host:
    """Does things to the store, and keeps count of the hands that each of its files gives."""

    def __init__(self, desk, rng, logs):
        self.desk, self.rng, self.logs = desk, rng, logs
        self.files, self.names, self.story = {}, 0, []

    def run(self, *arguments):
        self.story.append((arguments, {name: file[1:] for name, file in self.files.items()}))
        self.desk.run(*arguments)

    def write(self, log, name=None):
        self.names += 1
        name = name or f"{self.rng.choice('abc')}{self.names}{log.suffix}"
        first = self.rng.choice([0, self.rng.randrange(log.hands)])
        last = self.rng.choice([log.hands - 1, self.rng.randrange(first, log.hands)])
        Path(name).write_text(log.text(first, last), encoding="utf-8")
        self.files[name] = log, first, last
        return name

    def ingest(self):
        logs = self.rng.choices(self.logs, k=self.rng.randint(1, 3))
        self.run("ingest", *map(self.write, logs))

    def rename(self, name):
        os.rename(name, f"new-{name}")
        self.files[f"new-{name}"] = self.files.pop(name)
        self.run("ingest", f"new-{name}")

    def replace(self, name):
        old = self.files[name]
        self.write(old[0], name)
        # A text that starts later, or ends before the last began, may be more of the game.
        while self.files[name][1] > old[1] or self.files[name][2] < old[1]:
            self.write(old[0], name)
        if self.files[name] != old:
            self.files = {other: file for other, file in self.files.items() if file != old}
        self.run("ingest", "--replace", name)

    def remove(self, name):
        del self.files[name]
        self.run("remove", name)

    def due(self):
        hands = {(log, at) for log, a, b in self.files.values() for at in range(a, b + 1)}
        nets = Counter()
        for log, at in hands:
            nets.update(log.night.played[at].nets)
        return len(hands), {name: net for name, net in nets.items() if net}

    def booked(self):
        ledger = self.desk.ledger()
        nets = {row["player"]: Decimal(row["net"]) for row in ledger["players"]}
        hands = sum(book["hands"] for book in ledger["books"])
        return hands, {name: net for name, net in nets.items() if net}


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("kind", [DealerLog, PokerNowLog])
@pytest.mark.slow
def test_the_books_equal_the_sum_of_the_hands_that_the_files_give(desk, kind, seed):
    rng = random.Random(seed)
    host = Host(desk, rng, [kind(rng, day) for day in (0, 1)])
    for _ in range(7):
        if host.files and rng.random() < 0.6:
            rng.choice([host.rename, host.replace, host.remove])(rng.choice(sorted(host.files)))
        else:
            host.ingest()
        assert host.booked() == host.due(), host.story
    if host.files:
        desk.run("verify")
        desk.run("ingest", *sorted(host.files, reverse=True), "--db", "afresh.duckdb")
        assert desk.ledger() == desk.ledger("--db", "afresh.duckdb")


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_pokernow_log_may_be_cut_at_any_row(desk, seed):
    rng = random.Random(seed)
    log = PokerNowLog(rng, 0)
    rows = [entry for hand in log.entries for entry in hand]
    cuts = [0, *sorted(rng.sample(range(15, len(rows) - 15, 15), 2)), len(rows)]
    parts = list(zip(cuts, cuts[1:], strict=False))
    for first, end in rng.sample(parts, 3):
        first = max(0, first - rng.choice([0, 1, 20]))
        Path(f"{end}.csv").write_text(pokernow_csv(rows[first:end], first), encoding="utf-8")
        desk.run("ingest", f"{end}.csv", status=None)
    ledger = desk.ledger()
    assert {
        row["player"]: Decimal(row["net"]) for row in ledger["players"] if row["hands"]
    } == dict(log.night.nets)
    assert ledger["balances"]


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.slow
def test_a_renumbered_log_is_held_and_then_counts_once(desk, seed):
    rng = random.Random(seed)
    log = DealerLog(rng, 0)
    text = log.text(0, log.hands - 1)
    shift = rng.choice([1, 3, 100])
    desk.ingest(text)
    before = desk.ledger()["players"]
    desk.ingest(re.sub(r"(?m)^hand (\d+)", lambda m: f"hand {int(m[1]) + shift}", text))
    assert desk.ledger()["held"][0]["kind"] == "changed"
    desk.run("ingest", "--replace", "night.hands")
    assert desk.ledger()["players"] == before
    assert desk.ledger()["balances"]


@pytest.mark.parametrize(("ending", "opening"), [(0, 1), (1, 0), (1, 1)])
@pytest.mark.first(1)
def test_a_log_may_be_cut_on_either_side_of_a_top_up(desk, ending, opening):
    heading, top_up = "table Kitchen; date 2026-05-01; game holdem no-limit 1/2", ["Ben buys in 5"]
    first = "hand 1; seat 1 Ann 100; seat 2 Ben 100; button 1; Ann f"
    second = "hand 2; seat 1 Ann 99; seat 2 Ben 106; button 2; Ben f"
    desk.write("whole", heading, first, *top_up, second)
    desk.write("a", heading, first, *top_up * ending)
    desk.write("b", heading, *top_up * opening, second)
    desk.run("ingest", "b", "a")
    desk.run("ingest", "whole", "--db", "whole.duckdb")
    assert desk.json("findings") == []
    assert desk.ledger() == desk.ledger("--db", "whole.duckdb")


@pytest.mark.parametrize(
    ("buy_ins", "number", "stack"),
    [
        ("Ben buys in 50", 1, 80),
        ("Ben buys in 50", 2, 40),
        ("Ben buys in 50 seat 2", 2, 80),
        ("Ann buys in 99; Ben buys in 50", 2, 80),
    ],
)
def test_a_buy_in_that_cannot_be_a_top_up_must_match_its_seat(desk, buy_ins, number, stack):
    hand = f"hand {number}; seat 1 Ann 99; seat 2 Ben {stack}; button 2; Ben f"
    desk.write("log", "game holdem no-limit 1/2", buy_ins, hand)
    (audit,) = desk.json("check", "log", status=1)
    assert [finding["code"] for finding in audit["findings"]] == ["stack-mismatch"]
