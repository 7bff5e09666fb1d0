"""The tables that a site fills in for the line reader, and the hand that their rows add to."""

import re
from collections.abc import Callable
from typing import Final, TypeVar

from handaudit.engine.record.events import Event, Post, PostKind, Verb
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.parsers import limits
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError

SomeEvent = TypeVar("SomeEvent", bound=Event)

NAME: Final = "{name}"
AMOUNT: Final = r"([^\s()]{1,30})"
CARDS: Final = r"\[([^\]]{0,60})\]"
AFTER_SEAT: Final = 8
_LITERAL: Final = re.compile(r"(?:(?:[\w :,'-]|\\[^\w])(?![?*+{]))*")
_MOST_PLAYS: Final = 1 << 16
_LONGEST_PLAY: Final = 80
_MOST_LINES: Final = 1 << 13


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
        self.late_posts: dict[str, int] = {}
        """Blinds that a site prints after the cards, and leaves out of its totals."""
        self.dealt = False
        self.summary_line = 0
        self.summed_up: set[str] = set()
        """The players whose lines in the summary have been read."""
        self.complete = False
        """The line that ends a whole hand has been read."""

    def add(self, event: Event) -> None:
        self.events.append(event)

    def every(self, kind: type[SomeEvent]) -> list[SomeEvent]:
        return [event for event in self.events if isinstance(event, kind)]

    def posts(self, kind: PostKind | None = None) -> list[Post]:
        """The posts of one kind, or all of them."""
        posts = [event for event in self.events if isinstance(event, Post)]
        return [post for post in posts if kind is None or post.kind is kind]

    def seat(self, number: int, name: str, stack: int | None) -> Seat:
        if not 0 <= number <= limits.SEAT_NUMBER:
            raise UnreadLineError(f"There is no seat {number}: the limit is {limits.SEAT_NUMBER}.")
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
        self.pattern = lazy_pattern(
            after if self.name_follows else pattern.replace(NAME, "(?P<name>.+)")
        )


def _has_alternatives(pattern: str) -> bool:
    """Whether it has a `|` outside all brackets."""
    bare = re.sub(r"\\.", "", pattern)
    while (inner := re.sub(r"\([^()]*\)", "", bare)) != bare:
        bare = inner
    return "|" in bare


class _Taken:
    def __init__(self, take: Take, match: re.Match[str], may_name: bool = False) -> None:
        self.take = None if take is ignore else take
        self.match = match
        self.may_name = may_name
        """In another hand the same line may name a seated player, and be another row's."""


class Lines:
    """Rows of a pattern for a whole line, and what to do with its match.

    Names hold spaces, colons and brackets, so `{name}` in a pattern matches only a seated player.
    `shortcut` may take the commonest lines before any pattern is tried, and say that it has.
    """

    def __init__(
        self, *rows: tuple[str, Take], shortcut: Callable[[HandReading, str], bool] | None = None
    ) -> None:
        self.rows = rows
        self._shortcut = shortcut
        every = [_Row(pattern, take) for pattern, take in rows]
        self._whole = [row for row in every if not row.name_follows]
        self._after_name: dict[str, list[_Row]] = {}
        for row in every:
            if row.name_follows:
                self._after_name.setdefault(row.opening, []).append(row)
        self._openings = sorted(self._after_name, reverse=True)
        self._words_before_names = tuple(filter(None, self._openings))
        self._known: dict[str, _Taken | None] = {}
        """Headings and the words around a name repeat from hand to hand."""

    def read(self, hand: HandReading, text: str) -> bool:
        """Whether some row has taken the line."""
        if self._shortcut is not None and self._shortcut(hand, text):
            return True
        taken = self._known.get(text)
        if self._openings and (taken is None or taken.may_name):
            taken = self._with_name(hand, text) or taken
        if taken is None:
            taken = self._without_name(hand, text)
        if taken is not None and taken.take is not None:
            taken.take(hand, taken.match)
        return taken is not None

    def _with_name(self, hand: HandReading, text: str) -> _Taken | None:
        for opening in self._openings:
            if not text.startswith(opening):
                continue
            rest = text[len(opening) :]
            for seat in hand.record.seats:
                if rest.startswith(seat.name):
                    words = rest[len(seat.name) :]
                    key = f"{opening}\n{words}"
                    if key not in self._known:
                        self._remember(key, _first(self._after_name[opening], words))
                    taken = self._known[key]
                    if taken is not None:
                        hand.name = seat.name
                        return taken
        return None

    def _without_name(self, hand: HandReading, text: str) -> _Taken | None:
        names_a_stranger = False
        for row in self._whole:
            match = row.pattern.fullmatch(text) if text.startswith(row.opening) else None
            if match is None:
                continue
            if not row.names:
                may_name = not row.opening or text.startswith(self._words_before_names)
                taken = _Taken(row.take, match, may_name)
                return taken if names_a_stranger else self._remember(text, taken)
            if match["name"] in hand.seats:
                hand.name = match["name"]
                return _Taken(row.take, match)
            names_a_stranger = True
        return None

    def _remember(self, key: str, taken: _Taken | None) -> _Taken | None:
        if len(self._known) >= _MOST_LINES:
            self._known.clear()
        self._known[key] = taken
        return taken


def _first(rows: list[_Row], words: str) -> _Taken | None:
    for row in rows:
        match = row.pattern.fullmatch(words)
        if match is not None:
            return _Taken(row.take, match)
    return None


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
        self.verb = verb if isinstance(verb, Verb) else None
        self.post = verb if isinstance(verb, PostKind) else None
        self.added = added
        self.to = to
        self.by = by
        self.all_in = all_in


class Plays:
    """Rows of a pattern for the words after a name, and the play that they make.

    Nine lines in ten are plays, and their words repeat, so they are remembered.
    """

    def __init__(self, *rows: tuple[str, Callable[[re.Match[str]], Play]]) -> None:
        self.rows = rows
        self._rows = [(lazy_pattern(pattern), make) for pattern, make in rows]
        # Compiled, a look-up here takes about half the time of a call through `lru_cache`.
        self._known: dict[str, Play | None] = {}

    def read(self, words: str) -> Play | None:
        play = self._known.get(words)
        if play is not None or words in self._known:
            return play
        for pattern, make in self._rows:
            match = pattern.fullmatch(words)
            if match is not None:
                play = make(match)
                break
        if len(self._known) >= _MOST_PLAYS:
            self._known.clear()
        if len(words) < _LONGEST_PLAY:
            self._known[words] = play
        return play


def seat_number(text: str) -> int:
    """From a line that starts like `Seat 3: `, and so has a name at `AFTER_SEAT`; otherwise -1."""
    if len(text) < AFTER_SEAT or ord(text[6]) != ord(":") or ord(text[7]) != ord(" "):
        return -1
    if not text.startswith("Seat "):
        return -1
    digit = ord(text[5]) - ord("0")
    return digit if 0 <= digit <= 9 else -1
