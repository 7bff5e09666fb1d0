"""The report as a page."""

from contextlib import suppress

from handaudit.cli.html import charts
from handaudit.cli.html.render import render
from handaudit.cli.html.replay import face_down
from handaudit.cli.views import integrity, ledger, reads, replay_wording
from handaudit.cli.views import report as wording
from handaudit.engine.core.cards import RANKS
from handaudit.engine.narrative.play import moments_of
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.report import Report
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.integrity.inquiry import Inquiry
from handaudit.queries.row import Row
from handaudit.queries.store.stored_hands import StoredHands

_MOST_ROWS = 100


def report_page(
    report: Report, invalid_too: bool, scope: Scope, options: list[str], inquiry: Inquiry | None
) -> str:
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
        reads=reads,
        inquiry=inquiry,
        integrity=integrity,
        pictures=inquiry and inquiry.pictures(report.unit),
        options=wording.in_unit(report, options),
        plays=_plays(scope, [pot["id"] for pot in report.biggest_pots]),
    )


def _plays(scope: Scope, ids: list[int]) -> dict[int, list[tuple[str, str]]]:
    """Each hand's steps, with their streets."""
    texts, plays = StoredHands(scope.store), {}
    for hand in texts.fetch(ids):
        with suppress(AlteredTextError):
            audit = texts.audit(hand, texts.chosen_rules(hand), trace=True)
            steps = moments_of(audit)[1:] if audit else []
            plays[hand.hand_id] = [
                (replay_wording.street_title(s.street), face_down(s)) for s in steps
            ]
    return plays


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
