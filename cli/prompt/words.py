"""The words that `deal` knows beside those of a log."""

import os
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Final

from handaudit.cli.deal.growing_log import hand_starts
from handaudit.cli.deal.session import DealSession, Reply
from handaudit.cli.output.terminal import safe
from handaudit.cli.views.doubts import question
from handaudit.cli.views.ledger import book_lines
from handaudit.cli.views.table import tournament_lines
from handaudit.parsers.pipeline.runs import Run
from handaudit.queries.analysis.filters import Filters

_UNDO: Final = ("undo", "u")
_LEDGER: Final = ("ledger", "l")
_RECENT: Final = ("hands", "h")
_RECENT_HANDS: Final = 10
_HELP: Final = ("help", "?")
QUIT: Final = ("quit", "q", "exit")
_HELP_LINES: Final = """\
For whoever is due
  f  x  c        fold or decline, check, call
  b 10   r 6     bet 10, raise to 6; in fixed-limit, b or r alone
  a  p           all-in, the pot
  f f r6 c       several in a row
Cards
  Js 8d 3c       the street that is due or, at the showdown, the hand asked for
  m              a muck at the showdown
Any line of a dealer log, which Tab completes
  Ben raises to 9            Ann puts in chip 25        floor: Cy is dead
  Dee buys in 100            Ann tips 1                 rake 2
  Dee sits out               Ann cashes out             run it twice
  fluffer                    blinds 2/5                 note TEXT
  tournament Cup             entry 20+2 for 1000        level 50/100
And
  fix hand 3: Ann raises to 21     put one line right, and all that followed
  gap            hands were missed;  h  shows the last ten that were not
  Cy wins 10 from Ann, 20 from Ben     a hand of which only the result is known
  !              record an illegal entry as having happened, with its ruling
  u  or Ctrl-Z   undo, as often as you like
  l  or Ctrl-L   the ledger and who pays whom, or how a tournament stands
  q  or Ctrl-D   leave; `deal` carries on from here next time""".split("\n")


def answer(session: DealSession, entry: str) -> Reply:
    return session.undo() if entry.strip().lower() in _UNDO else session.enter(entry)


def page_for(session: DealSession, entry: str) -> list[str]:
    """What the entry asks to see. There is nothing if it is any other entry."""
    word = entry.strip().lower()
    if word in _HELP:
        return _HELP_LINES
    if word in _RECENT:
        return _recent_lines(session)
    return ledger_lines(session) if word in _LEDGER else []


def _recent_lines(session: DealSession) -> list[str]:
    """The last hands as they are written, the latest first."""
    lines = session.lines
    starts = hand_starts(lines)[-_RECENT_HANDS:]
    hands = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    shown = [line for hand in reversed(hands) for line in [*filter(None, hand), ""]]
    return [safe(line) for line in shown] or ["No hand is written yet."]


def ledger_lines(session: DealSession) -> list[str]:
    tournament = session.status.tournament
    if tournament is not None and not tournament.is_over():
        return tournament_lines(tournament, session.status.hand)
    return _book_lines(session)


def _book_lines(session: DealSession) -> list[str]:
    """The ledger comes from a store of its own, so that it is what `ledger` will give."""
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.books.ledger import ledger
    from handaudit.queries.ingest.changes import Intent
    from handaudit.queries.ingest.pipeline import in_memory

    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, Path(session.path).name)
        log.write_text("".join(f"{line}\n" for line in session.whole_hands()), encoding="utf-8")
        # A log that has no hands or counts yet is passed over without a word.
        run = Run([str(log)], None, lambda _: None)
        run.folder = os.path.dirname(os.path.abspath(session.path))
        with in_memory(run, 1, Intent(), lambda: None) as (store, _):
            found = ledger(Scope(store, Filters(last=True)), corrected=False)
    lines = [safe(held.cause or question(held)) for held in found.held]
    lines += [line for book in found.books for line in book_lines(book, corrected=False)]
    return [line.replace(folder + os.sep, "") for line in lines] or ["No hand is over yet."]
