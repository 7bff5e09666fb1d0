"""The question about each game that is held, and the command for each answer."""

import json
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

from handaudit.cli.options.common import db_option
from handaudit.cli.options.sources import Files, Source, source_words
from handaudit.cli.output.shell import shell_word, shell_words
from handaudit.cli.output.terminal import paint, safe, wrapped
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.books.doubts import Held

_MOST_ASKED: Final = 5
_MOST_FILES_NAMED: Final = 8
_QUESTIONS: Final = {
    "told-differently": "{old} and {new} tell {hand} differently. Which is right?",
    "conflicting-hand": "{old} and {new} tell {hand} differently. Which is right?",
    "changed": "{new} has changed since it was stored, first in {hand}. Which text is right?",
    "lost-hands": "{new} no longer has all that it had, from {hand} on. Which text is right?",
    "may-be-a-correction": "{new} is like {old} but for {hand}. "
    "Is it a correction, or another game?",
    "may-be-a-copy": "{new} has the same play as {old}, at another time. Is it a copy?",
    "may-be-cash": "its blinds rise as a tournament's do, but {new} does not show that it was "
    "one. Which was it?",
    "may-be-one-tournament": "{old} and {new} have a tournament of one name and date, but no "
    "player goes from one to the other. Is it one tournament?",
    "renamed": "a payment names {names[0]}, who is {names[1]} in the corrected text. "
    "Are they one person?",
    "unsettled-counts": "{new} does not settle it. {cause}",
    "earlier-version": "an earlier version of handaudit counted its hands in another way.",
}


def question(held: "Held") -> str:
    old, new = held.files
    hand = "a hand or a count" if held.hand is None else f"hand {held.hand}"
    where = ", ".join(str(fact) for fact in (held.table, held.day) if fact)
    words = _QUESTIONS[held.kind]
    if old == new and held.kind in ("told-differently", "conflicting-hand"):
        words = "{new} has given {hand} in two ways. Which is right?"
    game = f"Game {held.game} ({where})" if where else f"Game {held.game}"
    asked = words.format(old=old, new=new, hand=hand, names=held.names, cause=held.cause)
    return f"{game} is held: {asked}"


def answers(held: "Held", db: Source) -> list[tuple[str, str, str]]:
    """Each answer's name, its meaning and its command."""
    if isinstance(db, Files):
        return _answers_for_files(held, db)
    old, new = held.files
    games = f"handaudit games {held.game}"
    keep_new = f"{games} --keep new"
    is_there = held.new_path is not None and os.path.realpath(new) == held.new_path
    if old == new and is_there and os.path.exists(file := _file_of(new)):
        keep_new = f"handaudit ingest --replace {shell_word(file)}"
    right = [
        ("new", "The new text" if old == new else new, keep_new),
        ("old", "The stored text" if old == new else old, f"{games} --keep old"),
    ]
    different = ("different", "They are two games", f"{games} --different")
    names = shell_words(f"live:{name}" for name in reversed(held.names))
    choices = {
        "renamed": [
            ("same", "One person", f"handaudit players --join {names}"),
            ("different", "Two people", f"handaudit players --apart {names}"),
        ],
        "may-be-a-copy": [("same", "It is a copy", f"{games} --same"), different],
        "may-be-one-tournament": [("same", "It is one", f"{games} --same"), different],
        "may-be-cash": [
            ("cash", "A cash game", f"{games} --as cash"),
            ("tournament", "A tournament", f"{games} --as tournament"),
        ],
        "unsettled-counts": [
            ("correct", "Once it is mended", f"handaudit ingest --replace {shell_word(new)}")
        ],
        "earlier-version": [("reaudit", "To count them again", "handaudit reaudit")],
        "conflicting-hand": [*right, ("different", "They are other hands", different[2])],
    }.get(held.kind, [*right, different])
    return [(name, meaning, command + db_option(db)) for name, meaning, command in choices]


def _answers_for_files(held: "Held", files: Files) -> list[tuple[str, str, str]]:
    """Nothing remembers an answer, so each is a way to ask again that leaves no doubt."""
    old, new = held.files
    if held.kind == "unsettled-counts":
        return [("correct", "Once it is mended", files.command + source_words(files))]
    if held.kind == "may-be-cash":
        return [
            (kind, meaning, f"{files.command}{source_words(replace(files, played_as=kind))}")
            for kind, meaning in (("cash", "A cash game"), ("tournament", "A tournament"))
        ]
    keep = f"handaudit ingest{source_words(files)}"
    if old == new or not {old, new} <= set(files.found) or not all(map(os.path.isfile, held.files)):
        return [("store", "To answer, keep them in a store", keep)]
    different = ("different", "They are two games, which a store can record", keep)
    if held.kind == "may-be-a-copy":
        return [("same", "It is a copy", _without(new, files)), different]
    return [("new", new, _without(old, files)), ("old", old, _without(new, files)), different]


def _without(file: str, files: Files) -> str:
    rest = [path for path in files.paths if path != file]
    if rest == files.paths:
        rest = list(dict.fromkeys(_file_of(path) for path in files.found if path != file))
        if len(rest) > _MOST_FILES_NAMED:
            return f"take {shell_word(file)} out of its folder, and ask again"
    return files.command + source_words(replace(files, paths=rest))


def held_lines(held: list["Held"], db: Source, coloured: bool = True) -> list[str]:
    """With a blank line after each question."""
    lines = []
    for one in held[:_MOST_ASKED]:
        asked = wrapped(question(one))
        lines.append(paint(asked, "warning") if coloured else asked)
        choices = answers(one, db)
        room = max(len(meaning) for _, meaning, _ in choices) + 1
        lines += [safe(f"  {meaning + ':':{room}}  {command}") for _, meaning, command in choices]
        lines.append("")
    if rest := held[_MOST_ASKED:]:
        how = (
            "answer these first" if isinstance(db, Files) else "`handaudit games ID` asks about one"
        )
        more = f"{counted(len(rest), 'more game')} held: {how}."
        lines += [wrapped(more), ""]
    return lines


def held_row(held: "Held", db: Source) -> Row:
    return {
        "game": held.game,
        "kind": held.kind,
        "day": held.day,
        "files": list(dict.fromkeys(held.files)),
        "question": question(held),
        "answers": [{"answer": name, "command": command} for name, _, command in answers(held, db)],
    }


def lookalike_lines(groups: list[list[str]], db: Source) -> list[str]:
    """Where the books seem to list one person twice."""
    if isinstance(db, Files):
        return _aliases_to_write(groups)
    lines = []
    for names in groups[:3]:
        command = f"handaudit players --join {shell_words(names)}{db_option(db)}"
        lines += [wrapped(f"{listed(names)} may be one person. If so:"), safe(f"  {command}")]
    if groups[3:]:
        more = counted(len(groups) - 3, "more person").replace("persons", "people")
        lines.append(
            wrapped(f"And {more} may be listed twice: see `handaudit players{db_option(db)}`.")
        )
    return ["", *lines] if lines else []


def _aliases_to_write(groups: list[list[str]]) -> list[str]:
    if not groups:
        return []
    advice = "Each line may be one person. Save those that are as a file, and give --aliases FILE:"
    return ["", wrapped(advice), *(safe(f"  {_alias(names)}") for names in groups)]


def _alias(names: list[str]) -> str:
    """JSON's quoting is YAML's too."""
    return f"{json.dumps(names[0], ensure_ascii=False)}: {json.dumps(names, ensure_ascii=False)}"


def _file_of(source: str) -> str:
    """A member of an archive is read again through the archive."""
    return next((str(parent) for parent in Path(source).parents if parent.is_file()), source)
