"""Making a game from its definition: the plain data of a game file, or of a built-in game."""

# Not compiled: it runs once a file.

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final

from handaudit.engine.core import hand_orders
from handaudit.engine.core.cards import FULL_DECK, SHORT_DECK
from handaudit.engine.core.game import LOW, Game, Opener, Part, Round
from handaudit.engine.core.wording import counted, did_you_mean, listed, quoted

Definition = Mapping[str, Any]
Place = tuple[str | int, ...]

MOST_ROUNDS: Final = 9
MOST_PARTS: Final = 3
MOST_CARDS: Final = 9
"""In a player's hand, and on the board. More would make too many hands to rank."""
_DECKS: Final = {"full": FULL_DECK, "short": SHORT_DECK}
# Each has the name of its part of the pot.
_RANKINGS: Final = {
    "high": (hand_orders.HIGH, "high"),
    "eight-or-better": (hand_orders.EIGHT_OR_BETTER, LOW),
    "ace-to-five": (hand_orders.ACE_TO_FIVE, LOW),
    "deuce-to-seven": (hand_orders.DEUCE_TO_SEVEN, LOW),
    "badugi": (hand_orders.BADUGI, "badugi"),
    "badugi-aces-high": (hand_orders.BADUGI_ACES_HIGH, "badugi"),
    "high-spade": (hand_orders.HIGH_SPADE, "spade"),
}
_COUNTS: Final = ("discard", "down", "up", "board")
_SWITCHES: Final = ("draw", "purchase", "big_bet", "pair_doubles", "may_be_shared")
_ORDINALS: Final = "first second third fourth fifth sixth seventh eighth ninth".split()
LONGEST_NAME: Final = 40


class DefinitionError(ValueError):
    """A definition makes no sense. `place` is the keys and indexes that lead to the fault."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


def game_from(definition: Definition) -> Game:
    """Raises DefinitionError."""
    _check_keys(definition, (), ("name", "title", "deck", "rounds", "parts"))
    name = _text(definition, "name", ())
    deck = _DECKS[_choice(definition, "deck", (), _DECKS, "full")]
    rounds = _rounds(_items(definition, "rounds", MOST_ROUNDS))
    items = _items({"parts": [{"ranking": "high"}], **definition}, "parts", MOST_PARTS)
    parts = tuple(_part(item, ("parts", at), deck) for at, item in enumerate(items))
    title = _text({"title": name, **definition}, "title", ())
    game = Game(name, title, rounds, parts, deck, json.dumps(definition))
    _check_cards(game)
    for at, part in enumerate(parts):
        _check_part(game, part, ("parts", at))
    return game


@lru_cache(maxsize=64)
def game_from_json(text: str) -> Game:
    return game_from(json.loads(text))


def _rounds(items: list[Definition]) -> tuple[Round, ...]:
    dealt = []
    for at, item in enumerate(items):
        place = ("rounds", at)
        _check_keys(item, place, (*_COUNTS, *_SWITCHES))
        # In fixed-limit the bet doubles from the third round, or for the second of only two.
        item = {"big_bet": at >= max(1, min(2, len(items) - 1)), **item}
        values: dict[str, Any] = {key: _count(item, key, place) for key in _COUNTS}
        values |= {key: _switch(item, key, place) for key in _SWITCHES}
        dealt.append(Round("", **values))
    is_stud = dealt[0].up > 0
    first, later = (Opener.BRING_IN, Opener.SHOWING) if is_stud else (Opener.BLINDS, Opener.BUTTON)
    rounds = []
    for at, spec in enumerate(dealt):
        if cause := _stud_misfit(spec) if is_stud else _misfit(spec, at, dealt):
            raise DefinitionError(("rounds", at), cause)
        name = _round_name(at, dealt)
        rounds.append(replace(spec, name=name, opener=later if at else first))
    return tuple(rounds)


def _stud_misfit(spec: Round) -> str | None:
    if spec.board or spec.draw or spec.discard or spec.purchase:
        return "A stud game, which deals a card `up` at the start, has no board, draw or discard."
    if spec.up > 1 or not spec.up + spec.down:
        return "Each round of a stud game deals cards, with at most one of them `up`."
    if spec.may_be_shared and (spec.down, spec.up) != (1, 0):
        return "Only a single card that is dealt `down` may be shared."
    return None


def _misfit(spec: Round, at: int, rounds: list[Round]) -> str | None:
    if spec.up or spec.pair_doubles or spec.may_be_shared:
        return "This is for a stud game, which deals a card `up` in its first round."
    if not at and (not spec.down or spec.draw or spec.discard or spec.purchase):
        return "The first round deals cards `down`, and has no draw, discard or purchase."
    if spec.purchase and not spec.board:
        return "A `purchase` is of the round's `board` cards, and this round has none."
    if at and (spec.discard or spec.down) and any(one.draw for one in rounds):
        return "A game with a draw cannot also have a discard, or deal more cards `down`."
    held = sum(one.down - one.discard for one in rounds[:at])
    if at and spec.discard >= held:
        return f"Each player has only {counted(held, 'card')} here, and must keep one."
    return None


def _round_name(at: int, rounds: list[Round]) -> str:
    """They take the names of stud, hold'em and draw where those fit."""
    streets = [index for index, spec in enumerate(rounds) if index and spec.board]
    draws = [index for index, spec in enumerate(rounds) if spec.draw and not spec.board]
    if rounds[0].up:
        cards = sum(spec.down + spec.up for spec in rounds[: at + 1])
        return f"{_ORDINALS[min(cards, MOST_CARDS) - 1]} street"
    if not at:
        return "predraw" if draws and not streets else "preflop"
    if at in draws:
        return f"{_ORDINALS[draws.index(at)]} draw" if draws[1:] else "draw"
    names = dict(zip(streets, ("flop", "turn"), strict=False))
    if streets[1:]:
        names[streets[-1]] = "river"
    return names.get(at, "final" if at + 1 == len(rounds) else f"{_ORDINALS[at]} round")


