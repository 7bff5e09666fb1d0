"""`rules`: the presets and the games, or one of them as a file."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import Format
from handaudit.cli.output import serialize, terminal
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.house_rules import PRESETS, STANDARD, HouseRules
from handaudit.engine.core.money import decimal
from handaudit.parsers.config.game_file import game_to_yaml, is_a_game_file, load_game
from handaudit.parsers.config.rules_file import OPTIONS, load_rules, option_text, rules_to_yaml
from handaudit.parsers.formats.dealer_log.grammar.heading import game_named
from handaudit.queries.row import Row


def rules(
    name: Annotated[
        str | None, Argument(help="A preset, a game, or a file of either to check.")
    ] = None,
    form: Format = "table",
) -> None:
    """The YAML is a whole file to change: rules for --rules, or a game for a log's `game` line."""
    if name is not None and name.lower() not in PRESETS:
        game = load_game(name) if is_a_game_file(Path(name)) else game_named(name)
        if game is not None:
            terminal.write(game_to_yaml(game) if form == "table" else f"{game.definition}\n")
            return
    chosen = list(PRESETS.values()) if name is None else [load_rules(name)]
    if form == "json" and name is not None:
        terminal.say(serialize.to_json(_as_row(chosen[0]), indent=2))
    elif form != "table":
        serialize.write_rows(["name", *OPTIONS], map(_as_row, chosen), form)
    elif name is not None:
        terminal.write(rules_to_yaml(chosen[0]))
    else:
        terminal.say(terminal.paint("preset      differs from standard in", "bold"))
        for preset in chosen:
            changes = [
                f"{key}={option_text(getattr(preset, key))}"
                for key in OPTIONS
                if getattr(preset, key) != getattr(STANDARD, key)
            ]
            text = ", ".join(changes) or "nothing: it is the default for dealer logs"
            terminal.say(terminal.wrapped(text, " " * 12, f"{preset.name:12}"))
        terminal.say("", terminal.wrapped(", ".join(GAMES), " " * 12, f"{'games':12}"))
        terminal.notice("`handaudit rules NAME` shows one as a file to start from.")


def _as_row(house: HouseRules) -> Row:
    row = {"name": house.name} | {key: getattr(house, key) for key in OPTIONS}
    if house.rake is None:
        return row
    rake = house.rake
    schedule = {
        "percent": rake.percent,
        "cap": None if rake.cap is None else decimal(rake.cap),
        "rounding": rake.rounding,
        "no_flop_no_drop": rake.no_flop_no_drop,
    }
    return {**row, "rake": schedule}
