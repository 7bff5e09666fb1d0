"""Finding, decoding and reading hand histories, and writing them in other formats."""

from typing import TYPE_CHECKING

from handaudit.parsers.config.rules_file import load_rules
from handaudit.parsers.errors import FileError

if TYPE_CHECKING:
    from handaudit.parsers.api import audit_file, audit_text

__all__ = ["FileError", "audit_file", "audit_text", "load_rules"]


def __getattr__(name: str) -> object:
    """A question to the store reads no hands, and need not wait for the readers to load."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from handaudit.parsers import api

    return getattr(api, name)
