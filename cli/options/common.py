"""The options that several commands share."""

import re
from fractions import Fraction
from typing import Annotated, Final, Literal

from typer import Argument, Option

from handaudit.cli.output.shell import shell_word
from handaudit.cli.output.terminal import UsageError
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.rate import Rate
from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.locales import currency_in
from handaudit.parsers.config.rules_file import load_rules
from handaudit.parsers.errors import UnreadLineError

DEFAULT_STORE: Final = "handaudit.duckdb"

Paths = Annotated[
    list[str],
    Argument(
        metavar="PATH...", help="Files, folders, zip or gzip archives, or - for standard input."
    ),
]
Db = Annotated[str, Option("--db", envvar="HANDAUDIT_DB", metavar="FILE", help="The store.")]
Rules = Annotated[
    str | None,
    Option("--rules", metavar="PRESET|FILE", help="House rules, in place of each log's own."),
]
Format = Annotated[
    Literal["table", "json", "jsonl", "csv"], Option("--format", help="The form of the output.")
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs", "-j", min=1, metavar="N", help="Worker processes; by default one a core, to 8."
    ),
]
Limit = Annotated[
    int | None,
    Option("--limit", min=0, metavar="N", help="The most rows; 0 for all. A table shows 50."),
]
Severity = Annotated[
    Literal["error", "warning", "note"] | None,
    Option("--severity", help="Show only the findings of this severity."),
]
IncludeInvalid = Annotated[
    bool, Option("--include-invalid", help="Count invalid hands as well as valid ones.")
]
MinHands = Annotated[
    int, Option("--min-hands", min=0, metavar="N", help="Only players with this many hands.")
]
Html = Annotated[
    str | None, Option("--html", metavar="FILE", help="Also write one self-contained page.")
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="In place of standard output.")
]
Zone = Annotated[
    str | None,
    Option(
        "--tz", metavar="ZONE", help="Your time zone, such as Europe/Paris, for logs kept in UTC."
    ),
]
ChipRate = Annotated[
    str | None,
    Option("--rate", metavar="X", help="What chips are worth: 0.05 each, or such as 1000=20EUR."),
]
Watching = Annotated[
    bool, Option("--watch", help="Follow the files as they grow, and report each hand once.")
]
_TABLE_ROWS: Final = 50


def db_option(db: str) -> str:
    """What a command that is suggested needs, to reach the same store."""
    return "" if db == DEFAULT_STORE else f" --db {shell_word(db)}"


def chosen_rules(name: str | None) -> HouseRules | None:
    return None if name is None else load_rules(name)


def chosen_zone(name: str | None) -> str:
    """The machine's, unless another is named."""
    from handaudit.parsers.common.zones import machine_zone, zone_key

    try:
        return machine_zone() if name is None else zone_key(name)
    except (UnreadLineError, LookupError, ValueError) as error:
        raise UsageError(f"--tz: {error}") from None


def chosen_rate(text: str | None) -> Rate | None:
    if text is None:
        return None
    figure = r"(\d{1,12}(?:[.,]\d{1,9})?|\.\d{1,9})"
    match = re.fullmatch(
        rf"(?:(\d{{1,12}}) ?= ?)?[^\w.,=-]? ?{figure} ?(?:\W|[A-Z]{{3}})?", text.strip()
    )
    money = Fraction(match[2].replace(",", ".")) if match else 0
    if match is None or not money or not int(match[1] or 1):
        raise UsageError(f"--rate: {quoted(text)} is no rate. Write it like 0.05 or 1000=20EUR.")
    return Rate(Fraction(money) / int(match[1] or 1), currency_in(text) or "money")


def row_limit(limit: int | None, form: str) -> int | None:
    """People get a screenful unless they ask; programs get everything."""
    return (_TABLE_ROWS if form == "table" else None) if limit is None else limit or None
