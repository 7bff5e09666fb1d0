"""A player's leaks, and reads on an opponent."""

from collections.abc import Iterator
from typing import Final

from handaudit.cli.output.shell import shell_words
from handaudit.cli.output.tables import Numeral, Table, figure, table
from handaudit.cli.output.terminal import paint, safe, wrapped
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted
from handaudit.queries.analysis.reads import Reads
from handaudit.queries.row import Row

MOST_LINES: Final = 12
_MOST_HANDS: Final = 6


def rate_table(reads: Reads) -> Table:
    rows: list[list[object]] = [
        [
            row["rate"],
            row["own"],
            Numeral(f"{row['did']:,} of {row['could']:,}"),
            row["pool"],
            _direction(row) if row["differs"] else "",
        ]
        for row in reads.rates
    ]
    return ["rate", "player", "chances", "pool", "beyond chance"], rows


def _direction(row: Row) -> str:
    return "high" if row["z"] > 0 else "low"


def leaks(reads: Reads, options: list[str]) -> list[tuple[str, str]]:
    """Each as a sentence and a command. `options` are those that chose the report's hands."""
    return [
        (
            f"{row['rate']} is {_direction(row)}: {figure(row['own'])}%, where the pool has "
            f"{figure(row['pool'])}%. The {counted(row['hands'], 'hand')} with that chance made "
            f"{figure(row['own_bb100'])} bb/100 at all-in EV, and the pool's make "
            f"{figure(row['pool_bb100'])}: {round(row['cost_bb']):,} big blinds less.",
            shell_words(
                [
                    "handaudit",
                    "hands",
                    *options,
                    "--did" if row["z"] > 0 else "--could",
                    row["rate"],
                ]
            ),
        )
        for row in reads.leaks
    ]


def why_no_leak(reads: Reads) -> str:
    if not reads.differences:
        return "No difference is beyond chance."
    return "These hands do not show that any difference costs money."


def shown_down(line: Row) -> str:
    hands = [
        f"{one['cards']} ({one['made']})" if one["made"] else one["cards"]
        for one in line["hands"][:_MOST_HANDS]
    ]
    more = len(line["hands"]) - _MOST_HANDS
    if more > 0:
        hands.append(f"and {more:,} more")
    return ", ".join(hands)


def against_me(row: Row) -> str:
    fate = "won {} from you" if row["net"] >= 0 else "lost {} to you"
    return (
        f"In {counted(row['hands'], 'hand')} at your table, they have "
        f"{fate.format(format_decimal(abs(row['net'])))}, over {counted(row['pots'], 'pot')}."
    )


def reads_lines(reads: Reads, options: list[str]) -> Iterator[str]:
    if reads.rates:
        yield from ("", paint("Beside the pool, at the same stakes and table size", "bold"))
        yield from (*table(*rate_table(reads)), "")
        for sentence, command in leaks(reads, options):
            yield from (wrapped(sentence), safe(f"  {command}"))
        if not reads.leaks:
            yield why_no_leak(reads)
    if reads.lines:
        yield from ("", paint("Shown down, after each line of play", "bold"))
        for line in reads.lines[:MOST_LINES]:
            yield from (line["line"], wrapped(shown_down(line), "  "))
    if reads.against_me:
        yield from ("", wrapped(against_me(reads.against_me)))
