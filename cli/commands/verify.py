"""`verify`: checking the store against its own texts."""

from dataclasses import replace
from typing import Final

from handaudit.cli.commands._store import say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Jobs
from handaudit.cli.options.filters import filtered
from handaudit.cli.output import serialize, terminal
from handaudit.cli.views.findings import hands_and_nights
from handaudit.engine.core.wording import counted
from handaudit.parsers.pipeline.pool import default_jobs
from handaudit.queries.analysis.filters import Filters

_MOST_SHOWN: Final = 20


@filtered()
def verify(
    filters: Filters, db: Db = DEFAULT_STORE, form: Format = "table", jobs: Jobs = None
) -> int:
    """With --date or --last, the digest is that night's. Exits with 1 if anything differs."""
    from handaudit.queries.books.games import counted_nights
    from handaudit.queries.ingest import verification

    narrowed = replace(filters, aliases=None, zone=None) != Filters()
    with scope_of(db, filters) as scope:
        result = verification.verify(scope.store, narrowed, jobs or default_jobs())
        if not result.hands and not result.problems:
            say_nothing_found(scope)
            return 2
        nights = counted_nights(scope.store, in_scope=True)
    problems = result.problems
    row = {
        "hands": result.hands - nights,
        "sound": not problems,
        "digest": None if problems else result.digest,
    }
    if form != "table":
        serialize.write_row(row if form == "csv" else row | {"problems": problems}, form)
    elif problems:
        for one in problems[:_MOST_SHOWN]:
            which = "" if one["id"] is None else f"id:{one['id']}: "
            terminal.say(terminal.wrapped(f"{which}{one['problem']}.", "  ", ""))
        terminal.say(f"{counted(len(problems), 'problem')} found, so there is no digest.")
    else:
        sound = "each text matches its hash, and the tables match the texts"
        terminal.say(
            f"{hands_and_nights(result.hands, nights)}: {sound}.", f"Digest {result.digest}"
        )
    if result.unchecked:
        terminal.notice(
            f"Of {counted(result.unchecked, 'hand')}, only the texts were checked, until "
            "`handaudit reaudit` judges them again."
        )
    return 1 if problems else 0
