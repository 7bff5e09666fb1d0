"""Streets, boards and the size of the pot."""

from typing import Final

from handaudit.engine.core.cards import RANKS, Cards, lacks_suit
from handaudit.engine.core.money import UNIT
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.engine.record.spoken import (
    Around,
    NoFlush,
    PlayersLeft,
    PotSoFar,
    RunAgain,
    WholeBoard,
)
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import is_cards, take_street
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import is_a_letter_for_a_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import END, words

_CARDS_BEFORE: Final = {"flop": 0, "turn": 3, "river": 4}
_LAST_WORDS_OF_FILLERS: Final = {phrase.split()[-1] for phrase in known.FILLERS.meanings}
_IN_THE_POT: Final = words("(|in |to )(|the )pot, in the middle")
_WHOLE_BOARD: Final = 5
_RANKS: Final = {*RANKS, "10"}
_ROUGHLY: Final = 10
"""A pot of `about` so much may be out by one part in this many."""


def take_pot_size(line: Line) -> PotSoFar | None:
    start = line.at
    roughly = line.take(known.ABOUT)
    figure = take_figure(line)
    if figure is None:
        line.at = start
        return None
    amount, unit = _in_chips(line, figure)
    slack = figure.rounded_to // 2 * unit // UNIT
    if line.word("ish") or roughly:
        slack = max(slack, amount // _ROUGHLY)
    line.take(known.CHIPS)
    return PotSoFar(line.number, amount, slack)


def _in_chips(line: Line, figure: Figure) -> tuple[int, int]:
    """In fixed-limit, a pot is counted in small and big bets."""
    stakes = line.table.settings.stakes
    if stakes.structure == FIXED_LIMIT and line.jot is not None:
        if figure.in_big_blinds or line.take(known.BIG_BETS):
            return figure.amount * stakes.big_bet // UNIT, stakes.big_bet
        if line.take(known.SMALL_BETS):
            return figure.amount * stakes.small_bet // UNIT, stakes.small_bet
    return line.chips(figure), UNIT


def take_pot(line: Line) -> list[Fact] | None:
    """`pot 30` and `30 in the pot`. Where nothing is played after it, it is the whole pot."""
    if line.take(known.THE_POT):
        line.mark(":=")
        pot = take_pot_size(line)
    else:
        is_a_cell = line.peek(-1).text == "|" and line.jot is not None and line.jot.has_bets
        pot = take_pot_size(line)
        is_the_last_cell = is_a_cell and line.peek(1) is END and line.peek().is_mark
        if not is_the_last_cell and not line.take(_IN_THE_POT):
            return None
    if pot is None:
        return None
    pot.may_be_the_total = True
    return [pot]


def take_bracketed_pot(line: Line) -> list[Fact] | None:
    start = line.at
    if line.mark("(["):
        players = _take_players_left(line)
        line.take(known.THE_POT)
        line.mark(":=")
        pot = take_pot_size(line)
        line.take(known.THE_POT)
        players += _take_players_left(line)
        if pot is not None and line.mark(")]"):
            return [pot, *players]
    line.at = start
    return None


def _take_players_left(line: Line) -> list[Fact]:
    start = line.at
    line.mark(",")
    count = 2 if line.take(known.HEADS_UP) else line.whole_number()
    if count is not None and (line.take(known.PLAYERS_LEFT) or line.peek(-1).is_word):
        line.mark(",")
        return [PlayersLeft(line.number, count)]
    line.at = start
    return []


def take_named_street(line: Line) -> list[Fact] | None:
    """`Flop ($33): K83r`. A street with no cards yet gets them from the next that stand alone."""
    second = line.word("second")
    street = line.take(known.STREETS)
    is_a_key = street is None and not second
    if is_a_key:
        street = line.take(known.STREET_KEYS)
    if street is None:
        return None
    labelled = line.peek().text == ":"
    line.take(known.COMES)
    line.word("action")
    before_the_pot = line.at
    pots = _take_pot_before_the_cards(line)
    while line.mark(":-=,|*>"):
        pass
    wanted = 3 if street == "flop" else 1
    cards = () if wanted > 1 and is_a_letter_for_a_name(line) else take_street(line, wanted)
    bracket, inside = line.peek(before_the_pot - line.at), line.peek(before_the_pot + 1 - line.at)
    if not cards and pots and (bracket.text == "[" or (wanted == 1 and inside.text in _RANKS)):
        line.at, pots = before_the_pot, []
        cards = take_street(line, wanted)
    if cards:
        pots = pots or _take_pot_after_the_cards(line)
        line.word("goes")
    if is_a_key and not labelled and not _key_is_a_street(line, street, cards):
        return None
    board = ev.Board(line.number, street, cards, 1 if second else 0)
    if len(cards) == _CARDS_BEFORE[street] + 1 and street != "flop":
        board.earlier, board.cards = cards[:-1], cards[-1:]
    return [board, *pots]


def _take_pot_before_the_cards(line: Line) -> list[Fact]:
    start = line.at
    while line.mark(":-,*"):
        pass
    pots = take_bracketed_pot(line)
    if pots is None and line.take(known.THE_POT):
        line.mark(":=")
        pot = take_pot_size(line)
        pots = None if pot is None else [pot]
    elif pots is None and line.peek().text in ("$", "€", "£"):
        pot = take_pot_size(line)
        line.mark(":-,|")
        pots = None if pot is None or not is_cards(line) else [pot]
    if pots is None:
        line.at = start
    return pots or []


def _take_pot_after_the_cards(line: Line) -> list[Fact]:
    """With a colon after it, the figure in `river [Jh] 49bb:` is no bet."""
    start = line.at
    line.mark("]")
    pot = take_pot_size(line) if line.jot is not None else None
    if pot is None or line.peek().text != ":":
        line.at = start
        return []
    return [pot]


def _key_is_a_street(line: Line, street: str, cards: Cards) -> bool:
    """`f` and `r` are also a fold and a raise."""
    if street == "flop":
        return len(cards) == 3 and not line.board_cards()
    if len(cards) not in (1, _CARDS_BEFORE[street] + 1):
        return False
    if street == "turn" or not line.peek(-1).is_figure:
        return True
    last = line.last_play()
    closed = isinstance(last, ev.Action | Around) and last.verb in (ev.CHECK, ev.CALL, ev.FOLD)
    all_in = isinstance(last, ev.Board) and line.jot is not None
    return (closed or all_in or line.act is known.Act.CHECK_CALL) and line.board_cards() == 4


def take_board(line: Line) -> list[Fact] | None:
    """`board CARDS`, or `2nd: CARDS` for another run."""
    which = line.take(known.BOARDS)
    if which is None:
        return None
    line.take(known.COMES)
    line.mark(":-=")
    pots = take_bracketed_pot(line) or []
    line.mark(":")
    cards = take_street(line, _WHOLE_BOARD)
    if not cards:
        return None
    again: list[Fact] = [RunAgain(line.number)] if which == 2 else []
    return [*again, *_whole_board(line, cards), *pots]


def _whole_board(line: Line, cards: Cards) -> list[Fact]:
    board = WholeBoard(line.number, cards)
    if len(cards) == _WHOLE_BOARD and line.peek(-1).word == "rainbow":
        return [board, NoFlush(line.number)]
    return [board]


def take_cards_alone(line: Line) -> list[Fact] | None:
    """With no word before them, only cards that could be nothing else are the board's."""
    hand, start = line.table.last, line.at
    if line.peek(-1).word in _LAST_WORDS_OF_FILLERS:
        # These may be the rest of the cards before it.
        return None
    awaited = None if hand is None else hand.awaited_street
    wanted = _WHOLE_BOARD
    if awaited is not None:
        wanted = 3 if awaited.street == "flop" else 1
    elif line.jot is not None:
        wanted = 1 if line.board_cards() else 3
    if awaited is None and not is_cards(line) and not _is_a_lone_rank(line):
        return None
    cards = take_street(line, wanted)
    if not cards or (line.tokens[start].word.startswith("xx") and awaited is None):
        return None
    if awaited is None and line.jot is None and any(map(lacks_suit, cards)):
        return None
    if awaited is not None and len(cards) < wanted:
        return None
    return _whole_board(line, cards)


def _is_a_lone_rank(line: Line) -> bool:
    """As in `| K x x`, or the start of `K 8 3`. Figures are a flop only once there are bets."""
    text, jot, start = line.peek().text, line.jot, line.at
    if is_a_letter_for_a_name(line) and not line.board_cards():
        return False
    is_a_check = text == "k" and "/" in (line.peek(-1).text, line.peek(1).text)
    if jot is None or text == "a" or is_a_check or text.upper() not in _RANKS:
        return False
    cards = take_street(line, 3)
    is_a_name = len(cards) == 1 and len(line.peek().word) > 3 and line.peek().word[-1] == "s"
    line.at = start
    if text.isdecimal():
        return len(cards) == 3 and jot.has_bets and not line.board_cards()
    return not is_a_name and (len(cards) == 3 or line.board_cards() > 0)
