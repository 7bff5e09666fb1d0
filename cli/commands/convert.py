"""`convert`: writing hands in another format."""

from functools import partial
from typing import Annotated

from typer import Option

from handaudit.cli.commands._files import collected, exit_status, report_file
from handaudit.cli.commands._writing import write_pieces
from handaudit.cli.options.common import (
    Jobs,
    Output,
    Paths,
    Rules,
    Zone,
    chosen_rules,
    chosen_zone,
)
from handaudit.cli.options.sources import Encoding
from handaudit.engine.core.wording import listed
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline.pieces import Conversion, Pieces, draft_each
from handaudit.parsers.pipeline.runs import Run
from handaudit.queries.analysis.vocabulary import one_of


def convert(
    paths: Paths,
    target: Annotated[
        str, Option("--to", metavar="FORMAT", help=f"One of {listed(WRITTEN, 'or')}.")
    ],
    output: Output = None,
    include_invalid: Annotated[
        bool, Option("--include-invalid", help="Convert faulty hands too, with their faults.")
    ] = False,
    rules: Rules = None,
    jobs: Jobs = None,
    tz: Zone = None,
    encoding: Encoding = None,
) -> int:
    """Each hand is read back, and refused by name if the format would change it.
    Exits with 1 if any hand but a void one was left out."""
    target = one_of(target, WRITTEN, "a format that handaudit writes")
    run = Run(paths, chosen_rules(rules), report_file, encoding)
    conversion = Conversion(target, chosen_zone(tz), include_invalid)
    drafts = collected(run, partial(draft_each, conversion), jobs, "Converting", traced=True)
    pieces = map(Pieces(conversion).append, drafts)
    status = write_pieces(pieces, output, [file.path for file in run.files], "converted")
    return exit_status(run, strict=False) or status
