"""Blinds, antes and straddles."""

from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import BY_PLACE
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.description import Description
from handaudit.parsers.formats.dealer_log.grammar.line import (
    Fact,
    Line,
)
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act


def take_post(line: Line, who: str, act: Act, description: Description) -> list[Fact]:
    post = ev.Post(line.number, who, ev.STRADDLE, None)
    if act is Act.STRADDLE:
        description.take_position(after_a_verb=True)
        post.amount = _take_amount(line)
        description.take_position(after_a_verb=True)
    else:
        _take_kind_and_amount(line, post)
    start = line.at
    line.mark(",")
    line.mark("(")
    post.all_in = bool(line.take(known.ALL_IN))
    if not post.all_in:
        line.at = start
    return [post]


def _take_amount(line: Line) -> int | None:
    start = line.at
    line.word("of", "to", "for")
    figure = take_figure(line)
    if figure is None:
        line.at = start
        return None
    return line.chips(figure)


def _take_kind_and_amount(line: Line, post: ev.Post) -> None:
    """Either may come first, or be left out."""
    line.word("the", "a", "an")
    kind = line.take(known.POSTS)
    if kind is None and line.jot is not None and line.peek(1).word == "bb" and line.peek(1).gap:
        post.amount, line.at = typed_amount(line.peek().text), line.at + 1
    else:
        post.amount = _take_amount(line)
    post.kind = kind or line.take(known.POSTS) or _kind_of_post(line, post.amount)


def _kind_of_post(line: Line, amount: int | None) -> ev.PostKind:
    """A bare `posts` is a big blind, as a newcomer's is. A jotted hand has no newcomers."""
    settings = line.table.settings
    game = settings.played()
    if game is not None and not game.has_button:
        raise UnreadLineError("In stud, write `brings in` or `posts ante`.")
    is_first = not any(isinstance(event, ev.Post) for event in line.events)
    is_small = amount is not None and amount == settings.stakes.small_blind
    return ev.SMALL_BLIND if line.jot is not None and is_first and is_small else ev.BIG_BLIND


def take_straddle(line: Line) -> list[Fact] | None:
    """With no name, a straddle is under the gun."""
    if not line.word("straddle"):
        return None
    return [ev.Post(line.number, BY_PLACE + "UTG", ev.STRADDLE, _take_amount(line))]
