"""The replay of a hand, less the errors that only follow from an earlier one.

Dropping those errors is not a search for the best reading. The first fault is reported whatever was
meant, and every reading that fits excuses the later errors that it does not have.
"""

from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import (
    ERROR,
    MONEY_CODES,
    NOTE,
    ORDER_CODES,
    PAYOUT_CODES,
    Code,
    FaultKey,
    Finding,
)
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.judging.readings import MOST_READINGS, best_reading
from handaudit.engine.judging.replay import Replay
from handaudit.engine.play.state import HandState
from handaudit.engine.record import edits
from handaudit.engine.record.events import Award, Refund
from handaudit.engine.record.hand_record import HandRecord

_MOST_EVENTS_REPLAYED: Final = 15_000
_MOST_FAULTS_REREAD: Final = 3
_MOST_GAPS_TRIED: Final = 3
# A mistyped bet is out in the pot once for its owner, and once for each call that gives no amount.
_TIMES_COUNTED: Final = (1, 2, 3, 4)


def judge(record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
    audit, hand = _replay(record, rules, trace, keeps_uncalled=False)
    if not audit.findings:
        return audit
    _drop_follow_on_errors(audit, hand)
    if hand.uncalled and audit.errors:
        return _reread_uncalled_bet(audit, record, rules, trace)
    return audit


def _reread_uncalled_bet(audit: Audit, record: HandRecord, rules: HouseRules, trace: bool) -> Audit:
    """Some formats do not say whether an uncalled bet is counted in the pot, or in an award."""
    if record.conventions.uncalled_either_way:
        habits = replace(record.conventions, uncalled_in_awards=False, uncalled_either_way=False)
        left_out = judge(replace(record, conventions=habits), rules, trace)
        return best_reading(audit, [left_out], only_if_legal=True)
    refunded = any(isinstance(event, Refund) for event in record.events)
    if refunded or not record.conventions.uncalled_in_pot:
        return audit
    kept, hand = _replay(record, rules, trace, keeps_uncalled=True)
    _drop_follow_on_errors(kept, hand)
    # The reading in which the money adds up is the likelier one.
    if _adds_up(kept) and not _adds_up(audit):
        return best_reading(kept, [audit])
    return best_reading(audit, [kept])


def _adds_up(audit: Audit) -> bool:
    return audit.shortfalls is not None and sum(audit.shortfalls.values()) == 0


def raw_error_count(record: HandRecord, rules: HouseRules) -> int:
    """Count the errors of one replay, before any is dropped."""
    return len(_replay(record, rules, False, keeps_uncalled=False)[0].errors)


def has_no_errors(record: HandRecord, rules: HouseRules) -> bool:
    """Quicker than `judge` on a faulty hand, as no error is looked into."""
    ways = [False, True] if record.conventions.uncalled_in_pot else [False]
    return any(not _replay(record, rules, False, keeps)[0].errors for keeps in ways)


def fault_of(finding: Finding) -> FaultKey:
    """Two findings from different replays are the same fault if this is equal."""
    return ("payout", 0, 0) if finding.code in PAYOUT_CODES else finding.key


def _replay(
    record: HandRecord, rules: HouseRules, trace: bool, keeps_uncalled: bool
) -> tuple[Audit, HandState]:
    replay = Replay(record, rules, trace, keeps_uncalled)
    for event in record.events:
        replay.push(event)
    return replay.finish(), replay.hand


def _drop_follow_on_errors(audit: Audit, hand: HandState) -> None:
    rereading = _Rereading(hand.rules, hand.keeps_uncalled, len(hand.record.events))
    rereading.drop_explained(audit, hand, _MOST_FAULTS_REREAD)
    _skip_doubtful(audit, hand)


def _once_each(findings: list[Finding]) -> list[Finding]:
    """Keep at most one error of a kind in a statement, and one about the payout."""
    seen: set[FaultKey] = set()
    kept = []
    for finding in findings:
        if finding.severity == ERROR:
            if fault_of(finding) in seen:
                continue
            seen.add(fault_of(finding))
        kept.append(finding)
    return kept


def _misfit(faults: set[FaultKey], audit: Audit) -> int:
    """A hand that does not finish counts as one more fault."""
    return len(faults) if audit.finished else len(faults) + 1


class _Rereading:
    """This drops the errors that would not be there if an earlier one were read another way."""

    def __init__(self, rules: HouseRules, keeps_uncalled: bool, events: int) -> None:
        self._rules = rules
        self._keeps_uncalled = keeps_uncalled
        self._replays_left = min(MOST_READINGS, _MOST_EVENTS_REPLAYED // (events + 1))

    def drop_explained(self, audit: Audit, hand: HandState, depth: int) -> None:
        audit.findings = _once_each(audit.findings)
        errors = audit.errors
        first = next((error for error in errors if error in hand.log.meant), None)
        if first is None or not depth:
            return
        later = errors[errors.index(first) + 1 :]
        before = {fault_of(error) for error in errors if error is not first}
        fewest = _misfit(before, audit)
        meant = [reading for edit in hand.log.meant[first] for reading in edit(hand.record)]
        if later and first in hand.log.wrong_sizes:
            meant += self._solved(hand, first)
        for reading in meant:
            if self._replays_left <= 0:
                break
            other, other_hand = self._again(reading)
            if len(other.errors) > len(before) + 1 or (audit.finished and not other.finished):
                continue
            self.drop_explained(other, other_hand, depth - 1)
            faults = {fault_of(error) for error in other.errors}
            if any(e.code not in MONEY_CODES for e in other.errors if fault_of(e) not in before):
                continue
            gone = {error for error in later if fault_of(error) not in faults}
            audit.findings = [finding for finding in audit.findings if finding not in gone]
            audit.other_nets += [other.known_nets(), *other.other_nets]
            if _misfit(faults, other) < fewest:
                fewest = _misfit(faults, other)
                self._adopt(audit, other, hand, first)

    def _again(self, reading: HandRecord) -> tuple[Audit, HandState]:
        self._replays_left -= 1
        return _replay(reading, self._rules, False, self._keeps_uncalled)

    def _solved(self, hand: HandState, first: Finding) -> list[HandRecord]:
        """Look for a legal size of this bet with which all the money adds up."""
        action, least = hand.log.wrong_sizes[first]
        _, trial = self._again(edits.as_total(action, least)(hand.record)[0])
        gaps = list(dict.fromkeys([abs(gap) for gap in trial.log.gaps if gap]))
        for gap in gaps[:_MOST_GAPS_TRIED]:
            for times in _TIMES_COUNTED:
                if gap % times == 0 and self._replays_left > 0:
                    reading = edits.as_total(action, least + gap // times)(hand.record)[0]
                    other, _ = self._again(reading)
                    if other.finished and not any(e.code in MONEY_CODES for e in other.errors):
                        return [reading]
        return []

    @staticmethod
    def _adopt(audit: Audit, other: Audit, hand: HandState, first: Finding) -> None:
        """The rest of the log fits this reading best, so all the money follows it."""
        audit.other_nets.append(audit.known_nets())
        audit.pots, audit.shortfalls, audit.rake = other.pots, other.shortfalls, other.rake
        audit.rake_in_doubt = other.rake_in_doubt
        audit.players, audit.cash_outs = other.players, other.cash_outs
        audit.awards_logged = other.awards_logged
        if first.code == Code.WRONG_REFUND:
            audit.shortfalls = None
        if not audit.finished:
            audit.findings = [f for f in audit.findings if f.code != Code.TRUNCATED]
            audit.finished, audit.waiting = other.finished, None
        earlier = audit.errors[: audit.errors.index(first)]
        if not any(error.code == Code.MISSING_STREET for error in earlier):
            hand.log.money_in_doubt = hand.log.order_in_doubt = None
        payout = [error for error in other.errors if error.code in PAYOUT_CODES]
        if payout:
            audit.findings = [f for f in audit.findings if f.code not in PAYOUT_CODES] + payout


def _skip_doubtful(audit: Audit, hand: HandState) -> None:
    skipped = [error for error in audit.errors if _is_in_doubt(audit, hand, error)]
    if hand.log.amounts_unknown:
        audit.shortfalls = None
    if not skipped:
        return
    dropped = set(skipped)
    audit.findings = [finding for finding in audit.findings if finding not in dropped]
    if any(error.code in MONEY_CODES for error in skipped):
        audit.shortfalls = None
    if not hand.log.amounts_unknown:
        message = Words(
            "From here the log does not add up, but an earlier fault leaves it in doubt "
            "what was put in or whose turn it was, so the amounts could not be verified."
        )
        line, statement = skipped[0].line, skipped[0].statement
        audit.findings.append(
            Finding(Code.UNVERIFIED_AMOUNTS, NOTE, line, message, statement=statement)
        )


def _is_in_doubt(audit: Audit, hand: HandState, error: Finding) -> bool:
    """An earlier fault may leave the amounts, or the order of play, unknown from its place on."""
    log, moment = hand.log, (hand.record.place(error.line), error.statement)
    money, order = log.money_in_doubt, log.order_in_doubt
    if error.code in MONEY_CODES:
        return money is not None and money <= moment
    if error.code in ORDER_CODES:
        return order is not None and order < moment
    if not log.amounts_unknown:
        return False
    if error.code == Code.OVER_STACK:
        return money is None or money < moment
    return _may_be_a_side_pot(audit, error)


def _may_be_a_side_pot(audit: Audit, error: Finding) -> bool:
    """Behind an all-in of unknown size, a beaten hand may still have won what it did not cover."""
    showing = [player.name for player in audit.players if player.showdown and not player.mucked]
    awards = [event for event in audit.record.events if isinstance(event, Award)]
    own = [award for award in awards if award.player == error.player]
    beside = len(own) < len(awards) or any(award.pot for award in own)
    if error.code is not Code.WRONG_WINNER or len(showing) < 3 or error.player not in showing:
        return False
    return beside and all(award.pot != 0 for award in own)
