"""From what a dealer types, which is only what is new, to the statements of a log."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Final

from handaudit.cli.deal.keys import FIGURE, NAMED_KEYS, prompt_key, prompt_keys
from handaudit.engine.audit import Audit, Glance, Need
from handaudit.engine.core.cards import Cards, spell
from handaudit.engine.core.games import BUYING_THE_RIVER, GAMES
from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.events import Action, Award, Muck, PlayerEvent, Show
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.spoken import BY_PLACE, NEXT
from handaudit.parsers.common.notation import read_cards
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.heading import read_game_line
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.statements import (
    next_statement,
    skip_to_a_statement,
)
from handaudit.parsers.formats.dealer_log.settings import Settings, told_game
from handaudit.parsers.formats.dealer_log.speller import move_line
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import TABLE_WORDS, keyword_of, out_of_cells
from handaudit.parsers.formats.dealer_log.unread import (
    HAND_WORDS,
    facts_of,
    first_facts,
    needs_only_a_name,
)

_NEW_PLAYER: Final = re.compile(rf"([^\W\d].{{0,60}}?):? ({FIGURE})")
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
        else:
            pieces += _statements_in(out_of_cells(part, table.known), table)
    return pieces


def _statements_in(text: str, table: TableReading) -> list[str]:
    """What the grammar does not read may be the prompt's own, and runs to the next comma."""
    line = Line(text, 0, table, None)
    pieces: list[str] = []
    while skip_to_a_statement(line):
        start, stops = line.at, _stops(line)
        if keys := prompt_keys(line.typed(start, stops[0])):
            pieces, line.at = pieces + keys, stops[0]
            continue
        try:
            facts = next_statement(line)
        except UnreadLineError:
            ends = [
                at for at, end in pairwise(stops) if _is_an_entry(line.typed(at + 1, end), table)
            ]
            facts, line.at = [], ends[0] if ends else stops[-1]
        pieces.append(_with_its_player(line, start, facts))
    return pieces


def _stops(line: Line) -> list[int]:
    """The commas that are still to come, and the end of the line."""
    places = range(line.at + 1, len(line.tokens) - 1)
    return [*(at for at in places if line.typed(at, at + 2)[:2] == ", "), len(line.tokens)]


def _is_an_entry(text: str, table: TableReading) -> bool:
    return bool(prompt_keys(text) or facts_of(text, table))


def _with_its_player(line: Line, start: int, facts: list[Fact]) -> str:
    """The second part of `Ann wins 30, tips 1` needs her name to stand alone."""
    end, line.at = line.at, start
    line.take(known.PRONOUNS)
    words, line.at = line.typed(line.at, end), end
    names = [
        f.name if isinstance(f, Move) else f.player
        for f in facts
        if isinstance(f, Move | PlayerEvent)
    ]
    if names and not names[0].startswith(BY_PLACE) and needs_only_a_name(words, line.table):
        return f"{names[0]}: {words}"
    return line.typed(start, end)


def count_lines(entry: str, table: TableReading) -> list[str]:
    """`Ann in 100, out 250`, as lines in full. There are none if the entry is anything else."""
    facts = facts_of(entry, table)
    if facts is None and table.known and re.search(r"\b(?:in|out|rebuys?) \W?\d", entry):
        # This raises the cause, such as a misspelt name.
        first_facts(entry, table)
    moves = [fact for fact in facts or [] if isinstance(fact, Move)]
    return [move_line(move) for move in moves] if len(moves) == len(facts or []) else []


def new_player(entry: str, table: TableReading) -> str | None:
    """`Ann 100`, as the line that seats her."""
    match = _NEW_PLAYER.fullmatch(entry)
    words = entry.split()
    if match is not None and len(words) == 2 and match[1].istitle() and match[1].isalpha():
        # With a capital, even `Chip` is a name.
        return f"{match[1]}: buys in {match[2]}"
    if match is None or is_a_line(entry, table) or needs_only_a_name(entry, table):
        return None
    if words[0].casefold() in table.known and words[1].islower():
        return None
    endings = [" ".join(words[at:]) for at in range(1, len(words) - 1) if words[at][1:]]
    if any(needs_only_a_name(ending, table) for ending in endings):
        return None
    return f"{match[1]}: buys in {match[2]}"


def is_a_line(entry: str, table: TableReading) -> bool:
    """Of a log, with nothing left out."""
    word, rest = keyword_of(entry)
    if word in _OUR_WORDS and (word != "folds" or rest.startswith(("implied", "written"))):
        return True
    if entry.partition(":")[0].casefold() in table.known:
        return True
    facts = facts_of(entry, table) if word != "straddle" else None
    return facts is not None and not any(map(_is_nameless, facts[:1]))


def _is_nameless(fact: Fact) -> bool:
    return isinstance(fact, Action) and fact.player == BY_PLACE + NEXT


