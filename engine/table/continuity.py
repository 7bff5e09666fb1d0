"""The check of stacks from one of a site's hands to the next.

A site logs nothing between its hands, and any may be missing, so two are compared only where they
show that one followed the other.
"""

# Not compiled: few hands need it.

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import VALID, WARNING, Code, Finding
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import POOLED
from handaudit.engine.record.seating import button_of, is_between

LONGEST_GAP: Final = timedelta(minutes=5)
_LOGS_REBUYS: Final = ("pokerstars", "ignition")
_REBUY_STEP: Final = 500 * UNIT
_MOST_RAKE_PERCENT: Final = 10


def stack_changes(audits: list[Audit]) -> Iterator[tuple[Audit, Finding]]:
    """The hands may be of any tables, in any order."""
    tables: dict[tuple[str, str, str | None], dict[str, Audit]] = {}
    for audit in audits:
        record = audit.record
        if record.table and record.started and not record.in_a_home_game:
            table = tables.setdefault((record.site, record.table, record.tournament), {})
            table.setdefault(record.identity, audit)
    for table in tables.values():
        for before, audit in pairwise(sorted(table.values(), key=_order)):
            yield from ((audit, finding) for finding in judge_stacks(before, audit))


def _order(audit: Audit) -> tuple[datetime | None, int, str]:
    number = audit.record.number or ""
    return audit.record.started, len(number), number


def judge_stacks(before: Audit, audit: Audit) -> list[Finding]:
    """`before` is the table's last hand that is known."""
    ended = {
        (player.seat.number, player.seat.key): player.seat.stack + player.net
        for player in before.players
        if player.seat.stack is not None and player.net is not None
    }
    carried = [
        (player.seat, player.seat.stack, ended[player.seat.number, player.seat.key])
        for player in audit.players
        if player.seat.stack is not None and (player.seat.number, player.seat.key) in ended
    ]
    changed = [(seat, now, was) for seat, now, was in carried if now != was]
    if not changed or 2 * len(changed) > len(carried) or not _follows(before, audit):
        return []
    findings = []
    for seat, now, was in changed:
        if seat.key == POOLED or _is_explained(before, audit, seat.key, now - was, was):
            continue
        message = Words(
            "{name} starts with {chips}, but hand {}, just before, leaves them {chips}.",
            seat.name,
            now,
            before.record.number,
            was,
        )
        line = seat.line or audit.record.line
        findings.append(Finding(Code.STACK_MISMATCH, WARNING, line, message, seat.name))
    return findings


def _follows(before: Audit, audit: Audit) -> bool:
    """The hand starts soon after, the button has moved one player, and nobody left with chips."""
    one, other = before.record, audit.record
    if before.verdict is not VALID or audit.verdict is not VALID or not one.started:
        return False
    if not other.started or other.started - one.started > LONGEST_GAP:
        return False
    first, last = button_of(one), button_of(other)
    if first is None or last is None or first == last:
        return False
    seats = {player.seat.number for player in (*before.players, *audit.players)}
    if any(is_between(first, seat, last) for seat in seats):
        return False
    stayed = {(player.seat.number, player.seat.key) for player in audit.players}
    return all(
        (p.seat.number, p.seat.key) in stayed or (p.seat.stack or 0) + (p.net or 0) == 0
        for p in before.players
    )


def _is_the_cap(before: Audit, audit: Audit, stack: int) -> bool:
    """It is the largest stack of the two cash hands, and is given more than once."""
    stacks = [player.seat.stack or 0 for player in (*before.players, *audit.players)]
    return audit.record.tournament is None and stack == max(stacks) and stacks.count(stack) > 1


def _is_explained(before: Audit, audit: Audit, key: str, change: int, was: int) -> bool:
    record = audit.record
    if record.conventions.stacks_cut_to_a_cap and _is_the_cap(before, audit, was + change):
        return True
    if change < 0:
        # Some logs print no rake, and give the winner the whole pot.
        won = sum(player.won for player in before.players if player.seat.key == key)
        unraked = record.tournament is None and not before.rake
        return unraked and -change * 100 <= won * _MOST_RAKE_PERCENT
    if record.tournament is None or not was:
        return True
    for hand in (before.record, record):
        names = [seat.name for seat in hand.seats if seat.key == key]
        if any(finish.rebought and finish.name in names for finish in hand.finishes):
            return True
    return change % _REBUY_STEP == 0 and record.site not in _LOGS_REBUYS
