"""Who wins, who loses, and what that leaves them."""

from typing import Final

from handaudit.engine.core.money import UNIT
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import BY_PLACE, HERO, PRONOUN, Around, Loses, PotSoFar, Takes
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import (
    take_hand,
    take_hand_name,
)
from handaudit.parsers.formats.dealer_log.grammar.description import Description
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.tokens import comes_next
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_MOST_DRAWN: Final = 5
_MOST_PARTS: Final = 12
_ONLY_THE_TELLERS: Final = ("win", "lose", "scoop", "mhig", "mine's", "mine", "my")
_ENDS_OF_NAMES: Final = {*known.HAND_WORDS.meanings, *known.PAIRS.meanings}
_OPPONENT: Final = BY_PLACE + PRONOUN


def _take_which_pot(line: Line) -> int | None:
    """0 is the main pot. In `wins side pot 1`, the figure names the pot, and is no amount."""
    pot = line.take(known.WHICH_POT)
    if pot != 1:
        return pot
    start = line.at
    line.mark("#")
    number = line.whole_number()
    if number is not None and number < 10 and not line.sees(known.BIG_BLINDS):
        return number
    line.at = start
    return 1


def take_win(line: Line, who: str, act: Act) -> list[Fact]:
    if act is Act.TAKE and (drawn := _take_cards_taken(line, who)) is not None:
        return [drawn]
    award, description = ev.Award(line.number, who, None), Description(line, who)
    facts: list[Fact] = []
    unopposed = act is Act.STEAL
    if line.peek(-1).word.startswith(("double", "up", "through")):
        facts += _take_last_stack(line, who, is_marked=line.word("to")) or []
    for _ in range(_MOST_PARTS):
        start = line.at
        while line.mark("(:") or line.take(known.WIN_LINKS):
            pass
        if line.take(known.UNCONTESTED):
            unopposed = True
        elif not _take_part_of_a_win(line, award, description):
            line.back_to(start)
            break
        line.mark(")")
    if unopposed and (line.jot is not None or line.act is not None):
        facts.append(Around(line.number, ev.FOLD))
    return [*facts, *description.facts, award]


def _take_cards_taken(line: Line, who: str) -> Fact | None:
    """`takes 3` is cards at a draw and chips elsewhere, which only the table can tell."""
    start, in_figures = line.at, line.peek().is_figure
    count = take_count(line)
    if count is not None and count <= _MOST_DRAWN:
        if line.take(known.CARDS) or not in_figures:
            return ev.Draw(line.number, who, count)
        line.skip_fillers()
        if line.peek().is_mark:
            return Takes(line.number, who, count * UNIT)
    line.at = start
    return None


def _take_part_of_a_win(line: Line, award: ev.Award, description: Description) -> bool:
    if line.take(known.EVERY_POT):
        return True
    if award.pot is None and (pot := _take_which_pot(line)) is not None:
        award.pot = pot
        return True
    if line.take(known.THE_POT) or line.word("it"):
        return True
    names_a_pot = award.pot is not None or line.peek(-1).word == "pot"
    if names_a_pot and award.amount is None and line.mark(","):
        line.take(known.WIN_LINKS)
    if award.amount is None and (figure := take_figure(line)) is not None:
        award.amount = line.chips(figure)
        line.take(known.CHIPS)
        return True
    if line.sees(known.WITH) and description.take_cards():
        return True
    return take_hand_name(line)


def take_split(line: Line, names: list[str]) -> list[Fact]:
    """`Ann and Ben split the main pot`, or `split, 20 each`."""
    line.word("it")
    line.word("the")
    line.take(known.EVERY_POT)
    start = line.at
    size = take_figure(line)
    pot = _take_which_pot(line)
    if pot is None and not line.sees(known.THE_POT):
        size, line.at = None, start
    if line.take(known.THE_POT) and line.peek(1).word not in known.EACH.meanings:
        size = size or take_figure(line)
    share = _take_share_each(line)
    facts: list[Fact] = [ev.Award(line.number, name, share, pot) for name in names]
    if size is not None and pot is None and line.jot is not None:
        facts.insert(0, PotSoFar(line.number, line.chips(size)))
    return facts


def _take_share_each(line: Line) -> int | None:
    start = line.at
    line.mark(",:-")
    line.mark("(")
    figure = take_figure(line)
    if figure is None or not line.take(known.EACH):
        line.at = start
        return None
    return line.chips(figure)


def take_pot_to(line: Line) -> list[Fact] | None:
    """`main pot 40 to Cy`, or `winner Cy`."""
    award, is_the_winner = ev.Award(line.number, "", None), line.take(known.WINNER)
    if line.jot is not None and not line.events:
        return None
    if not is_the_winner:
        start = line.at
        award.pot = _take_which_pot(line)
        if line.at == start and not line.take(known.THE_POT):
            return None
        line.mark(":(")
        figure = take_figure(line)
        line.mark(")")
        line.mark(":-→")
        if not line.take(known.GOES_TO) and (award.pot is None or line.jot is None):
            return None
        award.amount = None if figure is None else line.chips(figure)
    line.mark(":-")
    who = take_player(line)
    if who is None or (line.sees(known.BETTING) and not is_the_winner):
        return None
    award.player = line.subject = who
    line.word("wins")
    take_hand_name(line)
    return [award]


