"""The options that put tags and notes on a hand or a player."""

from typing import Annotated

from typer import Option

from handaudit.cli.output.terminal import UsageError, safe
from handaudit.queries.analysis.marks import Marking

AddTag = Annotated[
    list[str] | None,
    Option("--add-tag", metavar="TAG", help="Tag it, in the journal. May be repeated."),
]
RemoveTag = Annotated[
    list[str] | None, Option("--remove-tag", metavar="TAG", help="Take a tag off.")
]
Note = Annotated[
    str | None,
    Option("--note", metavar="TEXT", help="Add a note. `journal --undo N` takes it back."),
]


def chosen_marking(
    add: list[str] | None, remove: list[str] | None, note: str | None
) -> Marking | None:
    if not add and not remove and note is None:
        return None
    marking = Marking(_tags_in(add), _tags_in(remove), note and _on_one_line(note))
    if marking.note == "":
        raise UsageError("The note is empty. `handaudit journal --undo N` takes one back.")
    if set(marking.add) & set(marking.remove):
        raise UsageError("A tag cannot be both added and removed.")
    return marking


def _tags_in(options: list[str] | None) -> list[str]:
    """As the store keeps them. One option may hold several, parted by commas."""
    tags = [_on_one_line(tag).lower() for option in options or [] for tag in option.split(",")]
    if "" in tags:
        raise UsageError("A tag is empty. Write them like bluff, or bluff,river.")
    return list(dict.fromkeys(tags))


def _on_one_line(text: str) -> str:
    return safe(" ".join(text.split()))
