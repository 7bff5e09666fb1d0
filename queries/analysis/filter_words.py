"""Reading the filters on a hand's play, from a command or from a statistic's definition."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Final

from handaudit.engine.core.cards import RANKS
from handaudit.engine.core.findings import CODES, VERDICTS
from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.core.made_hands import DRAWS, MADE_HANDS
from handaudit.engine.core.money import decimal
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.common.ranges import starting_hands
from handaudit.parsers.errors import UnreadLineError
from handaudit.queries.analysis.filters import Condition
from handaudit.queries.analysis.vocabulary import bare, one_of
from handaudit.queries.errors import QueryError

POSITIONS: Final = ("UTG", "EP", "MP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
POT_TYPES: Final = ("limped", "raised", "3bet", "4bet")
STREETS_REACHED: Final = (*STREETS, "showdown")
TEXTURES: Final = ("monotone", "two-tone", "rainbow", "paired", "unpaired", "trips", "connected")

_POSITION_WORDS: Final = {
    "under-the-gun": "UTG",
    "early": "EP",
    "middle": "MP",
    "lojack": "LJ",
    "hijack": "HJ",
    "cut-off": "CO",
    "button": "BTN",
    "BU": "BTN",
    "small-blind": "SB",
    "big-blind": "BB",
    "IP": "in",
    "OOP": "out",
}
FIRST_ROUNDS: Final = tuple(dict.fromkeys(game.rounds[0].name for game in GAMES.values()))
_ROUNDS: Final = (
    *dict.fromkeys(one.name for game in GAMES.values() for one in game.rounds),
    "final",
)
_LETTERS: Final = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
_ACTION: Final = re.compile(rf"({'|'.join(_LETTERS)})s?")
_WAGERS_AT_FIRST: Final = ("raise", "3bet", "4bet", "5bet")
_WAGERS_LATER: Final = ("bet", "raise", "3bet", "4bet")
_ANSWERS: Final = ("f", "c", "r", "cold", "could-raise")
_RANK_NAMES: Final = "two three four five six seven eight nine ten jack queen king ace".split()
_HIGH_CARDS: Final = {f"{rank}-high": rank for rank in RANKS}
_HIGH_CARD_WORDS: Final = {
    spelling: f"{rank}-high"
    for rank, name in zip(RANKS, _RANK_NAMES, strict=True)
    for spelling in (rank, name, f"{name}-high", *(("10", "10-high") if rank == "T" else ()))
}
_HOLDING_GROUPS: Final = {
    "pair": ("weak-pair", "middle-pair", "top-pair", "overpair"),
    "three-of-a-kind": ("trips", "set"),
    "straight-draw": ("gutshot", "open-ended"),
    "draw": DRAWS,
}
_HOLDING_WORDS: Final = {
    "high-card": "nothing",
    "second-pair": "middle-pair",
    "four-of-a-kind": "quads",
    "oesd": "open-ended",
    "fd": "flush-draw",
    "boat": "full-house",
    "air": "nothing",
}
_NO_LIMIT: Final = 1_000_000
_LARGEST_SHARE: Final = 2
"""A bet's size that is no more than this was meant as a share of the pot, and not in percent."""


def conditions_in(words: Sequence[str]) -> tuple[Condition, ...]:
    """`words` are options and their values, as a shell would part them."""
    conditions: list[Condition] = []
    remaining = iter(words)
    for word in remaining:
        option, joined, value = word.partition("=")
        if option in _FLAGS and not joined:
            conditions.append(Condition(_FLAGS[option]))
            continue
        if option not in _READERS:
            hint = did_you_mean(option, [*_READERS, *_FLAGS], cutoff=0.8)
            raise QueryError(f"{quoted(word)} is not a filter on the play of a hand.{hint}")
        text = value if joined else next(remaining, "")
        if not text.strip():
            raise QueryError(f"{option} needs a value.")
        try:
            conditions.append(_READERS[option](text))
        except UnreadLineError as error:
            raise QueryError(str(error)) from None
    return tuple(conditions)


def conditions_of(text: str) -> tuple[Condition, ...]:
    try:
        words = shlex.split(text)
    except ValueError:
        raise QueryError(f"{quoted(text)} has a quotation mark that is not closed.") from None
    return conditions_in(words)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def is_a_position(word: str) -> bool:
    return bare(word) in map(bare, (*POSITIONS, *_POSITION_WORDS, "blinds"))


