"""The columns of each table that ingest writes, in the order in which a row's values are put.

`place` is a hand's row in `HANDS`, `player_id` a row in `PLAYERS`, and `part_id` a row in `PARTS`.
They are exchanged for the store's own ids as they are loaded.
"""

from typing import Final

from handaudit.engine.core.wording import Word
from handaudit.queries.ingest.rates import COUNT_COLUMNS


class Kind(Word):
    """What a column holds, which decides how it is packed and loaded."""

    TEXT = "text"
    FLAG = "flag"
    COUNT = "count"
    INDEX = "index"
    NUMBER = "number"
    MONEY = "money"
    """Money is in hundredths until it is loaded."""
    DATE = "date"
    TIME = "time"


Schema = dict[str, Kind]

_RESULT: Final[Schema] = {
    "finished": Kind.NUMBER,
    "entrants": Kind.NUMBER,
    "entries": Kind.NUMBER,
    "cost": Kind.MONEY,
    "prize": Kind.MONEY,
    "bounties": Kind.MONEY,
    "cashed": Kind.FLAG,
}
HANDS: Final[Schema] = {
    "place": Kind.INDEX,
    "site": Kind.TEXT,
    "number": Kind.TEXT,
    "table_name": Kind.TEXT,
    "table_size": Kind.NUMBER,
    "dealer": Kind.TEXT,
    "tournament": Kind.TEXT,
    "buy_in": Kind.MONEY,
    "prize_unit": Kind.TEXT,
    "day": Kind.DATE,
    "started": Kind.TIME,
    "instant": Kind.TIME,
    "began": Kind.TIME,
    "zone": Kind.TEXT,
    "part": Kind.TEXT,
    "place_in_game": Kind.NUMBER,
    "game": Kind.TEXT,
    "structure": Kind.TEXT,
    "variant": Kind.TEXT,
    "fluffer": Kind.TEXT,
    "unit": Kind.TEXT,
    "stakes": Kind.TEXT,
    "big_blind": Kind.MONEY,
    "players": Kind.NUMBER,
    "board": Kind.TEXT,
    "pot": Kind.MONEY,
    "rake": Kind.MONEY,
    "house_drop": Kind.MONEY,
    "house_net": Kind.MONEY,
    "showdown": Kind.FLAG,
    "verdict": Kind.TEXT,
    "errors": Kind.NUMBER,
    "misdirected": Kind.MONEY,
    "rules_id": Kind.TEXT,
    "rules_chosen": Kind.FLAG,
    "format": Kind.TEXT,
    "source": Kind.TEXT,
    "path": Kind.TEXT,
    "line": Kind.NUMBER,
    "document_id": Kind.TEXT,
    "open_ended": Kind.FLAG,
    "identity": Kind.TEXT,
    "sha256": Kind.TEXT,
    "text": Kind.TEXT,
    "last_line_whole": Kind.FLAG,
}
FINDINGS: Final[Schema] = {
    "place": Kind.INDEX,
    "ordinal": Kind.NUMBER,
    "code": Kind.TEXT,
    "severity": Kind.TEXT,
    "line": Kind.NUMBER,
    "player": Kind.TEXT,
    "message": Kind.TEXT,
    "ruled": Kind.FLAG,
    "line_text": Kind.TEXT,
}
SEATS: Final[Schema] = {
    "place": Kind.INDEX,
    "seat": Kind.COUNT,
    "player_id": Kind.INDEX,
    "player": Kind.TEXT,
    "position": Kind.TEXT,
    "cards": Kind.TEXT,
    "cards_known": Kind.TEXT,
    "starting_hand": Kind.TEXT,
    "stack": Kind.MONEY,
    "paid": Kind.MONEY,
    "won": Kind.MONEY,
    "rake": Kind.MONEY,
    "net": Kind.MONEY,
    "owed": Kind.MONEY,
    "saw_flop": Kind.FLAG,
    "showdown": Kind.FLAG,
    "bits": Kind.NUMBER,
    **dict.fromkeys(COUNT_COLUMNS, Kind.COUNT),
    "postflop_calls": Kind.COUNT,
}
DECISIONS: Final[Schema] = {
    "place": Kind.INDEX,
    "ordinal": Kind.COUNT,
    "line": Kind.NUMBER,
    "seat": Kind.COUNT,
    "street": Kind.TEXT,
    "purchase": Kind.FLAG,
    "action": Kind.TEXT,
    "amount": Kind.MONEY,
    "to_call": Kind.MONEY,
    "pot": Kind.MONEY,
    "raises": Kind.COUNT,
    "callers": Kind.COUNT,
    "entered": Kind.COUNT,
    "can_raise": Kind.FLAG,
    "last_action": Kind.TEXT,
    "opener": Kind.COUNT,
    "aggressor": Kind.COUNT,
    "leader": Kind.COUNT,
    "leader_rounds": Kind.COUNT,
    "leader_behind": Kind.FLAG,
}
MOVES: Final[Schema] = {
    "place": Kind.INDEX,
    "line": Kind.NUMBER,
    "player_id": Kind.INDEX,
    "kind": Kind.TEXT,
    "amount": Kind.MONEY,
    "corrects": Kind.NUMBER,
}
ALL_INS: Final[Schema] = {
    "place": Kind.INDEX,
    "seat": Kind.NUMBER,
    "pot": Kind.NUMBER,
    "amount": Kind.MONEY,
    "matchup": Kind.TEXT,
    "contender": Kind.NUMBER,
}
FINISHES: Final[Schema] = {
    "place": Kind.INDEX,
    "player_id": Kind.INDEX,
    **_RESULT,
    "line": Kind.NUMBER,
    "fee": Kind.MONEY,
    "owed": Kind.MONEY,
    "rebought": Kind.FLAG,
    "event": Kind.TEXT,
    "partial": Kind.FLAG,
}
FLUFFED: Final[Schema] = {"place": Kind.INDEX, "cards": Kind.TEXT, "kept": Kind.FLAG}
PLAYERS: Final[Schema] = {"site": Kind.TEXT, "key": Kind.TEXT, "name": Kind.TEXT}
RULE_SETS: Final[Schema] = {"rules_id": Kind.TEXT, "name": Kind.TEXT, "yaml": Kind.TEXT}
DOCUMENTS: Final[Schema] = {"document_id": Kind.TEXT, "text": Kind.TEXT, "rule_files": Kind.TEXT}
PARTS: Final[Schema] = {
    "path": Kind.TEXT,
    "source": Kind.TEXT,
    "document_id": Kind.TEXT,
    "format": Kind.TEXT,
    "part": Kind.TEXT,
    "hands": Kind.NUMBER,
    "stands_alone": Kind.FLAG,
}
MATCH_KEYS: Final[Schema] = {"part_id": Kind.INDEX, "key": Kind.NUMBER}
SUMMARIES: Final[Schema] = {
    "path": Kind.TEXT,
    "source": Kind.TEXT,
    "sha256": Kind.TEXT,
    "line": Kind.NUMBER,
    "site": Kind.TEXT,
    "tournament": Kind.TEXT,
    "started": Kind.TIME,
    "buy_in": Kind.MONEY,
    "prize_unit": Kind.TEXT,
    "one_entry": Kind.FLAG,
    "key": Kind.TEXT,
    "own": Kind.FLAG,
    **_RESULT,
}
SITE_LEDGERS: Final[Schema] = {
    "path": Kind.TEXT,
    "source": Kind.TEXT,
    "sha256": Kind.TEXT,
    "line": Kind.NUMBER,
    "key": Kind.TEXT,
    "name": Kind.TEXT,
    "began": Kind.TIME,
    "buy_in": Kind.MONEY,
    "net": Kind.MONEY,
}
FILES: Final[Schema] = {
    "path": Kind.TEXT,
    "size": Kind.NUMBER,
    "modified_ns": Kind.NUMBER,
    "verdicts": Kind.TEXT,
}

OF_A_BATCH: Final[dict[str, Schema]] = {
    "hands": HANDS,
    "findings": FINDINGS,
    "seats": SEATS,
    "decisions": DECISIONS,
    "moves": MOVES,
    "all_ins": ALL_INS,
    "finishes": FINISHES,
    "fluffed": FLUFFED,
    "players": PLAYERS,
    "rule_sets": RULE_SETS,
    "documents": DOCUMENTS,
    "parts": PARTS,
    "match_keys": MATCH_KEYS,
}
"""These are the tables that a worker fills from the hands that it audits."""
