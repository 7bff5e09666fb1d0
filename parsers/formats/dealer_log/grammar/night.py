"""Statements about the night's money and its gaps, which need no hand."""

from collections.abc import Callable
from typing import Final

from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record import hand_record as kinds
from handaudit.engine.record.hand_record import Move
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_seated_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import comes_next, words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_GAP: Final = words(
    "gap(| here| in the log), (|some |a few |several )hands (|were )(missed|not logged), "
    "missed (a hand|hands|some hands|a few hands|several hands)"
)
_MISSED: Final = words("hand(|s)(| missed| missing)")
_BANKER: Final = words("(|the )banker(| is), (|the )bank is, bank:")
_IS_THE_BANKER: Final = words("is (|now )(|the )(banker|bank), banks, (has|holds|keeps) the bank")
_NO_BANKER: Final = words("none, nobody, (|the )house")
_DIFFERENCE: Final = words("(|the )(difference|diff|discrepancy|shortfall|shortage|surplus)")
_SHARE: Final = words("share, split")
_SHARED: Final = words("(|is )(shared|split)")
_EQUALLY: Final = words("(|equally |evenly )(among|between|by) (all|everyone), equally, evenly")
_ON_ONE: Final = words("(|goes |is )(to|on)")
_BEARS: Final = words("takes, covers, eats, absorbs, gets, pays")
_SWAP: Final = words("(swap|swaps|swapped|switch|switches|switched|trade|change) (seats|places)")
_IS_NOW: Final = words("is now(| called| known as), (|is )renamed(| to), now goes by")
_NO_NAME: Final = words("the, a, in, at, on, up, down, dealer, dealing, fluffer, away, sitting")
_WINS: Final = words("win(|s), won, takes, took")
_LOSES: Final = words("lose(|s), lost")
_EVERYONE_PAYS: Final = words("(every(one|body)(| else)|all|each player) (pay|pays|paid)")
_SIDE_GAME: Final = words("for")
_LONGEST_NAME: Final = 8
"""In tokens."""


def take_night_of_a_player(line: Line) -> list[Fact] | None:
    name = take_seated_name(line)
    line.mark(":")
    start = line.at
    if name is None or line.peek().word not in _AFTER_A_NAME:
        return None
    for of_a_player in _OF_A_PLAYER:
        line.at = start
        if (moves := of_a_player(line, name)) is not None:
            return [*moves]
    return None


def take_night_statement(line: Line) -> list[Fact] | None:
    start = line.at
    if line.peek().word not in _FIRST_WORDS and not _speaks_of_the_bank(line):
        return None
    for of_the_table in _OF_THE_TABLE:
        line.at = start
        if (move := of_the_table(line)) is not None and ends_here(line):
            return [move]
    return None


def _speaks_of_the_bank(line: Line) -> bool:
    ahead = line.tokens[line.at : line.at + _LONGEST_NAME]
    return any(token.word.startswith("bank") for token in ahead)


def ends_here(line: Line) -> bool:
    return line.at_the_end() or line.peek().text in ";,.!"


def _move(line: Line, kind: str, name: str = "", other: str = "") -> Move:
    return Move(line.number, kind, name, name.casefold(), other=other)


def _take_amount(line: Line) -> int | None:
    figure = take_figure(line)
    line.take(known.CHIPS)
    return None if figure is None else line.chips(figure)


def _take_any_name(line: Line, until: Callable[[Line], bool] = ends_here) -> str | None:
    """It need not be a player's, so it runs to the end of the statement."""
    start = line.at
    if not line.peek().is_word:
        return None
    while not ends_here(line) and not until(line) and line.peek().text != "(":
        line.at += 1
    name = line.typed(start, line.at)
    if not name or line.at > start + _LONGEST_NAME:
        return None
    return line.table.names.get(name.casefold(), name)


def _take_a_player(line: Line) -> str:
    name = take_seated_name(line)
    if name is None:
        typed = line.typed(line.at, line.word_end(line.at)) if not line.at_the_end() else ""
        if not typed:
            raise UnreadLineError("A player's name is missing.")
        hint = did_you_mean(typed, line.table.players())
        raise UnreadLineError(f"{quoted(typed)} is not at this table.{hint}")
    return name


def _gap(line: Line) -> Move | None:
    """It may say how many hands were missed, which changes nothing."""
    is_named = line.take(_GAP) is not None
    if is_named and ends_here(line):
        return _move(line, kinds.GAP)
    if not is_named and not line.word("missed"):
        return None
    line.mark(":(-")
    line.word("of")
    line.take(known.ABOUT)
    if line.whole_number() is None and line.take(known.NUMBERS) is None:
        return None
    if not line.take(_MISSED) and not is_named:
        return None
    line.mark(")")
    return _move(line, kinds.GAP)


def _banker(line: Line) -> Move | None:
    if line.take(_BANKER):
        line.mark(":=-")
        if line.take(_NO_BANKER):
            return _move(line, kinds.BANKER)
        name = _take_any_name(line)
    elif _speaks_of_the_bank(line):
        name = _take_any_name(line, lambda line: line.sees(_IS_THE_BANKER))
        name = name if line.take(_IS_THE_BANKER) else None
    else:
        return None
    return None if name is None else _move(line, kinds.BANKER, name)


