"""The ruling on a hand: who owes whom, in a few sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    INCOMPLETE,
    PAYOUT_CODES,
    UNREADABLE,
    UNSUPPORTED,
    VOID,
    WARNING,
    Code,
    Finding,
)
from handaudit.engine.core.games import game_of
from handaudit.engine.core.money import decimal, format_amount, format_decimal
from handaudit.engine.core.transfers import transfers
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.record.events import Chop
from handaudit.engine.record.hand_record import PAYMENT
from handaudit.engine.settlement.pots import pot_name, winners_of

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
    paid = {
        (entry.name, decimal(entry.amount))
        for entry in audit.ledger
        if entry.kind == PAYMENT and entry.corrects == audit.record.line
    }
    return [
        f"{debt.payer or 'The house'} "
        f"{'has since paid' if (debt.payee, debt.amount) in paid else 'owes'} "
        f"{debt.payee or 'the house'} {format_decimal(debt.amount)}{_but_for_rake(audit, debt)}."
        for debt in debts_of(audit)
    ]


def _but_for_rake(audit: Audit, debt: Debt) -> str:
    if not audit.rake_in_doubt or (debt.payer and debt.payee):
        return ""
    rake = f"a rake of up to {format_amount(audit.rake_in_doubt)} that the site does not print"
    return f", {'less' if debt.payee else 'plus'} {rake}"


def ruling_of(audit: Audit, due: str) -> list[str]:
    """The first sentence is the one that matters most. `due` is the ruling that is due."""
    if audit.verdict in _NO_JUDGEMENT:
        return [_NO_JUDGEMENT[audit.verdict]]
    errors = audit.errors
    broken = []
    if errors:
        codes = listed([f"{error.code} on line {error.line}" for error in errors])
        broken = [f"The hand has {counted(len(errors), 'error')}: {codes}."]
    if audit.verdict == INCOMPLETE or not audit.finished:
        return [f"The hand is not over. {due}", *broken]
    if audit.shortfalls:
        return [*debt_sentences(audit), *broken]
    if audit.shortfalls is None:
        if broken and _only_sums_unknown(audit):
            return [*broken, f"{_winnings(audit)}.", "The sums could not be verified."]
        unverified = "Who should be paid, and how much, could not be verified."
        return [*broken, unverified] if broken else [unverified, "No rule was seen to be broken."]
    if not audit.awards_logged:
        return [
            *broken,
            f"{_winnings(audit)}.",
            *["The log names no winner."] * any(pot.amount for pot in audit.pots),
        ]
    if broken:
        return [*broken, "The pot was paid rightly for the betting as it was played."]
    if doubts := _doubted_pushes(audit):
        return [f"{_winnings(audit)}.", *doubts]
    return ["The hand stands.", f"{_winnings(audit)}, as the log says."]


def _only_sums_unknown(audit: Audit) -> bool:
    """In a hand from memory whose only fault is the award, the cards still say who wins."""
    seen = audit.record.conventions.pot_unknown and not any(pot.unseen for pot in audit.pots)
    return seen and all(error.code in PAYOUT_CODES for error in audit.errors)


def _doubted_pushes(audit: Audit) -> list[str]:
    doubts = [finding for finding in audit.findings if finding.severity is WARNING]
    return [finding.message for finding in doubts if finding.code is Code.WRONG_PAYOUT]


def _winnings(audit: Audit) -> str:
    if any(isinstance(event, Chop) for event in audit.record.events):
        return "The blinds are chopped"
    if audit.record.conventions.pot_unknown or audit.shortfalls is None:
        parts = [
            f"{listed(names)} {'split' if names[1:] else 'wins'} {pot_name(at, len(audit.pots))}"
            for at, names in enumerate(map(winners_of, audit.pots))
            if names
        ]
        return listed(parts) or "Nobody is known to win"
    won = [f"{p.name} wins {format_amount(p.won)}" for p in audit.players if p.won]
    return listed(won) or "Nobody wins"


def outcome_of(audit: Audit, ruled: Sequence[Finding] = ()) -> list[str]:
    """How a hand that is nobody's turn stands, for the players: with no codes. `ruled` is said."""
    if audit.verdict in _NO_JUDGEMENT:
        causes = [
            f"Line {f.line}: {f.message}" for f in audit.findings if f.code is Code.UNREAD_LINE
        ]
        return [_NO_JUDGEMENT[audit.verdict], *causes[:1]]
    if audit.called_off:
        return ["The bets went back, though it was too late for a misdeal."]
    if not audit.finished:
        return ["The log stops before the pot can be awarded."]
    said = [error.message for error in audit.errors if error not in ruled]
    open_points = [f.message for f in audit.findings if f.code is Code.UNVERIFIED_SHOWDOWN]
    if audit.shortfalls:
        misread = any(
            error.code is Code.WRONG_WINNER and "no claim" not in error.message
            for error in audit.errors
        )
        until = (
            "the next hand begins" if misread else "there is substantial action in the next hand"
        )
        limit = [f"It can be disputed until {until} (TDA 22)."] * (audit.record.site == "live")
        return [*debt_sentences(audit), *said, *limit]
    if open_points or (said and audit.shortfalls is None):
        told = audit.record.conventions.from_memory and "not known" in "".join(open_points[:1])
        return [
            *said,
            *[f"{_winnings(audit)}."] * (len(audit.pots) > 1 and _only_sums_unknown(audit)),
            *open_points[:1],
            *["Give them as `NAME shows AK` and `board K 8 3 5 2`."] * told,
        ]
    doubts = _doubted_pushes(audit)
    stands = ["The hand stands."] * (audit.awards_logged and not audit.errors and not doubts)
    sums = [f.message for f in audit.findings if f.code is Code.UNVERIFIED_AMOUNTS]
    won = f"{_winnings(audit)}{_how(audit)}."
    return [*stands, *said, won, *doubts, *_unbought(audit), *sums[:1]]


def _how(audit: Audit) -> str:
    contests = [contest for pot in audit.pots for contest in pot.contests]
    if len(contests) != 1 or len(contests[0].values) < 2:
        return ""
    order, (best, second) = contests[0].order, sorted(contests[0].values.values(), reverse=True)[:2]
    kicker = best != second and order.name(best) == order.name(second)
    return f", with {order.name(best)}" + f" ({order.decider(best, second)})" * kicker


def _unbought(audit: Audit) -> list[str]:
    game = game_of(audit.record.game, audit.record.variant)
    return [
        f"{player.name} did not buy the {listed(game.rounds_in(player.declined), 'or the')}."
        for player in audit.players
        if player.showdown and player.declined and not player.won
    ]
