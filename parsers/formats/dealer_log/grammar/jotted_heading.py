"""What stands above a jotted hand: the game, the stakes, the stacks and the occasion."""

# Not compiled: few hands need it.

from collections.abc import Callable
from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.money import format_machine
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.heading import (
    take_game,
    take_limit,
    take_stakes,
    take_term,
)
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Jot, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_new_name, take_player
from handaudit.parsers.formats.dealer_log.grammar.tokens import Lexicon, words

_LONGEST_TITLE: Final = 20
_EVERYONE_HAS: Final = words("all, (all|both|everyone) (have|has|with)")
_LEAST_STACK: Final = 20
"""In big blinds. A smaller figure that stands alone is not taken for a stack."""
_PLAYERS: Final = words("players(| at table), table size")
_DATE_OR_TIME: Final = lazy_pattern(r"(?i)\d\d?:\d\d(?:[ap]m)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/20\d\d")
_OF_THE_STAKES: Final = {*known.STRUCTURES.meanings, *known.SHORT_FORMS.meanings, "holdem", "/"}
_PLAYING: Final = words("playing, played (at|with)")
_STRADDLE: Final = words("(|double |re )straddle(|d)")
_LISTS: Final = Lexicon(
    {"everyone": "seats, line up, order, playing, seating, dealt in, at the table"}
    | {"some": "players, stacks, positions, reads, villains"}
)
_NUMBERED: Final = words(
    "level, lvl, l, day, table, tbl, hand, event, flight, bullet, vlog, clip", before_a_figure=True
)
_SMALL_WORDS: Final = words("at, in, on, from, of, the, my, our, a, @, game, poker, vs")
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
    line.take(_PLAYING)
    are_blinds = line.take(known.BLINDS)
    line.mark(":|")
    is_a_game = line.peek().text == "2" and line.peek(1).text == "7"
    figures = take_stakes(line, not is_a_game and not jot.play_begun, with_and=bool(are_blinds))
    if not figures or line.sees(known.POT) or (jot.play_begun and not are_blinds):
        return None
    if len(figures) > 2 and figures[2] <= figures[1] and line.sees(known.ANTES):
        if line.peek(1).is_mark or line.peek(2).is_mark:
            heading.ante, heading.ante_from = Figure(figures[2], ""), line.take(known.ANTES) or ""
    if line.peek(1).is_mark or line.peek(1).word in ("with", "and"):
        are_blinds = line.take(known.BLINDS) or are_blinds
    if are_blinds and heading.figures[:1] == figures[1:2] and heading.figures != figures:
        # Only in fixed-limit is the lower of the stakes the big blind.
        heading.structure, heading.blinds = heading.structure or FIXED_LIMIT, figures
    elif heading.blinds[1:2] == figures[:1] and heading.figures != figures:
        heading.structure, heading.figures = heading.structure or FIXED_LIMIT, figures
    elif heading.figures and heading.figures[:2] != figures[:2]:
        raise UnreadLineError("The stakes are given twice, or after amounts in big blinds.")
    else:
        heading.figures = max(heading.figures, figures)
        heading.blinds = figures if are_blinds else heading.blinds
    return []


def _limit(line: Line, jot: Jot) -> list[Fact] | None:
    if line.take(known.WITH):
        line.word("a")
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
        if line.sees(known.VERBS) and not line.sees_any((known.OCCASIONS, known.STRUCTURES)):
            return None
    elif heading.game.endswith("hi-lo") and line.take(known.HI_LO):
        pass
    elif not take_term(line, heading) and not (line.take(known.TERMS) and not jot.play_begun):
        return None
    return [] if line.at > start else None


def _effective_stacks(line: Line, jot: Jot) -> list[Fact] | None:
    if jot.has_bets and line.sees(known.LAST_STACK):
        return None
    labelled = line.take(known.EFFECTIVE) or (not jot.play_begun and line.take(_EVERYONE_HAS))
    line.mark(":=")
    line.word("are", "of", "is")
    line.take(known.ABOUT)
    figure = take_figure(line)
    if figure is None or line.peek().text == "/":
        return None
    line.word("ish")
    labelled = labelled or (not line.peek().gap and line.word("e"))
    labelled = (line.take(known.EACH) and not jot.play_begun) or labelled
    if not line.take(known.EFFECTIVE) and not labelled:
        return None
    if line.word("vs") and take_player(line) is None:
        return None
    if jot.heading.effective not in (None, figure) or (line.board_cards() and jot.has_bets):
        raise UnreadLineError("Give the stacks once, as they were when the hand began.")
    jot.heading.effective = figure
    return []


