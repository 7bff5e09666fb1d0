"""The end of the migration to schema 3: giving an older store its games and its journal.

No hand begins or ceases to count here. A game whose hands would is held until `reaudit`.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any

import polars as pl

from handaudit.parsers.common.zones import machine_zone
from handaudit.parsers.config.rules_file import rules_from_yaml
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.identity.comparison import Doubt
from handaudit.queries.identity.games import Question, games_of, questions_about
from handaudit.queries.identity.parts import Log, LogPart
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.decisions import record_replacement, set_aside
from handaudit.queries.ingest.regrouping import Regrouped, regroup, save_games
from handaudit.queries.ingest.related_games import all_related, are_related, in_lots
from handaudit.queries.ingest.sittings import games_of_site_hands
from handaudit.queries.row import Row
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Kind
from handaudit.queries.store.statuses import COUNTED, REMOVED
from handaudit.queries.store.store import Store


def start_the_journal(store: Store) -> None:
    hands = store.frame("upgrade.site_hands")
    if hands.height:
        _set_games(store, hands.with_columns(game_id=games_of_site_hands(store, hands)))
    winners = _add_the_parts(store)
    for row in store.run("upgrade.site_hands_set_aside"):
        _record_for_hands(store, *row)
    for some in in_lots(all_related(store)):
        _join_the_games(store, some, winners)
    store.run("upgrade.hands_with_no_part")
    for payment in store.records("upgrade.payments"):
        recorded: datetime = payment.pop("recorded")
        entry = journal.record(store, Kind.PAYMENT, **payment)
        store.run("upgrade.backdate", entry=entry, recorded=recorded)


def _set_games(store: Store, hands: pl.DataFrame) -> None:
    store.expose(placed=hands.select("hand_id", "game_id"))
    store.run("upgrade.set_games")


def _add_the_parts(store: Store) -> set[int]:
    """Each begins as a game of its own. Gives those that had come with `--replace`."""
    part_ids, game_ids = count(1), count(store.value("logs.last_game") + 1)
    winners, lines = set(), []
    for texts in in_lots(store.records("upgrade.texts")):
        logs, parts = StoredLogs(store), []
        for text in texts:
            for part in _parts_of(logs, text):
                log = part.log
                log.part_id, log.game_id = next(part_ids), next(game_ids)
                log.own_game_id = log.game_id
                parts.append(part)
                _record_for_a_part(store, part, text)
                winners.update([log.part_id] if text["replaces"] else [])
                for hand in part.chunks:
                    record = hand.record
                    lines.append(
                        (
                            log.game_id,
                            log.path,
                            log.document_id,
                            record.line,
                            record.number,
                            record.started,
                        )
                    )
        logs.keep_parts(parts)
    schema: dict[str, Any] = {"game_id": pl.Int32, "path": pl.String, "document_id": pl.String}
    schema |= {"line": pl.Int64, "number": pl.String, "started": pl.Datetime("us")}
    store.expose(lines=pl.DataFrame(lines, schema, orient="row"))
    _set_games(store, store.frame("upgrade.games_of_hands"))
    return winners


def _parts_of(logs: StoredLogs, text: Row) -> Iterator[LogPart]:
    rules = text["rules_yaml"] and rules_from_yaml(text["rules_yaml"], text["rules_name"])
    where = text["path"], text["source"], text["document_id"], text["format"]

    def log_of(name: str) -> Log:
        return Log(0, None, None, *where, name, rules, text["zone"] or machine_zone(), text["seen"])

    with suppress(AlteredTextError):
        for name, hands in logs.hands_by_part(log_of("")).items():
            yield LogPart(log_of(name), hands)


def _record_for_a_part(store: Store, part: LogPart, text: Row) -> None:
    log = part.log
    games = [log.game_id]
    if text["status"] == REMOVED:
        entry = journal.record(store, Kind.REMOVAL, games=games, source=log.source, path=log.path)
        set_aside(store, entry, [part])
    elif text["status"] is not None or log.name.rstrip("+") in text["withdrawn"]:
        entry = journal.record(store, Kind.REPLACEMENT, games=games, replaced=[log.source])
        set_aside(store, entry, [part])
    elif text["played_as"] is not None and log.format == "pokernow":
        journal.record(store, Kind.PLAYED_AS, games=games, played_as=text["played_as"])


def _record_for_hands(
    store: Store,
    status: str,
    path: str,
    source: str,
    games: list[int],
    ids: list[int],
    paths: list[str | None],
) -> None:
    if status == REMOVED:
        entry = journal.record(store, Kind.REMOVAL, games=games, source=source, path=path)
    else:
        entry = journal.record(store, Kind.REPLACEMENT, games=games, replaced=[source])
    store.run("decisions.set_hands_aside", entry=entry, hands=ids, paths=paths)


def _join_the_games(store: Store, groups: list[set[int]], winners: set[int]) -> None:
    logs, read = StoredLogs(store), []
    for games in groups:
        with suppress(AlteredTextError):
            read.append(logs.parts(games))
    for parts in read:
        _repeat_the_replacements(logs, parts, winners)
    done = regroup(logs, read)
    _hold_what_would_change(done)
    save_games(logs, done)
    # A text that was set aside belongs to the game of those that took its place.
    for parts in read:
        standing = [part for part in parts if part.stands]
        for part in [part for part in parts if part not in standing]:
            for heir in [one for one in standing if are_related([part], [one])][:1]:
                store.define(old_games=[], own_games=[part.log.game_id], heirs=[heir.log.game_id])
                store.run("regrouping.save_games")


def _repeat_the_replacements(logs: StoredLogs, parts: list[LogPart], winners: set[int]) -> None:
    """`--replace` used to be a mark on the new text, and left other files' texts standing."""
    answers = logs.answers()
    for game in games_of([part for part in parts if part.stands], answers):
        for _, old, new, _ in questions_about(game.parts, answers):
            standing = old.stands and new.stands
            if new.log.part_id in winners and old is not new and standing:
                own_game = new.log.own_game_id
                record_replacement(logs.store, new, [old])
                new.log.own_game_id = own_game


def _hold_what_would_change(done: Regrouped) -> None:
    """A night that was stored twice would change, as would two that were taken for one."""
    changed = {hand.game_id for hand in done.left_over if hand.status == COUNTED}
    for copy, old in done.hands:
        text = copy.part.chunks[copy.hand].document_id, copy.hand.sha256, copy.hand.audit.verdict
        was = (old.document_id, old.sha256, old.verdict) if old and old.status == COUNTED else None
        now = text if copy.status is COUNTED else None
        if was != now:
            changed.add(copy.part.log.own_game_id or 0)
    for game in done.games:
        if any(part.log.own_game_id in changed for part in game.parts):
            game.questions = [Question(Doubt.EARLIER_VERSION, game.parts[0], game.parts[0])]
