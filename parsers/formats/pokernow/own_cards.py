"""A log says "Your hand is", but not who "you" are. That is told from the cards that are shown."""

from collections import Counter

from handaudit.engine.record.events import Dealt, Holding, OwnCards
from handaudit.engine.record.hand_record import HandRecord


def add_own_cards(hands: list[tuple[HandRecord, OwnCards]]) -> None:
    owner = _owner(hands)
    for record, own in hands:
        names = [seat.name for seat in record.seats if seat.key == owner]
        record.owner = names[0] if names else None
        names = names or [shown.player for shown in _shown(record) if {*shown.cards} & {*own.cards}]
        record.events.insert(0, Dealt(own.line, names[0], own.cards) if names else own)


def _shown(record: HandRecord) -> list[Holding]:
    return [event for event in record.events if isinstance(event, Holding)]


def _owner(hands: list[tuple[HandRecord, OwnCards]]) -> str | None:
    """The one player who is seen to show those cards, and never others."""
    agree: Counter[str] = Counter()
    differ: set[str] = set()
    for record, own in hands:
        keys = {seat.name: seat.key for seat in record.seats}
        for shown in _shown(record):
            if len(shown.cards) == len(own.cards) and shown.player in keys:
                if set(shown.cards) == set(own.cards):
                    agree[keys[shown.player]] += 1
                else:
                    differ.add(keys[shown.player])
    if len(agree) == 1 and (differ.isdisjoint(agree) or agree.total() > 2):
        return next(iter(agree))
    return None
