"""A jotted hand has no seats: who played is taken from the story, and so is the order.

Each way of seating it is played. Where those that fit differ in their money, no sum is given.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import NOTE, UNREADABLE, Code, Finding
from handaudit.engine.core.wording import listed, quoted
from handaudit.engine.core.words import Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.live_hand import audit_live
from handaudit.engine.floor.places import named_in, renamed
from handaudit.engine.record import events as ev
from handaudit.engine.record.events import FOLD
from handaudit.engine.record.hand_record import HandRecord, Seat, Stakes
from handaudit.engine.record.spoken import HERO, Implied, Loses, PotSoFar
from handaudit.parsers.common.format import unread, unsupported
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar.line import Jot
from handaudit.parsers.formats.dealer_log.jotted import rings, story
from handaudit.parsers.formats.dealer_log.jotted.cast import Cast, Person
from handaudit.parsers.formats.dealer_log.jotted.doubts import (
    require_a_fault_of_order,
    require_a_sure_reading,
)
from handaudit.parsers.formats.dealer_log.jotted.remarks import place_remarks
from handaudit.parsers.formats.dealer_log.jotted.rings import Ring

_OF_STACKS: Final = (Code.OVER_STACK, Code.AMOUNT_MISMATCH)
_IN_TABLES: Final = {"UTG+1": "EP", "UTG+2": "EP", "MP2": "MP", "LJ": "MP", "HJ": "MP"}
"""Tables of statistics have fewer names for the positions than players do."""
_MOST_PLAYERS: Final = 10
_MOST_EVENTS_PLAYED: Final = 3_000
"""In all the ways of seating one hand."""


class Seated(NamedTuple):
    """One way of seating a hand, and how the hand then plays."""

    cast: list[Person]
    ring: Ring
    record: HandRecord
    audit: Audit

    @property
    def misfit(self) -> tuple[bool, int]:
        return self.audit.verdict is UNREADABLE, len(self.audit.errors)

    @property
    def money(self) -> tuple[list[tuple[int, int]], list[int | None]]:
        players = self.audit.players
        sums = sorted((p.paid, p.net or 0) for p in players if p.paid)
        return sums, [player.net for player in players if player.name == HERO]


def seat_the_story(record: HandRecord, jot: Jot) -> None:
    problems = record.problems
    record.conventions = replace(record.conventions, carries_over=False, from_memory=True)
    place_remarks(record, jot)
    if not record.events and not problems.unread and not jot.people:
        jot.is_only_a_heading = not record.number
        problems.unread.append(unread(record.line, "No play is told."))
    if jot.heading.unplayed:
        problems.unsupported = unsupported(record.line, f"`{jot.heading.unplayed}`")
    if problems.unread or problems.unsupported is not None:
        return
    try:
        _seat(record, jot)
    except UnclearError as error:
        problems.unread.append(unread(error.line, str(error)))
    except UnreadLineError as error:
        problems.unread.append(unread(record.line, str(error)))


def _seat(record: HandRecord, jot: Jot) -> None:
    cast = Cast(jot, record.events, record.stakes)
    lacking = story.prepare(record, jot)
    ways = list(_ways(record, jot, cast.people))
    best = min(ways, key=lambda way: way.misfit)
    rivals = [way for way in ways if way.misfit == best.misfit and way.money != best.money]
    if any(best.misfit):
        for ring in _heads_up(record, jot, cast.people):
            other = _played(record, jot, cast.people, ring)
            if other.misfit < best.misfit:
                best, rivals = other, []
    require_a_sure_reading(best.audit, best.ring)
    if jot.claims_a_fault:
        require_a_fault_of_order(best.audit)
    if rivals and best.audit.verdict is not UNREADABLE:
        lacking.append(_what_would_tell(best, rivals))
    if _antes_are_unknown(record, jot) and not _has_a_stated_pot(record):
        lacking.append("how many paid the ante, as `9 handed`")
    record.seats, record.button = best.record.seats, best.record.button
    record.told_positions = _told_positions(best.ring, jot)
    record.events = record.typed = best.record.events
    story.excuse_loose_awards(record, best.audit)
    if lacking or (record.stakes.bomb_pot and not record.stakes.ante):
        story.forget_the_sums(record)
    record.problems.remarks += [
        Finding(Code.UNVERIFIED_AMOUNTS, NOTE, record.line, remark)
        for remark in _remarks(best, lacking)
    ]
    record.read_as = tuple(_read_as(best, jot, are_blinds_known=not rivals))


def _told_positions(ring: Ring, jot: Jot) -> dict[str, str] | None:
    """Those who folded are often left out, so only a whole table gives positions by its seats."""
    has_everyone = len(ring) == jot.heading.players and all(person.line for person in ring)
    if has_everyone or all(person.seat is not None and person.is_listed for person in ring):
        return None
    told = [person for person in ring if person.position not in ("", "SB", "BB")]
    return {person.name: _IN_TABLES.get(person.position, person.position) for person in told}


def _read_as(best: Seated, jot: Jot, are_blinds_known: bool) -> Iterator[Words]:
    if jot.titles:
        yield Words("{quote} is taken as its title.", quoted(", ".join(jot.titles)))
    blinds = {p.name: p.position for p in best.audit.players if p.position in ("SB", "BB")}
    if not are_blinds_known or _has_no_blinds(best.record):
        blinds = {}
    for person in best.ring:
        labels = [label for label in person.labels if label != person.name]
        if person.line and not person.position and person.name in blinds:
            labels.append(blinds[person.name])
        if labels:
            yield Words("{name} is {quote}.", person.name, listed(labels))
        if person.covers and person.stack is None:
            yield Words("{name} covers, and so is given the largest stack.", person.name)


def _remarks(best: Seated, lacking: list[str]) -> list[str]:
    remarks = [f"The sums cannot be checked without {lacking[0]}."] if lacking else []
    gone = {e.player for e in best.audit.written if isinstance(e, Implied) and e.verb is FOLD}
    unseen = [person.name for person in best.ring if not person.line and person.position]
    if unseen := [name for name in unseen if name in gone]:
        remarks.append(f"{listed(unseen)} must have folded.")
    return remarks


def _what_would_tell(best: Seated, rivals: list[Seated]) -> str:
    """Raises UnclearError where the seatings differ in who is who."""
    has_unnamed = any(person.unnamed for person in best.cast)
    for rival in [] if has_unnamed else rivals:
        others = {tuple(person.labels) for person in rival.cast}
        for person in best.cast:
            if tuple(person.labels) not in others:
                cause = f"It is not clear who {person.name} is. Say so, like `Hero (CO)`."
                raise UnclearError(person.line, cause)
    return "who was in the blinds"


def _heads_up(record: HandRecord, jot: Jot, people: list[Person]) -> list[Ring]:
    """Unless it is said, a game of two is taken only where no larger one fits."""
    if _has_no_blinds(record) or jot.heading.players:
        return []
    return rings.may_be_heads_up(people, record.events)


def _has_no_blinds(record: HandRecord) -> bool:
    return record.stakes.bomb_pot or not record.played.has_button or not record.stakes.big_blind


def _antes_are_unknown(record: HandRecord, jot: Jot) -> bool:
    stakes = record.stakes
    is_each = bool(stakes.ante) and not stakes.table_ante_from and not stakes.bomb_pot
    has_a_list = jot.lists_the_table or any(about.who.startswith("Seat ") for about in jot.people)
    return is_each and not jot.heading.players and not has_a_list and record.played.has_button


def _has_a_stated_pot(record: HandRecord) -> bool:
    return any(isinstance(event, PotSoFar) for event in record.events)


def _ways(record: HandRecord, jot: Jot, people: list[Person]) -> Iterator[Seated]:
    played = 0
    for cast, ring in _seatings(record, jot, people):
        if played > _MOST_EVENTS_PLAYED:
            raise UnclearError(record.line, "Too much is left open. Give the players' positions.")
        played += len(record.events)
        yield _played(record, jot, cast, ring)


def _seatings(
    record: HandRecord, jot: Jot, people: list[Person]
) -> Iterator[tuple[list[Person], Ring]]:
    events, stakes = record.events, record.stakes
    if _has_no_blinds(record):
        yield people, rings.ring_without_blinds(people, events, jot.early)
        return
    sizes = [jot.heading.players if stakes.ante and not stakes.table_ante_from else 0]
    if _antes_are_unknown(record, jot) and _has_a_stated_pot(record):
        sizes = list(range(3, _MOST_PLAYERS + 1))
    for cast in rings.casts(people, events):
        is_alone = any({"BTN", "SB"} <= set(person.labels) for person in cast)
        heads_up = len(cast) <= 2 and (jot.heading.players == 2 or is_alone)
        for ring in rings.rings_with_blinds(cast, events, heads_up, bool(stakes.third_blind)):
            for whole in _with_a_button(ring) if stakes.button_ante and not heads_up else [ring]:
                for size in sizes:
                    yield cast, _filled(whole, size, events)


def _with_a_button(ring: Ring) -> list[Ring]:
    """A button who paid the ante and folded may go untold."""
    position, longer = ring[-1].position, [*ring, Person(0, ["BTN"])]
    if position == "BTN":
        return [ring]
    return [longer] if position else [longer, ring]


def _filled(ring: Ring, size: int, events: list[ev.Event]) -> Ring:
    """Those who only paid an ante sit where they would fold first."""
    posters = {event.player for event in events if isinstance(event, ev.Post)}
    at = 3 if len(ring) > 3 and posters & set(ring[2].labels) else 2
    unseen = [Person(0, [f"player {number}"]) for number in range(len(ring) + 1, size + 1)]
    return ring[:at] + unseen + ring[at:]


def _played(record: HandRecord, jot: Jot, cast: list[Person], ring: Ring) -> Seated:
    names = {label.casefold(): person.name for person in ring for label in person.labels}
    record = record.copy()
    record.events = record.typed = [
        renamed(event, names[key]) if (key := named_in(event).casefold()) in names else event
        for event in record.events
    ]
    stacks = _stacks(ring, jot, record.stakes)
    way = _with_stacks(cast, ring, record, stacks)
    if way.audit.net is None and not any(way.misfit) and (result := _stated_result(ring, stacks)):
        record = record.copy()
        record.events = record.typed = [*record.events, result]
        other = _with_stacks(cast, ring, record, stacks)
        return way if any(other.misfit) else other
    # An effective stack is only the shorter one's, so a figure in the play may show another.
    uncounted = {person.name for person in ring if person.stack is None}
    wrong = {error.player for error in way.audit.errors if error.code in _OF_STACKS} & uncounted
    if wrong:
        stacks = {name: None if name in wrong else stack for name, stack in stacks.items()}
        other = _with_stacks(cast, ring, record.copy(), stacks)
        return way if any(other.misfit) else other
    return way


def _stated_result(ring: Ring, stacks: dict[str, int | None]) -> ev.Event | None:
    """`+110` or `up to 152k` says who won, where the cards do not."""
    for person in ring:
        stack = stacks[person.name]
        for stated in person.nets:
            net, last = stated.net, stated.last_stack
            if last is not None and stack is not None and not last.in_big_blinds:
                net = last.amount - stack
            if net is not None and net > 0:
                return ev.Award(stated.line, person.name, None)
            if net is not None and net < 0:
                return Loses(stated.line, person.name)
    return None


def _stacks(ring: Ring, jot: Jot, stakes: Stakes) -> dict[str, int | None]:
    """One who covers the others can lose no more than the largest of their stacks."""
    effective = None
    if jot.heading.effective is not None:
        effective = jot.heading.effective.chips(stakes.third_blind or stakes.big_blind)
    largest = max([effective or 0, *(person.stack or 0 for person in ring)])
    # The ante comes out of the stack, and they cover what is left too.
    covering = largest + (stakes.ante or 0) if largest else None
    stacks = {person.name: person.stack for person in ring}
    for person in ring:
        if person.stack is None:
            stacks[person.name] = covering if person.covers else effective
    return stacks


def _with_stacks(
    cast: list[Person], ring: Ring, record: HandRecord, stacks: dict[str, int | None]
) -> Seated:
    record.seats = [
        Seat(record.line, at, person.name, stacks[person.name], key=person.name.casefold())
        for at, person in enumerate(ring, 1)
    ]
    record.button = len(ring)
    return Seated(cast, ring, record, audit_live(record, record.rules))
