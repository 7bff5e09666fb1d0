"""From a record to its audit, with no accusation that rests on a guess."""

from collections.abc import Iterator
from dataclasses import replace

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    ERROR,
    INCOMPLETE,
    INVALID,
    MONEY_CODES,
    PAYOUT_CODES,
    STAKES_CODES,
    UNREADABLE,
    UNSETTLED,
    UNSUPPORTED,
    VOID,
    WARNING,
    Code,
    Finding,
    Verdict,
)
from handaudit.engine.core.house_rules import KNOWN_HOUSES, UNSTATED, HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.judging.cash_outs import judge_cash_outs
from handaudit.engine.judging.follow_on_errors import (
    fault_of,
    has_no_errors,
    judge,
    raw_error_count,
)
from handaudit.engine.judging.readings import best_reading, better_readings
from handaudit.engine.judging.unread_lines import excused
from handaudit.engine.record.events import Award, CashOut, Event, FinalStack, Post, Refund
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.lookahead import Lookahead
from handaudit.engine.record.seating import button_of


def audit_hand(record: HandRecord, rules: HouseRules | None = None, trace: bool = False) -> Audit:
    """Replay one hand under `rules`, or else its own. `trace` keeps the table at every step."""
    rules = rules or record.rules
    refused = refusal(record)
    if refused is not None:
        return Audit(record, rules, refused[0], refused[1])
    audit = judge(record, rules, trace)
    if audit.findings and audit.errors and record.problems.other_readings:
        audit = best_reading(audit, _misprints_put_right(record, rules, trace), only_if_legal=True)
        record = audit.record
    if audit.findings and audit.errors:
        if record.open_ended and record.conventions.no_end_mark and _may_be_cut(audit):
            audit = judge(replace(record, cut=True, events=_unpaid(record)), rules, trace)
        if record.problems.notices and (unreadable := excused(audit)) is not None:
            return unreadable
        if rules.any_known_house:
            audit = _under_any_preset(audit, trace)
        if record.stakes_in_doubt:
            _excuse_stakes(audit)
    if audit.cash_outs:
        audit.findings += judge_cash_outs(audit)
    if record.void:
        message = Words(
            "The hand is called void, but a pot is paid. It is judged as it was played."
        )
        audit.findings.append(Finding(Code.WRONG_MISDEAL, ERROR, record.void_line, message))
    if len(record.seats) > rules.max_players and not record.conventions.carries_over:
        audit.findings.append(too_many_players(record, rules, record.seats[rules.max_players].line))
    return add_findings(audit, record.problems.remarks + record.problems.notices)


def _misprints_put_right(record: HandRecord, rules: HouseRules, trace: bool) -> Iterator[Audit]:
    """A hand may have several, so each is also tried on the readings that came before it."""
    readings = [record]
    for put_right in record.problems.other_readings:
        for earlier in list(readings):
            for reading in put_right(earlier):
                readings.append(reading)
                if has_no_errors(reading, rules):
                    audit = judge(reading, rules, trace)
                    if audit.finished or record.cut:
                        yield audit


def _may_be_cut(audit: Audit) -> bool:
    """Nobody is overpaid, and there are fewer awards than shares of the pots."""
    owed, pots = audit.shortfalls or {}, audit.pots
    shares = sum([len(contest.winners) for pot in pots for contest in pot.contests])
    if audit.record.conventions.uncalled_in_awards and shares > 1:
        # An uncalled bet may have a line of its own.
        if any(player.refund_due and player.name in owed for player in audit.players):
            shares += 1
    logged = len([event for event in audit.record.events if isinstance(event, Award)])
    unpaid = any(not player.won for player in audit.players if player.name in owed)
    missing = logged < shares or unpaid or any(pot.unseen for pot in pots)
    short = bool(owed) and min(owed.values()) >= 0
    return missing and short and all(error.code in PAYOUT_CODES for error in audit.errors)


def _unpaid(record: HandRecord) -> list[Event]:
    return [event for event in record.events if not isinstance(event, (Award, FinalStack))]


