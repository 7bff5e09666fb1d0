"""What the user has said of the texts, as the journal has it."""

from itertools import product

from handaudit.queries.identity.parts import LogPart
from handaudit.queries.store.journal import Entry, Kind


class Answers:
    """Of two answers about the same parts, the later holds."""

    def __init__(self, entries: list[Entry]) -> None:
        self._said: dict[tuple[int, int], Kind] = {}
        self.played_as: dict[int, str] = {}
        """By game: `cash` or `tournament`."""
        for entry in entries:
            if entry.kind is Kind.PLAYED_AS:
                self.played_as.update(
                    dict.fromkeys(entry.details["games"], entry.details["played_as"])
                )
                continue
            ours, theirs = entry.details.get("parts", [[], []])
            if entry.kind is Kind.REPLACEMENT:
                self._hand_down(theirs, ours)
            for one, other in product(ours, theirs):
                self._said[one, other] = entry.kind
                self._said[other, one] = Kind.SAME if entry.kind is Kind.REPLACEMENT else entry.kind

    def _hand_down(self, replaced: list[int], heirs: list[int]) -> None:
        """A game that was told from another still is, once its text has been corrected."""
        for (one, other), kind in list(self._said.items()):
            for heir in heirs if one in replaced and kind is Kind.DIFFERENT else []:
                self._said[heir, other] = self._said[other, heir] = kind

    def are_different(self, one: LogPart, other: LogPart) -> bool:
        return self._about(one, other) is Kind.DIFFERENT

    def are_one_game(self, one: LogPart, other: LogPart) -> bool:
        return self._about(one, other) in (Kind.SAME, Kind.REPLACEMENT)

    def overrules(self, one: LogPart, other: LogPart) -> bool:
        """Whether the first is right wherever the two differ."""
        return self._about(one, other) is Kind.REPLACEMENT

    def _about(self, one: LogPart, other: LogPart) -> Kind | None:
        return self._said.get((one.log.part_id, other.log.part_id))
