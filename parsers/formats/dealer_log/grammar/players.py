"""A statement about a player or several: who, and what they do."""

from typing import Final

from handaudit.engine.floor.places import named_in
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import BY_PLACE, HERO, NEXT, PRONOUN, Around, Loses
from handaudit.parsers import limits
from handaudit.parsers.formats.dealer_log.grammar import moves, showdown
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure, take_multiple
from handaudit.parsers.formats.dealer_log.grammar.cards import take_hand, take_hand_name
from handaudit.parsers.formats.dealer_log.grammar.description import Description
from handaudit.parsers.formats.dealer_log.grammar.gestures import take_gesture
from handaudit.parsers.formats.dealer_log.grammar.line import (
    MOST_FILLERS,
    About,
    Fact,
    Keyword,
    Line,
)
from handaudit.parsers.formats.dealer_log.grammar.people import (
    is_position,
    is_surely_a_name,
    take_player,
)
from handaudit.parsers.formats.dealer_log.grammar.posts import take_post
from handaudit.parsers.formats.dealer_log.grammar.results import take_split
from handaudit.parsers.formats.dealer_log.grammar.tokens import comes_next
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act
from handaudit.parsers.formats.dealer_log.grammar.wagers import take_bare_amount, take_wager

_ONE_PLAYERS: Final = (Act.BET, Act.OPEN, Act.RAISE, Act.MIN_RAISE, Act.POT, Act.CHECK_RAISE)
_GOES_ON: Final = (
    *(Act.SHOW, Act.MUCK, Act.WIN, Act.TAKE, Act.STEAL, Act.LOSE, Act.SAY, Act.PUSH, Act.TIP),
    *(Act.CASH_OUT, Act.REBUY, Act.TOP_UP, Act.SIT_OUT, Act.BUST),
)
"""With no name, these are by the player of the statement before, as in `Ann wins 30, tips 1`."""
_OPENING: Final = (Act.OPEN, Act.LIMP, Act.RAISE, Act.MIN_RAISE, Act.SHOVE)
_NEED_A_NAME: Final = ("out", "o", "go", "goes")
_WHOEVER_IS_DUE: Final = BY_PLACE + NEXT


def take_player_statement(line: Line) -> list[Fact] | None:
    start = line.at
    if line.take(known.DEALT_TO) and (holder := take_player(line)) is not None:
        line.mark(":")
        return showdown.take_dealt(line, holder)
    line.at = start
    if line.take(known.EVERYONE) == "blinds":
        return _take_group(line, *_the_blinds(line))
    line.at = start
    who = take_player(line)
    if who is None:
        return None
    after_the_name = line.at
    if line.peek().word in (",", "&", "/", "+", "and") or (
        is_position(who) and line.sees(known.POSITIONS)
    ):
        if (facts := _take_group(line, who)) is not None:
            return facts
        line.at = after_the_name
    if who == BY_PLACE + PRONOUN and line.turn_of:
        who = line.turn_of
    return take_predicate(line, who)


def take_predicate(line: Line, who: str) -> list[Fact] | None:
    """All that follows a player's name."""
    description = Description(line, who)
    if line.jot is not None:
        description.take_before_the_verb()
        if description.is_placed and not is_position(who) and not is_surely_a_name(line, who):
            return None
    elif line.take(known.HAS_THE_BUTTON):
        return [Keyword("button", who)]
    before_the_verb = line.at
    line.mark(":")
    line.subject = who
    act = _take_verb(line)
    facts = None if act is None else _take_object(line, who, act, description)
    if facts is None and act in (None, Act.COUNT):
        line.back_to(before_the_verb)
        line.mark(":")
        facts = _without_a_verb(line, who, description)
    if facts is None:
        line.back_to(before_the_verb)
        return _only_described(line, who, description) if act in (None, Act.SPLIT) else None
    line.act = act or Act.OPEN
    if line.jot is not None:
        line.jot.topic = who if act in (Act.HAS, Act.DEALT) else ""
    return [*description.facts, *facts]


