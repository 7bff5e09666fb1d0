"""Makes a store with a host's decisions in it: `python -m ... PROGRAM FILE.duckdb.gz`.

PROGRAM is the `handaudit` of the release that had schema 2.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.conftest import SAMPLES
from tests.support.club import night
from tests.support.logs import lines_of

with tempfile.TemporaryDirectory() as folder:

    def run(*arguments):
        subprocess.run([sys.argv[1], *arguments], cwd=folder, check=True)

    def ingest(name, text, *flags):
        Path(folder, name).write_text(lines_of(text), encoding="utf-8")
        run("ingest", name, *flags)

    ingest("first.hands", night("2026-01-09", "Ann", 10))
    run("ledger", "--last", "--paid", "all")
    ingest("second.hands", night("2026-01-16", "Ben", 50))
    ingest("second.hands", night("2026-01-16", "Ben", 5), "--replace")
    ingest("mistake.hands", night("2026-01-23", "Cy", 70))
    run("remove", "mistake.hands")
    ingest("third.hands", night("2026-02-06", "Ben", 25))
    run("ledger", "--from", "2026-01-16", "--paid", "Cy pays Ben 12")
    shutil.copy(SAMPLES / "pokerstars.txt", folder)
    run("ingest", "pokerstars.txt")
    run("remove", "pokerstars.txt")
    run("ledger")
    run("verify")
    store = Path(folder, "handaudit.duckdb").read_bytes()
Path(sys.argv[2]).write_bytes(gzip.compress(store, mtime=0))