def add_findings(audit: Audit, findings: list[Finding]) -> Audit:
    if findings or audit.findings:
        place = audit.record.place
        # One that is about a whole line comes after those about its statements.
        audit.findings = sorted(
            [*audit.findings, *findings],
            key=lambda f: (place(f.line), not f.statement, f.statement),
        )
        if audit.errors and audit.verdict not in (UNSUPPORTED, UNREADABLE, VOID, UNSETTLED):
            audit.verdict = INVALID
    return audit


def too_many_players(record: HandRecord, rules: HouseRules, line: int) -> Finding:
    message = Words(
        "{} players are seated, and the most allowed is {}.", len(record.seats), rules.max_players
    )
    return Finding(Code.TOO_MANY_PLAYERS, ERROR, line, message)


def refusal(record: HandRecord) -> tuple[Verdict, list[Finding]] | None:
    """Return the verdict on a hand that cannot be replayed, or None if it can be."""
    if record.problems.unsupported is not None:
        return UNSUPPORTED, [record.problems.unsupported]
    if record.problems.unread:
        return UNREADABLE, list(record.problems.unread)
    if record.void and not pays(record):
        return VOID, list(record.problems.remarks)
    dealt_in = 0
    for seat in record.seats:
        if seat.dealt_in:
            dealt_in += 1
    if dealt_in < 2:
        lack = "Fewer than two players are seated with chips and dealt in."
    elif button_of(record) is None:
        lack = "The log does not say where the button is."
    else:
        return None
    if record.cut:
        message = Words("The log stops before the play begins.")
        return INCOMPLETE, [Finding(Code.TRUNCATED, WARNING, record.last_line(), message)]
    return UNREADABLE, [Finding(Code.UNREAD_LINE, WARNING, record.line, lack)]


def pays(record: HandRecord) -> bool:
    """A site may hand all the forced bets back as if they were won."""
    out: dict[str, int] = {}
    paid = False
    for event in record.events:
        if isinstance(event, Post):
            out[event.player] = out.get(event.player, 0) + (event.amount or 0)
        elif isinstance(event, (Award, CashOut, Refund)):
            paid = paid or not isinstance(event, Refund)
            out[event.player] = out.get(event.player, 0) - (event.amount or 1)
    return paid and any(out.values())


def _under_any_preset(audit: Audit, trace: bool) -> Audit:
    """Where nobody says whose rules applied, what some preset allows is only a warning."""
    allowed: list[Finding] = []
    best = audit
    for better in better_readings(audit, _under_each_preset(audit.record, audit.rules, trace)):
        kept = {fault_of(error) for error in better.errors}
        why = f"The rules of {better.rules.name} allow it, and the log does not say whose applied."
        allowed += [error.softened(why) for error in best.errors if fault_of(error) not in kept]
        best = better
    best.rules = audit.rules
    best.findings += allowed
    return best


def _under_each_preset(record: HandRecord, rules: HouseRules, trace: bool) -> Iterator[Audit]:
    """A preset is offered only if it has fewer errors before any is dropped as a follow-on."""
    most = raw_error_count(record, rules)
    for preset in KNOWN_HOUSES:
        if raw_error_count(record, preset) < most:
            yield judge(record, replace(preset, max_players=UNSTATED.max_players), trace)


def _excuse_stakes(audit: Audit) -> None:
    why = "An earlier line that could not be read may have changed the stakes."
    # Blinds that are left out are taken from the stakes, and every sum is built on them.
    implied = not any(isinstance(event, Post) for event in audit.record.events)
    codes = STAKES_CODES
    if implied:
        codes = STAKES_CODES | (MONEY_CODES - {Code.ILLEGAL_CHECK})
        if any(error.code in codes for error in audit.errors):
            audit.shortfalls = None
    late = {post.line for post in Lookahead(audit.record.events).late_posts}
    audit.findings = [
        f.softened(why) if f.severity == ERROR and f.code in codes and f.line not in late else f
        for f in audit.findings
    ]
    if audit.shortfalls and not audit.errors:
        audit.shortfalls = None
