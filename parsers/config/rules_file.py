"""House rules in YAML: `extends`, and the options that differ."""

import posixpath
from collections.abc import Mapping
from dataclasses import fields, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from handaudit.engine.core.house_rules import CHOICES, PRESETS, STANDARD, HouseRules, RakeSchedule
from handaudit.engine.core.money import decimal, format_machine
from handaudit.engine.core.wording import did_you_mean, listed, quoted
from handaudit.parsers import limits
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.config.yaml_nodes import Node, read_mapping, read_small_file
from handaudit.parsers.errors import FileError, UnreadLineError

OPTIONS: Final = [field.name for field in fields(HouseRules) if field.name != "name"]
_RAKE_OPTIONS: Final = [field.name for field in fields(RakeSchedule)]
_NOTHING: Final = ("none", "null", "~", "")
_SWITCH: Final = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# The least and greatest of each count, and whether it may be `none`.
_COUNTS: Final = {
    "max_players": (2, limits.SEATS, False),
    "min_buy_in": (0, 10**6, True),
    "raise_cap": (0, 1000, True),
}


def load_rules(
    name: str, folder: str | Path = "", packed: Mapping[str, str] | None = None, _depth: int = 0
) -> HouseRules:
    """A preset by its name, or a rules file by its path. Raises FileError if it is unusable.

    `packed` has the texts of files in an archive, which come before those in `folder`.
    """
    if name.lower() in PRESETS:
        return PRESETS[name.lower()]
    path = Path(folder, name)
    if packed and (inside := posixpath.normpath(name)) in packed:
        return _read(name, packed[inside], path.name, Path(folder), packed, _depth)
    if not path.suffix and len(name) < 100 and "\0" not in name and not path.is_file():
        hint = did_you_mean(name, PRESETS) or f" The presets are {listed(list(PRESETS))}."
        raise FileError(name, f"no such preset or rules file.{hint}")
    return _read(str(path), read_small_file(path), path.name, path.parent, None, _depth)


def rules_from_yaml(text: str, name: str) -> HouseRules:
    """The reverse of `rules_to_yaml`. Options that are newer than the text are its preset's."""
    extends = f"extends: {name}\n" if name in PRESETS and "extends:" not in text else ""
    return _read(name, extends + text, name, Path(), None, 0)


def _read(
    source: str, text: str, name: str, folder: Path, packed: Mapping[str, str] | None, depth: int
) -> HouseRules:
    options = read_mapping(source, text)
    base = STANDARD
    extends = options.pop("extends", None)
    if extends is not None:
        if depth == limits.EXTENDS or not isinstance(extends.value, str):
            cause = f"`extends` should name one preset or file, at most {limits.EXTENDS} deep"
            raise FileError(source, cause, extends.line)
        try:
            base = load_rules(extends.value, folder, packed, depth + 1)
        except FileError as error:
            if error.line is not None:
                raise
            raise FileError(source, f"cannot extend {error}", extends.line) from None
    values = _values(source, options, [*OPTIONS, "extends"], base)
    return replace(base, name=name, **values)


def _values(
    source: str, options: dict[str, Node], known: list[str], base: HouseRules
) -> dict[str, Any]:
    values = {}
    for key, node in options.items():
        if key not in known:
            raise FileError(
                source, f"{quoted(key)} is not an option.{did_you_mean(key, known, 0)}", node.line
            )
        try:
            values[key] = _rake(source, node, base) if key == "rake" else _value(key, node)
        except UnreadLineError as error:
            raise FileError(source, f"`{key}`: {error}", node.line) from None
    return values


def _rake(source: str, node: Node, base: HouseRules) -> RakeSchedule | None:
    if isinstance(node.value, str) and node.value.lower() in _NOTHING:
        return None
    if not isinstance(node.value, dict):
        raise UnreadLineError("it should be `none`, or like {percent: 5, cap: 4}.")
    values = _values(source, node.value, _RAKE_OPTIONS, base)
    if "percent" not in values and base.rake is None:
        raise UnreadLineError("it needs a `percent`.")
    return replace(base.rake or RakeSchedule(Decimal(0)), **values)


def _value(key: str, node: Node) -> object:
    if not isinstance(node.value, str):
        raise UnreadLineError("it should be a single value.")
    word = node.value.strip().lower()
    if key in CHOICES:
        if word not in CHOICES[key]:
            choices = listed([f"`{choice}`" for choice in CHOICES[key]], "or")
            raise UnreadLineError(
                f"{quoted(word)} should be {choices}.{did_you_mean(word, CHOICES[key], 0)}"
            )
        return word
    if key in _COUNTS:
        least, most, optional = _COUNTS[key]
        if optional and word in _NOTHING:
            return None
        if not word.isdecimal() or len(word) > 9 or not least <= int(word) <= most:
            none = ", or `none`" if optional else ""
            raise UnreadLineError(
                f"{quoted(word)} should be a whole number from {least} to {most:,}{none}."
            )
        return int(word)
    if key == "cap":
        return None if word in _NOTHING else typed_amount(word)
    if key == "percent":
        percent = typed_amount(word.removesuffix("%"))
        if decimal(percent) > 100:
            raise UnreadLineError(f"{quoted(word)} should be from 0 to 100.")
        return Decimal(format_machine(percent))
    if word not in _SWITCH:
        raise UnreadLineError(f"{quoted(word)} should be `true` or `false`.")
    return _SWITCH[word]


def option_text(value: object) -> str:
    if isinstance(value, RakeSchedule):
        cap = "none" if value.cap is None else format_machine(value.cap)
        return (
            f"{{percent: {value.percent}, cap: {cap}, rounding: {value.rounding}, "
            f"no_flop_no_drop: {option_text(value.no_flop_no_drop)}}}"
        )
    return str(value).lower()


def rules_to_yaml(rules: HouseRules) -> str:
    """Every option, so that the text means the same when a preset changes."""
    return "".join(f"{key}: {option_text(getattr(rules, key))}\n" for key in OPTIONS)
