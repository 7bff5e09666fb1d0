"""One table's rows as they are made, in a form that is quick to turn into columns."""

from collections.abc import Sequence
from typing import Final

from librt.strings import BytesWriter, write_i64_le

from handaudit.engine.core.wording import Word

NULL: Final = -(1 << 60)
"""No amount or count comes near it."""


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
    """Numbers are packed end to end, so that no object is made for each.

    The first row is a blank one, which only names the columns.
    """

    def __init__(self) -> None:
        self.packed = BytesWriter()
        self.packed_kinds: dict[str, Kind] = {}
        self.words: list[str | None] = []
        """A packed column of text has places in this list."""
        self._kinds: dict[str, Kind] = {}
        self._values: list[object] = []
        self._named = False

    def number(self, column: str, kind: Kind, value: int) -> None:
        if self._named:
            write_i64_le(self.packed, value)
        else:
            self.packed_kinds[column] = kind

    def maybe(self, column: str, kind: Kind, value: int | None) -> None:
        self.number(column, kind, NULL if value is None else value)

    def flag(self, column: str, value: bool) -> None:
        self.number(column, FLAG, 1 if value else 0)

    def word(self, column: str, value: str | None) -> None:
        """Text from a small vocabulary."""
        words = self.words
        for at in range(len(words)):
            if words[at] is value:
                self.number(column, TEXT, at)
                return
        if value not in words:
            words.append(value)
        self.number(column, TEXT, words.index(value))

    def put(self, column: str, kind: Kind, value: object) -> None:
        if self._named:
            self._values.append(value)
        else:
            self._kinds[column] = kind

    def start(self) -> None:
        self._named = True

    def unpacked(self) -> Columns:
        width, kinds = len(self._kinds), self._kinds.items()
        return {name: (kind, self._values[at::width]) for at, (name, kind) in enumerate(kinds)}
