"""The rules engine. It is pure: no files, no terminal and no database."""

from handaudit.engine.audit import Audit
from handaudit.engine.auditor import audit_hand
from handaudit.engine.findings import Finding
from handaudit.engine.record import HandRecord
from handaudit.engine.rules import PRESETS, HouseRules
from handaudit.engine.table import audit_hands

__all__ = ["PRESETS", "Audit", "Finding", "HandRecord", "HouseRules", "audit_hand", "audit_hands"]
