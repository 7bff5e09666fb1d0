"""Who has bought chips in one game, and who holds the cash that was paid for them."""

# Not compiled: few hands need it.

from copy import copy
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import LedgerEntry
from handaudit.engine.record.hand_record import BANKER, Move

CASH: Final = "cash"
"""The kind of ledger entry for money that a player handed to the banker, or had from them."""


@mypyc_attr(serializable=True)
class Bank:
    """One game's buy-ins, banker and cash. Its entries change who pays whom, and no result."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        """Everyone who has played, by key, in the order in which they came."""
        self.buy_ins: dict[str, tuple[int, ...]] = {}
        self.banker: Move | None = None
        self._held = 0

    def copy(self) -> "Bank":
        bank = copy(self)
        bank.names, bank.buy_ins = dict(self.names), dict(self.buy_ins)
        return bank

    def sell(self, key: str, name: str, amount: int) -> None:
        self.names[key] = name
        self.buy_ins[key] = (*self.buy_ins.get(key, ()), amount)

    def bought_by(self, key: str) -> int:
        return sum(self.buy_ins.get(key, ()))

    def take_cash(self, move: Move, amount: int) -> list[LedgerEntry]:
        """A negative amount is paid out."""
        if not move.in_cash or not amount:
            return []
        self._held += amount
        return [LedgerEntry(move.line, CASH, move.name, move.key, amount)]

    def appoint(self, move: Move) -> list[LedgerEntry]:
        """An earlier banker still has the cash that they took, and owes it to the new one."""
        old, self.banker = self.banker, move if move.key else None
        entries = [LedgerEntry(move.line, BANKER, move.name, move.key, 0)] if move.key else []
        if old is not None and old.key != move.key and self._held:
            entries.append(LedgerEntry(move.line, CASH, old.name, old.key, -self._held))
            self._held = 0
        return entries

    def rename(self, old: str, key: str, name: str) -> None:
        if old in self.names:
            del self.names[old]
            self.names[key], self.buy_ins[key] = name, self.buy_ins.pop(old)
        if self.banker is not None and self.banker.key == old:
            self.banker = Move(self.banker.line, BANKER, name, key)
