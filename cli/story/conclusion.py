"""The ruling on a hand: who owes whom, in a few sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from handaudit.engine.audit import Audit
from handaudit.engine.core.citations import Tda, citation
from handaudit.engine.core.findings import (
    COUNTS,
    INCOMPLETE,
    PAYOUT_CODES,
    UNREADABLE,
    UNSETTLED,
    UNSUPPORTED,
    VOID,
    WARNING,
    Code,
    Finding,
)
from handaudit.engine.core.money import decimal
from handaudit.engine.core.transfers import transfers
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.core.words import Text, Words, joined, list_of
from handaudit.engine.record.events import Chop
from handaudit.engine.record.hand_record import PAYMENT
from handaudit.engine.settlement.payout import NO_CLAIM
from handaudit.engine.settlement.pots import pot_name, winners_of
from handaudit.engine.settlement.showdown import NOT_KNOWN

_NO_JUDGEMENT = {
    UNREADABLE: "No ruling: a line that matters could not be read.",
    UNSUPPORTED: "No ruling: handaudit does not play this game yet.",
    VOID: "The hand is void, and no money moves.",
    COUNTS: "The game has no hands. `handaudit ledger` settles it from its counts.",
    UNSETTLED: "The game has no hands, and its counts do not settle it.",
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
    return [str(words) for words in _debts(audit)]


def _debts(audit: Audit) -> list[Words]:
    paid = {
        (entry.name, decimal(entry.amount))
        for entry in audit.ledger
        if entry.kind == PAYMENT and entry.corrects == audit.record.line
    }
    return [
        Words(
            "{} {} {} {chips}{}.",
            "The house" if debt.payer is None else Words("{name}", debt.payer),
            "has since paid" if (debt.payee, debt.amount) in paid else "owes",
            "the house" if debt.payee is None else Words("{name}", debt.payee),
            debt.amount,
            _but_for_rake(audit, debt),
        )
        for debt in debts_of(audit)
    ]


def _but_for_rake(audit: Audit, debt: Debt) -> Text:
    if not audit.rake_in_doubt or (debt.payer and debt.payee):
        return ""
    side = "less" if debt.payee else "plus"
    rake = "a rake of up to {chips} that the site does not print"
    return f", {side} " + Words(rake, audit.rake_in_doubt)


def ruling_of(audit: Audit, due: str) -> list[Text]:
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
        return [*_debts(audit), *broken]
    won = _winnings(audit) + "."
    if audit.shortfalls is None:
        if broken and _only_sums_unknown(audit):
            return [*broken, won, "The sums could not be verified."]
        unverified = "Who should be paid, and how much, could not be verified."
        return [*broken, unverified] if broken else [unverified, "No rule was seen to be broken."]
    if not audit.awards_logged:
        has_a_pot = any(pot.amount for pot in audit.pots)
        return [*broken, won, "The log names no winner."] if has_a_pot else [*broken, won]
    if broken:
        return [*broken, "The pot was paid rightly for the betting as it was played."]
    if doubts := _doubted_pushes(audit):
        return [won, *doubts]
    return ["The hand stands.", _winnings(audit) + ", as the log says."]


def _only_sums_unknown(audit: Audit) -> bool:
    """In a hand from memory whose only fault is the award, the cards still say who wins."""
    seen = audit.record.conventions.pot_unknown and not any(pot.unseen for pot in audit.pots)
    return seen and all(error.code in PAYOUT_CODES for error in audit.errors)


def _doubted_pushes(audit: Audit) -> list[Words]:
    doubts = [finding for finding in audit.findings if finding.severity is WARNING]
    return [finding.words for finding in doubts if finding.code is Code.WRONG_PAYOUT]


def _winnings(audit: Audit) -> Text:
    if any(isinstance(event, Chop) for event in audit.record.events):
        return "The blinds are chopped"
    if audit.record.conventions.pot_unknown or audit.shortfalls is None:
        parts = [
            Words(
                "{names} {} {}",
                names,
                "split" if names[1:] else "wins",
                pot_name(at, len(audit.pots)),
            )
            for at, names in enumerate(map(winners_of, audit.pots))
            if names
        ]
        return list_of(parts) or "Nobody is known to win"
    won = [Words("{name} wins {chips}", p.name, p.won) for p in audit.players if p.won]
    return list_of(won) or "Nobody wins"


def outcome_of(audit: Audit, ruled: Sequence[Finding] = ()) -> Words:
    """How a hand that is nobody's turn stands, for the players: with no codes. `ruled` is said."""
    if audit.verdict in _NO_JUDGEMENT:
        unread = [finding for finding in audit.findings if finding.code is Code.UNREAD_LINE]
        causes = [Words("Line {}: {}", finding.line, finding.words) for finding in unread]
        return joined([_NO_JUDGEMENT[audit.verdict], *causes[:1]])
    if audit.called_off:
        return Words("The bets went back, though it was too late for a misdeal.")
    if not audit.finished:
        return Words("The log stops before the pot can be awarded.")
    said = joined(error.words for error in audit.errors if error not in ruled)
    if audit.shortfalls:
        return joined([*_debts(audit), said, _time_limit(audit)])
    open_point = _first(audit, Code.UNVERIFIED_SHOWDOWN)
    if open_point or (said and audit.shortfalls is None):
        sentences: list[Text] = [said]
        if len(audit.pots) > 1 and _only_sums_unknown(audit):
            sentences.append(_winnings(audit) + ".")
        sentences.append(open_point)
        if audit.record.conventions.from_memory and NOT_KNOWN in open_point:
            sentences.append("Give them as `NAME shows AK` and `board K 8 3 5 2`.")
        return joined(sentences)
    doubts = _doubted_pushes(audit)
    stands = "The hand stands." if audit.awards_logged and not audit.errors and not doubts else ""
    won = Words("{}{}.", _winnings(audit), _how(audit))
    sums = _first(audit, Code.UNVERIFIED_AMOUNTS)
    return joined([stands, said, won, *doubts, *_unbought(audit), sums])


def _first(audit: Audit, code: Code) -> Words:
    return next((finding.words for finding in audit.findings if finding.code is code), Words())


def _time_limit(audit: Audit) -> str:
    if not audit.record.kept_by_a_dealer:
        return ""
    wrong_winners = [error for error in audit.errors if error.code is Code.WRONG_WINNER]
    misread = any(NO_CLAIM not in error.words for error in wrong_winners)
    until = "the next hand begins" if misread else "there is substantial action in the next hand"
    return f"It can be disputed until {until} ({citation(Tda.DISPUTED_POTS)})."


def _how(audit: Audit) -> str:
    contests = [contest for pot in audit.pots for contest in pot.contests]
    if len(contests) != 1 or len(contests[0].values) < 2:
        return ""
    order = contests[0].order
    best, second = sorted(contests[0].values.values(), reverse=True)[:2]
    if best != second and order.name(best) == order.name(second):
        return f", with {order.name(best)} ({order.decider(best, second)})"
    return f", with {order.name(best)}"


def _unbought(audit: Audit) -> list[Words]:
    game = audit.record.played
    return [
        Words("{name} did not buy the {}.", p.name, listed(game.rounds_in(p.declined), "or the"))
        for p in audit.players
        if p.showdown and p.declined and not p.won
    ]