def _part(item: Definition, place: Place, deck: frozenset[str]) -> Part:
    _check_keys(item, place, ("ranking", "hole", "face_down", "name"))
    order, name = _RANKINGS[_choice(item, "ranking", place, _RANKINGS)]
    if deck is SHORT_DECK and order is hand_orders.HIGH:
        order = hand_orders.SHORT_DECK_HIGH
    face_down, hole = _switch(item, "face_down", place), None
    if order is hand_orders.HIGH_SPADE and not face_down:
        # Half the pot for a spade is for one in the hand, unless the file says otherwise.
        hole = 1, 1
    if "hole" in item:
        least, dash, most = str(item["hole"]).replace(" ", "").partition("-")
        ends = [least, most if dash else least]
        if not all(end.isdecimal() and len(end) == 1 for end in ends) or ends != sorted(ends):
            raise DefinitionError((*place, "hole"), "`hole` is a count, or a range such as `0-2`.")
        hole = int(ends[0]), int(ends[1])
    name = _text({"name": name, **item}, "name", place)
    return Part(name, order, hole, face_down)


def _check_cards(game: Game) -> None:
    needed = 2 * game.cards_dealt + game.board_cards
    if needed > len(game.deck):
        cause = f"Even two players need {needed} cards, and the deck has {len(game.deck)}."
        raise DefinitionError(("rounds",), cause)
    if max(game.cards_dealt, game.board_cards) > MOST_CARDS:
        cause = f"A player, or the board, can be dealt at most {MOST_CARDS} cards."
        raise DefinitionError(("rounds",), cause)
    if any(spec.may_be_shared for spec in game.rounds[:-1]):
        raise DefinitionError(("rounds",), "Only the last round's card may be shared.")


def _check_part(game: Game, part: Part, place: Place) -> None:
    """Everyone must be able to make a hand, even with no card that was for sale."""
    size = part.order.size
    hole = game.hole_cards
    board = sum(spec.board for spec in game.rounds if not spec.purchase)
    if part.face_down:
        if game.has_button or part.hole is not None:
            raise DefinitionError(place, "`face_down` is for a stud game, and goes without `hole`.")
        hole = sum(spec.down for spec in game.rounds)
    most = min(hole, size) if part.hole is None else part.hole[1]
    if most > min(hole, size):
        cause = f"No more than {counted(min(hole, size), 'hole card')} can play in this hand."
        raise DefinitionError((*place, "hole"), cause)
    if most + board < size:
        cause = f"This hand takes {size} cards, and a player may have only {most + board} to use."
        raise DefinitionError(place, cause)
    if part is game.parts[0] and part.order.needs_to_qualify:
        raise DefinitionError(place, "Nobody might qualify for this part, so it cannot come first.")


def _check_keys(item: Definition, place: Place, known: tuple[str, ...]) -> None:
    for key in item:
        if key not in known:
            hint = did_you_mean(key, known) or f" The keys are {listed(list(known))}."
            raise DefinitionError((*place, key), f"{quoted(key)} is not a key here.{hint}")


def _items(definition: Definition, key: str, most: int) -> list[Definition]:
    items = definition.get(key)
    if not isinstance(items, list) or not 0 < len(items) <= most:
        raise DefinitionError((key,), f"`{key}` should be a list of from 1 to {most}.")
    for at, item in enumerate(items):
        if not isinstance(item, dict):
            raise DefinitionError((key, at), f"Write each of the {key} like `{{key: value}}`.")
    return items


def _text(item: Definition, key: str, place: Place) -> str:
    text = item.get(key)
    text = " ".join(text.split()) if isinstance(text, str) else ""
    if not 0 < len(text) <= LONGEST_NAME:
        cause = f"`{key}` should be given, in at most {LONGEST_NAME} characters."
        raise DefinitionError((*place, key), cause)
    # An emoji may hold a zero-width joiner, which Python does not count as printable.
    if not text.replace("\u200d", "").isprintable():
        raise DefinitionError((*place, key), f"`{key}` has a character that cannot be printed.")
    return text


def _choice(
    item: Definition, key: str, place: Place, known: Mapping[str, object], default: str = ""
) -> str:
    word = str(item.get(key, default)).lower()
    if word not in known:
        choices = listed([f"`{choice}`" for choice in known], "or")
        hint = did_you_mean(word, known)
        raise DefinitionError((*place, key), f"`{key}` should be {choices}.{hint}")
    return word


def _count(item: Definition, key: str, place: Place) -> int:
    word = str(item.get(key, 0))
    if not word.isdecimal() or len(word) > 2:
        raise DefinitionError((*place, key), f"`{key}` should be a number of cards.")
    return int(word)


def _switch(item: Definition, key: str, place: Place) -> bool:
    word = str(item.get(key, False)).lower()
    if word not in ("true", "yes", "false", "no"):
        raise DefinitionError((*place, key), f"`{key}` should be `true` or `false`.")
    return word in ("true", "yes")
