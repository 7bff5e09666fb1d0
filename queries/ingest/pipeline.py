"""Ingest: workers audit the files, and this process stores what they send, in input order.

A run that is stopped can simply be run again.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING

from handaudit.parsers.pipeline.runs import FileTally, Run
from handaudit.queries.ingest.batches import Parcel, parcel_of
from handaudit.queries.ingest.changes import Ingested, Intent, Replacing

if TYPE_CHECKING:
    from handaudit.queries.store.store import Store


def ingest(
    path: str, run: Run, jobs: int, intent: Intent, reread: bool, progress: Callable[[], None]
) -> Ingested:
    """With `reread`, even the files that have not changed are judged again."""
    ingested = Ingested()
    threads, size = max(1, jobs // 2), sum(file.size for file in run.files)
    # The workers are set going early, and have work in hand while DuckDB and polars are imported.
    results, new = _parcels(run, jobs, intent), not os.path.exists(path)
    first = list(islice(results, 1 if new else 0))
    from handaudit.queries.store.connection import open_store

    with open_store(path, write=True, create=True, threads=threads, adding=size) as store:
        if not new and intent.replacing is not Replacing.ALWAYS and not reread:
            _pass_over_unchanged(store, run, ingested)
        first = first or list(islice(results, 1))
        _write(store, run, chain(first, results), jobs, intent, ingested, progress)
    return ingested


@contextmanager
def in_memory(
    run: Run, jobs: int, intent: Intent, progress: Callable[[], None]
) -> Iterator[tuple["Store", Ingested]]:
    """A store of these files alone, of which nothing is left afterwards."""
    ingested, results = Ingested(), _parcels(run, jobs, intent)
    first = list(islice(results, 1))
    from handaudit.queries.store.connection import memory_store

    with memory_store() as store:
        _write(store, run, chain(first, results), jobs, intent, ingested, progress)
        yield store, ingested


def _parcels(run: Run, jobs: int, intent: Intent) -> Iterator[tuple[Parcel, list[FileTally]]]:
    run.site_records = []
    intent.rules, intent.zone = run.rules, run.zone
    return run.results(parcel_of, jobs)


def _write(
    store: "Store",
    run: Run,
    parcels: Iterator[tuple[Parcel, list[FileTally]]],
    jobs: int,
    intent: Intent,
    ingested: Ingested,
    progress: Callable[[], None],
) -> None:
    from handaudit.queries.ingest.writer import BatchWriter

    writer = BatchWriter(store, run, intent, ingested, has_workers=jobs > 1)
    for parcel, finished in parcels:
        writer.add(parcel, finished)
        progress()
    # The workers are done, so the last load may have their cores.
    store.run("load.threads", threads=str(jobs))
    writer.flush()
    writer.finish()


def _pass_over_unchanged(store: "Store", run: Run, ingested: Ingested) -> None:
    known = {row[:3]: row[3] for row in store.run("load.known_files")}
    files, run.files = run.files, []
    for file in files:
        verdicts = known.get((file.full_path, file.size, file.modified_ns))
        if verdicts is None or run.rules is not None:
            run.files.append(file)
            continue
        counts = json.loads(verdicts)
        run.tally.verdicts.update(counts)
        run.tally.files += 1
        ingested.changes.duplicates += sum(counts.values())
