"""The ways in which the people of a jotted hand could have sat, the likeliest first."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Final

from handaudit.engine.floor.places import named_in
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import VILLAIN, Around, Gesture, WholeBoard, YetToAct
from handaudit.parsers.formats.dealer_log.jotted.cast import Person

Ring = list[Person]
"""The players from the left of the button round to it."""

_BEFORE_THE_FLOP: Final = "UTG UTG+1 UTG+2 EP MP MP2 LJ HJ CO BTN SB BB".split()
_BUTTON: Final = _BEFORE_THE_FLOP.index("BTN")
_UNSEEN: Final = {"SB": "the small blind", "BB": "the big blind", "BTN": "the button"}
_MOST_CASTS: Final = 24
_MOST_RINGS: Final = 30


class Actors:
    """Who acts in a hand, in the order of their first actions."""

    def __init__(self, people: list[Person], events: list[ev.Event]) -> None:
        by_label = {label.casefold(): person for person in people for label in person.labels}
        self.early: list[Person] = []
        """Those who act before the flop."""
        self.late: list[Person] = []
        """Those who act or are paid after it, whether or not they acted before."""
        self.everyone_calls = False
        after_the_flop = False
        for event in events:
            after_the_flop = after_the_flop or isinstance(event, (ev.Board, WholeBoard))
            person = by_label.get(named_in(event).casefold())
            is_a_blind = isinstance(event, ev.Post) and event.kind is not ev.STRADDLE
            if isinstance(event, Around) and event.verb is ev.CALL and not after_the_flop:
                self.everyone_calls = True
            if person is None or is_a_blind or isinstance(event, ev.Dealt):
                continue
            acts = isinstance(event, (ev.Action, ev.Post, Gesture, Around, YetToAct))
            those = self.early if acts and not after_the_flop else self.late
            if person not in those:
                those.append(person)

    def in_order(self, people: list[Person]) -> list[Person]:
        return list(dict.fromkeys([*self.early, *self.late, *people]))


def casts(people: list[Person], events: list[ev.Event]) -> Iterator[list[Person]]:
    """Whoever is first heard of after the flop may be one who called before it, by another name."""
    actors = Actors(people, events)
    unheard = [person for person in people if person not in actors.early and actors.early]
    options = [_may_also_be(person, actors) for person in unheard]
    for chosen in islice(product(*options), _MOST_CASTS):
        cast = list(people)
        for person, other in zip(unheard, chosen, strict=True):
            if other is not None and other in cast:
                cast[cast.index(other)] = other.joined_with(person)
                cast.remove(person)
            elif other is not None:
                break
        else:
            yield cast


def _may_also_be(person: Person, actors: Actors) -> list[Person | None]:
    """The likeliest first. None stands for being nobody else."""
    others: list[Person | None] = [one for one in actors.early if person.may_be(one)]
    is_seated = person.position or person.seat is not None or actors.everyone_calls
    if is_seated:
        return [None, *others] if person in actors.late else [None]
    if person.labels == [VILLAIN] and person not in actors.late and others:
        # Only one who played against the teller is called so.
        return others
    return [*others, None]


def ring_without_blinds(people: list[Person], events: list[ev.Event], early: list[str]) -> Ring:
    """A story that starts on a later street, a bomb pot and stud all go by the order of play."""
    actors = Actors(people, events)
    order = actors.in_order(people)
    out_of_turn = [person for person in order if set(early[:1]) & set(person.labels)]
    if out_of_turn and not all(person.position for person in order):
        # Whoever acted out of turn sits behind those who are first heard of after them.
        passed = [Person(0, ["the player passed over"])] if order[-1] is out_of_turn[0] else []
        order = [*(one for one in order if one is not out_of_turn[0]), *passed, out_of_turn[0]]
    for name in ("the other player", "another player")[: max(0, 2 - len(order))]:
        order.append(Person(0, [name]))
    placed = sorted((p for p in order if p.position), key=lambda p: _after_the_flop(p.position))
    ring = [placed.pop(0) if person.position else person for person in order]
    return sorted(ring, key=lambda p: {"SB": 0, "BB": 1, "BTN": 3}.get(p.position, 2))


def _after_the_flop(position: str) -> int:
    return (_BEFORE_THE_FLOP.index(position) + 2) % len(_BEFORE_THE_FLOP)


def rings_with_blinds(
    people: list[Person], events: list[ev.Event], heads_up: bool, third_blind: bool
) -> list[Ring]:
    if (listed := _by_seat_numbers(people)) is not None:
        return [listed]
    actors = Actors(people, events)
    order = actors.in_order(people)
    if heads_up:
        return _heads_up(order)
    if third_blind and not any(person.position == "UTG" for person in order):
        order.insert(0, Person(0, ["UTG"]))
    unplaced: list[Person | None] = [p for p in reversed(order) if not p.position]
    holders = {person.position: person for person in order}
    smalls, bigs = ([holders[at]] if at in holders else [None, *unplaced] for at in ("SB", "BB"))
    pairs = [(small, big) for small in smalls for big in bigs if small is None or small is not big]
    rings = [_ring(order, small, big) for small, big in pairs]
    in_turn = [ring for ring in rings if _fits_the_first_round(ring, actors.early)]
    return (in_turn or rings)[:_MOST_RINGS]


def may_be_heads_up(people: list[Person], events: list[ev.Event]) -> list[Ring]:
    positions = {person.position for person in people}
    if len(people) > 2 or not positions <= {"", "SB", "BB", "BTN"} or {"SB", "BTN"} <= positions:
        return []
    return _heads_up(Actors(people, events).in_order(people))


def _heads_up(order: list[Person]) -> list[Ring]:
    order = order if len(order) > 1 else [*order, Person(0, ["the other player"])]
    is_swapped = order[0].position == "BB" or order[1].position in ("SB", "BTN")
    return [order if is_swapped else order[::-1]]


def _by_seat_numbers(people: list[Person]) -> Ring | None:
    """A list of seats is the whole table, and needs only the button or a blind."""
    if len(people) < 2 or any(person.seat is None or not person.is_listed for person in people):
        return None
    order = sorted(people, key=lambda person: person.seat or 0)
    heads_up = len(order) == 2 and {person.position for person in order} != {"BTN", "BB"}
    behind_the_button = {"SB": 0, "BB": 1, "BTN": 0} if heads_up else {"SB": 1, "BB": 2, "BTN": 0}
    for at, person in enumerate(order):
        if person.position in behind_the_button:
            first = (at - behind_the_button[person.position] + 1) % len(order)
            ring = order[first:] + order[:first]
            places = dict(zip(("SB", "BB"), ring, strict=False)) | {"BTN": ring[-1]}
            fits = all(places.get(one.position, one) is one for one in ring) or heads_up
            return ring if fits and (len(ring) > 2 or heads_up) else None
    return None


def _ring(order: list[Person], small: Person | None, big: Person | None) -> Ring:
    """One with no position sits just after whoever acted before them."""
    places: dict[Person, tuple[int, int]] = {}
    last = (-1, 0)
    for person in order:
        if person is small or person is big:
            continue
        if person.position:
            last = (_BEFORE_THE_FLOP.index(person.position), 0)
        else:
            last = (min(last[0], _BUTTON - 1), len(places) + 1)
        places[person] = last
    by_position = any(person.position and len(person.labels) == 1 for person in order)

    def unseen(position: str) -> Person:
        return Person(0, [position if by_position else _UNSEEN[position]])

    field = sorted(places, key=lambda person: places[person]) or [unseen("BTN")]
    return [small or unseen("SB"), big or unseen("BB"), *field]


def _fits_the_first_round(ring: Ring, early: list[Person]) -> bool:
    turns = [*ring[2:], *ring[:2]]
    places = [turns.index(person) for person in early]
    return places == sorted(places)
