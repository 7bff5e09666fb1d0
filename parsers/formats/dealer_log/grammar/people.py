"""Who a statement is about: a name, a position, a seat or a pronoun."""

from typing import Final

from handaudit.engine.core.wording import nearest
from handaudit.engine.floor.places import named_in
from handaudit.engine.record.events import CALL, FOLD, Action
from handaudit.engine.record.spoken import BY_PLACE, STRADDLER, Shorthand, Slang
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.cards import is_cards
from handaudit.parsers.formats.dealer_log.grammar.line import Jot, Line

_MOST_TOKENS: Final = 24
_MOST_WORDS: Final = 3
_APOSTROPHES: Final = "'’‘ʼ`"
_AFTER_A_NAME: Final = ",;:.!?()[]|/*=→>"
_USUAL_WORDS: Final = ("folds", "checks", "calls", "raises", "shows", "mucks", "limps", "shoves")
_NO_NAMES: Final = (
    known.NOT_NAMES,
    known.FILLERS,
    known.STREETS,
    known.BOARDS,
    known.THE_POT,
    known.EVERYONE,
)
_AFTER_NAMES: Final = (
    *(known.VERBS, known.BEFORE_A_VERB, known.POSITIONS, known.PEOPLE),
    *(known.SITTING, known.OTHER_SEATS, known.COVERS),
)


def is_position(who: str) -> bool:
    return who in known.POSITIONS.spellings


def take_seated_name(line: Line) -> str | None:
    """The longest name that is known at this table. It wins over any word of ours."""
    if line.name_start != line.at:
        _find_seated_name(line)
    line.at = line.name_end
    return line.name


def _find_seated_name(line: Line) -> None:
    table, start, text = line.table, line.at, ""
    line.name, line.name_start, line.name_end = None, start, start
    longest = table.longest_name()
    for at in range(start, min(len(line.tokens), start + _MOST_TOKENS)):
        token, following = line.tokens[at], line.peek(at + 1 - start)
        text = f"{text}{token.gap}{token.folded}" if text else token.folded
        if len(text) > longest:
            break
        if following.gap or following.is_mark or token.is_mark:
            key = text
            line.names_sought.append(key)
            if token.has_an_apostrophe and key not in table.known:
                key = with_its_apostrophe(key, table.known)
            if key in table.known:
                line.name, line.name_end = table.names[key], at + 1


def with_its_apostrophe(key: str, keys: set[str]) -> str:
    """A phone may curl an apostrophe on one line, and not on the next."""
    for apostrophe in _APOSTROPHES:
        other = key.translate(str.maketrans(_APOSTROPHES, apostrophe * len(_APOSTROPHES)))
        if other in keys:
            return other
    return key


def take_player(line: Line) -> str | None:
    """At a table with seats, a position or a pronoun is left for the engine to put a name to."""
    start = line.at
    if line.jot is None and (name := take_seated_name(line)) is not None:
        return name
    if line.peek().word == "the":
        line.at += 1
    if (position := line.take(known.POSITIONS)) is not None:
        return BY_PLACE + position if line.jot is None else position
    if (pronoun := line.take(known.PRONOUNS)) is not None:
        return BY_PLACE + pronoun
    who = _take_numbered(line)
    if who is None and line.jot is not None and line.word("limper", "caller", "raiser"):
        return _the_one_who(line, line.peek(-1).word)
    if who is None and line.jot is not None:
        who = _take_person(line) or take_new_name(line)
    if who is None:
        line.at = start
    return who


def _the_one_who(line: Line, role: str) -> str:
    """`the limper` is a player where only one has limped."""
    actions = [event for event in line.events if isinstance(event, Action)]
    wagers = (at for at, action in enumerate(actions) if _is_a_wager(action))
    first_raise = next(wagers, len(actions))
    those = {
        "limper": [one for one in actions[:first_raise] if one.verb is not FOLD],
        "raiser": actions[first_raise : first_raise + 1],
        "caller": [one for one in actions[first_raise:] if one.verb is CALL],
    }[role]
    names = {action.player for action in those}
    if len(names) != 1:
        raise UnreadLineError(f"It is not clear who the {role} is. Give a name or a position.")
    return names.pop()


def _is_a_wager(action: Action) -> bool:
    limps = isinstance(action, Shorthand) and action.slang in (Slang.LIMP, Slang.COMPLETE)
    return action.verb not in (CALL, FOLD) and not limps


