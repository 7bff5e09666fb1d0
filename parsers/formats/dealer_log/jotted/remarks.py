"""Remarks around a jotted hand, such as `what a night`, which are reported and not read.

One may spoil the hand only if it could have been a part of it: by its words, or by where it stands.
"""

from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.spoken import PLAY
from handaudit.parsers.common.format import unread
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.cards import is_cards
from handaudit.parsers.formats.dealer_log.grammar.heading import take_game
from handaudit.parsers.formats.dealer_log.grammar.line import Jot, Line, Remark
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_ENDS: Final = ",;.!?()[]|-"
_LONGEST: Final = 40
"""In tokens."""
_LONGEST_NAME_OF_A_GAME: Final = 3
_OF_THE_GAME: Final = (
    *(known.BETTING, known.POSITIONS, known.STREETS, known.ANTES, known.BLINDS, known.POSTS),
    *(known.STRUCTURES, known.SHORT_FORMS, known.OTHER_GAMES, known.BOMB_POT, known.FEES),
    *(known.CHOP, known.CORRECTIONS, known.SCALES, known.EARLY),
)
_OF_THE_SHOWDOWN: Final = (Act.SHOW, Act.MUCK, Act.WIN, Act.LOSE, Act.SPLIT, Act.POST)


def pass_over_a_question(line: Line) -> bool:
    """A question such as `can I ever fold here?` tells nothing, whatever its words."""
    start = line.at
    if line.jot is None or (start > 0 and line.peek(-1).text not in ".!?(>:"):
        return False
    end = _end_of_sentence(line, start)
    if end < len(line.tokens):
        is_a_question = line.tokens[end].text == "?" and line.sees(known.ASKING)
    else:
        is_a_question = line.sees(known.QUESTION_WORDS) and end > start + 1
    if is_a_question:
        _keep(line, line.jot, start, end, is_harmless=True)
    return is_a_question


def pass_over_a_remark(line: Line, start: int) -> bool:
    """The statement at `start` was not read. It is a remark if it is a sentence of its own."""
    jot, failed_at = line.jot, line.at
    first = start + 1 if line.tokens[start].text in "([" else start
    if jot is None or (first > 0 and not line.tokens[first - 1].is_mark):
        return False
    end = _end_of_sentence(line, first)
    is_alone = first == 0 or end > first + 1 or first > start
    is_a_sentence = is_alone and first < end <= first + _LONGEST
    if not is_a_sentence or _tells_of_the_hand(line, jot, first, end):
        line.at = failed_at
        return False
    _keep(line, jot, first, end, is_harmless=first > 0 and line.tokens[first - 1].text in "([")
    return True


def _end_of_sentence(line: Line, start: int) -> int:
    ends = (at for at in range(start, len(line.tokens)) if line.tokens[at].text in _ENDS)
    return next(ends, len(line.tokens))


def _tells_of_the_hand(line: Line, jot: Jot, start: int, end: int) -> bool:
    for at in range(start, end):
        line.at, token = at, line.tokens[at]
        is_a_player = token.text.istitle() and len(token.text) > 1 and jot.repeats(token.text)
        if token.is_figure or (is_a_player and not jot.play_begun and not line.sees(known.PEOPLE)):
            return True
        if line.sees_any(_OF_THE_GAME) or line.meaning_ahead(known.VERBS) in _OF_THE_SHOWDOWN:
            return True
        if (is_cards(line) and not token.text.islower()) or take_game(line) is not None:
            return True
    return False


def _keep(line: Line, jot: Jot, start: int, end: int, is_harmless: bool) -> None:
    jot.remarks.append(Remark(line.number, line.typed(start, end), len(line.events), is_harmless))
    line.at = end


def place_remarks(record: HandRecord, jot: Jot) -> None:
    """A remark in mid-hand may be an action in other words, and a short one above may be a game.

    After the hand, one is harmless if the money is settled without it.
    """
    events, problems = record.events, record.problems
    asides = []
    for remark in jot.remarks:
        before, after = events[: remark.events_before], events[remark.events_before :]
        advice = "If it is no part of the hand, put `note` before it."
        finding = unread(remark.line, f"{quoted(remark.text)} is not understood. {advice}")
        passed = unread(remark.line, f"{quoted(remark.text)} is passed over, as a remark.")
        has_begun = any(isinstance(event, PLAY) for event in before)
        if remark.is_harmless and has_begun:
            problems.remarks.append(passed)
        elif has_begun and not any(isinstance(event, PLAY) for event in after):
            asides.append(finding)
        elif has_begun or _may_name_the_game(remark, jot) or not events:
            problems.unread.append(finding)
        else:
            problems.remarks.append(passed)
    problems.asides = asides


def _may_name_the_game(remark: Remark, jot: Jot) -> bool:
    heading = jot.heading
    if heading.game or remark.is_harmless or any(about.line <= remark.line for about in jot.people):
        return False
    return not heading.figures or len(remark.text.split()) <= _LONGEST_NAME_OF_A_GAME