def _position(text: str) -> Condition:
    if "+" in text:
        raise QueryError(f"List the positions that are wanted, of {listed([*POSITIONS])}.")
    known = [*POSITIONS, "in", "out"]
    text = re.sub(r"(?i)\bblinds\b", "SB,BB", text)
    names = tuple(one_of(item, known, "a position", _POSITION_WORDS) for item in _items(text))
    if "in" in names or "out" in names:
        if len(names) > 1:
            raise QueryError("Give `in` or `out` by itself. The option may be repeated.")
        return Condition("in_position", {"wanted": names == ("in",)})
    return Condition("place" if {"LJ", "HJ"} & set(names) else "position", {"names": names})


def _street_and_rest(text: str, default: str = "") -> tuple[str, str]:
    street, colon, rest = text.partition(":")
    return (one_of(street, _ROUNDS, "a street"), rest) if colon else (default, text)


def _rounds(street: str) -> tuple[str, ...]:
    """Stud's rounds must be named, as third street is not the first of every stud game."""
    return ("preflop", "predraw") if street == "preflop" else (street,)


def _play(text: str) -> Condition:
    street, rest = _street_and_rest(text)
    spelt_short = _ACTION.sub(lambda word: _LETTERS[word[1]], rest.lower())
    lines = [re.sub(r"[-/ ]", "", line) for line in _items(spelt_short)]
    if not street or not all(re.fullmatch(r"[fxcbr]+\.?", line) for line in lines):
        raise QueryError(
            f"{quoted(text)} is no play. Write it like flop:x-r, with f for a fold, x a check, "
            "c a call, b a bet and r a raise."
        )
    pattern = f"^({'|'.join(lines)})".replace(".", "$")
    return Condition("play", {"streets": _rounds(street), "pattern": pattern})


def _facing(text: str) -> Condition:
    has_street = not re.match(r"\d|(raise|bet)\b", text.strip().lower())
    street, rest = _street_and_rest(text, "preflop") if has_street else ("preflop", text)
    wager, _, answer = rest.partition(":")
    wagers = _WAGERS_AT_FIRST if street in FIRST_ROUNDS else _WAGERS_LATER
    what = f"a wager of the {street} round. Write it like 3bet, or flop:bet"
    raises = 1 + wagers.index(one_of(wager.removesuffix("+"), wagers, what))
    answers = _items(answer) if answer else "fcr"
    return Condition(
        "facing",
        {
            "streets": _rounds(street),
            "least": raises,
            "most": _NO_LIMIT if wager.endswith("+") else raises,
            "answers": tuple(one_of(one, _ANSWERS, "an answer", _LETTERS) for one in answers),
        },
    )


def _bet_size(text: str) -> Condition:
    street, sizes = _street_and_rest(text)
    if street in FIRST_ROUNDS:
        raise QueryError("A bet's size is for the rounds after the first, such as flop:50-75.")
    how = "a bet's size as a range, in percent of the pot, such as flop:50-75, -33 or river:100-"
    later = tuple(name for name in _ROUNDS if name not in FIRST_ROUNDS)
    streets = (street,) if street else later
    percents = _range(sizes.replace("%", ""), how)
    if "%" not in sizes and 0 < (percents["most"] or percents["least"] or 0) <= _LARGEST_SHARE:
        raise QueryError(f"Give {how}. Half the pot is 50.")
    return Condition("bet_size", {"streets": streets, **percents})


def _stack(text: str) -> Condition:
    how = "--stack as a range of big blinds, such as 10-20, -10 or 40-"
    return Condition("stack", _range(text.lower().replace("bb", ""), how))


def _range(text: str, how: str) -> dict[str, Decimal | None]:
    """Both ends are included. With no end, `most` is None."""
    low, dash, high = (part.strip() for part in re.sub(r"\+$", "-", text).partition("-"))
    least, most = _figure(low or "0"), _figure(high) if high else None
    if not dash or not (low or high) or (most is not None and most < least):
        raise QueryError(f"Give {how}.")
    return {"least": least, "most": most}


def _figure(text: str) -> Decimal:
    return decimal(typed_amount(text.strip()))


