"""Cards that are dealt, drawn and shown, and who is paid."""

from typing import Final

from handaudit.engine.core.cards import ANY_SUIT, UNKNOWN
from handaudit.engine.core.money import UNIT
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import HERO, Around, Loses, Takes
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import (
    take_cards,
    take_hand,
    take_hand_name,
)
from handaudit.parsers.formats.dealer_log.grammar.description import Description
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.tokens import words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_CARDS: Final = words("(|hole )card(|s)")
_LINKS: Final = words("from, in, of, for, the, a")
_MOST_DRAWN: Final = 5


def take_cards_or_chips(line: Line, who: str, act: Act) -> list[Fact] | None:
    if act in (Act.SHOW, Act.MUCK):
        return _take_shown(line, who, act)
    if act in (Act.WIN, Act.TAKE, Act.STEAL):
        return _take_win(line, who, act)
    if act in (Act.DRAW, Act.DISCARD):
        return _take_draw(line, who, act)
    if act is Act.STAND_PAT:
        return [ev.Draw(line.number, who, 0)]
    if act is Act.LOSE:
        return _take_loss(line, who)
    if act is Act.PIP:
        street = line.take(known.STREETS)
        return [ev.Pip(line.number, who, street)] if street in ("turn", "river") else None
    figure = take_figure(line) if act is Act.RETURNED else None
    return None if figure is None else [ev.Refund(line.number, who, line.chips(figure))]


def take_dealt(line: Line, who: str) -> list[Fact] | None:
    start = line.at
    count = take_count(line)
    if count is not None and count < 10 and line.take(_CARDS):
        return [ev.Dealt(line.number, who, (UNKNOWN,) * count)]
    line.at = start
    cards = take_hand(line, line.hole_cards())
    if not cards and line.jot is not None and not line.board_cards():
        # Before the flop, `kings` can only be the two cards.
        rank = line.take(known.PAIRS)
        cards = () if rank is None else (rank + ANY_SUIT,) * 2
    if not cards and take_hand_name(line):
        raise UnreadLineError("Give the cards, like `AK` or `As Kd`, or else who wins.")
    if not cards:
        return None
    take_hand_name(line)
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
        line.take(_CARDS)
        return [ev.Draw(line.number, who, count)]
    line.at = start
    cards = take_cards(line, 0) if act is Act.DISCARD else ()
    if not cards or any(card != UNKNOWN and card[1] not in "cdhs" for card in cards):
        raise UnreadLineError(
            "Write `draws N` or `discards CARDS`, and new cards as `dealt CARDS`."
        )
    return [ev.Draw(line.number, who, len(cards), cards)]


def _take_which_pot(line: Line) -> int | None:
    """0 is the main pot."""
    pot = line.take(known.WHICH_POT)
    if pot != 1:
        return pot
    start = line.at
    line.mark("#")
    number = line.whole_number()
    if number is not None and number < 10 and _is_a_pots_number(line, start):
        return number
    line.at = start
    return 1


def _is_a_pots_number(line: Line, start: int) -> bool:
    """`wins side pot 1` names the pot, and does not say that it held one chip."""
    return line.tokens[start].text == "#" or not line.sees(known.BIG_BLINDS)


def _take_win(line: Line, who: str, act: Act) -> list[Fact]:
    if act is Act.TAKE and (drawn := _take_cards_taken(line, who)) is not None:
        return [drawn]
    award, description = ev.Award(line.number, who, None), Description(line, who)
    unopposed = act is Act.STEAL
    while True:
        start = line.at
        while line.mark("(:") or line.take(_LINKS):
            pass
        if line.take(known.UNCONTESTED):
            unopposed = True
        elif not _take_part_of_a_win(line, award, description):
            line.back_to(start)
            break
        line.mark(")")
    if unopposed and (line.jot is not None or line.act is not None):
        return [Around(line.number, ev.FOLD), award]
    return [*description.facts, award]


