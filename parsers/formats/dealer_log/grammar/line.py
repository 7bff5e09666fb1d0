"""A line as it is being read, and the facts that a statement can give."""

import re
from typing import Final, NamedTuple

from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.spoken import PLAY, WholeBoard
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure
from handaudit.parsers.formats.dealer_log.grammar.heading import Heading
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act
from handaudit.parsers.formats.dealer_log.table import TableReading

MOST_FILLERS: Final = 4
"""In a row."""


class Keyword(NamedTuple):
    """A statement such as `date 2026-03-06`, whose value has a reader of its own."""

    word: str
    value: str


class About(NamedTuple):
    """Something that a jotted hand says of a player, other than what they did."""

    line: int
    who: str
    also_called: str = ""
    stack: Figure | None = None
    bare: bool = False
    """Nothing says that the figure is a stack, so it may be a bet."""
    may_be_cards: bool = False
    covers: bool = False
    net: int | None = None
    last_stack: Figure | None = None
    """What the hand is said to leave them with."""
    unnamed: bool = False
    """They are told of only as one of some callers or limpers."""


Fact = ev.Event | Move | Keyword | About


class Remark(NamedTuple):
    """A sentence of a jotted hand that was not read, and has no word of the game in it."""

    line: int
    text: str
    events_before: int
    is_harmless: bool
    """It is a question, or stands in brackets."""


class Jot:
    """What is known so far of a hand that is jotted down, with no list of seats."""

    def __init__(self, text: str) -> None:
        self._text = _spaced(text)
        self.has_capitals = re.search(r"\b[A-Z][a-z]{2}", text) is not None
        """Its writer would have given a name one."""
        self.statements = 0
        self.heading = Heading()
        self.people: list[About] = []
        self.titles: list[str] = []
        self.early: list[str] = []
        """Those who are said to have acted out of turn; "" for a card that came early."""
        self.claims_a_fault = False
        self.remarks: list[Remark] = []
        self.lists_the_table = False
        """A list under a word such as `Seating` has everyone who was dealt in."""
        self.board: WholeBoard | None = None
        """It was given above the preflop betting."""
        self.is_a_bomb_pot = False
        self.is_only_a_heading = False
        self.play_begun = False
        self.has_bets = False
        self.has_a_preflop_heading = False
        self.at_the_showdown = False
        self.topic = ""
        """The player who was just described, and has not acted."""
        self.unnamed = 0
        """How many players are told of only as callers or limpers."""

    def tell_as_early(self, who: str) -> None:
        self.early.append(who)
        self.claims_a_fault = True

    def repeats(self, name: str) -> bool:
        return self._text.count(_spaced(name)) > 1


def _spaced(text: str) -> str:
    """Each word stands between two spaces of its own."""
    return "".join([f" {word} " for word in re.findall(r"\w+", text.casefold())])


class Line(Cursor):
    """One line of a log, with what the lines before it said. Only a jotted hand has a `jot`."""

    def __init__(self, text: str, number: int, table: TableReading, jot: Jot | None) -> None:
        super().__init__(text)
        self.number = number
        self.table = table
        self.jot = jot
        self.spaces_part_figures = jot is None
        self.statements = 0
        self.subject = ""
        """The player of the statement before, on this line."""
        self.act: Act | None = None
        """What that player did."""
        self.turn_of = ""
        """The player to whom the statement before has brought the turn."""
        self.name: str | None = None
        self.name_start = self.name_end = -1
        """Where a seated name was last looked for, as one rule after another asks for it."""
        self.names_sought: list[str] = []
        """Each run of its tokens that would have been taken for a player who had that name."""

    @property
    def events(self) -> list[ev.Event]:
        hand = self.table.last
        return [] if hand is None else hand.record.events

    def board_cards(self) -> int:
        """How many cards the first board has so far."""
        count = 0
        for event in self.events:
            if isinstance(event, ev.Board) and not event.board:
                count = max(count + len(event.cards), {"turn": 4, "river": 5}.get(event.street, 0))
            elif isinstance(event, WholeBoard):
                count = len(event.cards) + (count if len(event.cards) < 3 else 0)
        return count

    def is_after_the_flop(self) -> bool:
        """In a jotted hand, where a board that comes before any bet is a part of the heading."""
        return self.jot is not None and self.jot.has_bets and self.board_cards() > 0

    def last_play(self) -> ev.Event | None:
        return next((event for event in reversed(self.events) if isinstance(event, PLAY)), None)

    def hole_cards(self) -> int:
        return self.table.settings.hole_cards

    def chips(self, figure: Figure) -> int:
        """A hand that is told in big blinds needs no other stakes."""
        if not figure.in_big_blinds:
            return figure.amount
        if self.jot is not None and not self.jot.heading.figures:
            self.jot.heading.count_in_big_blinds()
            self.apply_heading()
        return figure.chips(self.table.settings.big_blind())

    def apply_heading(self) -> None:
        if self.jot is not None:
            self.table.settings = self.table.settings.under(self.jot.heading)

    def skip_fillers(self) -> None:
        for _ in range(MOST_FILLERS):
            self.take(known.FILLERS)
