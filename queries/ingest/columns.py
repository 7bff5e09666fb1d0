"""From audits to the columns of the store. Each column's name, type and value are given once, here.

`place` is a hand's row in `hands`, and `player_id` a player's row in `players`. Both get the
store's own ids as they are loaded.
"""

import json
from collections.abc import Sequence
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit, Decision, LedgerEntry, PlayerResult
from handaudit.engine.core.cards import starting_hand
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.core.wording import Word
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.hand_record import HandRecord, Stakes
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.parsers.formats.registry import FORMATS

_ID_LENGTH: Final = 16
_MOST_QUOTED: Final = 500


class Kind(Word):
    TEXT = "text"
    FLAG = "flag"
    COUNT = "count"
    INDEX = "index"
    NUMBER = "number"
    MONEY = "money"
    """In hundredths until it is loaded."""
    DATE = "date"
    TIME = "time"


TEXT: Final = Kind.TEXT
FLAG: Final = Kind.FLAG
COUNT: Final = Kind.COUNT
INDEX: Final = Kind.INDEX
NUMBER: Final = Kind.NUMBER
MONEY: Final = Kind.MONEY

Columns = dict[str, tuple[Kind, Sequence[object]]]


class StoredFinding(NamedTuple):
    place: int
    ordinal: int
    finding: Finding
    line_text: str


class _AllInSeat(NamedTuple):
    place: int
    seat: int
    pot: int
    amount: int
    matchup: str
    contender: int


def finding_columns(rows: list[StoredFinding]) -> Columns:
    return {
        "place": (INDEX, [row.place for row in rows]),
        "ordinal": (NUMBER, [row.ordinal for row in rows]),
        "code": (TEXT, [row.finding.code for row in rows]),
        "severity": (TEXT, [row.finding.severity for row in rows]),
        "line": (NUMBER, [row.finding.line for row in rows]),
        "player": (TEXT, [row.finding.player for row in rows]),
        "message": (TEXT, [row.finding.message for row in rows]),
        "line_text": (TEXT, [row.line_text for row in rows]),
    }


