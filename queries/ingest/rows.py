"""From audits to the rows of the store. Money is still in hundredths."""

import json
from typing import Final

from handaudit.engine.audit import AllIn, Audit
from handaudit.engine.core.cards import Cards, starting_hand
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.hand_record import Stakes
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.parsers.formats.registry import reads_whole

_ID_LENGTH: Final = 16
_MOST_QUOTED: Final = 500
_NO_RAKE: Final[dict[str, int]] = {}


class Rows:
    """The columns of each list are named in `frames`. Rows lie end to end, which saves time."""

    def __init__(self) -> None:
        self.hands: list[object] = []
        self.findings: list[object] = []
        self.seats: list[object] = []
        self.decisions: list[object] = []
        self.decision_counts: list[int] = []
        self.moves: list[object] = []
        self.all_ins: list[object] = []
        self.players: list[str] = []
        self.rule_sets: list[object] = []
        self.documents: list[object] = []

        self._chunk: Chunk | None = None
        self._document_id: str | None = None
        self._rules: HouseRules | None = None
        self._rules_id = ""
        self._stakes: Stakes | None = None
        self._sizes = ""
        self._known: dict[str, dict[str, int]] = {}

    def add(self, chunk: Chunk, audit: Audit) -> None:
        record = audit.record
        if chunk is not self._chunk:
            self._start_chunk(chunk)
        if audit.rules is not self._rules:
            self._start_rules(audit.rules)
        if record.stakes is not self._stakes:
            self._stakes, self._sizes = record.stakes, record.stakes.sizes()
        place = len(self.decision_counts)
        known = self._known.setdefault(record.site, {})
        self._add_seats(place, audit, known)
        for d in audit.decisions:
            self.decisions.extend(
                (
                    d.line,
                    d.seat,
                    d.street,
                    d.purchase,
                    d.action,
                    d.amount,
                    d.to_call,
                    d.pot,
                    d.raises,
                    d.callers,
                    d.entered,
                    d.can_raise,
                    d.last_action or "",
                    d.opener,
                    d.aggressor,
                    d.leader,
                    d.leader_rounds,
                    d.leader_behind,
                )
            )
        self.decision_counts.append(len(audit.decisions))
        for ordinal, f in enumerate(audit.findings):
            text = record.line_text(f.line)[:_MOST_QUOTED]
            self.findings.extend(
                (place, ordinal, f.code, f.severity, f.line, f.player, f.message, text)
            )
        for entry in audit.ledger:
            player = self._player(known, record.site, entry.key, entry.name)
            self.moves.extend((place, entry.line, player, entry.kind, entry.amount))
        if audit.all_in is not None:
            self._add_all_in(place, audit, audit.all_in)
        self._add_hand(place, chunk, audit)

    def _start_chunk(self, chunk: Chunk) -> None:
        self._chunk, self._document_id = chunk, None
        if reads_whole(chunk.format):
            rule_files = json.dumps(chunk.rule_files)
            self._document_id = fingerprint(rule_files + chunk.text)[:_ID_LENGTH]
            self.documents.extend((self._document_id, chunk.text, rule_files))

    def _start_rules(self, rules: HouseRules) -> None:
        text = rules_to_yaml(rules)
        self._rules, self._rules_id = rules, fingerprint(rules.name + text)[:_ID_LENGTH]
        self.rule_sets.extend((self._rules_id, rules.name, text))

    def _player(self, known: dict[str, int], site: str, key: str, name: str) -> int:
        number = known.get(key)
        if number is None:
            number = known[key] = len(self.players) // 3
            self.players.extend((site, key, name))
        else:
            self.players[3 * number + 2] = name
        return number

    def _add_seats(self, place: int, audit: Audit, known: dict[str, int]) -> None:
        site, owed = audit.record.site, audit.shortfalls
        rakes = _rake_by_winner(audit) if audit.rake else _NO_RAKE
        for player in audit.players:
            seat, name, cards = player.seat, player.name, player.cards
            self.seats.extend(
                (
                    place,
                    seat.number,
                    self._player(known, site, seat.key, name),
                    name,
                    player.position,
                    " ".join(cards) if cards else None,
                    _starting_hand(audit, cards) if cards else None,
                    seat.stack,
                    player.paid,
                    player.won,
                    rakes.get(name, 0),
                    player.net,
                    None if owed is None else owed.get(name, 0),
                    player.saw_flop,
                    player.showdown,
                )
            )

    def _add_all_in(self, place: int, audit: Audit, all_in: AllIn) -> None:
        seats = {player.name: player.seat.number for player in audit.players}
        for number, pot in enumerate(audit.pots):
            matchup, names = matchup_for(audit, all_in, pot)
            key, amount = matchup.key(), pot.amount - pot.rake
            for contender, name in enumerate(names):
                self.all_ins.extend((place, seats[name], number, amount, key, contender))

    def _add_hand(self, place: int, chunk: Chunk, audit: Audit) -> None:
        record, owed = audit.record, audit.shortfalls
        house_net = audit.rake - audit.house_money
        pot, showdown = audit.house_money, False
        for player in audit.players:
            house_net -= player.beside_pot
            pot += player.paid
            showdown = showdown or player.showdown
        self.hands.extend(
            (
                place,
                record.site,
                record.number,
                record.table,
                record.table_size if record.table_size and record.table_size < 256 else None,
                record.dealer,
                record.tournament,
                record.day,
                record.started,
                record.game,
                record.stakes.structure,
                record.variant,
                record.fluffer,
                record.unit,
                self._sizes,
                record.stakes.big_blind,
                len(audit.players),
                " / ".join([" ".join(board) for board in audit.boards]) or None,
                pot if audit.players else None,
                audit.rake,
                house_net,
                showdown,
                audit.verdict,
                len(audit.errors) if audit.findings else 0,
                None if owed is None else _misdirected(owed),
                self._rules_id,
                chunk.rules is not None,
                record.format,
                chunk.source,
                chunk.full_source,
                record.line,
                self._document_id,
                record.open_ended,
                record.identity,
                fingerprint(record.text),
                record.text,
                not record.open_ended or chunk.text.endswith("\n"),
            )
        )


def _starting_hand(audit: Audit, cards: Cards) -> str | None:
    return starting_hand(cards) if len(cards) == GAMES[audit.record.game].hole_cards else None


def _rake_by_winner(audit: Audit) -> dict[str, int]:
    """The rake is paid by those whose winnings it came out of."""
    winners = [player for player in audit.players if player.won > 0]
    if len(winners) < 2:
        return {player.name: audit.rake for player in winners}
    wins = [player.won for player in winners]
    whole = all(amount % UNIT == 0 for amount in [audit.rake, *wins])
    parts = apportion(audit.rake, wins, UNIT if whole else 1)
    return {player.name: part for player, part in zip(winners, parts, strict=True)}


def _misdirected(owed: dict[str, int]) -> int:
    short = over = 0
    for amount in owed.values():
        short += max(amount, 0)
        over -= min(amount, 0)
    return max(short, over)
