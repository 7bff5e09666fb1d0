"""A line, statement by statement. Each word has a role in one, or the line is refused there."""

from collections.abc import Callable
from typing import Final
from unicodedata import category

from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import PLAY, WholeBoard
from handaudit.parsers import limits
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import (
    counts,
    keywords,
    listed_seats,
    newcomers,
    night,
    players,
    posts,
    results,
    streets,
    table_talk,
    tournament,
)
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.description import (
    take_more_of_the_topic,
    take_opponents_cards,
)
from handaudit.parsers.formats.dealer_log.grammar.jotted_heading import (
    take_heading,
    take_lone_stack,
    take_title,
)
from handaudit.parsers.formats.dealer_log.grammar.line import MOST_FILLERS, Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import (
    take_player,
    take_seated_name,
)
from handaudit.parsers.formats.dealer_log.grammar.tokens import Token, comes_next

Rule = Callable[[Line], list[Fact] | None]

_BREAKS: Final = ",;.:|/-=*<>)]_!\"'“”…•·◦▪‣→⇒➔➡\ufe0f?&+"
_OPENINGS: Final = (
    known.BETTING,
    known.EVERYONE,
    known.NO_FLUSH,
    known.EARLY,
    known.STREETS,
    known.FEES,
)


class UnknownWordError(UnreadLineError):
    """No statement takes the word at `at`, in the statement that starts at `start`."""

    def __init__(self, start: int, at: int) -> None:
        super().__init__("This is not understood.")
        self.start = start
        self.at = at


def skip_to_a_statement(line: Line) -> bool:
    """Pass over the marks that part statements. False at the end of the line."""
    while not line.at_the_end():
        token = line.peek()
        if _is_a_break(token) and not _starts_with_its_mark(line):
            line.at += 1
        elif token.word in ("and", "then") and not _is_somebodys_name(line):
            line.at += 1
        elif line.jot is not None and line.at > 0 and _is_between_two_players(line):
            line.at += 1
        elif line.at == 0 and _is_a_bullets_number(line):
            line.at += 2
        else:
            return True
    return False


def _is_a_break(token: Token) -> bool:
    """An emoji says nothing of the hand."""
    return token.is_mark and (token.text in _BREAKS or category(token.text) in ("So", "Sk", "Cf"))


def _is_somebodys_name(line: Line) -> bool:
    is_new = line.peek(1).text == ":" and comes_next(line, newcomers.take_first_buy_in)
    return is_new or comes_next(line, take_seated_name)


def _starts_with_its_mark(line: Line) -> bool:
    """`+1` is a position, `??` a card and `-40` a result, and a name may start with any mark."""
    token, following = line.peek(), line.peek(1)
    hand = line.table.last
    if token.text == "?" and hand is not None and hand.awaited_street is not None:
        return True
    if token.text in "+-" and following.gap == "" and line.jot is not None:
        is_a_bullet = token.text == "-" and not line.jot.play_begun
        return (following.is_figure or following.text in "$€£") and not is_a_bullet
    return _is_somebodys_name(line)


def _is_between_two_players(line: Line) -> bool:
    """As in `CO vs BB`, and `Dan AhKd v Rosa 9s9c`."""
    word, following = line.peek().word, line.peek(1).text
    is_a_name = following.istitle() and line.jot is not None and line.jot.repeats(following)
    return word in ("vs", "versus") or (word == "v" and is_a_name and line.act is known.Act.DEALT)


def _is_a_bullets_number(line: Line) -> bool:
    number, mark, first = line.peek(), line.peek(1), line.peek(2)
    is_text = first.is_word or (line.jot is not None and not line.at_the_end())
    is_numbered = number.text.isdecimal() and mark.text in (".", ")") and first.gap == " "
    return is_numbered and is_text and not _starts_with_a_long_name(line)


def _starts_with_a_long_name(line: Line) -> bool:
    """A player may be called `1. FC`, and another `1`."""
    start = line.at
    found = take_seated_name(line) is not None and line.at > start + 1
    line.at = start
    return found


def next_statement(line: Line) -> list[Fact]:
    """Take the statement that comes next, and give its facts."""
    start, turn_of = line.at, line.turn_of
    line.furthest = start
    _count(line)
    facts = _after_any_fillers(line)
    # The statement may bring a new name to the table.
    line.name_start = -1
    if line.turn_of is turn_of:
        line.turn_of = ""
    if line.jot is not None and any(isinstance(fact, PLAY) for fact in facts):
        line.jot.play_begun = True
        line.jot.has_bets = line.jot.has_bets or any(isinstance(fact, ev.Action) for fact in facts)
        if any(isinstance(fact, (ev.Board, WholeBoard)) for fact in facts):
            line.jot.topic = ""
    return facts


def _count(line: Line) -> None:
    line.statements += 1
    if line.jot is not None:
        line.jot.statements += 1
    if line.statements > limits.EVENTS:
        raise UnreadLineError(f"A line is over the limit of {limits.EVENTS:,} statements.")
    if line.jot is not None and line.jot.statements > limits.JOTTED:
        raise UnreadLineError(f"A jotted hand is over the limit of {limits.JOTTED} statements.")