def _take_cards_taken(line: Line, who: str) -> Fact | None:
    """`takes 3` is cards at a draw and chips elsewhere, which only the table can tell."""
    start, in_figures = line.at, line.peek().is_figure
    count = take_count(line)
    if count is not None and count <= _MOST_DRAWN:
        if line.take(_CARDS) or not in_figures:
            return ev.Draw(line.number, who, count)
        line.skip_fillers()
        if line.peek().is_mark:
            return Takes(line.number, who, count * UNIT)
    line.at = start
    return None


def _take_part_of_a_win(line: Line, award: ev.Award, description: Description) -> bool:
    if award.pot is None and (pot := _take_which_pot(line)) is not None:
        award.pot = pot
        return True
    if line.take(known.THE_POT) or line.peek().word == "it" and line.take(known.AFTER_A_VERB):
        return True
    names_a_pot = award.pot is not None or line.peek(-1).word == "pot"
    if names_a_pot and award.amount is None and line.mark(","):
        line.take(_LINKS)
    if award.amount is None and (figure := take_figure(line)) is not None:
        award.amount = line.chips(figure)
        line.take(known.CHIPS)
        return True
    if line.sees(known.WITH) and description.take_cards():
        return True
    return take_hand_name(line)


def take_split(line: Line, names: list[str]) -> list[Fact]:
    """`Ann and Ben split the main pot`, or `split, 20 each`."""
    line.take(known.AFTER_A_VERB)
    line.skip_fillers()
    pot = _take_which_pot(line)
    if line.take(known.THE_POT) and line.peek(1).word not in known.EACH.meanings:
        line.whole_number()
    start = line.at
    line.mark(",")
    line.mark("(")
    figure = take_figure(line)
    if figure is None or not line.take(known.EACH):
        line.at, figure = start, None
    share = None if figure is None else line.chips(figure)
    return [ev.Award(line.number, name, share, pot) for name in names]


def take_pot_to(line: Line) -> list[Fact] | None:
    """`main pot 40 to Cy`, or `winner Cy`."""
    award = ev.Award(line.number, "", None)
    if not line.take(known.WINNER):
        start = line.at
        award.pot = _take_which_pot(line)
        if line.at == start and not line.take(known.THE_POT):
            return None
        line.mark(":(")
        figure = take_figure(line)
        line.mark(")")
        if not line.take(known.GOES_TO) and (award.pot is None or line.jot is None):
            return None
        award.amount = None if figure is None else line.chips(figure)
    line.mark(":")
    who = take_player(line)
    if who is None:
        return None
    award.player = line.subject = who
    take_hand_name(line)
    return [award]


def _take_loss(line: Line, who: str) -> list[Fact] | None:
    figure = take_figure(line)
    if figure is None:
        line.skip_fillers()
        line.take(known.THE_POT)
        take_hand_name(line)
        return [Loses(line.number, who)]
    if line.jot is None:
        return None
    return [Loses(line.number, who), About(line.number, who, net=-line.chips(figure))]


def take_result(line: Line) -> list[Fact] | None:
    """`Result: +110` and `won` are the teller's, and are checked. Alone, the label is a heading."""
    if line.jot is None:
        return None
    labelled = line.take(known.RESULT)
    line.mark(":")
    start = line.at
    who = take_player(line) if line.peek().is_word else None
    net = _take_net(line) if labelled or line.jot.play_begun else None
    if net is not None:
        return [About(line.number, who or HERO, net=net)]
    line.at = start
    if (
        line.jot.play_begun
        and (labelled or not line.subject)
        and line.word("won", "lost", "win", "loss")
    ):
        if line.peek(-1).word.startswith("w"):
            return _take_win(line, HERO, Act.WIN)
        return _take_loss(line, HERO)
    return [] if labelled else None


def _take_net(line: Line) -> int | None:
    line.mark(":")
    sign = line.peek().word
    is_signed = line.mark("+-−") and not line.peek().gap or line.word("up", "down")
    figure = take_figure(line) if is_signed else None
    if figure is None or not line.peek().is_mark:
        return None
    return line.chips(figure) if sign in ("+", "up") else -line.chips(figure)
