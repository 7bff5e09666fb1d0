"""Who a statement is about: a name, a position, a seat or a pronoun, and what is said of them."""

from typing import Final

from handaudit.engine.core.wording import nearest
from handaudit.engine.record.events import Dealt
from handaudit.engine.record.spoken import BY_PLACE, HERO, STRADDLER
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import is_cards, take_hand
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Jot, Line

_MOST_TOKENS: Final = 24
_MOST_WORDS: Final = 3
_APOSTROPHES: Final = "'’‘ʼ`"
_AFTER_A_NAME: Final = ",;:.!?()[]|/*=→>"
_USUAL_WORDS: Final = ("folds", "checks", "calls", "raises", "shows", "mucks", "limps", "shoves")
_NO_NAMES: Final = (known.NOT_NAMES, known.FILLERS, known.STREETS, known.BOARDS, known.THE_POT)


def is_position(who: str) -> bool:
    return who in known.POSITIONS.spellings


def take_seated_name(line: Line) -> str | None:
    """The longest name that is known at this table. It wins over any word of ours."""
    table, start = line.table, line.at
    text, name = "", None
    for at in range(start, min(len(line.tokens), start + _MOST_TOKENS)):
        token = line.tokens[at]
        text += token.gap + token.text if text else token.text
        following = line.peek(at + 1 - line.at)
        if following.gap or following.is_mark or token.is_mark:
            key = text.casefold()
            if key not in table.known and token.is_word and "'" in token.word:
                key = _with_its_apostrophe(key, table.known)
            if key in table.known:
                name, line.at = table.names[key], at + 1
    return name


def _with_its_apostrophe(key: str, keys: set[str]) -> str:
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
    if who is None and line.jot is not None:
        who = _take_person(line) or take_new_name(line)
    if who is None:
        line.at = start
    return who


def _take_numbered(line: Line) -> str | None:
    """`seat 7`, `S7` or `V1`."""
    start = line.at
    word = line.take(known.NUMBERED)
    line.mark("#")
    joined, spelt_out = not line.peek().gap, len(line.peek(-1).word) > 1
    number = None if word is None else line.whole_number()
    if number is not None and word == "Seat" and (joined or spelt_out):
        name = f"Seat {number}" if line.jot else line.table.seat_holder(number)
        if name is not None:
            return name
    elif number is not None and number < 10 and line.jot is not None:
        goes_on = line.sees(known.VERBS) or line.sees(known.POSITIONS) or line.peek().text in "(:"
        if joined or (spelt_out and goes_on and not line.at_the_end()):
            return f"V{number}"
    line.at = start
    return None


def _take_person(line: Line) -> str | None:
    start = line.at
    who = line.take(known.PEOPLE)
    if who == STRADDLER and line.tokens[start].word == "straddle" and not line.sees(known.VERBS):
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
    if len(name) > 3 and not jot.repeats(name) and nearest(name, _USUAL_WORDS, 0.8):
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


def _may_start_a_name(line: Line) -> bool:
    token, following = line.peek(), line.peek(1)
    if not token.is_word:
        return False
    if len(token.text) == 1 and following.gap == " ":
        # A capital letter is a player in `A bets, B calls`.
        if token.text.isupper() and following.text.islower() and len(following.text) > 3:
            return following.word in known.VERBS.meanings and following.word[-1] in "sd"
    if line.sees(known.BETTING) or is_cards(line) or any(map(line.sees, _NO_NAMES)):
        return False
    return token.text.istitle() or not (line.sees(known.VERBS) or line.sees(known.WITH))


