"""Cards that are dealt, drawn and shown."""

from handaudit.engine.core.cards import ANY_SUIT, UNKNOWN
from handaudit.engine.record import events as ev
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import (
    take_cards,
    take_hand,
    take_hand_name,
)
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.results import take_loss, take_win
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act


def take_cards_or_chips(line: Line, who: str, act: Act) -> list[Fact] | None:
    if act in (Act.SHOW, Act.MUCK):
        return _take_shown(line, who, act)
    if act in (Act.WIN, Act.TAKE, Act.STEAL):
        return take_win(line, who, act)
    if act in (Act.DRAW, Act.DISCARD):
        return _take_draw(line, who, act)
    if act is Act.STAND_PAT:
        return [ev.Draw(line.number, who, 0)]
    if act is Act.LOSE:
        return take_loss(line, who)
    if act is Act.PIP:
        street = line.take(known.STREETS)
        return [ev.Pip(line.number, who, street)] if street in ("turn", "river") else None
    figure = take_figure(line) if act is Act.RETURNED else None
    return None if figure is None else [ev.Refund(line.number, who, line.chips(figure))]


def take_dealt(line: Line, who: str) -> list[Fact] | None:
    start = line.at
    count = take_count(line)
    if count is not None and count < 10 and line.take(known.CARDS):
        return [ev.Dealt(line.number, who, (UNKNOWN,) * count)]
    line.at = start
    cards = take_hand(line, line.hole_cards())
    if not cards and line.jot is not None and not line.board_cards():
        # Before the flop, `kings` can only be the two cards.
        rank = line.take(known.PAIRS)
        cards = () if rank is None else (rank + ANY_SUIT,) * 2
    if not cards and take_hand_name(line):
        if line.jot is not None and line.jot.has_bets:
            return []
        raise UnreadLineError("Give the cards, like `AK` or `As Kd`, or else who wins.")
    if not cards:
        return None
    take_hand_name(line)
    if line.jot is not None and line.board_cards():
        line.jot.at_the_showdown = True
    return [ev.Dealt(line.number, who, cards)]


def _take_shown(line: Line, who: str, act: Act) -> list[Fact]:
    """The hand's name may come before its cards, or after them."""
    line.mark(":")
    cards = take_hand(line, line.hole_cards())
    if take_hand_name(line) and not cards:
        start = line.at
        line.take(known.WITH)
        line.mark(",:")
        cards = take_hand(line, line.hole_cards())
        if len(cards) != line.hole_cards():
            cards, line.at = (), start
    line.skip_fillers()
    line.word("pre", "preflop")
    if line.jot is not None:
        line.jot.at_the_showdown = True
    kind = ev.Show if act is Act.SHOW else ev.Muck
    return [kind(line.number, who, cards)]


def _take_draw(line: Line, who: str, act: Act) -> list[Fact]:
    start = line.at
    count = take_count(line)
    if count is not None and count < 10:
        line.take(known.CARDS)
        return [ev.Draw(line.number, who, count)]
    line.at = start
    cards = take_cards(line, 0) if act is Act.DISCARD else ()
    if not cards or any(card != UNKNOWN and card[1] not in "cdhs" for card in cards):
        raise UnreadLineError(
            "Write `draws N` or `discards CARDS`, and new cards as `dealt CARDS`."
        )
    return [ev.Draw(line.number, who, len(cards), cards)]
