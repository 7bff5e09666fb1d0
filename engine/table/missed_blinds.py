"""A player who was away when the big blind passed their seat may have to post it on returning."""

# Not compiled: few hands need it.

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import ERROR, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.record.events import BIG_BLIND, KILL, STRADDLE, Post
from handaudit.engine.record.seating import is_between
from handaudit.engine.table.stacks import Seating


def judge_missed_blinds(
    seating: Seating, audit: Audit, last_big_blind: int | None
) -> list[Finding]:
    """`last_big_blind` is the big blind's seat in the hand before."""
    findings = [] if audit.record.stakes.bomb_pot else _judge_returns(seating, audit)
    big = next((player.seat.number for player in audit.players if player.position == "BB"), None)
    if big is not None and last_big_blind is not None:
        for chair in seating.seated.values():
            if chair.sitting_out and is_between(last_big_blind, chair.seat, big):
                chair.missed_blind = True
    return findings


def _judge_returns(seating: Seating, audit: Audit) -> list[Finding]:
    findings, record = [], audit.record
    live = (BIG_BLIND, STRADDLE, KILL)
    posting = {e.player for e in record.events if isinstance(e, Post) and e.kind in live}
    for player in audit.players:
        chair = seating.seated[player.seat.key]
        if chair.missed_blind and player.position != "BB" and player.name not in posting:
            message = Words(
                "{name} missed the big blind, and is dealt in without posting it.", player.name
            )
            findings.append(Finding(Code.WRONG_BLIND, ERROR, record.line, message, player.name))
        chair.missed_blind = False
    return findings
