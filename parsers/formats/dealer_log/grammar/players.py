"""A statement about a player or several: who, and what they do."""

from typing import Final

from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import BY_PLACE, NEXT, PRONOUN, Around
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import moves, showdown
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import take_hand, take_hand_name
from handaudit.parsers.formats.dealer_log.grammar.gestures import take_gesture
from handaudit.parsers.formats.dealer_log.grammar.line import MOST_FILLERS, About, Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.people import (
    Description,
    is_position,
    is_surely_a_name,
    take_player,
)
from handaudit.parsers.formats.dealer_log.grammar.tokens import words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act
from handaudit.parsers.formats.dealer_log.grammar.wagers import take_bare_amount, take_wager

_HAS_THE_BUTTON: Final = words("(has|is on|is) the button")
_IN_A_GROUP: Final = words("both, all, each")
_NEWCOMER: Final = words("new player, newcomer, late joiner")
_ONE_PLAYERS: Final = (Act.BET, Act.OPEN, Act.RAISE, Act.MIN_RAISE, Act.POT, Act.CHECK_RAISE)
_GOES_ON: Final = (
    *(Act.SHOW, Act.MUCK, Act.WIN, Act.TAKE, Act.STEAL, Act.LOSE, Act.SAY, Act.PUSH, Act.TIP),
    *(Act.CASH_OUT, Act.REBUY, Act.TOP_UP, Act.SIT_OUT, Act.BUST),
)
"""With no name, these are by the player of the statement before, as in `Ann wins 30, tips 1`."""
_LONGEST_NAME: Final = 24


def take_player_statement(line: Line) -> list[Fact] | None:
    who = take_player(line)
    if who is None:
        return None
    after_the_name = line.at
    if line.peek().text in (",", "&", "/", "+") or line.peek().word == "and":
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
    elif line.take(_HAS_THE_BUTTON):
        return [Keyword("button", who)]
    before_the_verb = line.at
    line.mark(":")
    act = _take_verb(line)
    if act is not None and (facts := _take_object(line, who, act, description)) is not None:
        return _described(line, who, description, facts, act)
    line.back_to(before_the_verb)
    line.mark(":")
    facts = _without_a_verb(line, who, description) if act in (None, Act.COUNT) else None
    if facts is not None:
        return _described(line, who, description, facts, Act.OPEN)
    line.at = before_the_verb
    return _only_described(line, who, description) if act is None else None


def _take_verb(line: Line) -> Act | None:
    if line.peek().text == "," and line.peek(1).word == "who":
        line.at += 1
    for _ in range(MOST_FILLERS):
        start = line.at
        act = line.take(known.FORUM_KEYS) or line.take(known.VERBS)
        after_the_verb, line.at = line.at, start
        if not (line.take(known.FILLERS) or line.take(known.BEFORE_A_VERB)) or line.at < after_the_verb:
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
    before, line.subject = line.subject, who
    facts = _read(line, who, act, description)
    if facts is None:
        line.subject = before
    return facts


def _read(line: Line, who: str, act: Act, description: Description) -> list[Fact] | None:
    if act is Act.FOLD and line.peek(-1).word == "out" and _names_a_place(line):
        return moves.take_move(line, who, Act.FINISH)
    if act in known.BETTING.spellings:
        return take_wager(line, who, act, description)
    if act in (Act.SAY, Act.PULL, Act.PUSH):
        return take_gesture(line, who, act)
    if act in (Act.POST, Act.STRADDLE):
        return _take_post(line, who, act, description)
    if act is Act.TAKE and moves.sees_a_seat(line):
        return moves.take_move(line, who, Act.BUY_IN)
    if act is Act.RETURNED and line.peek().is_mark and line.peek().text not in "$€£":
        return moves.take_move(line, who, Act.SIT_IN)
    if act is Act.WIN and line.peek(-1).word == "gets" and line.peek(1).word == "walk":
        line.at += 2
        return [Around(line.number, ev.FOLD)]
    if act in known.BETWEEN_HANDS:
        return moves.take_move(line, who, act)
    return _take_cards_or_chips(line, who, act)


def _names_a_place(line: Line) -> bool:
    return line.peek().word == "in" or line.peek(1).word in ("st", "nd", "rd", "th")


def _take_cards_or_chips(line: Line, who: str, act: Act) -> list[Fact] | None:
    if act is Act.DEALT:
        return showdown.take_dealt(line, who)
    if act is Act.HAS:
        return _take_what_they_have(line, who)
    if act in (Act.SHOW, Act.MUCK):
        return showdown.take_shown(line, who, act)
    if act in (Act.WIN, Act.TAKE, Act.STEAL):
        return showdown.take_win(line, who, act)
    if act in (Act.DRAW, Act.DISCARD):
        return showdown.take_draw(line, who, act)
    if act is Act.STAND_PAT:
        return [ev.Draw(line.number, who, 0)]
    if act is Act.LOSE:
        return showdown.take_loss(line, who)
    if act is Act.PIP:
        street = line.take(known.STREETS)
        return [ev.Pip(line.number, who, street)] if street in ("turn", "river") else None
    figure = take_figure(line) if act is Act.RETURNED else None
    return None if figure is None else [ev.Refund(line.number, who, line.chips(figure))]


