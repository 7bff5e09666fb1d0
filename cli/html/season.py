"""A season as a page, and as one image for a chat."""

import io
import warnings
from typing import Final

from handaudit.cli.html import charts
from handaudit.cli.html.render import render
from handaudit.cli.output.terminal import safe
from handaudit.cli.views import season as wording
from handaudit.queries.books.season import Season

_MOST_ROWS: Final = 200
_ROWS_IN_AN_IMAGE: Final = 20
_LONGEST_NAME: Final = 24


def season_page(season: Season, questions: list[str]) -> str:
    colours = wording.colours(season)
    lines = [(colour, season.running_nets(name)) for name, colour in colours.items()]
    chart = charts.season_chart([night.day for night in season.nights], lines)
    return render(
        "season",
        season=season,
        questions=questions,
        wording=wording,
        colours=colours,
        chart=chart,
        most_rows=_MOST_ROWS,
    )


def season_image(season: Season) -> bytes:
    """A PNG of the graph over the leaderboard."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    colours = wording.colours(season)
    shown = set(list(colours)[:_ROWS_IN_AN_IMAGE])
    board = [row for row in season.leaderboard if row["player"] in shown]
    with rc_context({"text.parse_math": False, "font.size": 12}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((7.2, 5.2 + 0.3 * len(board)), 150, layout="constrained")
        figure.suptitle(safe(wording.title(season)), fontweight="bold", fontsize=16)
        graph, table = figure.subplots(2, height_ratios=[4, 0.3 * (len(board) + 1)])
        days = charts.day_numbers([night.day for night in season.nights])
        for name, colour in reversed(colours.items()):
            nets = [0, *map(float, season.running_nets(name))]
            graph.plot(days, nets, color=colour, linewidth=1 if colour == wording.GREY else 2)
        ticks = charts.day_ticks([night.day for night in season.nights])
        graph.set_xticks(list(ticks), list(ticks.values()))
        graph.set_ylabel(f"Net, in {safe(season.unit)}")
        graph.grid(axis="y", color="#dde1dc")
        graph.spines[["top", "right"]].set_visible(False)
        table.set(xlim=(0, 1), ylim=(len(board) + 0.5, -0.5))
        table.axis("off")
        if len(board) < len(season.leaderboard):
            regulars = f"The {len(board)} regulars, of {len(season.leaderboard):,} players"
            table.text(0.05, 0, regulars, va="center", color="#59635f")
        for across, heading in ((0.68, "Nights"), (0.8, "Won"), (1, "Net")):
            table.text(across, 0, heading, ha="right", va="center", color="#59635f")
        for down, row in enumerate(board, 1):
            name = safe(row["player"])
            name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
            table.plot([0, 0.03], [down, down], color=colours[row["player"]], linewidth=4)
            table.text(0.05, down, f"{row['place']}. {name}", va="center")
            table.text(0.68, down, str(row["nights"]), ha="right", va="center")
            table.text(0.8, down, str(row["winning_nights"]), ha="right", va="center")
            tone = "#1b6e45" if row["net"] >= 0 else "#b3261e"
            net = wording.signed(row["net"])
            table.text(1, down, net, ha="right", va="center", color=tone, fontweight="bold")
        image = io.BytesIO()
        figure.savefig(image, format="png", metadata={"Software": "handaudit"})
    return image.getvalue()