class Tables:
    """The tables' rows for some hands. `hands` and `seats` gather what the later ones list."""

    def __init__(self, chunks: list[Chunk], audits: list[Audit]) -> None:
        """Each audit has its chunk in the same place."""
        self._chunks = chunks
        self._audits = audits
        self._player_ids: dict[str, dict[str, int]] = {}
        self._sites: list[str] = []
        self._keys: list[str] = []
        self._names: list[str] = []
        self._rule_sets: dict[str, tuple[str, str]] = {}
        self._documents: dict[str, tuple[str, str]] = {}

    def hands(self) -> Columns:
        audits, chunks = self._audits, self._chunks
        records = [audit.record for audit in audits]
        return {
            "place": (INDEX, list(range(len(audits)))),
            "site": (TEXT, [r.site for r in records]),
            "number": (TEXT, [r.number for r in records]),
            "table_name": (TEXT, [r.table for r in records]),
            "table_size": (NUMBER, [_table_size(r) for r in records]),
            "dealer": (TEXT, [r.dealer for r in records]),
            "tournament": (TEXT, [r.tournament for r in records]),
            "day": (Kind.DATE, [r.day for r in records]),
            "started": (Kind.TIME, [r.started for r in records]),
            "game": (TEXT, [r.game for r in records]),
            "structure": (TEXT, [r.stakes.structure for r in records]),
            "variant": (TEXT, [r.variant for r in records]),
            "fluffer": (TEXT, [r.fluffer for r in records]),
            "unit": (TEXT, [r.unit for r in records]),
            "stakes": (TEXT, _sizes(records)),
            "big_blind": (MONEY, [_big_blind(r) for r in records]),
            "players": (NUMBER, [len(a.players) for a in audits]),
            "board": (TEXT, [" / ".join([" ".join(b) for b in a.boards]) or None for a in audits]),
            "pot": (MONEY, [_pot(a) for a in audits]),
            "rake": (MONEY, [a.rake for a in audits]),
            "house_net": (MONEY, [_house_net(a) for a in audits]),
            "showdown": (FLAG, [any(p.showdown for p in a.players) for a in audits]),
            "verdict": (TEXT, [a.verdict for a in audits]),
            "errors": (NUMBER, [len(a.errors) if a.findings else 0 for a in audits]),
            "misdirected": (MONEY, [_misdirected(a.shortfalls) for a in audits]),
            "rules_id": (TEXT, self._rules_ids()),
            "rules_chosen": (FLAG, [c.rules is not None for c in chunks]),
            "format": (TEXT, [r.format for r in records]),
            "source": (TEXT, [c.source for c in chunks]),
            "path": (TEXT, [c.full_source for c in chunks]),
            "line": (NUMBER, [r.line for r in records]),
            "document_id": (TEXT, self._document_ids()),
            "open_ended": (FLAG, [r.open_ended for r in records]),
            "identity": (TEXT, [r.identity for r in records]),
            "sha256": (TEXT, [fingerprint(r.text) for r in records]),
            "text": (TEXT, [r.text for r in records]),
            "last_line_whole": (
                FLAG,
                [
                    not r.open_ended or chunks[at].text.endswith("\n")
                    for at, r in enumerate(records)
                ],
            ),
        }

    def findings(self) -> Columns:
        return finding_columns(
            [
                StoredFinding(place, ordinal, f, audit.record.line_text(f.line)[:_MOST_QUOTED])
                for place, audit in enumerate(self._audits)
                for ordinal, f in enumerate(audit.findings)
            ]
        )

    def seats(self) -> Columns:
        audits = self._audits
        players: list[PlayerResult] = [p for a in audits for p in a.players]
        return {
            "place": (INDEX, [place for place, a in enumerate(audits) for _ in a.players]),
            "seat": (COUNT, [p.seat.number for p in players]),
            "player_id": (INDEX, self._seated_ids()),
            "player": (TEXT, [p.name for p in players]),
            "position": (TEXT, [p.position for p in players]),
            "cards": (TEXT, [" ".join(p.cards) if p.cards else None for p in players]),
            "starting_hand": (TEXT, [_starting_hand(a, p) for a in audits for p in a.players]),
            "stack": (MONEY, [p.seat.stack for p in players]),
            "paid": (MONEY, [p.paid for p in players]),
            "won": (MONEY, [p.won for p in players]),
            "rake": (MONEY, [rake for a in audits for rake in _rakes(a)]),
            "net": (MONEY, [p.net for p in players]),
            "owed": (MONEY, [_owed(a, p) for a in audits for p in a.players]),
            "saw_flop": (FLAG, [p.saw_flop for p in players]),
            "showdown": (FLAG, [p.showdown for p in players]),
        }

    def decisions(self) -> Columns:
        audits = self._audits
        made: list[Decision] = [d for a in audits for d in a.decisions]
        return {
            "place": (INDEX, [place for place, a in enumerate(audits) for _ in a.decisions]),
            "ordinal": (COUNT, [at + 1 for a in audits for at in range(len(a.decisions))]),
            "line": (NUMBER, [d.line for d in made]),
            "seat": (COUNT, [d.seat for d in made]),
            "street": (TEXT, [d.street for d in made]),
            "purchase": (FLAG, [d.purchase for d in made]),
            "action": (TEXT, [d.action for d in made]),
            "amount": (MONEY, [d.amount for d in made]),
            "to_call": (MONEY, [d.to_call for d in made]),
            "pot": (MONEY, [d.pot for d in made]),
            "raises": (COUNT, [d.raises for d in made]),
            "callers": (COUNT, [d.callers for d in made]),
            "entered": (COUNT, [d.entered for d in made]),
            "can_raise": (FLAG, [d.can_raise for d in made]),
            "last_action": (TEXT, [d.last_action for d in made]),
            "opener": (COUNT, [d.opener or None for d in made]),
            "aggressor": (COUNT, [d.aggressor or None for d in made]),
            "leader": (COUNT, [d.leader or None for d in made]),
            "leader_rounds": (COUNT, [d.leader_rounds for d in made]),
            "leader_behind": (FLAG, [d.leader_behind for d in made]),
        }

    def moves(self) -> Columns:
        audits = self._audits
        entries: list[LedgerEntry] = [entry for a in audits for entry in a.ledger]
        ids = [
            self._player_id(a.record.site, e.key, e.name, False) for a in audits for e in a.ledger
        ]
        return {
            "place": (INDEX, [place for place, a in enumerate(audits) for _ in a.ledger]),
            "line": (NUMBER, [entry.line for entry in entries]),
            "player_id": (INDEX, ids),
            "kind": (TEXT, [entry.kind for entry in entries]),
            "amount": (MONEY, [entry.amount for entry in entries]),
        }

    def all_ins(self) -> Columns:
        rows = [row for place, a in enumerate(self._audits) for row in _all_in_seats(place, a)]
        return {
            "place": (INDEX, [row.place for row in rows]),
            "seat": (NUMBER, [row.seat for row in rows]),
            "pot": (NUMBER, [row.pot for row in rows]),
            "amount": (MONEY, [row.amount for row in rows]),
            "matchup": (TEXT, [row.matchup for row in rows]),
            "contender": (NUMBER, [row.contender for row in rows]),
        }

    def players(self) -> Columns:
        return {"site": (TEXT, self._sites), "key": (TEXT, self._keys), "name": (TEXT, self._names)}

    def rule_sets(self) -> Columns:
        return {
            "rules_id": (TEXT, list(self._rule_sets)),
            "name": (TEXT, [name for name, _ in self._rule_sets.values()]),
            "yaml": (TEXT, [text for _, text in self._rule_sets.values()]),
        }

    def documents(self) -> Columns:
        return {
            "document_id": (TEXT, list(self._documents)),
            "text": (TEXT, [text for text, _ in self._documents.values()]),
            "rule_files": (TEXT, [files for _, files in self._documents.values()]),
        }

    def _seated_ids(self) -> list[int]:
        ids: list[int] = []
        for audit in self._audits:
            site = audit.record.site
            for player in audit.players:
                ids.append(self._player_id(site, player.seat.key, player.name, True))
            for entry in audit.ledger:
                self._player_id(site, entry.key, entry.name, True)
        return ids

    def _player_id(self, site: str, key: str, name: str, rename: bool) -> int:
        known = self._player_ids.get(site)
        if known is None:
            known = self._player_ids[site] = {}
        number = known.get(key)
        if number is None:
            number = known[key] = len(self._keys)
            self._sites.append(site)
            self._keys.append(key)
            self._names.append(name)
        elif rename:
            self._names[number] = name
        return number

    def _rules_ids(self) -> list[str]:
        ids: list[str] = []
        rules: HouseRules | None = None
        rules_id = ""
        for audit in self._audits:
            if audit.rules is not rules:
                rules = audit.rules
                text = rules_to_yaml(rules)
                rules_id = fingerprint(rules.name + text)[:_ID_LENGTH]
                self._rule_sets[rules_id] = (rules.name, text)
            ids.append(rules_id)
        return ids

    def _document_ids(self) -> list[str | None]:
        for chunk in self._chunks:
            if chunk.document_id is None and FORMATS[chunk.format].reads_whole():
                rule_files = json.dumps(chunk.rule_files)
                chunk.document_id = fingerprint(rule_files + chunk.text)[:_ID_LENGTH]
                self._documents[chunk.document_id] = (chunk.text, rule_files)
        return [chunk.document_id for chunk in self._chunks]


