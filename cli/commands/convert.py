"""`convert`: writing hands in another format."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from handaudit.cli.commands._files import HAND_FAILED, collected, exit_status, report_file
from handaudit.cli.options.common import Paths, Rules, Zone, chosen_rules, chosen_zone
from handaudit.queries.analysis.vocabulary import one_of
from handaudit.cli.output import terminal
from handaudit.cli.output.atomic_file import draft_of
from handaudit.engine.core.findings import COUNTS, VALID, VOID
from handaudit.engine.core.wording import counted, listed
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline.conversion import Converter
from handaudit.parsers.pipeline.runs import Run


def convert(
    paths: Paths,
    target: Annotated[
        str, Option("--to", metavar="FORMAT", help=f"One of {listed(WRITTEN, 'or')}.")
    ],
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="In place of standard output.")
    ] = None,
    include_invalid: Annotated[
        bool, Option("--include-invalid", help="Convert faulty hands too, with their faults.")
    ] = False,
    rules: Rules = None,
    tz: Zone = None,
) -> int:
    """Each hand is read back, and refused by name if the format would change it.
    Exits with 1 if any hand but a void one was left out."""
    target = one_of(target, WRITTEN, "a format that handaudit writes")
    run = Run(paths, chosen_rules(rules), report_file)
    tally: Counter[str] = Counter()
    pieces = _pieces(run, target, chosen_zone(tz), include_invalid, tally)
    if output in (None, "-"):
        for piece in pieces:
            terminal.write(terminal.safe(piece, keep="\n") if sys.stdout.isatty() else piece)
    elif (first := next(pieces, None)) is not None:
        inputs = [file.path for file in run.files]
        with (
            draft_of(Path(output or ""), inputs) as draft,
            draft.open("w", encoding="utf-8") as file,
        ):
            file.write(first)
            file.writelines(pieces)
    others = "".join(f", {tally[what]:,} {what}" for what in ("refused", VOID) if tally[what])
    nights = f" and {counted(tally[COUNTS], 'night')} of counts" if tally[COUNTS] else ""
    terminal.notice(f"{counted(tally['converted'], 'hand')}{nights} converted{others}.")
    return exit_status(run, strict=False) or (HAND_FAILED if tally["refused"] else 0)


def _pieces(
    run: Run, target: str, zone: str, invalid_too: bool, tally: Counter[str]
) -> Iterator[str]:
    converter = Converter(target, run.rules, zone)
    for chunk, audit in collected(run, list, 1, "Converting", traced=True):
        if audit.verdict == VOID:
            tally[VOID] += 1
            continue
        if audit.verdict == VALID or audit.record.counts_only or (invalid_too and audit.players):
            try:
                yield converter.convert(chunk.source, audit)
                tally[COUNTS if audit.record.counts_only else "converted"] += 1
                continue
            except InexpressibleError as lack:
                why = f"{target} cannot express {lack}"
        else:
            hint = "; --include-invalid converts it as it is" if audit.players else ""
            why = f"it is {audit.verdict}{hint}"
        tally["refused"] += 1
        hand = f"hand {audit.record.number}" if audit.record.number else "this hand"
        message = f"{chunk.source}:{audit.record.line}: {hand} is not converted: {why}."
        terminal.notice(terminal.safe(message))
