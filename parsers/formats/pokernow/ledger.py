"""PokerNow's own ledger: a row for each time that a player sat down."""

# Not compiled: it runs once a file.

import csv
import re
from datetime import datetime
from typing import Final, NamedTuple

from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import FileError, SiteLedger, UnreadLineError

_NEEDED: Final = ("player_nickname", "player_id", "session_start_at", "buy_in", "net")


class Sitting(NamedTuple):
    """One row of the ledger, for one time that a player sat down.

    Amounts are hundredths of the ledger's own unit, which may be the log's cents.
    """

    line: int
    key: str
    name: str
    began: datetime | None
    buy_in: int
    net: int


def read_sittings(ledger: SiteLedger) -> list[Sitting]:
    lines = ledger.text.split("\n")
    start = next(at for at, line in enumerate(lines) if _NEEDED[0] in line)
    delimiter = max(",;\t", key=lines[start].count)
    reader = csv.DictReader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    sittings = []
    try:
        for row in reader:
            if any(row.get(column) is None for column in _NEEDED):
                raise UnreadLineError(f"It needs the columns {', '.join(_NEEDED)}.")
            if row["player_id"]:
                key, name = row["player_id"].strip(), row["player_nickname"]
                amounts = _signed(row["buy_in"]), _signed(row["net"])
                began = _time(row["session_start_at"])
                sittings.append(Sitting(start + reader.line_num, key, name, began, *amounts))
    except (UnreadLineError, csv.Error) as error:
        raise FileError(ledger.source, str(error), start + reader.line_num) from None
    return sittings


def _signed(text: str) -> int:
    figure = re.sub("^[-−]", "", text.strip())
    amount = typed_amount(figure or "0")
    return amount if figure == text.strip() else -amount


def _time(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return None
