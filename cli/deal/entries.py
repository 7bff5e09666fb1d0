"""From what a dealer types, which is only what is new, to the statements of a log."""

import re
from contextlib import suppress
from typing import Final

from handaudit.engine.audit import Glance, Need
from handaudit.engine.core.cards import Cards, spell
from handaudit.engine.core.games import BUYING_THE_RIVER, GAMES
from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.events import Award, Muck, Show
from handaudit.engine.record.hand_record import Move
from handaudit.parsers.common.notation import read_cards
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.cutting import cut, keyword_of
from handaudit.parsers.formats.dealer_log.keys import (
    NAMED_KEYS,
    PROMPT_FIGURE,
    prompt_key,
    prompt_keys,
)
from handaudit.parsers.formats.dealer_log.phrases import match_phrase, read_phrase
from handaudit.parsers.formats.dealer_log.rewording import reworded
from handaudit.parsers.formats.dealer_log.settings import Settings, told_game
from handaudit.parsers.formats.dealer_log.statements import in_chips
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS
from handaudit.parsers.formats.dealer_log.unread import HAND_WORDS

_NEW_PLAYER: Final = re.compile(rf"([^\W\d].{{0,60}}?):? ({PROMPT_FIGURE})")
_VARIANT: Final = re.compile(r"(?i),? ?\b(?:buying[ -]the[ -]river|btr)\b")
_GAME_FILE: Final = re.compile(r"(?i)\S+\.ya?ml\b")
_OUR_WORDS: Final = (*TABLE_WORDS, *HAND_WORDS, "note")


def pieces_of(entry: str, table: TableReading, seating: bool) -> list[str]:
    """`f f r6` is three entries, and so is `f, f; Ann raises to 6`."""
    pieces: list[str] = []
    for part in [entry] if keyword_of(entry)[0] == "note" else re.split(" ?; ?", entry):
        players = part.split(", ")
        if seating and all(new_player(player, table) for player in players):
            pieces += players
            continue
        for piece in cut(part, table, False, False, prompt_key) if part else []:
            pieces += [piece] if table.split_name(piece) else prompt_keys(piece)
    return pieces


def new_player(entry: str, table: TableReading) -> str | None:
    """`Ann 100`, as the line that seats her."""
    match = _NEW_PLAYER.fullmatch(entry)
    if match is None or is_a_line(entry, table) or match_phrase(entry):
        return None
    words = entry.split()
    if any(match_phrase(" ".join(words[at:])) for at in range(1, len(words) - 1) if words[at][1:]):
        return None
    return f"{match[1]}: buys in {match[2]}"


def is_a_line(entry: str, table: TableReading) -> bool:
    """Of a log, with nothing left out."""
    word, rest = keyword_of(entry)
    ours = word in _OUR_WORDS and (word != "folds" or rest.startswith(("implied", "written")))
    return bool(table.split_name(entry) or match_table_phrase(entry) or ours)


def game_lines(answer: str, settings: Settings) -> list[str] | None:
    """From answers such as `plo 1/2`, `holdem, buying the river 1/2` or `ours.yaml 1/2`."""
    # A game file is loaded when its line is judged, so here hold'em stands in for it.
    file = _GAME_FILE.search(answer)
    words = answer if file is None else answer.replace(file[0], "holdem")
    told = told_game(settings, _VARIANT.sub("", words))
    if told is None or told.game not in GAMES:
        return None
    sizes = "/".join(map(format_machine, told.sizes))
    line = f"game {told.game if file is None else file[0]} {told.structure} {sizes}"
    for word, size in (("ante", told.game_ante), ("bring-in", told.game_bring_in)):
        line += f" {word} {format_machine(size)}" if size else ""
    lines = [line]
    if told.third_blind:
        lines.append(f"blinds {sizes}/{format_machine(told.third_blind)}")
    return lines + (variant_lines(told) if _VARIANT.search(answer) else [])