def _sizes(records: list[HandRecord]) -> list[str]:
    sizes: list[str] = []
    stakes: Stakes | None = None
    for record in records:
        sizes.append(sizes[-1] if record.stakes is stakes else record.stakes.sizes())
        stakes = record.stakes
    return sizes


def _table_size(record: HandRecord) -> int | None:
    return record.table_size if record.table_size and record.table_size < 256 else None


def _big_blind(record: HandRecord) -> int:
    """Stud has no blinds, and its results are measured in small bets."""
    game = GAMES.get(record.game)
    return record.stakes.big_blind if game is None or game.has_button else record.stakes.small_bet


def _pot(audit: Audit) -> int | None:
    return audit.house_money + sum(p.paid for p in audit.players) if audit.players else None


def _house_net(audit: Audit) -> int:
    return audit.rake - audit.house_money - sum(p.beside_pot for p in audit.players)


def _starting_hand(audit: Audit, player: PlayerResult) -> str | None:
    if len(player.cards) != 2 or GAMES[audit.record.game].hole_cards != 2:
        return None
    return starting_hand(player.cards)


def _owed(audit: Audit, player: PlayerResult) -> int | None:
    return None if audit.shortfalls is None else audit.shortfalls.get(player.name, 0)


def _rakes(audit: Audit) -> list[int]:
    """The rake is paid by those whose winnings it came out of."""
    wins = [max(player.won, 0) for player in audit.players]
    winners = [amount for amount in wins if amount]
    if len(winners) < 2 or not audit.rake:
        return [audit.rake if amount else 0 for amount in wins]
    whole = all(amount % UNIT == 0 for amount in [audit.rake, *wins])
    return apportion(audit.rake, wins, UNIT if whole else 1)


def _misdirected(owed: dict[str, int] | None) -> int | None:
    if owed is None:
        return None
    short = over = 0
    for amount in owed.values():
        short += max(amount, 0)
        over -= min(amount, 0)
    return max(short, over)


def _all_in_seats(place: int, audit: Audit) -> list[_AllInSeat]:
    rows: list[_AllInSeat] = []
    if audit.all_in is not None:
        seats = {player.name: player.seat.number for player in audit.players}
        for number, pot in enumerate(audit.pots):
            matchup, names = matchup_for(audit, audit.all_in, pot)
            key, amount = matchup.key(), pot.amount - pot.rake
            rows += [
                _AllInSeat(place, seats[n], number, amount, key, at) for at, n in enumerate(names)
            ]
    return rows