def _take_numbered(line: Line) -> str | None:
    """`seat 7`, `S7`, `#7` or `V1`."""
    start = line.at
    word = line.take(known.NUMBERED)
    if line.mark("#") and line.jot is not None:
        word = word or "Seat"
    joined, spelt_out = not line.peek().gap, len(line.peek(-1).word) > 1
    number = None if word is None else line.whole_number()
    if number is not None and word == "Seat" and (joined or spelt_out):
        name = f"Seat {number}" if line.jot else line.table.seat_holder(number)
        if name is not None:
            return name
    elif number is not None and number < 10 and line.jot is not None:
        goes_on = line.sees(known.VERBS) or line.sees(known.POSITIONS) or line.peek().text in "(:"
        is_a_raise = 3 <= number <= 6 and line.peek().word in ("bet", "bets")
        if joined or (spelt_out and goes_on and not is_a_raise):
            return f"V{number}"
    line.at = start
    return None


def _take_person(line: Line) -> str | None:
    start = line.at
    who = line.take(known.PEOPLE)
    is_a_post = line.jot is None or not (line.jot.play_begun or line.sees(known.VERBS))
    if who == STRADDLER and line.tokens[start].word == "straddle" and is_a_post:
        line.at = start
        return None
    return who


def take_new_name(line: Line) -> str | None:
    """Up to three words, of which only the first may be in lower case unless the name recurs."""
    jot, start = line.jot, line.at
    if jot is None or not _may_start_a_name(line):
        return None
    line.at = _end_of_name(line)
    for _ in range(_MOST_WORDS - 1):
        end = _end_of_name(line)
        if not _name_goes_on(line, jot, start, end):
            break
        line.at = end
    name = line.typed(start, line.at)
    is_a_slip = len(name) > 3 and nearest(name, _USUAL_WORDS, 0.8)
    is_a_word = name.islower() and jot.has_capitals and name not in known.TYPES.meanings
    if (is_a_slip or is_a_word) and not jot.repeats(name):
        line.at = start
        return None
    return name


def _end_of_name(line: Line) -> int:
    end = line.at + 1
    while end < len(line.tokens) and line.tokens[end].gap != " ":
        if line.tokens[end].text in _AFTER_A_NAME:
            break
        end += 1
    return end


def is_a_letter_for_a_name(line: Line) -> bool:
    """As in `A bets, B calls`. Once there is one, so is the `C` of `C all in`."""
    letter, verb = line.peek(), line.peek(1)
    if len(letter.text) != 1 or not letter.text.isupper() or verb.gap != " " or line.jot is None:
        return False
    if verb.text.islower() and len(verb.text) > 3:
        return verb.word in known.VERBS.meanings and verb.word[-1] in "sd"
    has_others = any(len(named_in(event)) == 1 for event in line.events)
    return has_others and verb.text == "all" and letter.text not in "IHV"


def _may_start_a_name(line: Line) -> bool:
    token = line.peek()
    if not token.is_word:
        return False
    if is_a_letter_for_a_name(line):
        return True
    if line.sees(known.OCCASIONS) and line.jot is not None and not line.jot.repeats(token.text):
        return False
    if line.sees(known.BETTING) or is_cards(line) or line.sees_any(_NO_NAMES):
        return False
    return token.text.istitle() or not (line.sees(known.VERBS) or line.sees(known.WITH))


def _name_goes_on(line: Line, jot: Jot, start: int, end: int) -> bool:
    if line.peek().is_mark:
        return False
    word = line.typed(line.at, end)
    if line.tokens[start].word == "player" and len(word) == 1 and line.at == start + 1:
        return True
    if word.casefold() in ("and", "to") or line.sees_any(_AFTER_NAMES):
        return False
    if not _may_start_a_name(line):
        return False
    both_capitals = word.istitle() and line.tokens[start].text.istitle()
    return both_capitals or jot.repeats(line.typed(start, end))


def is_surely_a_name(line: Line, name: str) -> bool:
    """Beside a position, a stray word would pass for its player's name."""
    ours = name in known.PEOPLE.spellings or name.lower() in known.TYPES.meanings
    numbered = name.removeprefix("Seat ").removeprefix("V").isdecimal()
    return ours or numbered or name.istitle() or (line.jot is not None and line.jot.repeats(name))
