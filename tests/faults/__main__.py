"""Prints the tables of planted faults: `python -m tests.faults [--corpus FOLDER]`."""

import argparse
from pathlib import Path

from handaudit.engine.core.findings import CODES
from tests.faults.harness import run


def print_table(title, scores):
    print(f"| {title} | planted | caught | one error, right code and line |")
    print("| --- | ---: | ---: | ---: |")
    for name, score in scores:
        share = f"{100 * score.exact / score.planted:.1f}%"
        print(f"| {name} | {score.planted:,} | {score.caught:,} | {score.exact:,} ({share}) |")
    print()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--corpus", type=Path, help="a folder of real hands to plant faults in as well")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--each", type=int, default=200, help="faults of each code in each source")
options = parser.parse_args()
tally = run(options.seed, options.each, options.corpus)
codes = [(f"`{code}`", tally.by_code[code]) for code in CODES if code in tally.by_code]
print_table("code", [*codes, ("all", tally.total)])
print_table("source", tally.by_source.items())
print(
    f"`owed` failed to add up to nothing in {tally.unbalanced} faults with only wrong recipients."
)
raise SystemExit(tally.total.caught < tally.total.planted or tally.unbalanced > 0)
