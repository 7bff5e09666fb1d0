"""The audit of a hand that a dealer logged: its rulings are followed, and its doubts weighed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.findings import (
    ERROR,
    UNREADABLE,
    WARNING,
    Code,
    FaultKey,
    Finding,
)
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.words import Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.interpreter import MENDED_AT_ONCE, Interpreter
from handaudit.engine.floor.jokers import has_a_joker
from handaudit.engine.floor.rulings.card_rulings import is_deck_fouled
from handaudit.engine.floor.rulings.rewriting import OF_ORDER
from handaudit.engine.floor.showdown_from_memory import audit_without_suits
from handaudit.engine.judging.auditor import add_findings, audit_hand, pays, refusal
from handaudit.engine.judging.readings import best_reading
from handaudit.engine.record.events import Action, Award, Barred, Muck
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.spoken import Around, Gesture, NoFlush, Ruling, Shorthand, Slang
from handaudit.engine.record.statements import number_statements
from handaudit.engine.record.vague_cards import is_vague
from handaudit.engine.settlement.payout import TOTALS_RIGHT

_PUT_RIGHT_UNASKED: Final = frozenset(
    {*OF_ORDER, *MENDED_AT_ONCE, Code.EARLY_CARD, Code.WRONG_CARD_COUNT}
)
_MOST_EVENTS_REREAD: Final = 200
_MOST_RAISES_REREAD: Final = 4


def audit_live(record: HandRecord, rules: HouseRules, trace: bool = False) -> Audit:
    if record.typed is not None:
        record = record.before_rulings()
    number_statements(record.events)
    if refusal(replace(record, void=False) if record.void else record) is not None:
        return add_findings(audit_hand(record, rules, trace), list(record.problems.asides))
    try:
        if _is_plain(record):
            audit = audit_hand(record, rules, trace)
        else:
            audit = _followed(record, rules, trace, Reading())
    except UnclearError as error:
        return _unreadable(record, rules, error.line, str(error))
    if audit.findings and audit.errors and len(record.events) <= _MOST_EVENTS_REREAD:
        audit = _reread_the_dealer(audit, record, trace)
    if record.stakes.chip is not None and _is_split_by_too_large_a_chip(audit):
        return _without_the_chip(record, rules, trace)
    if audit.shortfalls:
        _point_out_uncalled_bets(audit)
    asides = list(record.problems.asides)
    if not asides:
        return audit
    # A line that was not read may have held the cards, or the winner, that the hand lacks.
    is_settled = audit.record.void or (audit.finished and audit.net is not None)
    if audit.verdict is not UNREADABLE and not is_settled:
        return Audit(record, rules, UNREADABLE, asides)
    return add_findings(audit, asides)


def _is_plain(record: HandRecord) -> bool:
    """The hand has nothing to interpret, and nothing on which the floor would rule."""
    if record.typed is not None or record.void or record.absent:
        return False
    if any(has_a_joker(event) for event in record.events):
        return False
    return record.tournament is None or not any(isinstance(e, Muck) for e in record.events)


def _is_split_by_too_large_a_chip(audit: Audit) -> bool:
    """A pot is divided, and the smallest chip is said to be larger than every bet."""
    stakes = audit.record.stakes
    shares = [sum(len(contest.winners) for contest in pot.contests) for pot in audit.pots]
    if max(shares, default=0) < 2:
        return False
    bets = [stakes.big_blind, stakes.ante or 0, *(made.amount for made in audit.decisions)]
    return 0 < max(bets) < (stakes.chip or 0)


def _without_the_chip(record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
    message = Words(
        "The smallest chip is set at {chips}, which is more than any bet, so the pot is divided "
        "without regard to it.",
        record.stakes.chip,
    )
    audit = audit_live(replace(record, stakes=replace(record.stakes, chip=None)), rules, trace)
    audit.record.stakes = replace(audit.record.stakes, chip=record.stakes.chip)
    return add_findings(audit, [Finding(Code.ODD_CHIP, WARNING, record.line, message)])


def _point_out_uncalled_bets(audit: Audit) -> None:
    for player in audit.players:
        if player.refund_due and (audit.shortfalls or {}).get(player.name) == -player.refund_due:
            hint = Words(
                " The rest is {name}'s uncalled bet, which goes back and is not won.", player.name
            )
            audit.findings = [
                replace(f, words=f.words + hint) if f.code is Code.WRONG_PAYOUT else f
                for f in audit.findings
            ]


def _unreadable(record: HandRecord, rules: HouseRules, line: int, cause: str) -> Audit:
    return Audit(record, rules, UNREADABLE, [Finding(Code.UNREAD_LINE, WARNING, line, cause)])


def _followed(record: HandRecord, rules: HouseRules, trace: bool, reading: Reading) -> Audit:
    interpreter = Interpreter(record, rules, reading)
    hand, floor = interpreter.hand, interpreter.floor
    plain = record.copy()
    plain.events = list(hand.events) if floor.void_line else [*hand.events, *hand.to_come]
    plain.typed, plain.standing = record.events, hand.record.standing
    plain.void = record.void or bool(floor.void_line)
    plain.void_line = floor.void_line or record.void_line
    plain.stakes, plain.level = hand.record.stakes, hand.record.level
    fouled = is_deck_fouled(hand)
    if fouled and floor.void_line:
        # A fouled deck voids the hand even once the pot has been pushed.
        plain.events = [event for event in plain.events if not isinstance(event, Award)]
    too_late = record.void and not floor.void_line and not fouled and not pays(plain)
    too_late = too_late and hand.has_substantial_action()
    played = replace(plain, void=False) if too_late else plain
    if any(is_vague(event) for event in plain.events):
        no_flush = any(isinstance(event, NoFlush) for event in interpreter.written)
        audit = audit_without_suits(played, rules, trace, no_flush)
    else:
        audit = audit_hand(played, rules, trace)
    audit.reading, audit.written = reading, interpreter.written
    audit.interpreter = interpreter if trace else None
    if too_late:
        _call_off(audit, plain)
    if record.conventions.pot_unknown:
        _forget_amounts(audit)
    return add_findings(audit, floor.findings)


def _call_off(audit: Audit, record: HandRecord) -> None:
    """The books follow the table, which gave the bets back."""
    message = Words(
        "A misdeal is called, but there has been substantial action, so the hand must go on."
    )
    audit.findings = [finding for finding in audit.findings if finding.code is not Code.TRUNCATED]
    add_findings(audit, [Finding(Code.WRONG_MISDEAL, ERROR, record.void_line, message)])
    audit.record = replace(audit.record, void=True)
    audit.called_off = True
    audit.pots, audit.rake = [], 0
    audit.shortfalls = audit.all_in = None
    for player in audit.players:
        player.net = player.won = player.paid = 0


def _forget_amounts(audit: Audit) -> None:
    """In a pot of nothing, a wrong winner leaves every total right, and is still an error."""
    wrong = [f for f in audit.findings if f.code is Code.WRONG_WINNER and f.severity is WARNING]
    if wrong and not any(pot.amount for pot in audit.pots):
        audit.findings.remove(wrong[0])
        message = wrong[0].words.replacing({TOTALS_RIGHT: Words()})
        add_findings(audit, [replace(wrong[0], severity=ERROR, words=message)])
    if audit.shortfalls or audit.errors:
        audit.shortfalls = None
    for player in audit.players:
        player.net = None


def _reread_the_dealer(audit: Audit, record: HandRecord, trace: bool) -> Audit:
    """Try the other things that a dealer may have meant by the lines of a faulty hand."""
    audit = best_reading(audit, _with_calls_as_totals(audit, record, trace))
    reading = audit.reading or Reading()
    put_right = _as_put_right(audit, record, trace, reading)
    if put_right is not None:
        audit = _put_right_or_not(put_right, audit, record)
    raises = [e for e in record.events if isinstance(e, Shorthand) and e.slang is Slang.BARE_RAISE]
    as_rises = _with_raises_as_rises(record, audit.rules, reading, raises)
    best = best_reading(audit, as_rises, only_if_legal=True)
    return audit if best is audit else _ambiguous_raise(best, record, raises)


def _put_right_or_not(put_right: Audit, audit: Audit, record: HandRecord) -> Audit:
    before = _as_the_floor_found_it(record, audit.rules)
    if before is not None and (before.reading or Reading()).table_put_right:
        return put_right
    plays = [e for e in record.events if isinstance(e, (Action, Around, Gesture, Ruling))]
    if before is not None and isinstance(plays[-1], Ruling):
        return audit
    if _only_adds_a_barred_raise(put_right, audit):
        return put_right
    # The table is taken to have put it right, unless that leaves more loose ends.
    likelier, other = sorted([put_right, audit], key=_loose_ends)
    return best_reading(likelier, [other])


def _as_the_floor_found_it(record: HandRecord, rules: HouseRules) -> Audit | None:
    """The hand before its last rulings. They were made on that reading, and do not change it."""
    events = list(record.events)
    while events and not isinstance(events[-1], Ruling):
        events.pop()
    while events and isinstance(events[-1], Ruling):
        events.pop()
    if not events:
        return None
    return audit_live(replace(record, events=events, typed=events, open_ended=True), rules)


def _only_adds_a_barred_raise(put_right: Audit, audit: Audit) -> bool:
    """A fault that cost a player the right to raise is no excuse for raising."""
    if not any(isinstance(event, Barred) for event in put_right.record.events):
        return False
    new = {code for code, _, _ in _faults(put_right) - _faults(audit)}
    return new == {Code.RAISE_NOT_OPEN} and (put_right.finished or not audit.finished)


def _with_calls_as_totals(audit: Audit, record: HandRecord, trace: bool) -> Iterator[Audit]:
    """This reading is offered only if it removes an error and brings no new one."""
    if any(error.code is Code.WRONG_CALL for error in audit.errors):
        other = _reread(record, audit.rules, trace, Reading(calls_are_totals=True))
        if other is not None and _faults(other) < _faults(audit):
            yield other


def _as_put_right(audit: Audit, record: HandRecord, trace: bool, reading: Reading) -> Audit | None:
    """The next lines may have mended a fault with no word from the floor. It is still reported."""
    if not any(error.code in _PUT_RIGHT_UNASKED for error in audit.errors):
        return None
    other = _reread(record, audit.rules, trace, reading._replace(table_put_right=True))
    if other is None or not other.errors or other.record.events == audit.record.events:
        return None
    return other


def _with_raises_as_rises(
    record: HandRecord, rules: HouseRules, reading: Reading, raises: list[Shorthand]
) -> Iterator[Audit]:
    """Each bare raise is read as a rise by itself, and then all of them are."""
    every = tuple(one.statement for one in raises)
    choices: list[tuple[int, ...]] = [(one,) for one in every[:_MOST_RAISES_REREAD]]
    if len(every) > 1:
        choices.append(every)
    for rises in choices:
        other = _reread(record, rules, False, reading._replace(rises=rises))
        if other is not None:
            yield other


def _ambiguous_raise(legal: Audit, record: HandRecord, raises: list[Shorthand]) -> Audit:
    """A hand that is legal only with a raise read as a rise is not judged on that guess."""
    rises = (legal.reading or Reading()).rises
    first = next(one for one in raises if one.statement in rises)
    figure = format_amount(first.to or 0)
    cause = (
        f"A raise of {figure} is ambiguous: as the total for the round it breaks a rule, "
        "and as the rise it does not. "
        f"Write `raises to {figure}` or `raises by {figure}`."
    )
    return _unreadable(record, legal.rules, first.line, cause)


def _reread(record: HandRecord, rules: HouseRules, trace: bool, reading: Reading) -> Audit | None:
    try:
        return _followed(record, rules, trace, reading)
    except UnclearError:
        return None


def _faults(audit: Audit) -> set[FaultKey]:
    return {error.key for error in audit.errors}


def _loose_ends(audit: Audit) -> tuple[bool, int]:
    doubts = [finding for finding in audit.findings if finding.code is Code.UNVERIFIED_AMOUNTS]
    return not audit.finished, len(doubts)
