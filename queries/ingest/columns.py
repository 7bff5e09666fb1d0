"""From audits to the columns of the store. Each column's name, type and value are given once, here.

`place` is a hand's row in `hands`, and `player_id` a player's row in `players`. Both get the
store's own ids as they are loaded.
"""

import json
from datetime import date
from typing import Final
from zoneinfo import ZoneInfo

from handaudit.engine.audit import NOBODY, Audit, Decision, LedgerEntry, PlayerResult
from handaudit.engine.core.cards import lacks_suit, starting_hand
from handaudit.engine.core.findings import NOTE, VALID, Code, Finding
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import UNIT, apportion
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import FOLD, FlufferHands
from handaudit.engine.record.hand_record import OWNER, POOLED, HandRecord, Seat, Stakes
from handaudit.engine.record.known_cards import SHOWN, known_from_the_deal
from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.zones import seen_from
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.parsers.formats.registry import FORMATS
from handaudit.queries.ingest.marks import book_of, game_id, marks_of
from handaudit.queries.ingest.rates import Chances, chances_in
from handaudit.queries.ingest.rows import (
    COUNT,
    DATE,
    FLAG,
    INDEX,
    MONEY,
    NULL,
    NUMBER,
    TEXT,
    TIME,
    Columns,
    Rows,
)
from handaudit.queries.store.hashes import document_id