def _take_verb(line: Line) -> Act | None:
    if line.peek().text == "," and line.peek(1).word == "who":
        line.at += 1
    for _ in range(MOST_FILLERS):
        start = line.at
        act = line.take(known.FORUM_KEYS) or line.take(known.VERBS)
        after_the_verb, line.at = line.at, start
        is_a_filler = line.take(known.FILLERS) or line.take(known.BEFORE_A_VERB)
        if not is_a_filler or line.at < after_the_verb:
            line.at = after_the_verb
            return act
        line.mark(",")
        line.word("and", "then")
        if act is not None and not line.sees(known.VERBS):
            # `snap` is a call, unless another verb follows it.
            line.at = after_the_verb
            return act
    return None


def _take_object(line: Line, who: str, act: Act, description: Description) -> list[Fact] | None:
    """What follows the verb. A few verbs have a second meaning, which the next word shows."""
    if line.jot is not None and _is_knocked_out(line, act):
        moves.take_place(line, Act.FINISH)
        return [Loses(line.number, who)]
    if act is Act.FOLD and line.peek(-1).word == "out" and moves.sees_a_place(line):
        return moves.take_move(line, who, Act.FINISH)
    if act is Act.FOLD and line.peek(-1).word == "out" and _is_cashing_out(line):
        return moves.take_move(line, who, Act.CASH_OUT)
    return _take_usual_object(line, who, act, description)


def _is_cashing_out(line: Line) -> bool:
    """`Ann out 250`. In a tournament, the figure may be a place."""
    is_cash = line.jot is None and line.table.settings.tournament is None
    return is_cash and comes_next(line, take_figure)


def _is_knocked_out(line: Line, act: Act) -> bool:
    is_out = line.peek(-1).word == "out" and line.board_cards() == 5 and not _has_river_bets(line)
    return is_out or act is Act.BUST or line.peek(-1).word == "eliminated"


def _has_river_bets(line: Line) -> bool:
    return isinstance(line.last_play(), ev.Action)


def _take_usual_object(
    line: Line, who: str, act: Act, description: Description
) -> list[Fact] | None:
    if act in known.BETTING.spellings:
        return take_wager(line, who, act, description)
    if act in (Act.SAY, Act.PULL, Act.PUSH):
        return take_gesture(line, who, act)
    if act in (Act.POST, Act.STRADDLE):
        return take_post(line, who, act, description)
    if act is Act.TAKE and moves.sees_a_seat(line):
        return moves.take_move(line, who, Act.BUY_IN)
    if act is Act.RETURNED and line.peek().is_mark and line.peek().text not in "$€£":
        return moves.take_move(line, who, Act.SIT_IN)
    if act is Act.HAS and line.jot is not None and comes_next(line, _take_the_pots_name):
        return showdown.take_cards_or_chips(line, who, Act.WIN)
    if act is Act.WALK:
        return [Around(line.number, ev.FOLD)]
    if act in known.BETWEEN_HANDS:
        is_a_tip = act in (Act.TIP, Act.FLUFF)
        return moves.take_move(line, who, act) if line.jot is None or is_a_tip else None
    if act in (Act.HAS, Act.DEALT):
        return _take_what_they_have(line, who, act, description)
    return showdown.take_cards_or_chips(line, who, act)


def _take_the_pots_name(line: Line) -> bool:
    line.word("the")
    return line.take(known.WHICH_POT) is not None


def _take_what_they_have(
    line: Line, who: str, act: Act, description: Description
) -> list[Fact] | None:
    """`has 50` is a stack, and `has AK` is cards. After the flop, so is `has 77`."""
    start, jot = line.at, line.jot
    if not line.take(known.ABOUT) and line.word("only", "just"):
        start = line.at
    if jot is not None and jot.has_bets and line.peek(-1).word in ("hold", "holds", "held"):
        if line.word("up") or (line.peek().is_mark and line.peek().text not in ":[("):
            return [ev.Award(line.number, who, None)]
    figure = take_figure(line) if act is Act.HAS else None
    is_a_stack = figure is not None and line.peek().word not in ("cards", "hole")
    if is_a_stack and jot is None:
        line.at = start
        return moves.take_move(line, who, Act.COUNT)
    facts: list[Fact] | None
    is_too_long = figure is not None and (len(figure.text) > 2 or "0" in figure.text)
    if is_a_stack and (not line.board_cards() or (is_too_long and not line.is_after_the_flop())):
        is_marked = line.take(known.CHIPS) or line.take(known.OF_A_STACK)
        facts = [About(line.number, who, stack=figure, may_be_cards=not is_marked)]
    else:
        line.at = start
        facts = showdown.take_dealt(line, who)
    if facts is not None and jot is not None and not line.board_cards():
        while description.take_position(after_a_verb=True) or description.take_cards():
            pass
    return facts


