"""A site's line that was not understood excuses only what it could explain."""

# Not compiled: few hands need it.

import re
from decimal import Decimal
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import UNREADABLE, Code, Finding
from handaudit.engine.core.money import hundredths
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import Words

_FIGURE: Final = re.compile(r"(?<![\w.:-])\d[\d,]{0,20}(?:\.\d\d?)?(?![\w:-])")
_CARDS_OR_HEADING: Final = re.compile(r"\[|\*\*\*|[♣♦♥♠]")
_OF_CARDS: Final = (Code.WRONG_WINNER, Code.CARD_MISMATCH, Code.WRONG_CARD_COUNT)
_OF_SUMS: Final = (Code.WRONG_PAYOUT, Code.WRONG_POT, Code.WRONG_REFUND)


def figures_in(text: str) -> tuple[int, ...]:
    return tuple(hundredths(Decimal(f.replace(",", ""))) for f in _FIGURE.findall(text[:2000]))


def excused(audit: Audit) -> Audit | None:
    """The hand is unreadable if a line that was not understood could be the cause of an error."""
    record, errors = audit.record, audit.errors
    findings = []
    for notice in record.problems.notices:
        text = record.line_text(notice.line)
        if any(_could_explain(audit, text, error) for error in errors):
            what = listed([f"{error.code} on line {error.line}" for error in errors[:3]])
            why = Words("The hand does not add up without it, and would have {}.", what)
            findings.append(notice.softened(why))
    return Audit(record, audit.rules, UNREADABLE, findings) if findings else None


def _could_explain(audit: Audit, text: str, error: Finding) -> bool:
    if error.code is Code.DUPLICATE_CARD:
        return False
    if any(seat.name in text for seat in audit.record.seats) or _CARDS_OR_HEADING.search(text):
        return True
    if error.code in _OF_SUMS:
        figures = figures_in(text)
        return any(abs(gap) in {*figures, sum(figures)} for gap in audit.gaps if gap)
    return error.code not in _OF_CARDS
