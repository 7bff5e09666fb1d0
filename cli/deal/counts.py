"""A night of counts so far: what each player has put in and taken out."""

from dataclasses import dataclass

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT, HAS, RENAME


@dataclass
class Account:
    """One player's money. `counted` is their cash-outs, with any count of what they still have."""

    name: str
    bought_in: int = 0
    cashed_out: int = 0
    has: int | None = None
    """It is None while they have chips that nobody has counted."""

    @property
    def counted(self) -> int | None:
        return None if self.has is None else self.cashed_out + self.has


def accounts(first_hand: Audit) -> list[Account]:
    """With no hand dealt, every line of the night comes before the first."""
    # The engine has worked out the amounts of such lines as `Ann is in for 300`.
    booked = {(entry.line, entry.key, entry.kind): entry.amount for entry in first_hand.ledger}
    by_key: dict[str, Account] = {}
    for move in first_hand.record.before:
        amount = booked.get((move.line, move.key, move.kind), 0)
        if move.kind == BUY_IN:
            by_key.setdefault(move.key, Account(move.name))
        if (account := by_key.get(move.key)) is None:
            continue
        if move.kind == BUY_IN:
            account.bought_in, account.has = account.bought_in + amount, None
        elif move.kind == CASH_OUT:
            account.cashed_out, account.has = account.cashed_out + amount, 0
        elif move.kind == HAS:
            account.has = move.amount
        elif move.kind == RENAME:
            account.name = move.other
            by_key[move.other.casefold()] = by_key.pop(move.key)
    return list(by_key.values())