def _take_what_they_have(line: Line, who: str) -> list[Fact] | None:
    """`has 50` is a stack, and `has AK` is cards. At a showdown, so is `has 77`."""
    start, jot = line.at, line.jot
    line.take(known.ABOUT) if jot is not None else None
    figure = take_figure(line)
    is_a_count = line.peek().word in ("cards", "hole")
    line.at, end = start, line.at
    if figure is None or is_a_count or (jot is not None and jot.play_begun and line.board_cards()):
        return showdown.take_dealt(line, who)
    if jot is None:
        return moves.take_move(line, who, Act.COUNT)
    line.at = end
    line.take(known.CHIPS) or line.word("behind", "left") or line.take(known.EFFECTIVE)
    return [About(line.number, who, stack=figure, may_be_cards=line.at == end)]


def _take_post(line: Line, who: str, act: Act, description: Description) -> list[Fact] | None:
    kind = ev.STRADDLE if act is Act.STRADDLE else None
    line.word("the", "a", "an")
    figure = take_figure(line) if kind is None and not line.sees(known.POSTS) else None
    if figure is not None and figure.in_big_blinds and line.peek(-1).gap and line.jot:
        figure, kind = figure._replace(in_big_blinds=False), ev.BIG_BLIND
    kind = kind or line.take(known.POSTS)
    if act is Act.STRADDLE:
        description.take_position(after_a_verb=True)
    start = line.at
    line.word("of", "to", "for")
    figure = figure or take_figure(line)
    line.at = start if figure is None else line.at
    start = line.at
    line.mark(",")
    line.mark("(")
    all_in = bool(line.take(known.ALL_IN))
    line.at = line.at if all_in else start
    if act is Act.STRADDLE:
        description.take_position(after_a_verb=True)
    amount = None if figure is None else line.chips(figure)
    return [ev.Post(line.number, who, kind or _kind_of_post(line, amount), amount, all_in)]


def _kind_of_post(line: Line, amount: int | None) -> ev.PostKind:
    """A bare `posts` is a big blind, as a newcomer's is. A jotted hand has no newcomers."""
    settings = line.table.settings
    game = settings.played()
    if game is not None and not game.has_button:
        raise UnreadLineError("In stud, write `brings in` or `posts ante`.")
    is_first = not any(isinstance(event, ev.Post) for event in line.events)
    is_small = amount is not None and amount == settings.stakes.small_blind
    return ev.SMALL_BLIND if line.jot is not None and is_first and is_small else ev.BIG_BLIND


def _without_a_verb(line: Line, who: str, description: Description) -> list[Fact] | None:
    """`Ann sb 1` is a post, `Ann Ah Ad` her cards, and in a jotted hand `BTN 40` is a bet."""
    start = line.at
    if line.sees(known.POSTS) and (line.jot is None or line.sees(known.POSTS) is ev.ANTE):
        return _take_post(line, who, Act.POST, description)
    if line.jot is None:
        is_a_figure = line.peek().is_figure and line.word_end(start) == start + 1
        cards = () if is_a_figure else take_hand(line, line.hole_cards())
        if len(cards) > 1:
            take_hand_name(line)
            return [ev.Dealt(line.number, who, cards)]
        line.at = start
        return _take_seat_and_stack(line, who)
    if line.jot.play_begun:
        before, line.subject = line.subject, who
        if (facts := take_bare_amount(line, who, description)) is not None:
            return facts
        line.subject = before
    return None


def _take_seat_and_stack(line: Line, who: str) -> list[Fact] | None:
    """`Gus seat 9 buys in 200`, or `Gus seat 9, 200`."""
    start = line.at
    if moves.take_seat(line) is None:
        return None
    line.at = start
    return moves.take_move(line, who, Act.BUY_IN)


def _described(
    line: Line, who: str, description: Description, facts: list[Fact], act: Act
) -> list[Fact] | None:
    if not _is_named_surely(line, who, description):
        return None
    line.subject, line.act = who, act
    if line.jot is not None:
        line.jot.topic = who if act in (Act.HAS, Act.DEALT) else ""
    return [*description.facts, *facts]


def _is_named_surely(line: Line, who: str, description: Description) -> bool:
    is_tied = any(isinstance(fact, About) and fact.also_called for fact in description.facts)
    return not is_tied or is_position(who) or is_surely_a_name(line, who)


def _only_described(line: Line, who: str, description: Description) -> list[Fact] | None:
    """`Hero (BB) $300`, a name in a list of the players, or `Hero?` where the story stops."""
    jot = line.jot
    if jot is None or (who.startswith(BY_PLACE) and not description.facts):
        return None
    if line.peek().text == "?":
        return description.facts
    is_ours = who in known.PEOPLE.spellings or is_position(who) or who[-1].isdecimal()
    is_placed = any(isinstance(fact, About) and fact.also_called for fact in description.facts)
    has_cards = any(isinstance(fact, ev.Dealt) for fact in description.facts)
    if not (is_ours or has_cards or jot.repeats(who) or (is_placed and who.istitle())):
        return None
    if jot.play_begun and not description.facts:
        return None
    take_hand_name(line) if has_cards else None
    jot.topic, line.subject, line.act = who, who, Act.DEALT
    return [*description.facts, About(line.number, who)]


