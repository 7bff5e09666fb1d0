"""The logs that stand: fetching those that belong together, reading them, and keeping them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final

import polars as pl

from handaudit.engine.audit import Audit
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.config.rules_file import rules_from_yaml, rules_to_yaml
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.pipeline.chunks import audit_parts
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.ingest.marks import marks_of
from handaudit.queries.ingest.stretches import Log, Stretch, stretches_of
from handaudit.queries.store.connection import Store
from handaudit.queries.store.hashes import document_id
from handaudit.queries.store.statements import statement
from handaudit.queries.store.stored_hands import StoredHands

_SCHEMA: Final = pl.Schema(
    dict.fromkeys(("path", "source", "document_id", "format"), pl.String())
    | {"given": pl.Int32(), "replaces": pl.Boolean()}
    | dict.fromkeys(("rules_name", "rules_yaml", "zone"), pl.String())
    | dict.fromkeys(("marks", "withdrawn"), pl.List(pl.String))
    | {"played_as": pl.String()}
)


class Shelf:
    def __init__(self, store: Store, zone: str) -> None:
        """`zone` is for the logs that were stored before zones were kept."""
        self.store = store
        self.texts = StoredHands(store)
        self.zone = zone

    def fetch(self, which: str = "true", **values: object) -> list[Log]:
        logs = []
        for *first, name, yaml, zone, marks, withdrawn, played_as in self.store.run(
            statement("logs.all", which=which), **values
        ):
            path, source, document, form, given, replaces = first
            rules = None if yaml is None else rules_from_yaml(yaml, name)
            log = Log(
                path, source, document, form, given, replaces, rules, zone or self.zone, set()
            )
            log.withdrawn, log.played_as = set(withdrawn), played_as
            log.marks = self._marks(log) if marks is None else set(marks)
            logs.append(log)
        return logs

    def _marks(self, log: Log) -> set[str]:
        try:
            audits = self._audits(self.chunk(log))
        except AlteredTextError:
            return set()
        return {mark for at, audit in enumerate(audits) for mark in marks_of(audit, not at)}

    def mark_old_logs(self) -> None:
        old = self.fetch(statement("logs.unmarked"))
        self.keep(old, old)

    def related(self, logs: list[Log]) -> list[Log]:
        """The stored logs that share a mark with these, or with those, and each file's last."""
        marks = {mark for log in logs for mark in log.marks}
        paths = [log.path for log in logs]
        while True:
            found = self.fetch(statement("logs.related"), marks=list(marks), paths=paths)
            more = {mark for log in found for mark in log.marks} - marks
            if not more:
                return found
            marks |= more

    def keep(self, gone: list[Log], logs: list[Log]) -> None:
        for name, step, some in (("old_logs", "forget", gone), ("new_logs", "keep", logs)):
            if some:
                self.store.expose(**{name: pl.DataFrame(map(_row, some), _SCHEMA, orient="row")})
                self.store.run(statement(f"logs.{step}"))

    def chunk(self, log: Log) -> Chunk:
        chunk = self.texts.document(log.document_id, log.format, log.source, log.path, log.rules)
        chunk.zone, chunk.played_as = log.zone, log.played_as
        return chunk

    @staticmethod
    def _audits(chunk: Chunk) -> list[Audit]:
        try:
            return [audit for part, audit in audit_parts(chunk) if part is chunk]
        except FileError:
            return []

    def read(self, log: Log) -> list[Stretch]:
        chunk = self.chunk(log)
        stretches = stretches_of(log, chunk, self._audits(chunk))
        return [stretch for stretch in stretches if stretch.book not in log.withdrawn]

    def joined(self, stretches: list[Stretch]) -> list[Stretch]:
        """With the parts of one log made whole, where their format has a way."""
        for form in {stretch.log.format for stretch in stretches}:
            join = FORMATS[form].reader().join
            parts = {id(s.chunk): s for s in stretches if s.log.format == form}
            if join is None or len(parts) < 2:
                continue
            pending = [
                (chunks, text, True)
                for chunks, text in join([s.chunk for s in parts.values()], True)
            ]
            for chunks, text, end_to_end in pending:
                members = [parts[id(chunk)] for chunk in chunks]
                whole = self._whole(members, text)
                if end_to_end and _errors(whole) > _errors(members):
                    # Rows may be missing between parts that only seem to run on.
                    pending += [(some, words, False) for some, words in join(chunks, False)]
                else:
                    stretches = [s for s in stretches if s not in members] + whole
        return stretches

    def _whole(self, parts: list[Stretch], text: str) -> list[Stretch]:
        leader = min((part.log for part in parts), key=lambda log: log.rank)
        complete = [part for part in parts if part.chunk.text == text]
        first = min(complete or parts[:1], key=lambda part: part.log.path)
        log = replace(first.log, given=leader.given, replaces=leader.replaces)
        chunk = first.chunk
        if not complete:
            source = f"{chunk.source} and {len(parts) - 1} more, joined"
            chunk = replace(chunk, text=text, source=source, document_id=document_id(text, "{}"))
        audits = [hand.audit for hand in first.hands] if complete else self._audits(chunk)
        return stretches_of(log, chunk, audits)


def together(logs: list[Log]) -> list[list[Log]]:
    """The logs in groups that share no mark."""
    groups: dict[int, list[Log]] = {}
    owners: dict[str, int] = {}
    for at, log in enumerate(logs):
        linked = sorted({owners[mark] for mark in log.marks if mark in owners})
        home = linked[0] if linked else at
        moved = [other for group in linked[1:] for other in groups.pop(group)] + [log]
        groups.setdefault(home, []).extend(moved)
        owners.update({mark: home for other in moved for mark in other.marks})
    return list(groups.values())


def _errors(stretches: Iterable[Stretch]) -> int:
    return sum(len(hand.audit.errors) for stretch in stretches for hand in stretch.hands)


def _row(log: Log) -> tuple[object, ...]:
    rules = (None, None) if log.rules is None else (log.rules.name, rules_to_yaml(log.rules))
    where = (log.path, log.source, log.document_id, log.format)
    return (
        *where,
        log.given,
        log.replaces,
        *rules,
        log.zone,
        sorted(log.marks),
        sorted(log.withdrawn),
        log.played_as,
    )
