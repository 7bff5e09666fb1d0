"""The findings made so far in a hand, with their other readings and the doubts that they leave."""

from dataclasses import replace

from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import Action
from handaudit.engine.record.hand_record import HandRecord


class FindingLog:
    """The findings of one hand, in the order in which they were made."""

    def __init__(self, record: HandRecord) -> None:
        self._record = record
        self.findings: list[Finding] = []
        self.meant: dict[Finding, list[Edit]] = {}
        self.wrong_sizes: dict[Finding, tuple[Action, int]] = {}
        self.gaps: list[int] = []
        self.money_in_doubt = 0
        self.order_in_doubt = 0
        """Each is the place of the line that first put it in doubt, or 0."""
        self.amounts_unknown = False
        self._errors_on: dict[int, list[Finding]] = {}
        self._made: dict[Code, list[str | None]] = {}

    def has(self, code: Code) -> bool:
        return code in self._made

    def has_against(self, code: Code, player: str) -> bool:
        return player in self._made.get(code, [])

    def enter(self, judgement: Judgement) -> None:
        for fault in judgement.faults:
            finding = fault.finding
            self._made.setdefault(finding.code, []).append(finding.player)
            if (finding.code, finding.line) in self._record.standing:
                self.findings.append(replace(finding, severity=WARNING, ruled=True))
                continue
            self.findings.append(finding)
            if finding.severity is ERROR:
                self._errors_on.setdefault(finding.line, []).append(finding)
            if fault.meant:
                self.meant[finding] = list(fault.meant)
            if fault.wrong_size is not None:
                self.wrong_sizes[finding] = fault.wrong_size
        self.enter_doubts(judgement)

    def enter_doubts(self, judgement: Judgement) -> None:
        """All but the findings themselves."""
        for fault in judgement.faults:
            self.gaps += fault.gaps
            for line, edit in fault.meant_on:
                for error in self._errors_on.get(line, []):
                    self.meant.setdefault(error, []).append(edit)
        if judgement.money_in_doubt:
            place = self._record.place(judgement.money_in_doubt)
            self.money_in_doubt = min(self.money_in_doubt or place, place)
        if judgement.order_in_doubt and not self.order_in_doubt:
            self.order_in_doubt = self._record.place(judgement.order_in_doubt)
        if judgement.amounts_unknown:
            self.amounts_unknown = True
