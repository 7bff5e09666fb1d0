"""`rules`: showing the house rules."""

from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import Format
from handaudit.cli.output import serialize, terminal
from handaudit.engine.core.house_rules import PRESETS, STANDARD, HouseRules
from handaudit.engine.core.money import decimal
from handaudit.parsers.config.rules_file import OPTIONS, load_rules, option_text, rules_to_yaml
from handaudit.queries.row import Row


def rules(
    name: Annotated[str | None, Argument(help="A preset, or a rules file to check.")] = None,
    form: Format = "table",
) -> None:
    """The YAML is a complete rules file: save it, change it, and pass it to --rules."""
    chosen = list(PRESETS.values()) if name is None else [load_rules(name)]
    if form == "json" and name is not None:
        terminal.say(serialize.to_json(rules_object(chosen[0]), indent=2))
    elif form != "table":
        serialize.write_rows(["name", *OPTIONS], map(rules_object, chosen), form)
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
        terminal.notice("`handaudit rules NAME` shows every option of one.")


def rules_object(house: HouseRules) -> Row:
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
