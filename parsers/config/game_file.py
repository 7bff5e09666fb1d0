"""A house's own game in YAML: its rounds, and the parts of its pots."""

import json
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from handaudit.engine.core.definitions import LONGEST_NAME, DefinitionError, Place, game_from
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import GAMES
from handaudit.parsers.config.yaml_nodes import Node, read_mapping, read_small_file
from handaudit.parsers.errors import FileError

_LISTS: Final = ("rounds", "parts")


def load_game(name: str, folder: str | Path = "", packed: Mapping[str, str] | None = None) -> Game:
    """From a file, which is looked for in an archive's `packed` texts first. Raises FileError."""
    if packed and (inside := posixpath.normpath(name)) in packed:
        return game_from_yaml(packed[inside], name)
    path = Path(folder, name)
    return game_from_yaml(read_small_file(path), str(path))


def is_a_game_file(path: Path) -> bool:
    """One key of a game is enough, so that another which is misspelt gets the right advice."""
    keys = read_mapping(str(path), read_small_file(path)) if path.is_file() else {}
    return any(key in keys for key in ("name", "title", "deck", "round", *_LISTS))


def game_from_yaml(text: str, source: str) -> Game:
    """A changed copy of a built-in game goes by its file's name, so as not to be taken for it."""
    root = Node(1, read_mapping(source, text))
    definition = {"name": Path(source).stem[:LONGEST_NAME], **_plain(root)}
    try:
        game = game_from(definition)
        known = GAMES.get(game.name.lower())
        if known is None:
            return game
        if (known.rounds, known.parts, known.deck) == (game.rounds, game.parts, game.deck):
            return known
        name = Path(source).name[-LONGEST_NAME:]
        return game_from(definition | {"name": name, "title": name})
    except DefinitionError as error:
        raise FileError(source, str(error), _line_of(root, error.place)) from None


def game_to_yaml(game: Game) -> str:
    """A game file, with a line for each round and each part."""
    lines = []
    for key, value in json.loads(game.definition).items():
        if key in _LISTS:
            items = [", ".join(f"{k}: {_scalar(v)}" for k, v in item.items()) for item in value]
            lines += [f"{key}:", *(f"  - {{{item}}}" for item in items)]
        else:
            lines.append(f"{key}: {_scalar(value)}")
    return "\n".join([*lines, ""])


def _scalar(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if text.replace("-", "").isalnum() else json.dumps(text, ensure_ascii=False)


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(item) for key, item in node.value.items()}
    return node.value if isinstance(node.value, str) else [_plain(item) for item in node.value]


def _line_of(node: Node, place: Place) -> int:
    """The line of the value at this place or, if it is missing, of the one that should hold it."""
    for step in place:
        if isinstance(node.value, dict) and isinstance(step, str) and step in node.value:
            node = node.value[step]
        elif isinstance(node.value, list) and isinstance(step, int):
            node = node.value[step]
    return node.line
