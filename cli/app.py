"""Running a command, and turning whatever goes wrong into one line and an exit status."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated, Any, Final

import typer
from typer.core import TyperCommand, TyperGroup

from handaudit.cli.commands._catalogue import COMMANDS, GUESSES, JOBS
from handaudit.cli.options.slips import guessed_option, repeated_option
from handaudit.cli.output import terminal

_SHARED_OPTIONS: Final = ("--db", "--rules", "--format", "--jobs")
_MOST_IN_ONE_LIST: Final = 12
_INTERRUPTED: Final = 130
_PIPE_CLOSED: Final = 141


class _ByJob(TyperGroup):
    """Typer groups commands only through rich, which is too slow to load for `--help`."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for job, commands in JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(width), summary) for name, (summary, _) in commands.items()]
                )

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        meant = GUESSES.get(args[0].lower())
        if meant is not None and not ctx.resilient_parsing:
            ctx.fail(f"There is no command `{args[0]}`. Try `handaudit {meant}`.")
        return super().resolve_command(ctx, args)


class _Command(TyperCommand):
    allow_extra_args = True

    def format_options(self, ctx: Any, formatter: Any) -> None:
        from handaudit.cli.options.groups import write_option_groups

        if self.callback is not None and len(self.params) > _MOST_IN_ONE_LIST:
            write_option_groups(self.callback, ctx, formatter)
        else:
            super().format_options(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            known = [name for parameter in self.params for name in parameter.opts]
            if slip := guessed_option(args, known):
                ctx.fail(slip)
            _, _, given = self.make_parser(ctx).parse_args(list(args))
            if slip := repeated_option(given, _SHARED_OPTIONS):
                ctx.fail(slip)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> None:
        from handaudit.parsers.pipeline.process_tuning import tuned_for_bulk

        if ctx.args:
            hint = ""
            if "db" in ctx.params and os.path.exists(ctx.args[0]):
                hint = " This command asks the store, so `handaudit ingest` that first."
            elif ctx.params.get("last") and "limit" in ctx.params and ctx.args[0].isdecimal():
                hint = f" --last is the latest session. For a number, give --limit {ctx.args[0]}."
            elif "hand" in ctx.params and ctx.args[0].isdecimal():
                hint = f" A hand of a file is chosen with --hand {ctx.args[0]}."
            elif "player" in ctx.params:
                hint = " A player is chosen with --player NAME."
            ctx.fail(terminal.safe(f"Got unexpected extra argument ({' '.join(ctx.args)}).{hint}"))
        try:
            with _interrupts_kept(), tuned_for_bulk():
                status = super().invoke(ctx)
            terminal.flush()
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
                terminal.flush()
            except OSError:
                _discard_output()
        raise typer.Exit(status or 0)


def run(arguments: list[str] | None) -> None:
    terminal.prepare()
    arguments = _command_first(sys.argv[1:] if arguments is None else arguments)
    app = typer.Typer(
        help="Audit poker hand histories: check every action and payout, settle disputes, and "
        "report on sessions.",
        epilog="Start with `handaudit report FILE`. Each command has its own --help.",
        no_args_is_help=True,
        cls=_ByJob,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback()(_top_level)
    completing = "_HANDAUDIT_COMPLETE" in os.environ
    is_known = bool(arguments) and arguments[0] in COMMANDS
    for name, (summary, example) in COMMANDS.items():
        # Only the command that was asked for is loaded, which keeps the start quick. The others
        # are named only for the help, and to guess what a wrong name meant.
        if arguments[:1] == [name] or completing:
            command = getattr(import_module(f"handaudit.cli.commands.{name}"), name)
            details = "\n".join(line.strip() for line in (command.__doc__ or "").splitlines())
            text = f"{summary}\n\n{details}\n\n\b\nExample:\n  handaudit {name} {example}"
            app.command(name, help=text, cls=_Command)(command)
        elif not is_known:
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


@contextmanager
def _interrupts_kept() -> Iterator[None]:
    """Libraries turn Ctrl-C into errors of their own. This turns them back."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = False

    def press(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, press)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if pressed:
            raise KeyboardInterrupt


def _discard_output() -> None:
    """Python flushes once more as it exits, which would complain."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
