"""From a record to its audit: one fault, one finding, and no accusation that rests on a guess."""

from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.blinds import button_from_posts
from handaudit.engine.events import Post, Refund
from handaudit.engine.findings import (
    ERROR,
    INCOMPLETE,
    INVALID,
    MONEY_CODES,
    NOTE,
    ORDER_CODES,
    PAYOUT_CODES,
    STAKES_CODES,
    UNREADABLE,
    UNSUPPORTED,
    VOID,
    WARNING,
    Finding,
)
from handaudit.engine.hand import Hand
from handaudit.engine.record import HandRecord
from handaudit.engine.replay import Replay
from handaudit.engine.rules import PRESETS, UNSTATED, HouseRules

_MOST_READINGS: Final = 120
_MOST_FAULTS_REREAD: Final = 3


def audit_hand(record: HandRecord, rules: HouseRules | None = None, trace: bool = False) -> Audit:
    """Replay one hand under `rules`, or else its own. `trace` keeps the table at every step."""
    rules = rules or record.rules
    refusal = _refusal(record)
    if refusal is not None:
        return Audit(record, rules, refusal[0], refusal[1])
    audit = _judge(record, rules, trace)
    if audit.findings and audit.errors:
        if record.notices:
            why = "The hand does not add up without it."
            return Audit(record, rules, UNREADABLE, [_soften(line, why) for line in record.notices])
        if rules.name == UNSTATED.name:
            audit = _under_any_preset(audit, trace)
        if record.stakes_in_doubt:
            _excuse_stakes(audit)
    if len(record.seats) > rules.max_players and not record.conventions.carries_over:
        audit.findings.append(too_many_players(record, rules, record.seats[rules.max_players].line))
    return add_findings(audit, record.remarks + record.notices)


def add_findings(audit: Audit, findings: list[Finding]) -> Audit:
    if findings or audit.findings:
        audit.findings = sorted([*audit.findings, *findings], key=lambda finding: finding.line)
        if audit.errors and audit.verdict not in (UNSUPPORTED, UNREADABLE, VOID):
            audit.verdict = INVALID
    return audit


def too_many_players(record: HandRecord, rules: HouseRules, line: int) -> Finding:
    message = (
        f"{len(record.seats)} players are seated, and the most allowed is {rules.max_players}."
    )
    return Finding("too-many-players", ERROR, line, message)


def _refusal(record: HandRecord) -> tuple[str, list[Finding]] | None:
    """The verdict on a hand that cannot be replayed."""
    if record.unsupported is not None:
        return UNSUPPORTED, [record.unsupported]
    if record.unread:
        return UNREADABLE, list(record.unread)
    if record.void:
        return VOID, list(record.remarks)
    dealt_in = 0
    for seat in record.seats:
        if seat.dealt_in:
            dealt_in += 1
    if dealt_in < 2:
        lack = "Fewer than two players are seated with chips and dealt in."
    elif record.button is None and button_from_posts(record) is None:
        lack = "The log does not say where the button is."
    else:
        return None
    if record.cut:
        message = "The log stops before the play begins."
        return INCOMPLETE, [Finding("truncated", WARNING, record.last_line(), message)]
    return UNREADABLE, [Finding("unread-line", WARNING, record.line, lack)]


def _replay(
    record: HandRecord, rules: HouseRules, trace: bool, keeps_uncalled: bool = False
) -> tuple[Audit, Hand]:
    button = button_from_posts(record) if record.button is None else record.button
    hand = Hand(record, rules, button or 0)
    hand.keeps_uncalled = keeps_uncalled
    return Replay(hand, trace).run(), hand


