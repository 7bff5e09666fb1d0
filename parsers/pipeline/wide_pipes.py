"""Spawned workers, with pipes that take a task at one go where the system allows it."""

import sys
from contextlib import suppress
from multiprocessing.context import SpawnContext
from typing import Any, Final

_SIZE: Final = 1 << 20


class WidePipes(SpawnContext):
    """With the usual 64 kB, workers stand idle while the busy main process moves each piece."""

    def Pipe(self, duplex: bool = True) -> Any:
        ends = super().Pipe(duplex)
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, _SIZE)
        return ends
