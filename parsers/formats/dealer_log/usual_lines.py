"""Most lines of a log have come before, if only after another name, as `calls 10` has.

The grammar reads such words once, at a model table. What it makes of them there depends on nothing
but the settings, so it holds for every table and log whose players' names are not among the words.
"""

from functools import lru_cache
from typing import Final

from handaudit.engine.floor.places import renamed
from handaudit.engine.record.events import Action, Award, Board, Event, Holding, Post, Rake, Refund
from handaudit.engine.record.hand_record import LIVE, new_record
from handaudit.engine.record.spoken import PotSoFar
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.statements import next_statement
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.hand import CARRIED, HandLines
from handaudit.parsers.formats.dealer_log.settings import SETTINGS, Settings
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import out_of_cells, tidy

_LONGEST_WORDS: Final = 60
_ANYONE: Final = "zz"
"""The name of the model table's one player."""
_OF_THE_TABLE: Final = frozenset({"button", "turn", "river", "pot", "rake"})
"""The first words of lines that name nobody and often repeat, which a flop seldom does."""


class _Usual:
    def __init__(self, fact: Event | Keyword, line: Line) -> None:
        self.fact = fact
        self.names = tuple([key for key in line.names_sought if not key.startswith(_ANYONE)])
        """A player with one of these names might give the words another meaning."""


def usual_fact(text: str, number: int, table: TableReading) -> Event | Keyword | None:
    """All that a line says, or None if the grammar must read it at its own table."""
    hand = table.last
    if hand is None:
        is_a_setting = len(text) <= _LONGEST_WORDS and text.partition(" ")[0] in SETTINGS
        if table.known or not is_a_setting:
            return None
        return _setting_in(text, table.name, table.settings)
    # Between games and after a late setting, the same words may mean something else.
    if not table.has_dealt() or (hand.settings is not None and hand.settings is not table.settings):
        return None
    colon = text.find(": ")
    end = colon if colon >= 0 else text.find(" ")
    if end <= 0 or len(text) > end + _LONGEST_WORDS:
        return None
    key, settings = text[:end].casefold(), table.settings.of_the_play
    if key in table.known:
        # With no colon, it takes the grammar to tell where a name of several words ends.
        if "#" in key or (colon < 0 and table.has_a_name_of_several_words()):
            return None
        usual = _of_a_player(text[end:], settings)
    else:
        usual = _of_the_table(text, settings) if key in _OF_THE_TABLE else None
    if usual is None or any(name in table.known for name in usual.names):
        return None
    fact = usual.fact
    return fact if isinstance(fact, Keyword) else _again(fact, number, table.names.get(key, ""))


@lru_cache(maxsize=1 << 10)
def _setting_in(text: str, table_name: str | None, settings: Settings) -> Keyword | None:
    """At a table that has no players yet. `convert` reads each hand back under a dozen such."""
    fact = _only_fact(Line(text, 0, TableReading(table_name, settings, {}), None), text)
    return fact if isinstance(fact, Keyword) and fact.word in SETTINGS else None


@lru_cache(maxsize=1 << 14)
def _of_a_player(words: str, settings: Settings) -> _Usual | None:
    if "; " in words or ", " in words:
        # It is most likely several statements, which would be read here for nothing.
        return None
    # Only before a colon or a verb does a name win over any word of ours.
    if not words.startswith(":") and not Cursor(words).sees(known.VERBS):
        return None
    line = Line(_ANYONE + words, 0, _model_table(settings), None)
    fact = _only_fact(line, _ANYONE + words)
    if isinstance(fact, (Action, Post, Holding, Refund, Award)) and fact.player == _ANYONE:
        return _Usual(fact, line)
    return None


@lru_cache(maxsize=1 << 12)
def _of_the_table(text: str, settings: Settings) -> _Usual | None:
    line = Line(text, 0, _model_table(settings), None)
    fact = _only_fact(line, text)
    if isinstance(fact, Keyword):
        return _Usual(fact, line) if fact.word == "button" and fact.value.isdecimal() else None
    return _Usual(fact, line) if isinstance(fact, (Board, PotSoFar, Rake)) else None


@lru_cache(maxsize=1 << 4)
def _model_table(settings: Settings) -> TableReading:
    """It has one player, and a hand in which nothing has happened."""
    # The grammar looks for no name that is longer than the longest in the log.
    longest = "z" * _LONGEST_WORDS
    table = TableReading(None, settings, {_ANYONE: _ANYONE, longest: longest})
    table.known.add(_ANYONE)
    table.last = HandLines(new_record("dealer-log", LIVE, 0, CARRIED), table.names, table.known)
    return table


def _only_fact(line: Line, text: str) -> Fact | None:
    """None unless the text needs no tidying, and is one statement with one fact."""
    if out_of_cells(tidy(text, line.table.known), line.table.known) != text:
        return None
    try:
        facts = next_statement(line)
    except UnreadLineError:
        return None
    return facts[0] if len(facts) == 1 and line.at_the_end() else None


def _again(event: Event, line: int, name: str) -> Event:
    """Each line needs an event of its own, as later lines may change it."""
    if isinstance(event, Board):
        return Board(line, event.street, event.cards, event.board, event.earlier)
    if isinstance(event, Rake):
        return Rake(line, event.amount)
    if isinstance(event, PotSoFar):
        pot = PotSoFar(line, event.amount, event.slack)
        pot.may_be_the_total = event.may_be_the_total
        return pot
    play = renamed(event, name)
    play.line = line
    return play
