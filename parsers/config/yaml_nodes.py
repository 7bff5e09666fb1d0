"""Reading a small YAML file as plain text values that know their lines.

Nothing is constructed from the file, so tags can do no harm, and no figure becomes a float.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from handaudit.parsers import limits
from handaudit.parsers.errors import FileError
from handaudit.parsers.input.decoding import text_blocks


class Node(NamedTuple):
    """A value in a YAML file, with its line for messages."""

    line: int
    value: "str | list[Node] | dict[str, Node]"


def read_small_file(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise FileError(str(path), "not a regular file")
        with path.open("rb") as stream:
            text = next(text_blocks(stream.read), "")
    except (OSError, ValueError) as error:
        cause = (
            "no such file" if isinstance(error, FileNotFoundError) else f"cannot be read: {error}"
        )
        raise FileError(str(path), cause) from None
    if len(text) > limits.RULES_FILE:
        raise FileError(str(path), f"over the limit of {limits.RULES_FILE:,} characters")
    return text


def read_mapping(source: str, text: str) -> dict[str, Node]:
    import yaml

    def build(event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise FileError(source, "YAML aliases and tags are not allowed", line)
        if isinstance(event, yaml.ScalarEvent):
            return Node(line, event.value)
        if depth == limits.NESTING:
            raise FileError(source, f"nested beyond the limit of {limits.NESTING}", line)
        items = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(build(inner, events, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(line, items)
        mapping: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str) or key.value in mapping:
                raise FileError(source, "this key is repeated, or is not a name", key.line)
            mapping[key.value] = Node(key.line, value.value)
        return Node(line, mapping)

    try:
        # Text that was copied from a page may have no-break spaces, which YAML takes for letters.
        events = iter(yaml.parse(text.replace("\xa0", " "), Loader=yaml.SafeLoader))
        documents = [build(e, events, 0) for e in events if isinstance(e, yaml.NodeEvent)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be parsed")
        raise FileError(
            source, f"not valid YAML: {cause}", mark.line + 1 if mark else None
        ) from None
    if not documents or documents[0].value == "":
        return {}
    if len(documents) > 1 or not isinstance(documents[0].value, dict):
        raise FileError(source, "expected one list of `name: value` lines", documents[-1].line)
    return documents[0].value
