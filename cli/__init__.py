"""The `handaudit` command."""

import gc

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Run a command, from `arguments` or else the process's own, and exit with its status."""
    own_process = arguments is None
    if own_process:
        # Neither what is imported nor what is left at the end is worth searching for cycles.
        gc.set_threshold(200_000)
    # Workers import this module again, and should not pay for the rest.
    from handaudit.cli.app import run

    try:
        run(arguments)
    finally:
        if own_process:
            gc.freeze()
