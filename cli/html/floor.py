"""The floor's sheet as a page."""

from handaudit.cli.html.render import render
from handaudit.cli.views import floor as wording
from handaudit.queries.reports.floor import FloorSheet


def floor_page(sheet: FloorSheet, questions: list[str]) -> str:
    return render("floor", sheet=sheet, questions=questions, wording=wording)
