"""What a judge returns. A judge changes nothing: `Replay` applies what it says."""

from mypy_extensions import mypyc_attr

from handaudit.engine.core.findings import ERROR, Code, Finding, Severity
from handaudit.engine.core.words import Words
from handaudit.engine.play.player import Player
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import Action, Verb


class Fault:
    """A finding, and what the log may have been meant to say."""

    def __init__(self, finding: Finding, meant: list[Edit]) -> None:
        self.finding = finding
        self.meant = meant
        self.statement = 0
        """The statement that it is about, if that is not the one being played."""
        self.meant_on: list[tuple[Action, Edit]] = []
        """Readings that it suggests for the errors of some actions."""
        self.wrong_size: tuple[Action, int] | None = None
        """For a bet of an illegal size, the least that it could have been."""
        self.gaps: list[int] = []
        """By how much its figures are out."""


@mypyc_attr(acyclic=True)
class Judgement:
    """The faults in an event, and the doubts that they leave. Subclasses add its effect."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.money_in_doubt = 0
        self.order_in_doubt = 0
        """Each is the line from which it is, or 0."""
        self.doubted_statement = 0
        """Where the doubt begins, if that is before the statement being played."""
        self.amounts_unknown = False

    def report(
        self,
        code: Code,
        line: int,
        message: Words,
        player: str | None = None,
        severity: Severity = ERROR,
        meant: list[Edit] | None = None,
    ) -> Fault:
        fault = Fault(Finding(code, severity, line, message, player), meant or [])
        self.faults.append(fault)
        return fault


class TurnJudgement(Judgement):
    """Whether an action came in turn, and who was passed over if it did not."""

    def __init__(self) -> None:
        super().__init__()
        self.excused: list[Player] = []
        """They were passed over, and may now act or not without a further finding."""
        self.withdrawn: list[Player] = []
        """They never took their turn, and are taken to have folded."""


@mypyc_attr(acyclic=True)
class Wager(Judgement):
    """The verb and the chips to follow, legal or not."""

    def __init__(self, verb: Verb, added: int) -> None:
        super().__init__()
        self.verb = verb
        self.added = added
        self.last_chips = False
        """They were the last of a stack that was not known."""
        self.may_reopen = False
        """It may or may not have been a raise."""
