"""The tables that a site fills in for the line reader, and the hand that their rows add to."""

import re
from collections.abc import Callable
from typing import Final

from handaudit.engine.record.events import Event, PostKind, Verb
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.parsers import limits
from handaudit.parsers.errors import UnreadLineError

NAME: Final = "{name}"
AMOUNT: Final = r"([^\s()]{1,30})"
CARDS: Final = r"\[([^\]]{0,60})\]"
_LITERAL: Final = re.compile(r"(?:(?:[\w :,'-]|\\[^\w])(?![?*+{]))*")
_MOST_PLAYS: Final = 1 << 16


class HandReading:
    """A hand while its lines are read. `line` and `name` are those of the line in hand."""

    def __init__(self, record: HandRecord) -> None:
        self.record = record
        self.events = record.events
        self.line = record.line
        self.name = ""
        self.seats: dict[str, Seat] = {}
        self.by_number: dict[int, str] = {}
        self.away: list[Seat] = []
        """They are not dealt in, unless they take part."""
        self.dealt = False
        self.complete = False
        """The line that ends a whole hand has been read."""

    def add(self, *events: Event) -> None:
        self.events.extend(events)

    def seat(self, number: int, name: str, stack: int | None) -> Seat:
        if name in self.seats or number in self.by_number:
            raise UnreadLineError(f"Seat {number}, or its player, is listed twice.")
        seat = Seat(self.line, number, name, stack)
        self.record.seats.append(seat)
        if len(self.record.seats) <= limits.SEATS:
            self.seats[name] = seat
            self.by_number[number] = name
        return seat


Take = Callable[[HandReading, re.Match[str]], None]


def ignore(hand: HandReading, match: re.Match[str]) -> None:
    """For a line that is known to say nothing of the play."""


class _Row:
    def __init__(self, pattern: str, take: Take) -> None:
        self.take = take
        before, name, after = pattern.partition(NAME)
        literal = _LITERAL.match(before)
        opening = "" if literal is None or _has_alternatives(before) else literal[0]
        self.opening = re.sub(r"\\(.)", r"\1", opening)
        """What every line of its kind starts with, which is quicker to test than the pattern."""
        self.name_follows = bool(name) and opening == before
        self.names = bool(name)
        self.pattern = re.compile(
            after if self.name_follows else pattern.replace(NAME, "(?P<name>.+)")
        )


def _has_alternatives(pattern: str) -> bool:
    """Whether it has a `|` outside all brackets."""
    bare = re.sub(r"\\.", "", pattern)
    while (inner := re.sub(r"\([^()]*\)", "", bare)) != bare:
        bare = inner
    return "|" in bare


class Lines:
    """Rows of a pattern for a whole line, and what to do with its match.

    Names hold spaces, colons and brackets, so `{name}` in a pattern matches only a seated player.
    """

    def __init__(self, *rows: tuple[str, Take]) -> None:
        self.rows = rows
        self._rows = [_Row(pattern, take) for pattern, take in rows]

    def read(self, hand: HandReading, text: str) -> bool:
        """Whether some row has taken the line."""
        names: list[str] = []
        names_at = -1
        for row in self._rows:
            if not text.startswith(row.opening):
                continue
            if not row.name_follows:
                match = row.pattern.fullmatch(text)
                if match is not None and (not row.names or match["name"] in hand.seats):
                    hand.name = match["name"] if row.names else ""
                    row.take(hand, match)
                    return True
                continue
            if names_at != len(row.opening):
                names_at = len(row.opening)
                rest = text[names_at:]
                names = [name for name in hand.seats if rest.startswith(name)]
            for name in names:
                match = row.pattern.fullmatch(text, names_at + len(name))
                if match is not None:
                    hand.name = name
                    row.take(hand, match)
                    return True
        return False


class Play:
    """An action or a post, as the words after a player's name give it."""

    def __init__(
        self,
        verb: Verb | PostKind,
        added: int | None = None,
        to: int | None = None,
        by: int | None = None,
        all_in: bool = False,
    ) -> None:
        self.verb = verb
        self.added = added
        self.to = to
        self.by = by
        self.all_in = all_in


class Plays:
    """Rows of a pattern for the words after a name, and the play that they make.

    Nine lines in ten are plays, and their words repeat, so they are remembered.
    """

    def __init__(self, *rows: tuple[str, Callable[[re.Match[str]], Play]]) -> None:
        self._rows = [(re.compile(pattern), make) for pattern, make in rows]
        # Compiled, a look-up here takes about half the time of a call through `lru_cache`.
        self._known: dict[str, Play] = {}

    def read(self, words: str) -> Play | None:
        play = self._known.get(words)
        if play is not None:
            return play
        for pattern, make in self._rows:
            match = pattern.fullmatch(words)
            if match is not None:
                if len(self._known) >= _MOST_PLAYS:
                    self._known.clear()
                play = self._known[words] = make(match)
                return play
        return None
