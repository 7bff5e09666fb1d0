"""The hands of hold'em whose every hole card is logged."""

import numpy as np

from handaudit.queries.integrity.evidence import Array
from handaudit.queries.store.store import Store


class FaceUp:
    """Each table has a row for a hand, and its players in the order of their first actions."""

    def __init__(self, store: Store) -> None:
        rows = store.arrays("integrity.face_up_seats")
        self.places, firsts, hand = np.unique(rows["place"], return_index=True, return_inverse=True)
        self.ids = rows["hand_id"][firsts]
        shape = len(firsts), int(rows["turn"].max(initial=1)) + 1

        def table(column: str, empty: int) -> Array:
            values = np.full(shape, empty, dtype=rows[column].dtype)
            values[hand, rows["turn"]] = rows[column]
            return values

        self.cards = np.stack([table("one", -1), table("other", -1)], axis=2).astype(np.int64)
        self.people = table("person_id", 0)
        self.saw_flop = table("saw_flop", False)
        self.at_the_river = table("at_the_river", False)
        self.acts = table("acts", False)
        self.plays = table("plays", False)
        self.raises = table("raised", False)
        self.spots = table("spot", 0)
        self._pooled = table("pooled", False)

    def one_a_person(self, chosen: Array, hands: Array) -> Array:
        """Keep the chosen seats of these hands, with only the first of any hidden players."""
        hidden = chosen & self._pooled[hands]
        kept: Array = chosen & ~(hidden & (hidden.cumsum(axis=1) > 1))
        return kept
