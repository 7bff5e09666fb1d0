"""Taking in logs, which may be new games, or copies, parts or corrections of stored ones."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

import polars as pl

from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.parsers.input.discovery import is_gone
from handaudit.queries.identity.comparison import Relation, compare, has_all_of
from handaudit.queries.identity.corrections import has_grown, is_a_backup, plainly_corrects
from handaudit.queries.identity.games import linked
from handaudit.queries.identity.parts import Log, LogPart
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.changes import Changes, Intent, Replacing
from handaudit.queries.ingest.decisions import record_played_as, replace_rivals, set_aside
from handaudit.queries.ingest.frames import Batch
from handaudit.queries.ingest.loader import Plan
from handaudit.queries.ingest.regrouping import Regrouped, regroup, save
from handaudit.queries.ingest.related_games import are_related, in_lots
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.statuses import CONFLICT, COUNTED, REPLACED
from handaudit.queries.store.store import Store


class _TakenIn(NamedTuple):
    parts: list[LogPart]
    given: list[LogPart]
    replaces: bool


class IncomingLogs:
    """The logs of one batch. Those that have nothing to do with any other are loaded with it."""

    def __init__(self, store: Store, batch: Batch, intent: Intent, changes: Changes) -> None:
        self._store = store
        self._batch = batch
        self._intent = intent
        self._changes = changes
        self._logs = StoredLogs(store)
        for name, text, rule_files in batch.documents.iter_rows():
            self._logs.texts.pending[name] = text, rule_files
        self._last_part: int = store.run("logs.last_ids")[0][0]
        self._rows = batch.parts.with_row_index("part_id", self._last_part + 1)
        self._new = {row["part_id"]: self._log_of(row) for row in self._rows.iter_rows(named=True)}
        keys = batch.match_keys
        self._keys = keys.with_columns(
            pl.col("part_id") + self._last_part + 1,
            hands=batch.parts["hands"].gather(keys["part_id"]),
        )
        self._removals = {one.entry: one for one in journal.entries(store, Kind.REMOVAL)}
        self._unchanged: set[int] = set()
        """The parts that have come again just as they were stored."""
        self._groups = self._related() if self._new else []

    def _log_of(self, row: dict[str, str]) -> Log:
        where = row["path"], row["source"], row["document_id"], row["format"], row["part"]
        intent = self._intent
        return Log(int(row["part_id"]), None, None, *where, intent.rules, intent.zone, intent.seen)

    def _related(self) -> list[set[int]]:
        """Each set has stored games by their ids, and new parts by their ids made negative."""
        likely = self._logs.likely_games(self._keys)
        paths = [log.path for log in self._new.values()]
        before: dict[str, list[Log]] = {}
        for log in self._logs.rows("last_seen_in", paths=paths):
            before.setdefault(log.path, []).append(log)

        @cache
        def parts_of(member: int) -> list[LogPart]:
            if member > 0:
                return self._logs.parts([member])
            return [part] if (part := self._logs.read(self._new[-member])) else []

        links = []
        for part_id, stands_alone in self._rows.select("part_id", "stands_alone").iter_rows():
            log, ours = self._new[part_id], -part_id
            earlier = before.get(log.path, [])
            # A file may have been cut anywhere, and then its old end is like nothing else.
            links += [(ours, old.game_id or 0) for old in earlier if old.name == log.name]
            namesakes = any(old.name == log.name for old in earlier)
            others = {*likely.get(part_id, []), *(o.game_id or 0 for o in earlier if not namesakes)}
            links += [
                (ours, one) for one in sorted(others) if are_related(parts_of(one), parts_of(ours))
            ]
            if self._intent.replacing is Replacing.ALWAYS and earlier:
                games = [old.game_id or 0 for old in before[log.path]]
                is_alone = sum(one.path == log.path for one in self._new.values()) == 1
                if is_alone and not any(
                    are_related(parts_of(game), parts_of(ours)) for game in games
                ):
                    self._changes.other_games.add(log.source)
            if not stands_alone or self._intent.played_as:
                links.append((ours, ours))
        return linked(links)

    def plan(self, plan: Plan, last_id: int) -> None:
        """Give ids to the hands of the logs that are loaded with the batch."""
        held_back = {-member for group in self._groups for member in group}
        alone = [log for part_id, log in self._new.items() if part_id not in held_back]
        if not alone:
            return
        for game_id, log in enumerate(alone, self._store.value("logs.last_game") + 1):
            log.game_id = log.own_game_id = game_id
        sizes = dict(self._rows.select("part_id", "hands").iter_rows())
        self._logs.keep([(log, sizes[log.part_id]) for log in alone], self._keys)
        games = {(log.path, log.document_id, log.name): log.game_id for log in alone}
        hands = self._batch.hands.drop_nulls("part").select("place", "path", "document_id", "part")
        for place, *part in hands.iter_rows():
            if (game := games.get((part[0], part[1], part[2]))) is not None:
                last_id += 1
                plan.ids[place], plan.games[place] = last_id, game
                self._changes.added += 1

    def take_in_the_rest(self) -> Iterator[Regrouped]:
        """The batch must be loaded before this is called."""
        if not self._groups:
            return
        self._store.expose(new_rows=self._batch.documents.unique("document_id"))
        self._store.run("load.documents")
        for some in in_lots(self._groups):
            taken = [self._take_in(group) for group in some]
            for replaces in (False, True):
                if alike := [one for one in taken if one.replaces == replaces]:
                    yield self._save(alike, replaces)
        self._store.run("load.forget_documents")

    def _bring_back(self, new: list[Log], games: set[int]) -> None:
        """A removal is undone when its very text is named."""
        texts = {self._text_of(log) for log in new} if self._removals else set()
        for log in self._logs.rows("of_games", games=list(games)) if self._removals else []:
            removal = self._removals.get(log.set_aside or 0)
            if removal and self._intent.names(log.path, removal) and self._text_of(log) in texts:
                journal.undo(self._store, removal.entry)
                self._changes.brought_back.append(removal.entry)
                del self._removals[removal.entry]

    def _text_of(self, log: Log) -> tuple[str, str | None]:
        """The text is the same even if a rules file or a game file that it names has changed."""
        part = self._logs.read(log)
        return log.path, part.chunk.text if part else log.document_id

    def _take_in(self, group: set[int]) -> _TakenIn:
        logs, intent = self._logs, self._intent
        new = [self._new[-member] for member in sorted(group, reverse=True) if member < 0]
        games = {member for member in group if member > 0}
        self._bring_back(new, games)
        parts = logs.parts(games)
        given, winners = [], []
        for log in new:
            if (part := logs.read(log)) is not None:
                part, corrects = self._admit(part, parts)
                given.append(part)
                if part.stands and (corrects or intent.replacing is Replacing.ALWAYS):
                    winners.append(part)
        # A file's own correction goes first, so that a stale copy beside it cannot undo it.
        winners.sort(key=lambda winner: not any(winner.is_same_file(part) for part in parts))
        replaced = False
        for winner in winners:
            if winner.stands:
                replaced |= replace_rivals(logs, winner, parts, spared=winners)
        return _TakenIn(parts, given, replaced)

    def _save(self, taken: list[_TakenIn], replaces: bool) -> Regrouped:
        given = [part for one in taken for part in one.given]
        done = regroup(self._logs, [one.parts for one in taken], REPLACED if replaces else None)
        games = {part.log.game_id or 0 for part in given}
        changed = {p.log.game_id or 0 for p in given if p.log.part_id not in self._unchanged}
        save(self._logs, done, set() if self._intent.played_as else games - changed)
        self._count(done, given, replaces)
        self._note_other_dates(done, given)
        if self._intent.played_as is not None:
            for game in sorted({p.log.game_id or 0 for p in given if p.log.format == "pokernow"}):
                record_played_as(self._store, game, self._intent.played_as)
        return done

    def _admit(self, part: LogPart, parts: list[LogPart]) -> tuple[LogPart, bool]:
        """Put a new part among the others. Gives what stands for it, and whether it is a plain
        correction in a file that is being followed."""
        log, intent = part.log, self._intent
        own = [old for old in parts if old.is_same_file(part) and old.stands]
        grown = [old for old in own if has_grown(old, part)]
        latest = max(own, key=lambda old: old.log.seen, default=None)
        followed = intent.replacing is Replacing.WHERE_PLAIN and log.path in intent.followed
        corrects = followed and latest is not None and plainly_corrects(latest, part)
        insisted = intent.replacing is Replacing.ALWAYS and intent.names(log.path)
        wanted = insisted or corrects or bool(grown)
        for old in reversed(parts):
            same_place = old.log.path == log.path and old.log.name == log.name
            if same_place and old.chunk.text == part.chunk.text and (old.stands or not wanted):
                shorter = [one for one in grown if one is not old]
                return self._seen_again(old, part, parts, shorter), corrects
        related = [old for old in parts if compare(old, part).relation is not Relation.DIFFERENT]
        likeliest = _likeliest(part, related).log
        log.game_id, log.own_game_id = likeliest.game_id, likeliest.own_game_id
        if not wanted and (entry := self._decided_against(part, related, parts)) is not None:
            set_aside(self._store, entry, [part])
            self._changes.kept_out[log.source] = entry
        elif grown:
            part = self._in_place_of(grown, part, parts)
        parts.append(part)
        return part, corrects

    def _seen_again(
        self, old: LogPart, new: LogPart, parts: list[LogPart], shorter: list[LogPart]
    ) -> LogPart:
        """The same text keeps the rules that it was stored under, unless it is to replace."""
        log = replace(old.log, seen=new.log.seen, zone=new.log.zone, source=new.log.source)
        if log.set_aside is not None:
            self._changes.kept_out[log.source] = log.set_aside
        elif self._intent.replacing is Replacing.ALWAYS:
            log.rules, log.document_id = new.log.rules, new.log.document_id
        elif old.chunk.rule_files.items() < new.chunk.rule_files.items():
            # A file that it names could not be loaded before, so there is nothing to keep.
            log.document_id = new.log.document_id
        elif _rules_and_games(old) != _rules_and_games(new):
            self._changes.other_rules += len(new.hands)
        was = old.log.zone, old.log.source, old.log.document_id
        if (log.zone, log.source, log.document_id) == was and not shorter:
            if self._intent.replacing is not Replacing.ALWAYS:
                self._unchanged.add(log.part_id)
        parts[parts.index(old)] = again = self._logs.read(log) or old
        self._forget(shorter if log.set_aside is None else [], parts)
        return again

    def _in_place_of(self, grown: list[LogPart], new: LogPart, parts: list[LogPart]) -> LogPart:
        """The journal knows a part by its id, so a text that grows keeps it."""
        old = grown[0].log
        log = replace(
            new.log, part_id=old.part_id, game_id=old.game_id, own_game_id=old.own_game_id
        )
        if self._intent.replacing is not Replacing.ALWAYS:
            log.rules = log.rules or old.rules
        self._forget(grown, parts)
        return self._logs.read(log) or new

    def _forget(self, gone: list[LogPart], parts: list[LogPart]) -> None:
        if gone:
            self._store.run("logs.forget", parts=[part.log.part_id for part in gone])
            parts[:] = [part for part in parts if part not in gone]

    def _decided_against(
        self, part: LogPart, related: list[LogPart], parts: list[LogPart]
    ) -> int | None:
        """The entry that removed this file, or replaced the text of which it is a backup."""
        for old in related:
            entry = old.log.set_aside
            if entry is None:
                continue
            game = [one for one in parts if one.log.game_id == old.log.game_id]
            standing = [one for one in game if one.stands]
            if entry not in self._removals:
                if is_a_backup(part, old, standing):
                    return entry
            elif not self._intent.names(part.log.path, self._removals[entry]):
                is_back = any(one.log.path == part.log.path for one in standing)
                renamed = is_gone(old.log.path) and has_all_of(old, part)
                if not is_back and (old.log.path == part.log.path or renamed):
                    return entry
        return None

    def _note_other_dates(self, done: Regrouped, given: list[LogPart]) -> None:
        days: dict[int | None, dict[date | None, str]] = {}
        for copy, _ in done.hands:
            if copy.status is COUNTED:
                log = copy.part.log
                days.setdefault(log.game_id, {})[copy.hand.record.day] = log.source
        for part in given:
            counted, own_day = days.get(part.log.game_id, {}), part.first.record.day
            is_typed = part.first.is_typed and part.stands
            if is_typed and own_day is not None and own_day not in counted:
                for day, source in list(counted.items())[:1]:
                    if day is not None and source != part.log.source:
                        self._changes.misdated[part.log.source] = source, day

    def _count(self, done: Regrouped, given: list[LogPart], replacing: bool) -> None:
        changes, sources = self._changes, {part.log.source for part in given}
        completed = conflicts = 0
        for copy, old in done.hands:
            if copy.status is CONFLICT and copy.part.log.source in sources:
                conflicts += 1
            if old is None or old.status != COUNTED or copy.status is not COUNTED:
                continue
            if old.open_ended and old.sha256 != copy.hand.sha256:
                completed += 1
        replaced = done.retired if replacing else 0
        added = max(0, len(done.restored) - done.retired)
        hands = sum(len(part.hands) + part.repeats for part in given if part.stands)
        changes.added += added
        changes.replaced += replaced
        changes.completed += completed
        changes.conflicts += conflicts
        changes.duplicates += max(0, hands - added - replaced - completed - conflicts)
        changes.games.update(game.game_id for game in done.games)


def _rules_and_games(part: LogPart) -> tuple[str, set[str]]:
    house_games = [hand.record.house_game for hand in part.hands.values()]
    definitions = {game.definition for game in house_games if game is not None}
    return rules_to_yaml(part.first.audit.rules), definitions


def _likeliest(part: LogPart, related: list[LogPart]) -> LogPart:
    """A new part takes the id of the game that it most surely is, as payments go by that."""

    def weakness(old: LogPart) -> tuple[bool, bool, bool, int]:
        comparison = compare(old, part)
        in_doubt = comparison.relation is Relation.DOUBT
        return not comparison.proved, not old.is_same_file(part), in_doubt, -old.log.seen

    known = [old for old in related if old.log.game_id and compare(old, part).pairs]
    return min(known, key=weakness, default=part)
