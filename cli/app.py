"""Running a command, and turning whatever goes wrong into one line and an exit status."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Annotated, Any, Final

import typer
from typer.core import TyperCommand, TyperGroup

from handaudit.cli.commands._catalogue import ENTRIES, JOBS
from handaudit.cli.output import terminal

COMMANDS: Final = {name: entry.summary for name, entry in ENTRIES.items()}
_SHARED_OPTIONS: Final = ("--db", "--rules", "--format", "--jobs")
_INTERRUPTED: Final = 130
_PIPE_CLOSED: Final = 141


class _ByJob(TyperGroup):
    """Typer groups commands only through rich, which is too slow to load for `--help`."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, ENTRIES))
        for job, entries in JOBS.items():
            with formatter.section(job):
                formatter.write_dl([(f"{name:{width}}", COMMANDS[name]) for name in entries])


class _Command(TyperCommand):
    allow_extra_args = True

    def invoke(self, ctx: Any) -> Any:
        if ctx.args:
            hint = ""
            if "db" in ctx.params and os.path.exists(ctx.args[0]):
                hint = " This command asks the store, so `handaudit ingest` that first."
            ctx.fail(terminal.safe(f"Got unexpected extra argument ({' '.join(ctx.args)}).{hint}"))
        return super().invoke(ctx)


def run(arguments: list[str] | None) -> None:
    terminal.prepare()
    arguments = _command_first(sys.argv[1:] if arguments is None else arguments)
    app = typer.Typer(
        help="Audit poker hand histories: check every action and payout, settle disputes, and "
        "report on sessions.",
        epilog="Start with `handaudit check FILE`. Each command has its own --help.",
        no_args_is_help=True,
        cls=_ByJob,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback()(_top_level)
    completing = "_HANDAUDIT_COMPLETE" in os.environ
    for name, (summary, example) in ENTRIES.items():
        # Only the command that was asked for is loaded, which keeps the start quick.
        if arguments[:1] == [name] or completing:
            command = getattr(import_module(f"handaudit.cli.commands.{name}"), name)
            details = "\n".join(line.strip() for line in (command.__doc__ or "").splitlines())
            text = f"{summary}\n\n{details}\n\n\b\nExample:\n  handaudit {name} {example}"
            app.command(name, help=text, cls=_Command)(_guarded(command))
        else:
            app.command(name, short_help=summary)(lambda: None)
    try:
        app(arguments, prog_name="handaudit")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _command_first(arguments: list[str]) -> list[str]:
    """`--db FILE stats` means `stats --db FILE`."""
    at = 0
    while at < len(arguments) and arguments[at].partition("=")[0] in _SHARED_OPTIONS:
        at += 1 if "=" in arguments[at] else 2
    rest = arguments[at:]
    rest = rest[1:] if rest[:1] == ["--"] else rest
    return [*rest[:1], *arguments[:at], *rest[1:]]


def _show_version(asked: bool) -> None:
    if asked:
        from handaudit.engine.version import VERSION

        print(f"handaudit {VERSION}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _guarded(command: Callable[..., int | None]) -> Callable[..., None]:
    @wraps(command)
    def guarded(**values: object) -> None:
        from handaudit.parsers.pipeline.process_tuning import tuned_for_bulk

        try:
            with _Interrupts(), tuned_for_bulk():
                status = command(**values)
            sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
            status = _PIPE_CLOSED
        except KeyboardInterrupt:
            terminal.notice("Interrupted.")
            status = _INTERRUPTED
        except Exception as error:
            if os.environ.get("HANDAUDIT_TRACEBACK"):
                raise
            terminal.error(_cause(error))
            status = 2
            try:
                sys.stdout.flush()
            except OSError:
                _discard_output()
        raise typer.Exit(status or 0)

    return guarded


class _Interrupts:
    """Libraries turn Ctrl-C into errors of their own. This turns them back."""

    def __enter__(self) -> None:
        self._pressed = False
        self._before = signal.getsignal(signal.SIGINT)
        self._ours = threading.current_thread() is threading.main_thread()
        if self._ours:
            signal.signal(signal.SIGINT, self._press)

    def _press(self, *_: object) -> None:
        self._pressed = True
        raise KeyboardInterrupt

    def __exit__(self, *_: object) -> None:
        if self._ours:
            signal.signal(signal.SIGINT, self._before)
        if self._pressed:
            raise KeyboardInterrupt


def _discard_output() -> None:
    """Python flushes once more as it exits, which would complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _cause(error: Exception) -> str:
    from handaudit.parsers.errors import FileError, WorkerLostError
    from handaudit.queries.errors import QueryError, StoreError

    if isinstance(error, terminal.UsageError | FileError | QueryError | StoreError):
        return str(error)
    if isinstance(error, WorkerLostError):
        return f"{error}. Nothing is lost: run the command again, perhaps with fewer --jobs."
    if isinstance(error, OSError):
        return f"{error.filename or 'the output'}: {error.strerror or error}"
    return (
        f"handaudit failed ({type(error).__name__}: {error}). That is a fault in handaudit; please "
        "report it, with the details that HANDAUDIT_TRACEBACK=1 shows."
    )
