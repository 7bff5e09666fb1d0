"""Finding the dealers' logs of each tournament among audited hands, and playing them together."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.tournaments.dealers_log import DealersLog, LoggedHand
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.formats.registry import FORMATS


def may_hold_a_tournament(chunk: Chunk) -> bool:
    return chunk.format == "dealer-log" and "tournament" in chunk.text.lower()


def is_of_a_dealers_tournament(record: HandRecord) -> bool:
    is_typed = record.format == "dealer-log" and record.original is None
    return is_typed and record.in_a_live_tournament and record.conventions.carries_over


def logs_in(chunk: Chunk, audits: Iterable[Audit]) -> list[DealersLog]:
    """One for each tournament in a text. Playing changes a record, so the text is read again."""
    records = {record.line: record for record in FORMATS[chunk.format].reader().read(chunk)}
    logs: list[DealersLog] = []
    under_way: dict[str, DealersLog] = {}
    for audit in sorted(audits, key=lambda audit: audit.record.line):
        name = (audit.record.tournament or "").casefold()
        if is_of_a_dealers_tournament(audit.record):
            if name not in under_way:
                logs.append(under_way.setdefault(name, DealersLog(chunk.source, [])))
            under_way[name].hands.append(LoggedHand(audit, records[audit.record.line], chunk.rules))
            if audit.record.finishes:
                del under_way[name]
    return logs


def with_logs_joined(hands: Iterable[tuple[Chunk, Audit]]) -> Iterator[tuple[Chunk, Audit]]:
    """The same hands in the same order, each judged with the other logs of its tournament."""
    from handaudit.engine.table.tournaments.tournament_logs import join_logs

    hands, logs = list(hands), list[DealersLog]()
    for _, group in groupby(hands, lambda hand: id(hand[0])):
        chunks, audits = zip(*group, strict=True)
        logs += logs_in(chunks[0], audits) if may_hold_a_tournament(chunks[0]) else []
    first: dict[tuple[str, str], LoggedHand] = {}
    for log in logs:
        log.hands = [first.setdefault((h.record.identity, h.record.text), h) for h in log.hands]
    joined = {id(hand.alone): audit for hand, audit in join_logs(logs).audits.items()}
    return ((chunk, joined.get(id(audit), audit)) for chunk, audit in hands)
