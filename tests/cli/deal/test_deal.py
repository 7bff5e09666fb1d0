"""`deal`, through a real terminal and through a pipe."""

import io
import random
import re
import subprocess
import sys
import time
from decimal import Decimal
from pathlib import Path

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.parsers import audit_file
from tests.support.dealer import Game
from tests.support.nights import Night
from tests.support.terminal import Terminal
from tests.support.typist import type_in

DEAL = [sys.executable, "-m", "handaudit.cli", "deal", "night.hands"]
# Each entry, and words that the screen then shows.
SIDE_POTS = [
    ("r6", "Ann to act: fold, call 6 or raise to between 10 and 100."),
    ("r8", "Not taken. Ann raises to 8, but the least raise is to 10"),
    ("!", "Ruled: Ann raises to 10."),
    ("f", "Cy to act"),
    ("undo", "Taken back: Ben: folds"),
    ("a", "Cy to act: fold, call 38"),
    ("c", "Dee to act"),
    ("c", "Ann to act"),
    ("f", "The flop?"),
    ("Kc 8d 3s", "Cy to act: check"),
    ("b20", "Dee to act"),
    ("c", "main pot: 130 (Ben, Cy, Dee); side pot 1: 40 (Cy, Dee)"),
    ("5h", "turn, no-limit"),
    ("x x", "The river?"),
    ("2c", "river, no-limit"),
    ("x x", "Ben's cards"),
    ("Qh Qd", "Cy's cards"),
    ("Ah Ad", "Dee's cards"),
    (
        "9c 9d",
        "Main pot: 130 to Cy (against Ben, both have a pair; aces beat queens). Side pot 1: 40",
    ),
    ("Ben buys in 50", "2 Ben BTN 50"),
]
VARIANTS = [
    ("variant buying-the-river", "Buying the River"),
    ("f f c x", "The flop?"),
    ("Qh 8h 3c", "flop, no-limit"),
    ("x x", "The turn?"),
    ("5h", "Cy to act for the turn"),
    ("b12", "Dee to act for the turn: decline the card, call 12"),
    ("f", "The river?"),
    ("Kd", "has the turn"),
    ("x x", "has the turn and river"),
    ("x x", "Cy's cards"),
    ("Qs Jd", "Dee's cards"),
    ("Ah 9h", "Dee did not buy the turn"),
    ("variant none", "no-limit hold'em 1/2, 20"),
    ("fluffer", "Next fluffer: Ben"),
    ("r5", "call 4"),
    ("f f", "Hand 3 is over"),
]


@pytest.mark.slow
def test_a_night_at_the_terminal(desk):
    screen = Terminal("night.hands")
    screen.enter("", "What stakes?")
    screen.enter("1/2", "Who is playing?")
    screen.enter("Ann 100, Ben 40, Cy 100, Dee 100", "Next player")
    screen.enter("", "Dee to act")
    for entry, words in SIDE_POTS + VARIANTS:
        screen.press(entry + "\r" * (entry != "!"), words)
        check_agrees_with(screen, desk)
    ledger = screen.press("\x0c", "To settle")
    screen.enter("", "Hand 4")
    screen.press("De\t", "> Dee")
    screen.press("cash\t\r", "1 Ann")
    screen.press("\x1a", "Taken back: Dee: cashes out")
    screen.press("\x04", "Store the night in handaudit.duckdb?")
    screen.process.send("y\r")
    assert screen.finish() == 0
    assert [hand["verdict"] for hand in desk.json("check", "night.hands")] == ["valid"] * 3
    assert ledger.startswith(desk.run("ledger").out.strip())


