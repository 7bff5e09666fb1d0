"""Runs the manual's examples. `make docs` writes their output, and the page of findings, back.

A fenced block is run if it is `console` or `sql`; one marked `file=NAME` is saved under that name
first. Each page runs in a folder of its own, with the sample data in it and already ingested
unless the page ingests it itself.
"""

import contextlib
import functools
import io
import os
import re
import shlex
import shutil
import tempfile
import textwrap
from pathlib import Path
from unittest import mock

from handaudit.cli import main
from handaudit.cli.views.explanations import explanations

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```$")


def output_of(command):
    """Standard output and error together. `| head -N` and `| tail -N` are understood."""
    command, _, cut = command.partition(" | ")
    program, *arguments = shlex.split(command)
    assert program == "handaudit", command
    screen = io.StringIO()
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        with contextlib.suppress(SystemExit):
            main(arguments)
    lines, (end, _, count) = screen.getvalue().splitlines(), cut.partition(" -")
    return lines if not cut else lines[: int(count)] if end == "head" else lines[-int(count) :]


def _run_block(block):
    language, name, body = block.groups()
    if name:
        Path(name).write_text(body, encoding="utf-8")
    if language == "sql":
        rows = output_of(f"handaudit sql --format jsonl {shlex.quote(body)}")
        assert rows and rows[0].startswith("{"), (body, rows)
    if language != "console":
        return block[0]
    commands = [line for line in body.splitlines() if line.startswith("$ ")]
    lines = [line for command in commands for line in [command, *output_of(command[2:])]]
    return "\n".join(["```console", *lines, "```"])


@functools.cache
def _home():
    return tempfile.TemporaryDirectory()


@contextlib.contextmanager
def _empty_folder():
    """It has one path for every page, as a store knows its files by their paths."""
    folder = Path(_home().name, "page")
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


@functools.cache
def _store_of_the_samples():
    output_of("handaudit ingest sample_data")
    return Path("handaudit.duckdb").read_bytes()


def as_it_should_be(page):
    text = findings_page() if page.name == "findings.md" else page.read_text(encoding="utf-8")
    environment = {k: v for k, v in os.environ.items() if not k.startswith("HANDAUDIT_")}
    with (
        _empty_folder() as folder,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, environment | {"COLUMNS": "80"}, clear=True),
    ):
        shutil.copytree(ROOT / "sample_data", "sample_data")
        if re.search("(?m)^```(console|sql)", text) and "$ handaudit ingest" not in text:
            Path("handaudit.duckdb").write_bytes(_store_of_the_samples())
        return _BLOCK.sub(_run_block, text)


def findings_page():
    entries = explanations().values()
    parts = [
        "# Findings",
        "<!-- Made by `make docs` from engine/core/codes.toml. -->",
        _fill(
            "An **error** breaks a rule that is in force, and makes its hand `invalid`. A "
            "**warning** is irregular, or depends on a house rule that nobody stated. A **note** "
            "informs. `handaudit explain CODE` prints the same as this page."
        ),
        "| code | severity | meaning |\n| --- | --- | --- |\n"
        + "\n".join(f"| [`{e.code}`](#{e.code}) | {e.severity} | {e.title} |" for e in entries),
    ]
    for entry in entries:
        parts += [f"## {entry.code}", _fill(entry.rule)]
        if entry.example:
            faulty, message = entry.worked()
            lines = entry.example.splitlines()
            lines[faulty - 1] += "    # here"
            parts += ["\n".join(["```text", *lines, "```"]), _fill(message, "> ")]
        parts.append(_fill(f"**Remedy.** {entry.cited_remedy}"))
        if entry.options:
            parts.append(_fill(f"**Options.** {', '.join(f'`{o}`' for o in entry.options)}"))
    return "\n\n".join(parts) + "\n"


def _fill(text, indent=""):
    return textwrap.fill(
        text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(as_it_should_be(path), encoding="utf-8")
