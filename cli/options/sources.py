"""What a question is put to: the store, or else the files that were named."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from typer import Argument, BadParameter, Option

from handaudit.cli.options.common import DEFAULT_STORE, db_option
from handaudit.cli.output import terminal
from handaudit.cli.output.shell import shell_words

AskedPaths = Annotated[
    list[str] | None,
    Argument(
        metavar="[PATH]...",
        show_default=False,
        help="Answer from these files, folders or archives alone, with no store.",
    ),
]
PlayedAs = Annotated[
    Literal["tournament", "cash"] | None,
    Option("--as", help="What these PokerNow games were, where the log misleads."),
]


def _code_page(name: str | None) -> str | None:
    """Every code page has ASCII in it, and Python's other codecs do not."""
    with suppress(LookupError, ValueError):
        if name is None or b"Seat 1: \xff".decode(name, "replace").startswith("Seat 1: "):
            return name
    raise BadParameter("give a code page, such as cp1251. UTF-16 is found by itself.")


Encoding = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        callback=_code_page,
        help="The code page, such as cp1251, of any files that are not Unicode.",
    ),
]


@dataclass
class Files:
    """Files that are read for one answer, and then forgotten."""

    command: str
    """The command that asks, such as `handaudit ledger`."""
    paths: list[str]
    rules: str | None = None
    played_as: str | None = None
    encoding: str | None = None
    found: list[str] = field(default_factory=list)
    """Once the paths have been read, these are the files that they hold."""
    failed: bool = False
    """One of them could not be read."""


Source: TypeAlias = str | Files
"""A store is given by its path."""


def chosen_source(
    command: str,
    paths: list[str] | None,
    db: str,
    rules: str | None,
    played_as: str | None,
    encoding: str | None,
) -> Source:
    if paths:
        if len(paths) == 1 and _may_be_a_name(paths[0]):
            raise terminal.UsageError(
                terminal.safe(
                    f"{paths[0]}: no such file or folder. For a player, give "
                    f"`{shell_words(['--player', paths[0]])}`."
                )
            )
        if db not in (DEFAULT_STORE, os.environ.get("HANDAUDIT_DB")):
            terminal.notice(f"The answer is from the files alone, so {db} is not opened.")
        return Files(f"handaudit {command}", paths, rules, played_as, encoding)
    if encoding is not None:
        raise terminal.UsageError("--encoding is for files that are named, and for `ingest`.")
    for option, value, other in (("--rules", rules, "reaudit"), ("--as", played_as, "games ID")):
        if value is not None:
            raise terminal.UsageError(
                f"{option} is for files that are named. For the store, give it to "
                f"`handaudit {other}`."
            )
    return db


def _may_be_a_name(path: str) -> bool:
    return not os.path.lexists(path) and path != "-" and set(path).isdisjoint("./\\*?")


def source_words(source: Source) -> str:
    """What a suggested command needs, to ask about the same hands."""
    if not isinstance(source, Files):
        return db_option(source)
    words = list(source.paths)
    words += ["--rules", source.rules] if source.rules else []
    words += ["--as", source.played_as] if source.played_as else []
    words += ["--encoding", source.encoding] if source.encoding else []
    return f" {shell_words(words)}"


def suggested(command: str, source: Source) -> str:
    return f"handaudit {command}{source_words(source)}"


def inputs_of(source: Source) -> list[str]:
    """No output may be written over these."""
    return source.found if isinstance(source, Files) else [source]