def check_agrees_with(screen, desk):
    """The file is judged afresh, by the commands that read any log."""
    number = re.match(r"Hand (\d+)", screen.text)[1]
    lines = Path("night.hands").read_text(encoding="utf-8").splitlines()
    unwritten = (
        [] if any(line.startswith(f"hand {number}") for line in lines) else [f"hand {number}"]
    )
    hand = desk.json("replay", desk.write("copy", *lines, *unwritten), "--hand", number)
    table, now = [step for step in hand["steps"] if step["street"] != "payout"][-1], hand["now"]
    if "Not taken" not in screen.text and now["player"]:
        screen.wait_for(f"{now['player']} to act")
        figures = [now["to_call"] if Decimal(now["to_call"]) else None]
        figures += [now["least_raise"], now["most_raise"]]
        asked = re.findall(r"\d+(?:\.\d+)?", re.search(r"(?s) to act.*\n>", screen.text)[0])
        assert list(map(Decimal, asked)) == [Decimal(f) for f in dict.fromkeys(figures) if f]
    assert screen.pot() == Decimal(table["pot"])
    for name, stack in table["stacks"].items():
        assert screen.seats()[name][0] == Decimal(stack), screen.text
        if now["player"] and now["to_call"] != "0.00":
            assert screen.seats()[name][1] == Decimal(table["bets"].get(name, 0))


@pytest.mark.slow
def test_killed_at_random_moments(desk):
    rng = random.Random(5)
    night, whole = Night(rng, Game(), 8), DealSession("whole.hands")
    lines, sizes, entries = iter(night.lines), [0], []
    for line in lines:
        for _, entry in type_in([line], whole):
            entries.append(entry)
            sizes.append(len(whole.lines))
    whole.close()
    done, kills = 0, 0
    while done < len(entries):
        some = entries[done : done + rng.randint(25, 45)]
        process = subprocess.Popen(DEAL, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        while process.stdout.readline().startswith("This log is of"):
            pass
        process.stdin.write("".join(f"{entry}\n" for entry in some))
        process.stdin.flush()
        answered = 0
        for _ in range(rng.randint(1, len(some))):
            while not re.search(r"to act|\?$|\. `button|such as", process.stdout.readline()):
                assert process.poll() is None
            answered += 1
        time.sleep(rng.random() / 200)
        process.kill()
        process.communicate()
        written = Path("night.hands").read_text(encoding="utf-8").count("\n")
        assert written in sizes[done + answered :]
        done, kills = sizes.index(written), kills + 1
    assert kills > 3
    assert [audit.net for audit in audit_file("night.hands")] == [p.nets for p in night.played]


def test_from_a_pipe_a_refused_entry_is_reported_and_skipped(desk, monkeypatch):
    entries = "game holdem no-limit 1/2\nAnn buys in 50\nBen buys in 50\nr 3\nr 4\nf\nledger\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(entries))
    result = desk.run("deal", "night.hands", status=1)
    assert result.err.startswith("line 4: r 3: Not taken. Ann raises to 3")
    assert "Ben pays Ann 2" in result.out
    assert desk.json("check", "night.hands")[0]["net"] == {"Ann": "2.00", "Ben": "-2.00"}


def test_a_second_deal_on_one_file(desk):
    first = DealSession("night.hands")
    second = subprocess.run(DEAL, input="", capture_output=True, text=True, check=False)
    first.close()
    assert (second.returncode, "being dealt already" in second.stderr) == (2, True)


def test_a_name_cannot_steer_the_terminal(desk):
    desk.write("night.hands", "game holdem no-limit 1/2; A\x1b[2Jnn buys in 50; Ben buys in 50")
    screen = Terminal("night.hands")
    assert "A\\x1b[2Jnn" in screen.enter("", "to act")
    screen.process.send("\x04")
    assert screen.finish() == 0


def test_a_night_of_counts_has_its_buy_ins_on_the_screen_and_no_betting_keys(desk):
    screen = Terminal("night.hands", "--db", "club.duckdb")
    shown = screen.enter("Ann in 100", "in all 100")
    assert "bought in" in shown and "all-in" not in shown
    screen.enter("Ann out 100", "Ann: cashes out 100")
    screen.press("\x04", "Store the night in club.duckdb?")
    screen.process.send("n\r")
    assert screen.finish() == 0
    assert "To store it later: handaudit ingest night.hands --db club.duckdb" in screen.text
