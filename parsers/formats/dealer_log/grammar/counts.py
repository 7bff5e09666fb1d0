"""Buy-ins and cash-outs as a host notes them where there are no hands: `Ana in 100, out 250`."""

from typing import Final

from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT, Move
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import moves
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import sees_a_figure
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.night import ends_here
from handaudit.parsers.formats.dealer_log.grammar.people import take_seated_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import Lexicon, words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_VERBS: Final = Lexicon(
    {
        Act.BUY_IN: "(|is |was |are )in(| for), (buy|buys|bought) in, buy ins, buy(|s), bought",
        Act.TOP_UP: "re (buy|buys|bought), re load(|s|ed), (add|adds|added)(| on), "
        "(top|tops|topped) (up|off), another",
        Act.CASH_OUT: "(|is |was )out, (cash|cashes|cashed) out, cashes, cashed, "
        "(leaves|left|ends|ended|finishes|finished|walks away) with, final(| stack| count)",
    },
    before_a_figure=True,
)
_BUST: Final = words("(|is |went |goes )(bust|busts|busted|broke)(| out)")
_OF_SEVERAL: Final = ("all", "both", "each")
_MOST_TOKENS: Final = 6
"""In one name."""


def take_counts(line: Line) -> list[Fact] | None:
    """Between logged hands, `in` and `out` are words of the play."""
    table = line.table
    if table.has_dealt() or table.settings.tournament is not None:
        return None
    names = [line.subject] if line.subject and line.sees(_VERBS) else _take_names(line)
    start, end = line.at, line.at
    facts: list[Fact] = []
    for name in names:
        line.at = start
        is_a_stranger = name.casefold() not in table.known
        if is_a_stranger and line.meaning_ahead(_VERBS) is Act.TOP_UP:
            moves.refuse_a_misspelt_rebuy(line, name)
        own = _take_amounts(line, name)
        if not own:
            return None
        if own[0].kind == CASH_OUT and is_a_stranger:
            hint = did_you_mean(name, table.players())
            raise UnreadLineError(f"{quoted(name)} cashes out, but has not bought in.{hint}")
        facts += own
        end = line.at
    line.at = end
    line.take(known.EACH)
    if not facts or not ends_here(line):
        return None
    line.subject = names[0] if len(names) == 1 else ""
    return facts


def _take_names(line: Line) -> list[str]:
    """`Ana`, or `Ana, Bo and Cal`, or once they are known `everyone`."""
    if line.take(known.EVERYONE) == "all":
        return line.table.seated()
    names: list[str] = []
    while (name := _take_name(line)) is not None:
        names.append(name)
        line.mark(",:-=&")
        if len(names) > 1:
            line.word(*_OF_SEVERAL)
        if line.sees(_VERBS):
            return names
        if not line.word("and") and line.peek(-1).text not in ",&":
            break
    return []


def _ends_a_name(line: Line) -> bool:
    token = line.peek()
    if token.gap == "-" or (not token.gap and not token.is_mark):
        return False
    is_a_break = token.is_mark and token.text not in ".'"
    return is_a_break or token.word == "and" or token.word in _OF_SEVERAL or line.sees(_VERBS)


def _take_name(line: Line) -> str | None:
    start, name = line.at, take_seated_name(line)
    if name is not None and _ends_a_name(line):
        return name
    line.at = start
    if not line.peek().is_word or line.sees(_VERBS) or line.word("seat", "total", "totals", "note"):
        return None
    line.at += 1
    while not _ends_a_name(line):
        is_a_word = line.peek().gap == " " and not line.peek().text.istitle()
        is_ours = is_a_word and (
            line.peek().is_figure or line.sees_any((known.VERBS, known.FILLERS))
        )
        if is_ours or line.at >= start + _MOST_TOKENS:
            return None
        line.at += 1
    name = line.typed(start, line.at)
    first, _, rest = name.partition(" ")
    if first.islower() and rest.istitle() and rest.casefold() in line.table.known:
        raise UnreadLineError(f"{quoted(first)} is not understood before {quoted(rest)}.")
    return line.table.names.get(name.casefold(), name)


def _take_amounts(line: Line, name: str) -> list[Move]:
    """`in 100 + 50, rebuy 50, out 250`."""
    found: list[Move] = []
    end = line.at
    act = line.take(_VERBS)
    while act is not None and (move := _take_one(line, name, act)) is not None:
        found.append(move)
        if act is Act.TOP_UP and line.peek().word == "rebuy":
            _pass_a_label(line)
        end = line.at
        if act is not Act.CASH_OUT and line.mark("+") and sees_a_figure(line):
            act = Act.TOP_UP
            continue
        line.mark(",/|-")
        line.word("and", "then")
        act = line.take(_VERBS)
        if act is None and line.take(_BUST) and ends_here(line):
            return [*found, Move(line.number, CASH_OUT, name, name.casefold(), 0)]
    line.at = end
    return found


def _pass_a_label(line: Line) -> None:
    """In `in 100 + 50 rebuy`, the word is about the figure before it, as none follows."""
    start = line.at
    line.at += 1
    if not ends_here(line):
        line.at = start


def _take_one(line: Line, name: str, act: Act) -> Move | None:
    line.mark(":=")
    if act is Act.CASH_OUT and line.word("nothing", "zero"):
        return Move(line.number, CASH_OUT, name, name.casefold(), 0)
    facts = moves.take_move(line, name, act)
    move = facts[0] if facts else None
    if not isinstance(move, Move) or move.amount is None:
        return None
    return move if act is Act.CASH_OUT else move._replace(kind=BUY_IN)
