"""Finding some hands in a file, without auditing those that they do not depend on."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.session import audit_hands
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.pipeline.chunks import audit_parts, records_of


class HandChoice(NamedTuple):
    """Each field that is set narrows the choice. Case does not matter."""

    number: str | None = None
    table: str | None = None
    line: int | None = None

    def takes(self, record: HandRecord) -> bool:
        if self.number and (record.number or "").lower() != self.number.lower():
            return False
        if self.table and (record.table or "").lower() != self.table.lower():
            return False
        return self.line is None or any(at == self.line for at, _ in record.numbered_lines())

    def may_be_in(self, chunk: Chunk) -> bool:
        """This looks only at the text of hands that stand alone, which print their numbers."""
        if self.line is not None and not 0 <= self.line - chunk.line <= chunk.text.count("\n"):
            return False
        return not self.number or not self.number.isdecimal() or self.number in chunk.text


def chosen_audits(
    chunk: Chunk, choice: HandChoice, trace: Callable[[HandRecord], bool] | None
) -> Iterator[Audit]:
    if not chunk.is_log and choice != HandChoice():
        records = list(records_of(chunk)) if choice.may_be_in(chunk) else []
        if not any(record.foreign for record in records):
            return audit_hands(filter(choice.takes, records), chunk.rules, trace)
    return (audit for _, audit in audit_parts(chunk, trace) if choice.takes(audit.record))
