"""What the engine concludes about a hand."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from handaudit.engine.cards import Cards
from handaudit.engine.events import Event
from handaudit.engine.findings import ERROR, Finding
from handaudit.engine.money import decimal
from handaudit.engine.player import Player
from handaudit.engine.record import HandRecord
from handaudit.engine.rules import HouseRules

# One row for each decision. A plain tuple, as millions are made; DECISION_COLUMNS names its fields.
Decision = tuple[object, ...]
DECISION_COLUMNS = (
    *("line", "seat", "street", "purchase", "action", "amount", "to_call", "pot", "raises"),
    *("callers", "entered", "can_raise", "last_action", "opener", "aggressor", "leader"),
    *("leader_rounds", "leader_behind"),
)


class Contest:
    """One board's high or low half of a pot, and who wins it, in order from the button."""

    def __init__(self, board: int, low: bool, winners: list[str], values: dict[str, int]) -> None:
        self.board = board
        self.low = low
        self.winners = winners
        self.values = values


class Pot:
    def __init__(self, amount: int, contenders: list[str], paid: dict[str, int]) -> None:
        self.amount = amount
        self.contenders = contenders
        self.paid = paid
        """Who put in how much. Money added by the house is the rest."""
        self.contests: list[Contest] = []
        self.unseen: list[str] = []
        """Contenders whose hands are not known, so that the winner cannot be."""
        self.rake = 0
        self.right: dict[str, int] = {}


class Choices(NamedTuple):
    """What a player may do. `raises` holds the least and greatest total, if a raise is open."""

    player: str
    to_call: int
    can_call: bool
    raises: tuple[int, int | None] | None
    opens: bool
    purchase: bool


@dataclass
class Step:
    """The table just after an event."""

    event: Event
    street: str
    verb: str
    """The action as it was applied, which settles a check-or-call or a bare all-in."""
    added: int
    pot: int
    price: int
    stacks: dict[str, int | None]
    bets: dict[str, int]
    out: list[str]
    all_in: list[str]
    boards: list[Cards]
    choices: Choices | None
    """What the player whose turn it was could have done."""
    reported: list[Finding]
    """Findings made since the step before, which places them where a line holds many events."""


class AllIn(NamedTuple):
    """Betting ended before the last card, and every live hand is known."""

    boards: list[Cards]
    """As they stood: one, unless the hand had two from the start."""
    hands: dict[str, Cards]
    declined: dict[str, int]


@dataclass(frozen=True)
class LedgerEntry:
    line: int
    kind: str
    name: str
    key: str
    amount: int


class Audit:
    def __init__(
        self, record: HandRecord, rules: HouseRules, verdict: str, findings: list[Finding]
    ) -> None:
        self.record = record
        self.rules = rules
        self.verdict = verdict
        self.findings = findings

        self.players: list[Player] = []
        self.boards: list[Cards] = []
        self.pots: list[Pot] = []
        self.house_money = 0
        self.rake = 0
        """With any fees taken from the pot."""
        self.shortfalls: dict[str, int] | None = None
        """`owed`, in hundredths."""
        self.decisions: list[Decision] = []
        self.steps: list[Step] = []
        self.waiting: Choices | None = None
        """Whose turn it is, in a hand that stops early."""
        self.finished = False
        self.awards_logged = False
        self.all_in: AllIn | None = None
        self.other_nets: list[dict[str, int]] = []
        """The results if a wrong amount was only a slip of the pen."""
        self.ledger: list[LedgerEntry] = []

    def __repr__(self) -> str:
        return f"<Audit of hand {self.record.number} on line {self.record.line}: {self.verdict}>"

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == ERROR]

    @property
    def net(self) -> dict[str, Decimal] | None:
        """Each player's result as logged, or None if it cannot be known."""
        nets = self.known_nets()
        if not nets or len(nets) < len(self.players):
            return None
        return {name: decimal(amount) for name, amount in nets.items()}

    @property
    def owed(self) -> dict[str, Decimal] | None:
        """The right payout less the logged one, where they differ; None if it cannot be known."""
        if self.shortfalls is None:
            return None
        return {name: decimal(amount) for name, amount in self.shortfalls.items()}

    def known_nets(self) -> dict[str, int]:
        by_seat = sorted(self.players, key=lambda player: player.seat.number)
        return {player.name: player.net for player in by_seat if player.net is not None}
