"""Finding the right command, and the right option of it."""

import re

from handaudit.cli.commands._catalogue import COMMANDS, GUESSES


def test_a_likely_guess_names_the_command_that_was_meant(desk):
    assert "Try `handaudit ingest PATH`" in desk.run("import", "night.hands", status=2).err
    assert "Try `handaudit ledger --settle`" in desk.run("--db", "x", "Settle", status=2).err
    assert not GUESSES.keys() & COMMANDS.keys()
    for meant in set(GUESSES.values()) - {"--help", "--version"}:
        described = desk.run(meant.split()[0], "--help").out
        assert all(flag in described for flag in re.findall(r"--[a-z-]+", meant)), meant


def test_a_long_help_is_grouped(desk):
    _, *parts = re.split(r"(?m)^(\w.*):\n", desk.run("hands", "--help").out)
    groups = {
        flag: title
        for title, rows in zip(parts[::2], parts[1::2], strict=True)
        for flag in re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", rows)
    }
    assert groups["--sort"] == "Options"
    assert groups["--date"] == "Filters: who, when and where"
    assert groups["--pot-type"] == groups["--min-pot"] == "Filters: the play"
    assert groups["--db"] == "Shared options"
