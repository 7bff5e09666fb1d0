"""Recording what the user decides about texts, and bringing the hands into line with the journal.

The caller holds the transaction.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from handaudit.engine.core.names import plain_name
from handaudit.queries.identity.comparison import compare
from handaudit.queries.identity.corrections import has_more_than, replaced_by
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.continuity import compare_stacks
from handaudit.queries.ingest.loader import load, retire
from handaudit.queries.ingest.reaudit import Rejudging
from handaudit.queries.ingest.regrouping import regroup, save
from handaudit.queries.ingest.related_games import in_lots
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.statuses import COUNTED, REMOVED, REPLACED, Status
from handaudit.queries.store.store import Store


@dataclass
class Recounted:
    """How many hands no longer count, and the files of those that have begun to."""

    retired: int = 0
    restored: list[str] = field(default_factory=list)


def set_aside(store: Store, entry: int, parts: list[LogPart]) -> None:
    store.run("logs.set_aside", entry=entry, parts=[part.log.part_id for part in parts])
    for part in parts:
        part.log.set_aside = entry


def replace_rivals(
    logs: StoredLogs, winner: LogPart, parts: list[LogPart], spared: list[LogPart]
) -> bool:
    """Gives whether there were any. Of two texts that both came to replace, neither is chosen."""
    others = [part for part in parts if part.chunk is not winner.chunk and part.stands]
    losers = replaced_by(winner, others, logs.answers())
    if not any(loser.is_same_file(winner) for loser in losers):
        losers = [loser for loser in losers if loser not in spared]
    if losers:
        record_replacement(logs.store, winner, losers)
    return bool(losers)


def record_replacement(store: Store, winner: LogPart, losers: list[LogPart]) -> None:
    games = [part.log.game_id for part in [winner, *losers] if part.log.game_id is not None]
    own_games = [part.log.own_game_id for part in [winner, *losers] if part.log.own_game_id]
    winner.log.own_game_id = min(own_games, default=None)
    entry = journal.record(
        store,
        Kind.REPLACEMENT,
        games=sorted(set(games)),
        parts=[[winner.log.part_id], [loser.log.part_id for loser in losers]],
        kept=winner.log.source,
        replaced=list(dict.fromkeys(loser.log.source for loser in losers)),
        renamed=sorted({names for loser in losers for names in _renamed(loser, winner)}),
    )
    own = [loser for loser in losers if not has_more_than(loser, winner)]
    backups = [loser for loser in losers if any(not has_more_than(loser, one) for one in own)]
    set_aside(store, entry, backups)


def _renamed(old: LogPart, new: LogPart) -> Iterator[tuple[str, str]]:
    """The old and the new name in each seat whose player a typed correction has changed."""
    gone, come = old.people - new.people, new.people - old.people
    if not (gone and come and old.first.is_typed and new.first.is_typed):
        return
    for was, now in compare(old, new, said_to_be_one=True).pairs:
        names = {seat.number: seat.name for seat in now.record.seats}
        for seat in was.record.seats:
            if plain_name(seat.name) in gone and plain_name(names.get(seat.number, "")) in come:
                yield seat.name, names[seat.number]


def replace_site_hands(store: Store, given: dict[str, set[int]], whole: bool) -> int:
    """`given` are the hands in each file's new text. If the files were read `whole`, the hands that
    they no longer have go too. Gives how many no longer count."""
    rows = [(hand_id, path) for path, ids in given.items() for hand_id in ids]
    store.expose(given=pl.DataFrame(rows, {"hand_id": pl.Int32, "path": pl.String}, orient="row"))
    entries = []
    for kept, replaced, games, hands, paths in store.run("decisions.rivals", whole=whole):
        entries.append(
            journal.record(store, Kind.REPLACEMENT, games=games, kept=kept, replaced=replaced)
        )
        store.run("decisions.set_hands_aside", entry=entries[-1], hands=hands, paths=paths)
    return carry_out(store, entries, REPLACED).retired if entries else 0


def record_played_as(store: Store, game: int, played_as: str) -> None:
    if StoredLogs(store).answers().played_as.get(game) != played_as:
        journal.record(store, Kind.PLAYED_AS, games=[game], played_as=played_as)
        carry_out(store, [], None, games=[game])


def carry_out(
    store: Store,
    entries: list[int],
    retired_as: Status | None,
    hands: Iterable[int] = (),
    games: Collection[int] = (),
) -> Recounted:
    """Work out again whatever these entries set aside, these hands, and these games as one."""
    result, touched = Recounted(), {*games}
    hands = [*hands, *store.column("decisions.hands_of", entries=entries)]
    if hands:
        touched |= _recount_site_hands(store, hands, result)
    for entry in entries:
        touched.update(store.column("decisions.games_of_entry", entry=entry))
    mixed = store.run("regrouping.with_several_sources", games=list(touched))
    together = {*games}
    groups = [together] if together else []
    for some in in_lots(groups + [{row[0]} for row in sorted(mixed) if row[0] not in together]):
        logs = StoredLogs(store)
        done = regroup(logs, [logs.parts(group) for group in some], retired_as)
        save(logs, done)
        result.retired += done.retired
        result.restored += [copy.part.log.source for copy in done.restored]
    compare_stacks(store)
    return result


def _recount_site_hands(store: Store, hands: list[int], result: Recounted) -> set[int]:
    """Of the hands with one number, the first that some file still gives is the one that counts.

    Gives the games of those that have changed."""
    apart = [
        hand
        for one in journal.entries(store, Kind.DIFFERENT)
        for hand in one.details.get("hands", [])
    ]
    store.expose(touched=pl.DataFrame({"hand_id": hands}, {"hand_id": pl.Int32}))
    store.run("decisions.due", apart=apart)
    changed = store.run("decisions.changed")
    for status in (REMOVED, REPLACED):
        retire(store, [hand_id for hand_id, _, due, _, _ in changed if due == status], status)
    store.run("decisions.apply")
    standing = [hand_id for hand_id, _, due, _, _ in changed if due not in (REMOVED, REPLACED)]
    for fresh in Rejudging(store).alone(standing, jobs=1):
        load(store, fresh.batch, fresh.plan, texts=False)
    for _, was, due, _, source in changed:
        if was == COUNTED and due != COUNTED:
            result.retired += 1
        if due == COUNTED and was != COUNTED:
            result.restored.append(source)
    return {game for _, _, _, game, _ in changed}
