"""What is said of a player beside a verb, as in `Hero (CO, 500) raises with AK`."""

from typing import Final

from handaudit.engine.core.cards import ANY_SUIT, RANKS, SUITS, Cards
from handaudit.engine.record.events import Dealt
from handaudit.engine.record.spoken import BY_PLACE, HERO, PRONOUN, STRADDLER
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, sees_a_figure, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import take_hand, take_hand_name
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import (
    is_position,
    is_surely_a_name,
    take_player,
)
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor, comes_next

_MOST_PARTS: Final = 12
_OMAHA_CARDS: Final = 4
_WHOLE_BOARD: Final = 5
_RANKS: Final = {*RANKS, "10"}
_PLACES: Final = {"in", "on", "from", *known.POSITIONS.meanings}
_OTHER_PARTS: Final = (known.STACK, known.COVERS, known.FIELDS, known.OTHER_SEATS)


class Description:
    """A player's position, other name, cards and stack, each of which may be given once."""

    def __init__(self, line: Line, who: str) -> None:
        self._line = line
        self._who = who
        self.facts: list[Fact] = []
        self._position = who if is_position(who) else ""
        self.is_placed = False
        """The description has given them a position."""
        self.has_cards = False
        self.names_a_hand = False
        self.stack: Figure | None = None

    def take_before_the_verb(self) -> None:
        line, in_brackets = self._line, False
        for _ in range(_MOST_PARTS):
            start = line.at
            line.mark(":-")
            in_brackets = line.mark("([") or in_brackets
            if in_brackets:
                line.mark(",")
            if self._sees_the_verb() or not self._take_one(in_brackets):
                line.at = start
                return
            in_brackets = in_brackets and not line.mark(")]")

    def _sees_the_verb(self) -> bool:
        line = self._line
        others = (known.STACK, known.WITH, known.COVERS, known.OTHER_SEATS, known.SITTING)
        if line.sees(known.BETTING):
            return True
        return line.sees(known.VERBS) and not line.sees_any(others)

    def _take_one(self, in_brackets: bool) -> bool:
        line = self._line
        if line.take(known.TYPES):
            return True
        if self.take_position() or self._take_other_name(in_brackets):
            return True
        if line.take(known.COVERS):
            self.facts.append(About(line.number, self._who, covers=True))
            if line.peek(1).word in known.BETTING.meanings:
                line.word("and")
            return True
        if self.take_cards(before_a_verb=True) or self.take_stack(in_brackets):
            return True
        if line.is_after_the_flop() and take_hand_name(line):
            self.names_a_hand = True
            return True
        return bool(line.take(known.FIELDS) or line.take(known.FILLERS))

    def take_position(self, after_a_verb: bool = False, before_a_figure: bool = False) -> bool:
        """Only the button may have a second one, as in `BTN/SB`."""
        line, start = self._line, self._line.at
        if line.jot is None or self._who.startswith(BY_PLACE):
            return False
        is_a_second = self._position in ("SB", "BTN") and not line.peek().gap and line.mark("/")
        sitting = line.take(known.SITTING)
        line.word("the")
        position = line.take(known.POSITIONS)
        if position is None and sitting and line.word("straddle"):
            position = STRADDLER
        elif position is None and (sitting or not after_a_verb):
            position = line.take(known.OTHER_SEATS)
        fits = position in ("SB", "BTN") if is_a_second else not self._position
        may_be_anothers = after_a_verb and not sitting
        if position is None or not fits or (may_be_anothers and _acts(line, before_a_figure)):
            line.at = start
            return False
        self._position, self.is_placed = position, True
        self.facts.append(About(line.number, self._who, position))
        return True

    def _take_other_name(self, in_brackets: bool) -> bool:
        """As in `BTN (Hero)`, `Seat 3 Ann` and `Villain (Tom)`."""
        line, start = self._line, self._line.at
        is_a_place = is_position(self._who) or self._who.startswith("Seat ")
        follows_a_seat = len(self.facts) == 1 and line.peek(-2).word == "seat"
        if not in_brackets and not (is_a_place and (follows_a_seat or not self.facts)):
            return False
        line.word("is", "am")
        if line.peek(1).word == "seat":
            line.word("on", "in", "at")
        is_another_part = line.sees_any(_OTHER_PARTS)
        other = None if is_another_part or sees_held_cards(line) else take_player(line)
        if other is None or is_position(other) or not is_surely_a_name(line, other):
            line.at = start
            return False
        self.facts.append(About(line.number, self._who, other))
        return True

    def take_cards(self, before_a_verb: bool = False) -> bool:
        line, start = self._line, self._line.at
        cards = () if self.has_cards else _take_held_cards(line, before_a_verb)
        if not cards:
            line.at = start
            return False
        self.has_cards = True
        self.facts.append(Dealt(line.number, self._who, cards))
        return True

    def take_stack(self, in_brackets: bool = False) -> bool:
        line, start = self._line, self._line.at
        marked = line.take(known.STACK) or line.take(known.WITH)
        line.mark(":")
        marked = line.take(known.ABOUT) or marked
        figure = take_figure(line)
        if figure is not None and self._sits_in_the_big_blind(figure):
            line.at -= 1
            figure = figure._replace(in_big_blinds=False)
        marked = line.take(known.OF_A_STACK) or line.take(known.CHIPS) or marked
        is_a_bet = line.jot is not None and line.jot.play_begun and not (marked or in_brackets)
        is_a_fraction = line.peek().text == "/" and not line.peek().gap
        if figure is None or self.stack is not None or is_a_bet or is_a_fraction:
            line.at = start
            return False
        if line.is_after_the_flop():
            # After the flop it would be what the player has left, and not what they began with.
            line.at = start
            return False
        self.stack = figure
        bare, may_be_cards = not (marked or in_brackets), not marked
        self.facts.append(About(line.number, self._who, "", figure, bare, may_be_cards))
        return True

    def _sits_in_the_big_blind(self, figure: Figure) -> bool:
        """In `Seat 5 640 BB` and `Hero 31k BB`, the last word is no unit."""
        last = self._line.peek(-1)
        if not figure.in_big_blinds or self._position or last.word != "bb" or not last.gap:
            return False
        return self._who.startswith("Seat ") or figure.rounded_to > 0


