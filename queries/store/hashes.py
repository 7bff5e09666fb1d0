"""The hashes by which stored texts are known, and shown to be unchanged."""

from handaudit.parsers.common.records import fingerprint


def document_id(text: str, rule_files: str) -> str:
    return fingerprint(rule_files + text)[:16]


def digest(hashes: list[str]) -> str:
    """One hash for many hands, whatever their order."""
    return fingerprint("".join(f"{one}\n" for one in sorted(hashes)))
