"""Line graphs in the terminal."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isclose
from typing import Final

from handaudit.cli.output.terminal import in_colour, paint, safe, width

_HEIGHT: Final = 14
_DOT: Final = "·"


def graph(
    heading: str,
    steps: Sequence[int],
    line: Sequence[float],
    dotted: tuple[str, Sequence[float]] | None = None,
    label: Callable[[int], str] = "{:,}".format,
) -> list[str]:
    """`dotted` is a second line with its name, and `label` words a step for the axis."""
    import plotext

    figure = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)
    figure.plot_size(min(width(), 100), _HEIGHT)
    figure.theme("simple")
    values, key = list(line), []
    if dotted is not None and not all(map(partial(isclose, abs_tol=0.005), line, dotted[1])):
        figure.draw(figure.signal(list(steps), list(dotted[1]), marker=_DOT).lines())
        values += dotted[1]
        key = [paint(f"Dotted: {dotted[0]}.", "faint")]
    figure.draw(figure.signal(list(steps), list(line)).lines())
    ticks = sorted({steps[0] + (steps[-1] - steps[0]) * part // 4 for part in range(5)})
    figure.ruler("x").ticks(ticks, [label(tick) for tick in ticks])
    low, high = min(0, *values), max(0, *values)
    levels = sorted({low + (high - low) * part / 4 for part in range(5)})
    places = 2 if high - low < 20 else 0
    figure.ruler("y").lim(low, high if high > low else 1)
    figure.ruler("y").ticks(levels, [f"{level:z,.{places}f}" for level in levels])
    drawn: str = figure.build().string(colorless=not in_colour())
    return [paint(safe(heading), "bold"), *(row.rstrip() for row in drawn.splitlines()), *key]
