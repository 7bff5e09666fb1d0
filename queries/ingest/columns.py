"""The value of each column that `schema.py` declares, taken from an audited hand."""

from typing import Final
from zoneinfo import ZoneInfo

from handaudit.engine.audit import NOBODY, Audit, Decision, LedgerEntry, PlayerResult
from handaudit.engine.core.cards import lacks_suit, starting_hand
from handaudit.engine.core.findings import Finding
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.events import FlufferHands
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.zones import seen_from
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.ingest.rates import RateCounts
from handaudit.queries.ingest.rows import NULL, Rows
from handaudit.queries.store.rate_table import COUNT_COLUMNS

_MOST_QUOTED: Final = 500


class Shared:
    """What a hand has from those before it, or has in common with them."""

    def __init__(self) -> None:
        self.part: str | None = None
        self.place_in_part: int | None = None
        self.site = ""
        self.rules_id = ""
        self.sizes = ""


def put_hand(row: Rows, place: int, chunk: Chunk, audit: Audit, shared: Shared) -> None:
    record, began = audit.record, audit.record.began
    day = record.day if began is None else seen_from(began, ZoneInfo(chunk.zone)).date()
    row.number("place", place)
    row.text("site", shared.site)
    row.own_text("number", record.number)
    row.text("table_name", record.table)
    row.maybe("table_size", _table_size(record))
    row.text("dealer", record.dealer)
    row.text("tournament", record.tournament)
    terms = record.terms
    row.maybe("buy_in", terms.entry.total if terms and terms.entry else None)
    row.text("prize_unit", terms.currency if terms else None)
    row.day("day", day)
    row.moment("started", record.started)
    row.moment("instant", record.instant)
    row.moment("began", record.began)
    row.text("zone", chunk.zone)
    row.text("part", shared.part)
    row.maybe("place_in_game", shared.place_in_part)
    row.text("game", record.game)
    row.text("structure", record.stakes.structure)
    row.text("variant", record.variant)
    row.text("fluffer", record.fluffer)
    row.text("unit", record.unit)
    row.text("stakes", shared.sizes)
    row.number("big_blind", _big_blind(record))
    row.number("players", len(audit.players))
    row.own_text("board", " / ".join([" ".join(board) for board in audit.boards]) or None)
    row.maybe("pot", _pot(audit))
    row.number("rake", audit.rake)
    row.number("house_drop", audit.drop)
    row.number("house_net", audit.house_net())
    row.flag("showdown", any(player.showdown for player in audit.players))
    row.text("verdict", audit.verdict)
    row.number("errors", len(audit.errors) if audit.findings else 0)
    row.maybe("misdirected", _misdirected(audit.shortfalls))
    row.text("rules_id", shared.rules_id)
    row.flag("rules_chosen", chunk.rules is not None)
    row.text("format", record.format)
    row.text("source", chunk.source)
    row.text("path", chunk.full_source)
    row.number("line", record.line)
    row.text("document_id", chunk.document_id)
    row.flag("open_ended", record.open_ended)
    row.own_text("identity", record.identity)
    row.own_text("sha256", fingerprint(record.text))
    row.own_text("text", record.text)
    whole = not record.open_ended or chunk.text.endswith("\n")
    row.flag("last_line_whole", whole and not record.ends_in_mid_line)


def put_finding(row: Rows, place: int, ordinal: int, finding: Finding, line_text: str) -> None:
    row.number("place", place)
    row.number("ordinal", ordinal)
    row.text("code", finding.code)
    row.text("severity", finding.severity)
    row.number("line", finding.line)
    row.text("player", finding.player)
    row.text("message", finding.message)
    row.flag("ruled", finding.ruled)
    row.text("line_text", line_text[:_MOST_QUOTED])


def put_seat(
    row: Rows,
    place: int,
    audit: Audit,
    player: PlayerResult,
    player_id: int,
    rake: int,
    why: str | None,
) -> None:
    row.number("place", place)
    row.number("seat", player.seat.number)
    row.number("player_id", player_id)
    row.text("player", audit.record.known_as(player.seat.key, player.name)[1])
    row.text("position", player.position)
    row.text("cards", " ".join(player.cards) if player.cards else None)
    row.text("cards_known", why)
    row.text("starting_hand", _starting_hand(audit, player))
    row.maybe("stack", player.seat.stack)
    row.number("paid", player.paid)
    row.number("won", player.won)
    row.number("rake", rake)
    row.maybe("net", player.net)
    row.maybe("owed", _owed(audit, player))
    row.flag("saw_flop", player.saw_flop)
    row.flag("showdown", player.showdown)


def put_chances(row: Rows, chances: RateCounts) -> None:
    row.number("bits", chances.bits)
    for at, count in enumerate(chances.counts):
        row.number(COUNT_COLUMNS[at], count)
    row.number("postflop_calls", chances.postflop_calls)