def _name_goes_on(line: Line, jot: Jot, start: int, end: int) -> bool:
    if line.peek().is_mark:
        return False
    word = line.typed(line.at, end)
    if line.tokens[start].word == "player" and len(word) == 1 and line.at == start + 1:
        return True
    ours = (known.VERBS, known.POSITIONS, known.PEOPLE, known.SITTING, known.DEALER, known.COVERS)
    if not line.peek().is_word or any(map(line.sees, ours)) or not _may_start_a_name(line):
        return False
    if word.casefold() in ("and", "to") or line.sees(known.BEFORE_A_VERB):
        return False
    both_capitals = word.istitle() and line.tokens[start].text.istitle()
    return both_capitals or jot.repeats(line.typed(start, end))


def is_surely_a_name(line: Line, name: str) -> bool:
    """Beside a position, a stray word would pass for its player's name."""
    ours = name in known.PEOPLE.spellings or name.lower() in known.TYPES.meanings
    numbered = name.removeprefix("Seat ").removeprefix("V").isdecimal()
    return ours or numbered or name.istitle() or (line.jot is not None and line.jot.repeats(name))


class Description:
    """What is said of a player beside a verb, as in `Hero (CO, 500) raises with AK`."""

    def __init__(self, line: Line, who: str) -> None:
        self._line = line
        self._who = who
        self.facts: list[Fact] = []
        self._placed = is_position(who)
        self._has_cards = False
        self._has_stack = False

    def take_before_the_verb(self) -> None:
        line, in_brackets = self._line, False
        while True:
            start = line.at
            while line.mark("([:=/-," if in_brackets else "([:=-"):
                in_brackets = in_brackets or line.peek(-1).text in "(["
            if line.sees(known.VERBS) and not line.sees(known.STACK) and not line.sees(known.WITH):
                if not line.sees(known.SITTING) or line.sees(known.BETTING):
                    line.at = start
                    return
            if not self._take_one(in_brackets):
                line.at = start
                return
            if line.mark(")]"):
                in_brackets = False

    def _take_one(self, in_brackets: bool) -> bool:
        line = self._line
        if line.jot is None:
            return False
        if self.take_position() or self._take_other_name(in_brackets):
            return True
        if line.take(known.COVERS):
            self.facts.append(About(line.number, self._who, covers=True))
            return True
        if line.take(known.TYPES) or line.take(known.FILLERS):
            return True
        if line.take(known.OWN_FIELDS):
            return True
        return self.take_cards(before_a_verb=True) or self._take_stack(in_brackets)

    def take_position(self, after_a_verb: bool = False) -> bool:
        line, start = self._line, self._line.at
        heads_up = self._placed and line.peek().text == "/"
        line.mark("/")
        sitting = line.take(known.SITTING)
        line.skip_fillers()
        position = line.take(known.POSITIONS)
        if position is None and not after_a_verb and line.take(known.DEALER):
            position = "BTN"
        if position is None and sitting and line.peek().word == "straddle":
            position, line.at = STRADDLER, line.at + 1
        fits = position is not None and line.jot is not None and not self._who.startswith(BY_PLACE)
        if heads_up or (self._placed and line.peek(start - 1 - line.at).text == "/"):
            fits = fits and position in ("SB", "BTN") and not self._is_called("BB")
        elif self._placed or line.tokens[min(start, len(line.tokens) - 1)].text == "/":
            fits = False
        if not fits or position is None:
            line.at = start
            return False
        self._placed = True
        self.facts.append(About(line.number, self._who, position))
        return True

    def _is_called(self, label: str) -> bool:
        others = [fact.also_called for fact in self.facts if isinstance(fact, About)]
        return label in (self._who, *others)

    def _take_other_name(self, in_brackets: bool) -> bool:
        """As in `BTN (Hero)`, `Seat 3 Ann` and `Villain (Tom)`."""
        line, start = self._line, self._line.at
        is_a_place = is_position(self._who) or self._who.startswith("Seat ")
        if not in_brackets and (self.facts or not is_a_place):
            return False
        if line.peek().word in ("is", "am"):
            line.at += 1
        other = None
        if not (line.sees(known.STACK) or line.sees(known.COVERS) or line.sees(known.TYPES)):
            other = take_player(line)
        if other is None or is_position(other) or not is_surely_a_name(line, other):
            line.at = start
            return False
        self.facts.append(About(line.number, self._who, other))
        return True

    def take_cards(self, before_a_verb: bool = False) -> bool:
        """Two figures such as `77` are cards only where they cannot be an amount."""
        line, start = self._line, self._line.at
        if self._has_cards:
            return False
        marked = line.take(known.WITH)
        wanted = line.hole_cards()
        is_a_figure = _is_a_figure(line)
        cards = take_hand(line, wanted)
        if not cards and marked and (rank := line.take(known.PAIRS)) is not None:
            cards = (f"{rank}?",) * 2
        jot = line.jot
        may_be_an_amount = is_a_figure and not marked and before_a_verb
        if jot is not None and may_be_an_amount and line.peek(-1).is_figure and len(cards) == 2:
            may_be_an_amount = not (jot.at_the_showdown or line.sees(known.BETTING))
        is_a_hand = (len(cards) == wanted and not (is_a_figure and line.peek(-1).word == "k")) or (
            len(cards) in (2, 4) and not is_a_figure
        )
        is_a_hand = is_a_hand or (len(cards) > 1 and not is_a_figure and before_a_verb)
        if may_be_an_amount or not is_a_hand or line.sees(known.BIG_BLINDS) and is_a_figure:
            line.at = start
            return False
        self._has_cards = True
        self.facts.append(Dealt(line.number, self._who, cards))
        return True

    def _sits_in_the_big_blind(self, figure: Figure) -> bool:
        """In `Seat 5 640 BB` and `Hero 31k BB`, the last word is no unit."""
        last = self._line.peek(-1)
        if not figure.in_big_blinds or self._placed or last.word != "bb" or not last.gap:
            return False
        return self._who.startswith("Seat ") or figure.rounded_to > 0

    def _take_stack(self, in_brackets: bool) -> bool:
        line, start = self._line, self._line.at
        marked = line.take(known.STACK) or line.take(known.WITH)
        line.mark(":~")
        figure = take_figure(line)
        if figure is not None and self._sits_in_the_big_blind(figure):
            line.at -= 1
            figure = figure._replace(in_big_blinds=False)
        if figure is not None and (line.take(known.EFFECTIVE) or line.take(known.CHIPS)):
            marked = True
        is_a_bet = line.jot is not None and line.jot.play_begun and not (marked or in_brackets)
        if figure is None or self._has_stack or is_a_bet or line.peek().text == "/":
            line.at = start
            return False
        self._has_stack = True
        bare, may_be_cards = not (marked or in_brackets), not marked
        self.facts.append(About(line.number, self._who, "", figure, bare, may_be_cards))
        return True


def _is_a_figure(line: Line) -> bool:
    """`77` and `95k` could be cards too."""
    start = line.at
    found = line.peek().is_figure and take_figure(line) is not None
    line.at = start
    return found


def take_own_cards(line: Line) -> list[Fact] | None:
    """Cards or a position with no name before the play, as in `AsQs BB`, are the teller's."""
    jot = line.jot
    if jot is None or line.board_cards():
        return None
    labelled = line.take(known.OWN_FIELDS)
    line.mark(":")
    who = jot.topic or HERO
    description = Description(line, HERO if labelled else who)
    if labelled and description.take_position():
        description.take_before_the_verb()
        return description.facts
    if _is_a_figure(line) and not labelled:
        if line.peek(1).word not in ("in", "on", "from") and not jot.topic:
            return None
    if not description.take_cards():
        return None
    if line.sees(known.SITTING) or not _acts_next(line):
        description.take_position()
    jot.topic = HERO if labelled else who
    return description.facts


def _acts_next(line: Line) -> bool:
    """Whether the position that comes next is the subject of a statement of its own."""
    start = line.at
    acts = line.take(known.POSITIONS) is not None and line.sees(known.VERBS) is not None
    line.at = start
    return acts
