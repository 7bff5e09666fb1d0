"""A short list of payments that settles a set of balances."""

# Not compiled: no audit of a hand uses it.

import heapq
from typing import NamedTuple


class Transfer(NamedTuple):
    """A sum that one person should pay another."""

    payer: str
    payee: str
    amount: int


def transfers(balances: dict[str, int]) -> tuple[list[Transfer], dict[str, int]]:
    """Payments from negative balances to positive ones, and the balances that nobody can meet.

    Debts that match a credit exactly are paired first, and then the largest pays the largest, so
    there is always at least one payment fewer than there are players.
    """
    owed: dict[int, list[str]] = {}
    for name, amount in reversed(balances.items()):
        if amount > 0:
            owed.setdefault(amount, []).append(name)
    payments = []
    debts = []
    for name, amount in balances.items():
        if owed.get(-amount):
            payments.append(Transfer(name, owed[-amount].pop(), -amount))
        elif amount < 0:
            debts.append((amount, name))
    dues = [(-amount, name) for amount, names in owed.items() for name in names]
    heapq.heapify(debts)
    heapq.heapify(dues)
    while debts and dues:
        (debt, payer), (due, payee) = heapq.heappop(debts), heapq.heappop(dues)
        payments.append(Transfer(payer, payee, -max(debt, due)))
        if debt < due:
            heapq.heappush(debts, (debt - due, payer))
        elif due < debt:
            heapq.heappush(dues, (due - debt, payee))
    left = {name: -due for due, name in sorted(dues)} | {name: debt for debt, name in sorted(debts)}
    return payments, left