def _table_size(line: Line, jot: Jot) -> list[Fact] | None:
    if jot.play_begun:
        return None
    labelled = line.take(_PLAYERS) and line.mark(":")
    players = 2 if line.take(known.HEADS_UP) else None
    if players is None and line.peek().text.isdecimal() and len(line.peek().text) < 3:
        players, line.at = int(line.peek().text), line.at + 1
        players = players if line.take(known.TABLE_SIZE) or labelled else None
    elif players is None and (count := take_count(line)) is not None:
        players = count if line.take(known.TABLE_SIZE) else None
    if players is None or not 1 < players < 12:
        return None
    jot.heading.players = players
    return []


def _straddle(line: Line, jot: Jot) -> list[Fact] | None:
    """`$6 BTN straddle` or `straddle to 10`. With no position, it is under the gun."""
    line.take(known.WITH)
    line.word("a", "the")
    figure = take_figure(line)
    position = "BTN" if line.word("mississippi") else line.take(known.POSITIONS)
    is_the_second = line.peek().word in ("double", "re")
    if not line.take(_STRADDLE) or jot.has_bets:
        return None
    if line.sees(known.VERBS) and not line.sees(known.SITTING):
        return None
    position = position or _take_straddlers_seat(line)
    figure = figure or _take_straddles_size(line)
    position = position or _take_straddlers_seat(line)
    if line.peek(1).is_mark:
        line.word("on")
    amount = None if figure is None else line.chips(figure)
    position = position or ("UTG+1" if is_the_second else "UTG")
    return [ev.Post(line.number, position, ev.STRADDLE, amount)]


def _take_straddlers_seat(line: Line) -> str | None:
    start = line.at
    is_marked = line.take(known.SITTING) or line.mark("(:")
    line.word("the")
    position = line.take(known.POSITIONS)
    if position is None or (not is_marked and line.sees(known.VERBS)):
        line.at = start
        return None
    return position


def _take_straddles_size(line: Line) -> Figure | None:
    start = line.at
    line.mark(":(")
    line.word("to", "of", "for", "is")
    figure = take_figure(line)
    if figure is None or line.sees(known.EFFECTIVE):
        line.at = start
        return None
    return figure


def _first_to_act(line: Line, jot: Jot) -> list[Fact] | None:
    is_marked = line.take(known.FIRST_TO_ACT)
    line.word("the")
    position = line.take(known.POSITIONS) or ("SB" if line.word("blinds") else "")
    if position not in ("SB", "UTG") or not (is_marked or line.take(known.ACTS_FIRST)):
        return None
    jot.heading.first_to_act = position
    return []


def _raise_cap(line: Line, jot: Jot) -> list[Fact] | None:
    bets = line.whole_number()
    if bets is None or not 1 < bets < 10 or not line.take(known.BETS_A_ROUND):
        return None
    jot.heading.raise_cap = bets - 1
    return []


def _bomb_pot(line: Line, jot: Jot) -> list[Fact] | None:
    """`$10 bomb pot`, or `bomb pot, 10 each, no blinds`."""
    if jot.is_a_bomb_pot and line.sees(known.NO_BLINDS):
        line.take(known.NO_BLINDS)
        return []
    figure = take_figure(line)
    if not line.take(known.BOMB_POT):
        return None
    if figure is None:
        line.mark(",.:(-")
        line.word("of", "for", "ante")
        figure = take_figure(line)
    if figure is None:
        raise UnreadLineError("Say what each player put in, like `bomb pot 10`.")
    line.take(known.EACH)
    line.word("ante")
    jot.is_a_bomb_pot = True
    return [Keyword("bomb", f"pot {format_machine(line.chips(figure))}")]


def _units(line: Line, jot: Jot) -> list[Fact] | None:
    """After `all amounts in bb`, a hand needs no stakes."""
    if jot.heading.figures or not line.take(known.IN_BIG_BLINDS):
        return None
    jot.heading.count_in_big_blinds()
    return []