def _acts(line: Line, before_a_figure: bool) -> bool:
    """Whether the position just taken is the subject of a statement of its own."""
    if line.sees(known.WITH):
        return False
    if line.sees(known.VERBS) or line.sees(known.BEFORE_A_VERB) or line.peek().word == "and":
        return True
    return not before_a_figure and (sees_a_figure(line) or line.peek().text == "(")


def sees_held_cards(line: Line) -> bool:
    return comes_next(line, lambda line: _take_held_cards(line, before_a_verb=True))


def _take_held_cards(line: Line, before_a_verb: bool) -> Cards:
    """Figures such as `77` and `95k` are cards only where they cannot be an amount."""
    marked, wanted = line.take(known.WITH), line.hole_cards()
    line.word("red", "black")
    is_apart = not marked and line.mark(",")
    is_a_figure = sees_a_figure(line) and line.peek().is_figure and line.peek(1).gap != "-"
    cards = _take_one_hand(line, wanted)
    if not cards and not line.board_cards() and (rank := line.take(known.PAIRS)) is not None:
        return (rank + ANY_SUIT,) * 2
    if not is_a_figure or any(card[1] in SUITS for card in cards):
        may_be_omaha = line.jot is None or not line.jot.heading.game
        return (
            cards if len(cards) == wanted or (len(cards) == _OMAHA_CARDS and may_be_omaha) else ()
        )
    if len(cards) != wanted or line.peek(-1).word == "k" or line.sees(known.BIG_BLINDS):
        return ()
    if marked or (line.jot is not None and line.jot.at_the_showdown):
        return cards
    if line.is_after_the_flop() or (is_apart and cards[0] != cards[1]):
        return ()
    return cards if not before_a_verb or line.sees(known.BETTING) else ()


