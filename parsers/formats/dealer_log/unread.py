"""Why a line cannot be read, and what it was probably meant to be."""

# Not compiled: few hands need it.

import re
from contextlib import suppress
from enum import Enum, auto
from typing import Final

from handaudit.engine.core.wording import LIKELY, did_you_mean, nearest, quoted
from handaudit.engine.record.events import Event
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Jot, Line
from handaudit.parsers.formats.dealer_log.grammar.players import take_predicate
from handaudit.parsers.formats.dealer_log.grammar.statements import (
    UnknownWordError,
    next_statement,
    skip_to_a_statement,
)
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act
from handaudit.parsers.formats.dealer_log.hand import READERS
from handaudit.parsers.formats.dealer_log.jotted.layouts import plain_lines
from handaudit.parsers.formats.dealer_log.settings import Settings
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_title, tidy

HAND_WORDS: Final = (*READERS, "flop", "turn", "river", "pot", "rake")
VERBS: Final = tuple(act.value for act in Act)
_MOVE_VERBS: Final = tuple(act.value for act in known.BETWEEN_HANDS)
_OTHER_VERBS: Final = [verb for verb in known.BETTING.meanings if verb.isalpha() and len(verb) > 3]
_OTHER_WORDS: Final = ("floor", "board", "drop", "chop", "exposed", "boxed", "note")
_HOW_OFTEN: Final = lazy_pattern(r"(?i)(?:twice|thrice|each|(?:\w+ )?times|[x×*] ?\d+|\d+ ?[x×])\b")
"""A statement would lose money if one of these were simply left out."""
_MOST_TOKENS_TRIED: Final = 60
_LONGEST_JOT: Final = 8_000


class Meant(Enum):
    """What a line that could not be read was probably meant to be."""

    PLAY = auto()
    MOVE = auto()
    SETTING = auto()
    NOTHING = auto()
    """It is like no line of a log."""


def facts_of(text: str, table: TableReading, jot: Jot | None = None) -> list[Fact] | None:
    """Read a line on trial. None if any of it is not understood."""
    line, facts = Line(text, 0, table, jot), []
    try:
        while skip_to_a_statement(line):
            facts += next_statement(line)
    except UnreadLineError:
        return None
    return facts


def first_facts(statement: str, table: TableReading) -> list[Fact]:
    """Raises UnreadLineError, with the cause."""
    line = Line(statement, 0, table, None)
    try:
        return next_statement(line) if skip_to_a_statement(line) else []
    except UnreadLineError as error:
        raise UnreadLineError(why_unread(line, 0, error)) from None


def needs_only_a_name(text: str, table: TableReading) -> list[Fact] | None:
    """The facts that these words would give after a player's name."""
    line = Line(text, 0, table, None)
    with suppress(UnreadLineError):
        if line.sees(known.VERBS) or line.sees(known.FILLERS):
            facts = take_predicate(line, "?")
            return None if skip_to_a_statement(line) else facts
    return None


def why_unread(line: Line, start: int, error: UnreadLineError) -> str:
    """Name the first word that was not read, and offer the statement that was likely meant."""
    if not isinstance(error, UnknownWordError):
        return str(error)
    at, end = _first_unread(line, error), max(error.at, start)
    last = min(len(line.tokens), start + _MOST_TOKENS_TRIED)
    while end < last and line.tokens[end].text not in ",;":
        end += 1
    if end == max(error.at, start):
        return _what_is_lacking(line, start, end)
    if line.jot is None and at == start and (cause := _why_no_subject(line, start, end)):
        return cause
    word_end = line.word_end(at)
    word = line.typed(at, word_end)
    before, after = line.typed(start, at), line.typed(word_end, max(end, word_end))
    where = f", in {quoted(line.typed(start, max(end, word_end)))}," if before or after else ""
    return f"{quoted(word)}{where} is not understood.{_likely(line, before, word, after)}"


def _first_unread(line: Line, error: UnknownWordError) -> int:
    at = max(error.at, error.start)
    while error.start < at < len(line.tokens) and not line.tokens[at].gap:
        if line.tokens[at].is_mark or line.tokens[at - 1].is_mark:
            break
        at -= 1
    return at


def place_of_the_word(line: Line, error: UnreadLineError, as_typed: str) -> range:
    """Where the first word that was not read stands in the line, before that was tidied."""
    if not isinstance(error, UnknownWordError) or error.at >= len(line.tokens):
        return range(0)
    at, end = _first_unread(line, error), 0
    for token in line.tokens[:at]:
        end = as_typed.find(token.text, end) + len(token.text)
    word = line.typed(at, line.word_end(at))
    start = as_typed.find(word, end)
    return range(start, start + len(word)) if start >= 0 else range(0)


