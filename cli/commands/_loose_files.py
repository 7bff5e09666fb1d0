"""Putting a question to files: they are ingested into memory, where any query can be run."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Final

from handaudit.cli.commands._files import report_file, show_progress
from handaudit.cli.options.common import chosen_rules, chosen_zone
from handaudit.cli.options.sources import Files, suggested
from handaudit.cli.output import terminal
from handaudit.cli.output.progress import ProgressBar
from handaudit.cli.views.findings import summary
from handaudit.engine.core.findings import ERROR, PASSING, UNSETTLED, Code
from handaudit.parsers.pipeline.pool import default_jobs
from handaudit.parsers.pipeline.runs import Run
from handaudit.queries.ingest import pipeline
from handaudit.queries.ingest.changes import Ingested, Intent
from handaudit.queries.store.store import Store

_MOST_TOLD: Final = 3


@contextmanager
def store_of(files: Files, zone: str | None) -> Iterator[Store]:
    run = Run(files.paths, chosen_rules(files.rules), report_file, files.encoding)
    run.zone = chosen_zone(zone)
    files.found = [file.path for file in run.files]
    bar, intent = ProgressBar("Reading"), Intent(played_as=files.played_as)
    with ExitStack() as stack:
        with bar:
            store, ingested = stack.enter_context(
                pipeline.in_memory(run, default_jobs(), intent, lambda: show_progress(bar, run))
            )
        files.failed = bool(run.tally.failed)
        if store.is_empty() and not ingested.held:
            raise terminal.UsageError(_nothing_read(ingested))
        _say_faults(files, run, ingested)
        yield store


def _nothing_read(ingested: Ingested) -> str:
    if ingested.ledgers:
        return "PokerNow's ledger is only compared with its game. Name the game's log too."
    return "No hands or counts were read, so there is nothing to answer from."


def _say_faults(files: Files, run: Run, ingested: Ingested) -> None:
    """There is no store to ask afterwards, so what may spoil the answer is said now."""
    faults = [
        finding
        for finding in ingested.first_findings
        if finding["severity"] == ERROR or finding["code"] == Code.UNREAD_LINE
    ]
    # Counts that do not settle a game hold it, and its question gives the cause.
    faults = [finding for finding in faults if finding["code"] != Code.UNSETTLED_COUNTS]
    for one in faults[:_MOST_TOLD]:
        label = f"{one['source']}:{one['line']}: {one['severity']}[{one['code']}]"
        terminal.notice(terminal.wrapped(f"{label} {one['message']}", "  ", ""))
    all_pass = {*(+run.tally.verdicts)} <= {*PASSING, UNSETTLED}
    if faults or not all_pass:
        command = suggested("check", replace(files, played_as=None))
        counts = "" if all_pass else f"{summary(run.tally.verdicts, run.tally.files)} "
        terminal.notice(f"{counts}See `{command}`.")
