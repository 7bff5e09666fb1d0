"""Opening the store: creating it, checking that it is ours, and bringing its schema up to date."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import duckdb

from handaudit.engine.version import VERSION
from handaudit.queries.errors import StoreError
from handaudit.queries.store.rate_table import RATE_TABLE
from handaudit.queries.store.statements import literal, statement
from handaudit.queries.store.store import Store

MIGRATIONS: Final = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_JOURNAL: Final = 3
"""This schema brought the journal. A store's texts have to be read to upgrade it that far."""
PATIENCE: Final = 5.0
"""Seconds to wait for another process to finish with the store."""
_WRITER_MEMORY: Final = "200MB"
_LARGE: Final = 1_500_000_000
"""Past this many bytes, most of the time to add a night would go on listing the row groups."""
_WORTH_MAPPING: Final = 100_000_000
_HOLDER: Final = re.compile(r"(?:held|already open) in\s+(.*?) \(PID (\d+)\)", re.DOTALL)
_LOCKED: Final = ("Could not set lock", "being used by another process", "already open in")
_FAILURES: Final = (duckdb.OperationalError, duckdb.FatalException, duckdb.InternalException)
_DAMAGE: Final = ("corrupt", "serializ", "could not read", "not a valid duckdb", "out of bounds")
_NOT_OURS: Final = "this is not a handaudit store, and it has been left as it was"


@contextmanager
def open_store(
    path: str | os.PathLike[str],
    write: bool = False,
    create: bool = False,
    threads: int | None = None,
    patience: float = PATIENCE,
    adding: int = 0,
) -> Iterator[Store]:
    """Raises StoreError if the store cannot be opened, or fails while it is in use.

    `adding` is the size of the files that are about to be stored.
    """
    path = os.fspath(path)
    try:
        if not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path)):
            if not create:
                raise StoreError(
                    f"{path}: there is no store yet. Run `handaudit ingest PATH` first."
                )
            _create(path)
        with ExitStack() as stack:
            store = _open(
                path, write, threads, patience, os.path.getsize(path) + adding > _LARGE, stack
            )
            try:
                yield store
            except (duckdb.CatalogException, duckdb.BinderException):
                _check_tables(store)
                raise
        _remove_the_wals_folder(path)
    except _FAILURES as error:
        cause = str(error).splitlines()[0]
        if any(mark in cause.lower() for mark in _DAMAGE):
            raise _damaged(path, cause) from error
        raise StoreError(f"{path}: {cause}") from error


def _damaged(path: str, cause: str) -> StoreError:
    return StoreError(
        f"{path}: the store is damaged, and has been left as it was. Go back to a copy of it, or "
        f"ingest the files into a new one. ({cause.rstrip('.')}.)"
    )


def _check_tables(store: Store) -> None:
    """A question that names no such table or column may have met a store that has lost one."""
    sound = scratch_store()
    with sound.connection:
        lacking = set(sound.run("store.columns")) - set(store.run("store.columns"))
    if lacking:
        table, column = min(lacking)
        raise _damaged(store.path, f"It has no `{column}` in `{table}`")


def _open(
    path: str, write: bool, threads: int | None, patience: float, large: bool, stack: ExitStack
) -> Store:
    """The file is only read until it is known to be ours."""
    try:
        with open(path, "rb") as stream:
            header = stream.read(12)
    except PermissionError:
        # Windows locks a store that is in use against all reading. DuckDB says which it is.
        header = b"DUCK"
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None
    if not header.endswith(b"DUCK"):
        raise StoreError(f"{path}: {_NOT_OURS}.")
    store = Store(path, stack.enter_context(_connect(path, write, threads)), large)
    _attach(store, False, patience)
    is_behind = _is_behind(store)
    if is_behind and not write and not _is_writable(path):
        # It cannot be upgraded where it is, so the question is put to a copy.
        copy = os.path.join(stack.enter_context(TemporaryDirectory()), "upgraded.duckdb")
        _migrate_a_copy(store, copy)
        store = Store(copy, stack.enter_context(_connect(copy, False, threads)), large)
        _attach(store, False, patience)
        store.path = path
    elif is_behind or write:
        if not _is_writable(path):
            raise StoreError(f"{path}: the store is read-only, so nothing can be added to it.")
        store.run("store.detach")
        _attach(store, True, patience)
        # Another process may have upgraded it while this one waited.
        if _is_behind(store):
            _upgrade(store)
            store.connection = stack.enter_context(_connect(path, write, threads))
            _attach(store, write, patience)
        elif not write:
            store.run("store.detach")
            _attach(store, False, patience)
    return store


def _is_writable(path: str) -> bool:
    """DuckDB writes a file beside the store. Even root obeys an owner who barred writing."""
    places = os.path.realpath(path), os.path.dirname(os.path.realpath(path))
    return all(os.access(one, os.W_OK) and os.stat(one).st_mode & 0o222 for one in places)


def _is_behind(store: Store) -> bool:
    return _version(store) < len(MIGRATIONS) or bool(_columns_of_new_rates(store))


def _columns_of_new_rates(store: Store) -> list[str]:
    """These are the columns of the rates that the store has not met before."""
    try:
        present = set(store.listing("store.seat_columns").columns)
    except duckdb.CatalogException:
        _check_tables(store)
        raise
    new = [rate for rate in RATE_TABLE if present.isdisjoint(rate.columns)]
    return [column for rate in new for column in rate.columns]


