"""`check --watch` and `ingest --watch`, as processes beside an editor."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest

from tests.conftest import SAMPLES
from tests.support.club import nets
from tests.support.logs import lines_of, table

START = lines_of(table("no-limit 1/2", 50, 50, settings="table Den; date 2026-03-06"))


class Watching:
    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "handaudit.cli", *arguments, "--watch"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._lines = Queue()
        Thread(target=lambda: [*map(self._lines.put, self.process.stdout)], daemon=True).start()
        self.backlog = self.until("Watching")[:-1]

    def until(self, words):
        """The timeout only keeps a broken program from hanging the tests."""
        lines = [self._lines.get(timeout=60)]
        return lines if words in lines[0] else lines + self.until(words)

    def next_hand(self):
        hand = json.loads(self._lines.get(timeout=60))
        return hand["hand"], hand["verdict"]


@pytest.fixture
def watch(desk):
    started = []
    yield lambda *arguments: started.append(Watching(*arguments)) or started[-1]
    for one in started:
        one.process.send_signal(signal.SIGINT)
        assert one.process.wait(60) == 130


def add(path, text):
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


def save_by_renaming(path, text):
    Path(f"{path}.tmp").write_text(text, encoding="utf-8")
    os.replace(f"{path}.tmp", path)


def test_a_log_as_it_is_typed(watch):
    add("log", f"{START}Ann folds\n")
    watching = watch("check", "log", "--format", "jsonl")
    assert len(watching.backlog) == 1
    add("log", "hand 2\nBen raises to 1")
    add("log", "0\nAnn folds\n")
    assert watching.next_hand() == ("2", "valid")
    text = Path("log").read_text(encoding="utf-8")
    save_by_renaming("log", f"{text}Ben wins 4\nhand 3\nAnn raises to 3\n")
    assert watching.next_hand() == ("3", "invalid")
    Path("log").write_text("", encoding="utf-8")
    save_by_renaming("log", f"{text}hand 3\nAnn raises to 4\nBen folds\n")
    assert watching.next_hand() == ("3", "valid")
    add("log", "hand 4\nBen folds\n")
    assert watching.next_hand() == ("4", "valid")


@pytest.mark.slow
def test_a_folder_is_stored_as_it_grows_and_can_be_read_meanwhile(desk, watch):
    os.makedirs("histories/today")
    watching = watch("ingest", "histories")
    text = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    cut = text.index("*** FLOP", text.index("PokerStars", 100))
    add("histories/today/table.txt", text[:cut])
    assert sum(" is valid" in line for line in watching.until("added")) == 2
    assert desk.json("stats")
    add("histories/today/table.txt", text[cut:])
    assert sum(" is valid" in line for line in watching.until("added")) == 2
    add("histories/log", f"{START}Ann raises to 3\nBen folds\n")
    assert "bet-too-small" in watching.until("added")[0]
    save_by_renaming("histories/log", f"{START}Ann raises to 4\nBen folds\n")
    watching.until("1 replaced")
    add("histories/log", "hand 2\nBen folds\nhand 3\nAnn folds\nhand 4\nBen folds\n")
    watching.until("3 added")
    save_by_renaming("histories/log", Path("histories/log").read_text().partition("hand 4")[0])
    watching.until("replaced")
    save_by_renaming("histories/log", START.replace("Den", "Hall") + "Ann folds\n")
    watching.until("1 added")
    counted = "SELECT verdict, count(*) FROM hands WHERE status = 'counted' GROUP BY ALL"
    assert desk.rows(counted) == [("valid", 8)]


@pytest.mark.slow
def test_a_watched_file_is_used_again_for_a_second_game_of_the_day(desk, watch):
    add("log", f"{START}Ann raises to 6\nBen folds\nhand 2\nBen folds\n")
    watching = watch("ingest", "log")
    Path("log").write_text("", encoding="utf-8")
    add("log", f"{START.replace(' 50', ' 80')}Ann folds\n")
    watching.until("1 added")
    add("log", "hand 2\nBen raises to 9\nAnn folds\n")
    watching.until("1 added")
    assert [(game["hands"], game["state"]) for game in desk.json("games")] == [(2, "open")] * 2
    assert nets(desk) == {"Ann": "0.00", "Ben": "0.00"}


@pytest.mark.parametrize("arguments", [["nowhere"], ["-"], [".", "--format", "json"]])
def test_what_cannot_be_watched(desk, arguments):
    assert "watch" in desk.run("check", "--watch", *arguments, status=2).err
