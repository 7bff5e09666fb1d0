"""A bankroll as a page."""

from handaudit.cli.html import charts
from handaudit.cli.html.render import render
from handaudit.cli.views import bankroll as wording
from handaudit.cli.views.tournaments import AT_WORST
from handaudit.queries.books.bankroll import Bankroll


def bankroll_page(bankroll: Bankroll, questions: list[str]) -> str:
    return render(
        "bankroll",
        bankroll=bankroll,
        questions=questions,
        wording=wording,
        charts=charts,
        at_worst=AT_WORST,
    )
