import gc
import json
import os
import shutil
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest

from handaudit.cli import main
from handaudit.queries.store import connection
from tests.support.logs import lines_of

SAMPLES = Path(__file__).parent.parent / "sample_data"
LITERAL = Path(__file__).parent / "parsers" / "literal"
HISTORIES = sorted(p for p in SAMPLES.iterdir() if p.suffix != ".yaml" and "summary" not in p.name)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if (first := item.get_closest_marker("first")) is not None:
            cases[item.function] += 1
            if cases[item.function] > first.args[0]:
                item.add_marker("slow")


def pytest_collection_finish():
    """Or the collector would go through every library and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Desk:
    """A user in an empty folder, with the default store."""

    def __init__(self, capsys):
        self._capsys = capsys

    def write(self, name, *parts):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(lines_of(*parts), encoding="utf-8")
        return name

    def run(self, *arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        result = Result(stop.value.code or 0, *self._capsys.readouterr())
        assert status in (None, result.status), result
        assert "handaudit failed" not in result.err
        return result

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--format", "json", status=status).out)

    def ledger(self, *arguments):
        """As JSON. Its status must say whether a game is held."""
        result = self.run("ledger", *arguments, "--format", "json", status=None)
        books = json.loads(result.out)
        assert result.status == (1 if books["held"] else 0), result
        return books

    def ingest(self, *parts, name="night.hands"):
        return self.json("ingest", self.write(name, *parts))

    def rows(self, query):
        return [tuple(row.values()) for row in self.json("sql", query)]


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    with connection.open_store(path, create=True):
        return path


@pytest.fixture
def desk(tmp_path, monkeypatch, capsys, request, empty_store):
    # Hundreds of tests need a new store, and only those of the store itself are about making one.
    if request.path.name != "test_store.py":
        monkeypatch.setattr(connection, "_create", partial(shutil.copyfile, empty_store))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("HANDAUDIT_DB", "HANDAUDIT_ALIASES", "HANDAUDIT_TRACEBACK"):
        monkeypatch.delenv(name, raising=False)
    return Desk(capsys)


@pytest.fixture(scope="session")
def sample_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("samples") / "samples.duckdb"
    with pytest.raises(SystemExit):
        main(["ingest", str(SAMPLES), "--db", str(path)])
    return path


@pytest.fixture
def stocked(desk, sample_store):
    """A desk whose store holds the sample data."""
    Path("handaudit.duckdb").write_bytes(sample_store.read_bytes())
    return desk


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("HANDAUDIT_CORPUS")
    if not folder:
        pytest.skip("set HANDAUDIT_CORPUS to a folder of the public hand histories")
    return Path(folder)
