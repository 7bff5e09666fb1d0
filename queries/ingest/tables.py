"""Gathering the rows that a run of audited hands adds to each table."""

import json
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.record.hand_record import OWNER, POOLED, Stakes
from handaudit.engine.record.known_cards import SHOWN, known_from_the_deal
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.originals import site_of
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.queries.identity.match_keys import match_keys
from handaudit.queries.identity.parts import Log, LogPart, PartNames
from handaudit.queries.ingest import columns
from handaudit.queries.ingest.rates import chances_in
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.ingest.schema import OF_A_BATCH
from handaudit.queries.store.hashes import document_id

_ID_LENGTH: Final = 16


class Tables:
    """The rows that a run of audited hands adds to each table of a batch."""

    def __init__(self) -> None:
        self.rows = {name: Rows(schema) for name, schema in OF_A_BATCH.items()}
        self._place = 0
        self.size = 0
        """This is the length of the hands' texts."""
        self._shared = columns.Shared()
        self._part_names: dict[tuple[str, str], PartNames] = {}
        self._parts: dict[tuple[str, str, str], list[tuple[Chunk, Audit]]] = {}
        self._parts_done = 0
        self._documented: set[str] = set()
        self._chunk: Chunk | None = None
        self._rules: HouseRules | None = None
        self._stakes: Stakes | None = None
        self._player_ids: dict[str, dict[str, int]] = {}
        self._players: list[tuple[str, str]] = []
        """Each player has a site and a key here, and their latest name in `_names`."""
        self._names: list[str] = []

    def add(self, chunk: Chunk, audit: Audit) -> None:
        record, place, shared = audit.record, self._place, self._shared
        self._turn_to(chunk, audit)
        if chunk.document_id is not None:
            self._add_to_its_part(chunk, chunk.document_id, audit)
        columns.put_hand(self.rows["hands"], place, chunk, audit, shared)
        self._add_players(audit)
        decisions = self.rows["decisions"]
        for ordinal, decision in enumerate(audit.decisions):
            columns.put_decision(decisions, place, ordinal + 1, decision)
        for ordinal, finding in enumerate(audit.findings):
            text = record.line_text(finding.line)
            columns.put_finding(self.rows["findings"], place, ordinal, finding, text)
        if record.fluffer is not None:
            columns.put_fluffed_hands(self.rows["fluffed"], place, record)
        columns.put_all_ins(self.rows["all_ins"], place, audit)
        self._place += 1
        self.size += len(record.text)

    def finish_parts(self) -> None:
        """No more hands will come for the logs so far, whose audits can then be let go."""
        for number, ((_, _, name), hands) in enumerate(self._parts.items(), self._parts_done):
            part = LogPart(Log.of(hands[0][0], name), hands)
            columns.put_part(self.rows["parts"], part)
            for match_key in match_keys(part):
                columns.put_match_key(self.rows["match_keys"], number, match_key)
        self._parts_done += len(self._parts)
        self._parts, self._part_names = {}, {}

    def finish(self) -> None:
        """Add the parts and the players, which are not known until the last hand is in."""
        self.finish_parts()
        for (site, key), name in zip(self._players, self._names, strict=True):
            columns.put_player(self.rows["players"], site, key, name)

    def _add_to_its_part(self, chunk: Chunk, document: str, audit: Audit) -> None:
        names = self._part_names.setdefault((chunk.full_source, document), PartNames())
        name = names.of(audit.record)
        hands = self._parts.setdefault((chunk.full_source, document, name), [])
        self._shared.part, self._shared.place_in_part = name, len(hands)
        hands.append((chunk, audit))

    def _add_players(self, audit: Audit) -> None:
        record, place, site = audit.record, self._place, self._shared.site
        known = self._player_ids.setdefault(site, {})
        rakes = _rakes(audit) if audit.rake else None
        chances, why_known = chances_in(audit), known_from_the_deal(record)
        seats = self.rows["seats"]
        for player in audit.players:
            key, name = record.known_as(player.seat.key, player.name)
            player_id = self._player_id(known, site, key, name)
            rake = 0 if rakes is None else rakes[player.index]
            why = why_known.get(player.name, SHOWN) if player.cards else None
            columns.put_seat(seats, place, audit, player, player_id, rake, why)
            columns.put_chances(seats, chances[player.index])
        for entry in audit.ledger:
            key, name = record.known_as(entry.key, entry.name)
            player_id = self._player_id(known, site, key, name)
            columns.put_move(self.rows["moves"], place, entry, player_id)
        for finish in record.finishes:
            keys = [seat.key for seat in record.seats if seat.name == finish.name]
            key = keys[0] if keys and finish.event is None else finish.key
            if key != POOLED:
                player_id = self._player_id(known, site, key, finish.name)
                columns.put_finish(self.rows["finishes"], place, finish, player_id)

    def _turn_to(self, chunk: Chunk, audit: Audit) -> None:
        """What many hands share is worked out once."""
        shared = self._shared
        shared.site = site_of(audit.record)
        if chunk is not self._chunk:
            self._chunk, shared.part, shared.place_in_part = chunk, None, None
            if chunk.is_log:
                rule_files = json.dumps(chunk.rule_files)
                chunk.document_id = chunk.document_id or document_id(chunk.text, rule_files)
                if chunk.document_id not in self._documented:
                    self._documented.add(chunk.document_id)
                    columns.put_document(self.rows["documents"], chunk, rule_files)
        if audit.rules is not self._rules:
            self._rules, text = audit.rules, rules_to_yaml(audit.rules)
            shared.rules_id = fingerprint(audit.rules.name + text)[:_ID_LENGTH]
            columns.put_rule_set(self.rows["rule_sets"], shared.rules_id, audit.rules.name, text)
        if audit.record.stakes is not self._stakes:
            self._stakes, shared.sizes = audit.record.stakes, audit.record.stakes.sizes()

    def _player_id(self, known: dict[str, int], site: str, key: str, name: str) -> int:
        if key in (POOLED, OWNER):
            name = key
        number = known.get(key)
        if number is None:
            number = known[key] = len(self._players)
            self._players.append((site, key))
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
