"""Replaying stored hands from the text that the store keeps of them."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple, Self

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_from_yaml
from handaudit.parsers.pipeline.chunks import audit_chunk
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.store.hashes import document_id
from handaudit.queries.store.store import Store

_HANDS_AT_ONCE: Final = 2_000


class StoredHand(NamedTuple):
    """All that is needed to replay one hand. If it has a document, it depends on the rest of it."""

    hand_id: int
    status: str
    verdict: str
    number: str | None
    format: str
    source: str
    path: str
    line: int
    open_ended: bool
    text: str
    last_line_whole: bool
    document_id: str | None
    rules_id: str
    rules_chosen: bool
    sha256: str
    zone: str | None
    game_id: int | None

    @property
    def intact(self) -> bool:
        return fingerprint(self.text) == self.sha256

    @classmethod
    def of(cls, row: dict[str, Any]) -> Self:
        return cls(*(row[name] for name in cls._fields))


class StoredHands:
    """Fetches hands from the store, and judges them again from their stored texts."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._rules: dict[str, HouseRules] = {}
        self.pending: dict[str, tuple[str, str]] = {}
        """The text and rule files of documents that are not yet in the store."""

    def fetch(self, ids: Iterable[int]) -> list[StoredHand]:
        ids = list(ids)
        if not ids:
            return []
        rows = self._store.run("stored_hands.of_hands", ids=ids, first=min(ids), last=max(ids))
        return [StoredHand(*row) for row in rows]

    def in_order(self, ids: list[int]) -> Iterator[StoredHand]:
        return (hand for page in self._pages(ids) for hand in page)

    def _pages(self, ids: list[int]) -> Iterator[list[StoredHand]]:
        for start in range(0, len(ids), _HANDS_AT_ONCE):
            wanted = ids[start : start + _HANDS_AT_ONCE]
            by_id = {hand.hand_id: hand for hand in self.fetch(wanted)}
            yield [by_id[hand_id] for hand_id in wanted]

    def traced(self, ids: list[int]) -> Iterator[tuple[StoredHand, Chunk, Audit | None]]:
        """Each hand under the rules that it has. A log is played once for many of its hands."""
        for page in self._pages(ids):
            logs: dict[object, tuple[Chunk, dict[int, Audit]]] = {}
            for hand in page:
                self.check(hand)
                text = _text_of(hand)
                if text not in logs:
                    chunk = self.chunk(hand, self.chosen_rules(hand))
                    others = page if hand.document_id else [hand]
                    lines = {other.line for other in others if _text_of(other) == text}
                    logs[text] = chunk, _audits_on(chunk, lines, trace=True)
                chunk, audits = logs[text]
                yield hand, chunk, audits.pop(hand.line, None)

    def names_of(self, players: list[int], ids: list[int]) -> dict[int, str]:
        """By each hand's id, the name in it of the first of these players who was dealt in."""
        return dict(self._store.run("stored_hands.names", players=players, ids=ids))

    def check(self, hand: StoredHand) -> None:
        if not hand.intact:
            raise self.altered(f"hand id:{hand.hand_id}")

    def chosen_rules(self, hand: StoredHand) -> HouseRules | None:
        """The rules that it was stored under, if the user chose them over the log's."""
        if not hand.rules_chosen:
            return None
        if hand.rules_id not in self._rules:
            for rules_id, name, text in self._store.run("stored_hands.rule_sets"):
                self._rules.setdefault(rules_id, rules_from_yaml(text, name))
        return self._rules[hand.rules_id]

    def chunk(self, hand: StoredHand, rules: HouseRules | None) -> Chunk:
        """Raises AlteredTextError if the stored text is not the one that was stored."""
        self.check(hand)
        if hand.document_id is not None:
            return self.document(hand.document_id, hand.format, hand.source, hand.path, rules)
        text = hand.text + ("\n" if hand.last_line_whole else "")
        return Chunk(
            hand.format,
            hand.source,
            text,
            hand.path,
            hand.line,
            hand.open_ended,
            rules=rules,
            zone=hand.zone or "UTC",
        )

    def altered(self, what: str) -> AlteredTextError:
        return AlteredTextError(
            f"{self._store.path}: the stored text of {what} does not match its hash, "
            "so it has been changed. See `handaudit verify`."
        )

    def audit(
        self, hand: StoredHand, rules: HouseRules | None, trace: bool = False
    ) -> Audit | None:
        """There is no audit if this version no longer finds a hand in the text."""
        return _audits_on(self.chunk(hand, rules), {hand.line}, trace).get(hand.line)

    def document(
        self, name: str, form: str, source: str, path: str, rules: HouseRules | None
    ) -> Chunk:
        rows = self._store.run("stored_hands.document", id=name)
        text, rule_files = self.pending.get(name) or (rows[0] if rows else ("", ""))
        if document_id(text, rule_files) != name:
            raise self.altered(source)
        chunk = Chunk(form, source, text, path, rule_files=json.loads(rule_files), rules=rules)
        chunk.document_id, chunk.is_log = name, True
        return chunk


def _text_of(hand: StoredHand) -> object:
    """The hands that have the same one are judged in one pass."""
    return (hand.document_id, hand.source, hand.rules_id) if hand.document_id else hand.hand_id


def _audits_on(chunk: Chunk, lines: set[int], trace: bool) -> dict[int, Audit]:
    """The hands that begin on these lines. Those that come after the last are not played."""
    found: dict[int, Audit] = {}
    for audit in audit_chunk(chunk, lambda record: trace and record.line in lines):
        if audit.record.line in lines:
            found.setdefault(audit.record.line, audit)
            if len(found) == len(lines):
                break
    return found
