"""The columns of each table that ingest writes, in the order in which a row's values are put.

`place` is a hand's row in `HANDS`, `player_id` a row in `PLAYERS`, and `part_id` a row in `PARTS`.
They are exchanged for the store's own ids as they are loaded.
"""

from typing import Final

from handaudit.engine.core.wording import Word
from handaudit.queries.store.rate_table import COUNT_COLUMNS


class ColumnKind(Word):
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


Schema = dict[str, ColumnKind]

_RESULT: Final[Schema] = {
    "finished": ColumnKind.NUMBER,
    "entrants": ColumnKind.NUMBER,
    "entries": ColumnKind.NUMBER,
    "cost": ColumnKind.MONEY,
    "prize": ColumnKind.MONEY,
    "bounties": ColumnKind.MONEY,
    "cashed": ColumnKind.FLAG,
}
HANDS: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "site": ColumnKind.TEXT,
    "number": ColumnKind.TEXT,
    "table_name": ColumnKind.TEXT,
    "table_size": ColumnKind.NUMBER,
    "dealer": ColumnKind.TEXT,
    "tournament": ColumnKind.TEXT,
    "buy_in": ColumnKind.MONEY,
    "prize_unit": ColumnKind.TEXT,
    "day": ColumnKind.DATE,
    "started": ColumnKind.TIME,
    "instant": ColumnKind.TIME,
    "began": ColumnKind.TIME,
    "zone": ColumnKind.TEXT,
    "part": ColumnKind.TEXT,
    "place_in_game": ColumnKind.NUMBER,
    "game": ColumnKind.TEXT,
    "structure": ColumnKind.TEXT,
    "variant": ColumnKind.TEXT,
    "fluffer": ColumnKind.TEXT,
    "unit": ColumnKind.TEXT,
    "stakes": ColumnKind.TEXT,
    "big_blind": ColumnKind.MONEY,
    "players": ColumnKind.NUMBER,
    "board": ColumnKind.TEXT,
    "pot": ColumnKind.MONEY,
    "rake": ColumnKind.MONEY,
    "house_drop": ColumnKind.MONEY,
    "house_net": ColumnKind.MONEY,
    "showdown": ColumnKind.FLAG,
    "verdict": ColumnKind.TEXT,
    "errors": ColumnKind.NUMBER,
    "misdirected": ColumnKind.MONEY,
    "rules_id": ColumnKind.TEXT,
    "rules_chosen": ColumnKind.FLAG,
    "format": ColumnKind.TEXT,
    "source": ColumnKind.TEXT,
    "path": ColumnKind.TEXT,
    "line": ColumnKind.NUMBER,
    "document_id": ColumnKind.TEXT,
    "open_ended": ColumnKind.FLAG,
    "identity": ColumnKind.TEXT,
    "sha256": ColumnKind.TEXT,
    "text": ColumnKind.TEXT,
    "last_line_whole": ColumnKind.FLAG,
}
FINDINGS: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "ordinal": ColumnKind.NUMBER,
    "code": ColumnKind.TEXT,
    "severity": ColumnKind.TEXT,
    "line": ColumnKind.NUMBER,
    "player": ColumnKind.TEXT,
    "message": ColumnKind.TEXT,
    "ruled": ColumnKind.FLAG,
    "line_text": ColumnKind.TEXT,
}
SEATS: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "seat": ColumnKind.COUNT,
    "player_id": ColumnKind.INDEX,
    "player": ColumnKind.TEXT,
    "position": ColumnKind.TEXT,
    "cards": ColumnKind.TEXT,
    "cards_known": ColumnKind.TEXT,
    "starting_hand": ColumnKind.TEXT,
    "stack": ColumnKind.MONEY,
    "paid": ColumnKind.MONEY,
    "won": ColumnKind.MONEY,
    "rake": ColumnKind.MONEY,
    "net": ColumnKind.MONEY,
    "owed": ColumnKind.MONEY,
    "saw_flop": ColumnKind.FLAG,
    "showdown": ColumnKind.FLAG,
    "bits": ColumnKind.NUMBER,
    **dict.fromkeys(COUNT_COLUMNS, ColumnKind.COUNT),
    "postflop_calls": ColumnKind.COUNT,
}
DECISIONS: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "ordinal": ColumnKind.COUNT,
    "line": ColumnKind.NUMBER,
    "seat": ColumnKind.COUNT,
    "street": ColumnKind.TEXT,
    "purchase": ColumnKind.FLAG,
    "action": ColumnKind.TEXT,
    "amount": ColumnKind.MONEY,
    "to_call": ColumnKind.MONEY,
    "pot": ColumnKind.MONEY,
    "raises": ColumnKind.COUNT,
    "callers": ColumnKind.COUNT,
    "entered": ColumnKind.COUNT,
    "can_raise": ColumnKind.FLAG,
    "last_action": ColumnKind.TEXT,
    "opener": ColumnKind.COUNT,
    "aggressor": ColumnKind.COUNT,
    "leader": ColumnKind.COUNT,
    "leader_rounds": ColumnKind.COUNT,
    "leader_behind": ColumnKind.FLAG,
}
MOVES: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "line": ColumnKind.NUMBER,
    "player_id": ColumnKind.INDEX,
    "kind": ColumnKind.TEXT,
    "amount": ColumnKind.MONEY,
    "corrects": ColumnKind.NUMBER,
}
ALL_INS: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "seat": ColumnKind.NUMBER,
    "pot": ColumnKind.NUMBER,
    "amount": ColumnKind.MONEY,
    "matchup": ColumnKind.TEXT,
    "contender": ColumnKind.NUMBER,
}
FINISHES: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "player_id": ColumnKind.INDEX,
    **_RESULT,
    "line": ColumnKind.NUMBER,
    "fee": ColumnKind.MONEY,
    "owed": ColumnKind.MONEY,
    "rebought": ColumnKind.FLAG,
    "event": ColumnKind.TEXT,
    "partial": ColumnKind.FLAG,
}
FLUFFED: Final[Schema] = {
    "place": ColumnKind.INDEX,
    "cards": ColumnKind.TEXT,
    "kept": ColumnKind.FLAG,
}
PLAYERS: Final[Schema] = {"site": ColumnKind.TEXT, "key": ColumnKind.TEXT, "name": ColumnKind.TEXT}
RULE_SETS: Final[Schema] = {
    "rules_id": ColumnKind.TEXT,
    "name": ColumnKind.TEXT,
    "yaml": ColumnKind.TEXT,
}
DOCUMENTS: Final[Schema] = {
    "document_id": ColumnKind.TEXT,
    "text": ColumnKind.TEXT,
    "rule_files": ColumnKind.TEXT,
}
PARTS: Final[Schema] = {
    "path": ColumnKind.TEXT,
    "source": ColumnKind.TEXT,
    "document_id": ColumnKind.TEXT,
    "format": ColumnKind.TEXT,
    "part": ColumnKind.TEXT,
    "hands": ColumnKind.NUMBER,
    "stands_alone": ColumnKind.FLAG,
}
MATCH_KEYS: Final[Schema] = {"part_id": ColumnKind.INDEX, "key": ColumnKind.NUMBER}
SUMMARIES: Final[Schema] = {
    "path": ColumnKind.TEXT,
    "source": ColumnKind.TEXT,
    "sha256": ColumnKind.TEXT,
    "line": ColumnKind.NUMBER,
    "site": ColumnKind.TEXT,
    "tournament": ColumnKind.TEXT,
    "started": ColumnKind.TIME,
    "buy_in": ColumnKind.MONEY,
    "prize_unit": ColumnKind.TEXT,
    "one_entry": ColumnKind.FLAG,
    "key": ColumnKind.TEXT,
    "own": ColumnKind.FLAG,
    **_RESULT,
}
SITE_LEDGERS: Final[Schema] = {
    "path": ColumnKind.TEXT,
    "source": ColumnKind.TEXT,
    "sha256": ColumnKind.TEXT,
    "line": ColumnKind.NUMBER,
    "key": ColumnKind.TEXT,
    "name": ColumnKind.TEXT,
    "began": ColumnKind.TIME,
    "buy_in": ColumnKind.MONEY,
    "net": ColumnKind.MONEY,
}
FILES: Final[Schema] = {
    "path": ColumnKind.TEXT,
    "size": ColumnKind.NUMBER,
    "modified_ns": ColumnKind.NUMBER,
    "verdicts": ColumnKind.TEXT,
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
