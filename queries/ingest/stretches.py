"""Judging a site's stored hands again, many to a chunk, which costs much less than one to each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError
from handaudit.parsers.pipeline.chunks import audit_chunk, in_runs
from handaudit.queries.ingest.batches import Parcel, parcel_of
from handaudit.queries.store.stored_hands import StoredHand

_WIDEST_GAP: Final = 100


class Stretch:
    """Hands that came one after another in a file. It starts as the chunk of the first alone."""

    def __init__(self, chunk: Chunk, first: StoredHand) -> None:
        self._chunk = chunk
        self._texts = {first.line: first.text}
        self._origin = _origin_of(first)
        self._next_line = _line_after(first)

    def __len__(self) -> int:
        return len(self._texts)

    def take(self, hand: StoredHand) -> bool:
        """Add the hand, if it follows on."""
        if self._origin is None or _origin_of(hand) != self._origin:
            return False
        if not 0 <= hand.line - self._next_line <= _WIDEST_GAP:
            return False
        self._texts[hand.line], self._next_line = hand.text, _line_after(hand)
        return True

    def audits(self) -> Iterator[tuple[int, Chunk, Audit]]:
        """Each hand that this version still finds whole, after its place in the stretch."""
        left = {line: place for place, line in enumerate(self._texts)}
        if len(left) > 1:
            together = replace(self._chunk, text="".join(self._lines()))
            with suppress(FileError):
                for audit in audit_chunk(together):
                    record = audit.record
                    if record.line in left and record.text == self._texts[record.line]:
                        yield left.pop(record.line), together, audit
        # Any that did not come out of the joined text as it went in is read alone.
        for line, place in left.items():
            chunk = self._chunk
            if place:
                chunk = replace(chunk, text=f"{self._texts[line]}\n", line=line)
            alone = next(audit_chunk(chunk), None)
            if alone is not None and alone.record.text.rstrip() == chunk.text.rstrip():
                yield place, chunk, alone

    def _lines(self) -> Iterator[str]:
        """Blank lines keep each hand on the line where it was."""
        reached = self._chunk.line
        for line, text in self._texts.items():
            yield "\n" * (line - reached) + text
            reached = line + text.count("\n")
        yield "\n"


def _origin_of(hand: StoredHand) -> object:
    """Hands may share a chunk if they have the same one. A hand that ended its file has none."""
    if hand.open_ended or not hand.last_line_whole:
        return None
    return hand.format, hand.source, hand.path, hand.zone, hand.rules_chosen and hand.rules_id


def _line_after(hand: StoredHand) -> int:
    return hand.line + hand.text.count("\n") + 1


def audit_stretches(stretches: list[Stretch]) -> tuple[Parcel, list[int]]:
    """A worker's task. The list has each hand's place among all those that were given."""
    places: list[int] = []

    def audits() -> Iterator[tuple[Chunk, Audit]]:
        start = 0
        for stretch in stretches:
            for place, chunk, audit in stretch.audits():
                places.append(start + place)
                yield chunk, audit
            start += len(stretch)

    return parcel_of(in_runs(audits())), places
