"""What each finding code means. `explain`, `replay` and the manual all draw on this."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from handaudit.engine.core.citations import Tda, citation
from handaudit.parsers.api import audit_text


@dataclass(frozen=True)
class Explanation:
    """What `explain` says about one kind of finding."""

    code: str
    title: str
    rule: str
    remedy: str
    severity: str = "error"
    rulebook: str | None = None
    """Where the remedy comes from. None if it is only our advice."""
    options: list[str] = field(default_factory=list)
    example: str = ""

    @property
    def cited_remedy(self) -> str:
        return f"{self.remedy} ({self.rulebook or 'Our advice; no rulebook is cited'}.)"

    def worked(self) -> tuple[int, str]:
        """The example's faulty line, and what the engine says of it."""
        findings = [finding for audit in audit_text(self.example) for finding in audit.findings]
        return next((f.line, f.message) for f in findings if f.code == self.code)


@cache
def explanations() -> dict[str, Explanation]:
    source = tomllib.loads(
        files("handaudit.engine.core").joinpath("codes.toml").read_text(encoding="utf-8")
    )
    tables = source.pop("tables")
    citations = {name: citation(rule) for name, rule in Tda.__members__.items()}
    for entry in source.values():
        for key in ("rule", "remedy"):
            entry[key] = " ".join(entry[key].split()).format_map(citations)
        if "rulebook" in entry:
            entry["rulebook"] = citation(*(Tda[name] for name in entry["rulebook"]))
        entry["example"] = entry.get("example", "").format_map(tables)
    return {code: Explanation(code, **entry) for code, entry in source.items()}
