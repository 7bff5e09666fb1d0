"""The rules engine. It is pure: no files, no terminal and no database."""

from handaudit.engine.audit import Audit
from handaudit.engine.findings import Finding
from handaudit.engine.record import HandRecord
from handaudit.engine.rules import PRESETS, HouseRules

__all__ = ["PRESETS", "Audit", "Finding", "HandRecord", "HouseRules"]
