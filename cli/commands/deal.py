"""The `deal` command, which keeps a dealer log as the game is played."""

import os
import sys
from contextlib import closing, suppress
from typing import Annotated

from typer import Argument

from handaudit.cli.commands.ingest import ingest
from handaudit.cli.deal.session import DealSession
from handaudit.cli.options.common import DEFAULT_STORE, Db, db_option
from handaudit.cli.output import terminal
from handaudit.cli.output.shell import shell_word
from handaudit.cli.prompt.lines import deal_by_lines
from handaudit.cli.views.table import greeting


def deal(
    file: Annotated[str, Argument(metavar="FILE", help="A dealer log: new, or to carry on.")],
    db: Db = DEFAULT_STORE,
) -> int:
    """Each entry is checked, and is on disk before the next. `?` lists the entries."""
    if file == "-" or (os.path.exists(file) and not os.path.isfile(file)):
        raise terminal.UsageError(f"{file}: `deal` needs a file to write the log in.")
    at_a_terminal, is_new = sys.stdin.isatty() and sys.stdout.isatty(), not os.path.exists(file)
    with closing(DealSession(file)) as session:
        if at_a_terminal:
            from handaudit.cli.prompt.screen import Screen

            Screen(session, greeting(session)).run()
        skipped = 0 if at_a_terminal else deal_by_lines(session)
    if is_new and not session.lines:
        os.remove(file)
    elif at_a_terminal and _has_results(session):
        return _offer_to_store(file, db)
    return 1 if skipped else 0


def _has_results(session: DealSession) -> bool:
    return not session.has_no_hands or any(": cashes out" in line for line in session.lines)


def _offer_to_store(file: str, db: str) -> int:
    terminal.say(terminal.safe(f"The log is in {file}."))
    with suppress(EOFError):
        if input(terminal.safe(f"Store the night in {db}? [y/N] ")).lower().startswith("y"):
            # The file is the truth, whatever was undone since it was last stored.
            return ingest([file], db, replace=True)
    command = f"handaudit ingest {shell_word(file)}{db_option(db)}"
    terminal.say(terminal.safe(f"To store it later: {command}"))
    return 0
