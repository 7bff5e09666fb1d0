"""The tables of one log, with the players and tournaments that they share."""

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record.hand_record import BUY_IN, JOIN_TABLE, LEAVE_TABLE, HandRecord
from handaudit.engine.table.table import Table
from handaudit.engine.table.tournaments.tournament import Tournament


class Room:
    """All the tables and tournaments of one log, between which players may move."""

    def __init__(self) -> None:
        self.tables: dict[str | None, Table] = {}
        self.tournaments: dict[str, Tournament] = {}
        self._travelling: dict[str, int | None] = {}
        self._playing: dict[str | None, str | None] = {}
        """Each table's last hand was of this tournament, which is named by its first hand."""

    def play(self, record: HandRecord, rules: HouseRules | None, trace: bool) -> Audit:
        if record.table not in self.tables:
            self.tables[record.table] = Table(self._travelling)
        table = self.tables[record.table]
        tournament = self._tournament_of(record)
        game = None if tournament is None else tournament.event
        if self._playing.get(record.table, game) != game:
            if record.seats or any(move.kind == BUY_IN for move in record.before):
                table.clear()
        self._playing[record.table] = game
        for move in record.before:
            if move.kind == JOIN_TABLE and move.key not in self._travelling:
                # Their leaving is waiting for the next hand at their old table.
                for other in [one for one in self.tables.values() if one is not table]:
                    other.seating.move(move._replace(kind=LEAVE_TABLE))
        if tournament is None:
            return table.play(record, rules or record.rules, trace)
        tournament.seat(record, self.tables, self._travelling)
        audit = table.play(record, rules or record.rules, trace)
        tournament.note(audit, table.seating, self._travelling)
        return audit

    def _tournament_of(self, record: HandRecord) -> Tournament | None:
        if record.tournament is None or not record.kept_by_a_dealer:
            return None
        name = record.tournament.casefold()
        known = self.tournaments.get(name)
        # A tournament may run past midnight, and next week's may have the same name.
        if known and known.day != record.day and (known.is_over() or record.number == "1"):
            known.settle(at_the_end=True)
            known = None
        if known is None:
            known = self.tournaments[name] = Tournament(record)
        return known

    def may_add_to(self, audit: Audit) -> bool:
        """What follows a table's last hand belongs to it, and a tournament is judged as a whole."""
        record = audit.record
        table = self.tables.get(record.table)
        return record.in_a_live_tournament or (table is not None and table.last is audit)

    def close(self) -> None:
        for table in self.tables.values():
            table.close()
        for tournament in self.tournaments.values():
            tournament.settle(at_the_end=True)

    def after(self, records: list[HandRecord], trace: bool) -> tuple["Room", list[Audit]]:
        """Play more hands of a growing log in a copy of this room, which is left as it was."""
        room = Room()
        travelling = room._travelling = dict(self._travelling)
        room.tables = {name: table.copy(travelling) for name, table in self.tables.items()}
        room.tournaments = {name: one.copy() for name, one in self.tournaments.items()}
        room._playing = dict(self._playing)
        audits = [room.play(record, None, trace) for record in records]
        for tournament in room.tournaments.values():
            tournament.settle(at_the_end=False)
        return room, audits
