"""Completing names and words."""

from collections.abc import Iterator
from typing import Final

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from handaudit.cli.deal.session import DealSession
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS, VERBS

_FIRST_WORDS: Final = (
    *("undo", "fix hand", "gap", "hands", "ledger", "help", "quit"),
    *("floor:", "note", "drop", "chop", "exposed", "board"),
    *("folds around", "checks through", "all call", "run it twice", *TABLE_WORDS, *HAND_WORDS),
)
_RULINGS: Final = ("back to", "takes back", "is dead", "void", "stands")


class LogCompleter(Completer):
    """A completer of the players' names and the words of a dealer log."""

    def __init__(self, session: DealSession) -> None:
        self._session = session

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.rpartition("; ")[2]
        names = [place.name for place in self._session.status.glance.table.places]
        starts = [0, *(at + 1 for at, letter in enumerate(text) if letter == " ")]
        later = (*VERBS, *(_RULINGS if text.startswith("floor") else ()))
        for start in starts:
            typed = text[start:].casefold()
            known = [*names, *(later if start else (*_FIRST_WORDS, *VERBS))]
            found = [word for word in dict.fromkeys(known) if word.casefold().startswith(typed)]
            if found:
                yield from (Completion(f"{word} ", -len(text[start:])) for word in found)
                return
