"""Entries from a pipe or a file. One that is refused is reported and skipped."""

import sys

from handaudit.cli.deal.session import DealSession
from handaudit.cli.output import terminal
from handaudit.cli.prompt import words
from handaudit.cli.views import table


def deal_by_lines(book: DealSession) -> int:
    """Gives the number of entries that were left out."""
    skipped, pending, told = 0, False, table.last_result(book)
    terminal.say(terminal.safe(table.question(book)))
    for number, entry in enumerate(iter(_next_entry, ""), 1):
        entry = entry.lstrip("\ufeff").strip()
        if entry.lower() in words.QUIT:
            break
        if entry.lower() in (*words.LEDGER, *words.HELP):
            terminal.say(
                *words.HELP_LINES if entry.lower() in words.HELP else words.ledger_lines(book)
            )
            continue
        reply = words.answer(book, entry)
        if not reply.taken:
            terminal.notice(f"line {number}: {entry}: {' '.join(table.remarks(book, reply))}")
            skipped, pending = skipped + 1, bool(reply.ways)
            continue
        skipped, pending = skipped - (pending and entry.lower().startswith(("!", "floor"))), False
        result = table.last_result(book)
        news = [*reply.sentences, *(result if result != told else []), table.question(book)]
        terminal.say(*map(terminal.safe, news if entry else []))
        told = result
    return skipped


def _next_entry() -> str:
    """A program at the other end of the pipe waits for the question before it answers."""
    sys.stdout.flush()
    return sys.stdin.readline()
