"""From audits to the columns of the store. Each column's name, type and value are given once, here.

`place` is a hand's row in `hands`, and `player_id` a player's row in `players`. Both get the
store's own ids as they are loaded.
"""

from typing import Final
from zoneinfo import ZoneInfo

from handaudit.engine.audit import NOBODY, Audit, Decision, LedgerEntry, PlayerResult
from handaudit.engine.core.cards import lacks_suit, starting_hand
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import GAMES
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.originals import site_of
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.zones import seen_from
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.ingest.rates import RateCounts
from handaudit.queries.ingest.rows import (
    COUNT,
    FLAG,
    INDEX,
    MONEY,
    NULL,
    NUMBER,
    Rows,
)

_MOST_QUOTED: Final = 500


class Shared:
    """What a hand has from those before it, or has in common with them."""

    def __init__(self) -> None:
        self.part: str | None = None
        self.place_in_part: int | None = None
        self.rules_id = ""
        self.sizes = ""


def put_hand(row: Rows, place: int, chunk: Chunk, audit: Audit, shared: Shared) -> None:
    record, began = audit.record, audit.record.began
    day = record.day if began is None else seen_from(began, ZoneInfo(chunk.zone)).date()
    row.number("place", INDEX, place)
    row.text("site", site_of(record))
    row.own_text("number", record.number)
    row.text("table_name", record.table)
    row.maybe("table_size", NUMBER, _table_size(record))
    row.text("dealer", record.dealer)
    row.text("tournament", record.tournament)
    terms = record.terms
    row.maybe("buy_in", MONEY, terms.entry.total if terms and terms.entry else None)
    row.text("prize_unit", terms.currency if terms else None)
    row.day("day", day)
    row.moment("started", record.started)
    row.moment("instant", record.instant)
    row.moment("began", record.began)
    row.text("zone", chunk.zone)
    row.text("part", shared.part)
    row.maybe("place_in_game", NUMBER, shared.place_in_part)
    row.text("game", record.game)
    row.text("structure", record.stakes.structure)
    row.text("variant", record.variant)
    row.text("fluffer", record.fluffer)
    row.text("unit", record.unit)
    row.text("stakes", shared.sizes)
    row.number("big_blind", MONEY, _big_blind(record))
    row.number("players", NUMBER, len(audit.players))
    row.own_text("board", " / ".join([" ".join(board) for board in audit.boards]) or None)
    row.maybe("pot", MONEY, _pot(audit))
    row.number("rake", MONEY, audit.rake)
    row.number("house_drop", MONEY, audit.drop)
    row.number("house_net", MONEY, audit.house_net())
    row.flag("showdown", any(player.showdown for player in audit.players))
    row.text("verdict", audit.verdict)
    row.number("errors", NUMBER, len(audit.errors) if audit.findings else 0)
    row.maybe("misdirected", MONEY, _misdirected(audit.shortfalls))
    row.text("rules_id", shared.rules_id)
    row.flag("rules_chosen", chunk.rules is not None)
    row.text("format", record.format)
    row.text("source", chunk.source)
    row.text("path", chunk.full_source)
    row.number("line", NUMBER, record.line)
    row.text("document_id", chunk.document_id)
    row.flag("open_ended", record.open_ended)
    row.own_text("identity", record.identity)
    row.own_text("sha256", fingerprint(record.text))
    row.own_text("text", record.text)
    whole = not record.open_ended or chunk.text.endswith("\n")
    row.flag("last_line_whole", whole and not record.ends_in_mid_line)


def put_finding(row: Rows, place: int, ordinal: int, finding: Finding, line_text: str) -> None:
    row.number("place", INDEX, place)
    row.number("ordinal", NUMBER, ordinal)
    row.text("code", finding.code)
    row.text("severity", finding.severity)
    row.number("line", NUMBER, finding.line)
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
    row.number("place", INDEX, place)
    row.number("seat", COUNT, player.seat.number)
    row.number("player_id", INDEX, player_id)
    row.text("player", player.name)
    row.text("position", player.position)
    row.text("cards", " ".join(player.cards) if player.cards else None)
    row.text("cards_known", why)
    row.text("starting_hand", _starting_hand(audit, player))
    row.maybe("stack", MONEY, player.seat.stack)
    row.number("paid", MONEY, player.paid)
    row.number("won", MONEY, player.won)
    row.number("rake", MONEY, rake)
    row.maybe("net", MONEY, player.net)
    row.maybe("owed", MONEY, _owed(audit, player))
    row.flag("saw_flop", player.saw_flop)
    row.flag("showdown", player.showdown)


