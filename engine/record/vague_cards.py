"""Events whose cards are told from memory, with a rank and no suit."""

from handaudit.engine.core.cards import UNKNOWN, Cards, lacks_suit
from handaudit.engine.record.events import Board, BoardRecap, Dealt, Event, Holding, Muck, Show
from handaudit.engine.record.statements import in_place_of


def cards_in(event: Event) -> Cards:
    return event.cards if isinstance(event, (Holding, Board, BoardRecap)) else ()


def with_cards(event: Event, cards: Cards) -> Event:
    if isinstance(event, Board):
        return in_place_of(event, Board(event.line, event.street, cards, event.board))
    if isinstance(event, BoardRecap):
        return in_place_of(event, BoardRecap(event.line, cards, event.board))
    assert isinstance(event, Holding)
    kind = next((kind for kind in (Dealt, Show, Muck) if isinstance(event, kind)), Holding)
    made: Event = kind(event.line, event.player, cards)
    return in_place_of(event, made)


def is_vague(event: Event) -> bool:
    if isinstance(event, Board) and any(lacks_suit(card) for card in event.earlier):
        return True
    return any(lacks_suit(card) for card in cards_in(event))


def face_down(event: Event) -> Event:
    if not is_vague(event):
        return event
    return with_cards(event, tuple(UNKNOWN if lacks_suit(c) else c for c in cards_in(event)))
