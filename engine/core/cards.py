"""A card is two characters, rank then suit: `As`, `Td`. `??` is a card that nobody saw."""

from typing import Final

Cards = tuple[str, ...]

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
UNKNOWN: Final = "??"
JOKER: Final = "joker"
"""No game has it, so it is only ever seen as a card that fouls the deck."""
FULL_DECK: Final = frozenset(rank + suit for rank in RANKS for suit in SUITS)
SHORT_DECK: Final = frozenset(rank + suit for rank in RANKS[4:] for suit in SUITS)
RANK_OF: Final = {card: RANKS.index(card[0]) for card in FULL_DECK}
LOW_RANK_OF: Final = {card: (rank + 1) % len(RANKS) for card, rank in RANK_OF.items()}
"""With the ace low: 0 for an ace, up to 12 for a king."""
SUIT_OF: Final = {card: SUITS.index(card[1]) for card in FULL_DECK}


def known(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNKNOWN) if UNKNOWN in cards else cards


def spell(cards: Cards) -> str:
    return " ".join(cards)


def starting_hand(cards: Cards) -> str | None:
    """Two hole cards as players class them: `AKs`, `T9o`, `77`."""
    if len(cards) != 2 or UNKNOWN in cards:
        return None
    high, low = cards
    if RANK_OF[high] < RANK_OF[low]:
        high, low = low, high
    if high[0] == low[0]:
        return high[0] * 2
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")


# A card from memory is a rank and one of these. The last two speak of the cards before it.
ANY_SUIT: Final = "?"
SAME_SUIT: Final = "="
OTHER_SUIT: Final = "!"


def lacks_suit(card: str) -> bool:
    return card != UNKNOWN and card[1] not in SUITS and card != JOKER
