"""A joker in a hand or on the board, which can have no rank."""

from handaudit.engine.core.cards import JOKER, UNKNOWN
from handaudit.engine.record.events import Event, Exposed
from handaudit.engine.record.vague_cards import cards_in, with_cards


def has_a_joker(event: Event) -> bool:
    return JOKER in cards_in(event)


def without_the_joker(event: Event) -> list[Event]:
    """It is set aside for the judge of the deck, and its place has a card that is not known."""
    cards = tuple(UNKNOWN if card == JOKER else card for card in cards_in(event))
    return [with_cards(event, cards), Exposed(event.line, (JOKER,))]