_ID_LENGTH: Final = 16
_MOST_QUOTED: Final = 500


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
        self.marks = Rows()
        self._place = 0
        self._place_in_log: int | None = None
        self._marked: set[str] = set()
        self._documented: set[str] = set()
        self._chunk: Chunk | None = None
        self._rules: HouseRules | None = None
        self._rules_id = ""
        self._stakes: Stakes | None = None
        self._sizes = ""
        self._player_ids: dict[str, dict[str, int]] = {}
        self._sites: list[str] = []
        self._keys: list[str] = []
        self._names: list[str] = []
        self._name_the_columns()

    def _name_the_columns(self) -> None:
        chunk = Chunk("", "", "")
        audit = Audit(HandRecord("", "", 0, Conventions()), STANDARD, VALID, [])
        self._hand(chunk, audit)
        self.finding(0, 0, Finding(Code.TRUNCATED, NOTE, 0, ""), "")
        player = PlayerResult(Seat(0, 0, "", None), 0, "")
        self._seat(audit, player, 0, 0, SHOWN)
        self._finish(Finish(0, "", ""), 0)
        self._chances(Chances(player))
        self._decision(0, Decision(0, 0, "", False, FOLD, 0, 0, 0, False))
        self._move(LedgerEntry(0, "", "", "", 0), 0)
        self._all_in(0, 0, 0, "", 0)
        self._fluffed("", False)
        self.fluffed.start()
        self._rule_set("", "")
        self._document(chunk, "")
        self._mark(chunk, "")
        for rows in (self.hands, self.findings, self.seats, self.decisions, self.finishes):
            rows.start()
        for rows in (self.moves, self.all_ins, self.rule_sets, self.documents, self.marks):
            rows.start()

    def add(self, chunk: Chunk, audit: Audit) -> None:
        record = audit.record
        self._turn_to(chunk, audit)
        self._hand(chunk, audit)
        if self._place_in_log is not None:
            for mark in marks_of(audit, first=not self._place_in_log):
                if mark not in self._marked:
                    self._marked.add(mark)
                    self._mark(chunk, mark)
            self._place_in_log += 1
        known = self._player_ids.setdefault(record.site, {})
        rakes = _rakes(audit) if audit.rake else None
        chances, why_known = chances_in(audit), known_from_the_deal(record)
        for player in audit.players:
            player_id = self._player_id(known, record.site, player.seat.key, player.name)
            rake = 0 if rakes is None else rakes[player.index]
            why = why_known.get(player.name, SHOWN) if player.cards else None
            self._seat(audit, player, player_id, rake, why)
            self._chances(chances[player.index])
        for ordinal, decision in enumerate(audit.decisions):
            self._decision(ordinal + 1, decision)
        for ordinal, finding in enumerate(audit.findings):
            self.finding(self._place, ordinal, finding, record.line_text(finding.line))
        for entry in audit.ledger:
            self._move(entry, self._player_id(known, record.site, entry.key, entry.name))
        for finish in record.finishes:
            keys = [seat.key for seat in record.seats if seat.name == finish.name]
            key = keys[0] if keys and finish.event is None else finish.key
            if key != POOLED:
                self._finish(finish, self._player_id(known, record.site, key, finish.name))
        if record.fluffer is not None:
            for event in record.events:
                if isinstance(event, FlufferHands):
                    for cards in event.hands:
                        self._fluffed(" ".join(cards), event.kept)
        if audit.all_in is not None:
            seats = {player.name: player.seat.number for player in audit.players}
            for number, pot in enumerate(audit.pots):
                matchup, names = matchup_for(audit, audit.all_in, pot)
                for at, name in enumerate(names):
                    self._all_in(seats[name], number, pot.amount - pot.rake, matchup.key(), at)
        self._place += 1

    def _turn_to(self, chunk: Chunk, audit: Audit) -> None:
        """What many hands share is worked out once."""
        if chunk is not self._chunk:
            self._chunk, self._place_in_log = chunk, None
            if FORMATS[chunk.format].reads_whole():
                self._place_in_log, self._marked = 0, set()
                if chunk.document_id is None:
                    chunk.document_id = document_id(chunk.text, json.dumps(chunk.rule_files))
                if chunk.document_id not in self._documented:
                    self._documented.add(chunk.document_id)
                    self._document(chunk, json.dumps(chunk.rule_files))
        if audit.rules is not self._rules:
            self._rules, text = audit.rules, rules_to_yaml(audit.rules)
            self._rules_id = fingerprint(audit.rules.name + text)[:_ID_LENGTH]
            self._rule_set(audit.rules.name, text)
        if audit.record.stakes is not self._stakes:
            self._stakes, self._sizes = audit.record.stakes, audit.record.stakes.sizes()

    def _hand(self, chunk: Chunk, audit: Audit) -> None:
        row, record, began = self.hands, audit.record, audit.record.began
        day = record.day if began is None else seen_from(began, ZoneInfo(chunk.zone)).date()
        row.number("place", INDEX, self._place)
        row.put("site", TEXT, record.site)
        row.put("number", TEXT, record.number)
        row.put("table_name", TEXT, record.table)
        row.maybe("table_size", NUMBER, _table_size(record))
        row.put("dealer", TEXT, record.dealer)
        row.put("tournament", TEXT, record.tournament)
        terms = record.terms
        row.maybe("buy_in", MONEY, terms.entry.total if terms and terms.entry else None)
        row.word("prize_unit", terms.currency if terms else None)
        row.put("day", DATE, day)
        row.put("started", TIME, record.started)
        row.put("instant", TIME, record.instant)
        row.put("began", TIME, record.began)
        row.put("zone", TEXT, chunk.zone)
        row.put("game_id", TEXT, _game_id(chunk, record, day))
        row.maybe("place_in_game", NUMBER, self._place_in_log)
        row.put("game", TEXT, record.game)
        row.word("structure", record.stakes.structure)
        row.put("variant", TEXT, record.variant)
        row.put("fluffer", TEXT, record.fluffer)
        row.put("unit", TEXT, record.unit)
        row.put("stakes", TEXT, self._sizes)
        row.number("big_blind", MONEY, _big_blind(record))
        row.number("players", NUMBER, len(audit.players))
        row.put("board", TEXT, " / ".join([" ".join(board) for board in audit.boards]) or None)
        row.maybe("pot", MONEY, _pot(audit))
        row.number("rake", MONEY, audit.rake)
        row.number("house_drop", MONEY, audit.drop)
        row.number("house_net", MONEY, audit.house_net())
        row.flag("showdown", any(player.showdown for player in audit.players))
        row.word("verdict", audit.verdict)
        row.number("errors", NUMBER, len(audit.errors) if audit.findings else 0)
        row.maybe("misdirected", MONEY, _misdirected(audit.shortfalls))
        row.put("rules_id", TEXT, self._rules_id)
        row.flag("rules_chosen", chunk.rules is not None)
        row.put("format", TEXT, record.format)
        row.put("source", TEXT, chunk.source)
        row.put("path", TEXT, chunk.full_source)
        row.number("line", NUMBER, record.line)
        row.put("document_id", TEXT, chunk.document_id)
        row.flag("open_ended", record.open_ended)
        row.put("identity", TEXT, record.identity)
        row.put("sha256", TEXT, fingerprint(record.text))
        row.put("text", TEXT, record.text)
        whole = not record.open_ended or chunk.text.endswith("\n")
        row.flag("last_line_whole", whole and not record.ends_in_mid_line)

    def finding(self, place: int, ordinal: int, finding: Finding, line_text: str) -> None:
        row = self.findings
        row.number("place", INDEX, place)
        row.number("ordinal", NUMBER, ordinal)
        row.put("code", TEXT, finding.code)
        row.put("severity", TEXT, finding.severity)
        row.number("line", NUMBER, finding.line)
        row.put("player", TEXT, finding.player)
        row.put("message", TEXT, finding.message)
        row.flag("ruled", finding.ruled)
        row.put("line_text", TEXT, line_text[:_MOST_QUOTED])

    def _seat(
        self, audit: Audit, player: PlayerResult, player_id: int, rake: int, why: str | None
    ) -> None:
        row = self.seats
        row.number("place", INDEX, self._place)
        row.number("seat", COUNT, player.seat.number)
        row.number("player_id", INDEX, player_id)
        row.put("player", TEXT, player.name)
        row.word("position", player.position)
        row.put("cards", TEXT, " ".join(player.cards) if player.cards else None)
        row.word("cards_known", why)
        row.put("starting_hand", TEXT, _starting_hand(audit, player))
        row.maybe("stack", MONEY, player.seat.stack)
        row.number("paid", MONEY, player.paid)
        row.number("won", MONEY, player.won)
        row.number("rake", MONEY, rake)
        row.maybe("net", MONEY, player.net)
        row.maybe("owed", MONEY, _owed(audit, player))
        row.flag("saw_flop", player.saw_flop)
        row.flag("showdown", player.showdown)

    def _chances(self, chances: Chances) -> None:
        row = self.seats
        row.number("bits", NUMBER, chances.bits)
        row.number("check_raise_could", COUNT, chances.check_raise_could)
        row.number("check_raise_did", COUNT, chances.check_raise_did)
        row.number("donk_could", COUNT, chances.donk_could)
        row.number("donk_did", COUNT, chances.donk_did)
        row.number("afq_could", COUNT, chances.afq_could)
        row.number("afq_did", COUNT, chances.afq_did)
        row.number("postflop_calls", COUNT, chances.postflop_calls)

    def _decision(self, ordinal: int, made: Decision) -> None:
        row = self.decisions
        row.number("place", INDEX, self._place)
        row.number("ordinal", COUNT, ordinal)
        row.number("line", NUMBER, made.line)
        row.number("seat", COUNT, made.seat)
        row.word("street", made.street)
        row.flag("purchase", made.purchase)
        row.word("action", made.action)
        row.number("amount", MONEY, made.amount)
        row.number("to_call", MONEY, made.to_call)
        row.number("pot", MONEY, made.pot)
        row.number("raises", COUNT, made.raises)
        row.number("callers", COUNT, made.callers)
        row.number("entered", COUNT, made.entered)
        row.flag("can_raise", made.can_raise)
        row.word("last_action", made.last_action)
        row.number("opener", COUNT, NULL if made.opener == NOBODY else made.opener)
        row.number("aggressor", COUNT, NULL if made.aggressor == NOBODY else made.aggressor)
        row.number("leader", COUNT, NULL if made.leader == NOBODY else made.leader)
        row.number("leader_rounds", COUNT, made.leader_rounds)
        row.flag("leader_behind", made.leader_behind)

    def _move(self, entry: LedgerEntry, player_id: int) -> None:
        row = self.moves
        row.number("place", INDEX, self._place)
        row.number("line", NUMBER, entry.line)
        row.number("player_id", INDEX, player_id)
        row.put("kind", TEXT, entry.kind)
        row.number("amount", MONEY, entry.amount)
        row.maybe("corrects", NUMBER, entry.corrects)

    def _finish(self, finish: Finish, player_id: int) -> None:
        row = self.finishes
        row.number("place", INDEX, self._place)
        row.number("player_id", INDEX, player_id)
        put_result(row, finish)
        row.number("line", NUMBER, finish.line)
        row.maybe("fee", MONEY, finish.fee)
        row.number("owed", MONEY, finish.owed)
        row.flag("rebought", finish.rebought)
        row.put("event", TEXT, finish.event)
        row.flag("partial", finish.partial)

    def _fluffed(self, cards: str, kept: bool) -> None:
        row = self.fluffed
        row.number("place", INDEX, self._place)
        row.put("cards", TEXT, cards)
        row.flag("kept", kept)

    def _all_in(self, seat: int, pot: int, amount: int, matchup: str, contender: int) -> None:
        row = self.all_ins
        row.number("place", INDEX, self._place)
        row.number("seat", NUMBER, seat)
        row.number("pot", NUMBER, pot)
        row.number("amount", MONEY, amount)
        row.put("matchup", TEXT, matchup)
        row.number("contender", NUMBER, contender)

    def _rule_set(self, name: str, text: str) -> None:
        row = self.rule_sets
        row.put("rules_id", TEXT, self._rules_id)
        row.put("name", TEXT, name)
        row.put("yaml", TEXT, text)

    def _document(self, chunk: Chunk, rule_files: str) -> None:
        row = self.documents
        row.put("document_id", TEXT, chunk.document_id)
        row.put("text", TEXT, chunk.text)
        row.put("rule_files", TEXT, rule_files)

    def _mark(self, chunk: Chunk, mark: str) -> None:
        row = self.marks
        row.put("path", TEXT, chunk.full_source)
        row.put("document_id", TEXT, chunk.document_id)
        row.put("mark", TEXT, mark)

    def players(self) -> Columns:
        return {"site": (TEXT, self._sites), "key": (TEXT, self._keys), "name": (TEXT, self._names)}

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


