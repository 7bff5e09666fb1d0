"""A stretch is the hands that one log has for one table and date. Which are the same game?"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from enum import IntEnum
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.input.discovery import STDIN
from handaudit.queries.ingest.marks import actions_of, begins_the_play, book_of, play_of

_SAME_MOMENT: Final = timedelta(minutes=1)
_LONGEST_BREAK: Final = timedelta(hours=24)
# Fewer hands than this could be alike by chance.
_TELLING: Final = 3


@dataclass(eq=False)
class Log:
    """A whole text that a file gave, and that still stands."""

    path: str
    source: str
    document_id: str
    format: str
    given: int
    """Its place in the order in which the logs came."""
    replaces: bool
    rules: HouseRules | None
    zone: str
    marks: set[str]
    withdrawn: set[str] = field(default_factory=set)
    """The books for which a later text of the file stands."""
    played_as: str | None = None

    @property
    def rank(self) -> int:
        """Where logs differ, the least counts: the last `--replace`, and else the first to come."""
        return -self.given if self.replaces else self.given


class Telling:
    """One hand, as one stretch has it."""

    def __init__(self, stretch: "Stretch", audit: Audit, key: str) -> None:
        self.stretch = stretch
        self.audit = audit
        self.record = audit.record
        self.key = key
        self.play = play_of(audit)
        self.sha256 = fingerprint(audit.record.text)
        number = audit.record.number or ""
        self.number = int(number) if number.isdecimal() else None

    @property
    def is_last(self) -> bool:
        return self is self.stretch.hands[-1]

    @property
    def clock(self) -> datetime | None:
        """A dealer log that gives no times has every hand at midnight."""
        started = self.record.started
        return started if started and (self.record.began or started.time() != time()) else None


class Stretch:
    def __init__(self, log: Log, chunk: Chunk, book: str, audits: list[Audit]) -> None:
        self.log = log
        self.chunk = chunk
        self.book = book
        self.siblings: set[str] = set()
        """All the books of its log."""
        self.hands: list[Telling] = []
        self.repeats = 0
        """How many hands were pasted into it a second time."""
        seen: dict[str, list[Audit]] = {}
        for place, audit in enumerate(audits):
            key = (audit.record.number or f"#{place}").casefold() + "|void" * audit.record.void
            earlier = seen.setdefault(key, [])
            if any(_same_lines(audit, other) for other in earlier):
                self.repeats += 1
                continue
            self.hands.append(Telling(self, audit, key + "'" * len(earlier)))
            earlier.append(audit)
        self.people = {seat.key for audit in audits for seat in audit.record.seats}
        self.clocks = [clock for hand in self.hands if (clock := hand.clock) is not None]
        self.numbers = [hand.number for hand in self.hands if hand.number is not None]
        self.site_clock = audits[0].record.began is not None
        self.dated = audits[0].record.site == "live" and audits[0].record.day is not None

    def by_key(self) -> dict[str, Telling]:
        return {hand.key: hand for hand in self.hands}


def stretches_of(log: Log, chunk: Chunk, audits: list[Audit]) -> list[Stretch]:
    books: dict[str, list[Audit]] = {}
    for audit in audits:
        books.setdefault(book_of(audit.record), []).append(audit)
    stretches = [Stretch(log, chunk, book, some) for book, some in books.items()]
    for stretch in stretches:
        stretch.siblings = set(books)
    return stretches


def _same_lines(one: Audit, other: Audit) -> bool:
    """From the first line of each hand to the last of its play."""
    lines = [
        [
            text.strip()
            for line, text in record.numbered_lines()
            if record.place(record.line) <= record.place(line) <= record.place(record.last_line())
        ]
        for record in (one.record, other.record)
    ]
    return lines[0] == lines[1]


class Kinship(IntEnum):
    SAME_HANDS = 0
    SAME_GAME = 1
    """They have no hand in common."""
    UNRELATED = 2
    OTHER_GAME = 3


def same_file(one: Stretch, other: Stretch) -> bool:
    return one.log.path == other.log.path != STDIN


def kinship(one: Stretch, other: Stretch) -> Kinship:
    if one.log.format != other.log.format:
        return Kinship.UNRELATED
    if one.book != other.book:
        moved = one.book not in other.siblings and other.book not in one.siblings
        corrected = moved and same_file(one, other) and retold(one, other)
        return Kinship.SAME_HANDS if corrected else Kinship.UNRELATED
    theirs = other.by_key()
    pairs = [(hand, theirs[hand.key]) for hand in one.hands if hand.key in theirs]
    pairs = [pair for pair in pairs if pair[0].record.number or not one.site_clock]
    strangers = bool(one.people and other.people and not one.people & other.people)
    if not pairs:
        return _apart(one, other, strangers)
    same = not strangers and _tell_of_one_game(one, other, pairs)
    return Kinship.SAME_HANDS if same else Kinship.OTHER_GAME


def _apart(one: Stretch, other: Stretch, strangers: bool) -> Kinship:
    """They have no number in common."""
    first, second = sorted((one, other), key=lambda stretch: stretch.numbers[:1])
    if one.site_clock or other.site_clock:
        if strangers or not first.clocks or not second.clocks:
            return Kinship.UNRELATED
        follows = timedelta() <= second.clocks[0] - first.clocks[-1] < _LONGEST_BREAK
        return Kinship.SAME_GAME if follows else Kinship.UNRELATED
    if runs_on(first.hands[-1], second.hands[0]) and _stacks_carry(first, second):
        return Kinship.SAME_GAME
    if retold(one, other):
        return Kinship.SAME_HANDS
    return Kinship.SAME_GAME if one.dated else Kinship.UNRELATED


def _tell_of_one_game(one: Stretch, other: Stretch, pairs: list[tuple[Telling, Telling]]) -> bool:
    clocks = [(a.clock, b.clock) for a, b in pairs if a.clock and b.clock]
    if one.site_clock and clocks:
        return any(_at_one_table(a, b) for a, b in pairs)
    alike = [a.play == b.play or leads_to(a, b) or leads_to(b, a) for a, b in pairs]
    mostly_alike = 2 * sum(alike) > len(pairs)
    if not one.dated:
        told_again = retold(one, other) and min(len(one.hands), len(other.hands)) >= _TELLING
        return all(alike) or told_again or (same_file(one, other) and one.log.format != "pokernow")
    if clocks and not mostly_alike:
        if max(one.clocks) < min(other.clocks) or max(other.clocks) < min(one.clocks):
            return False
    shared = 2 * len(one.people & other.people) > min(len(one.people), len(other.people))
    return shared or same_file(one, other) or not one.people or not other.people or _misnamed(pairs)


def _at_one_table(one: Telling, other: Telling) -> bool:
    """A tournament's tables start together, so the moment alone does not tell."""
    ours, theirs = ({seat.key for seat in hand.record.seats} for hand in (one, other))
    same_people = not ours or not theirs or 2 * len(ours & theirs) > min(len(ours), len(theirs))
    if one.clock is None or other.clock is None:
        return False
    return same_people and abs(one.clock - other.clock) <= _SAME_MOMENT


