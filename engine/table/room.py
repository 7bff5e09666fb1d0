"""The tables of a log that is still growing. Playing more hands leaves a room as it was."""

from handaudit.engine.audit import Audit
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.session import Table


class Room:
    def __init__(self) -> None:
        self.tables: dict[str | None, Table] = {}
        self._travelling: dict[str, int | None] = {}

    def after(self, records: list[HandRecord], trace: bool) -> tuple["Room", list[Audit]]:
        room = Room()
        travelling = room._travelling = dict(self._travelling)
        room.tables = {name: table.copy(travelling) for name, table in self.tables.items()}
        audits = []
        for record in records:
            table = room.tables[record.table] = room.tables.get(record.table) or Table(travelling)
            audits.append(table.play(record, record.rules, trace))
        return room, audits
