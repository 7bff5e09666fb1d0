"""`check`: judging hands without storing them."""

from collections import Counter

from handaudit.cli.commands._files import collected, exit_status, report_file
from handaudit.cli.commands._watch import Watch
from handaudit.cli.options.common import (
    Format,
    Jobs,
    Paths,
    Rules,
    Severity,
    Watching,
    chosen_rules,
)
from handaudit.cli.options.sources import Encoding
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views import verdicts
from handaudit.cli.views.findings import finding_lines, summary
from handaudit.engine.core.findings import ERROR, NOTE, WARNING
from handaudit.engine.core.wording import counted
from handaudit.parsers.pipeline.runs import Run


def check(
    paths: Paths,
    rules: Rules = None,
    form: Format = "table",
    jobs: Jobs = None,
    severity: Severity = None,
    watch: Watching = False,
    encoding: Encoding = None,
) -> int:
    """Exits with 1 if a hand is neither valid nor void, and with 2 if a file cannot be read."""
    if watch:
        watching = Watch(paths, chosen_rules(rules), form, jobs, encoding)
        for files in watching.changes():
            watching.tell(files, aloud=True, severity=severity)
        return 0
    run = Run(paths, chosen_rules(rules), report_file, encoding)
    run.joins_logs = True
    if form == "table":
        _show_findings(run, jobs, severity)
    elif form == "csv":
        serialize.write_csv(verdicts.CSV_COLUMNS, collected(run, verdicts.as_csv_rows, jobs))
    else:
        serialize.write_json(collected(run, verdicts.as_json, jobs), form)
    return exit_status(run, strict=True)


def _show_findings(run: Run, jobs: int | None, severity: str | None) -> None:
    found: Counter[str] = Counter()
    for finding in collected(run, verdicts.as_findings, jobs):
        found[finding["severity"]] += 1
        if severity in (None, finding["severity"]):
            terminal.say(*finding_lines(finding), "")
    counts = [counted(found[kind], kind) for kind in (ERROR, WARNING, NOTE) if found[kind]]
    totals = summary(run.tally.verdicts, run.tally.files)
    if run.tally.verdicts or not run.tally.failed:
        terminal.say(f"{totals} {', '.join(counts)}." if counts else totals)
