"""Taking files or games out of the count. Their hands stay on record, and the journal says why."""

import os
from contextlib import suppress
from dataclasses import dataclass

from handaudit.engine.core.wording import listed
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.input.discovery import (
    STDIN,
    InputFile,
    find_files,
    full_path_of,
    is_gone,
    printable,
)
from handaudit.parsers.pipeline.chunks import chunks_of
from handaudit.queries.errors import QueryError
from handaudit.queries.identity.comparison import has_all_of
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.decisions import carry_out, set_aside
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Entry, Kind
from handaudit.queries.store.statements import statement
from handaudit.queries.store.statuses import REMOVED
from handaudit.queries.store.store import Store

_RESULTS = ("summaries", "site_ledgers")


@dataclass
class Removed:
    """What taking files out has done. The last two are games that still count."""

    files: int
    hands: int
    restored: list[str]
    """The file of each hand that counts in place of a removed one."""
    payments: int
    kept_by_others: list[int]
    earlier: list[int]
    """The files had held these before they were used for another game."""


def remove_paths(store: Store, paths: list[str]) -> Removed:
    """Each is a file, folder or archive as it was typed. The caller holds the transaction."""
    store.run("removal.givers")
    entries: dict[str, int | None] = {}
    for typed in paths:
        stored = _stored_paths(store, typed)
        entries |= {
            path: _remove_file(store, path, typed) for path in stored if path not in entries
        }
        if not any(entries[path] for path in stored):
            raise QueryError(f"{typed}: {_why_nothing_is_removed(store, stored)}")
    made = [entry for entry in entries.values() if entry is not None]
    done = carry_out(store, made, REMOVED)
    games = {
        game
        for one in journal.entries(store, Kind.REMOVAL)
        if one.entry in made
        for game in one.details["games"]
    }
    lost = max(0, done.retired - len(done.restored))
    payments = journal.entries(store, Kind.PAYMENT) if lost else []
    return Removed(
        len(made),
        done.retired,
        done.restored,
        sum(1 for payment in payments if games & set(payment.details["games"])),
        store.column("removal.still_counted", games=list(games)),
        store.column("removal.games_of_paths", paths=list(entries)),
    )


def _why_nothing_is_removed(store: Store, paths: list[str]) -> str:
    earlier = [str(game) for game in store.column("removal.games_of_paths", paths=paths)]
    if not earlier:
        return f"{store.path} has no hands from this file, so nothing was removed."
    return (
        f"its last game is removed already. Before that it held game {listed(earlier)}: "
        "`handaudit games ID --remove` takes one out."
    )


def remove_game(store: Store, game: int) -> int:
    store.run("removal.givers")
    logs = StoredLogs(store).rows("of_games", games=[game])
    entry = journal.record(store, Kind.REMOVAL, games=[game])
    parts = [log.part_id for log in logs if log.set_aside is None]
    store.run("logs.set_aside", entry=entry, parts=parts)
    store.run("removal.hands_of_a_game", entry=entry, game=game)
    store.run("removal.read_all_again")
    return entry


def put_results_back(store: Store, removal: Entry) -> None:
    """Restore the results that a removal took out or, if it stands again, take them out."""
    for table in _RESULTS:
        for at, row in enumerate(removal.details.get(table, [])):
            if not at:
                store.run("removal.forget_results", table=table, path=row[0])
            if removal.undone:
                slots = ", ".join("?" * len(row))
                store.connection.execute(
                    statement("removal.put_back", table=table, slots=slots), row
                )


def _remove_file(store: Store, path: str, typed: str) -> int | None:
    parts = _parts_in(store, path)
    hands = store.run("removal.hands_of_a_file", path=path)
    results = {
        table: rows
        for table in _RESULTS
        if (rows := store.run("removal.results", table=table, path=path))
    }
    if not parts and not hands and not results:
        return None
    games = {part.log.game_id or 0 for part in parts} | {game for _, game, _ in hands}
    source = (
        parts[0].log.source
        if parts
        else hands[0][2]
        if hands
        else next(iter(results.values()))[0][1]
    )
    entry = journal.record(
        store,
        Kind.REMOVAL,
        games=sorted(games),
        source=source,
        path=path,
        typed=full_path_of(typed),
        **results,
    )
    if parts:
        set_aside(store, entry, parts)
    if hands:
        ids = [row[0] for row in hands]
        store.run("decisions.set_hands_aside", entry=entry, hands=ids, paths=[path] * len(ids))
    for table in results:
        store.run("removal.forget_results", table=table, path=path)
    store.run("removal.read_again", path=path)
    return entry


def _parts_in(store: Store, path: str) -> list[LogPart]:
    """Find the file's texts in the games that it last held, under any name that it has had."""
    logs = StoredLogs(store)
    games = {log.game_id for log in logs.rows("last_seen_in", paths=[path]) if log.game_id}
    if not games:
        return []
    standing = [p for p in logs.parts(games) if p.stands and p.log.document_id]
    own = [part for part in standing if part.log.path == path]
    gone = [part for part in standing if part not in own and is_gone(part.log.path)]
    return own + [part for part in gone if any(has_all_of(one, part) for one in own)]


def _stored_paths(store: Store, path: str) -> list[str]:
    """The stored files that a file, folder or archive is or holds, under any earlier name."""
    known = store.column("removal.known_paths")
    names = {STDIN} if path == STDIN else {full_path_of(path), printable(os.path.abspath(path))}
    inside = tuple(os.path.join(name, "") for name in names)
    found = [one for one in known if one in names or one.startswith(inside)]
    if not found and os.path.isfile(path):
        found = [one for one in _with_the_text_of(store, path) if is_gone(one)]
    if not found:
        return []
    alike = store.column("removal.with_the_same_hands", paths=found)
    return list(dict.fromkeys([*found, *filter(is_gone, alike)]))


def _with_the_text_of(store: Store, path: str) -> list[str]:
    files = [file for file in find_files([path]) if isinstance(file, InputFile)]
    chunks = [chunk for file in files for chunk in chunks_of(file) if isinstance(chunk, Chunk)]
    hashes: set[str] = set()
    for chunk in chunks:
        with suppress(FileError):
            hashes.update(fingerprint(r.text) for r in FORMATS[chunk.format].reader().read(chunk))
    texts = [chunk.text for chunk in chunks if chunk.is_log]
    return store.column(
        "removal.with_these_texts", texts=texts, hashes=list(hashes), count=len(hashes)
    )
