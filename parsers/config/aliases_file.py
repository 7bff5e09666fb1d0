"""Aliases in YAML: each person, and the screen names that are theirs."""

from pathlib import Path

from handaudit.engine.core.wording import quoted
from handaudit.parsers.config.yaml_nodes import read_mapping, read_small_file
from handaudit.parsers.errors import FileError


def load_aliases(path: str) -> list[tuple[str, str]]:
    """Each person with each of their names, which may be `site:name` or, for `me`, a person."""
    owners: dict[str, str] = {}
    entries, mine = read_mapping(path, read_small_file(Path(path))), []
    others = {person.lower() for person in entries} - {"me"}
    for person, node in entries.items():
        for name in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(name.value, str) or not name.value:
                raise FileError(path, "write it like `Ann: [annie, pokerstars:Ann99]`", name.line)
            if person.lower() == "me" and name.value.lower() in others:
                mine.append((person, name.value.lower()))
                continue
            owner = owners.setdefault(name.value.lower(), person)
            if owner != person:
                raise FileError(path, f"{quoted(name.value)} is already {owner}'s", name.line)
    return [(person, name) for name, person in owners.items()] + mine


def aliases_to_yaml(people: dict[str, list[str]]) -> str:
    import yaml

    return yaml.safe_dump(people, allow_unicode=True, sort_keys=False, default_flow_style=None)
