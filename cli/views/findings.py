"""A finding as a compiler would give it: where, the line itself, the code, and what was due."""

from collections.abc import Mapping
from typing import Any, Final

from handaudit.cli.output.tables import span
from handaudit.cli.output.terminal import paint, safe, wrapped
from handaudit.engine.core.findings import COUNTS, INVALID, VALID, VERDICTS, WITHOUT_HANDS
from handaudit.engine.core.wording import counted

_MOST_QUOTED: Final = 200


def finding_lines(finding: Mapping[str, Any]) -> list[str]:
    """`finding` has a finding's fields, with its `source`, `hand` and `line_text`."""
    severity, line, text = finding["severity"], finding["line"], finding["line_text"]
    which = [f"hand {finding['hand']}"] if finding["hand"] is not None else []
    which += [f"id:{finding['id']}"] if "id" in finding else []
    place = paint(safe(f"{finding['source']}:{line}:"), "bold")
    label = paint(f"{severity}[{finding['code']}]", severity)
    label += ", ruled by the floor," if finding.get("ruled") and which else ""
    lines = [f"{place} {label}" + (safe(f" in {', '.join(which)}") if which else "")]
    gutter = f"  {line} | "
    if text:
        text = text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}..."
        text = text.replace("\t", " ")
        lines.append(paint(gutter, "faint") + safe(text))
        if (marked := finding.get("marked")) and marked.stop <= len(text):
            before, word = safe(text[: marked.start]), safe(text[marked.start : marked.stop])
            lines.append(" " * (len(gutter) + span(before)) + paint("^" * span(word), severity))
    debts = [paint(wrapped(debt, " " * len(gutter)), "bold") for debt in finding.get("debts", ())]
    return [*lines, wrapped(finding["message"], " " * len(gutter)), *debts]


def verdict_counts(verdicts: Mapping[str, int]) -> str:
    return ", ".join(f"{verdicts[v]:,} {v}" for v in VERDICTS if verdicts.get(v))


def hands_and_nights(records: int, nights: int) -> str:
    """A night of counts is kept as one record, as a hand is, but it is no hand."""
    hands = counted(records - nights, "hand")
    if not nights:
        return hands
    of_counts = f"{counted(nights, 'night')} of counts"
    return f"{hands} and {of_counts}" if records > nights else of_counts


def summary(verdicts: Mapping[str, int], files: int) -> str:
    nights = sum(verdicts.get(verdict, 0) for verdict in WITHOUT_HANDS)
    if not (records := sum(verdicts.values())):
        return "No hands were read."
    what, judged = hands_and_nights(records, nights), verdict_counts({**verdicts, COUNTS: 0})
    return f"{what} in {counted(files, 'file')}{judged and ': '}{judged}."


def left_out(verdicts: dict[str, int], invalid_too: bool) -> str:
    """A sentence on the hands that rates and results do not cover, if there are any."""
    covered = (VALID, INVALID) if invalid_too else (VALID,)
    others = {
        verdict: n for verdict, n in verdicts.items() if verdict not in covered + WITHOUT_HANDS
    }
    if not others:
        return ""
    hint = " --include-invalid counts the invalid ones." if INVALID in others else ""
    return f"{counted(sum(others.values()), 'hand')} left out: {verdict_counts(others)}.{hint}"