def put_result(row: Rows, finish: Finish) -> None:
    """The columns that `finishes` and `summaries` share."""
    row.maybe("finished", NUMBER, finish.place)
    row.maybe("entrants", NUMBER, finish.entrants)
    row.maybe("entries", NUMBER, finish.entries)
    row.maybe("cost", MONEY, finish.cost)
    row.maybe("prize", MONEY, finish.prize)
    row.maybe("bounties", MONEY, finish.bounties)
    row.maybe("cashed", FLAG, None if finish.cashed is None else int(finish.cashed))


def _game_id(chunk: Chunk, record: HandRecord, day: date | None) -> str | None:
    """A site's cash table has no beginning or end, so its hands are in no game."""
    if chunk.document_id is not None:
        return game_id(chunk.document_id, book_of(record))
    if record.tournament:
        return f"{record.site}|{record.tournament}"
    if record.format in ("phh", "ohh") and record.table and day:
        return f"{record.site}|{record.table}|{day}"
    return None


def _table_size(record: HandRecord) -> int | None:
    return record.table_size if record.table_size and record.table_size < 256 else None


def _big_blind(record: HandRecord) -> int:
    """Stud has no blinds, and its results are measured in small bets."""
    game = GAMES.get(record.game)
    return record.stakes.big_blind if game is None or game.has_button else record.stakes.small_bet


def _pot(audit: Audit) -> int | None:
    return audit.house_money + sum(p.paid for p in audit.players) if audit.players else None


def _starting_hand(audit: Audit, player: PlayerResult) -> str | None:
    if len(player.cards) != 2 or GAMES[audit.record.game].hole_cards != 2:
        return None
    return (
        None
        if lacks_suit(player.cards[0]) or lacks_suit(player.cards[1])
        else starting_hand(player.cards)
    )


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