def put_chances(row: Rows, chances: RateCounts) -> None:
    row.number("bits", NUMBER, chances.bits)
    row.number("check_raise_could", COUNT, chances.check_raise_could)
    row.number("check_raise_did", COUNT, chances.check_raise_did)
    row.number("donk_could", COUNT, chances.donk_could)
    row.number("donk_did", COUNT, chances.donk_did)
    row.number("afq_could", COUNT, chances.afq_could)
    row.number("afq_did", COUNT, chances.afq_did)
    row.number("postflop_calls", COUNT, chances.postflop_calls)


def put_decision(row: Rows, place: int, ordinal: int, made: Decision) -> None:
    row.number("place", INDEX, place)
    row.number("ordinal", COUNT, ordinal)
    row.number("line", NUMBER, made.line)
    row.number("seat", COUNT, made.seat)
    row.text("street", made.street)
    row.flag("purchase", made.purchase)
    row.text("action", made.action)
    row.number("amount", MONEY, made.amount)
    row.number("to_call", MONEY, made.to_call)
    row.number("pot", MONEY, made.pot)
    row.number("raises", COUNT, made.raises)
    row.number("callers", COUNT, made.callers)
    row.number("entered", COUNT, made.entered)
    row.flag("can_raise", made.can_raise)
    row.text("last_action", made.last_action)
    row.number("opener", COUNT, NULL if made.opener == NOBODY else made.opener)
    row.number("aggressor", COUNT, NULL if made.aggressor == NOBODY else made.aggressor)
    row.number("leader", COUNT, NULL if made.leader == NOBODY else made.leader)
    row.number("leader_rounds", COUNT, made.leader_rounds)
    row.flag("leader_behind", made.leader_behind)


def put_move(row: Rows, place: int, entry: LedgerEntry, player_id: int) -> None:
    row.number("place", INDEX, place)
    row.number("line", NUMBER, entry.line)
    row.number("player_id", INDEX, player_id)
    row.text("kind", entry.kind)
    row.number("amount", MONEY, entry.amount)
    row.maybe("corrects", NUMBER, entry.corrects)


def put_finish(row: Rows, place: int, finish: Finish, player_id: int) -> None:
    row.number("place", INDEX, place)
    row.number("player_id", INDEX, player_id)
    put_result(row, finish)
    row.number("line", NUMBER, finish.line)
    row.maybe("fee", MONEY, finish.fee)
    row.number("owed", MONEY, finish.owed)
    row.flag("rebought", finish.rebought)
    row.text("event", finish.event)
    row.flag("partial", finish.partial)


def put_fluffed(row: Rows, place: int, cards: str, kept: bool) -> None:
    row.number("place", INDEX, place)
    row.text("cards", cards)
    row.flag("kept", kept)


def put_all_in(
    row: Rows, place: int, seat: int, pot: int, amount: int, matchup: str, contender: int
) -> None:
    row.number("place", INDEX, place)
    row.number("seat", NUMBER, seat)
    row.number("pot", NUMBER, pot)
    row.number("amount", MONEY, amount)
    row.text("matchup", matchup)
    row.number("contender", NUMBER, contender)


def put_rule_set(row: Rows, rules_id: str, name: str, text: str) -> None:
    row.text("rules_id", rules_id)
    row.text("name", name)
    row.text("yaml", text)


def put_document(row: Rows, chunk: Chunk, rule_files: str) -> None:
    row.text("document_id", chunk.document_id)
    row.own_text("text", chunk.text)
    row.text("rule_files", rule_files)


def put_part(row: Rows, chunk: Chunk, name: str, part: LogPart | None) -> None:
    row.text("path", chunk.full_source)
    row.text("source", chunk.source)
    row.text("document_id", chunk.document_id)
    row.text("format", chunk.format)
    row.text("part", name)
    row.number("hands", NUMBER, len(part.hands) if part else 0)
    row.flag(
        "stands_alone", part is not None and not part.repeats and not part.first.record.may_be_cash
    )


def put_match_key(row: Rows, part: int, key: int) -> None:
    row.number("part_id", INDEX, part)
    row.number("key", NUMBER, key)


def put_player(row: Rows, site: str, key: str, name: str) -> None:
    row.text("site", site)
    row.own_text("key", key)
    row.own_text("name", name)


def put_result(row: Rows, finish: Finish) -> None:
    """The columns that `finishes` and `summaries` share."""
    row.maybe("finished", NUMBER, finish.place)
    row.maybe("entrants", NUMBER, finish.entrants)
    row.maybe("entries", NUMBER, finish.entries)
    row.maybe("cost", MONEY, finish.cost)
    row.maybe("prize", MONEY, finish.prize)
    row.maybe("bounties", MONEY, finish.bounties)
    row.maybe("cashed", FLAG, None if finish.cashed is None else int(finish.cashed))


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


def _misdirected(owed: dict[str, int] | None) -> int | None:
    if owed is None:
        return None
    short = over = 0
    for amount in owed.values():
        short += max(amount, 0)
        over -= min(amount, 0)
    return max(short, over)
