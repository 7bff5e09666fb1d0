"""What stands above a jotted hand: the game, the stakes, the stacks and the occasion."""

from collections.abc import Callable
from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.money import format_machine
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.heading import (
    take_game,
    take_limit,
    take_stakes,
    take_term,
)
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Jot, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_new_name
from handaudit.parsers.formats.dealer_log.grammar.tokens import words

_STRADDLE: Final = words("straddle(|d)")
_LISTS: Final = words("players, stacks, positions, seats, line up, reads")
_NUMBERED: Final = words("level, lvl, day, table, hand, event, flight", before_a_figure=True)
_SMALL_WORDS: Final = words("at, in, on, from, of, the, my, our, a, @, game, poker")
# The buy-in of `NL50` is a hundred big blinds. Sites differ on the small blind of those left out.
_SMALL_BLINDS: Final = {2: 1, 4: 2, 5: 2, 10: 5, 20: 10, 25: 10, 50: 25, 100: 50, 200: 100}
_SMALL_BLINDS.update({400: 200, 600: 300, 1000: 500, 2000: 1000})


def take_heading(line: Line) -> list[Fact] | None:
    jot, start = line.jot, line.at
    if jot is None:
        return None
    for part in _PARTS:
        facts = part(line, jot)
        if facts is not None:
            line.apply_heading()
            return facts
        line.at = start
    return None


def _stakes(line: Line, jot: Jot) -> list[Fact] | None:
    heading = jot.heading
    are_blinds = line.take(known.BLINDS)
    line.mark(":")
    is_a_game = line.peek().text == "2" and line.peek(1).text == "7"
    figures = take_stakes(line, with_dashes=not is_a_game and not jot.play_begun)
    if not figures or line.sees(known.POT) or (jot.play_begun and not are_blinds):
        return None
    line.take(known.BLINDS) if line.peek(1).is_mark else None
    if are_blinds and heading.structure == FIXED_LIMIT and heading.figures:
        heading.blinds = figures
    elif heading.figures and heading.figures[:2] != figures[:2]:
        raise UnreadLineError("The stakes are given twice, or after amounts in big blinds.")
    else:
        heading.figures = max(heading.figures, figures)
        heading.blinds = figures if are_blinds else heading.blinds
    return []


def _limit(line: Line, jot: Jot) -> list[Fact] | None:
    return [] if not jot.play_begun and take_limit(line, jot.heading) else None


def _buy_in_as_stakes(line: Line, jot: Jot) -> list[Fact] | None:
    """`NL50` and `50NL` are blinds of 0.25/0.50."""
    end = line.word_end(line.at)
    pair = line.tokens[line.at : end]
    sizes = [token.text for token in pair if token.text.isdecimal() and len(token.text) < 5]
    names = [token.word for token in pair if token.word in ("nl", "plo")]
    if len(pair) != 2 or not sizes or not names or line.peek(2).text == "/":
        return None
    size, heading = int(sizes[0]), jot.heading
    if names == ["plo"] and size < 10:
        return None
    if size in _SMALL_BLINDS and not heading.figures:
        heading.figures = (_SMALL_BLINDS[size], size)
    short_form = known.SHORT_FORMS.meanings["plo" if names == ["plo"] else "nlh"]
    heading.structure, heading.game = short_form[0], heading.game or short_form[1]
    line.at = end
    return []


def _game(line: Line, jot: Jot) -> list[Fact] | None:
    heading, start = jot.heading, line.at
    if line.take(known.BUYING):
        heading.variant = BUYING_THE_RIVER
    elif (rule := line.take(known.SHORT_DECK_RULES)) is not None:
        heading.game, heading.trips_beat_straight = "short-deck", rule == "trips"
    elif not jot.play_begun and (game := take_game(line)) is not None:
        heading.game = game.name
        if line.sees(known.VERBS):
            return None
    elif not take_term(line, heading) and not (line.take(known.TERMS) and not jot.play_begun):
        return None
    return [] if line.at > start else None


def _effective_stacks(line: Line, jot: Jot) -> list[Fact] | None:
    labelled = line.take(known.EFFECTIVE)
    line.mark(":=")
    line.word("are", "of", "is")
    line.take(known.ABOUT)
    figure = take_figure(line)
    if figure is None or line.peek().text == "/":
        return None
    if not (line.take(known.EFFECTIVE) or line.take(known.EACH) and labelled or labelled):
        return None
    line.take(known.EFFECTIVE)
    if jot.heading.effective not in (None, figure) or line.board_cards() and _has_bets(line):
        raise UnreadLineError("Give the stacks once, as they were when the hand began.")
    jot.heading.effective = figure
    return []


def _has_bets(line: Line) -> bool:
    return any(isinstance(event, ev.Action) for event in line.events)


def _table_size(line: Line, jot: Jot) -> list[Fact] | None:
    if jot.play_begun:
        return None
    players = 2 if line.take(known.HEADS_UP) else None
    if players is None and (count := take_count_of_seats(line)) is not None:
        players = count if line.take(known.TABLE_SIZE) and 1 < count < 12 else None
    if players is None:
        return None
    jot.heading.players = players
    return []


def take_count_of_seats(line: Line) -> int | None:
    token = line.peek()
    if token.text.isdecimal() and len(token.text) < 3:
        line.at += 1
        return int(token.text)
    return take_count(line)


