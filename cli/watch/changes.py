"""What is new in a file that has been read again: a hand that is whole, or a fault."""

from decimal import Decimal
from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    NOTE,
    PASSING,
    UNREADABLE,
    UNSETTLED,
    Code,
    Finding,
    Verdict,
)
from handaudit.engine.floor.progress import has_begun, is_being_paid, is_over, sure_errors
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint


class HandSighting(NamedTuple):
    """A hand as one reading found it."""

    path: str
    identity: str
    text: str
    whole: bool
    faults: list[Finding]
    verdict: Verdict
    net: dict[str, Decimal] | None
    last: bool
    doubtful: bool
    """It may be half written, and can be trusted only once its file is quiet."""


def sighting_of(chunk: Chunk, audit: Audit) -> HandSighting:
    record, typed = audit.record, chunk.format == "dealer-log"
    faults = [f for f in audit.findings if f.severity is not NOTE and f.code is not Code.TRUNCATED]
    whole, doubtful = True, False
    if record.open_ended:
        if typed:
            whole = is_over(audit) and not is_being_paid(audit)
        else:
            whole = audit.finished or audit.verdict in PASSING
        # Players who have only bought in may be waiting for their first hand.
        whole = whole and not record.cut and audit.verdict is not UNSETTLED
        sure = sure_errors(audit)
        faults = [fault for fault in faults if fault in sure or fault not in audit.errors]
        if typed and not has_begun(audit):
            faults = [fault for fault in faults if fault in record.problems.unread]
        half_a_line = not chunk.text.endswith("\n") and bool(faults or not whole)
        # Nothing marks the end of a hand in PHH.
        doubtful = half_a_line or (not typed and not whole) or chunk.format == "phh"
        whole = whole or (not typed and audit.verdict is UNREADABLE)
    # PokerNow's newest rows come first, so any hand of a download may be cut.
    if record.places is not None and (faults or audit.verdict not in PASSING):
        doubtful = True
    return HandSighting(
        chunk.full_source,
        record.identity,
        record.text,
        whole,
        faults,
        audit.verdict,
        audit.net,
        record.open_ended,
        doubtful,
    )


class _Told(NamedTuple):
    faults: set[tuple[Code, str]]
    verdict: Verdict
    net: dict[str, Decimal] | None
    digest: str
    so_far: str
    """The text of a last hand, which may only grow."""


class News:
    """What has been told of each hand, so that nothing is told twice.

    Nothing is forgotten when a file shrinks, as an editor may empty one to write it again.
    """

    def __init__(self) -> None:
        self._hands: dict[tuple[str, str], _Told] = {}
        self._texts: set[tuple[str, str]] = set()
        self._lines: set[tuple[str, Finding]] = set()
        """A fault between two hands goes with the first until the second is written."""

    def of(self, hand: HandSighting) -> list[Finding] | None:
        """The faults that are new, if there is anything to tell of this hand."""
        digest = fingerprint(hand.text)[:16]
        key, text = (hand.path, hand.identity), (hand.identity, digest)
        old, faults = self._hands.get(key), {(f.code, f.message) for f in hand.faults}
        new = [f for f in hand.faults if old is None or (f.code, f.message) not in old.faults]
        new = [fault for fault in new if (hand.path, fault) not in self._lines]
        if old is None and text in self._texts:
            tell = False
        elif old is None or new:
            tell = bool(new) or hand.whole
        else:
            mended = hand.verdict != old.verdict and bool(old.faults - faults)
            has_only_grown = bool(old.so_far) and hand.text.startswith(old.so_far)
            rewritten = (hand.verdict, hand.net) != (old.verdict, old.net) and not has_only_grown
            tell = hand.whole and digest != old.digest and (mended or rewritten)
        if tell or hand.whole:
            so_far = hand.text if hand.last else ""
            self._hands[key] = _Told(faults, hand.verdict, hand.net, digest, so_far)
            self._texts.add(text)
            self._lines.update((hand.path, fault) for fault in new)
        return new if tell else None
