"""A tournament's own statements: a deal, and a player who comes from another table."""

from typing import Final

from handaudit.engine.record.hand_record import CHOP, HAS, JOIN_TABLE, Move
from handaudit.engine.record.tournament import BY_CHIPS, BY_ICM
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.moves import take_seat
from handaudit.parsers.formats.dealer_log.grammar.night import ends_here
from handaudit.parsers.formats.dealer_log.grammar.people import take_seated_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import Lexicon, words

_WHO: Final = words("(|the )(|remaining )players, they, we, all, everyone, (|the )(|final )table")
_AGREE: Final = words("agree(|s|d)(| to| on), (make|makes|made|do|take|took)")
_DEAL: Final = words("(chop|chops|chopped|deal|split)(| it| the prizes| the pool| agreed| made)")
_BY: Final = words("by, on, per, using, via, with, according to, based on")
_KINDS: Final = Lexicon(
    {
        BY_ICM: "(|the )icm(| numbers), (|the )independent chip model",
        BY_CHIPS: "chip(|s), (chip|stack) (count|counts|size|sizes), stacks",
    }
)
_ARRIVES: Final = words(
    "arrive(s|d), join(s|ed), (comes|came)(| back| over), return(s|ed), "
    "(|is |was )move(s|d)(| here| in| over)"
)
_FROM: Final = words("from(| table)", before_a_figure=True)
_TO: Final = words("(to|at) table", before_a_figure=True)
_WITH: Final = words("with, stack, has")
_LONGEST_NAME: Final = 8
"""In tokens."""


def take_deal(line: Line) -> list[Fact] | None:
    """`chop by icm`, `chip chop` and `players agree to an ICM deal`."""
    start = line.at
    if take_seated_name(line) is not None and not line.sees(_DEAL) and not line.sees(_BY):
        return None
    is_a_player, line.at = line.at > start, start
    line.take(_WHO)
    line.take(_AGREE)
    line.word("a", "an")
    if (kind := line.take(_KINDS)) is not None:
        # A player who is called Chip may chop a pot.
        if not line.take(_DEAL) or (is_a_player and line.peek(-1).word not in ("chop", "deal")):
            return None
    elif line.take(_DEAL):
        line.mark(":-(")
        line.take(_BY)
        kind = line.take(_KINDS)
        line.mark(")")
    if kind is None or not ends_here(line):
        return None
    return [Move(line.number, CHOP, "", "", other=kind)]


def take_arrival(line: Line) -> list[Fact] | None:
    """`Ann arrives from table One seat 3 with 2000`. The name may be new at this table."""
    start = line.at
    if line.table.settings.tournament is None:
        return None
    for end in range(start + 1, min(len(line.tokens), start + _LONGEST_NAME)):
        if line.tokens[end - 1].text in ";,:":
            break
        line.at = end
        line.mark(":")
        if line.peek().gap == " " and line.take(_ARRIVES):
            typed = line.typed(start, end)
            return _arrival(line, line.table.names.get(typed.casefold(), typed))
    return None


def _arrival(line: Line, name: str) -> list[Fact] | None:
    key, is_plain = name.casefold(), line.peek(-1).word.startswith("arrive")
    seat: int | None = None
    stack: int | None = None
    comes_from = comes_here = False
    while True:
        if (number := take_seat(line)) is not None:
            seat = number
        elif (chips := _take_stack(line)) is not None:
            stack = chips
        elif line.take(_FROM):
            comes_from = bool(_take_table(line))
        elif line.take(_TO):
            comes_here = _take_table(line).casefold() == (line.table.name or "").casefold()
            if not comes_here:
                return None
        else:
            break
    # With an entry's chips and no other table, `arrives with` is an entry.
    terms = line.table.settings.terms
    prices = (terms.chips, terms.entry.pool, terms.entry.total) if terms.entry else (stack,)
    is_carried = is_plain and stack is not None and stack not in prices
    is_new_here = comes_here and key not in line.table.seat_of
    if not ends_here(line) or not (comes_from or is_new_here or is_carried):
        return None
    counted = [] if stack is None else [Move(line.number, HAS, name, key, stack)]
    return [Move(line.number, JOIN_TABLE, name, key, seat=seat), *counted]


def _take_stack(line: Line) -> int | None:
    start = line.at
    line.mark(",(")
    figure = take_figure(line) if line.take(_WITH) else None
    if figure is None:
        line.at = start
        return None
    line.take(known.CHIPS)
    line.mark(")")
    return line.chips(figure)


def _take_table(line: Line) -> str:
    start = line.at
    while not ends_here(line) and line.peek().word not in ("seat", "with", "to", "at", "in", "("):
        line.at += 1
    return line.typed(start, line.at)