def _version(store: Store) -> int:
    try:
        version = store.value("store.version")
    except (duckdb.CatalogException, duckdb.BinderException):
        version = None
    if not isinstance(version, int) or version < 1:
        raise StoreError(f"{store.path}: {_NOT_OURS}.")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{store.path}: this store is from a newer handaudit (schema {version}; this version "
            f"reads up to {len(MIGRATIONS)}), and it has been left as it was. Upgrade handaudit."
        )
    return version


def _connect(path: str, write: bool, threads: int | None) -> duckdb.DuckDBPyConnection:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "temp_directory": f"{os.path.abspath(path)}.tmp",
    }
    config |= {"threads": threads} if threads else {}
    config |= {"memory_limit": _WRITER_MEMORY} if write else {}
    return duckdb.connect(config=config)


def _attach(store: Store, write: bool, patience: float) -> None:
    path = store.path
    if not os.path.exists(path):
        mode = statement("store.storage")
    elif not write and os.name == "posix" and os.path.getsize(path) > _WORTH_MAPPING:
        mode = statement("store.mapped")
    else:
        mode = "READ_WRITE" if write else "READ_ONLY"
    rows = "65536" if store.large else "16384"
    file = literal(os.path.abspath(path))
    deadline = time.monotonic() + patience
    while True:
        try:
            store.run("store.attach", path=file, rows=rows, mode=f"{mode}\n")
            if write:
                _wal_of(path).parent.mkdir(parents=True, exist_ok=True)
            return
        except duckdb.Error as error:
            if not any(mark in str(error) for mark in _LOCKED):
                cause = str(error).splitlines()[0]
                if any(mark in cause.lower() for mark in _DAMAGE):
                    raise _damaged(path, cause) from None
                raise StoreError(f"{path}: the store cannot be opened. {cause}") from None
            if time.monotonic() >= deadline:
                holder = _HOLDER.search(str(error))
                who = f"process {holder[2]} ({holder[1]})" if holder else "another process"
                raise StoreError(
                    f"{path}: the store is in use by {who}. Try again later."
                ) from None
        time.sleep(0.1)


def _wal_of(path: str) -> Path:
    """DuckDB takes a path for a URL, and puts `.wal` before a question mark, even a folder's.

    It passes over the one that starts a long path on Windows.
    """
    return Path(re.sub(r"(?<!^\\\\)\?|\Z", r".wal\g<0>", os.path.realpath(path), count=1))


def _remove_the_wals_folder(path: str) -> None:
    """It is removed only if it is empty, which the store's own folder is not."""
    with suppress(OSError):
        os.removedirs(_wal_of(path).parent)


def _create(path: str) -> None:
    """The store is made under another name, so that no half-made one is ever seen."""
    draft = f"{path}.{os.getpid()}.new"
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        store = Store(draft, _connect(draft, True, 1))
        with store.connection:
            _attach(store, True, 0)
            _migrate(store, 0)
            store.connection.checkpoint()
        if not os.path.exists(path) or not os.path.getsize(path):
            # A journal left by a store that was deleted must not be replayed into this one.
            _wal_of(path).unlink(missing_ok=True)
            _publish(draft, path)
    except OSError as error:
        raise StoreError(f"{path}: the store cannot be created: {error.strerror}") from None
    finally:
        _discard(draft)


def _upgrade(store: Store) -> None:
    """Closes the store. It is migrated in a copy, in the storage version that we now write."""
    path = os.path.realpath(store.path)
    draft = f"{path}.{os.getpid()}.new"
    try:
        store.connection.checkpoint()
        _migrate_a_copy(store, draft)
        shutil.copymode(path, draft)
        if os.name == "nt":
            store.connection.close()
        os.replace(draft, path)
    except OSError as error:
        raise StoreError(f"{store.path}: the store cannot be upgraded: {error.strerror}") from None
    finally:
        store.connection.close()
        _discard(draft)


def _migrate_a_copy(store: Store, draft: str) -> None:
    try:
        version = _version(store)
        store.run("store.limit_memory", most=literal(_WRITER_MEMORY))
        store.run("store.copy_to", path=literal(draft))
        copy = Store(draft, _connect(draft, False, None))
        with copy.connection:
            _attach(copy, True, 0)
            copy.path = store.path
            _migrate(copy, version)
            copy.run("store.checkpoint")
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError) as error:
        # The migrations suit every store that handaudit has written.
        raise _damaged(store.path, str(error).splitlines()[0]) from error


def _discard(draft: str) -> None:
    for leftover in (draft, _wal_of(draft)):
        with suppress(OSError):
            os.remove(leftover)


def scratch_store() -> Store:
    """An empty store in memory."""
    store = Store(":memory:", duckdb.connect())
    store.run("store.scratch")
    _migrate(store, 0)
    return store


@contextmanager
def memory_store() -> Iterator[Store]:
    """An empty store that is never saved. What outgrows memory goes to a temporary folder."""
    with TemporaryDirectory() as folder, _connect(f"{folder}/spill", False, None) as connection:
        store = Store(":memory:", connection)
        store.run("store.scratch")
        _migrate(store, 0)
        yield store


def _publish(draft: str, path: str) -> None:
    """A link fails if another process got there first, where a rename would replace its store."""
    try:
        os.link(draft, path)
    except OSError:
        if not os.path.exists(path) or not os.path.getsize(path):
            os.replace(draft, path)


def _migrate(store: Store, version: int) -> None:
    with store.transaction():
        if version == 0:
            store.run("store.create")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            store.connection.execute(script.read_text(encoding="utf-8"))
            store.run("store.record_version", version=number, program=VERSION)
        for column in _columns_of_new_rates(store):
            store.run("store.add_count", column=column)
        if 0 < version < _JOURNAL:
            from handaudit.queries.ingest.upgrade import start_the_journal

            start_the_journal(store)
