"""One table's rows as they are made, in a form that is quick to turn into columns."""

from datetime import date, datetime
from typing import Final

from librt.strings import BytesWriter, write_i64_le

from handaudit.queries.ingest.schema import Schema

NULL: Final = -(1 << 60) - 1
"""This stands for no value. Even when it is cut to fewer bits, no real value equals it."""
_FIRST_DAY: Final = date(1970, 1, 1).toordinal()


class Rows:
    """A table's values, packed end to end as numbers so that no object is made for each.

    Values are put in the order of the schema. The first row is checked against it.
    """

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.packed = BytesWriter()
        self.texts: list[str | None] = [None]
        """A column of text holds places in this list."""
        self._places: dict[str, int] = {}
        self._columns = list(schema)
        self._unchecked = len(schema)

    def number(self, column: str, value: int) -> None:
        if self._unchecked:
            self._check(column)
        write_i64_le(self.packed, value)

    def _check(self, column: str) -> None:
        due = self._columns[-self._unchecked]
        if column != due:
            raise ValueError(f"The schema has `{due}` where `{column}` was put.")
        self._unchecked -= 1

    def maybe(self, column: str, value: int | None) -> None:
        self.number(column, NULL if value is None else value)

    def flag(self, column: str, value: bool) -> None:
        self.number(column, 1 if value else 0)

    def day(self, column: str, value: date | None) -> None:
        self.number(column, NULL if value is None else value.toordinal() - _FIRST_DAY)

    def moment(self, column: str, value: datetime | None) -> None:
        if value is None:
            self.number(column, NULL)
            return
        minutes = ((value.toordinal() - _FIRST_DAY) * 24 + value.hour) * 60 + value.minute
        self.number(column, (minutes * 60 + value.second) * 1_000_000 + value.microsecond)

    def text(self, column: str, value: str | None) -> None:
        if value is None:
            self.number(column, 0)
            return
        place = self._places.get(value)
        if place is None:
            self._places[value] = len(self.texts)
            self.own_text(column, value)
        else:
            self.number(column, place)

    def own_text(self, column: str, value: str | None) -> None:
        """This is for text that other rows seldom share, which is not worth looking up."""
        self.number(column, len(self.texts))
        self.texts.append(value)
