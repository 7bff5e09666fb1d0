"""The report as a page."""

from handaudit.cli.html import charts
from handaudit.cli.html.render import render
from handaudit.cli.views import ledger
from handaudit.cli.views import report as wording
from handaudit.engine.core.cards import RANKS
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.report import Report
from handaudit.queries.row import Row

_MOST_ROWS = 100


def report_page(report: Report, invalid_too: bool) -> str:
    return render(
        "report",
        report=report,
        title=wording.title(report),
        introduction=wording.introduction(report, invalid_too),
        wording=wording,
        books=ledger,
        charts=charts,
        labels=labels,
        grid=_grid,
        most_rows=_MOST_ROWS,
    )


def _grid(starting_hands: list[Row]) -> list[list[Row]]:
    """Pairs on the diagonal, suited hands above it. `shade` grows to 1 with the net."""
    dealt = {row["starting_hand"]: row for row in starting_hands}
    largest = max([abs(row["net"]) for row in starting_hands], default=0) or 1
    ranks = RANKS[::-1]
    grid = []
    for down, first in enumerate(ranks):
        names = [
            first * 2
            if down == across
            else f"{first}{second}s"
            if down < across
            else f"{second}{first}o"
            for across, second in enumerate(ranks)
        ]
        cells = [dealt.get(name, {"starting_hand": name, "hands": 0, "net": 0}) for name in names]
        grid.append([cell | {"shade": float(abs(cell["net"]) / largest) ** 0.5} for cell in cells])
    return grid
