"""Which copy of each of a game's hands counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise, permutations
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.names import plain_name
from handaudit.engine.table.joined_logs import LogJoin, join_books
from handaudit.parsers.common.originals import site_of
from handaudit.parsers.formats.dealer_log.dates import is_past_midnight
from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.comparison import compare, starts_again
from handaudit.queries.identity.hands import HandCopy, agree, is_cut_short
from handaudit.queries.identity.parts import LogPart, clock_of
from handaudit.queries.store.statuses import CONFLICT, COPY, COUNTED, REPLACED, Status

_DAY: Final = timedelta(days=1)


@dataclass(eq=False)
class Placed:
    """A copy of a hand, with its place in the game and what becomes of it."""

    part: LogPart
    hand: HandCopy
    status: Status = COPY
    place: int = 0
    rival: "Placed | None" = None
    """The copy that counts, if this one differs from it."""
    joined: Audit | None = None
    """Its audit among the other logs of its tournament."""

    @property
    def audit(self) -> Audit:
        return self.joined or self.hand.audit


def place_hands(
    parts: list[LogPart], answers: Answers, set_aside: Sequence[LogPart] = ()
) -> list[Placed]:
    """Every copy of every hand of one game. `parts` are in the order in which they came.

    An original that is `set_aside` still says who the players of its conversion are."""
    hands = _copies_of_each_hand(parts)
    counted = []
    for place, copies in enumerate(hands):
        counted.append(_choose(copies, parts, answers))
        for copy in copies:
            copy.place = place
    disputed = {copy.place for copies in hands for copy in copies if copy.rival}
    _name_the_players(counted, set_aside)
    _make_one_game(counted, disputed)
    return [copy for copies in hands for copy in copies]


def _copies_of_each_hand(parts: list[LogPart]) -> list[list[Placed]]:
    """In the order of play, which has nothing to do with the order of the files."""
    pairs = permutations(parts, 2)
    restarted = {part: first.numbers[-1] for first, part in pairs if starts_again(first, part)}
    reading = sorted(
        parts,
        key=lambda part: (
            part in restarted,
            part.numbers[0],
            -len(part.hands),
            part.chunk.document_id or "",
            part.log.path,
        ),
    )
    hands: list[tuple[int, list[Placed]]] = []
    found: dict[HandCopy, tuple[int, list[Placed]]] = {}
    for at, part in enumerate(reading):
        for earlier in reading[:at]:
            for theirs, ours in compare(earlier, part).pairs:
                found.setdefault(ours, found[theirs])
        shifts = (found[hand][0] - n for (n, _), hand in part.hands.items() if hand in found)
        shift = next(shifts, restarted.get(part, 0))
        begun = part.numbers[0] - 1
        if part.stray_end is not None and not any(begun in other.numbers for other in parts):
            hands.append((begun, [Placed(part, part.stray_end)]))
        for (number, _), hand in part.hands.items():
            if hand not in found:
                found[hand] = number + shift, []
                hands.append(found[hand])
            found[hand][1].append(Placed(part, hand))
    if all(part.numbers == sorted(part.numbers) for part in parts):
        hands.sort(key=lambda numbered: numbered[0])
    return [copies for _, copies in hands]


def _choose(copies: list[Placed], parts: list[LogPart], answers: Answers) -> Placed:
    """Where copies differ, the first to come counts until the user says otherwise."""

    def is_overruled(copy: Placed) -> bool:
        return any(answers.overrules(other.part, copy.part) for other in copies)

    whole = [c for c in copies if not any(is_cut_short(c.hand, other.hand) for other in copies)]
    whole = whole or copies
    first = min(whole, key=lambda copy: (is_overruled(copy), parts.index(copy.part)))
    alike = [copy for copy in whole if agree(copy.hand, first.hand)]
    counted = min(alike, key=lambda copy: _lacks(copy.hand, first.hand))
    counted.status = COUNTED
    shown = [counted]
    for copy in whole:
        if copy not in alike:
            copy.rival = counted
            if not any(
                c.hand.sha256 == copy.hand.sha256 or agree(c.hand, copy.hand) for c in shown
            ):
                copy.status = REPLACED if is_overruled(copy) else CONFLICT
                shown.append(copy)
    return counted


def _lacks(hand: HandCopy, first: HandCopy) -> tuple[bool, bool, bool, bool, int]:
    """An original is fuller than its conversion, and a log with buy-ins than one without.

    A copy under another date or table does not change the game's."""
    record = hand.record
    moved = hand.is_typed and (record.day, record.table) != (first.record.day, first.record.table)
    no_buy_ins = not record.conventions.carries_over
    return hand.is_converted, no_buy_ins, moved and first.is_typed, hand.is_last, -len(record.after)


def _name_the_players(counted: list[Placed], set_aside: Sequence[LogPart]) -> None:
    """A conversion has only their names, where the original has their ids at its site."""
    conversions = [copy.hand for copy in counted if copy.hand.is_converted]
    hands = [hand for part in set_aside for hand in part.hands.values()]
    hands += [copy.hand for copy in counted]
    originals = [hand.record for hand in hands if not hand.is_converted]
    keys = {plain_name(seat.name): seat.key for record in originals for seat in record.seats}
    for hand in conversions if originals else []:
        hand.record.site = site_of(originals[-1])
        for seat in [*hand.record.seats, *(player.seat for player in hand.audit.players)]:
            seat.key = keys.get(plain_name(seat.name), seat.key)


def _make_one_game(counted: list[Placed], disputed: set[int]) -> None:
    """Hands from several texts get one set of books and times."""
    originals = [copy.hand.record for copy in counted if not copy.hand.is_converted]
    began = min((record.began for record in originals if record.began), default=None)
    for record in [copy.hand.record for copy in counted if copy.hand.record.began]:
        record.began = began or record.began
    if not any(record.conventions.carries_over for record in originals):
        return
    tables: dict[str | None, list[Placed]] = {}
    for copy in counted:
        record = copy.hand.record
        is_one_of_many = record.tournament is not None and copy.hand.is_typed
        tables.setdefault(record.table if is_one_of_many else None, []).append(copy)
    for copies in tables.values():
        if all(copy.part is copies[0].part for copy in copies) and not copies[0].part.repeats:
            continue
        joins = {
            place: join
            for place, (before, copy) in enumerate(pairwise(copies), 1)
            if (join := _log_join(before, copy, disputed)) is not None
        }
        join_books([copy.hand.audit for copy in copies], joins)


def _log_join(before: Placed, copy: Placed, disputed: set[int]) -> LogJoin | None:
    """None where the hand follows from the one before as it did in its own text."""
    last, number = before.hand.record.number, copy.hand.record.number
    has_books = all(one.hand.record.conventions.carries_over for one in (before, copy))
    if not has_books or (copy.part is not before.part and before.place in disputed):
        return LogJoin(last, runs_on=False, gap=False)
    if copy.part is before.part or copy.hand not in (copy.part.first, copy.part.stray_end):
        return None
    _run_the_clock_on(before.hand, copy.part)
    step = int(number) - int(last) if last and number and (last + number).isdecimal() else 0
    return LogJoin(last, runs_on=step == 1 or starts_again(before.part, copy.part), gap=step > 1)


def _run_the_clock_on(before: HandCopy, part: LogPart) -> None:
    """The second file of a night may begin after midnight, under the same date."""
    last, first = clock_of(before), clock_of(part.first)
    if part.first.is_typed and last and first and is_past_midnight(last, first):
        for hand in part.hands.values() if last - first < _DAY else []:
            hand.record.started = hand.record.started and hand.record.started + _DAY
