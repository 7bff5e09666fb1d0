"""Those who sat down without saying where. Until they play a hand, their seat is only a guess."""

from typing import Final

from handaudit.engine.core.findings import UNREADABLE, WARNING, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.record.events import Action
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.engine.table.stacks import Seating
from handaudit.engine.table.trials import audit_one

_LEAST_TO_HAVE_AN_ORDER: Final = 3


def in_guessed_seats(seating: Seating, record: HandRecord) -> list[Seat]:
    return [
        seat for seat in record.seats if seat.dealt_in and seating.seated[seat.key].seat_guessed
    ]


def fits_other_seats(record: HandRecord, rules: HouseRules, guessed: list[Seat]) -> bool:
    """Whether the hand is legal if they sat in the order of play, and the others stay put."""
    playing = sorted([seat for seat in record.seats if seat.dealt_in], key=lambda s: s.number)
    turns = [event.player for event in record.events if isinstance(event, Action)]
    turns += [seat.name for seat in playing]
    ring = sorted(playing, key=lambda seat: turns.index(seat.name))
    if len(ring) < _LEAST_TO_HAVE_AN_ORDER or _is_clockwise(ring):
        return False
    if not _is_clockwise([seat for seat in ring if seat not in guessed]):
        return False
    reseated = record.copy()
    reseated.seats = [
        Seat(seat.line, number, seat.name, seat.stack, True, seat.key)
        for number, seat in enumerate(ring, 1)
    ]
    stated = [number for number, seat in enumerate(ring, 1) if seat.number == record.button]
    for button in stated or range(1, len(ring) + 1):
        reseated.button = button
        audit = audit_one(reseated.copy(), rules)
        if not audit.errors and audit.verdict is not UNREADABLE:
            return True
    return False


def _is_clockwise(ring: list[Seat]) -> bool:
    """Going once round the table, the numbers go down only once."""
    return len([at for at, seat in enumerate(ring) if seat.number < ring[at - 1].number]) <= 1


def where_did_they_sit(record: HandRecord, guessed: list[Seat]) -> Finding:
    message = Words(
        "The log gives no seat for {names}, and the play does not go round in the order in which "
        "the players sat down. Give every seat, as in `NAME buys in 100 seat 3`.",
        [seat.name for seat in guessed],
    )
    return Finding(Code.UNREAD_LINE, WARNING, record.line, message)
