"""Converting many hands: each is written alone, in any process, and the pieces are then joined."""

from collections.abc import Iterator
from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import VALID, VOID
from handaudit.engine.core.wording import Word
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.pipeline.chunks import audit_chunk
from handaudit.parsers.pipeline.conversion import Attempt, Converter, Draft
from handaudit.parsers.pipeline.tasks import Audits


class Outcome(Word):
    """What has become of a hand that was to be written."""

    WRITTEN = "written"
    COUNTS = "counts"
    VOID = "void"
    REFUSED = "refused"


class Piece(NamedTuple):
    """One hand's part of the new file."""

    source: str
    line: int
    number: str | None
    outcome: Outcome
    text: str = ""
    """For a hand that is refused, this says why."""

    @classmethod
    def of(cls, source: str, audit: Audit, outcome: Outcome, text: str = "") -> "Piece":
        return cls(source, audit.record.line, audit.record.number, outcome, text)


class Conversion(NamedTuple):
    """What the user has asked for."""

    target: str
    zone: str
    invalid_too: bool


class Drafted(NamedTuple):
    """A piece that is not yet in the file, with the chunk from which it can be made again."""

    chunk: Chunk
    piece: Piece
    draft: Draft | None = None


class Pieces:
    """Makes the pieces of one file, from traced audits."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._converter = Converter(conversion.target, conversion.zone)
        self._chunk: Chunk | None = None
        self._audits: dict[int, Audit] = {}

    def draft(self, chunk: Chunk, audit: Audit) -> Drafted:
        return next(self.drafts([(chunk, audit)]))

    def drafts(self, audits: Audits) -> Iterator[Drafted]:
        attempts = (Attempt(chunk, audit, self._is_wanted(audit)) for chunk, audit in audits)
        return map(self._drafted, self._converter.draft(attempts))

    def _is_wanted(self, audit: Audit) -> bool:
        if audit.verdict in (VALID, VOID):
            return audit.verdict == VALID
        return audit.record.counts_only or (self._conversion.invalid_too and bool(audit.players))

    def _drafted(self, attempt: Attempt) -> Drafted:
        chunk, audit = attempt.chunk, attempt.audit
        if audit.verdict == VOID:
            return Drafted(chunk, Piece.of(chunk.source, audit, Outcome.VOID))
        if not self._is_wanted(audit):
            hint = "; --include-invalid converts it as it is" if audit.players else ""
            why = f"it is {audit.verdict}{hint}"
        elif attempt.lack is not None:
            why = f"{self._conversion.target} cannot express {attempt.lack}"
        else:
            outcome = Outcome.COUNTS if audit.record.counts_only else Outcome.WRITTEN
            return Drafted(chunk, Piece.of(chunk.source, audit, outcome), attempt.draft)
        return Drafted(chunk, Piece.of(chunk.source, audit, Outcome.REFUSED, why))

    def append(self, drafted: Drafted) -> Piece:
        """A worker cannot know that an earlier hand has the same number, so this checks it."""
        if drafted.draft is not None and not self._converter.fits(drafted.draft):
            drafted = self.draft(drafted.chunk, self._audit_again(drafted))
        if drafted.draft is None:
            return drafted.piece
        return drafted.piece._replace(text=self._converter.append(drafted.draft))

    def _audit_again(self, drafted: Drafted) -> Audit:
        if drafted.chunk is not self._chunk:
            self._chunk = drafted.chunk
            audits = audit_chunk(drafted.chunk, lambda _: True)
            self._audits = {audit.record.line: audit for audit in audits}
        return self._audits[drafted.piece.line]


def draft_each(conversion: Conversion, audits: Audits) -> list[Drafted]:
    """This is a worker's task."""
    return list(Pieces(conversion).drafts(audits))
