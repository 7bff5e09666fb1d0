"""The report's charts, drawn by pygal as SVG with no script."""

import re
from datetime import date
from decimal import Decimal
from typing import Final

import pygal
from markupsafe import Markup
from pygal.style import Style

from handaudit.queries.row import Row

PROFIT_LINES: Final = {
    "non_showdown_net": ("Non-showdown", "#d1584b"),
    "showdown_net": ("Showdown", "#4a86c5"),
    "ev_net": ("All-in EV", "#e0a020"),
    "net": ("Net", "#17553f"),
}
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
    chart = pygal.XY(style=_style(*colours), show_dots=False, x_title="Hands", height=460, **_LOOK)
    hands = points[-1]["hand"]
    chart.x_labels = sorted({hands * part // 4 for part in range(5)})
    for column, (label, _) in PROFIT_LINES.items():
        chart.add(label, [(0, 0), *((point["hand"], float(point[column])) for point in points)])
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
    chart = pygal.XY(style=style, show_dots=False, x_title="All-ins", height=320, **_LOOK)
    chart.x_labels = sorted({len(gaps) * part // 4 for part in range(5)})
    for line in ([1.96 * one for one in spreads], [-1.96 * one for one in spreads], gaps):
        points = list(enumerate([0, *line]))
        chart.add("", [*points[:: len(points) // 400 + 1], points[-1]])
    return _inline(chart)


def cards_chart(classes: list[tuple[str, int, float]]) -> Markup:
    chart = pygal.Bar(style=_style("#17553f", "#b9c1bb"), height=320, x_label_rotation=25, **_LOOK)
    chart.x_labels = [name for name, _, _ in classes]
    chart.add("Dealt", [dealt for _, dealt, _ in classes])
    chart.add("Expected", [expected for _, _, expected in classes])
    return _inline(chart)


def _day_numbers(days: list[date | None]) -> list[int]:
    """The first number is a start, and the rest are the nights. Those with no date come first."""
    first = min((day.toordinal() for day in days if day), default=2) - 1
    numbers = [day.toordinal() if day else first for day in days]
    return [numbers[0] - max(1, (numbers[-1] - numbers[0]) // len(numbers)), *numbers]


def _day_ticks(days: list[date | None]) -> dict[int, str]:
    known = [day.toordinal() for day in days if day]
    ticks = [known[0] + (known[-1] - known[0]) * part // 3 for part in range(4)] if known else []
    return {tick: date.fromordinal(tick).isoformat() for tick in ticks}


def season_chart(days: list[date | None], lines: list[tuple[str, list[Decimal]]]) -> Markup:
    style = _style(*(colour for colour, _ in reversed(lines)))
    chart = pygal.XY(style=style, show_dots=False, height=420, **_LOOK | {"margin_right": 44})
    chart.x_labels = [{"value": at, "label": text} for at, text in _day_ticks(days).items()]
    for _, nets in reversed(lines):
        chart.add("", list(zip(_day_numbers(days), [0, *map(float, nets)], strict=True)))
    return _inline(chart)


def _inline(chart: pygal.Graph) -> Markup:
    """No text of a user's goes into a chart. Its comments and scripts are of no use offline."""
    svg = re.sub(r"(?s)<!--.*?-->|<script.*?(?:</script>|/>)", "", chart.render(is_unicode=True))
    return Markup(re.sub(r' xmlns(?::\w+)?="[^"]*"', "", svg))
