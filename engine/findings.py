"""Findings, their severities, and the verdicts that they lead to."""

from dataclasses import dataclass
from typing import Final

ERROR: Final = "error"
WARNING: Final = "warning"
NOTE: Final = "note"

VALID: Final = "valid"
INVALID: Final = "invalid"
INCOMPLETE: Final = "incomplete"
UNREADABLE: Final = "unreadable"
UNSUPPORTED: Final = "unsupported"
VOID: Final = "void"
VERDICTS: Final = (VALID, INVALID, INCOMPLETE, UNREADABLE, UNSUPPORTED, VOID)
PASSING: Final = (VALID, VOID)

CODES: Final = (
    *("out-of-turn", "inactive-player", "illegal-check", "wrong-call", "bet-too-small"),
    *("bet-too-large", "raise-cap", "raise-not-open", "over-stack", "amount-mismatch"),
    *("wrong-blind", "early-card", "missing-street", "duplicate-card", "wrong-card-count"),
    *("card-mismatch", "wrong-refund", "wrong-pot", "wrong-rake", "wrong-winner", "wrong-payout"),
    *("odd-chip", "purchase-all-in", "wrong-pip", "fluffer-count", "fluffer-card"),
    *("fluffer-rotation", "stack-mismatch", "wrong-button", "wrong-buy-in", "too-many-players"),
    *("hand-gap", "conflicting-hand", "misnamed-action", "unread-line", "truncated"),
    *("internal-error", "unverified-showdown", "unverified-amounts", "mucked-winner"),
    "unsupported-game",
)
# A hand has at most one of these.
PAYOUT_CODES: Final = frozenset({"wrong-winner", "wrong-payout", "odd-chip"})
# The checks that depend on the size of the blinds and bets in force.
STAKES_CODES: Final = frozenset(
    {"wrong-blind", "bet-too-small", "bet-too-large", "raise-cap", "raise-not-open", "wrong-buy-in"}
)
# The checks that depend on knowing what everyone has put in.
MONEY_CODES: Final = frozenset(
    {
        *("wrong-call", "illegal-check", "bet-too-small", "bet-too-large", "raise-not-open"),
        *("amount-mismatch", "wrong-refund", "wrong-pot", "wrong-rake", "wrong-payout", "odd-chip"),
    }
)
# The checks that depend on knowing whose turn it is.
ORDER_CODES: Final = frozenset({"out-of-turn", "early-card"})


@dataclass(frozen=True)
class Finding:
    code: str
    severity: str
    line: int
    message: str
    player: str | None = None


def listed(words: list[str], last: str = "and") -> str:
    """`Ann`, `Ann and Ben`, `Ann, Ben and Cy`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