def _take_group(line: Line, first: str) -> list[Fact] | None:
    """`Ben, Cy and Dee fold`. Each does the same."""
    names, has_and = [first], False
    while len(names) < _LONGEST_NAME:
        start = line.at
        comma, joined = line.mark(","), line.word("and") or line.mark("&/+")
        other = take_player(line) if comma or joined else None
        if other is None:
            line.at = start
            break
        names.append(other)
        has_and = has_and or joined
    line.mark(":")
    line.take(_IN_A_GROUP)
    act = (
        _take_verb(line)
        if len(names) > 1 and set(names) != {"BTN", "SB"} or _is_spelt(line)
        else None
    )
    is_singular = line.peek(-1).word.endswith("s") and not has_and
    if act is None or len(names) < 2 or act in _ONE_PLAYERS or (is_singular and line.jot):
        return None
    line.subject, line.act = "", act
    if act is Act.SPLIT and [name.removeprefix(BY_PLACE) for name in names] == ["SB", "BB"]:
        if line.peek(-1).word.startswith("chop") and not line.board_cards():
            return None
    if act is Act.SPLIT:
        return showdown.take_split(line, names)
    facts: list[Fact] = []
    start = line.at
    for name in names:
        line.at = start
        description = Description(line, name)
        own = _read(line, name, act, description)
        if own is None or description.facts:
            return None
        facts += own
    line.take(known.EACH)
    return facts


def _is_spelt(line: Line) -> bool:
    """`BTN/SB` is one player, heads-up."""
    return line.peek(-2).text != "/"


def take_nameless(line: Line) -> list[Fact] | None:
    """An action with no name is by the player just spoken of, or else by whoever is due."""
    who = line.turn_of or (line.jot.topic if line.jot is not None else "")
    start = line.at
    if line.peek().word in ("xx", "xxx", "xxxx"):
        line.at += 1
        return [ev.Action(line.number, BY_PLACE + NEXT, ev.CHECK) for _ in line.peek(-1).word]
    act = _take_verb(line) if line.peek().word != "c" else line.take(known.VERBS)
    if act in _GOES_ON and line.subject and not _would_be_anothers(line, act):
        who = line.subject
    elif act is None and line.jot is not None and line.jot.play_begun:
        line.at, line.subject = start, ""
        return take_bare_amount(line, BY_PLACE + NEXT, Description(line, BY_PLACE + NEXT))
    elif act not in known.BETTING.spellings or line.peek(-1).word in ("out", "pass", "o"):
        if act not in (Act.DEALT, Act.HAS) or line.jot is None or not who:
            return None
    if act is None:
        return None
    if line.jot is None and act is Act.SHOVE and line.peek(-1).word.endswith("in"):
        # `all-in` alone may belong to the action before it.
        return None
    if line.peek(-1).word == "snap" and (line.jot is None or not line.peek().is_mark):
        return None
    who = who or BY_PLACE + NEXT
    description = Description(line, who)
    line.subject = "" if who == BY_PLACE + NEXT else who
    facts = _read(line, who, act, description)
    if facts is None:
        return None
    line.act = act
    if line.jot is not None:
        line.jot.topic = ""
    return [*description.facts, *facts]


def _would_be_anothers(line: Line, act: Act | None) -> bool:
    """In `Ann shows AA, mucks` it is hardly Ann who mucks."""
    return act in (Act.SHOW, Act.MUCK) and line.act in (Act.SHOW, Act.MUCK)


def take_newcomer(line: Line) -> list[Fact] | None:
    """At a table with seats, only a buy-in or a place in a tournament can bring a new name."""
    if line.jot is not None:
        return None
    line.take(_NEWCOMER)
    line.mark(":,")
    seat, start = moves.take_seat(line), line.at
    if line.mark(":,"):
        start = line.at
    for end in range(start + 1, min(len(line.tokens), start + _LONGEST_NAME)):
        if line.tokens[end - 1].text == ";":
            break
        line.at = end
        if not (line.peek().gap == " " or line.peek().text in ":,") or line.peek(-1).text in ":,":
            continue
        name = line.typed(start, end)
        name = line.table.names.get(name.casefold(), name)
        if (facts := _take_arrival(line, name, seat)) is not None:
            line.subject = name
            return facts
    return None


def _take_arrival(line: Line, name: str, seat: int | None) -> list[Fact] | None:
    start = line.at
    own_seat = moves.take_seat(line)
    line.mark(":,")
    act = line.take(known.VERBS)
    if act is Act.TAKE or act is Act.SIT_IN:
        act = Act.BUY_IN if moves.sees_a_seat(line) else None
    if own_seat is not None and act is None:
        line.at, act = start, Act.BUY_IN
    facts = moves.take_move(line, name, act) if act is not None and act in moves.JOINING else None
    seat = own_seat if seat is None else seat
    return None if facts is None else [moves.seated(fact, seat) for fact in facts]
