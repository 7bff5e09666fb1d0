"""A command's options in groups, for a `--help` that would otherwise be one long list."""

import inspect
from collections.abc import Callable
from typing import Any, Final

from handaudit.cli.options.filters import filtered

_OWN: Final = "Options"
_OF_GAMES: Final = "Filters: who, when and where"
_OF_PLAY: Final = "Filters: the play"
_SHARED: Final = "Shared options"
_SHARED_NAMES: Final = (
    *("db", "rules", "form", "limit", "jobs", "aliases", "statistics", "tz", "encoding", "help"),
)


def write_option_groups(command: Callable[..., object], ctx: Any, formatter: Any) -> None:
    """An option that the command's own function does not declare is a filter."""
    own = inspect.signature(inspect.unwrap(command)).parameters
    of_games = inspect.signature(filtered()(lambda filters: None)).parameters
    groups: dict[str, list[tuple[str, str]]] = {
        title: [] for title in ("Arguments", _OWN, _OF_GAMES, _OF_PLAY, _SHARED)
    }
    for parameter in ctx.command.get_params(ctx):
        if parameter.param_type_name == "argument":
            title = "Arguments"
        elif parameter.name in _SHARED_NAMES:
            title = _SHARED
        elif parameter.name in own:
            title = _OWN
        else:
            title = _OF_GAMES if parameter.name in of_games else _OF_PLAY
        groups[title] += filter(None, [parameter.get_help_record(ctx)])
    for title, rows in groups.items():
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows)
