"""Chips that leave a stack between hands: tips, time, loans, and payments to another player."""

from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit, LedgerEntry
from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.words import Words, chips
from handaudit.engine.record.hand_record import LOAN, PAYMENT, TIME_CHARGE, TIP, Move

CHARGES: Final = (TIP, TIME_CHARGE, LOAN, PAYMENT)


class Debts:
    """What a table's wrong payouts have left each player short of or, if negative, over."""

    def __init__(self) -> None:
        self._hands: dict[str, tuple[int, dict[str, int] | None]] = {}
        self._loans: dict[tuple[str, str], int] = {}
        """What is outstanding, by lender and borrower."""

    def copy(self) -> "Debts":
        debts = Debts()
        debts._hands, debts._loans = dict(self._hands), dict(self._loans)
        return debts

    def note(self, audit: Audit) -> None:
        record, owed = audit.record, audit.shortfalls
        by_key = owed and {name.casefold(): amount for name, amount in owed.items()}
        self._hands[(record.number or "").casefold()] = record.line, by_key

    def entries_for(self, move: Move) -> tuple[list[LedgerEntry], list[Finding]]:
        amount = move.amount or 0
        if move.kind in (TIP, TIME_CHARGE):
            return [LedgerEntry(move.line, move.kind, move.name, move.key, -amount)], []
        payee = move.other.casefold()
        borrowed = max(0, self._loans.get((payee, move.key), 0))
        if move.kind == LOAN or (move.hand is None and borrowed):
            lent = amount if move.kind == LOAN else min(amount, borrowed)
            for pair, change in (((move.key, payee), lent), ((payee, move.key), -lent)):
                self._loans[pair] = self._loans.get(pair, 0) + change
            loan = _between(replace(move, kind=LOAN), lent, None)
            return loan + _between(move, amount - lent, None), []
        numbers = self._hands if move.hand is None else [move.hand]
        hands = [(number, *self._hands.get(number, (0, {}))) for number in numbers]
        dues = [(_due(owed or {}, move.key, payee), line, owed, at) for at, line, owed in hands]
        due, line, owed, number = max(dues, key=lambda one: one[:2], default=(0, 0, None, ""))
        due = 0 if move.hand is None and due != amount else min(due, amount)
        if owed and due:
            left = {move.key: owed[move.key] + due, payee: owed[payee] - due}
            self._hands[number] = line, owed | left
        entries = _between(move, due, line) + _between(move, amount - due, None)
        if move.hand is None or due == amount or owed is None:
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


def _due(owed: dict[str, int], payer: str, payee: str) -> int:
    return max(0, min(-owed.get(payer, 0), owed.get(payee, 0)))


def _between(move: Move, amount: int, corrects: int | None) -> list[LedgerEntry]:
    sides = ((move.name, -amount), (move.other, amount)) if amount else ()
    return [LedgerEntry(move.line, move.kind, n, n.casefold(), a, corrects) for n, a in sides]
