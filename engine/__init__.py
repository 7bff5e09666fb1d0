"""The rules engine. It is pure: no files, no terminal and no database."""

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import Code, Finding, Severity, Verdict
from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.judging.hand import Hand, Position, PotShare
from handaudit.engine.play.legal_actions import LegalAction
from handaudit.engine.record.events import Verb
from handaudit.engine.record.hand_record import HandRecord

__all__ = [
    "PRESETS",
    "Audit",
    "Code",
    "Finding",
    "Hand",
    "HandRecord",
    "HouseRules",
    "LegalAction",
    "Position",
    "PotShare",
    "Severity",
    "Verb",
    "Verdict",
]
