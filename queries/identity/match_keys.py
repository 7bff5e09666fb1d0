"""What the parts of one game are likely to have in common, so that only those need be compared."""

from collections.abc import Iterator
from datetime import timedelta
from hashlib import blake2b

from handaudit.queries.identity.parts import LogPart


def match_keys(part: LogPart) -> set[int]:
    """Stores keep these, so `reaudit` must be run if their spelling changes."""
    return {*map(_key, _facts(part)), *(-_key(fact) for fact in _tournament_facts(part))}


def _key(fact: str) -> int:
    return int.from_bytes(blake2b(fact.encode("utf-8", "replace"), digest_size=7).digest())


def _tournament_facts(part: LogPart) -> Iterator[str]:
    """Their keys are negative, and are never put down to chance, however many logs share one."""
    record = part.first.record
    if record.tournament is not None and part.first.is_typed:
        name = record.tournament.casefold()
        yield f"{record.day}|{name}"
        if record.day is not None and record.day.year > 1:
            yield f"{record.day - timedelta(days=1)}|{name}"


def _facts(part: LogPart) -> Iterator[str]:
    hands, first, last = part.hands.values(), part.first, part.last
    for hand in hands:
        if hand.board or hand.record.counts_only:
            yield hand.play
        elif hand.wagers:
            yield f"{sorted(hand.stacks, key=str)}{hand.play}"
    # An exact copy is found by this, however common its hands are.
    yield f"{first.record.day}{sorted(first.stacks, key=str)}{[hand.play for hand in hands]}"
    for stacks in (dict(first.stacks), last.stacks_left) if first.is_typed else ():
        if len(set(stacks.values())) > 1:
            yield str(sorted((name, stack) for name, stack in stacks.items() if stack))
    days = {first.record.day, last.record.started and last.record.started.date()} - {None}
    if first.record.day is not None and first.record.day.year > 1 and part.numbers[0] > 1:
        days.add(first.record.day - timedelta(days=1))
    places = {first.record.table, first.record.tournament} - {None}
    yield from (f"{day}|{name}" for day in days for name in [*part.people, *places])
    if not days:
        yield from (f"{n}|{sorted(hand.stacks, key=str)}" for (n, _), hand in part.hands.items())
        yield from (f"{part.numbers[0]}|{name}|{stack}" for name, stack in first.stacks)
        for name, stack in last.stacks_left.items():
            yield f"{part.numbers[-1] + 1}|{name}|{stack}"
        if not any(hand.board for hand in hands):
            yield from (f"{n}|{hand.play}" for (n, _), hand in part.hands.items() if hand.wagers)
