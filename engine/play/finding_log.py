"""The findings made so far in a hand, with their other readings and the doubts that they leave."""

from dataclasses import replace

from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import Action, Event, PlayerEvent
from handaudit.engine.record.hand_record import HandRecord

Moment = tuple[int, int]
"""A line's place in the hand, and a statement. Of two moments, the later is the greater."""


class FindingLog:
    """The findings of one hand, in the order in which they were made."""

    def __init__(self, record: HandRecord) -> None:
        self._record = record
        self.findings: list[Finding] = []
        self.meant: dict[Finding, list[Edit]] = {}
        self.wrong_sizes: dict[Finding, tuple[Action, int]] = {}
        self.gaps: list[int] = []
        self.money_in_doubt: Moment | None = None
        self.order_in_doubt: Moment | None = None
        """Each is the moment that first put it in doubt."""
        self.playing: Event | None = None
        self.has_ended = False
        self.amounts_unknown = False
        self._errors_on: dict[tuple[int, int], list[Finding]] = {}
        self._made: dict[Code, list[str | None]] = {}

    def has(self, code: Code) -> bool:
        return code in self._made

    def has_against(self, code: Code, player: str) -> bool:
        return player in self._made.get(code, [])

    def enter(self, judgement: Judgement) -> None:
        for fault in judgement.faults:
            finding = fault.finding
            statement = fault.statement or self._statement_on(finding.line, finding.player)
            if statement:
                finding = replace(finding, statement=statement)
            self._made.setdefault(finding.code, []).append(finding.player)
            if finding.key in self._record.standing:
                self.findings.append(replace(finding, severity=WARNING, ruled=True))
                continue
            self.findings.append(finding)
            if finding.severity is ERROR:
                self._errors_on.setdefault((finding.line, statement), []).append(finding)
            if fault.meant:
                self.meant[finding] = list(fault.meant)
            if fault.wrong_size is not None:
                self.wrong_sizes[finding] = fault.wrong_size
        self.enter_doubts(judgement)

    def enter_doubts(self, judgement: Judgement) -> None:
        """All but the findings themselves."""
        for fault in judgement.faults:
            self.gaps += fault.gaps
            for action, edit in fault.meant_on:
                statement = action.statement or self._statement_on(action.line, action.player)
                for error in self._errors_on.get((action.line, statement), []):
                    self.meant.setdefault(error, []).append(edit)
        if judgement.money_in_doubt:
            moment = self._moment(judgement.money_in_doubt, judgement.doubted_statement)
            if self.money_in_doubt is None or moment < self.money_in_doubt:
                self.money_in_doubt = moment
        if judgement.order_in_doubt and self.order_in_doubt is None:
            self.order_in_doubt = self._moment(judgement.order_in_doubt, 0)
        if judgement.amounts_unknown:
            self.amounts_unknown = True

    def _moment(self, line: int, statement: int) -> Moment:
        return self._record.place(line), statement or self._statement_on(line, None)

    def _statement_on(self, line: int, player: str | None) -> int:
        """Posts are judged before the play and claims after it, and so have to be looked for."""
        playing = self.playing
        if playing is not None and playing.line == line and not self.has_ended:
            return playing.statement
        on_line = [event for event in self._record.events if event.line == line]
        theirs = [e for e in on_line if isinstance(e, PlayerEvent) and e.player == player]
        if not on_line:
            return 0
        if playing is None:
            return on_line[0].statement
        return theirs[-1].statement if theirs else max([event.statement for event in on_line])
