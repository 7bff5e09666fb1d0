"""`reaudit`: judging the stored hands again."""

from typing import Annotated, Final

from typer import Option

from handaudit.cli.options.common import (
    DEFAULT_STORE,
    Db,
    Format,
    Jobs,
    Rules,
    Zone,
    chosen_rules,
    chosen_zone,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.progress import ProgressBar
from handaudit.cli.output.tables import Numeral, table
from handaudit.cli.views.findings import hands_and_nights
from handaudit.engine.core.wording import counted
from handaudit.parsers.pipeline.pool import default_jobs

_COLUMNS: Final = ("id", "hand", "source", "line", "was", "verdict")


def reaudit(
    db: Db = DEFAULT_STORE,
    rules: Rules = None,
    own_rules: Annotated[
        bool, Option("--own-rules", help="Go back to the rules that each log names or implies.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Say what would change, and change nothing.")
    ] = False,
    form: Format = "table",
    jobs: Jobs = None,
    tz: Zone = None,
) -> int:
    """Lists the hands whose verdicts change. Without --rules, each keeps the rules it had."""
    from handaudit.queries.books.games import standing_nights
    from handaudit.queries.ingest import reaudit as pipeline
    from handaudit.queries.store.connection import open_store

    if rules is not None and own_rules:
        raise terminal.UsageError("Give --rules or --own-rules, but not both.")
    chosen, zone = chosen_rules(rules), chosen_zone(tz)
    with open_store(db, write=not dry_run) as store, ProgressBar("Auditing") as bar:
        rejudging = pipeline.Rejudging(store, chosen, own_rules, tz and zone)
        result = pipeline.reaudit(
            rejudging,
            not dry_run,
            jobs or default_jobs(),
            lambda so_far: bar.show(so_far.hands, so_far.total, counted(so_far.hands, "hand")),
        )
        judged = hands_and_nights(result.hands, min(standing_nights(store), result.hands))
    changed = result.changed
    totals = (
        f"{judged} judged again: {counted(len(changed), 'verdict')} "
        f"{'would change' if dry_run else 'changed'}."
    )
    if form != "table":
        serialize.write_rows(_COLUMNS, changed, form)
        terminal.notice(totals)
    else:
        rows = [
            [Numeral(c["id"]), c["hand"], c["was"], c["verdict"], f"{c['source']}:{c['line']}"]
            for c in changed
        ]
        terminal.say(*(table(["id", "hand", "was", "now", "source"], rows) if rows else []), totals)
    if result.restored:
        terminal.notice(f"{counted(result.restored, 'hand')} had been taken for copies of others.")
    if result.doubled:
        terminal.notice(f"{counted(result.doubled, 'hand')} had been counted twice.")
    for refusal in rejudging.altered:
        terminal.error(terminal.safe(str(refusal)))
    if result.hands < result.total and not rejudging.altered:
        lost = counted(result.total - result.hands, "hand")
        terminal.notice(f"{lost} could not be found again in the stored text, and stand as before.")
    return 2 if rejudging.altered else 0
