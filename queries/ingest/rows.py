"""One table's rows as they are made, in a form that is quick to turn into columns."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Final

from librt.strings import BytesWriter, write_i64_le

from handaudit.engine.core.wording import Word

NULL: Final = -(1 << 60) - 1
"""No amount comes near it, and cut down to fewer bits it is still no count or place."""
_FIRST_DAY: Final = date(1970, 1, 1).toordinal()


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
DATE: Final = Kind.DATE
TIME: Final = Kind.TIME

Columns = dict[str, tuple[Kind, Sequence[object]]]


class Rows:
    """Values are packed end to end as numbers, so that no object is made for each.

    The first row is a blank one, which only names the columns.
    """

    def __init__(self) -> None:
        self.packed = BytesWriter()
        self.kinds: dict[str, Kind] = {}
        self.texts: list[str | None] = [None]
        """A column of text has places in this."""
        self._places: dict[str, int] = {}
        self._named = False

    def number(self, column: str, kind: Kind, value: int) -> None:
        if self._named:
            write_i64_le(self.packed, value)
        else:
            self.kinds[column] = kind

    def maybe(self, column: str, kind: Kind, value: int | None) -> None:
        self.number(column, kind, NULL if value is None else value)

    def flag(self, column: str, value: bool) -> None:
        self.number(column, FLAG, 1 if value else 0)

    def day(self, column: str, value: date | None) -> None:
        self.number(column, DATE, NULL if value is None else value.toordinal() - _FIRST_DAY)

    def moment(self, column: str, value: datetime | None) -> None:
        if value is None:
            self.number(column, TIME, NULL)
            return
        minutes = ((value.toordinal() - _FIRST_DAY) * 24 + value.hour) * 60 + value.minute
        self.number(column, TIME, (minutes * 60 + value.second) * 1_000_000 + value.microsecond)

    def text(self, column: str, value: str | None) -> None:
        if value is None:
            self.number(column, TEXT, 0)
            return
        place = self._places.get(value)
        if place is None:
            self._places[value] = len(self.texts)
            self.own_text(column, value)
        else:
            self.number(column, TEXT, place)

    def own_text(self, column: str, value: str | None) -> None:
        """For text that other rows seldom share, and so is not worth looking up."""
        self.number(column, TEXT, len(self.texts))
        self.texts.append(value)

    def start(self) -> None:
        self._named = True