def _judge(record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
    audit, hand = _replay(record, rules, trace)
    if not audit.findings:
        return audit
    if record.conventions.uncalled_in_pot and hand.uncalled and audit.errors:
        if not any(isinstance(event, Refund) for event in record.events):
            kept, kept_hand = _replay(record, rules, trace, keeps_uncalled=True)
            if len(kept.errors) < len(audit.errors):
                audit, hand = kept, kept_hand
    _Rereading(rules, hand.keeps_uncalled).thin(audit, hand, _MOST_FAULTS_REREAD)
    _skip_doubtful(audit, hand)
    return audit


def _fault(finding: Finding) -> tuple[str, int]:
    """What makes two findings, from different replays, the same fault."""
    return ("payout", 0) if finding.code in PAYOUT_CODES else (finding.code, finding.line)


def _once_each(findings: list[Finding]) -> list[Finding]:
    """At most one error of a kind on a line, and one about the payout."""
    seen: set[tuple[str, int]] = set()
    kept = []
    for finding in findings:
        if finding.severity == ERROR:
            if _fault(finding) in seen:
                continue
            seen.add(_fault(finding))
        kept.append(finding)
    return kept


class _Rereading:
    """Drops the errors that would not be there if an earlier one were read another way."""

    def __init__(self, rules: HouseRules, keeps_uncalled: bool) -> None:
        self._rules = rules
        self._keeps_uncalled = keeps_uncalled
        self._replays_left = _MOST_READINGS

    def thin(self, audit: Audit, hand: Hand, depth: int) -> None:
        audit.findings = _once_each(audit.findings)
        errors = audit.errors
        first = next((error for error in errors if error in hand.readings), None)
        if first is None or not depth:
            return
        later = errors[errors.index(first) + 1 :]
        before = {_fault(error) for error in errors if error is not first}
        fewest = len(before) + (not audit.finished)
        for reading in hand.readings[first]:
            if not self._replays_left:
                break
            self._replays_left -= 1
            other, other_hand = _replay(reading, self._rules, False, self._keeps_uncalled)
            if len(other.errors) > len(before) + 1 or (audit.finished and not other.finished):
                continue
            self.thin(other, other_hand, depth - 1)
            faults = {_fault(error) for error in other.errors}
            if any(e.code not in MONEY_CODES for e in other.errors if _fault(e) not in before):
                continue
            gone = [error for error in later if _fault(error) not in faults]
            audit.findings = [finding for finding in audit.findings if finding not in gone]
            audit.other_nets += [other.known_nets(), *other.other_nets]
            if len(faults) + (not other.finished) < fewest:
                fewest = len(faults) + (not other.finished)
                self._adopt(audit, other, hand, first)

    @staticmethod
    def _adopt(audit: Audit, other: Audit, hand: Hand, first: Finding) -> None:
        """The rest of the log fits this reading best, so the payout is judged by it."""
        audit.pots, audit.shortfalls, audit.rake = other.pots, other.shortfalls, other.rake
        if first.code == "wrong-refund":
            audit.shortfalls = None
        if not audit.finished:
            audit.findings = [f for f in audit.findings if f.code != "truncated"]
            audit.finished, audit.waiting, audit.players = other.finished, None, other.players
        hand.money_in_doubt = hand.order_in_doubt = 0
        payout = [error for error in other.errors if error.code in PAYOUT_CODES]
        if payout:
            audit.findings = [f for f in audit.findings if f.code not in PAYOUT_CODES] + payout


def _skip_doubtful(audit: Audit, hand: Hand) -> None:
    money, order = hand.money_in_doubt, hand.order_in_doubt
    skipped = [
        error
        for error in audit.errors
        if (0 < money <= error.line and error.code in MONEY_CODES)
        or (0 < order <= error.line and error.code in ORDER_CODES)
        or (hand.amounts_unknown and money < error.line and error.code == "over-stack")
    ]
    if hand.amounts_unknown:
        audit.shortfalls = None
    if not skipped:
        return
    audit.findings = [finding for finding in audit.findings if finding not in skipped]
    if any(error.code in MONEY_CODES for error in skipped):
        audit.shortfalls = None
    if not hand.amounts_unknown:
        message = (
            "From here the log does not add up, but an earlier fault leaves it in doubt what was "
            "put in or whose turn it was, so the amounts could not be verified."
        )
        audit.findings.append(Finding("unverified-amounts", NOTE, skipped[0].line, message))


def _soften(finding: Finding, why: str) -> Finding:
    return replace(finding, severity=WARNING, message=f"{finding.message} {why}")


def _under_any_preset(audit: Audit, trace: bool) -> Audit:
    """Where nobody says whose rules applied, what some preset allows is only a warning."""
    trials = [*PRESETS.values(), replace(UNSTATED, name="some houses", trips_beat_straight=True)]
    allowed: list[Finding] = []
    for rules in trials:
        other = _judge(audit.record, replace(rules, max_players=UNSTATED.max_players), trace)
        if len(other.errors) < len(audit.errors):
            kept = {_fault(error) for error in other.errors}
            why = f"The rules of {rules.name} allow it, and the log does not say whose applied."
            allowed += [_soften(e, why) for e in audit.errors if _fault(e) not in kept]
            other.rules, audit = audit.rules, other
            if not audit.errors:
                break
    audit.findings += allowed
    return audit


def _excuse_stakes(audit: Audit) -> None:
    why = "An earlier line that could not be read may have changed the stakes."
    # Blinds that are left out are taken from the stakes, and every sum is built on them.
    implied = not any(isinstance(event, Post) for event in audit.record.events)
    codes = STAKES_CODES | (MONEY_CODES - {"illegal-check"}) if implied else STAKES_CODES
    if implied and any(error.code in codes for error in audit.errors):
        audit.shortfalls = None
    audit.findings = [
        _soften(f, why) if f.severity == ERROR and f.code in codes else f for f in audit.findings
    ]