def _misnamed(pairs: list[tuple[Telling, Telling]]) -> bool:
    """Whether most of the hands differ only in who is said to have played them."""
    plays = [[(actions_of(hand.audit), hand.audit.boards) for hand in pair] for pair in pairs]
    return 2 * sum(one == other for one, other in plays) > len(pairs)


def retold(one: Stretch, other: Stretch) -> bool:
    """Whether most hands of the shorter are in the longer, down to the stacks."""
    plays = [Counter(hand.play for hand in stretch.hands) for stretch in (one, other)]
    shared, sizes = (plays[0] & plays[1]).total(), sorted(count.total() for count in plays)
    return 2 * shared > sizes[0] and (shared > 1 or sizes[1] == 1)


def runs_on(last: Telling, first: Telling) -> bool:
    return last.number is not None and first.number == last.number + 1


def _stacks_carry(first: Stretch, second: Stretch) -> bool:
    left = {p.seat.key: (p.seat.stack or 0) + (p.net or 0) for p in first.hands[-1].audit.players}
    return any(left.get(seat.key, -1) == seat.stack for seat in second.hands[0].record.seats)


def leads_to(part: Telling, whole: Telling) -> bool:
    """Whether the first is the second, cut short by the end of its file."""
    if not part.is_last or part.sha256 == whole.sha256:
        return False
    if whole.record.text.startswith(part.record.text):
        return not _last_line_corrected(part, whole)
    if part.audit.finished and part.audit.awards_logged >= whole.audit.awards_logged:
        return False
    seats = [{(seat.key, seat.stack) for seat in hand.record.seats} for hand in (part, whole)]
    return seats[0] <= seats[1] and begins_the_play(part.audit, whole.audit)


def _last_line_corrected(part: Telling, whole: Telling) -> bool:
    """`wins 2` may be `wins 20` cut short, or put right."""
    rest = whole.record.text[len(part.record.text) :]
    if part.record.site != "live" or not rest.partition("\n")[0].strip():
        return False
    nothing_follows = whole.is_last and "\n" not in rest.strip()
    return part.stretch.chunk.text.endswith("\n") or (nothing_follows and not part.audit.errors)
