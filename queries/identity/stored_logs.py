"""The stored logs: finding those that may belong together, reading them, and keeping them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Final

import polars as pl

from handaudit.engine.audit import Audit
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.config.rules_file import rules_from_yaml, rules_to_yaml
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.pipeline.chunks import audit_chunk, audit_parts
from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.match_keys import match_keys
from handaudit.queries.identity.parts import Log, LogPart, PartNames
from handaudit.queries.store.hashes import document_id
from handaudit.queries.store.journal import Kind, entries
from handaudit.queries.store.statements import statement
from handaudit.queries.store.store import Store
from handaudit.queries.store.stored_hands import StoredHands

# A key that more games than this share is one that chance gives, such as a night's first raise.
_RARE: Final = 5
_COLUMNS: Final = pl.Schema(
    dict.fromkeys(("part_id", "game_id", "own_game_id"), pl.Int32())
    | dict.fromkeys(("path", "source", "document_id", "format", "part"), pl.String())
    | dict.fromkeys(("rules_name", "rules_yaml", "zone"), pl.String())
    | dict.fromkeys(("seen", "hands"), pl.Int32())
)

Hands = list[tuple[Chunk, Audit]]


class StoredLogs:
    """Joining parts changes their audits, so each set of games is read through one of its own."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.texts = StoredHands(store)
        self._openings: dict[object, set[object]] = {}
        self._read: dict[object, dict[str, Hands]] = {}

    def answers(self) -> Answers:
        kinds = Kind.SAME, Kind.DIFFERENT, Kind.REPLACEMENT, Kind.PLAYED_AS
        return Answers(entries(self.store, *kinds))

    def rows(self, which: str, **values: object) -> list[Log]:
        """`which` names a condition in `logs.sql`."""
        logs = []
        for row in self.store.run("logs.rows", which=statement(f"logs.{which}"), **values):
            part_id, game, own_game, path, source, document, form, part, name, yaml, *rest = row
            rules = None if yaml is None else rules_from_yaml(yaml, name)
            logs.append(
                Log(part_id, game, own_game, path, source, document, form, part, rules, *rest)
            )
        return logs

    def parts(self, games: Iterable[int]) -> list[LogPart]:
        """Those of these games, whether they stand or are set aside."""
        games = list(games)
        found = [self.read(log) for log in self.rows("of_games", games=games)]
        return [part for part in found if part is not None] + self.site_parts(games)

    def likely_games(self, keys: pl.DataFrame) -> dict[int, list[int]]:
        """For each `part_id`, the games that share its keys. A negative one is another new part."""
        self.store.expose(new_keys=keys)
        return dict(self.store.run("logs.likely_games", rare=_RARE))

    def read(self, log: Log, played_as: str | None = None) -> LogPart | None:
        """None if this version no longer finds the part in its text."""
        parts = self.hands_by_part(log, played_as)
        if log.name not in parts:
            return None
        part = LogPart(log, parts[log.name])
        if part.first.is_typed:
            text = log.path, log.document_id
            if text not in self._openings:
                self._openings[text] = {LogPart(log, hands).opening for hands in parts.values()}
            part.openings = self._openings[text]
        return part

    def hands_by_part(self, log: Log, played_as: str | None = None) -> dict[str, Hands]:
        assert log.document_id is not None
        key = log.path, log.document_id, log.rules and rules_to_yaml(log.rules), log.zone, played_as
        if key not in self._read:
            chunk = self.texts.document(
                log.document_id, log.format, log.source, log.path, log.rules
            )
            chunk.zone, chunk.played_as = log.zone, played_as
            names, parts = PartNames(), self._read.setdefault(key, {})
            for hand in _hands_of(chunk):
                parts.setdefault(names.of(hand[1].record), []).append(hand)
        return self._read[key]

    def site_parts(self, games: list[int]) -> list[LogPart]:
        """A site's hands are stored one by one. Those that a file gave for a game are a part."""
        rows = self.store.run("logs.site_hands", games=games)
        stored = {hand.hand_id: hand for hand in self.texts.fetch(row[0] for row in rows)}
        aside = dict(self.store.run("logs.site_parts_set_aside")) if rows else {}
        parts = []
        for _, some in groupby(rows, lambda row: row[1:]):
            hands = [stored[row[0]] for row in some]
            chunks = [self.texts.chunk(hand, self.texts.chosen_rules(hand)) for hand in hands]
            audits = [(chunk, audit) for chunk in chunks for audit in list(audit_chunk(chunk))[:1]]
            if audits:
                log = Log.of(chunks[0], "")
                log.part_id = -min(hand.hand_id for hand in hands)
                log.game_id = log.own_game_id = hands[0].game_id
                log.set_aside = aside.get(log.part_id)
                parts.append(LogPart(log, audits))
        return parts

    def keep(self, logs: list[tuple[Log, int]], keys: pl.DataFrame) -> None:
        """Each comes with its number of hands, and takes the place of the row with its id."""
        if logs:
            rows = pl.DataFrame([_row(*log) for log in logs], _COLUMNS, orient="row")
            self.store.expose(new_logs=rows, new_keys=keys)
            self.store.run("logs.keep")

    def keep_parts(self, parts: list[LogPart]) -> None:
        self.keep([(part.log, len(part.hands)) for part in parts], keys_of(parts))


def keys_of(parts: list[LogPart]) -> pl.DataFrame:
    rows = [(part.log.part_id, key, len(part.hands)) for part in parts for key in match_keys(part)]
    return pl.DataFrame(
        rows, {"part_id": pl.Int32, "key": pl.Int64, "hands": pl.Int64}, orient="row"
    )


def with_downloads_joined(parts: list[LogPart]) -> list[LogPart]:
    """The parts of one game, with those that were cut from one log made whole again."""
    join = FORMATS["pokernow"].reader().join
    downloads = {id(part.chunk): part for part in parts if part.log.format == "pokernow"}
    if join is None or len(downloads) < 2:
        return parts
    pending = [(*joined, True) for joined in join([p.chunk for p in downloads.values()], True)]
    for chunks, text, end_to_end in pending:
        members = [downloads[id(chunk)] for chunk in chunks]
        whole = _whole(members, text)
        if end_to_end and _errors([whole]) > _errors(members):
            # Rows may be missing between parts that only seem to run on.
            pending += [(*joined, False) for joined in join(chunks, False)]
        else:
            first = min(members, key=parts.index)
            parts = [whole if p is first else p for p in parts if p is first or p not in members]
    return parts


def _whole(parts: list[LogPart], text: str) -> LogPart:
    complete = [part for part in parts if part.chunk.text == text]
    if complete:
        return min(complete, key=lambda part: part.log.path)
    source = f"{parts[0].log.source} and {len(parts) - 1} more, joined"
    chunk = replace(parts[0].chunk, text=text, source=source, document_id=document_id(text, "{}"))
    return LogPart(replace(parts[0].log, source=source), _hands_of(chunk))


def _hands_of(chunk: Chunk) -> Hands:
    """Hands in another format were stored apart."""
    try:
        return [hand for hand in audit_parts(chunk) if hand[0] is chunk]
    except FileError:
        return []


def _errors(parts: list[LogPart]) -> int:
    return sum(len(hand.audit.errors) for part in parts for hand in part.hands.values())


def _row(log: Log, hands: int) -> tuple[object, ...]:
    rules = (None, None) if log.rules is None else (log.rules.name, rules_to_yaml(log.rules))
    where = log.path, log.source, log.document_id, log.format, log.name
    return log.part_id, log.game_id, log.own_game_id, *where, *rules, log.zone, log.seen, hands
