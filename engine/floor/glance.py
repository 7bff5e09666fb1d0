"""A hand in play as its dealer sees it: every seat, and what is needed next."""

# Not compiled: it serves only what is shown to people.

from handaudit.engine.audit import Audit, Glance, Need, Place, Snapshot
from handaudit.engine.floor.interpreter import Interpreter
from handaudit.engine.floor.progress import is_over
from handaudit.engine.judging.snapshot import glance_of
from handaudit.engine.record.hand_record import Seat
from handaudit.engine.record.spoken import RunAgain


def glance_at(audit: Audit) -> Glance:
    if not audit.players:
        need = Need.NOTHING if is_over(audit) else Need.PLAYERS
        return Glance(need, _with_every_seat(audit, Snapshot("", 0, 0, [], [])))
    glance = audit.glance or _played_again(audit)
    if _awaits_another_run(audit, glance):
        glance = glance._replace(need=Need.STREET, players=(), choices=None)
    elif is_over(audit) and (audit.awards_logged or audit.record.void or not glance.cards_to_come):
        glance = glance._replace(need=Need.NOTHING, players=(), choices=None)
    elif glance.need is Need.SHOW:
        glance = glance._replace(players=_yet_to_show(audit, glance))
    return glance._replace(table=_with_every_seat(audit, glance.table))


def _played_again(audit: Audit) -> Glance:
    hand = Interpreter.of(audit).hand
    hand.open_next_round(0)
    return glance_of(hand.dealer)


def _awaits_another_run(audit: Audit, glance: Glance) -> bool:
    if not any(isinstance(event, RunAgain) for event in audit.record.typed or []):
        return False
    contested = sum(place.live for place in glance.table.places) > 1
    one_whole_board = len(glance.table.boards) < 2 and not glance.cards_to_come
    return glance.all_in and contested and one_whole_board


def _yet_to_show(audit: Audit, glance: Glance) -> tuple[str, ...]:
    places = glance.table.places
    if audit.finished:
        hidden = {name for pot in audit.pots for name in pot.unseen}
    else:
        hidden = {place.name for place in places if not place.shown}
    waiting = tuple(name for name in glance.players if name in hidden)
    return waiting or tuple(place.name for place in places if place.name in glance.players)


def _with_every_seat(audit: Audit, table: Snapshot) -> Snapshot:
    """The places are in the order of the seats, with those who are not dealt in."""
    playing = {place.name: place for place in table.places}
    places = [playing.get(seat.name) or _away(audit, seat) for seat in audit.record.seats]
    return Snapshot(table.street, table.pot, table.price, table.boards, places)


def _away(audit: Audit, seat: Seat) -> Place:
    place = Place(seat.number, seat.name, seat.stack)
    if seat.name == audit.record.fluffer:
        place.away = "fluffer"
    elif seat.stack == 0:
        place.away = "no chips"
    elif not seat.dealt_in:
        place.away = "sitting out"
    return place
