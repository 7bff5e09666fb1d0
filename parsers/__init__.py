"""Finding, decoding and reading hand histories, and writing them in other formats."""

from handaudit.parsers.api import audit_file, audit_text
from handaudit.parsers.config.rules_file import load_rules
from handaudit.parsers.errors import FileError

__all__ = ["FileError", "audit_file", "audit_text", "load_rules"]
