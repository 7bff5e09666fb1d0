"""`explain`: what a finding's code means."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from handaudit.cli.options.common import Format
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.terminal import paint, wrapped
from handaudit.cli.views.explanations import Explanation, explanations
from handaudit.queries.analysis.vocabulary import one_of


def explain(
    code: Annotated[str | None, Argument(help="A finding's code, such as wrong-call.")] = None,
    form: Format = "table",
) -> None:
    """Gives the rule, a worked example, the floor's remedy and the options that bear on it."""
    known = explanations()
    chosen = (
        list(known.values()) if code is None else [known[one_of(code, known, "a finding code")]]
    )
    if form == "json" and code is not None:
        terminal.say(serialize.to_json(chosen[0], indent=2))
    elif form != "table":
        serialize.write_rows(list(asdict(chosen[0])), map(asdict, chosen), form)
    elif code is not None:
        _show(chosen[0])
    else:
        for entry in chosen:
            terminal.say(wrapped(entry.title, " " * 30, f"{entry.code:21}{entry.severity:9}"))


def _show(entry: Explanation) -> None:
    terminal.say(f"{paint(entry.code, entry.severity)} ({entry.severity}): {entry.title}")
    terminal.say("", paint("The rule", "bold"), wrapped(entry.rule, "  "))
    if entry.example:
        faulty, message = entry.worked()
        terminal.say("", paint("An example", "bold"))
        for line, text in enumerate(entry.example.splitlines(), 1):
            terminal.say(paint(f"> {text}", entry.severity) if line == faulty else f"  {text}")
        terminal.say("", wrapped(message, "  "))
    terminal.say("", paint("The remedy", "bold"), wrapped(entry.cited_remedy, "  "))
    options = ", ".join(entry.options) or "None."
    terminal.say("", paint("Options that affect it", "bold"), wrapped(options, "  "))