def _straddle(line: Line, jot: Jot) -> list[Fact] | None:
    """`$6 BTN straddle` or `straddle to 10`. With no position, it is under the gun."""
    line.take(known.WITH)
    line.word("a")
    figure = take_figure(line)
    position = line.take(known.POSITIONS)
    if line.word("mississippi"):
        position = position or "BTN"
    if not line.take(_STRADDLE) or line.sees(known.VERBS) or _has_bets(line):
        return None
    if line.peek().word == "on" and line.peek(1).is_mark:
        line.at += 1
    start = line.at
    line.mark(":")
    if figure is None:
        line.word("to", "of", "for", "is")
        figure = take_figure(line)
    if figure is None or line.take(known.EFFECTIVE):
        figure, line.at = None if line.at > start and line.peek(-1).is_word else figure, start
    start = line.at
    if position is None and (line.take(known.SITTING) or line.mark("(")):
        line.skip_fillers()
        position = line.take(known.POSITIONS)
        line.at = start if position is None else line.at
    amount = None if figure is None else line.chips(figure)
    return [ev.Post(line.number, position or "UTG", ev.STRADDLE, amount)]


def _first_to_act(line: Line, jot: Jot) -> list[Fact] | None:
    if not line.take(known.FIRST_TO_ACT):
        return None
    line.skip_fillers()
    jot.heading.first_to_act = line.take(known.POSITIONS) or ""
    return [] if jot.heading.first_to_act in ("SB", "UTG") else None


def _bomb_pot(line: Line, jot: Jot) -> list[Fact] | None:
    """`$10 bomb pot`, or `bomb pot, 10 each, no blinds`."""
    figure = take_figure(line)
    if not line.take(known.BOMB_POT):
        return None
    if figure is None:
        line.mark(",:(-")
        line.word("of", "for", "ante")
        figure = take_figure(line)
    if figure is None:
        raise UnreadLineError("Say what each player put in, like `bomb pot 10`.")
    line.take(known.EACH) or line.word("ante")
    start = line.at
    line.mark(",")
    if not line.take(known.NO_BLINDS):
        line.at = start
    return [Keyword("bomb", f"pot {format_machine(line.chips(figure))}")]


def _numbered(line: Line, jot: Jot) -> list[Fact] | None:
    """`Level 12`, `Day 1B`, `Table 6` and `Hand 3`."""
    word = line.peek().word
    if jot.play_begun or not line.take(_NUMBERED):
        return None
    is_labelled = line.mark(":")
    line.mark("#")
    start, end = line.at, line.word_end(line.at)
    if not line.peek().is_figure or line.peek(end - start).text == "/":
        return [] if word in ("level", "lvl") else None
    number = line.typed(start, end)
    if word == "hand" and (not number.isdecimal() or (is_labelled and len(number) == 2)):
        return None
    line.at = end
    if (
        word == "hand"
        and line.peek(1).text == ":"
        and line.peek(2).is_figure
        and not line.peek(2).gap
    ):
        line.at += 3
        number = line.typed(start, line.at)
    if word in ("hand", "table"):
        return [Keyword(word, number)]
    jot.titles.append(f"{word} {number}")
    return []


def _list_of_players(line: Line, jot: Jot) -> list[Fact] | None:
    return [] if not jot.play_begun and line.take(_LISTS) and line.peek().is_mark else None


def take_title(line: Line) -> list[Fact] | None:
    """The occasion, as in `$600 Deepstack` or `Friday at Sam's`, which `replay` reads back.

    An unknown word may be the name of a game, so it needs a known one beside it.
    """
    jot, start = line.jot, line.at
    if jot is None or jot.play_begun or jot.people:
        return None
    is_an_occasion, has_a_figure = False, False
    while not line.at_the_end():
        at = line.at
        if line.take(known.OTHER_GAMES):
            jot.heading.unplayed = line.typed(start, line.at)
            return []
        if line.take(known.OCCASIONS):
            is_an_occasion = True
        elif _starts_a_term(line):
            break
        elif take_figure(line) is not None:
            has_a_figure = True
        elif not line.take(_SMALL_WORDS) and not _take_proper_name(line):
            line.at = at
            break
    if line.at == start or not (is_an_occasion or (_names_its_game(line) and not has_a_figure)):
        return None
    jot.titles.append(line.typed(start, line.at))
    return []


def _starts_a_term(line: Line) -> bool:
    start, trial = line.at, Jot("")
    found = any(
        _resets(line, start, part(line, trial))
        for part in (_limit, _stakes, _game, _effective_stacks)
    )
    return found or bool(
        line.sees(known.POSITIONS) or line.sees(known.PEOPLE) and not line.sees(_SMALL_WORDS)
    )


def _resets(line: Line, start: int, facts: list[Fact] | None) -> bool:
    line.at = start
    return facts is not None and not line.sees(known.TERMS)


def _take_proper_name(line: Line) -> bool:
    start = line.at
    if line.sees(known.PAIRS) and line.peek(1).word in known.OTHER_GAMES.meanings:
        line.at += 1
        return True
    name = take_new_name(line) if line.peek().text[:1].isupper() else None
    if name is None or line.sees(known.VERBS):
        return False
    line.at = line.word_end(start)
    return True


def _names_its_game(line: Line) -> bool:
    names = {*known.STRUCTURES.meanings, *known.SHORT_FORMS.meanings, "holdem", "hold'em", "omaha"}
    return any(token.word in names for token in line.tokens)


_PARTS: Final[tuple[Callable[[Line, Jot], list[Fact] | None], ...]] = (
    _buy_in_as_stakes,
    _limit,
    _stakes,
    _bomb_pot,
    _straddle,
    _first_to_act,
    _game,
    _effective_stacks,
    _table_size,
    _numbered,
    _list_of_players,
)