def asks_for_the_variant(entry: str) -> bool:
    return _VARIANT.fullmatch(entry.lower().removeprefix("variant ")) is not None


def variant_lines(settings: Settings) -> list[str]:
    """A buyer must keep a chip back, so it matters what the smallest is."""
    whole = settings.chip is None and not any(size % UNIT for size in settings.sizes)
    line = f"variant {BUYING_THE_RIVER}"
    return [line, "chip 1"] if whole else [line]


def statements_for(entry: str, glance: Glance, table: TableReading) -> list[str]:
    """Raises UnreadLineError for an entry that leaves out more than the table can supply."""
    word, rest = keyword_of(entry)
    name = glance.players[0] if glance.players else None
    if glance.need is Need.DRAW and re.fullmatch(r"[0-5p](?: [0-5p])*", entry):
        draws = ["stands pat" if key in "0p" else f"draws {key}" for key in entry.split()]
        if len(draws) <= len(glance.players):
            return [f"{one}: {draw}" for one, draw in zip(glance.players, draws, strict=False)]
    if cards := _cards_in(entry):
        return _for_cards(cards, glance)
    if (named := table.player_of(entry)) and (end := entry[len(named) :].strip(": ")) in NAMED_KEYS:
        return [f"{named}: {NAMED_KEYS[end]}"]
    if is_a_line(entry, table) and (rest or word != "folds"):
        return [entry]
    key = prompt_key(entry)
    if key is None and not match_phrase(entry):
        return reworded(entry, table) or [entry]
    fact = None if key else read_phrase(0, "", in_chips(entry, table.settings.big_blind()))
    ends = isinstance(fact, Show | Muck | Award) and glance.need is not Need.SHOW
    if isinstance(fact, Move) or ends:
        raise UnreadLineError(f"{quoted(entry)} needs a name before it.")
    if name is None or glance.need is Need.UP_CARDS:
        raise UnreadLineError(f"Nobody is due to act, so {quoted(entry)} needs a name.")
    return [f"{name}: {entry if key is None else _words_for(key, glance)}"]


def _cards_in(entry: str) -> Cards:
    with suppress(UnreadLineError):
        return read_cards(entry)
    return ()


def _for_cards(cards: Cards, glance: Glance) -> list[str]:
    if glance.need is Need.UP_CARDS:
        if len(cards) > len(glance.players):
            raise UnreadLineError("There are more cards than players who are waiting for one.")
        return [f"{name}: dealt {card}" for name, card in zip(glance.players, cards, strict=False)]
    if glance.need in (Need.SHOW, Need.DRAW):
        verb = "shows" if glance.need is Need.SHOW else "discards"
        return [f"{glance.players[0]}: {verb} {spell(cards)}"]
    if glance.need is Need.STREET and glance.all_in:
        if len(cards) == 2 and glance.next_street == "flop":
            raise UnreadLineError(f"Whose are they? Type it like `Ann shows {spell(cards)}`.")
        return [f"board {spell(cards)}"]
    if not glance.next_street:
        raise UnreadLineError("No street is to come, so these cards need a name or a word.")
    return [f"{glance.next_street} {spell(cards)}"]


def _words_for(key: re.Match[str], glance: Glance) -> str:
    letter, figure, choices = (key[1] or key[2]).lower(), key[3], glance.choices
    if choices is None:
        if glance.need is Need.SHOW and letter in "mf":
            return "mucks"
        raise UnreadLineError("There is no betting now.")
    if letter not in "br":
        call = "brings in" if choices.bring_in else "calls" if choices.to_call else "checks"
        return {"f": "folds", "m": "folds", "x": "checks", "c": call, "a": "all-in", "p": "pots"}[
            letter
        ]
    if choices.bring_in and letter == "b":
        return f"brings in {figure or ''}".strip()
    if choices.opens and not choices.bring_in:
        return f"bets {figure or ''}".strip()
    verb = "completes" if choices.completes or choices.bring_in else "raises"
    return f"{verb} to {figure}" if figure else verb