def _after_any_fillers(line: Line) -> list[Fact]:
    """A filler or a bracket is passed over only where no statement starts with it."""
    start = line.at
    for _ in range(MOST_FILLERS):
        if (facts := _by_any_rule(line)) is not None:
            return facts
        if not (line.mark("([~") or line.take(known.FILLERS)):
            break
        if not skip_to_a_statement(line):
            if start > 0:
                return []
            line.at = line.furthest = start
            break
    raise UnknownWordError(start, max(line.at, min(line.furthest, len(line.tokens))))


def _by_any_rule(line: Line) -> list[Fact] | None:
    start, subject, act = line.at, line.subject, line.act
    for rule in _WITH_SEATS if line.jot is None else _JOTTED:
        facts = rule(line)
        if facts is not None and line.at > start and _is_over(line):
            return facts
        if line.at > line.furthest and (facts is not None or rule in _GO_FAR):
            line.back_to(start)
        line.at, line.subject, line.act = start, subject, act
    return None


def _is_over(line: Line) -> bool:
    """`call a taxi` is no call. What follows a statement must look like the start of another."""
    token = line.peek()
    if token.is_mark or token.word in ("and", "then") or line.jot is not None:
        return True
    start = line.at
    line.skip_fillers()
    line.take(known.BEFORE_A_VERB)
    found = line.peek().is_mark or line.sees_any(_OPENINGS) or comes_next(line, take_player)
    if not found:
        line.furthest = max(line.furthest, line.at)
    line.at = start
    return found


def _starts_a_statement(line: Line) -> bool:
    """Whether what follows a break in a keyword's value is a statement, and so no part of it."""
    start, furthest = line.at, line.furthest
    if line.take(known.KEYWORDS):
        found = not line.peek().is_mark or line.peek().text in ":#$€£"
    else:
        trial = Line(line.typed(start, min(len(line.tokens), start + 40)), 0, line.table, None)
        try:
            found = any(_reads(trial, rule) for rule in _AFTER_A_VALUE)
        except UnreadLineError:
            found = True
    line.at, line.furthest = start, furthest
    return found


def _reads(line: Line, rule: Rule) -> bool:
    line.at = 0
    return rule(line) is not None and _is_over(line)


def _take_keyword(line: Line) -> list[Fact] | None:
    return keywords.take_keyword(line, _starts_a_statement)


def _take_seated_player(line: Line) -> list[Fact] | None:
    """A name wins over our words, as in `Banker folds`. After a colon, nothing else is tried."""
    start, name = line.at, take_seated_name(line)
    if name is None:
        return None
    if line.peek().text != ":":
        return players.take_predicate(line, name) if line.sees(known.VERBS) else None
    after_the_colon = line.at + 1
    facts = players.take_predicate(line, name)
    if facts is None or not _is_over(line):
        raise UnknownWordError(start, max(line.at, line.furthest, after_the_colon))
    return facts


def _take_player_by_any_name(line: Line) -> list[Fact] | None:
    """`seat 2 Bo 100` lists a player, even where Bo's name would pass for an action."""
    start = line.at
    if line.take(known.KEYWORDS) in ("button", "button ante"):
        if line.at > start + 1 or (take_seated_name(line) is not None and line.peek().is_mark):
            return None
    line.at = start
    if line.word("seat") and line.whole_number() is not None:
        line.mark(":.,")
        if take_seated_name(line) is not None and not line.at_the_end():
            return None
    line.at = start
    return players.take_player_statement(line)


_OF_THE_TABLE: Final[tuple[Rule, ...]] = (
    table_talk.take_out_of_turn,
    streets.take_named_street,
    table_talk.take_ruling,
    results.take_side_pot_sizes,
    results.take_pot_to,
    streets.take_bracketed_pot,
    streets.take_pot,
    table_talk.take_fee,
    streets.take_board,
    table_talk.take_other_talk,
    table_talk.take_around,
    table_talk.take_count_of_players,
    keywords.take_remark,
)
_AFTER_A_VALUE: Final[tuple[Rule, ...]] = (
    players.take_player_statement,
    *_OF_THE_TABLE,
    keywords.take_section,
    players.take_nameless,
    newcomers.take_newcomer,
)
# The first rule that reads a statement has it.
_WITH_SEATS: Final[tuple[Rule, ...]] = (
    listed_seats.take_listed_seat,
    newcomers.take_first_buy_in,
    tournament.take_deal,
    tournament.take_arrival,
    night.take_night_of_a_player,
    counts.take_counts,
    _take_seated_player,
    night.take_night_statement,
    keywords.take_note,
    _take_player_by_any_name,
    *_OF_THE_TABLE,
    keywords.take_column_titles,
    keywords.take_section,
    table_talk.take_time_charge,
    posts.take_straddle,
    newcomers.take_newcomer,
    _take_keyword,
    players.take_nameless,
    streets.take_cards_alone,
)
_JOTTED: Final[tuple[Rule, ...]] = (
    keywords.take_note,
    keywords.take_column_titles,
    take_heading,
    *_OF_THE_TABLE,
    table_talk.take_passed_over,
    results.take_winning_hand,
    results.take_result,
    results.take_comparison,
    take_more_of_the_topic,
    take_opponents_cards,
    keywords.take_section,
    _take_keyword,
    streets.take_cards_alone,
    players.take_player_statement,
    players.take_nameless,
    take_title,
    take_lone_stack,
)
_GO_FAR: Final[set[Rule]] = {
    _take_player_by_any_name,
    players.take_player_statement,
    streets.take_named_street,
    table_talk.take_around,
}
"""Where one of these stops, the line has most likely gone wrong."""