def _without_a_verb(line: Line, who: str, description: Description) -> list[Fact] | None:
    """`Ann sb 1` is a post, `Ann Ah Ad` her cards, and in a jotted hand `BTN 40` is a bet."""
    start, post = line.at, line.meaning_ahead(known.POSTS)
    if post is not None and (line.jot is None or post is ev.ANTE):
        return take_post(line, who, Act.POST, description)
    if line.jot is not None and line.jot.has_bets and line.sees(known.WHICH_POT):
        return showdown.take_cards_or_chips(line, who, Act.WIN)
    if line.jot is not None:
        is_a_bet = line.jot.play_begun or comes_next(line, take_multiple)
        return take_bare_amount(line, who, description) if is_a_bet else None
    if moves.sees_a_seat(line):
        return moves.take_move(line, who, Act.BUY_IN)
    is_a_figure = line.peek().is_figure and line.word_end(start) == start + 1
    cards = () if is_a_figure else take_hand(line, line.hole_cards())
    if len(cards) < 2:
        line.at = start
        return None
    take_hand_name(line)
    return [ev.Dealt(line.number, who, cards)]


def _only_described(line: Line, who: str, description: Description) -> list[Fact] | None:
    """`Hero (BB) $300`, a name in a list of the players, or `Hero?` where the story stops."""
    jot = line.jot
    if jot is not None and description.names_a_hand:
        line.act = Act.DEALT
        return description.facts
    if jot is None or (who.startswith(BY_PLACE) and not description.facts):
        return None
    if line.peek().text == "?" and jot.play_begun:
        return description.facts
    is_ours = who in known.PEOPLE.spellings or is_position(who) or who[-1].isdecimal()
    is_a_player = is_ours or jot.repeats(who) or description.is_placed or description.has_cards
    if not is_a_player or (jot.play_begun and not description.facts):
        return None
    goes_on = line.sees(known.BEFORE_A_VERB) or line.peek().word in ("vs", "versus")
    if not description.facts and line.peek().is_word and not goes_on:
        # This is the start of a sentence, and no list.
        return None
    if description.has_cards:
        take_hand_name(line)
    jot.topic, line.act = who, Act.DEALT
    return [*description.facts, About(line.number, who)]


def _the_blinds(line: Line) -> list[str]:
    return [blind if line.jot else BY_PLACE + blind for blind in ("SB", "BB")]


def _take_group(line: Line, *first: str) -> list[Fact] | None:
    """`Ben, Cy and Dee fold`. Each does the same."""
    start = line.at
    names, is_joined = _take_names(line, list(first))
    if line.at == start:
        return None
    line.mark(":")
    line.word("both", "all", "each")
    act = _take_verb(line)
    if act is None or len(names) < 2 or act in _ONE_PLAYERS:
        return None
    if line.jot is not None and not is_joined and line.peek(-1).word.endswith("s"):
        return None
    line.subject, line.act = "", act
    if act is Act.SPLIT:
        are_the_blinds = [name.removeprefix(BY_PLACE) for name in names] == ["SB", "BB"]
        is_a_chop = are_the_blinds and "chop" in line.peek(-1).word and not line.board_cards()
        return None if is_a_chop else take_split(line, names)
    facts: list[Fact] = []
    start = line.at
    for name in names:
        line.at = start
        description = Description(line, name)
        own = _take_object(line, name, act, description)
        if own is None or description.facts:
            return None
        facts += own
    line.take(known.EACH)
    return facts


def _take_names(line: Line, names: list[str]) -> tuple[list[str], bool]:
    """And whether more than commas join them. `BTN/SB` is one player, heads-up."""
    is_joined = False
    while len(names) < limits.SEATS:
        start, is_a_slash = line.at, line.peek().text == "/"
        comma, joined = line.mark(","), line.word("and") or line.mark("&/+")
        if joined and line.meaning_ahead(known.EVERYONE) == "blinds":
            line.take(known.EVERYONE)
            return [*names, *_the_blinds(line)], True
        is_listed = is_position(names[-1]) and line.sees(known.POSITIONS)
        other = _take_next_name(line, names[-1]) if comma or joined or is_listed else None
        if other is None or (is_a_slash and {*names, other} == {"BTN", "SB"}):
            line.at = start
            break
        names.append(other)
        is_joined = is_joined or joined
    return names, is_joined