def _blinds_seats(line: Line, jot: Jot) -> list[Fact] | None:
    """`blinds #2 and #3`."""
    if jot.play_begun or not line.take(known.BLINDS):
        return None
    line.mark(":")
    small = take_player(line)
    big = take_player(line) if line.word("and") or line.mark("/&") else None
    if small is None or big is None or line.sees(known.VERBS):
        return None
    return [About(line.number, small, "SB"), About(line.number, big, "BB")]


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
    has_a_colon = line.peek(1).text == ":" and line.peek(2).is_figure and not line.peek(2).gap
    if word == "hand" and has_a_colon:
        line.at += 3
        number = line.typed(start, line.at)
    if word in ("hand", "table"):
        return [Keyword(word, number)]
    jot.titles.append(f"{word} {number}")
    return []


def _date_or_time(line: Line, jot: Jot) -> list[Fact] | None:
    start = end = line.at
    while end == start or (end < len(line.tokens) and line.tokens[end].gap != " "):
        end += 1
    text = line.typed(start, end).rstrip(",.)]")
    if jot.play_begun or not _DATE_OR_TIME.fullmatch(text):
        return None
    line.at = end
    line.word("am", "pm")
    jot.titles.append(text)
    return []


def _list_of_players(line: Line, jot: Jot) -> list[Fact] | None:
    listed = line.take(_LISTS)
    if listed is None or jot.play_begun or not (line.peek().is_mark or line.sees(known.NUMBERED)):
        return None
    jot.lists_the_table = jot.lists_the_table or listed == "everyone"
    return []


def take_title(line: Line) -> list[Fact] | None:
    """The occasion, as in `$600 Deepstack` or `Friday at Sam's`, which `replay` reads back.

    An unknown word may be the name of a game, so it needs a known one beside it.
    """
    jot, start = line.jot, line.at
    if jot is None or jot.play_begun or (jot.people and not line.sees(known.OCCASIONS)):
        return None
    is_an_occasion, has_a_figure = False, False
    while not line.at_the_end() and line.at < start + _LONGEST_TITLE:
        at = line.at
        if line.take(known.PAIRS) and not line.sees(known.OTHER_GAMES):
            line.at = at
        if line.take(known.OTHER_GAMES):
            jot.heading.unplayed = line.typed(start, line.at)
            return []
        if line.take(known.OCCASIONS):
            is_an_occasion = True
        elif _starts_a_term(line):
            break
        elif take_figure(line) is not None or (line.mark("#") and line.whole_number()):
            has_a_figure = True
        elif not line.take(_SMALL_WORDS) and not _take_proper_name(line, jot):
            line.at = at
            break
    is_beside_the_stakes = any(token.word in _OF_THE_STAKES for token in line.tokens)
    has_a_name = any(token.text[0].isupper() for token in line.tokens[start : line.at])
    is_a_place = is_beside_the_stakes and has_a_name and not has_a_figure
    if not is_an_occasion and not is_a_place:
        return None
    jot.titles.append(line.typed(start, line.at))
    return []


def _starts_a_term(line: Line) -> bool:
    if line.sees(_SMALL_WORDS):
        return False
    start, trial = line.at, Jot("")
    for part in (_limit, _stakes, _game, _effective_stacks, _straddle, _bomb_pot, _table_size):
        found, line.at = part(line, trial) is not None, start
        if found:
            return True
    return line.sees(known.POSITIONS) or line.sees(known.PEOPLE)


def _take_proper_name(line: Line, jot: Jot) -> bool:
    """A name that comes again is a player's."""
    start = line.at
    name = take_new_name(line) if line.peek().text[:1].isupper() else None
    if name is None or line.sees(known.VERBS):
        return False
    if jot.repeats(name) and "'" not in line.peek(-1).word:
        return False
    line.at = line.word_end(start)
    return True


def take_lone_stack(line: Line) -> list[Fact] | None:
    """In `1/3 $350`, the last figure is the effective stack."""
    jot = line.jot
    if jot is None or jot.play_begun or jot.people or jot.heading.effective is not None:
        return None
    line.take(known.ABOUT)
    figure = take_figure(line)
    if figure is None or (line.peek().is_word and not line.sees(known.POSITIONS)):
        return None
    big_blind = line.table.settings.big_blind()
    if not figure.in_big_blinds and not (big_blind and figure.amount >= _LEAST_STACK * big_blind):
        return None
    jot.heading.effective = figure
    return []


_PARTS: Final[tuple[Callable[[Line, Jot], list[Fact] | None], ...]] = (
    _date_or_time,
    _buy_in_as_stakes,
    _limit,
    _stakes,
    _units,
    _blinds_seats,
    _bomb_pot,
    _straddle,
    _first_to_act,
    _raise_cap,
    _game,
    _effective_stacks,
    _table_size,
    _numbered,
    _list_of_players,
)
