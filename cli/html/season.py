"""A season as a page, and as one image for a chat."""

from typing import Final

from markupsafe import Markup

from handaudit.cli.html import charts
from handaudit.cli.html.image import image
from handaudit.cli.html.render import render
from handaudit.cli.output.terminal import safe
from handaudit.cli.views import season as wording
from handaudit.queries.books.season import Season

_MOST_ROWS: Final = 200
_ROWS_IN_AN_IMAGE: Final = 20
_LONGEST_NAME: Final = 24
_LONGEST_FULL_SIZE_TITLE: Final = 56


def season_page(season: Season, questions: list[str]) -> str:
    return render(
        "season",
        season=season,
        questions=questions,
        wording=wording,
        colours=wording.colours(season),
        chart=_chart(season),
        most_rows=_MOST_ROWS,
    )


def season_image(season: Season) -> bytes:
    """The PNG has the page's graph over the leaderboard."""
    colours, title = wording.colours(season), safe(wording.title(season))
    regulars = list(colours)[:_ROWS_IN_AN_IMAGE]
    return image(
        "season",
        title=title,
        title_size=19 * min(1, _LONGEST_FULL_SIZE_TITLE / len(title)),
        unit=safe(season.unit),
        chart=_chart(season),
        rows=[row for row in season.leaderboard if row["player"] in regulars],
        players=len(season.leaderboard),
        colours=colours,
        shortened=_shortened,
        signed=wording.signed,
    )


def _chart(season: Season) -> Markup:
    colours = wording.colours(season)
    lines = [(colour, season.running_nets(name)) for name, colour in colours.items()]
    return charts.season_chart([night.day for night in season.nights], lines)


def _shortened(name: str) -> str:
    name = safe(name)
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
