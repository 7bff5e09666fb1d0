"""Where a statement belongs in the log: in a hand, at its end, or between two."""

from enum import Enum, auto
from itertools import count
from typing import Final

from handaudit.cli.deal.game_status import GameStatus, is_a_tip
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import BUY_IN, HAS, Move
from handaudit.engine.record.spoken import Loses, OthersMuck, PotSoFar, Ruling, WholeBoard
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword
from handaudit.parsers.formats.dealer_log.settings import HAND_FOR_HAND
from handaudit.parsers.formats.dealer_log.speller import line_of, move_line
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, keyword_of
from handaudit.parsers.formats.dealer_log.unread import first_facts

_ENDINGS: Final = (
    ev.Figure,
    ev.Award,
    ev.Show,
    ev.Muck,
    ev.Refund,
    ev.Pip,
    OthersMuck,
    Ruling,
    PotSoFar,
    Loses,
    ev.Note,
)


class Belongs(Enum):
    """Where a statement belongs."""

    BETWEEN = auto()
    HAND_LINE = auto()
    SETTING_UP = auto()
    PLAY = auto()
    ENDING = auto()
    """It goes to the last hand, if the next is not yet written."""

    @property
    def is_play(self) -> bool:
        return self in (Belongs.PLAY, Belongs.ENDING)


_BY_ITS_WORD: Final = {
    "hand": Belongs.HAND_LINE,
    "misdeal": Belongs.PLAY,
    "run": Belongs.ENDING,
    **dict.fromkeys(
        ("seat", "button", "fluffer", "offered", "kept", "bomb", "kill"), Belongs.SETTING_UP
    ),
}


def lines_ahead(belongs: Belongs, statement: str, now: GameStatus) -> list[str]:
    """The waiting lines that must be written before the statement."""
    word = keyword_of(statement)[0]
    if now.table.settings.game is None and belongs is not Belongs.BETWEEN:
        raise UnreadLineError("The game comes first.")
    if belongs is Belongs.ENDING and now.last is not None:
        return []
    if belongs is Belongs.BETWEEN:
        first_settings = now.last is None and word in TABLE_WORDS
        # The rake may be given after a tip, and so the awards wait.
        return [] if first_settings or (now.last and is_a_tip(statement)) else now.closing
    if belongs is Belongs.HAND_LINE:
        return [*now.closing, ""]
    says_the_button = word in ("seat", "button") or ": posts " in statement
    return [*now.closing, *now.opening(), *([] if says_the_button else now.button)]


def where_it_belongs(statement: str, now: GameStatus) -> tuple[Belongs, str]:
    """The statement comes back too, as it is to be written."""
    facts = first_facts(statement, now.table)
    if not facts:
        return Belongs.ENDING if now.last else Belongs.SETTING_UP, statement
    if isinstance(facts[0], Keyword) and facts[0].word in _BY_ITS_WORD:
        return _BY_ITS_WORD[facts[0].word], statement
    return _by_its_fact(facts[-1] if isinstance(facts[0], ev.Dealt) else facts[0], statement, now)


def _by_its_fact(fact: Fact, statement: str, now: GameStatus) -> tuple[Belongs, str]:
    word, rest = keyword_of(statement)
    in_play = not now.number and has_begun(now.hand)
    is_a_setting = isinstance(fact, Keyword) and fact.word in TABLE_WORDS
    is_a_count = isinstance(fact, Move) and fact.kind == HAS
    if in_play and (is_a_setting or is_a_count) and word != HAND_FOR_HAND:
        raise UnreadLineError("That belongs between hands.")
    if isinstance(fact, Move):
        return Belongs.BETWEEN, _move_line(fact, now)
    if is_a_setting and (word, rest.lower()) == ("carry", "off"):
        raise UnreadLineError("In a game that is being dealt, each hand follows from the last.")
    if is_a_setting:
        return Belongs.BETWEEN, statement
    if isinstance(fact, ev.Post | ev.Dealt) and not in_play:
        return Belongs.SETTING_UP, line_of(fact, now.hand.record)
    is_a_street = word != "burn" and isinstance(fact, Keyword | ev.Board | WholeBoard)
    is_another_run = is_a_street and now.last is not None and now.last.betting_ended_early
    if isinstance(fact, _ENDINGS) or is_another_run:
        return Belongs.ENDING, statement
    return Belongs.PLAY, statement


def _move_line(move: Move, now: GameStatus) -> str:
    table = now.table
    if move.kind == BUY_IN and move.seat is None and move.key not in table.seat_of:
        move = move._replace(seat=next(n for n in count(1) if n not in table.seat_of.values()))
    holders = [key for key, seat in table.seat_of.items() if seat == move.seat]
    stacks = {place.name.casefold(): place.stack for place in now.glance.table.places}
    if holders and holders != [move.key] and stacks.get(holders[0]) != 0 and not move.other:
        raise UnreadLineError(f"{table.names[holders[0]]} is in seat {move.seat}.")
    return move_line(move)