def _difference(line: Line) -> Move | None:
    is_shared = line.take(_SHARE) is not None
    if not line.take(_DIFFERENCE):
        return None
    line.mark(":")
    if is_shared or line.take(_SHARED):
        line.take(_EQUALLY)
        return _move(line, kinds.DIFFERENCE)
    if not line.take(_ON_ONE):
        raise UnreadLineError("Write `difference shared` or `difference to NAME`.")
    start, banker = line.at, line.table.banker
    name = _take_any_name(line) or ""
    if banker and name.casefold() in (banker.casefold(), "banker", "the banker"):
        return _move(line, kinds.DIFFERENCE, banker)
    line.at = start
    return _move(line, kinds.DIFFERENCE, _take_a_player(line))


def _everyone_pays(line: Line) -> Move | None:
    """`everyone pays Bo 5` or `everyone pays 5 to Bo`, and perhaps what for."""
    if not line.take(_EVERYONE_PAYS):
        return None
    name = take_seated_name(line)
    amount = _take_amount(line)
    line.take(known.EACH)
    if name is None and line.word("to"):
        name = take_seated_name(line)
    if name is None or not amount:
        return None
    if line.take(_SIDE_GAME) or line.mark("("):
        while not line.at_the_end() and line.peek().text != ";":
            line.at += 1
    return _move(line, kinds.SIDE_GAME, name)._replace(amount=amount)


def _is_the_banker(line: Line, name: str) -> list[Move] | None:
    is_said = line.take(_IS_THE_BANKER) and ends_here(line)
    return [_move(line, kinds.BANKER, name)] if is_said else None


def _bears_the_difference(line: Line, name: str) -> list[Move] | None:
    is_said = line.take(_BEARS) and line.take(_DIFFERENCE)
    return [_move(line, kinds.DIFFERENCE, name)] if is_said else None


def _result(line: Line, name: str) -> list[Move] | None:
    """`wins 40 from Ana, 10 from Bo and Cy each`, or `loses 40 to Cal`."""
    wins = line.take(_WINS) is not None
    if not wins and not line.take(_LOSES):
        return None
    moves: list[Move] = []
    end = line.at
    while (amount := _take_amount(line)) is not None:
        each = line.take(known.EACH)
        if not (line.word("from", "off") if wins else line.word("to")):
            break
        if not moves and not comes_next(line, take_seated_name):
            return None
        for other in _take_others(line, bool(each)):
            if other == name:
                raise UnreadLineError("Give the name of another player.")
            loser, winner = (other, name) if wins else (name, other)
            moves.append(_move(line, kinds.RESULT, loser, winner)._replace(amount=amount))
        end = line.at
        line.mark(",&+")
        line.word("and")
    line.at = end
    return moves or None


def _take_others(line: Line, each: bool) -> list[str]:
    """Several players share one amount only with `each`."""
    names, end = [_take_a_player(line)], line.at
    while line.mark(",&") or line.word("and"):
        line.word("and")
        other = take_seated_name(line)
        goes_on = ends_here(line) or line.sees(known.EACH) or line.peek().word in ("and", "&")
        if other is None or not goes_on:
            break
        names, end = [*names, other], line.at
    line.at = end
    if not line.take(known.EACH) and not each and len(names) > 1:
        raise UnreadLineError("Give each an amount, as in `wins 40 from Ann, 10 from Ben`.")
    return names


def _swap(line: Line, name: str) -> list[Move] | None:
    if line.word("and") or line.mark("&,"):
        other = take_seated_name(line)
        other = other if line.take(_SWAP) or line.word("swap") else None
    else:
        other = _take_a_player(line) if line.take(_SWAP) and line.word("with") else None
    if other == name:
        raise UnreadLineError("Give the name of another player.")
    return None if other is None else [_move(line, kinds.SWAP_SEATS, name, other)]


def _rename(line: Line, name: str) -> list[Move] | None:
    if line.sees(_IS_THE_BANKER) or not line.take(_IS_NOW):
        return None
    is_a_word = not line.peek().text.istitle() or line.meaning_ahead(known.VERBS) is Act.SHOVE
    if line.sees(known.POSITIONS) or (is_a_word and line.sees_any((known.VERBS, _NO_NAME))):
        return None
    new = _take_any_name(line)
    if new is not None and new.casefold() in line.table.known:
        raise UnreadLineError(f"{quoted(new)} is the name of a player already.")
    return None if new is None else [_move(line, kinds.RENAME, name, new)]


_OF_A_PLAYER: Final = (_result, _swap, _is_the_banker, _rename, _bears_the_difference)
_AFTER_A_NAME: Final = {"and", "&", ","}.union(
    *(lexicon.starts for lexicon in (_WINS, _LOSES, _SWAP, _IS_THE_BANKER, _IS_NOW, _BEARS))
)
"""Each of those starts with one of these words, and most of a log's lines have none."""
_OF_THE_TABLE: Final = (_gap, _difference, _everyone_pays, _banker)
_FIRST_WORDS: Final = {"missed"}.union(
    *(lexicon.starts for lexicon in (_GAP, _SHARE, _DIFFERENCE, _EVERYONE_PAYS, _BANKER))
)
"""The table's statements start with one of these, unless they start with the banker's name."""
