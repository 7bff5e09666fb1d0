"""Input that is too large is refused quickly, in every format."""

import gzip
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from handaudit.parsers import audit_file, audit_text, limits
from tests.conftest import LITERAL, SAMPLES
from tests.support.formats import in_format
from tests.support.logs import lines_of, table
from tests.support.sites import LAYOUTS

START = table("no-limit 1/2", 50, 50)
STARS = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        lines_of(START, "Ann: folds " + "x" * limits.LINE),
        lines_of(START, "Ann: raises to 1" + "0" * 15),
        lines_of(START, *(f"seat {n} P{n} 9" for n in range(3, 40))),
        lines_of(START, *["Ann: checks"] * 2_000),
        STARS.replace("*** HOLE", 'zed said, "hi"\n' * 20_000 + "*** HOLE", 1),
        (SAMPLES / "pokernow.json").read_text("utf-8").replace('"seat": 1,', '"seat": 70001,'),
        '{"ohh": ' + "[" * 5_000,
        'variant = "NT"\nactions = ' + "[" * 5_000,
    ],
    ids=[
        "line",
        "amount",
        "seats",
        "actions",
        "hand",
        "seat number",
        "JSON nesting",
        "TOML nesting",
    ],
)
def test_a_hand_over_a_limit_is_refused_by_name(text):
    audit = audit_text(text)[0]
    assert audit.verdict == "unreadable"
    assert any("limit" in finding.message for finding in audit.findings)


@pytest.mark.parametrize("form", LAYOUTS)
@pytest.mark.parametrize("limit", ["amount", "seats", "actions", "hand"])
def test_the_limits_hold_at_every_site(form, limit):
    text = in_format(lines_of(table("no-limit 1/2", 50, 50, 77), "Ann: folds; Ben: folds"), form)
    seat = re.search(r'Seat 3: .*\n|<player seat="3".*\n|, {"id": "id4379[^}]*}', text)[0]
    fold = re.search(r'.*(?:[Ff]olds|type="0"/>)\n|{"at[^}]*"type": 11[^}]*}}, ', text)[0]
    seats = [re.sub(r"\b3\b", str(n), seat).replace("Cy", f"P{n}") for n in range(3, 40)]
    old, new = {
        "amount": (seat, seat.replace("77", "1" + "0" * 17)),
        "seats": (seat, "".join(seats)),
        "actions": (fold, (fold + fold.replace("Ann", "Ben")) * 501),
        "hand": (fold, fold * 30_000),
    }[limit]
    audit = audit_text(text.replace(old, new, 1))[0]
    assert audit.verdict == "unreadable"
    assert any("limit" in finding.message for finding in audit.findings)


def test_an_archive_that_expands_without_end_is_refused_in_little_memory(desk, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 2_000_000)
    Path("big.gz").write_bytes(gzip.compress(STARS.encode() + b" " * 60_000_000))
    # The first run loads the readers, which is no part of the measure.
    desk.run("check", SAMPLES / "pokerstars.txt", "--jobs", 1)
    tracemalloc.start()
    result = desk.run("check", "big.gz", "--jobs", 1, status=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "expands to over 200 times" in result.err
    assert peak < 20_000_000


@pytest.mark.parametrize("path", sorted(LITERAL.glob("*/*.txt")), ids=lambda path: path.parent.name)
def test_the_limits_hold_in_every_dialect(path):
    """One file holds several, such as CoinPoker's older layout or another brand's."""
    hands = [audit.record.text + "\n" for audit in audit_file(path) if audit.verdict == "valid"]
    assert hands
    for text in hands:
        stack = re.search(r"(?m)^Seat[ +]\d+: .*?(?:\(\D*|\$)(\d[\d,.]*)", text)
        seat = text[stack.start() :].partition("\n")[0]
        huge = text[stack.start() : stack.start(1)] + "1" + "0" * 17 + seat[len(stack[0]) :]
        long_line = seat + " " * limits.LINE + "x"
        long_hand = seat + ("\n" + " " * 1_000) * (limits.HAND // 1_000)
        for over in (huge, long_line, long_hand):
            audit = audit_text(text.replace(seat, over, 1))[0]
            assert audit.verdict == "unreadable"
            assert any("limit" in finding.message for finding in audit.findings)


@pytest.mark.slow
def test_long_lines_do_not_hang_any_reader(tmp_path):
    """Were a pattern quadratic, these would take hours. The timeout only catches that."""
    samples = [
        "pokerstars.txt",
        "pokernow.csv",
        "disputed.hands",
        "study-hands.phhs",
        "winamax.txt",
        "888poker.txt",
        "partypoker.txt",
        "ignition.txt",
        "wpn.txt",
        "coinpoker.txt",
    ]
    for path in [*(SAMPLES / name for name in samples), *LITERAL.glob("*/*.txt")]:
        sample = f"{path.parent.name}-{path.name}"
        lines = path.read_text(encoding="utf-8").split("\n")[:24]
        fillers = [" ", "1", "a ", "1,", "(", "[", ": ", '"a @ ', "$1/", "."]
        for number, filler in enumerate(fillers if path.parent == SAMPLES else fillers[:3]):
            run = filler * ((limits.LINE - 400) // len(filler))
            long = [f"{line[: len(line) // 2]}{run}{line[len(line) // 2 :]}" for line in lines]
            hands = [
                "\n".join([*lines[:at], long[at], *lines[at + 1 :]]) for at in range(len(lines))
            ]
            (tmp_path / f"{number}-{sample}").write_text(
                "\n\n".join(["\n".join(lines), *hands]), encoding="utf-8"
            )
    command = [sys.executable, "-m", "handaudit.cli", "check", tmp_path, "--jobs", "1"]
    result = subprocess.run(command, capture_output=True, timeout=300, check=False)
    assert b" hands in " in result.stdout
    assert b"internal-error" not in result.stdout
