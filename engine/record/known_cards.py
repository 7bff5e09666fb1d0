"""Why a player's cards are known. Those that are known for being shown are no fair sample."""

from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.record.events import Dealt
from handaudit.engine.record.hand_record import OWNER, HandRecord

OWN: Final = "own"
"""They saved the log, which has their cards whatever they do."""
DEALT: Final = "dealt"
"""The log gives the cards with the deal."""
SHOWN: Final = "shown"


def known_from_the_deal(record: HandRecord) -> dict[str, str]:
    """By name. Any other cards that are known were shown."""
    habits, owner = record.conventions, record.owner
    known: dict[str, str] = {}
    for event in record.events:
        if isinstance(event, Dealt) and len(event.cards) > 1 and event.cards[0] != UNKNOWN:
            known[event.player] = DEALT
    if habits.shown_as_dealt:
        return {owner: OWN} if owner is not None and owner in known else {}
    if owner is None and habits.own_cards_only and len(known) == 1:
        owner = next(iter(known))
    elif owner is None and habits.names_hidden:
        owner = next((seat.name for seat in record.seats if seat.key == OWNER), None)
    if owner is not None and owner in known:
        known[owner] = OWN
    return known