def game_lines(answer: str, settings: Settings) -> list[str] | None:
    """From answers such as `plo 1/2`, `holdem, buying the river 1/2` or `ours.yaml 1/2`."""
    # A game file is loaded when its line is judged, so here hold'em stands in for it.
    file = _GAME_FILE.search(answer)
    words = answer if file is None else answer.replace(file[0], "holdem")
    told = told_game(settings, _VARIANT.sub("", words))
    if told is None or told.game not in GAMES:
        return None
    sizes = "/".join(map(format_machine, told.sizes))
    stakes = told.stakes
    written = stakes.sizes() if stakes.most_bet else sizes
    line = f"game {told.game if file is None else file[0]} {told.structure} {written}"
    for word, size in (("ante", told.game_ante), ("bring-in", told.game_bring_in)):
        line += f" {word} {format_machine(size)}" if size else ""
    lines = [line if told.game_cap is None else f"{line} cap {told.game_cap.text or 'none'}"]
    if told.third_blind:
        lines.append(f"blinds {sizes}/{format_machine(told.third_blind)}")
    elif stakes.most_bet and stakes.big_blind:
        lines.append(f"blinds {sizes}")
    if told.ante and (told.ante, told.ante_from) != (settings.ante, settings.ante_from):
        lines.append(f"ante {format_machine(told.ante)} {told.ante_from}")
    return lines + (variant_lines(told) if _VARIANT.search(answer) else [])


def other_game_lines(entry: str, settings: Settings) -> list[str] | None:
    """For a game's name alone, such as `plo`, which keeps the stakes."""
    name = re.sub(r"(?i)^game:? ", "", entry)
    if settings.game is None or not any(settings.sizes) or re.search(r"\d ?[/-] ?\d", name):
        return None
    if _VARIANT.search(name) or not _names_a_game(name):
        return None
    sizes = "/".join(map(format_machine, settings.sizes))
    lines = game_lines(f"{name} {sizes}", settings)
    return lines or game_lines(f"{name} {settings.structure} {sizes}", settings)


def _names_a_game(name: str) -> bool:
    try:
        return read_game_line(name).game in GAMES
    except UnreadLineError:
        return False


def second_board_street(hand: Audit, glance: Glance) -> str:
    """With two boards, the street that the second of them still lacks."""
    boards = glance.table.boards
    if not hand.record.double_board or len(boards) < 2 or len(boards[1]) >= len(boards[0]):
        return ""
    return "turn" if len(boards[1]) == 3 else "river"


def asks_for_the_variant(entry: str) -> bool:
    return _VARIANT.fullmatch(entry.lower().removeprefix("variant ")) is not None


def variant_lines(settings: Settings) -> list[str]:
    """A buyer must keep a chip back, so it matters what the smallest is."""
    whole = settings.chip is None and not any(size % UNIT for size in settings.sizes)
    line = f"variant {BUYING_THE_RIVER}"
    return [line, "chip 1"] if whole else [line]


def statements_for(entry: str, glance: Glance, table: TableReading) -> list[str]:
    """Raises UnreadLineError for an entry that leaves out more than the table can supply."""
    name = glance.players[0] if glance.players else None
    if glance.need is Need.DRAW and re.fullmatch(r"[0-5p](?: [0-5p])*", entry):
        draws = ["stands pat" if key in "0p" else f"draws {key}" for key in entry.split()]
        if len(draws) <= len(glance.players):
            return [f"{one}: {draw}" for one, draw in zip(glance.players, draws, strict=False)]
    if cards := cards_in(entry):
        return _for_cards(cards, glance)
    if (named := table.player_of(entry)) and (end := entry[len(named) :].strip(": ")) in NAMED_KEYS:
        return [f"{named}: {NAMED_KEYS[end]}"]
    if is_a_line(entry, table):
        return _one_to_a_line(entry, table)
    key = prompt_key(entry)
    facts = None if key else needs_only_a_name(entry, table)
    if key is None and not facts:
        count = len(facts_of(entry, table) or [entry])
        return [entry] if count == 1 else [f"next: {entry.split()[-1]}"] * count
    fact = facts[-1] if facts else None
    ends = isinstance(fact, Show | Muck | Award) and glance.need is not Need.SHOW
    if isinstance(fact, Move) or ends:
        raise UnreadLineError(f"{quoted(entry)} needs a name before it.")
    if name is None or glance.need is Need.UP_CARDS:
        raise UnreadLineError(f"Nobody is due to act, so {quoted(entry)} needs a name.")
    return [f"{name}: {entry if key is None else _words_for(key, glance)}"]


def _one_to_a_line(entry: str, table: TableReading) -> list[str]:
    """`everyone pays time 5` is a line for each, and `Ann fluffs` is written with its keyword."""
    facts = facts_of(entry, table) or []
    moves = [fact for fact in facts if isinstance(fact, Move)]
    if len(moves) > 1:
        return [move_line(move) for move in moves]
    if facts and isinstance(facts[0], Keyword) and keyword_of(entry)[0] != facts[0].word:
        return [f"{facts[0].word} {facts[0].value}"]
    return [entry]


def cards_in(entry: str) -> Cards:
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
        words = {"f": "folds", "m": "folds", "x": "checks", "c": call, "a": "all-in", "p": "pots"}
        return words[letter]
    if choices.bring_in and letter == "b":
        return f"brings in {figure or ''}".strip()
    if choices.opens and not choices.bring_in:
        return f"bets {figure or ''}".strip()
    verb = "completes" if choices.completes or choices.bring_in else "raises"
    return f"{verb} to {figure}" if figure else verb
