"""A statistic for each starting hand, drawn 13 by 13."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Final

from handaudit.cli.output import terminal
from handaudit.cli.output.tables import figure
from handaudit.engine.core.cards import RANKS
from handaudit.engine.core.wording import counted
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.row import Row

_ACE_FIRST: Final = RANKS[::-1]
_LEAST_WIDTH: Final = 4


def hand_at(down: int, across: int) -> str:
    """Aces come first. Pairs are on the diagonal, and suited hands are above it."""
    if down == across:
        return _ACE_FIRST[down] * 2
    if down < across:
        return f"{_ACE_FIRST[down]}{_ACE_FIRST[across]}s"
    return f"{_ACE_FIRST[across]}{_ACE_FIRST[down]}o"


def grids(rows: list[Row], groups: Sequence[str], column: str, others: Sequence[Row]) -> list[str]:
    """One for each player, unit and group. The rows are grouped by starting hand as well."""
    titled: dict[str, list[Row]] = {}
    for name, row in zip(labels(rows, others), rows, strict=True):
        parts = [figure(row[group]) for group in groups if group != "starting_hand"]
        titled.setdefault(", ".join([name, *parts, f"in {row['unit']}"]), []).append(row)
    lines = []
    for title, members in titled.items():
        lines.append(terminal.paint(terminal.safe(f"{column} of {title}"), "bold"))
        known = {row["starting_hand"]: row for row in members if row["starting_hand"]}
        if any(row[column] is not None for row in known.values()):
            lines += _grid(known, column)
        lines += [terminal.wrapped(_sample(members, column)), ""]
    return [*lines, "Suited hands are above the diagonal. A dot is a hand with no figure."]


def _grid(by_hand: dict[str, Row], column: str) -> list[str]:
    places = range(len(RANKS))
    values = [
        [by_hand.get(hand_at(down, across), {}).get(column) for across in places] for down in places
    ]
    is_rate = any(f"{column}_could" in row for row in by_hand.values())
    largest = max(abs(value or 0) for line in values for value in line)
    decimals = 0 if is_rate or column == "hands" or largest >= 100 else 1 if largest >= 10 else 2
    texts = [[_text(value, decimals) for value in line] for line in values]
    width = max(_LEAST_WIDTH, 1 + max(len(text) for line in texts for text in line))
    lines = [terminal.paint(" " + "".join(rank.rjust(width) for rank in _ACE_FIRST), "bold")]
    for down in places:
        cells = [
            _painted(text.rjust(width), value, is_rate)
            for text, value in zip(texts[down], values[down], strict=True)
        ]
        lines.append(terminal.paint(_ACE_FIRST[down], "bold") + "".join(cells))
    return lines


def _text(value: float | Decimal | None, decimals: int) -> str:
    if value is None:
        return "."
    return f"{Decimal(value).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0:f}"


def _painted(text: str, value: float | Decimal | None, is_rate: bool) -> str:
    if not value:
        return terminal.paint(text, "faint")
    if is_rate:
        return terminal.paint(text, "good" if value >= 50 else "warning")
    return terminal.paint(text, "good" if value > 0 else "error")


def _sample(rows: list[Row], column: str) -> str:
    """An opponent's cards are mostly known from showdowns, so what is left out is said."""
    is_rate = f"{column}_could" in rows[0]
    size, noun = (f"{column}_could", "chance") if is_rate else ("hands", "hand")
    drawn = [row for row in rows if row["starting_hand"]]
    shown = sum(row[size] for row in drawn)
    unknown = sum(row[size] for row in rows) - shown
    text = f"{counted(shown, noun)}."
    if is_rate and shown:
        did = sum(row[f"{column}_did"] for row in drawn)
        text = f"{did:,} of {counted(shown, noun)}: {figure(100 * did / shown)}%."
    if unknown:
        text += f" Not drawn: {counted(unknown, noun)} with no known two-card hand."
    return text
