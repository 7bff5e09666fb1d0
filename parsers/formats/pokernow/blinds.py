"""The size of the blinds, which the log states only when they change."""

from itertools import pairwise

from handaudit.engine.record.events import Post
from handaudit.engine.record.hand_record import HandRecord


def blind_sizes(
    records: list[HandRecord], kind: str, announced: dict[int, tuple[int, int]]
) -> list[int]:
    """The size for each hand. `announced` has each change, from and to, by the hand after it.

    A post sets the size if the log announces it or a neighbouring hand posts the same. One that
    stands alone is judged against the size before.
    """
    posts = [posted(record, kind) for record in records]
    seen = [(at, amount) for at, amount in enumerate(posts) if amount]
    repeated: set[int] = set()
    for (at, amount), (next_at, next_amount) in pairwise(seen):
        if amount == next_amount:
            repeated |= {at, next_at}
    first = next(iter(announced.values()))[0] if announced else 0
    first_posted = seen[0][1] if seen else 0
    size = next((amount for at, amount in seen[:3] if at in repeated), first or first_posted)
    pending: set[int] = {first}
    sizes = []
    for at, amount in enumerate(posts):
        if at in announced:
            size = announced[at][1]
            pending = set(announced[at])
        if amount and (at in repeated or amount in pending):
            size = amount
            if at not in announced:
                pending &= {amount}
        sizes.append(size)
    return sizes


def posted(record: HandRecord, kind: str) -> int:
    """The hand's first post of this kind, or 0 if there is none or it was all-in."""
    stacks = {seat.name: seat.stack for seat in record.seats}
    for event in record.events:
        if isinstance(event, Post) and event.kind == kind:
            if event.all_in or event.amount == stacks.get(event.player):
                return 0
            return event.amount or 0
    return 0
