"""A season in the terminal, and the wording that its page and its image share."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Final

from handaudit.cli.output.tables import Numeral, Table, table
from handaudit.cli.output.terminal import paint, safe, width, wrapped
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.books.season import Season

COLOURS: Final = (
    *("#17553f", "#d1584b", "#4a86c5", "#e0a020", "#7b4ea3", "#2aa6a0", "#c2569b", "#8a6d3b"),
    *("#7fae3a", "#26356b", "#f07f3c", "#5b6770"),
)
"""For the lines of the players with the most nights. The others' are grey."""
GREY: Final = "#c9cec9"
MOST_LINES: Final = 60
_MOST_ROWS: Final = 30
_LATEST_NIGHTS: Final = 10


def title(season: Season) -> str:
    days = [night.day for night in season.nights if night.day]
    name = f"{season.club}: the season" if season.club else "The season"
    return name + (f", {days[0]} to {days[-1]}" if days else "")


def introduction(season: Season) -> str:
    size = (
        f"{counted(len(season.nights), 'night')} and {counted(len(season.leaderboard), 'player')}"
    )
    text = f"{size}, in {season.unit}."
    if season.other_units:
        text += f" Games in {listed(season.other_units)} are left out: see --currency."
    if season.in_doubt:
        doubts = counted(season.in_doubt, "hand")
        text += f" The money is as paid, and is wrong or unknown in {doubts}: "
        text += "see `handaudit ledger`."
    return text


def colours(season: Season) -> dict[str, str]:
    """For each line of the graph."""
    regulars = sorted(season.leaderboard, key=lambda row: (-row["nights"], -abs(row["net"])))
    return dict(
        zip(
            [row["player"] for row in regulars],
            [*COLOURS, *[GREY] * (MOST_LINES - len(COLOURS))],
            strict=False,
        )
    )


def signed(amount: Decimal) -> Numeral:
    sign = "+" if amount > 0 else ""
    return Numeral(sign + format_decimal(amount))


def leaderboard(season: Season) -> Table:
    keys = ("nights", "winning_nights", "hands", "best", "worst", "net")
    rows = [
        [f"{row['place']}. {row['player']}", *(row[key] for key in keys)]
        for row in season.leaderboard
    ]
    return ["player", "nights", "won", "hands", "best", "worst", "net"], rows


def records(season: Season) -> Table:
    rows: list[list[object]] = [
        [
            row["record"],
            row["player"] or "",
            Numeral(format_decimal(Decimal(row["figure"]))),
            row["day"] or "",
        ]
        for row in season.records
    ]
    return ["record", "player", "", ""], rows


def season_lines(season: Season) -> Iterator[str]:
    yield from (paint(safe(title(season)), "bold"), wrapped(introduction(season)), "")
    headings, rows = leaderboard(season)
    yield from table(headings, rows[:_MOST_ROWS], fit=width())
    if rows[_MOST_ROWS:]:
        yield f"and {len(rows) - _MOST_ROWS:,} more: --min-hands leaves the visitors out"
    if season.records:
        yield from ("", *table(*records(season)))
    nights = season.nights[-_LATEST_NIGHTS:]
    yield from (
        "",
        paint("Night by night" if nights == season.nights else "The latest nights", "bold"),
    )
    for night in nights:
        results = [f"{name}\xa0{signed(net)}" for name, net in night.nets.items()]
        results = [*results[:_LATEST_NIGHTS], "...", results[-1]] if results[20:] else results
        line = wrapped(", ".join(results), " " * 12, f"{night.day or 'no date'!s:12}")
        yield line.replace("\xa0", " ")
