"""Keeping what sites say of whole games: PokerNow's ledgers, and tournament summaries."""

from collections.abc import Callable

import polars as pl

from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.errors import FileError, SiteLedger, SiteRecord
from handaudit.parsers.formats.pokernow.ledger import read_sittings
from handaudit.parsers.formats.summaries import Summary, read_summaries
from handaudit.queries.ingest import schema
from handaudit.queries.ingest.columns import put_result
from handaudit.queries.ingest.frames import frame_of
from handaudit.queries.ingest.loader import insert, player_ids
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.store.store import Store


def keep_ledger(store: Store, ledger: SiteLedger) -> None:
    rows, sha256 = Rows(schema.SITE_LEDGERS), fingerprint(ledger.text)
    for sitting in read_sittings(ledger):
        rows.text("path", ledger.full_source)
        rows.text("source", ledger.source)
        rows.text("sha256", sha256)
        rows.number("line", sitting.line)
        rows.text("key", sitting.key)
        rows.text("name", sitting.name)
        rows.moment("began", sitting.began)
        rows.number("buy_in", sitting.buy_in)
        rows.number("net", sitting.net)
    frame = frame_of(rows)
    store.expose(new_rows=frame)
    store.run("load.site_ledger")
    insert(store, "site_ledgers", frame)


def keep_summaries(store: Store, files: list[SiteRecord], fail: Callable[[FileError], None]) -> int:
    """Gives how many there were, but for those that are a part of a hand history."""
    rows, count = Rows(schema.SUMMARIES), 0
    for file in files:
        for summary in read_summaries(file.source, file.text):
            if isinstance(summary, FileError):
                fail(summary)
                continue
            if not file.beside_hands:
                count += 1
            for finish in summary.finishes:
                _put_summary(rows, file, summary, finish)
    frame = frame_of(rows)
    if frame.height:
        players = frame.select("site", "key", name="key")
        ids = player_ids(store, players, pl.int_range(frame.height, eager=True))
        store.expose(new_rows=frame)
        store.run("load.forget_summaries")
        insert(store, "summaries", frame.drop("key").with_columns(ids))
    return count


def _put_summary(row: Rows, file: SiteRecord, summary: Summary, finish: Finish) -> None:
    row.text("path", file.full_source)
    row.text("source", file.source)
    row.text("sha256", summary.sha256)
    row.number("line", summary.line)
    row.text("site", summary.site)
    row.text("tournament", summary.tournament)
    row.moment("started", summary.started)
    row.maybe("buy_in", summary.entry.amount if summary.entry else None)
    row.text("prize_unit", summary.currency)
    row.flag("one_entry", summary.one_entry)
    row.text("key", finish.key)
    row.flag("own", finish.name == summary.owner)
    put_result(row, finish)
