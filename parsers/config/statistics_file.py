"""Statistics in YAML: each name, with the filters of its `chance` and of its being `taken`."""

from pathlib import Path

from handaudit.engine.core.wording import quoted
from handaudit.parsers.config.yaml_nodes import read_mapping, read_small_file
from handaudit.parsers.errors import FileError


def load_statistics(path: str) -> list[tuple[str, str, str, int]]:
    """Each one's name, chance, taking and line."""
    statistics = []
    for name, node in read_mapping(path, read_small_file(Path(path))).items():
        parts = node.value if isinstance(node.value, dict) else {}
        words = {key: part.value for key, part in parts.items() if isinstance(part.value, str)}
        if not words.keys() == parts.keys() == {"chance", "taken"}:
            cause = f"{quoted(name)} needs a line `chance: FILTERS` and a line `taken: FILTERS`"
            raise FileError(path, f"{cause}, and no other", node.line)
        statistics.append((name, words["chance"], words["taken"], node.line))
    return statistics


def statistic_to_yaml(name: str, chance: str, taken: str) -> str:
    import yaml

    return yaml.safe_dump({name: {"chance": chance, "taken": taken}}, allow_unicode=True, width=500)
