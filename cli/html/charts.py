"""The report's charts, drawn by pygal as SVG with no script."""

import re
from datetime import date
from decimal import Decimal
from typing import Any, Final, TypeVar

import pygal
from markupsafe import Markup
from pygal.serie import Serie
from pygal.style import Style

from handaudit.queries.row import Row

Point = TypeVar("Point")

_MOST_POINTS: Final = 200
PROFIT_LINES: Final = {
    "non_showdown_net": ("Non-showdown", "#d1584b"),
    "showdown_net": ("Showdown", "#4a86c5"),
    "ev_net": ("All-in EV", "#e0a020"),
    "net": ("Net", "#17553f"),
}
COURSE_COLOURS: Final = ("#e0a020", "#17553f")
_LOOK: Final = {
    "width": 560,
    "js": [],
    "show_legend": False,
    "disable_xml_declaration": True,
    "margin": 12,
    "css": ["file://style.css", "file://graph.css"],
    "truncate_label": -1,
    "value_formatter": lambda value: f"{value:,.2f}".rstrip("0").rstrip("."),
}


class XY(pygal.XY):  # type: ignore[misc]
    """A chart of lines. It keeps the name of pygal's, as the style sheet goes by that."""

    def prepare_values(self, raw: list[tuple[Any, Any]], offset: int = 0) -> list[Serie]:
        """The points are plain numbers already, and pygal spends half its time converting them."""
        lines = super().prepare_values([([], options) for _, options in raw], offset) or []
        for line, (points, _) in zip(lines, raw, strict=True):
            line.values = points
        return lines


def _style(*colours: str) -> Style:
    return Style(
        colors=colours,
        background="transparent",
        plot_background="transparent",
        foreground="#59635f",
        foreground_strong="#59635f",
        foreground_subtle="#b9c1bb",
        guide_stroke_color="#dde1dc",
        major_guide_stroke_color="#dde1dc",
        guide_stroke_dasharray="none",
        major_guide_stroke_dasharray="none",
        font_family="system-ui, sans-serif",
        label_font_size=14,
        major_label_font_size=14,
        title_font_size=14,
        opacity=1,
        stroke_opacity=1,
        stroke_width=2,
    )


def profit_chart(points: list[Row]) -> Markup:
    colours = [colour for _, colour in PROFIT_LINES.values()]
    chart = XY(style=_style(*colours), show_dots=False, x_title="Hands", height=460, **_LOOK)
    hands = points[-1]["hand"]
    chart.x_labels = sorted({hands * part // 4 for part in range(5)})
    for column, (label, _) in PROFIT_LINES.items():
        chart.add(label, [(0, 0), *((point["hand"], float(point[column])) for point in points)])
    return _inline(chart)


def course_chart(points: list[Row], step: str, column: str) -> Markup:
    """A figure so far, by the day of each `step`, over what it would be at worst."""
    look = _LOOK | {"margin_right": 42}
    chart = XY(style=_style(*COURSE_COLOURS), show_dots=False, height=340, **look)
    marked = sorted({(len(points) - 1) * part // 2 for part in range(3)})
    chart.x_labels = [{"value": points[at][step], "label": str(points[at]["day"])} for at in marked]
    drawn = _thinned(points)
    for line in (f"{column}_at_worst", column):
        chart.add("", [(point[step], float(point[line])) for point in drawn])
    chart.config.include_x_axis = True
    return _inline(chart)


def position_chart(rows: list[Row]) -> Markup:
    chart = pygal.Bar(style=_style("#17553f"), x_title="Position", height=340, **_LOOK)
    chart.x_labels = [row["position"] for row in rows]
    bars = [
        {"value": float(r["net"]), "color": "#17553f" if r["net"] >= 0 else "#d1584b"} for r in rows
    ]
    chart.add("Net", bars)
    return _inline(chart)


def luck_chart(gaps: list[float], spreads: list[float]) -> Markup:
    """The running gap from a player's equity, inside the band that holds 19 fair runs in 20."""
    style = _style("#b9c1bb", "#b9c1bb", "#17553f")
    chart = XY(style=style, show_dots=False, x_title="All-ins", height=320, **_LOOK)
    chart.x_labels = sorted({len(gaps) * part // 4 for part in range(5)})
    for line in ([1.96 * one for one in spreads], [-1.96 * one for one in spreads], gaps):
        chart.add("", _thinned(list(enumerate([0, *line]))))
    return _inline(chart)


def cards_chart(classes: list[tuple[str, int, float]]) -> Markup:
    chart = pygal.Bar(style=_style("#17553f", "#b9c1bb"), height=320, x_label_rotation=25, **_LOOK)
    chart.x_labels = [name for name, _, _ in classes]
    chart.add("Dealt", [dealt for _, dealt, _ in classes])
    chart.add("Expected", [expected for _, _, expected in classes])
    return _inline(chart)


def season_chart(
    days: list[date | None], lines: list[tuple[str, list[tuple[int, Decimal]]]]
) -> Markup:
    """The nights are evenly spaced, so that a summer off does not squeeze the rest."""
    style = _style(*(colour for colour, _ in reversed(lines)))
    look = _LOOK | {"width": 440, "margin": 6, "margin_right": 42}
    chart = XY(style=style, show_dots=False, height=330, max_scale=8, **look)
    nights = sorted({1 + (len(days) - 1) * part // 2 for part in range(3)})
    chart.x_labels = [{"value": at, "label": str(days[at - 1] or "no date")} for at in nights]
    for _, course in reversed(lines):
        chart.add("", [(night, float(net)) for night, net in course])
    return _inline(chart)


def _thinned(points: list[Point]) -> list[Point]:
    """Each point takes time to draw, and a chart is too narrow to show more than these."""
    return [*points[:: len(points) // _MOST_POINTS + 1], points[-1]]


def _inline(chart: pygal.Graph) -> Markup:
    """No text of a user's goes into a chart. Its comments and scripts are of no use offline."""
    svg = re.sub(r"(?s)<!--.*?-->|<script.*?(?:</script>|/>)", "", chart.render(is_unicode=True))
    return Markup(re.sub(r' xmlns(?::\w+)?="[^"]*"', "", svg))
