"""What the engine concludes about a hand."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import ERROR, Finding, Verdict
from handaudit.engine.core.game import Part
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import decimal
from handaudit.engine.record.events import Event, PostKind, Verb
from handaudit.engine.record.hand_record import HandRecord, Seat

NOBODY: Final = -1


@mypyc_attr(acyclic=True)
class Decision:
    """An action, with the table as the player found it. Players are given by their seats."""

    def __init__(
        self,
        line: int,
        seat: int,
        street: str,
        purchase: bool,
        action: Verb,
        amount: int,
        to_call: int,
        pot: int,
        can_raise: bool,
    ) -> None:
        self.line = line
        self.seat = seat
        self.street = street
        self.purchase = purchase
        self.action = action
        self.amount = amount
        self.to_call = to_call
        self.pot = pot
        self.can_raise = can_raise

        self.raises = 0
        self.callers = 0
        self.entered = 0
        self.last_action: Verb | None = None
        self.opener = NOBODY
        self.aggressor = NOBODY
        self.leader = NOBODY
        self.leader_rounds = 0
        self.leader_behind = False


@mypyc_attr(acyclic=True)
class PlayerResult:
    """How the hand went for one player who was dealt in."""

    def __init__(self, seat: Seat, index: int, position: str) -> None:
        self.seat = seat
        self.name = seat.name
        self.index = index
        """Their place clockwise from the button, which is last."""
        self.position = position
        """Empty in a game with no button."""
        self.cards: Cards = ()
        """The cards that they are known to have ended with."""
        self.up_cards: Cards = ()
        """At a stud showdown, those of them that were dealt face up, if all of those are known."""
        self.live = True
        self.all_in = False
        """Like `cards`, it is filled in when the play stops."""
        self.left_at = 0
        """The line on which they folded or mucked."""
        self.left_after = 0
        """How many had folded or mucked before them."""
        self.declined = 0
        """One bit for each round whose card they may not use."""
        self.saw_flop = False
        """Whether they reached the second round, whatever the game calls it."""
        self.shown = False
        self.mucked = False
        self.showdown = False

        self.paid = 0
        """All that they put in, less the refunds that were due."""
        self.refund_due = 0
        self.refunded = 0
        self.won = 0
        """Their awards as logged, or as computed where the log names none."""
        self.beside_pot = 0
        """Side payments, and what a cash-out paid over the share that it replaced."""
        self.net: int | None = None


class Contest:
    """One part of a pot on one board, and who wins it, in their order for odd chips."""

    def __init__(
        self, board: int, low: bool, part: Part, winners: list[str], values: dict[str, int]
    ) -> None:
        self.board = board
        self.low = low
        """The low half of a split pot. A lowball game's whole pot is not one."""
        self.part = part
        self.order = part.order
        self.winners = winners
        self.values = values


class Pot:
    """The main pot or a side pot: who can win it, and who should."""

    def __init__(self, amount: int, contenders: list[str], paid: dict[str, int]) -> None:
        self.amount = amount
        self.contenders = contenders
        self.paid = paid
        """Who put in how much. Money added by the house is the rest."""
        self.contests: list[Contest] = []
        self.unseen: list[str] = []
        """Contenders whose hands are not known, so that the winner cannot be."""
        self.outclassed: list[str] = []
        """Contenders who did not show, and would lose with any hand that they can have held."""
        self.odd_chip_by_position = False
        """Between its boards or its parts, the odd chip goes by where their winners sit."""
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
    bring_in: int = 0
    """If it is theirs to bring in: they must, or else open for a full bet."""
    completes: bool = False
    """Only a bring-in is in, so the next bet is the round's first."""
    fixed: bool = False
    """Nothing between the least and the greatest total is allowed."""
    call_is_known: bool = True
    raise_is_known: bool = True
    """Either may rest on blinds that a jotted hand does not give."""


@mypyc_attr(acyclic=True)
class Place:
    """One player's chips and cards at a moment."""

    def __init__(self, seat: int, name: str, stack: int | None) -> None:
        self.seat = seat
        self.name = name
        self.stack = stack
        self.position = ""
        self.bet = 0
        self.live = True
        self.in_round = True
        """It is false too for a live player who has declined the card on sale."""
        self.all_in = False
        self.shown = False
        self.mucked = False
        self.cards: Cards = ()
        """The cards that they are known to hold."""
        self.showing: Cards | None = None
        """In stud, their up-cards."""
        self.held: Cards | None = None
        """In stud and draw, their whole hand, with `??` for the cards that are not known."""

        # Only a glance fills these in.
        self.face_up: Cards = ()
        self.bought: tuple[str, ...] = ()
        """The streets whose cards they have bought."""
        self.away = ""
        """Why they are not dealt in."""


class Snapshot:
    """The table at a moment, with this round's bets counted in `pot`."""

    def __init__(
        self, street: str, pot: int, price: int, boards: list[Cards], places: list[Place]
    ) -> None:
        self.street = street
        self.pot = pot
        self.price = price
        self.boards = boards
        self.places = places

    @property
    def stacks(self) -> dict[str, int | None]:
        return {place.name: place.stack for place in self.places}

    @property
    def bets(self) -> dict[str, int]:
        return {place.name: place.bet for place in self.places}

    @property
    def out(self) -> list[str]:
        return [place.name for place in self.places if not place.live or place.mucked]

    @property
    def all_in(self) -> list[str]:
        return [place.name for place in self.places if place.all_in]

    @property
    def showing(self) -> dict[str, Cards]:
        return {place.name: place.showing for place in self.places if place.showing is not None}

    @property
    def held(self) -> dict[str, Cards]:
        return {place.name: place.held for place in self.places if place.held is not None}


