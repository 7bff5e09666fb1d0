"""The `handaudit` command."""

import gc

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Run a command, from `arguments` or else the process's own, and exit with its status."""
    # Workers import this module again, and should not pay for the rest.
    from handaudit.cli.app import run

    try:
        run(arguments)
    finally:
        if arguments is None:
            # The process is about to end, and need not search its memory for cycles first.
            gc.freeze()
