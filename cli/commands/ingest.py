import shlex
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from handaudit.cli.commands._files import exit_status, show_progress, start_run
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    Db,
    Format,
    Jobs,
    Paths,
    Rules,
    Watching,
    Zone,
    chosen_rules,
    chosen_zone,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.progress import ProgressBar
from handaudit.cli.views.findings import finding_lines, summary
from handaudit.engine.core.findings import ERROR, VERDICTS, WARNING
from handaudit.engine.core.wording import counted, listed
from handaudit.parsers.pipeline.pool import default_jobs
from handaudit.parsers.pipeline.runs import Tally
from handaudit.queries.errors import StoreError

if TYPE_CHECKING:
    from handaudit.queries.ingest.changes import Ingested, Repeat

_A_DAY = 24 * 60 * 60
_MOST_REPEATS = 10


def ingest(
    paths: Paths,
    db: Db = DEFAULT_STORE,
    rules: Rules = None,
    replace: Annotated[
        bool, Option("--replace", help="Let these texts count in place of stored ones that differ.")
    ] = False,
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 if a hand is neither valid nor void.")
    ] = False,
    form: Format = "table",
    jobs: Jobs = None,
    tz: Zone = None,
    watch: Watching = False,
    played_as: Annotated[
        Literal["tournament", "cash"] | None,
        Option("--as", help="What these PokerNow games were, where the log misleads."),
    ] = None,
) -> int:
    """Hands that are stored already are not added again, so a run can always be repeated."""
    from handaudit.queries.ingest import pipeline

    if watch:
        _follow(paths, db, rules, replace, form, jobs, chosen_zone(tz), played_as)
        return 0
    run = start_run(paths, chosen_rules(rules))
    run.zone, run.played_as = chosen_zone(tz), played_as
    if not run.files:
        return exit_status(run, strict)
    with ProgressBar("Ingesting") as bar:
        ingested = pipeline.ingest(
            db,
            run,
            jobs or default_jobs(),
            replace,
            strict or tz is not None or played_as is not None,
            lambda: show_progress(bar, run),
        )
    if form == "table":
        _show(run.tally, ingested, db)
    else:
        _write(run.tally, ingested, form)
    _advise(ingested, db, rules)
    _warn_of_repeats(ingested.changes.repeats, db, set())
    only_results = (ingested.ledgers or ingested.summaries) and not run.tally.verdicts
    return 0 if only_results and not run.tally.failed else exit_status(run, strict)


def _follow(
    paths: list[str],
    db: str,
    rules: str | None,
    replace: bool,
    form: str,
    jobs: int | None,
    zone: str,
    played_as: str | None,
) -> None:
    """The store is open only while it is written. A file's corrections count as they are made."""
    from handaudit.cli.commands._watch import Watch
    from handaudit.queries.ingest import pipeline

    watch = Watch(paths, chosen_rules(rules), form, jobs)
    warned: set[tuple[str, str]] = set()
    for files in watch.changes():
        # An archive is passed over by the store, and need not be judged again to be reported on.
        recent = [file for file in files if time.time() - file.modified_ns / 1e9 < _A_DAY]
        known = set(recent)
        lots = {replace: [file for file in files if file not in known], not replace: []}
        for reading in watch.tell(recent, aloud=form == "table"):
            lots[replace or reading.grown] += [reading.file] * reading.settled
            if not reading.settled:
                watch.watcher.look_again(reading.file)
        for replacing, lot in [(replacing, lot) for replacing, lot in lots.items() if lot]:
            run = watch.run_of(lot)
            run.zone, run.played_as = zone, played_as
            try:
                done = pipeline.ingest(
                    db, run, jobs or default_jobs(), replacing, False, lambda: None
                )
            except StoreError as error:
                if "is in use" not in str(error):
                    raise
                terminal.notice(f"{db} is in use. The hands will be stored when it is free.")
                for file in lot:
                    watch.watcher.look_again(file)
                continue
            changes = done.changes
            if changes.added or changes.completed or changes.replaced or changes.conflicts:
                if form == "table":
                    _say_changes(done, db)
                else:
                    _write(run.tally, done, form)
                _advise(done, db, rules)
                _warn_of_repeats(changes.repeats, db, warned)


