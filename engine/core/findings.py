"""Findings, their severities, and the verdicts that they lead to."""

# Not compiled: `Finding` sets its fields through `vars`.

from dataclasses import dataclass, replace
from typing import Final

from handaudit.engine.core.wording import Word
from handaudit.engine.core.words import Text, Words


class Severity(Word):
    """How much a finding matters. Only an error makes a hand invalid."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Verdict(Word):
    """What the audit says of a hand as a whole."""

    VALID = "valid"
    INVALID = "invalid"
    INCOMPLETE = "incomplete"
    UNREADABLE = "unreadable"
    UNSUPPORTED = "unsupported"
    VOID = "void"
    COUNTS = "counts"
    """This and the next are of a game that has buy-ins and cash-outs, and no hands."""
    UNSETTLED = "unsettled"


class Code(Word):
    """Each is explained, with its rule and its remedy, in `codes.toml` beside this file."""

    OUT_OF_TURN = "out-of-turn"
    INACTIVE_PLAYER = "inactive-player"
    ILLEGAL_CHECK = "illegal-check"
    WRONG_CALL = "wrong-call"
    BET_TOO_SMALL = "bet-too-small"
    BET_TOO_LARGE = "bet-too-large"
    RAISE_CAP = "raise-cap"
    RAISE_NOT_OPEN = "raise-not-open"
    OVER_STACK = "over-stack"
    AMOUNT_MISMATCH = "amount-mismatch"
    WRONG_BLIND = "wrong-blind"
    WRONG_BRING_IN = "wrong-bring-in"
    WRONG_OPENER = "wrong-opener"
    WRONG_DRAW = "wrong-draw"
    EARLY_CARD = "early-card"
    MISSING_STREET = "missing-street"
    DUPLICATE_CARD = "duplicate-card"
    WRONG_CARD_COUNT = "wrong-card-count"
    CARD_MISMATCH = "card-mismatch"
    WRONG_REFUND = "wrong-refund"
    WRONG_POT = "wrong-pot"
    WRONG_RAKE = "wrong-rake"
    WRONG_WINNER = "wrong-winner"
    WRONG_PAYOUT = "wrong-payout"
    ODD_CHIP = "odd-chip"
    WRONG_CASH_OUT = "wrong-cash-out"
    WRONG_SUMMARY = "wrong-summary"
    SITE_MISPRINT = "site-misprint"
    WRONG_MISDEAL = "wrong-misdeal"
    PURCHASE_ALL_IN = "purchase-all-in"
    WRONG_PIP = "wrong-pip"
    FLUFFER_COUNT = "fluffer-count"
    FLUFFER_CARD = "fluffer-card"
    FLUFFER_ROTATION = "fluffer-rotation"
    STACK_MISMATCH = "stack-mismatch"
    WRONG_BUTTON = "wrong-button"
    WRONG_BUY_IN = "wrong-buy-in"
    TOO_MANY_PLAYERS = "too-many-players"
    WRONG_PLACE = "wrong-place"
    WRONG_PRIZE = "wrong-prize"
    PARTIAL_TOURNAMENT = "partial-tournament"
    HAND_GAP = "hand-gap"
    UNSETTLED_COUNTS = "unsettled-counts"
    CONFLICTING_HAND = "conflicting-hand"
    RULING_DIFFERS = "ruling-differs"
    DEEMED_ACTION = "deemed-action"
    MISNAMED_ACTION = "misnamed-action"
    UNREAD_LINE = "unread-line"
    TRUNCATED = "truncated"
    INTERNAL_ERROR = "internal-error"
    UNVERIFIED_SHOWDOWN = "unverified-showdown"
    UNVERIFIED_AMOUNTS = "unverified-amounts"
    MUCKED_WINNER = "mucked-winner"
    UNSUPPORTED_GAME = "unsupported-game"


ERROR: Final = Severity.ERROR
WARNING: Final = Severity.WARNING
NOTE: Final = Severity.NOTE

VALID: Final = Verdict.VALID
INVALID: Final = Verdict.INVALID
INCOMPLETE: Final = Verdict.INCOMPLETE
UNREADABLE: Final = Verdict.UNREADABLE
UNSUPPORTED: Final = Verdict.UNSUPPORTED
VOID: Final = Verdict.VOID
COUNTS: Final = Verdict.COUNTS
UNSETTLED: Final = Verdict.UNSETTLED
VERDICTS: Final = tuple(Verdict)
PASSING: Final = (VALID, VOID, COUNTS)
WITHOUT_HANDS: Final = (COUNTS, UNSETTLED)

CODES: Final = tuple(Code)
# A hand has at most one of these.
PAYOUT_CODES: Final = frozenset({Code.WRONG_WINNER, Code.WRONG_PAYOUT, Code.ODD_CHIP})
# The checks that depend on the size of the blinds and bets in force.
STAKES_CODES: Final = frozenset(
    {
        Code.WRONG_BLIND,
        Code.BET_TOO_SMALL,
        Code.BET_TOO_LARGE,
        Code.RAISE_CAP,
        Code.RAISE_NOT_OPEN,
        Code.WRONG_BUY_IN,
    }
)
# The checks that depend on knowing what everyone has put in.
MONEY_CODES: Final = frozenset(
    {
        Code.WRONG_CALL,
        Code.ILLEGAL_CHECK,
        Code.BET_TOO_SMALL,
        Code.BET_TOO_LARGE,
        Code.RAISE_NOT_OPEN,
        Code.AMOUNT_MISMATCH,
        Code.WRONG_REFUND,
        Code.WRONG_POT,
        Code.WRONG_RAKE,
        Code.WRONG_PAYOUT,
        Code.ODD_CHIP,
    }
)
# The checks that depend on knowing whose turn it is.
ORDER_CODES: Final = frozenset({Code.OUT_OF_TURN, Code.EARLY_CARD, Code.WRONG_OPENER})

FaultKey = tuple[str, int, int]
"""A code, a line and a statement, by which a fault is known from one replay to the next."""


@dataclass(frozen=True, init=False)
class Finding:
    """What is wrong or irregular on one line of a log."""

    code: Code
    severity: Severity
    line: int
    words: Words
    player: str | None
    ruled: bool
    """The floor has answered it."""
    statement: int
    """Which of a dealer's statements it is about, or 0."""
    marked: range
    """The characters of the line that could not be read, if that is known."""

    def __init__(
        self,
        code: Code,
        severity: Severity,
        line: int,
        words: Words | str,
        player: str | None = None,
        ruled: bool = False,
        statement: int = 0,
        marked: range = range(0),
    ) -> None:
        """A reader gives a plain string, which may repeat anything that is in the log."""
        words = Words("{quote}", words) if isinstance(words, str) else words
        vars(self).update(code=code, severity=severity, line=line, words=words)
        vars(self).update(player=player, ruled=ruled, statement=statement, marked=marked)

    @property
    def key(self) -> FaultKey:
        return self.code, self.line, self.statement

    @property
    def message(self) -> str:
        return str(self.words)

    def softened(self, why: Text) -> "Finding":
        """The same as a warning, with a sentence to say why it is no more."""
        return replace(self, severity=WARNING, words=Words("{} {}", self.words, why))

    def as_row(self) -> dict[str, object]:
        keys = ("code", "severity", "line", "message", "player", "ruled")
        return {key: getattr(self, key) for key in keys}
