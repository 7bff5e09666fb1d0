"""What a line that cannot be read was probably meant to be."""

import re
from enum import Enum, auto
from typing import Final

from handaudit.engine.core.wording import LIKELY, did_you_mean, nearest, quoted
from handaudit.parsers.formats.dealer_log.hand import READERS
from handaudit.parsers.formats.dealer_log.phrases import (
    MOVE_VERBS,
    VERBS,
    match_phrase,
    read_phrase,
    verb_of,
)
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, is_title

HAND_WORDS: Final = tuple(READERS)
_OTHER_WORDS: Final = ("floor", "board", "drop", "chop", "exposed", "boxed", "note")


class Meant(Enum):
    """What a line that could not be read was probably meant to be."""

    PLAY = auto()
    MOVE = auto()
    SETTING = auto()
    NOTHING = auto()
    """It is like no line of a log."""


def why_unknown(table: TableReading, word: str, text: str) -> str:
    names = table.players()
    if match_phrase(text):
        return f"{quoted(text)} needs a name or a position before it."
    for at in [at for at in range(min(len(text), 220) - 1, 0, -1) if text[at] in ": "]:
        name = text[:at].rstrip(":")
        if (
            table.player_of(text) is None
            and len(name.split()) < 4
            and match_phrase(text[at + 1 :].strip())
        ):
            if nearest(name, names, 0.74) or not nearest(name, (*TABLE_WORDS, *HAND_WORDS), 0.74):
                first, comma, _ = name.partition(", ")
                if comma and match_phrase(first.partition(" ")[2]):
                    return why_unknown(table, word, first)
                return f"{quoted(name)} is not at this table.{did_you_mean(name, names)}"
    player = table.player_of(text)
    if player is not None:
        read_phrase(0, player, text[len(player) + 1 :].strip())
    first = word or text.partition(" ")[0]
    hint = did_you_mean(first, [*TABLE_WORDS, *HAND_WORDS, *_OTHER_WORDS, *names], LIKELY)
    return f"{quoted(first)} is not a keyword or a player at this table.{hint}"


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
    verb = nearest(verb_of(words), VERBS, LIKELY)
    figure = re.search(r"\d", words) or len(words.split()) < 3
    if verb in MOVE_VERBS and figure:
        return Meant.MOVE, None
    if verb is not None and figure and (player or ":" in text or match_phrase(words)):
        return Meant.PLAY, None
    return Meant.PLAY if match_table_phrase(text) else Meant.NOTHING, None
