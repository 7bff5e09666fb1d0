"""What a log would be found to have, if one more statement were written in it."""

from typing import Final, NamedTuple

from handaudit.cli.deal.full_words import OF_AN_OPEN_HAND
from handaudit.cli.deal.growing_log import Judged
from handaudit.cli.deal.placing import Belongs
from handaudit.cli.story.now import now_of
from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import ERROR, UNREADABLE, Code, Finding
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import Gesture, Ruling
from handaudit.parsers.errors import UnreadLineError

_NO_REMARK: Final = (*OF_AN_OPEN_HAND, Code.DEEMED_ACTION, Code.UNREAD_LINE)


class Trial(NamedTuple):
    """How the log would be judged with one more statement, on `line`."""

    belongs: Belongs
    line: int
    judged: Judged
    known: set[tuple[str, str]]
    """The keys of the findings that the log has without the statement."""
    mid_hand: bool
    """The statement belongs between hands, but one is open, and it may spoil a line of that."""

    @property
    def hand(self) -> Audit:
        return self.judged.audits[-1]

    @property
    def findings(self) -> list[Finding]:
        """The findings of that hand, and of the hand before if the statement ends it."""
        return [finding for audit in self.judged.audits for finding in audit.findings]

    def is_new(self, finding: Finding) -> bool:
        return key_of(finding) not in self.known

    def is_own(self, finding: Finding) -> bool:
        return finding.line == self.line and finding.code is not Code.FLUFFER_COUNT


def require_readable(trial: Trial) -> None:
    hand, line = trial.hand, trial.line
    # The audit of a hand that has no game, as in a night of counts, lacks the reader's remarks.
    findings = [*trial.findings, *hand.record.problems.remarks]
    unread = [f for f in findings if f.code is Code.UNREAD_LINE and f.line == line]
    unread += [finding for finding in hand.record.problems.stray if finding.line == line]
    if trial.mid_hand:
        unread += filter(trial.is_new, hand.record.problems.unread)
    if unread and trial.belongs is not Belongs.HAND_LINE:
        raise UnreadLineError(unread[0].message)
    if trial.belongs.is_play and hand.verdict is UNREADABLE:
        raise UnreadLineError(hand.findings[0].message)


def remarks_on(trial: Trial) -> list[str]:
    """The remarks are a statement's new warnings and notes, and the ruling on a gesture."""
    sentences = []
    for finding in filter(trial.is_new, trial.findings):
        if finding.severity is ERROR or finding.ruled or finding.code in _NO_REMARK:
            continue
        has_a_rake = any(isinstance(event, ev.Rake) for event in trial.hand.record.events)
        if finding.code is Code.WRONG_RAKE and not has_a_rake:
            # The house's schedule is about to be applied.
            continue
        if trial.belongs.is_play or trial.is_own(finding):
            sentences.append(finding.message)
    typed = trial.hand.record.typed or []
    if any(isinstance(event, Gesture | Ruling) and event.line == trial.line for event in typed):
        sentences.append(now_of(trial.hand).text)
    return sentences


def key_of(finding: Finding) -> tuple[str, str]:
    return finding.code, finding.message