def _show(tally: Tally, ingested: "Ingested", db: str) -> None:
    for finding in ingested.first_findings:
        terminal.say(*finding_lines(finding), "")
    if tally.verdicts or not ingested.summaries:
        terminal.say(summary(tally.verdicts, tally.files))
        _say_changes(ingested, db)
    if count := ingested.summaries:
        kept = f"{count:,} tournament summar{'y is' if count == 1 else 'ies are'} kept"
        terminal.say(terminal.safe(f"{kept}: see `handaudit tournaments{_db_option(db)}`."))
    found = ingested.findings
    if found[ERROR] + found[WARNING] > len(ingested.first_findings):
        what = " and ".join(counted(found[kind], kind) for kind in (ERROR, WARNING) if found[kind])
        terminal.say(terminal.safe(f"{what} in all: see `handaudit findings{_db_option(db)}`."))


def _say_changes(ingested: "Ingested", db: str) -> None:
    changes = ingested.changes
    counts = {
        "already stored": changes.duplicates,
        "completed": changes.completed,
        "replaced": changes.replaced,
        "in conflict": changes.conflicts.total(),
    }
    others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    terminal.say(terminal.safe(f"{db}: {changes.added:,} added{others}."))


def _write(tally: Tally, ingested: "Ingested", form: str) -> None:
    changes = ingested.changes
    row: dict[str, object] = {
        "files": tally.files,
        "files_skipped": tally.skipped,
        "files_failed": tally.failed,
        "hands": tally.verdicts.total(),
        **{verdict: tally.verdicts[verdict] for verdict in VERDICTS},
        "added": changes.added,
        "duplicates": changes.duplicates,
        "completed": changes.completed,
        "replaced": changes.replaced,
        "conflicts": changes.conflicts.total(),
        "summaries": ingested.summaries,
    }
    if form == "csv":
        serialize.write_rows(list(row), [row], form)
    else:
        terminal.say(serialize.to_json(row))


def _advise(ingested: "Ingested", db: str, rules: str | None) -> None:
    options = _db_option(db) + ("" if rules is None else f" --rules {shlex.quote(rules)}")
    for source, count in ingested.changes.conflicts.items():
        command = f"handaudit ingest --replace {shlex.quote(_file_of(source))}"
        message = (
            f"{source}: warning[conflicting-hand] {counted(count, 'hand')} in conflict with the "
            "store, whose version still counts. If this file is the right one, run:"
        )
        terminal.notice(f"{terminal.safe(message)}\n  {terminal.safe(command + options)}")
    for caution in dict.fromkeys(ingested.changes.cautions):
        terminal.notice(terminal.safe(caution))
    if ingested.stack_changes:
        hands, command = (
            counted(len(ingested.stack_changes), "hand"),
            "findings --code stack-mismatch",
        )
        terminal.notice(
            f"warning[stack-mismatch] In {hands}, a stack does not follow from the hand before: "
            f"see `handaudit {command}{_db_option(db)}`."
        )
    for source in ingested.ledgers:
        kept = f"{source} is kept: `handaudit ledger` compares it with its game."
        terminal.notice(terminal.safe(kept))
    if ingested.changes.other_rules:
        terminal.notice(
            f"{counted(ingested.changes.other_rules, 'stored hand')} kept the verdict of other "
            "rules. Add --replace to judge them under these."
        )


def _warn_of_repeats(repeats: list["Repeat"], db: str, warned: set[tuple[str, str]]) -> None:
    """`warned` has the pairs of files that were named before, and gains these."""
    fresh = {(r.copy, r.first): r for r in repeats if (r.copy, r.first) not in warned}
    warned.update(fresh)
    for repeat in list(fresh.values())[:_MOST_REPEATS]:
        other = "another night that it gave" if repeat.same_file else repeat.first
        then = "correct the file, run this, and ingest it again" if repeat.same_file else "run"
        message = (
            f"{repeat.copy}: warning: {counted(repeat.hands, 'hand')} have the same stacks, "
            f"actions and cards as hands of {other}, and both count. If this is a copy, {then}:"
        )
        command = f"handaudit remove {shlex.quote(repeat.copy)}{_db_option(db)}"
        terminal.notice(f"{terminal.safe(message)}\n  {terminal.safe(command)}")
    if len(fresh) > _MOST_REPEATS:
        others = list(dict.fromkeys(copy for copy, _ in list(fresh)[_MOST_REPEATS:]))
        more = len(others[_MOST_REPEATS:])
        others[_MOST_REPEATS:] = [counted(more, "other file")] * bool(more)
        terminal.notice(terminal.safe(f"Hands are repeated in {listed(others)} too."))


def _file_of(source: str) -> str:
    """A member of an archive is read again through the archive."""
    return next((str(p) for p in Path(source).parents if p.is_file()), source)


def _db_option(db: str) -> str:
    return "" if db == DEFAULT_STORE else f" --db {shlex.quote(db)}"
