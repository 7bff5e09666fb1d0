"""Most lines of a log are a name and a few words that have come before, such as `calls 10`."""

from typing import Final

from handaudit.engine.floor.places import renamed
from handaudit.engine.record.events import Action, Award, Event, Post
from handaudit.parsers.formats.dealer_log.table import TableReading

_MOST_PLAYS: Final = 1 << 12


class UsualPlays:
    """What the grammar has made of such words, while the table's settings and names stand."""

    def __init__(self, table: TableReading) -> None:
        self._table = table
        self._settings = table.settings
        self._names = len(table.names)
        self._needs_a_colon = table.has_a_name_of_several_words()
        """Without one, it takes the grammar to tell where a name of several words ends."""
        self._plays: dict[str, Event] = {}

    def hold_at(self, table: TableReading) -> bool:
        is_the_same = table is self._table and table.settings is self._settings
        return is_the_same and len(table.names) == self._names

    def recall(self, text: str, line: int) -> Event | None:
        end = self._end_of_name(text)
        play = self._plays.get(text[end:])
        name = None if play is None else self._player(text[:end])
        return None if play is None or name is None else _again(play, line, name)

    def remember(self, text: str, play: Action | Post | Award) -> None:
        """`play` is all that the line says."""
        end = self._end_of_name(text)
        is_plain = not isinstance(play, Post) or text.startswith(":", end)
        if is_plain and play.player == self._player(text[:end]) and len(self._plays) < _MOST_PLAYS:
            self._plays[text[end:]] = _again(play, play.line, play.player)

    def _end_of_name(self, text: str) -> int:
        end = text.find(": ")
        return max(0, end if end >= 0 or self._needs_a_colon else text.find(" "))

    def _player(self, name: str) -> str | None:
        """Nobody where it may be a comment, between games, or after a late setting."""
        table, key = self._table, name.casefold()
        hand = table.last
        if hand is None or "#" in key or key not in table.known or not table.has_dealt():
            return None
        is_settled = hand.settings is None or hand.settings is table.settings
        return table.names[key] if is_settled else None


def _again(play: Event, line: int, name: str) -> Event:
    same = renamed(play, name)
    same.line = line
    return same
