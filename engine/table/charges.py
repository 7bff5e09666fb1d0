"""Chips that leave a stack between hands: tips, time, loans, and payments to another player."""

from typing import Final

from handaudit.engine.audit import Audit, LedgerEntry
from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.words import Words, chips
from handaudit.engine.record.hand_record import (
    LOAN,
    PAYMENT,
    RESULT,
    SIDE_GAME,
    TIME_CHARGE,
    TIP,
    Move,
)
from handaudit.engine.table.unlogged import PLAY

CHARGES: Final = (TIP, TIME_CHARGE, LOAN, PAYMENT, RESULT, SIDE_GAME)


class TableDebts:
    """What a table's wrong payouts have left each player short of or, if negative, over."""

    def __init__(self) -> None:
        self._hands: dict[str, tuple[int, dict[str, int] | None]] = {}
        """A hand's number gives its first line, and what each is owed, if that is known."""
        self._loans: dict[tuple[str, str], int] = {}
        """What is outstanding, by lender and borrower."""

    def copy(self) -> "TableDebts":
        debts = TableDebts()
        debts._hands, debts._loans = dict(self._hands), dict(self._loans)
        return debts

    def rename(self, old: str, new: str) -> None:
        def now(key: str) -> str:
            return new if key == old else key

        self._loans = {(now(one), now(other)): due for (one, other), due in self._loans.items()}
        for number, (line, owed) in self._hands.items():
            self._hands[number] = line, owed and {now(key): due for key, due in owed.items()}

    def note(self, audit: Audit) -> None:
        by_key = None
        if audit.shortfalls is not None:
            by_key = {name.casefold(): amount for name, amount in audit.shortfalls.items()}
        self._hands[(audit.record.number or "").casefold()] = audit.record.line, by_key

    def entries_for(
        self, move: Move, playing: list[str]
    ) -> tuple[list[LedgerEntry], list[Finding]]:
        """`playing` has the names of those who pay in a side game."""
        amount = move.amount or 0
        if move.kind == RESULT:
            return _between(move._replace(kind=PLAY), amount, None), []
        if move.kind == SIDE_GAME:
            payers = [name for name in playing if name != move.name]
            payments = [move._replace(kind=PAYMENT, name=one, other=move.name) for one in payers]
            return [entry for one in payments for entry in _between(one, amount, None)], []
        if move.kind in (TIP, TIME_CHARGE):
            return [LedgerEntry(move.line, move.kind, move.name, move.key, -amount)], []
        if move.kind == LOAN:
            return self._lend(move, amount), []
        if move.hand is not None:
            return self._pay_for_hand(move, move.hand)
        borrowed = self._loans.get((move.other.casefold(), move.key), 0)
        if borrowed > 0:
            repaid = min(amount, borrowed)
            return self._lend(move, repaid) + _between(move, amount - repaid, None), []
        # A payment that names no hand puts one right only if it is exactly the largest sum due.
        number = max(self._hands, key=lambda one: self._claim(move, one), default=None)
        if number is not None and self._claim(move, number)[0] == amount:
            return self._pay_for_hand(move, number)
        return _between(move, amount, None), []

    def _lend(self, move: Move, amount: int) -> list[LedgerEntry]:
        """A repayment is booked as a loan the other way."""
        lender, borrower = move.key, move.other.casefold()
        self._loans[lender, borrower] = self._loans.get((lender, borrower), 0) + amount
        self._loans[borrower, lender] = self._loans.get((borrower, lender), 0) - amount
        return _between(move._replace(kind=LOAN), amount, None)

    def _claim(self, move: Move, number: str) -> tuple[int, int]:
        """Return what the payer owes the payee for a hand, and that hand's first line."""
        line, owed = self._hands.get(number, (0, {}))
        if not owed:
            return 0, line
        overpaid, underpaid = -owed.get(move.key, 0), owed.get(move.other.casefold(), 0)
        return max(0, min(overpaid, underpaid)), line

    def _pay_for_hand(self, move: Move, number: str) -> tuple[list[LedgerEntry], list[Finding]]:
        amount, payee = move.amount or 0, move.other.casefold()
        line, owed = self._hands.get(number, (0, {}))
        due = min(self._claim(move, number)[0], amount)
        if owed and due:
            left = {move.key: owed[move.key] + due, payee: owed[payee] - due}
            self._hands[number] = line, owed | left
        entries = _between(move, due, line) + _between(move, amount - due, None)
        if due == amount or owed is None:
            return entries, []
        message = Words(
            "{name} pays {name} {chips} for hand {}, but by the log {} was owed. It is "
            "booked as paid.",
            move.name,
            move.other,
            amount,
            move.hand,
            chips(due) if due else "nothing",
        )
        return entries, [Finding(Code.WRONG_PAYOUT, WARNING, move.line, message, move.name)]


def _between(move: Move, amount: int, corrects: int | None) -> list[LedgerEntry]:
    if not amount:
        return []
    return [
        LedgerEntry(move.line, move.kind, move.name, move.name.casefold(), -amount, corrects),
        LedgerEntry(move.line, move.kind, move.other, move.other.casefold(), amount, corrects),
    ]
