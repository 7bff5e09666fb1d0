"""`ingest`: auditing files into the store, once or as they grow."""

import time
from typing import Annotated

from typer import Option

from handaudit.cli.commands._files import exit_status, report_file, show_progress
from handaudit.cli.commands._watch import Watch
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
    db_option,
)
from handaudit.cli.options.sources import Encoding, PlayedAs
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.progress import ProgressBar
from handaudit.cli.output.shell import shell_word
from handaudit.cli.views.doubts import held_lines
from handaudit.cli.views.findings import finding_lines, summary
from handaudit.cli.views.journal import in_words
from handaudit.engine.core.findings import ERROR, VERDICTS, WARNING
from handaudit.engine.core.wording import counted
from handaudit.parsers.input.discovery import expanded, full_path_of
from handaudit.parsers.pipeline.pool import default_jobs
from handaudit.parsers.pipeline.runs import Run, Tally
from handaudit.queries.errors import StoreError
from handaudit.queries.ingest.changes import Ingested, Intent, Replacing

_A_DAY = 24 * 60 * 60
_MOST_NAMED = 10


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
    played_as: PlayedAs = None,
    encoding: Encoding = None,
) -> int:
    """Hands that are stored already are not added again, so a run can always be repeated."""
    from handaudit.queries.ingest import pipeline

    named = {full_path_of(path) for path in expanded(paths)}
    unasked = Replacing.WHERE_PLAIN if watch else Replacing.NEVER
    intent = Intent(Replacing.ALWAYS if replace else unasked, named, played_as=played_as)
    if watch:
        watching = Watch(paths, chosen_rules(rules), form, jobs, encoding)
        _follow(watching, db, intent, chosen_zone(tz))
        return 0
    run = Run(paths, chosen_rules(rules), report_file, encoding)
    run.zone = chosen_zone(tz)
    if not run.files:
        return exit_status(run, strict)
    with ProgressBar("Ingesting") as bar:
        reread = strict or tz is not None or played_as is not None or encoding is not None
        ingested = pipeline.ingest(
            db, run, jobs or default_jobs(), intent, reread, lambda: show_progress(bar, run)
        )
    if form == "table":
        _show(run.tally, ingested, db)
    else:
        _write(run.tally, ingested, form)
    for advice in _advice(ingested, db):
        terminal.notice(advice)
    only_results = (
        ingested.ledgers or ingested.summaries or ingested.changes.kept_out
    ) and not run.tally.verdicts
    return 0 if only_results and not run.tally.failed else exit_status(run, strict)


def _follow(watch: Watch, db: str, intent: Intent, zone: str) -> None:
    """The store is open only while it is written. A file's corrections count as they are made."""
    from handaudit.queries.ingest import pipeline

    form, jobs = watch.form, watch.jobs or default_jobs()
    advised: list[str] = []
    for files in watch.changes():
        # An archive is passed over by the store, and need not be judged again to be reported on.
        recent = [file for file in files if time.time() - file.modified_ns / 1e9 < _A_DAY]
        unsettled = watch.tell(recent, aloud=form == "table")
        for file in unsettled:
            watch.watcher.look_again(file)
        run = watch.run_of([file for file in files if file not in unsettled])
        run.zone, due = zone, run.files
        if not due:
            continue
        try:
            done = pipeline.ingest(db, run, jobs, intent, False, lambda: None)
        except StoreError as error:
            if "is in use" not in str(error):
                raise
            terminal.notice(f"{db} is in use. The hands will be stored when it is free.")
            for file in due:
                watch.watcher.look_again(file)
            continue
        intent.followed.update(file.full_path for file in due)
        changes, advice = done.changes, _advice(done, db)
        if changes.added or changes.completed or changes.replaced or changes.conflicts:
            if form == "table":
                _say_changes(done, db)
            else:
                _write(run.tally, done, form)
        for words in advice:
            if words not in advised:
                terminal.notice(words)
        advised = advice


def _show(tally: Tally, ingested: Ingested, db: str) -> None:
    for finding in ingested.first_findings:
        terminal.say(*finding_lines(finding), "")
    if tally.verdicts or not ingested.summaries:
        terminal.say(summary(tally.verdicts, tally.files))
        _say_changes(ingested, db)
    if count := ingested.summaries:
        kept = f"{count:,} tournament summar{'y is' if count == 1 else 'ies are'} kept"
        terminal.say(terminal.safe(f"{kept}: see `handaudit tournaments{db_option(db)}`."))
    found = ingested.findings
    if found[ERROR] + found[WARNING] > len(ingested.first_findings):
        what = " and ".join(counted(found[kind], kind) for kind in (ERROR, WARNING) if found[kind])
        terminal.say(terminal.safe(f"{what} in all: see `handaudit findings{db_option(db)}`."))


def _say_changes(ingested: Ingested, db: str) -> None:
    changes = ingested.changes
    counts = {
        "already stored": changes.duplicates,
        "completed": changes.completed,
        "replaced": changes.replaced,
        "in conflict": changes.conflicts,
    }
    others = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    terminal.say(terminal.safe(f"{db}: {changes.added:,} added{others}."))


def _write(tally: Tally, ingested: Ingested, form: str) -> None:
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
        "conflicts": changes.conflicts,
        "summaries": ingested.summaries,
        "held": len(ingested.held),
    }
    serialize.write_row(row, form)


def _advice(ingested: Ingested, db: str) -> list[str]:
    changes, advice = ingested.changes, []
    for source, number in list(changes.kept_out.items())[:_MOST_NAMED]:
        if ingested.journal[number].kind == "removal":
            why = "as it was removed. Name it to bring it back"
        else:
            why = "as it is a text that was replaced. Name it with --replace to make it count"
        advice.append(f"{source} is left out, {why} (entry {number} of the journal).")
    if len(changes.kept_out) > _MOST_NAMED:
        advice.append(f"{counted(len(changes.kept_out) - _MOST_NAMED, 'other file')} left out too.")
    for number in changes.brought_back[:_MOST_NAMED]:
        advice.append(
            f"This undoes entry {number} of the journal: {in_words(ingested.journal[number])}."
        )
    if ingested.stack_changes:
        advice.append(
            f"warning[stack-mismatch] In {counted(len(ingested.stack_changes), 'hand')}, a stack "
            "does not follow from the hand before: "
            f"see `handaudit findings --code stack-mismatch{db_option(db)}`."
        )
    advice += [
        f"{one} is kept: `handaudit ledger` compares it with its game." for one in ingested.ledgers
    ]
    if changes.other_rules:
        advice.append(
            f"{counted(changes.other_rules, 'stored hand')} kept the verdict of other rules. Add "
            "--replace to judge them under these."
        )
    for source in list(changes.other_games)[:_MOST_NAMED]:
        advice.append(
            f"{source} is another game than the one that it gave before, and both count: see "
            f"`handaudit games{db_option(db)}`."
        )
    in_doubt = {file for held in ingested.held for file in held.files}
    misdated = [one for one in changes.misdated.items() if one[0] not in in_doubt]
    for source, (other, day) in misdated[:_MOST_NAMED]:
        advice.append(
            f"{source} is the same game as {other}, and counts once, under {day}. If its own date "
            f"is the right one: handaudit ingest --replace {shell_word(source)}{db_option(db)}"
        )
    if ingested.held:
        advice.append("\n".join(held_lines(ingested.held, db, coloured=False)).rstrip())
    return advice