def put_decision(row: Rows, place: int, ordinal: int, made: Decision) -> None:
    row.number("place", place)
    row.number("ordinal", ordinal)
    row.number("line", made.line)
    row.number("seat", made.seat)
    row.text("street", made.street)
    row.flag("purchase", made.purchase)
    row.text("action", made.action)
    row.number("amount", made.amount)
    row.number("to_call", made.to_call)
    row.number("pot", made.pot)
    row.number("raises", made.raises)
    row.number("callers", made.callers)
    row.number("entered", made.entered)
    row.flag("can_raise", made.can_raise)
    row.text("last_action", made.last_action)
    row.number("opener", NULL if made.opener == NOBODY else made.opener)
    row.number("aggressor", NULL if made.aggressor == NOBODY else made.aggressor)
    row.number("leader", NULL if made.leader == NOBODY else made.leader)
    row.number("leader_rounds", made.leader_rounds)
    row.flag("leader_behind", made.leader_behind)


def put_move(row: Rows, place: int, entry: LedgerEntry, player_id: int) -> None:
    row.number("place", place)
    row.number("line", entry.line)
    row.number("player_id", player_id)
    row.text("kind", entry.kind)
    row.number("amount", entry.amount)
    row.maybe("corrects", entry.corrects)


def put_finish(row: Rows, place: int, finish: Finish, player_id: int) -> None:
    row.number("place", place)
    row.number("player_id", player_id)
    put_result(row, finish)
    row.number("line", finish.line)
    row.maybe("fee", finish.fee)
    row.number("owed", finish.owed)
    row.flag("rebought", finish.rebought)
    row.text("event", finish.event)
    row.flag("partial", finish.partial)


def put_fluffed_hands(row: Rows, place: int, record: HandRecord) -> None:
    for event in record.events:
        if isinstance(event, FlufferHands):
            for cards in event.hands:
                row.number("place", place)
                row.text("cards", " ".join(cards))
                row.flag("kept", event.kept)


def put_all_ins(row: Rows, place: int, audit: Audit) -> None:
    if audit.all_in is None:
        return
    seats = {player.name: player.seat.number for player in audit.players}
    for number, pot in enumerate(audit.pots):
        matchup, names = matchup_for(audit, audit.all_in, pot)
        key = matchup.key()
        for contender, name in enumerate(names):
            row.number("place", place)
            row.number("seat", seats[name])
            row.number("pot", number)
            row.number("amount", pot.amount - pot.rake)
            row.text("matchup", key)
            row.number("contender", contender)


def put_rule_set(row: Rows, rules_id: str, name: str, text: str) -> None:
    row.text("rules_id", rules_id)
    row.text("name", name)
    row.text("yaml", text)


def put_document(row: Rows, chunk: Chunk, rule_files: str) -> None:
    row.text("document_id", chunk.document_id)
    row.own_text("text", chunk.text)
    row.text("rule_files", rule_files)


def put_part(row: Rows, part: LogPart) -> None:
    chunk = part.chunk
    row.text("path", chunk.full_source)
    row.text("source", chunk.source)
    row.text("document_id", chunk.document_id)
    row.text("format", chunk.format)
    row.text("part", part.log.name)
    row.number("hands", len(part.hands))
    row.flag("stands_alone", not part.repeats and not part.first.record.may_be_cash)


def put_match_key(row: Rows, part: int, key: int) -> None:
    row.number("part_id", part)
    row.number("key", key)


def put_player(row: Rows, site: str, key: str, name: str) -> None:
    row.text("site", site)
    row.own_text("key", key)
    row.own_text("name", name)


def put_result(row: Rows, finish: Finish) -> None:
    """`finishes` and `summaries` share these columns."""
    row.maybe("finished", finish.place)
    row.maybe("entrants", finish.entrants)
    row.maybe("entries", finish.entries)
    row.maybe("cost", finish.cost)
    row.maybe("prize", finish.prize)
    row.maybe("bounties", finish.bounties)
    row.maybe("cashed", None if finish.cashed is None else int(finish.cashed))


def _table_size(record: HandRecord) -> int | None:
    return record.table_size if record.table_size and record.table_size < 256 else None


def _big_blind(record: HandRecord) -> int:
    """Stud has no blinds, and its results are measured in small bets."""
    is_stud = record.is_supported and not record.played.has_button
    return record.stakes.small_bet if is_stud else record.stakes.big_blind


def _pot(audit: Audit) -> int | None:
    return audit.house_money + sum(p.paid for p in audit.players) if audit.players else None


def _starting_hand(audit: Audit, player: PlayerResult) -> str | None:
    if len(player.cards) != 2 or audit.record.played.cards_dealt != 2:
        return None
    if lacks_suit(player.cards[0]) or lacks_suit(player.cards[1]):
        return None
    return starting_hand(player.cards)


def _owed(audit: Audit, player: PlayerResult) -> int | None:
    return None if audit.shortfalls is None else audit.shortfalls.get(player.name, 0)


def _misdirected(owed: dict[str, int] | None) -> int | None:
    if owed is None:
        return None
    short = over = 0
    for amount in owed.values():
        short += max(amount, 0)
        over -= min(amount, 0)
    return max(short, over)
