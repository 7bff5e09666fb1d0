"""The rules engine. It is pure: no files, no terminal and no database."""

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.record.hand_record import HandRecord

__all__ = ["PRESETS", "Audit", "Finding", "HandRecord", "HouseRules"]
