"""A short list of payments that settles a set of balances."""

from typing import NamedTuple


class Transfer(NamedTuple):
    payer: str
    payee: str
    amount: int


def transfers(balances: dict[str, int]) -> tuple[list[Transfer], dict[str, int]]:
    """Payments from negative balances to positive ones, and the balances that nobody can meet.

    Debts that match a credit exactly are paired first, and then the largest pays the largest, so
    there is always at least one payment fewer than there are players.
    """
    owing = {name: -amount for name, amount in balances.items() if amount < 0}
    owed = {name: amount for name, amount in balances.items() if amount > 0}
    payments = []
    while owing and owed:
        by_amount = {amount: name for name, amount in reversed(owed.items())}
        payer = next((name for name, amount in owing.items() if amount in by_amount), None)
        if payer is None:
            payer = max(owing, key=owing.__getitem__)
        payee = by_amount.get(owing[payer], by_amount[max(by_amount)])
        amount = min(owing[payer], owed[payee])
        payments.append(Transfer(payer, payee, amount))
        for side, name in ((owing, payer), (owed, payee)):
            side[name] -= amount
            if not side[name]:
                del side[name]
    return payments, {**owed, **{name: -amount for name, amount in owing.items()}}