def _take_next_name(line: Line, last: str) -> str | None:
    """In `seats 2, 3 and 4`, the word is given once."""
    is_a_list = last.startswith("Seat ") and any(t.word == "seats" for t in line.tokens[: line.at])
    if is_a_list and (number := line.whole_number()) is not None:
        return f"Seat {number}"
    return take_player(line)


def take_nameless(line: Line) -> list[Fact] | None:
    """An action with no name is by the player just spoken of, or else by whoever is due."""
    start, jot = line.at, line.jot
    if checks := _take_checks(line):
        return [ev.Action(line.number, _WHOEVER_IS_DUE, ev.CHECK) for _ in range(checks)]
    # With no name, `c/c` is two calls.
    act = line.take(known.VERBS) if line.peek().word == "c" else _take_verb(line)
    who = _whose(line, act)
    if who is None:
        return None
    if act is Act.FOLD and who == _WHOEVER_IS_DUE and jot is not None and not line.board_cards():
        # Nothing says how many are at the table, so the folds run up to whoever acts next.
        last = line.last_play()
        is_told = isinstance(last, Around) and last.verb is ev.FOLD and not last.until
        return [] if is_told else [Around(line.number, ev.FOLD)]
    description = Description(line, who)
    line.subject = "" if who == _WHOEVER_IS_DUE else who
    if act is None:
        line.at = start
        facts = take_bare_amount(line, who, description)
    else:
        facts = _take_object(line, who, act, description)
    if facts is None:
        return None
    line.act = act
    if jot is not None:
        jot.topic = ""
    return [*description.facts, *facts]


def _take_checks(line: Line) -> int:
    """`xxx` is three, and the `k` of `k/b/c` is one."""
    is_a_key = line.peek().text == "k" and "/" in (line.peek(-1).text, line.peek(1).text)
    if line.word("xx", "xxx", "xxxx") or (line.jot is not None and is_a_key and line.word("k")):
        return len(line.peek(-1).word)
    return 0


def _whose(line: Line, act: Act | None) -> str | None:
    jot, verb = line.jot, line.peek(-1).word
    just_named = line.turn_of or ("" if jot is None else jot.topic)
    if act is None:
        return (just_named or _WHOEVER_IS_DUE) if jot is not None and jot.play_begun else None
    if act in _GOES_ON:
        # In `Ann shows AA, mucks` it is hardly Ann who mucks.
        is_anothers = act in (Act.SHOW, Act.MUCK) and line.act in (Act.SHOW, Act.MUCK)
        has_given_up = line.act in (Act.MUCK, Act.FOLD) and act in (Act.WIN, Act.TAKE, Act.STEAL)
        return None if is_anothers or (has_given_up and jot is not None) else line.subject or None
    if act in (Act.DEALT, Act.HAS):
        return just_named if just_named and jot is not None else None
    if act not in known.BETTING.spellings or (verb in _NEED_A_NAME and not line.turn_of):
        return None
    if jot is None and (verb in ("snap", "pass") or (act is Act.SHOVE and verb.endswith("in"))):
        # `all-in` alone may belong to the action before it.
        return None
    if verb == "snap" and not line.peek().is_mark:
        return None
    if act is Act.FOLD and not line.turn_of and not line.subject:
        # A hand is not told for the fold of the player who was described on the line above.
        return _WHOEVER_IS_DUE
    if jot is not None and not jot.play_begun and act in _OPENING:
        # Those who note their own hands leave out the `I`.
        return just_named or HERO
    if act in (Act.RAISE, Act.SHOVE) and not line.board_cards() and _hero_is_yet_to_act(line):
        return just_named or HERO
    return just_named or _WHOEVER_IS_DUE


def _hero_is_yet_to_act(line: Line) -> bool:
    """Their cards are given, and nothing that they or their position did."""
    jot = line.jot
    own = [event for event in line.events if named_in(event) == HERO]
    if jot is None or len(own) != 1 or not isinstance(own[0], ev.Dealt):
        return False
    labels = {about.also_called for about in jot.people if about.who == HERO} | {_WHOEVER_IS_DUE}
    return not any(isinstance(e, ev.Action) and e.player in labels for e in line.events)
