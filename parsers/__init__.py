"""Finding, decoding and reading hand histories, and writing them in other formats."""

from handaudit.parsers.files import audit_file, audit_text
from handaudit.parsers.problems import FileError
from handaudit.parsers.rules_file import load_rules

__all__ = ["FileError", "audit_file", "audit_text", "load_rules"]
