"""The built-in games, each as the data that a game file would hold, and the variants."""

# Not compiled: it is mostly a table, which is built once.

import json
from functools import lru_cache
from typing import Any, Final

from handaudit.engine.core.definitions import DefinitionError, game_from
from handaudit.engine.core.game import Game

BUYING_THE_RIVER: Final = "buying-the-river"
FLUFFER: Final = "fluffer"

_Item = dict[str, Any]
_FLOP: Final[_Item] = {"board": 3}
_ONE_MORE: Final[_Item] = {"board": 1}
_UP: Final[_Item] = {"up": 1}
_DRAW: Final[_Item] = {"draw": True}

_HIGH: Final[_Item] = {"ranking": "high"}
_LOW: Final[_Item] = {"ranking": "eight-or-better"}
_DEUCE: Final[_Item] = {"ranking": "deuce-to-seven"}
_OMAHA: Final = [_HIGH | {"hole": 2}]
_OMAHA_HI_LO: Final = [*_OMAHA, _LOW | {"hole": 2}]


def _flop(cards: int) -> list[_Item]:
    return [{"down": cards}, _FLOP, _ONE_MORE, _ONE_MORE]


def _discard_after_the_flop(cards: int) -> list[_Item]:
    return [{"down": cards}, _FLOP, {"discard": cards - 2, "board": 1}, _ONE_MORE]


def _stud(fourth_street: _Item) -> list[_Item]:
    return [{"down": 2, "up": 1}, fourth_street, _UP, _UP, {"down": 1, "may_be_shared": True}]


def _triple_draw(cards: int) -> list[_Item]:
    return [{"down": cards}, _DRAW, _DRAW, _DRAW]


def _game(name: str, title: str, rounds: list[_Item], parts: list[_Item], **more: str) -> Game:
    return game_from({"name": name, "title": title, **more, "rounds": rounds, "parts": parts})


_PINEAPPLE: Final = [{"down": 3}, {"discard": 1, "board": 3}, _ONE_MORE, _ONE_MORE]
_COURCHEVEL: Final = [{"down": 5, "board": 1}, {"board": 2}, _ONE_MORE, _ONE_MORE]
_DRAWMAHA: Final = [{"down": 5}, _FLOP, _DRAW | _ONE_MORE, _ONE_MORE]
_STUD: Final = _stud(_UP | {"pair_doubles": True})
_SINGLE_DRAW: Final = [{"down": 5}, _DRAW]

_BUILT_IN: Final = (
    _game("holdem", "hold'em", _flop(2), [_HIGH]),
    _game("short-deck", "short-deck hold'em", _flop(2), [_HIGH], deck="short"),
    _game("greek-holdem", "Greek hold'em", _flop(2), _OMAHA),
    _game("pineapple", "Pineapple", _PINEAPPLE, [_HIGH]),
    _game("crazy-pineapple", "Crazy Pineapple", _discard_after_the_flop(3), [_HIGH]),
    _game(
        "crazy-pineapple-hi-lo", "Crazy Pineapple hi-lo", _discard_after_the_flop(3), [_HIGH, _LOW]
    ),
    _game("lazy-pineapple", "Lazy Pineapple", _flop(3), [_HIGH | {"hole": "0-2"}]),
    _game("irish", "Irish", _discard_after_the_flop(4), [_HIGH]),
    _game("omaha", "Omaha", _flop(4), _OMAHA),
    _game("omaha-5", "five-card Omaha", _flop(5), _OMAHA),
    _game("omaha-6", "six-card Omaha", _flop(6), _OMAHA),
    _game("omaha-hi-lo", "Omaha hi-lo", _flop(4), _OMAHA_HI_LO),
    _game("omaha-5-hi-lo", "five-card Omaha hi-lo", _flop(5), _OMAHA_HI_LO),
    _game("omaha-6-hi-lo", "six-card Omaha hi-lo", _flop(6), _OMAHA_HI_LO),
    _game("courchevel", "Courchevel", _COURCHEVEL, _OMAHA),
    _game("courchevel-hi-lo", "Courchevel hi-lo", _COURCHEVEL, _OMAHA_HI_LO),
    _game("drawmaha", "Drawmaha", _DRAWMAHA, [*_OMAHA, _HIGH | {"hole": 5, "name": "draw"}]),
    _game("stud", "seven-card stud", _STUD, [_HIGH]),
    _game("stud-hi-lo", "stud hi-lo", _stud(_UP), [_HIGH, _LOW]),
    _game("razz", "razz", _stud(_UP), [{"ranking": "ace-to-five"}]),
    _game("five-card-stud", "five-card stud", [{"down": 1, "up": 1}, _UP, _UP, _UP], [_HIGH]),
    _game("chicago", "Chicago", _STUD, [_HIGH, {"ranking": "high-spade", "face_down": True}]),
    _game("five-card-draw", "five-card draw", _SINGLE_DRAW, [_HIGH]),
    _game("2-7-single-draw", "deuce-to-seven single draw", _SINGLE_DRAW, [_DEUCE]),
    _game("2-7-triple-draw", "deuce-to-seven triple draw", _triple_draw(5), [_DEUCE]),
    _game("badugi", "badugi", _triple_draw(4), [{"ranking": "badugi"}]),
    _game("badeucy", "Badeucy", _triple_draw(5), [_DEUCE, {"ranking": "badugi-aces-high"}]),
)
GAMES: Final = {game.name: game for game in _BUILT_IN}
STREETS: Final = tuple(spec.name for spec in GAMES["holdem"].rounds if spec.board)
"""Hold'em's, which most games with a board share."""


@lru_cache(maxsize=64)
def with_variant(game: Game, variant: str | None) -> Game:
    """The game as it is played. A variant leaves alone the games that it does not fit."""
    has_streets = tuple(spec.name for spec in game.rounds[1:]) == STREETS
    fits = has_streets and not (game.has_draws or game.has_purchases)
    if variant != BUYING_THE_RIVER or not fits:
        return game
    # The turn and the river are each sold in a round of their own, and a final round follows.
    definition = json.loads(game.definition)
    preflop, flop, *later = definition["rounds"]
    sold = [street | {"purchase": True} for street in later]
    try:
        return game_from(definition | {"rounds": [preflop, flop, *sold, {}]})
    except DefinitionError:
        # A player who bought neither card could make no hand.
        return game


def omaha(hole_cards: int, low: bool) -> str:
    """The name of the Omaha game with this many hole cards."""
    return "omaha" + (f"-{hole_cards}" if hole_cards in (5, 6) else "") + ("-hi-lo" if low else "")


def is_omaha(game: Game) -> bool:
    return game.name == omaha(game.hole_cards, game.low)
