"""Cards from memory, which have a rank and no suit. Suits matter only through a flush."""

# Not compiled: few hands need it.

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Final

from handaudit.engine.core.cards import OTHER_SUIT, SAME_SUIT, SUITS, UNKNOWN, lacks_suit
from handaudit.engine.record.events import Board, Event, Holding
from handaudit.engine.record.vague_cards import cards_in, is_vague, with_cards

MOST_OPEN: Final = 14
"""Of more cards without suits than this, the flushes are not worked out."""
_MOST_TRIES: Final = 400


@dataclass(eq=False)
class Slot:
    """One card of the hand, however often it is told. The board's have no owner."""

    owner: str
    rank: str
    suit: str
    """It is empty if the suit is not given."""
    same_as: list["Slot"] = field(default_factory=list)
    other_than: list["Slot"] = field(default_factory=list)


Deal = dict[Slot, str]
"""A suit for every slot."""


class Suits:
    """The cards of a hand from memory, and the ways in which they could be given suits."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self.slots: list[Slot] = []
        self._told: dict[Event, list[Slot | None]] = {}
        for event in events:
            if cards_in(event):
                self._tell(event)
        self.open = [slot for slot in self.slots if not slot.suit]

    def _tell(self, event: Event) -> None:
        owner = event.player if isinstance(event, Holding) else ""
        known = [] if isinstance(event, Board) else [s for s in self.slots if s.owner == owner]
        told: list[Slot | None] = []
        for card in cards_in(event):
            if card == UNKNOWN:
                told.append(None)
                continue
            slot = self._slot_for(card, owner, [slot for slot in known if slot not in told])
            for earlier in filter(None, told):
                if card[1] == SAME_SUIT:
                    slot.same_as.append(earlier)
                    earlier.same_as.append(slot)
                elif card[1] == OTHER_SUIT:
                    slot.other_than.append(earlier)
                    earlier.other_than.append(slot)
            told.append(slot)
        self._told[event] = told

    def _slot_for(self, card: str, owner: str, known: list[Slot]) -> Slot:
        """A card that was told before keeps its slot, and may now get its suit."""
        suit = "" if lacks_suit(card) else card[1]
        same_rank = [slot for slot in known if slot.rank == card[0]]
        alike = [slot for slot in same_rank if slot.suit == suit]
        alike = alike or [slot for slot in same_rank if not suit or not slot.suit]
        if not alike:
            self.slots.append(Slot(owner, card[0], suit))
            return self.slots[-1]
        alike[0].suit = alike[0].suit or suit
        return alike[0]

    def events(self, deal: Deal) -> list[Event]:
        return [
            with_cards(event, tuple(s.rank + deal[s] if s else UNKNOWN for s in self._told[event]))
            if is_vague(event)
            else event
            for event in self._events
        ]

    def deal(self, flush: str = "", suited: tuple[Slot, ...] = ()) -> Deal | None:
        """A deal, if there is one, in which these open slots and no others have this suit."""
        deal = {slot: slot.suit for slot in self.slots if slot.suit}
        tries = [_MOST_TRIES]

        def fill(rest: list[Slot]) -> set[Slot]:
            """Give each slot a suit, or else return some that cannot all have one."""
            tries[0] -= 1
            if not rest or tries[0] < 0:
                return set(rest)
            slot = rest[0]
            stuck = {slot}
            used = Counter(suit for other, suit in deal.items() if other.owner in ("", slot.owner))
            others = sorted(SUITS.replace(flush, "") if flush else SUITS, key=used.__getitem__)
            for suit in [flush] if slot in suited else others:
                if _fits(deal, slot, suit):
                    deal[slot] = suit
                    stuck_later = fill(rest[1:])
                    if not stuck_later:
                        return set()
                    del deal[slot]
                    if not any(_constrains(slot, other) for other in stuck_later):
                        # Another suit here would not help, and would use up the tries.
                        return stuck_later
                    stuck |= stuck_later
            return stuck

        order = sorted(self.open, key=lambda slot: (slot not in suited, bool(slot.owner)))
        return None if fill(order) else deal

    def flushes(self, players: list[str]) -> Iterator[tuple[str, Deal]]:
        """Every way in which the board could have three or more of a suit, with these hands."""
        board = [slot for slot in self.open if not slot.owner]
        held = [slot for slot in self.open if slot.owner in players]
        given = {slot.suit for slot in self.slots}
        for suit in [s for s in SUITS if s in given] + [s for s in SUITS if s not in given][:1]:
            out = sum(not slot.owner and slot.suit == suit for slot in self.slots)
            for common in _subsets(board, 3 - out):
                for own in _subsets(held, 0):
                    ranks = [slot.rank for slot in common + own]
                    if len(set(ranks)) == len(ranks) and (deal := self.deal(suit, common + own)):
                        yield suit if suit in given else "", deal


def _subsets(slots: list[Slot], least: int) -> Iterator[tuple[Slot, ...]]:
    for size in range(max(least, 0), len(slots) + 1):
        yield from combinations(slots, size)


def _constrains(slot: Slot, other: Slot) -> bool:
    return slot.rank == other.rank or other in slot.same_as or other in slot.other_than


def _fits(deal: Deal, slot: Slot, suit: str) -> bool:
    if any(other.rank == slot.rank and taken == suit for other, taken in deal.items()):
        return False
    same = all(deal.get(other, suit) == suit for other in slot.same_as)
    return same and all(deal.get(other) != suit for other in slot.other_than)