def _flop(text: str) -> Condition:
    if "+" in text:
        raise QueryError("List the high cards that are wanted, such as A-high,K-high.")
    known = [*TEXTURES, *_HIGH_CARDS]
    kinds = tuple(one_of(item, known, "a kind of flop", _HIGH_CARD_WORDS) for item in _items(text))
    highs = [RANKS.index(_HIGH_CARDS[kind]) + 2 for kind in kinds if kind in _HIGH_CARDS]
    return Condition("flop", {"kinds": kinds, "highs": tuple(highs) or (None,)})


def _flop_players(text: str) -> Condition:
    text = {"heads-up": "2", "multiway": "3-"}.get(text.lower(), text)
    match = re.fullmatch(r"(\d{1,2})(?:([-+])(\d{0,2}))?", text.strip())
    if match is None or int(match[3] or _NO_LIMIT) < int(match[1]):
        raise QueryError("Give --flop-players as a number or a range, such as 2, 3-4 or 3-.")
    most = (match[3] or _NO_LIMIT) if match[2] else match[1]
    return Condition("flop_players", {"least": int(match[1]), "most": int(most)})


def _made(text: str) -> Condition:
    street, rest = _street_and_rest(text, "flop")
    if street not in STREETS:
        raise QueryError("--made is for the flop, the turn or the river, such as turn:top-pair+.")
    holdings = frozenset(holding for item in _items(rest) for holding in _holdings(item))
    return Condition("made", {"street": street, "holdings": holdings})


def _holdings(word: str) -> Sequence[str]:
    known = [*MADE_HANDS, *DRAWS, *_HOLDING_GROUPS]
    name = one_of(word.removesuffix("+"), known, "a made hand or a draw", _HOLDING_WORDS)
    names = _HOLDING_GROUPS.get(name, (name,))
    if not word.endswith("+"):
        return names
    ladder = MADE_HANDS if names[0] in MADE_HANDS else (*DRAWS, *MADE_HANDS[1:])
    return ladder[ladder.index(names[0]) :]


def _pot_type(text: str) -> Condition:
    raises: set[int] = set()
    for item in _items(text):
        least = POT_TYPES.index(one_of(item.removesuffix("+"), POT_TYPES, "a type of pot"))
        raises.update(range(least, len(POT_TYPES)) if item.endswith("+") else [least])
    return Condition("pot_type", {"raises": tuple(sorted(raises)), "fewest": min(raises)})


def _pot_size(text: str) -> dict[str, Decimal | bool]:
    amount = text.strip().lower()
    return {"amount": _figure(amount.removesuffix("bb")), "in_big_blinds": amount.endswith("bb")}


def _tags(text: str) -> dict[str, tuple[str, ...]]:
    return {"tags": tuple(" ".join(tag.lower().split()) for tag in _items(text))}


def _of_opponent(reader: Callable[[str], Condition]) -> Callable[[str], Condition]:
    return lambda text: replace(reader(text), of_opponent=True)


_OF_EITHER: Final[dict[str, Callable[[str], Condition]]] = {
    "position": _position,
    "play": _play,
    "bet-size": _bet_size,
    "did": lambda text: Condition("did", {"rate": text}),
    "could": lambda text: Condition("could", {"rate": text}),
}
_READERS: Final[dict[str, Callable[[str], Condition]]] = {
    **{f"--{option}": reader for option, reader in _OF_EITHER.items()},
    **{f"--vs-{option}": _of_opponent(reader) for option, reader in _OF_EITHER.items()},
    "--facing": _facing,
    "--flop": _flop,
    "--flop-players": _flop_players,
    "--made": _made,
    "--stack": _stack,
    "--pot-type": _pot_type,
    "--cards": lambda text: Condition("cards", {"hands": list(starting_hands(text))}),
    "--street": lambda text: Condition(f"reached_{one_of(text, STREETS_REACHED, 'a street')}"),
    "--vs": lambda text: Condition("against", {"name": text}),
    "--tag": lambda text: Condition("tag", _tags(text)),
    "--vs-tag": lambda text: Condition("player_tag", _tags(text), of_opponent=True),
    "--min-pot": lambda text: Condition("least_pot", _pot_size(text)),
    "--max-pot": lambda text: Condition("most_pot", _pot_size(text)),
    "--verdict": lambda text: Condition("verdict", {"word": one_of(text, VERDICTS, "a verdict")}),
    "--code": lambda text: Condition("code", {"word": one_of(text, CODES, "a finding code")}),
}
_FLAGS: Final = {"--all-in": "all_in", "--won": "won", "--lost": "lost", "--tagged": "tagged"}
