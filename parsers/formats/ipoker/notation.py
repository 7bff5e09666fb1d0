"""Cards as iPoker writes them."""

from functools import lru_cache

from handaudit.engine.core.cards import Cards
from handaudit.parsers.common.locales import local_card


@lru_cache(maxsize=1 << 14)
def suit_first_cards(text: str) -> Cards:
    """`H10 SA`, and `X` for one that is not seen."""
    return tuple([local_card(word[1:] + word[0]) for word in text.replace(",", " ").split()])
