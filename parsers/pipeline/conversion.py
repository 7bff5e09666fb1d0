"""Writing hands in another format. Each is read back, and refused if it has changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import PurePath
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PAYOUT_CODES
from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.record.hand_record import BANKER, HandRecord
from handaudit.engine.table.session import audit_hands
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.transcript import Transcript, transcribe
from handaudit.parsers.errors import FileError, InexpressibleError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.pipeline.chunks import audit_chunk, in_runs, records_of

_PLAIN_NUMBER: Final = re.compile(r"[A-Za-z]{0,4}\d[\w-]{0,30}")


class Label(NamedTuple):
    """All that a hand's number in the new file rests on."""

    table: str
    day: date | None
    number: str
    """The log's, or empty if no format would take that."""
    hand: str


class Draft(NamedTuple):
    """A hand's text, which stands alone. A night of counts has no label or number."""

    text: str
    label: Label | None = None
    number: str = ""


class Attempt:
    """A traced hand on its way to the new format, which ends with a draft or with a lack."""

    # One stage leaves each of these for the next.
    transcript: Transcript
    copies: list[HandRecord]

    def __init__(self, chunk: Chunk, audit: Audit, is_wanted: bool = True) -> None:
        self.chunk = chunk
        """It has the user's choice of rules, under which the new file will be read too."""
        self.audit = audit
        self.is_under_way = is_wanted
        """The next stage is to take it. A night of counts needs only the first."""
        self.draft = Draft("")
        self.lack: str | None = None
        """What the format cannot express."""


class Converter:
    """Writes audited hands, one after another, as one file of another format."""

    def __init__(self, target: str, zone: str = "UTC") -> None:
        self._zone = zone
        self._target = target
        self._writer = FORMATS[target].writer()
        self._places: dict[tuple[str, date | None, str], dict[str, int]] = {}

    def draft(self, attempts: Iterable[Attempt]) -> Iterator[Attempt]:
        """A run of hands goes through one stage at a time, which is a third quicker."""
        for stage in (self._transcribe, self._write, self._read_back, self._compare):
            attempts = in_runs(_through(stage, attempts))
        return iter(attempts)

    def fits(self, draft: Draft) -> bool:
        """Whether another converter has given the hand the number that it has in this file."""
        return draft.label is None or self._number(draft.label) == draft.number

    def append(self, draft: Draft) -> str:
        if draft.label is None:
            # The next hand must state its settings again.
            self._writer = FORMATS[self._target].writer()
            return f"{draft.text}\n"
        return self._writer.append(draft.text)

    def _counts(self, audit: Audit) -> str:
        from handaudit.parsers.formats.dealer_log.as_written import count_lines

        if self._target != "dealer-log":
            raise InexpressibleError("a game with no hands")
        if audit.record.problems.unread:
            raise InexpressibleError("a line that was not read")
        text = "\n".join([*count_lines(audit.record), ""])
        copies = [copy.ledger for copy in audit_chunk(Chunk(self._target, "", text))]
        ours, *theirs = (
            [(one.kind, one.key, one.amount) for one in ledger if one.kind != BANKER]
            for ledger in (audit.ledger, *copies)
        )
        if theirs != [ours]:
            raise InexpressibleError("a name in this game")
        return text

    def _number(self, label: Label) -> str:
        """Different hands that share a number must not become one."""
        places = self._places.setdefault((label.table, label.day, label.number), {})
        place = places.setdefault(label.hand, len(places) + 1)
        if not label.number:
            return str(place)
        return label.number if place == 1 else f"{label.number}-{place}"

    def _transcribe(self, attempt: Attempt) -> None:
        audit = attempt.audit
        if audit.record.counts_only:
            attempt.draft, attempt.is_under_way = Draft(self._counts(audit)), False
            return
        if not audit.players:
            raise InexpressibleError(f"a hand that is {audit.verdict}")
        table = audit.record.table or PurePath(attempt.chunk.source).stem
        label = _label(audit.record, table)
        number = self._number(label)
        attempt.draft = Draft("", label, number)
        attempt.transcript = transcribe(audit, table, number, self._zone)

    def _write(self, attempt: Attempt) -> None:
        hand = attempt.transcript
        if self._target != "dealer-log":
            hand.refuse("a third blind or a kill", "a dead hand or a chop", "cards without suits")
        attempt.draft = Draft(self._writer.write(hand), attempt.draft.label, hand.number)

    def _read_back(self, attempt: Attempt) -> None:
        chunk = Chunk(self._target, "", attempt.draft.text, rules=self._rules_for(attempt))
        try:
            attempt.copies = list(records_of(chunk))
        except FileError:
            attempt.copies = []
        if len(attempt.copies) != 1:
            raise InexpressibleError("a name in this hand")

    def _compare(self, attempt: Attempt) -> None:
        (copy,) = audit_hands(attempt.copies, self._rules_for(attempt))
        _refuse_a_change(attempt.audit, copy)

    def _rules_for(self, attempt: Attempt) -> HouseRules | None:
        # A dealer log names its rules file, which will be read from beside the new log.
        names_file = self._target == "dealer-log" and attempt.audit.rules.name not in PRESETS
        return attempt.audit.rules if names_file else attempt.chunk.rules


def _through(stage: Callable[[Attempt], None], attempts: Iterable[Attempt]) -> Iterator[Attempt]:
    for attempt in attempts:
        if attempt.is_under_way:
            try:
                stage(attempt)
            except InexpressibleError as lack:
                attempt.lack, attempt.is_under_way = str(lack), False
        yield attempt


def _refuse_a_change(audit: Audit, copy: Audit) -> None:
    ours, theirs = {error.code for error in audit.errors}, {error.code for error in copy.errors}
    if ours & PAYOUT_CODES and theirs & PAYOUT_CODES and audit.owed == copy.owed:
        # A format that gives only each player's total cannot say which pot went astray.
        ours, theirs = ours | PAYOUT_CODES, theirs | PAYOUT_CODES
    if theirs - ours:
        error = next(error for error in copy.errors if error.code not in ours)
        raise InexpressibleError(
            f"what its own rules would call {error.code} ({error.message.rstrip('.')})"
        )
    if ours - theirs:
        raise InexpressibleError(f"the fault {min(ours - theirs)}")
    our_nets, their_nets = _nets(audit), _nets(copy)
    if our_nets.keys() != their_nets.keys():
        raise InexpressibleError(f"a name or line in this hand, which would be {copy.verdict}")
    # Nets that are the same in hundredths need not be made into decimals.
    same_result = our_nets == their_nets or audit.net == copy.net
    if not same_result or (copy.verdict, copy.record.game) != (audit.verdict, audit.record.game):
        raise InexpressibleError("this hand's game or result")


def _nets(audit: Audit) -> dict[str, int | None]:
    return {player.name: player.net for player in audit.players}


def _label(record: HandRecord, table: str) -> Label:
    number = record.number or ""
    hand = f"{record.identity}|{fingerprint(record.text)}"
    return Label(
        table.casefold(), record.day, number if _PLAIN_NUMBER.fullmatch(number) else "", hand
    )
