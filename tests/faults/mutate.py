"""Prints the table of mutants: `python -m tests.faults.mutate CORPUS`."""

import argparse
import random
from difflib import ndiff
from pathlib import Path

from tests.faults import harness, mutants

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--hands", type=int, default=100, help="how many to draw from each source")
options = parser.parse_args()
rng, missed = random.Random(options.seed), []
sources = {"dealer logs, generated": harness.dealt(rng, options.hands, buying=False)}
for title, names in harness.REAL.items():
    sources[title] = harness.real(rng, options.hands, [options.corpus / name for name in names])
print(f"| source | hands | {' | '.join(mutants.OUTCOMES)} |")
print("| --- |" + " ---: |" * (1 + len(mutants.OUTCOMES)))
for title, subjects in sources.items():
    counts, some = mutants.run(subjects, rng)
    missed += some
    print(f"| {title} | {' | '.join(f'{counts[k]:,}' for k in ('hands', *mutants.OUTCOMES))} |")
for kind, subject, _, lines in missed:
    changes = [line for line in ndiff(subject.lines, lines) if not line.startswith(" ")]
    print(f"Hand {subject.audit.record.number}, {kind}:", *changes, sep="\n")
raise SystemExit(bool(missed))
