"""Makes a store with the mix-ups of schema 1: `python -m ... PROGRAM FILE.duckdb.gz`.

PROGRAM is the `handaudit` of the release that had that schema.
"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.formats import pokernow_csv, pokernow_hands
from tests.support.logs import lines_of, table

START = table("no-limit 1/2", 100, 100), "Ann: folds"
RAISED = "hand 2; Ben: raises to 6; Ann: folds; hand 3; Ann: raises to 6; Ben: folds"


def files():
    """Each file's name, its text, and the flags to ingest it with."""
    night = pokernow_hands(lines_of(*START, RAISED))
    rows = [entry for hand in night for entry in hand]
    yield "late-part.csv", pokernow_csv(rows[len(night[0]) :], len(night[0])), []
    yield "whole.csv", pokernow_csv(rows), []
    alike = pokernow_hands(lines_of(*START, "hand 2; Ben: folds"))
    yield "next-week.csv", pokernow_csv([entry for h in alike for entry in h], 7 * 86400), []
    undated = lines_of(*START, RAISED).replace("Ann", "Cy").replace("Ben", "Dee")
    yield "undated.hands", undated, []
    yield "renamed.hands", undated, []
    dated = lines_of("date 2026-03-06", *START, RAISED).replace("Ann", "Eli").replace("Ben", "Fay")
    yield "friday.hands", dated, []
    yield "friday.hands", dated.replace("hand ", "hand 1"), ["--replace"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, text, flags in files():
            Path(folder, name).write_text(text, encoding="utf-8")
            subprocess.run([sys.argv[1], "ingest", name, *flags], cwd=folder, check=True)
        store = Path(folder, "handaudit.duckdb").read_bytes()
    Path(sys.argv[2]).write_bytes(gzip.compress(store, mtime=0))
