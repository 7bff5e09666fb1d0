"""The ruling on a hand: who owes whom, in a few sentences."""

from dataclasses import dataclass
from decimal import Decimal

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import INCOMPLETE, UNREADABLE, UNSUPPORTED, VOID
from handaudit.engine.core.money import decimal, format_amount, format_decimal
from handaudit.engine.core.transfers import transfers
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.narrative.play import turn_of

_NO_JUDGEMENT = {
    UNREADABLE: "No ruling: a line that matters could not be read.",
    UNSUPPORTED: "No ruling: handaudit does not play this game yet.",
    VOID: "The hand is void, and no money moves.",
}


@dataclass
class Debt:
    """A payer or payee of None is the house: the awards did not add up to the pot."""

    payer: str | None
    payee: str | None
    amount: Decimal


def debts_of(audit: Audit) -> list[Debt]:
    payments, left = transfers(audit.shortfalls or {})
    debts = [Debt(payer, payee, decimal(amount)) for payer, payee, amount in payments]
    for name, amount in left.items():
        payer, payee = (None, name) if amount > 0 else (name, None)
        debts.append(Debt(payer, payee, decimal(abs(amount))))
    return debts


def debt_sentences(audit: Audit) -> list[str]:
    return [
        f"{debt.payer or 'The house'} owes {debt.payee or 'the house'} "
        f"{format_decimal(debt.amount)}."
        for debt in debts_of(audit)
    ]


def ruling_of(audit: Audit) -> list[str]:
    """The first sentence is the one that matters most."""
    if audit.verdict in _NO_JUDGEMENT:
        return [_NO_JUDGEMENT[audit.verdict]]
    errors = audit.errors
    broken = []
    if errors:
        codes = listed([f"{error.code} on line {error.line}" for error in errors])
        broken = [f"The hand has {counted(len(errors), 'error')}: {codes}."]
    if audit.verdict == INCOMPLETE or not audit.finished:
        return [_unfinished(audit), *broken]
    if audit.shortfalls:
        return [*debt_sentences(audit), *broken]
    if audit.shortfalls is None:
        unverified = "Who should be paid, and how much, could not be verified."
        return [*broken, unverified] if broken else [unverified, "No rule was seen to be broken."]
    won = [
        f"{player.name} wins {format_amount(player.won)}" for player in audit.players if player.won
    ]
    if not audit.awards_logged:
        return [*broken, f"{listed(won) or 'Nobody wins'}.", "The log names no winner."]
    if broken:
        return [*broken, "The pot was paid rightly for the betting as it was played."]
    return ["The hand stands.", f"{listed(won) or 'Nobody wins'}, as the log says."]


def _unfinished(audit: Audit) -> str:
    if audit.waiting is None:
        return "The hand is not over: the log stops before the pot can be awarded."
    turn = turn_of(audit.waiting)
    return f"The hand is not over. It is {turn.player}'s turn, and they may {turn}."
