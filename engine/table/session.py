"""Auditing the hands of one log, each with what it carries over from those before."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import UNREADABLE, WARNING, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.charges import CHARGES, TableDebts
from handaudit.engine.table.room import Room
from handaudit.engine.table.trials import audit_one


def audit_hands(
    records: Iterable[HandRecord],
    rules: HouseRules | None = None,
    trace: Callable[[HandRecord], bool] | None = None,
) -> Iterator[Audit]:
    """Audit the hands of one log, in order. `trace` picks the hands to keep every step of."""
    room, debts = Room(), TableDebts()
    held: deque[Audit] = deque()
    for record in records:
        traced = trace is not None and trace(record)
        audit = play_in(room, record, rules, traced, debts)
        if not room.tables:
            yield audit
            continue
        held.append(audit)
        while held and not room.may_add_to(held[0]):
            yield held.popleft()
    room.close()
    yield from held


def play_in(
    room: Room,
    record: HandRecord,
    rules: HouseRules | None,
    trace: bool = False,
    debts: TableDebts | None = None,
) -> Audit:
    """Audit the room's next hand. A failure of ours is that hand's finding, and stops nothing."""
    try:
        if record.conventions.carries_over:
            return room.play(record, rules, trace)
        audit = audit_one(record, rules, trace)
        if record.kept_by_a_dealer and debts is not None:
            _book_charges(audit, debts)
        return audit
    except Exception as error:
        if record.conventions.carries_over and record.table in room.tables:
            room.tables[record.table].lose_track()
        return Audit(record, rules or record.rules, UNREADABLE, [our_fault(record.line, error)])


def _book_charges(audit: Audit, debts: TableDebts) -> None:
    """A hand that follows from no other has no table to keep its books."""
    debts.note(audit)
    for move in [*audit.record.before, *audit.record.after]:
        if move.kind in CHARGES:
            entries, findings = debts.entries_for(move, [one.name for one in audit.players])
            audit.ledger += entries
            add_findings(audit, findings)


def our_fault(line: int, error: Exception) -> Finding:
    message = (
        f"handaudit failed on this hand ({type(error).__name__}: {error}). "
        "That is a fault in handaudit and not in the log; please report it."
    )
    return Finding(Code.INTERNAL_ERROR, WARNING, line, message)
