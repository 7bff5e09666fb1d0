"""What is installed is what is in the tree."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    found = [
        ".".join(["handaudit", *path.parent.relative_to(ROOT).parts])
        for folder in ("cli", "engine", "parsers", "queries")
        for path in (ROOT / folder).rglob("__init__.py")
    ]
    assert project["tool"]["setuptools"]["packages"] == sorted(found)