def _what_is_lacking(line: Line, start: int, end: int) -> str:
    statement = quoted(line.typed(start, max(end, start + 1)))
    if line.jot is None and needs_only_a_name(line.typed(start, end), line.table):
        return f"{statement} needs a name or a position before it."
    return f"{statement} stops short: it needs an action, an amount or cards."


def _why_no_subject(line: Line, start: int, end: int) -> str:
    table = line.table
    if needs_only_a_name(line.typed(start, end), table):
        return f"{quoted(line.typed(start, end))} needs a name or a position before it."
    for at in reversed(range(start + 1, min(end, start + 8))):
        name = line.typed(start, at).removesuffix(":")
        if line.tokens[at].gap == " " and needs_only_a_name(line.typed(at, end), table):
            is_a_keyword = nearest(name, (*TABLE_WORDS, *HAND_WORDS), 0.74)
            if len(name.split()) < 4 and (nearest(name, table.players(), 0.74) or not is_a_keyword):
                return f"{quoted(name)} is not at this table.{did_you_mean(name, table.players())}"
    return ""


def _likely(line: Line, before: str, word: str, after: str) -> str:
    people = [] if line.jot is None else line.jot.people
    names = [*line.table.players(), *(about.who for about in people)]
    ours = [*VERBS, *TABLE_WORDS, *HAND_WORDS, *_OTHER_WORDS, *known.POSITIONS.spellings, *names]
    near = nearest(word, ours, LIKELY) or nearest(word, _OTHER_VERBS, LIKELY)
    if near is not None and near.casefold() != word.casefold():
        mended = " ".join(filter(None, [before, near, after]))
        if mended != near and _reads(line, mended):
            return f" Did you mean `{near}`? The line would be {quoted(mended)}."
        if mended == near or line.jot is None:
            return f" Did you mean `{near}`?"
    follows_a_street = before.lower().endswith(tuple(known.STREETS.spellings))
    is_like_a_card = re.fullmatch(r"(?i)(?:10|[2-9tjqka])[a-z]", word) and word.lower() != "to"
    if follows_a_street or is_like_a_card:
        return " It is not a card. Write cards like `As`, `Td` or `??`."
    if _HOW_OFTEN.match(f"{word} {after}"):
        return " Write each amount out."
    for shorter in (f"{before} {after}".strip(" :"), before):
        if shorter and _reads(line, shorter):
            return f" Did you mean {quoted(shorter)}?"
    return ""


def _reads(line: Line, text: str) -> bool:
    return bool(facts_of(text, line.table, line.jot))


def meant_as(table: TableReading, text: str) -> tuple[Meant, str | None]:
    """And the keyword that it seems to start with."""
    player = table.player_of(text)
    first, rest = [*re.split(r"[ :]+", text, maxsplit=1), ""][:2]
    if player is None and not is_title(first.lower(), rest):
        word = nearest(first, (*TABLE_WORDS, "seat"), 0.74)
        return Meant.PLAY if word == "seat" else Meant.SETTING, word
    word = None if player else nearest(first, (*HAND_WORDS, *_OTHER_WORDS), 0.74)
    exact = word == first.lower()
    if word is not None and (
        re.search(r"\d|\b[tjqka][cdhs]\b", rest.lower()) or not rest or (word == "floor" and exact)
    ):
        return Meant.PLAY, word
    if re.search(r"(?i)\bseat #?\d", text):
        return Meant.MOVE, None
    words = text[len(player) + 1 :].strip() if player else text.rpartition(":")[2].strip()
    words = words if player or ":" in text else rest
    verb = nearest(_verb_of(words), VERBS, LIKELY)
    figure = re.search(r"\d", words) or len(words.split()) < 3
    if verb in _MOVE_VERBS and figure:
        return Meant.MOVE, None
    if verb is not None and figure and (player or ":" in text or needs_only_a_name(words, table)):
        return Meant.PLAY, None
    is_table_talk = re.match(r"(?i)(?:folds?|checks?|calls?) (?:a?round )?to ", text)
    return Meant.PLAY if is_table_talk else Meant.NOTHING, None


def _verb_of(words: str) -> str:
    first, second = [*words.lower().split(" ", 2), ""][:2]
    return f"{first} {second}" if second in ("in", "out") else first


def is_mostly_read(text: str) -> bool:
    """Whether a text is a jotted hand: most of its words have a role, and some are play."""
    if len(text) > _LONGEST_JOT:
        return False
    table, jot = TableReading(None, Settings(), {}), Jot(text)
    read = unread = plays = 0
    for raw in plain_lines(text.split("\n")):
        line = Line(tidy(raw, set()), 0, table, jot)
        while skip_to_a_statement(line):
            start = line.at
            try:
                plays += sum(isinstance(fact, Event) for fact in next_statement(line))
                read += line.at - start
            except UnreadLineError:
                line.at = start + 1
                while not line.at_the_end() and line.peek().text not in ",;.":
                    line.at += 1
                unread += line.at - start
    return plays > 0 and read > max(2, unread)