def _take_one_hand(line: Line, wanted: int) -> Cards:
    """In `TcTs 9d 5c 2s`, only the first word is the hand."""
    start = line.at
    cards = take_hand(line, wanted)
    last, following = line.peek(-1), line.peek()
    if last.text.upper() in _RANKS and following.text.upper() in _RANKS and cards:
        rest = line.typed(line.at + 1, line.word_end(line.at))
        if last.gap and last.gap == following.gap and rest in ("", "r"):
            # These are the first cards of a flop such as `K 8 3`.
            line.at = start
            return ()
    first_word = Cursor(line.typed(start, line.word_end(start))) if len(cards) > wanted else None
    if first_word is not None and len(own := take_hand(first_word, wanted)) == wanted:
        if len(cards) != _OMAHA_CARDS:
            line.at = line.word_end(start)
            return own
    return cards


def take_more_of_the_topic(line: Line) -> list[Fact] | None:
    """Cards, a position or a stack with no name are the last player's, or else the teller's."""
    jot = line.jot
    if jot is None:
        return None
    if line.take(known.COVERS):
        return [About(line.number, line.subject or jot.topic or HERO, covers=True)]
    labelled = line.take(known.FIELDS)
    line.mark(":")
    who = HERO if labelled or not jot.topic else jot.topic
    description = Description(line, who)
    if line.board_cards() and not labelled:
        return None
    if labelled and description.take_position():
        description.take_before_the_verb()
    elif not _take_cards_of(line, description, is_labelled=bool(labelled)):
        goes_on = jot.topic and line.subject == who and not jot.play_begun
        if not goes_on:
            return None
        if not description.take_stack() and not _take_seat_alone(line, description, who):
            return None
    jot.topic = line.subject = who
    return description.facts


def _take_cards_of(line: Line, description: Description, is_labelled: bool) -> bool:
    jot = line.jot
    is_a_figure = line.peek().is_figure and sees_a_figure(line)
    is_placed = line.peek(1).word in _PLACES
    follows_a_name = bool(line.subject) and line.peek(-1).text != "|"
    if jot is None or (is_a_figure and not (is_labelled or is_placed or follows_a_name)):
        return False
    if not jot.topic and _has_cards(line, HERO):
        return False
    if (is_a_figure and _has_cards(line, jot.topic)) or not description.take_cards():
        return False
    description.take_position(after_a_verb=True, before_a_figure=True)
    return True


def _take_seat_alone(line: Line, description: Description, who: str) -> bool:
    """In `Hero: AK, BTN` the position is Hero's, if they have none yet."""
    people = [] if line.jot is None else line.jot.people
    if is_position(who) or any(about.who == who and about.also_called for about in people):
        return False
    start = line.at
    lacks_a_stack = not any(about.who == who and about.stack for about in people)
    if (
        description.take_position(after_a_verb=True, before_a_figure=lacks_a_stack)
        and line.peek().is_mark
    ):
        description.take_before_the_verb()
        return True
    line.at = start
    return False


def _has_cards(line: Line, who: str) -> bool:
    return any(isinstance(event, Dealt) and event.player == who for event in line.events)


def take_opponents_cards(line: Line) -> list[Fact] | None:
    """A second hand with no name is the opponent's, where it could be no part of the board."""
    jot = line.jot
    if jot is None or not jot.play_begun or line.board_cards() not in (0, _WHOLE_BOARD):
        return None
    description = Description(line, BY_PLACE + PRONOUN)
    if not _has_cards(line, HERO) or sees_a_figure(line) or not description.take_cards():
        return None
    take_hand_name(line)
    return description.facts
