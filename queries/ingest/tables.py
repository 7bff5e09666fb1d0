"""Gathering the rows that a run of audited hands adds to each table."""

import json
from typing import Final

from handaudit.engine.audit import Audit, Decision, LedgerEntry, PlayerResult
from handaudit.engine.core.findings import NOTE, VALID, Code, Finding
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import FOLD, FlufferHands
from handaudit.engine.record.hand_record import OWNER, POOLED, HandRecord, Seat, Stakes
from handaudit.engine.record.known_cards import SHOWN, known_from_the_deal
from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.originals import site_of
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.queries.identity.match_keys import match_keys
from handaudit.queries.identity.parts import Log, LogPart, PartNames
from handaudit.queries.ingest import columns
from handaudit.queries.ingest.rates import RateCounts, chances_in
from handaudit.queries.ingest.rows import (
    Rows,
)
from handaudit.queries.store.hashes import document_id

_ID_LENGTH: Final = 16


class Tables:
    def __init__(self) -> None:
        self.hands = Rows()
        self.findings = Rows()
        self.seats = Rows()
        self.decisions = Rows()
        self.moves = Rows()
        self.all_ins = Rows()
        self.finishes = Rows()
        self.fluffed = Rows()
        self.rule_sets = Rows()
        self.documents = Rows()
        self.parts = Rows()
        self.match_keys = Rows()
        self._place = 0
        self.size = 0
        """Of the hands' texts."""
        self._shared = columns.Shared()
        self._part_names: dict[tuple[str, str], PartNames] = {}
        self._parts: dict[tuple[str, str, str], list[tuple[Chunk, Audit]]] = {}
        self._documented: set[str] = set()
        self._chunk: Chunk | None = None
        self._rules: HouseRules | None = None
        self._stakes: Stakes | None = None
        self._player_ids: dict[str, dict[str, int]] = {}
        self._sites: list[str] = []
        self._keys: list[str] = []
        self._names: list[str] = []
        self._name_the_columns()

    def _name_the_columns(self) -> None:
        chunk = Chunk("", "", "")
        audit = Audit(HandRecord("", "", 0, Conventions()), STANDARD, VALID, [])
        player = PlayerResult(Seat(0, 0, "", None), 0, "")
        columns.put_hand(self.hands, 0, chunk, audit, self._shared)
        columns.put_finding(self.findings, 0, 0, Finding(Code.TRUNCATED, NOTE, 0, ""), "")
        columns.put_seat(self.seats, 0, audit, player, 0, 0, SHOWN)
        columns.put_chances(self.seats, RateCounts(player))
        columns.put_decision(self.decisions, 0, 0, Decision(0, 0, "", False, FOLD, 0, 0, 0, False))
        columns.put_move(self.moves, 0, LedgerEntry(0, "", "", "", 0), 0)
        columns.put_all_in(self.all_ins, 0, 0, 0, 0, "", 0)
        columns.put_finish(self.finishes, 0, Finish(0, "", ""), 0)
        columns.put_fluffed(self.fluffed, 0, "", False)
        columns.put_rule_set(self.rule_sets, "", "", "")
        columns.put_document(self.documents, chunk, "")
        columns.put_part(self.parts, chunk, "", None)
        columns.put_match_key(self.match_keys, 0, 0)
        for rows in self.by_name().values():
            rows.start()

    def by_name(self) -> dict[str, Rows]:
        return {
            "hands": self.hands,
            "findings": self.findings,
            "seats": self.seats,
            "decisions": self.decisions,
            "moves": self.moves,
            "all_ins": self.all_ins,
            "finishes": self.finishes,
            "fluffed": self.fluffed,
            "rule_sets": self.rule_sets,
            "documents": self.documents,
            "parts": self.parts,
            "match_keys": self.match_keys,
        }

    def players(self) -> Rows:
        rows = Rows()
        columns.put_player(rows, "", "", "")
        rows.start()
        for site, key, name in zip(self._sites, self._keys, self._names, strict=True):
            columns.put_player(rows, site, key, name)
        return rows

    def add(self, chunk: Chunk, audit: Audit) -> None:
        record, place, shared = audit.record, self._place, self._shared
        self._turn_to(chunk, audit)
        if chunk.document_id is not None:
            self._add_to_its_part(chunk, chunk.document_id, audit)
        columns.put_hand(self.hands, place, chunk, audit, shared)
        self._add_players(audit)
        for ordinal, decision in enumerate(audit.decisions):
            columns.put_decision(self.decisions, place, ordinal + 1, decision)
        for ordinal, finding in enumerate(audit.findings):
            text = record.line_text(finding.line)
            columns.put_finding(self.findings, place, ordinal, finding, text)
        if record.fluffer is not None:
            for event in record.events:
                if isinstance(event, FlufferHands):
                    for cards in event.hands:
                        columns.put_fluffed(self.fluffed, place, " ".join(cards), event.kept)
        if audit.all_in is not None:
            seats = {player.name: player.seat.number for player in audit.players}
            for number, pot in enumerate(audit.pots):
                matchup, names = matchup_for(audit, audit.all_in, pot)
                key, amount = matchup.key(), pot.amount - pot.rake
                for at, name in enumerate(names):
                    columns.put_all_in(self.all_ins, place, seats[name], number, amount, key, at)
        self._place += 1
        self.size += len(record.text)

    def _add_to_its_part(self, chunk: Chunk, document: str, audit: Audit) -> None:
        names = self._part_names.setdefault((chunk.full_source, document), PartNames())
        name = names.of(audit.record)
        hands = self._parts.setdefault((chunk.full_source, document, name), [])
        self._shared.part, self._shared.place_in_part = name, len(hands)
        hands.append((chunk, audit))

    def add_the_parts(self) -> None:
        """Once the last hand is in."""
        for number, ((_, _, name), hands) in enumerate(self._parts.items()):
            part = LogPart(Log.of(hands[0][0], name), hands)
            columns.put_part(self.parts, part.chunk, name, part)
            for key in match_keys(part):
                columns.put_match_key(self.match_keys, number, key)

    def _add_players(self, audit: Audit) -> None:
        record, place, site = audit.record, self._place, site_of(audit.record)
        known = self._player_ids.setdefault(site, {})
        rakes = _rakes(audit) if audit.rake else None
        chances, why_known = chances_in(audit), known_from_the_deal(record)
        for player in audit.players:
            player_id = self._player_id(known, site, player.seat.key, player.name)
            rake = 0 if rakes is None else rakes[player.index]
            why = why_known.get(player.name, SHOWN) if player.cards else None
            columns.put_seat(self.seats, place, audit, player, player_id, rake, why)
            columns.put_chances(self.seats, chances[player.index])
        for entry in audit.ledger:
            player_id = self._player_id(known, site, entry.key, entry.name)
            columns.put_move(self.moves, place, entry, player_id)
        for finish in record.finishes:
            keys = [seat.key for seat in record.seats if seat.name == finish.name]
            key = keys[0] if keys and finish.event is None else finish.key
            if key != POOLED:
                player_id = self._player_id(known, site, key, finish.name)
                columns.put_finish(self.finishes, place, finish, player_id)

    def _turn_to(self, chunk: Chunk, audit: Audit) -> None:
        """What many hands share is worked out once."""
        shared = self._shared
        if chunk is not self._chunk:
            self._chunk, shared.part, shared.place_in_part = chunk, None, None
            if chunk.is_log:
                if chunk.document_id is None:
                    chunk.document_id = document_id(chunk.text, json.dumps(chunk.rule_files))
                if chunk.document_id not in self._documented:
                    self._documented.add(chunk.document_id)
                    columns.put_document(self.documents, chunk, json.dumps(chunk.rule_files))
        if audit.rules is not self._rules:
            self._rules, text = audit.rules, rules_to_yaml(audit.rules)
            shared.rules_id = fingerprint(audit.rules.name + text)[:_ID_LENGTH]
            columns.put_rule_set(self.rule_sets, shared.rules_id, audit.rules.name, text)
        if audit.record.stakes is not self._stakes:
            self._stakes, shared.sizes = audit.record.stakes, audit.record.stakes.sizes()

    def _player_id(self, known: dict[str, int], site: str, key: str, name: str) -> int:
        number, name = known.get(key), key if key == POOLED or key == OWNER else name
        if number is None:
            number = known[key] = len(self._keys)
            self._sites.append(site)
            self._keys.append(key)
            self._names.append(name)
        else:
            self._names[number] = name
        return number


def _rakes(audit: Audit) -> list[int]:
    """The rake is paid by those whose winnings it came out of."""
    wins = [max(player.won, 0) for player in audit.players]
    winners = [amount for amount in wins if amount]
    if len(winners) < 2 or not audit.rake:
        return [audit.rake if amount else 0 for amount in wins]
    whole = all(amount % UNIT == 0 for amount in [audit.rake, *wins])
    return apportion(audit.rake, wins, UNIT if whole else 1)
