"""The house may buy a player's share of the pot at an all-in, for what it is worth less a fee."""

from collections.abc import Iterator
from typing import Final

from handaudit.engine.audit import AllIn, Audit, CashedOut, Pot
from handaudit.engine.core.findings import ERROR, NOTE, WARNING, Code, Finding, Severity
from handaudit.engine.core.words import Text, Words
from handaudit.engine.equity.matchups import matchup_for

_MOST_FEE_PERCENT: Final = 2
# Sites round each pot's rake, the equity and the fee.
_ROUNDING: Final = 2
# These are in percent of the pot. A site's own equity is at times nearly a point from ours.
_DOUBTFUL: Final = 1
_WRONG: Final = 3


def judge_cash_outs(audit: Audit) -> list[Finding]:
    findings = []
    for at, cash in enumerate(audit.cash_outs):
        pots = [pot for pot in audit.pots if cash.player in pot.contenders]
        again = any(earlier.player == cash.player for earlier in audit.cash_outs[:at])
        severity = ERROR
        why = "has cashed out already" if again else _barred(audit, cash, pots)
        if not why and audit.all_in is not None and not audit.errors:
            severity, why = _mispriced(audit, audit.all_in, cash, pots)
        if why:
            message = Words("{name} cashes out for {chips}, but {}.", cash.player, cash.amount, why)
            findings.append(Finding(Code.WRONG_CASH_OUT, severity, cash.line, message, cash.player))
    return findings


def _barred(audit: Audit, cash: CashedOut, pots: list[Pot]) -> Text:
    if not pots:
        return "is not in the hand"
    if not audit.betting_ended_early:
        return "there was no all-in with cards to come"
    most = sum([pot.amount for pot in pots])
    return "" if 0 <= cash.amount <= most else Words("could win at most {chips}", most)


def _mispriced(
    audit: Audit, all_in: AllIn, cash: CashedOut, pots: list[Pot]
) -> tuple[Severity, Text]:
    point = sum([pot.amount for pot in pots]) // 100
    worths, misses = [], []
    moments = [all_in] if cash.won is None else _moments(audit, all_in)
    for moment in moments:
        worth = _worth(audit, moment, cash.player, pots)
        miss = max(_less_the_fee(worth) - cash.amount, cash.amount - worth)
        if miss <= _ROUNDING + _DOUBTFUL * point:
            return NOTE, ""
        worths.append(worth)
        misses.append(miss)
    miss, worth = min(zip(misses, worths, strict=True))
    why = Words("their equity after the rake is worth {chips}", worth)
    if cash.won is not None:
        if min(cash.won, _less_the_fee(min(worths))) <= cash.amount <= max(cash.won, *worths):
            return NOTE, Words("{}, so they sold only a part of it", why)
    severity = ERROR if miss > _ROUNDING + _WRONG * point else WARNING
    return severity, why


def _moments(audit: Audit, all_in: AllIn) -> Iterator[AllIn]:
    """A bet on the side is offered again on each street. The last is the cheapest to work out."""
    dealt, known = audit.boards[: len(all_in.boards)], len(all_in.boards[0])
    for cards in (4, 3):
        if known < cards and dealt and all(len(board) >= cards for board in dealt):
            yield all_in._replace(boards=[board[:cards] for board in dealt])
    yield all_in


def _worth(audit: Audit, all_in: AllIn, name: str, pots: list[Pot]) -> int:
    from handaudit.engine.equity.calculator import equities

    worth = 0
    for pot in pots:
        matchup, names = matchup_for(audit, all_in, pot)
        worth += round(equities(matchup)[names.index(name)] * (pot.amount - pot.rake))
    return worth


def _less_the_fee(worth: int) -> int:
    return worth * (100 - _MOST_FEE_PERCENT) // 100
