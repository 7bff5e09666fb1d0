"""Keeping what sites say of whole games: PokerNow's ledgers, and tournament summaries."""

from collections.abc import Callable

import polars as pl

from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.errors import FileError, SiteLedger, SiteRecord
from handaudit.parsers.formats.pokernow.ledger import read_sittings
from handaudit.parsers.formats.summaries import Summary, read_summaries
from handaudit.queries.ingest.columns import put_result
from handaudit.queries.ingest.frames import frame_of, frame_of_rows
from handaudit.queries.ingest.loader import Loader
from handaudit.queries.ingest.rows import MONEY, NUMBER, TEXT, TIME, Columns, Rows
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement


def keep_ledger(store: Store, ledger: SiteLedger) -> None:
    rows, sha256 = read_sittings(ledger), fingerprint(ledger.text)
    columns: Columns = {
        "path": (TEXT, [ledger.full_source] * len(rows)),
        "source": (TEXT, [ledger.source] * len(rows)),
        "sha256": (TEXT, [sha256] * len(rows)),
        "line": (NUMBER, [row.line for row in rows]),
        "key": (TEXT, [row.key for row in rows]),
        "name": (TEXT, [row.name for row in rows]),
        "began": (TIME, [row.began for row in rows]),
        "buy_in": (MONEY, [row.buy_in for row in rows]),
        "net": (MONEY, [row.net for row in rows]),
    }
    store.expose(new_rows=frame_of(columns))
    store.run(statement("load.site_ledger"))
    store.run(statement("load.with_money", table="site_ledgers", rows="FROM new_rows"))


def keep_summaries(
    store: Store, loader: Loader, files: list[SiteRecord], fail: Callable[[FileError], None]
) -> int:
    """Gives how many there were, but for those that are a part of a hand history."""
    rows, count = Rows(), 0
    _add(rows, SiteRecord("", ""), Summary("", "", 0, ""), Finish(0, "", ""))
    rows.start()
    for file in files:
        for summary in read_summaries(file.source, file.text):
            if isinstance(summary, FileError):
                fail(summary)
                continue
            count += not file.beside_hands
            for finish in summary.finishes:
                _add(rows, file, summary, finish)
    frame = frame_of_rows(rows)
    if frame.height:
        players = frame.select("site", "key", name="key")
        ids = loader.player_ids(players, pl.int_range(frame.height, eager=True))
        store.expose(new_rows=frame.drop("key").with_columns(ids))
        store.run(statement("load.forget_summaries"))
        store.run(statement("load.with_money", table="summaries", rows="FROM new_rows"))
    return count


def _add(row: Rows, file: SiteRecord, summary: Summary, finish: Finish) -> None:
    row.text("path", file.full_source)
    row.text("source", file.source)
    row.text("sha256", summary.sha256)
    row.number("line", NUMBER, summary.line)
    row.text("site", summary.site)
    row.text("tournament", summary.tournament)
    row.moment("started", summary.started)
    row.maybe("buy_in", MONEY, summary.entry.amount if summary.entry else None)
    row.text("prize_unit", summary.currency)
    row.flag("one_entry", summary.one_entry)
    row.text("key", finish.key)
    row.flag("own", finish.name == summary.owner)
    put_result(row, finish)
