import csv
import io
import json
import shutil
import subprocess
import sys

import pytest

from handaudit.cli.app import COMMANDS
from tests.conftest import SAMPLES
from tests.support.logs import table

DISPUTED = SAMPLES / "disputed.hands"


def test_a_finding_reads_like_a_compilers(desk):
    desk.write("night.hands", table("no-limit 1/2", 50, 50), "Ann: calls 3; Ben: folds")
    assert desk.run("check", "night.hands", status=1).out.splitlines()[:3] == [
        "night.hands:7: error[wrong-call] in hand 1",
        "  7 | Ann: calls 3",
        "      Ann calls 3, but the call is 1: the bet is 2 and they have 1 in.",
    ]


def test_the_object_for_each_hand(desk):
    lines = desk.run("check", DISPUTED, "--format", "jsonl", status=1).out.splitlines()
    first, *_, last = hands = [json.loads(line) for line in lines]
    assert hands == desk.json("check", DISPUTED, status=1)
    assert first["findings"][0].pop("message").startswith("Ann is paid 64")
    assert first == {
        "source": str(DISPUTED),
        "line": 9,
        "hand": "1",
        "format": "dealer-log",
        "verdict": "invalid",
        "findings": [{"code": "wrong-winner", "severity": "error", "line": 31, "player": "Ann"}],
        "net": {"Ann": "33.00", "Ben": "-31.00", "Cy": "-2.00", "Dee": "0.00"},
        "owed": {"Ann": "-64.00", "Ben": "64.00"},
        "currency": "USD",
    }
    assert (last["verdict"], last["owed"]) == ("valid", {})
    rows = csv.DictReader(io.StringIO(desk.run("check", DISPUTED, "--format", "csv", status=1).out))
    assert [row["verdict"] for row in rows] == [hand["verdict"] for hand in hands]


def test_the_highest_status_applies(desk):
    desk.run("check", SAMPLES / "limit-night.hands")
    desk.run("check", DISPUTED, status=1)
    desk.run("check", DISPUTED, "missing", status=2)
    desk.run("check", DISPUTED, "--rules", "nobody's", status=2)
    desk.run("check", status=2)
    assert "skipped" in desk.run("check", SAMPLES, status=1).err


def test_workers_keep_the_input_order(desk, monkeypatch):
    alone = desk.json("check", SAMPLES, status=1)
    monkeypatch.setattr("handaudit.parsers.pipeline.runs._WORTH_A_WORKER", 1)
    monkeypatch.setattr("handaudit.parsers.pipeline.runs.TASK_SIZE", 1)
    assert desk.json("check", SAMPLES, "--jobs", 2, status=1) == alone


def test_help_and_check_load_no_heavy_library():
    script = f"""
import contextlib, sys
from handaudit.cli import main
helps = [[command, "--help"] for command in {list(COMMANDS)}]
for arguments in [["--help"], ["check", {str(DISPUTED)!r}], *helps]:
    with contextlib.suppress(SystemExit):
        main(arguments)
print({{"duckdb", "polars", "numpy", "pygal", "plotext", "jinja2", "rich"}} & set(sys.modules))
"""
    output = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert output.stdout.splitlines()[-1] == "set()"


@pytest.mark.parametrize("form", ["table", "jsonl"])
def test_a_closed_pipe_ends_quietly(form):
    command = [sys.executable, "-m", "handaudit.cli", "check", DISPUTED, "--format", form]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_notices_may_go_to_the_closed_pipe_too(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "notes.txt").write_text("Bring chairs")
    command = [sys.executable, "-m", "handaudit.cli", "check", tmp_path, DISPUTED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.close()
        assert process.wait() == 141


def test_a_long_run_shows_a_progress_bar_on_a_terminal(desk, monkeypatch):
    monkeypatch.setattr("handaudit.cli.output.progress._DELAY", 0)
    assert "Auditing" not in desk.run("check", DISPUTED, status=1).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    result = desk.run("check", DISPUTED, status=1)
    assert ("Auditing" in result.err, "Auditing" in result.out) == (True, False)


def test_wildcards_need_no_shell(desk):
    for name in ("a[1].hands", "b.hands", "c.txt"):
        shutil.copy(DISPUTED, name)
    sources = {hand["source"] for hand in desk.json("check", "*.hands", status=1)}
    assert sources == {"a[1].hands", "b.hands"}
    assert len(desk.json("check", "a[1].h?nds", status=1)) == 5
    assert "*.phh: no such file" in desk.run("check", "*.phh", status=2).err
    desk.run("ingest", "*.hands")
    assert desk.json("remove", "*.hands") == {"files": 2, "removed": 5}


@pytest.mark.parametrize(("typed", "offered"), [("le", "ledger"), ("ledger --cor", "--corrected")])
def test_the_shell_is_given_completions(desk, monkeypatch, typed, offered):
    monkeypatch.setenv("_HANDAUDIT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"handaudit {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert desk.run().out.split() == [offered]
