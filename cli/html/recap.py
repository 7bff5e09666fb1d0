"""The recap as an image. It is laid out in the points of a phone, so that it needs no zooming."""

from typing import Final

from handaudit.cli.html.image import image
from handaudit.cli.output.tables import span
from handaudit.cli.output.terminal import safe
from handaudit.cli.views import recap as wording
from handaudit.queries.reports.recap import Recap
from handaudit.queries.row import Row

_ROOM: Final = 350
_CARD: Final = 31
_TITLE, _HEADING, _TEXT, _NOTE = 19, 15, 15, 12


def recap_image(recap: Recap) -> bytes:
    title = _folded(wording.heading(recap.club, recap.extent), _TITLE + 1, _ROOM)
    rows: list[Row] = []
    top = banner = 28 + 24 * len(title)
    for section in wording.sections(recap):
        heading = _folded(section.title, _HEADING + 1, _ROOM)
        rows.append({"top": top + 30, "heading": heading})
        top += 19 + 19 * len(heading)
        for line in section.lines:
            row = _row(line)
            rows.append({**row, "top": top + 19})
            top += 19 * len(row["text"]) + 15 * len(row["under"]) + (9 if line.cards else 4)
    return image(
        "recap",
        title=title,
        banner=banner,
        rows=rows,
        height=top + 20,
        card=_CARD,
        face=wording.face,
    )


def _row(line: wording.Line) -> Row:
    """A note goes beside the words if there is room, and else under them."""
    room = _ROOM - _width(line.figure, _TEXT + 1) - _CARD * len(line.cards) - 8
    fits = _width(line.text, _TEXT) + _width(line.note, _NOTE) + 8 <= room and not line.cards
    return {
        "line": line,
        "text": _folded(line.text, _TEXT, room),
        "beside": line.note if fits else "",
        "under": [] if fits else _folded(line.note, _NOTE, _ROOM),
    }


def _folded(text: str, size: int, room: float) -> list[str]:
    """Nothing is cut short, as two long names may differ only at their ends."""
    lines, line = [], ""
    for letter in safe(text):
        if line and _width(line + letter, size) > room:
            before, space, after = line.rpartition(" ")
            lines.append(before if space else line)
            line = after if space else ""
        line += letter
    return [*lines, line] if line else lines


def _width(text: str, size: int) -> float:
    """This is an estimate, on the wide side."""
    return size * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if span(letter) > 1:
        return 1.2
    if letter in "mwMW@%":
        return 0.87
    if letter in " .,:;'!|fijlrtI()":
        return 0.35
    return 0.57 if letter.isascii() and not letter.isupper() else 0.68
