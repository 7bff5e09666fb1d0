"""Writing hands in another format. Each is read back, and refused if it has changed."""

import re
from datetime import date
from pathlib import PurePath
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PAYOUT_CODES
from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.record.hand_record import BANKER, HandRecord
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.transcript import transcribe
from handaudit.parsers.errors import FileError, InexpressibleError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.pipeline.chunks import audit_chunk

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


class Converter:
    """Writes audited hands, one after another, as one file of another format."""

    def __init__(self, target: str, zone: str = "UTC") -> None:
        self._zone = zone
        self._target = target
        self._writer = FORMATS[target].writer()
        self._places: dict[tuple[str, date | None, str], dict[str, int]] = {}

    def convert(self, source: str, audit: Audit) -> str:
        """The next piece of the file, from a traced audit. Raises InexpressibleError."""
        return self.append(self.draft(source, audit))

    def draft(self, source: str, audit: Audit, rules: HouseRules | None = None) -> Draft:
        """`rules` are the user's choice, under which the new file will be read too."""
        if audit.record.counts_only:
            return Draft(self._counts(audit))
        if not audit.players:
            raise InexpressibleError(f"a hand that is {audit.verdict}")
        table = audit.record.table or PurePath(source).stem
        label = _label(audit.record, table)
        hand = transcribe(audit, table, self._number(label), self._zone)
        if self._target != "dealer-log":
            hand.refuse("a third blind or a kill", "a dead hand or a chop", "cards without suits")
        text = self._writer.write(hand)
        self._read_back(audit, text, rules)
        return Draft(text, label, hand.number)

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

    def _read_back(self, audit: Audit, text: str, rules: HouseRules | None) -> None:
        # A dealer log names its rules file, which will be read from beside the new log.
        names_file = self._target == "dealer-log" and audit.rules.name not in PRESETS
        chunk = Chunk(self._target, "", text, rules=audit.rules if names_file else rules)
        try:
            copies = list(audit_chunk(chunk))
        except FileError:
            copies = []
        if len(copies) != 1:
            raise InexpressibleError("a name in this hand")
        (copy,) = copies
        ours, theirs = ({error.code for error in one.errors} for one in (audit, copy))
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
        if {player.name for player in audit.players} != {player.name for player in copy.players}:
            raise InexpressibleError(f"a name or line in this hand, which would be {copy.verdict}")
        if (copy.verdict, copy.net, copy.record.game) != (
            audit.verdict,
            audit.net,
            audit.record.game,
        ):
            raise InexpressibleError("this hand's game or result")


def _label(record: HandRecord, table: str) -> Label:
    number = record.number or ""
    hand = f"{record.identity}|{fingerprint(record.text)}"
    return Label(
        table.casefold(), record.day, number if _PLAIN_NUMBER.fullmatch(number) else "", hand
    )