def take_side_pot_sizes(line: Line) -> list[Fact] | None:
    """`main pot 183, side pot 30` in mid-hand adds up to the pot so far."""
    sizes: list[int] = []
    while True:
        start = line.at
        line.mark(",/")
        pot = _take_which_pot(line)
        line.mark(":")
        figure = None if pot is None else take_figure(line)
        if figure is None:
            line.at = start
            return [PotSoFar(line.number, sum(sizes))] if len(sizes) > 1 else None
        sizes.append(line.chips(figure))


def take_loss(line: Line, who: str) -> list[Fact] | None:
    figure = take_figure(line)
    if figure is None:
        line.take(known.THE_POT)
        line.word("it", "both")
        take_hand_name(line)
        return [Loses(line.number, who)]
    if line.jot is None:
        return None
    return [Loses(line.number, who), About(line.number, who, net=-line.chips(figure))]


def take_result(line: Line) -> list[Fact] | None:
    """`Result: +110`, `up to 150k` and `won` are the teller's, and are checked."""
    if line.jot is None:
        return None
    labelled = line.take(known.RESULT)
    line.mark(":")
    start = line.at
    if not line.jot.has_bets:
        return [] if labelled else None
    if stack := _take_last_stack(line, HERO, is_marked=bool(line.take(known.LAST_STACK))):
        return stack
    line.at = start
    who = take_player(line) if line.peek().word not in ("up", "down", "+") else None
    if (net := _take_net(line)) is not None:
        return [About(line.number, who or HERO, net=net)]
    line.at = start
    # `wins` would be the last player's, but `win` and `won` are the teller's.
    has_no_subject = not line.subject or line.peek(-1).text in ".|"
    is_the_tellers = labelled or has_no_subject or line.peek().word in _ONLY_THE_TELLERS
    act = line.take(known.OWN_RESULTS) if is_the_tellers else None
    if act is Act.WIN:
        return take_win(line, HERO, act)
    if act is Act.LOSE:
        return take_loss(line, HERO)
    return [] if labelled else None


def _take_net(line: Line) -> int | None:
    line.mark(":")
    sign = line.peek().word
    is_signed = (line.mark("+-−") and not line.peek().gap) or line.word("up", "down")
    figure = take_figure(line) if is_signed else None
    if figure is None or not line.peek().is_mark:
        return None
    return line.chips(figure) if sign in ("+", "up") else -line.chips(figure)


def _take_last_stack(line: Line, who: str, is_marked: bool) -> list[Fact] | None:
    line.mark(":")
    figure = take_figure(line) if is_marked or line.peek().is_figure else None
    if figure is None or not (line.word("left") or is_marked):
        return None
    return [About(line.number, who, last_stack=figure)]


def take_winning_hand(line: Line) -> list[Fact] | None:
    """`two pair wins` names no player, so the cards must speak."""
    if line.jot is None or not line.jot.has_bets:
        return None
    follows_a_name = line.at > 0 and line.peek(-1).word in _ENDS_OF_NAMES
    if not (follows_a_name or take_hand_name(line)):
        return None
    if not line.take(known.IS_BEST) and line.peek(-1).word != "good":
        return None
    return [] if line.peek().is_mark and line.peek().text not in "$€£" else None


def take_comparison(line: Line) -> list[Fact] | None:
    """`my flush beats Qd8d`. If one of the two hands has an owner, the other is the other's."""
    if line.jot is None or not line.jot.has_bets:
        return None
    start = line.at
    first, first_cards = _take_owned_hand(line, HERO)
    act = line.take(known.COMPARES) if first else None
    if act is None:
        return None
    second, second_cards = _take_owned_hand(line, _OPPONENT if first == HERO else HERO)
    has_an_owner = any(token.word in ("my", "his", "her") for token in line.tokens[start : line.at])
    if not second or ((first, second) == (HERO, _OPPONENT) and not has_an_owner):
        return None
    facts = [*first_cards, *second_cards]
    if act != "against":
        facts.append(ev.Award(line.number, first if act == "wins" else second, None))
    return facts


def _take_owned_hand(line: Line, usual: str) -> tuple[str, list[Fact]]:
    start = line.at
    who = _OPPONENT if line.word("his", "her") else None
    if who is None and not comes_next(line, _take_any_hand):
        who = take_player(line)
    is_named, who = who is not None, who or usual
    has_a_name = take_hand_name(line)
    cards = take_hand(line, line.hole_cards())
    has_a_name = take_hand_name(line) or has_a_name
    if not (has_a_name or cards) and not (is_named and start > 0):
        return "", []
    return who, [ev.Dealt(line.number, who, cards)] if cards else []


def _take_any_hand(line: Line) -> bool:
    return take_hand_name(line) or bool(take_hand(line, line.hole_cards()))
