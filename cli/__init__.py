"""The `handaudit` command."""

__all__ = ["main"]


def main(arguments: list[str] | None = None) -> None:
    """Run a command, from `arguments` or else the process's own, and exit with its status."""
    # Workers import this module again, and should not pay for the rest.
    from handaudit.cli.app import run

    run(arguments)
