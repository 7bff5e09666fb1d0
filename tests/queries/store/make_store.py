"""Makes a store for later versions to open: `python -m ... FILE.duckdb.gz`.

Run it from the release whose schema is wanted. A released one is never made again.
"""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.conftest import SAMPLES

LOG = (
    "table Porch\ndate 2026-02-01\ngame holdem nl 1/2\n"
    "hand 1\nseat 1 Ann 50\nseat 2 Ben 50\nbutton 1\n"
)

with tempfile.TemporaryDirectory() as folder:

    def run(*arguments):
        subprocess.run([sys.executable, "-m", "handaudit.cli", *arguments], cwd=folder, check=True)

    shutil.copytree(SAMPLES, Path(folder, "sample_data"))
    run("ingest", "sample_data")
    for size, flags in ((6, []), (8, ["--replace"]), (9, [])):
        play = f"Ann: raises to {size}\nBen: folds\nhand 2\nBen: razes\n"
        Path(folder, "porch.hands").write_text(LOG + play)
        run("ingest", "porch.hands", "--rules", "tda", *flags)
    run("sessions")
    run("journal", "--club", "Fridays")
    run("ledger", "--table", "Club", "--paid", "Ann pays Eli 100")
    run("replay", "3", "--table", "Back Room", "--add-tag", "review", "--note", "Side pot")
    run("players", "Ben", "--add-tag", "regular")
    run("stats", "--define", "defend", "--chance", "--position BB", "--taken", "--did vpip")
    Path(sys.argv[1]).write_bytes(
        gzip.compress(Path(folder, "handaudit.duckdb").read_bytes(), mtime=0)
    )
