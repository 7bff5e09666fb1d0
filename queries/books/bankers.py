"""Who pays whom where a banker holds the money. Amounts are in hundredths."""

from collections import Counter

from handaudit.engine.core.transfers import Transfer, transfers


def through_bankers(
    by_banker: dict[str | None, dict[str, int]],
) -> tuple[list[Transfer], dict[str, int]]:
    """Payments for the balances that each banker keeps, and what nobody can meet.

    Those under None have no banker. What two people owe each other comes to one payment.
    """
    direct, left = transfers(by_banker.get(None, {}))
    owed, unmet = Counter[tuple[str, str]](), Counter(left)

    def add(payer: str, payee: str, amount: int) -> None:
        if (payee, payer) in owed:
            owed[payee, payer] -= amount
        else:
            owed[payer, payee] += amount

    for one in direct:
        add(*one)
    for banker, balances in by_banker.items():
        if banker is None:
            continue
        unmet[banker] += sum(balances.values())
        # The banker collects before paying out.
        for name in sorted(balances.keys() - {banker}, key=lambda name: (balances[name], name)):
            add(name, banker, -balances[name])
    payments = [
        Transfer(payer, payee, amount) if amount > 0 else Transfer(payee, payer, -amount)
        for (payer, payee), amount in owed.items()
        if amount
    ]
    return payments, {name: amount for name, amount in unmet.items() if amount}