class Step(Snapshot):
    """The snapshot just after an event, with what that event did."""

    def __init__(
        self,
        table: Snapshot,
        event: Event,
        verb: Verb | PostKind | None,
        added: int,
        choices: Choices | None,
        reported: list[Finding],
    ) -> None:
        super().__init__(table.street, table.pot, table.price, table.boards, table.places)
        self.event = event
        self.verb = verb
        """The action as it was applied, which settles a check-or-call or a bare all-in."""
        self.added = added
        self.choices = choices
        """What the player whose turn it was could have done."""
        self.reported = reported
        """The findings since the step before, which places them where a line has many events."""


class Need(Enum):
    """What a dealer must enter next."""

    GAME = "game"
    STAKES = "stakes"
    PLAYERS = "players"
    ACTION = "action"
    STREET = "street"
    UP_CARDS = "up-cards"
    DRAW = "draw"
    SHOW = "show"
    NOTHING = "nothing"


class Glance(NamedTuple):
    """What the dealer is waiting for where a log stops, with the snapshot and the pots there."""

    need: Need
    table: Snapshot
    players: tuple[str, ...] = ()
    """Those whom the need concerns, in order."""
    choices: Choices | None = None
    next_street: str = ""
    """The next street that has board cards."""
    cards_to_come: bool = False
    """A board is unfinished, and two players or more are live."""
    all_in: bool = False
    """The betting has ended for good."""
    pots: tuple[Pot, ...] = ()


class AllIn(NamedTuple):
    """Betting ended before the last card, and every live hand is known."""

    boards: list[Cards]
    """As they stood: one, unless the hand had two from the start."""
    hands: dict[str, Cards]
    declined: dict[str, int]


@dataclass(frozen=True)
class LedgerEntry:
    """A sum that goes into the books beside the play, such as a buy-in or a tip."""

    line: int
    kind: str
    name: str
    key: str
    amount: int
    corrects: int | None = None
    """The first line of the hand whose wrong payout this puts right."""


class CashedOut(NamedTuple):
    """`amount` is all that the player had in place of their share of the pot."""

    line: int
    player: str
    amount: int
    won: int | None = None
    """What the pot paid them, where a cash-out is a bet on the side, which can be made in parts."""


class Reading(NamedTuple):
    """How a dealer's lines were taken, where there is more than one way."""

    table_put_right: bool = False
    """A fault was mended by the next lines, with no word from the floor."""
    calls_are_totals: bool = False
    rises: tuple[int, ...] = ()
    """The statements whose raises, with neither `to` nor `by`, give the rise."""


class Audit:
    """The verdict on one hand, with its findings and its money."""

    def __init__(
        self, record: HandRecord, rules: HouseRules, verdict: Verdict, findings: list[Finding]
    ) -> None:
        self.record = record
        self.rules = rules
        self.verdict = verdict
        self.findings = findings

        self.players: list[PlayerResult] = []
        self.boards: list[Cards] = []
        self.pots: list[Pot] = []
        self.house_money = 0
        self.rake = 0
        """With any fees taken from the pot."""
        self.rake_in_doubt = 0
        """The most that it may be, where the site prints none and wrong awards hide it."""
        self.drop = 0
        """The part of `rake` that a dealer logs as the drop."""
        self.shortfalls: dict[str, int] | None = None
        """`owed`, in hundredths."""
        self.decisions: list[Decision] = []
        self.steps: list[Step] = []
        self.glance: Glance | None = None
        """Where the play stops, if the hand was traced."""
        self.written: list[Event] = record.events
        """A dealer's lines in full: with names, and with no shorthand."""
        self.waiting: Choices | None = None
        """Whose turn it is, in a hand that stops early."""
        self.finished = False
        self.awards_logged = False
        self.all_in: AllIn | None = None
        self.betting_ended_early = False
        """An all-in ended it, with cards to come."""
        self.cash_outs: list[CashedOut] = []
        self.gaps: list[int] = []
        """By how much its faulty figures are out."""
        self.other_nets: list[dict[str, int]] = []
        """The results if a wrong amount was only a slip of the pen."""
        self.ledger: list[LedgerEntry] = []
        self.called_off = False
        """The table took the bets back, when it was too late for a misdeal."""
        self.reading: Reading | None = None
        self.interpreter: object | None = None
        """A traced hand keeps the floor's `Interpreter`, so that a ruling can go on from it."""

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

    def house_net(self) -> int:
        """The take, less what the house added to the pot or paid beside it."""
        return self.rake - self.house_money - sum([player.beside_pot for player in self.players])

    def known_nets(self) -> dict[str, int]:
        by_seat = sorted(self.players, key=lambda player: player.seat.number)
        return {player.name: player.net for player in by_seat if player.net is not None}
