"""Settings that make a process, and the workers that it starts, quicker at bulk work."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_ENVIRONMENT: Final = {
    # The work is shared out by process, so more threads only get in each other's way.
    "POLARS_MAX_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# Audits make many objects and few cycles, so the collector would mostly cost time.
_OBJECTS_BETWEEN_COLLECTIONS: Final = 200_000


def tune_for_bulk() -> list[str]:
    """Gives the names that it added to the environment."""
    added = {name: value for name, value in _ENVIRONMENT.items() if name not in os.environ}
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.update(added)
    return list(added)


@contextmanager
def tuned_for_bulk() -> Iterator[None]:
    thresholds, added = gc.get_threshold(), tune_for_bulk()
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        for name in added:
            del os.environ[name]
