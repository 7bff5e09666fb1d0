"""A hand's verdict as `check` gives it. Workers run this, so it imports little."""

from typing import Final

from handaudit.cli.output.serialize import to_json
from handaudit.cli.story.conclusion import debt_sentences
from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import ERROR, Finding
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.continuity import stack_changes
from handaudit.parsers.pipeline.tasks import Audits
from handaudit.queries.row import Row

CSV_COLUMNS: Final = (
    *("source", "line", "hand", "format", "verdict", "findings", "net", "owed", "currency"),
)


def verdict_object(source: str, audit: Audit) -> Row:
    record = audit.record
    findings = [
        {
            "code": finding.code,
            "severity": finding.severity,
            "line": finding.line,
            "player": finding.player,
            "message": finding.message,
        }
        | ({"ruled": True} if finding.ruled else {})
        for finding in audit.findings
    ]
    verdict = {
        "source": source,
        "line": record.line,
        "hand": record.number,
        "format": record.format,
        "verdict": audit.verdict,
        "findings": findings,
        "net": audit.net,
        "owed": audit.owed,
    }
    return verdict | ({"currency": record.currency} if record.currency else {})


def _compared(audits: Audits) -> Audits:
    """With what a site's hands show when they are set side by side."""
    audits = list(audits)
    for audit, finding in list(stack_changes([audit for _, audit in audits])):
        add_findings(audit, [finding])
    return audits


def as_json(audits: Audits) -> list[str]:
    return [to_json(verdict_object(chunk.source, audit)) for chunk, audit in _compared(audits)]


def as_csv_rows(audits: Audits) -> list[list[object]]:
    objects = (verdict_object(chunk.source, audit) for chunk, audit in _compared(audits))
    return [[verdict.get(column) for column in CSV_COLUMNS] for verdict in objects]


def finding_row(source: str, record: HandRecord, finding: Finding) -> Row:
    """As a stored finding has it: with its file, its hand and the text of its line."""
    text = record.line_text(finding.line)
    where = {"source": source, "hand": record.number, "line_text": text, "marked": finding.marked}
    return finding.as_row() | where


def as_findings(audits: Audits) -> list[Row]:
    """Each finding with its line. A hand's last error carries what is owed."""
    rows = []
    for chunk, audit in _compared(audits):
        last_error = next((f for f in reversed(audit.findings) if f.severity == ERROR), None)
        for finding in audit.findings:
            debts = debt_sentences(audit) if finding is last_error else []
            rows.append(finding_row(chunk.source, audit.record, finding) | {"debts": debts})
    return rows
