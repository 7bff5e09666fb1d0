"""Entries from a pipe or a file. One that is refused is reported and skipped."""

import sys

from handaudit.cli.deal.session import DealSession
from handaudit.cli.output import terminal
from handaudit.cli.prompt import words
from handaudit.cli.views import table


def deal_by_lines(session: DealSession) -> int:
    """Deal every entry, and give the number that were left out."""
    skipped, pending, told = 0, False, table.last_result(session)
    terminal.say(*map(terminal.safe, [*table.greeting(session), table.question(session)]))
    for number, entry in enumerate(iter(_next_entry, ""), 1):
        entry = entry.lstrip("\ufeff").strip()
        if entry.lower() in words.QUIT:
            break
        if page := words.page_for(session, entry):
            terminal.say(*page)
            continue
        reply = words.answer(session, entry)
        if not reply.taken:
            terminal.notice(f"line {number}: {entry}: {' '.join(table.remarks(session, reply))}")
            skipped, pending = skipped + 1, bool(reply.ways)
            continue
        if pending and entry.lower().startswith(("!", "floor")):
            # The entry that was just refused is in the log after all.
            skipped -= 1
        pending = False
        result = table.last_result(session)
        news = [*reply.sentences, *(result if result != told else []), table.question(session)]
        terminal.say(*map(terminal.safe, news if entry else []))
        told = result
    return skipped


def _next_entry() -> str:
    """A program at the other end of the pipe waits for the question before it answers."""
    terminal.flush()
    return sys.stdin.readline()
