"""One game that was downloaded in parts is joined again, row by row.

The site keeps only the latest rows of a long game, and a download in mid-game stops in mid-hand.
"""

import csv
import io
import re
from itertools import pairwise
from typing import Final

from handaudit.parsers.common.format import Chunk
from handaudit.parsers.formats.pokernow.json_hands import is_json
from handaudit.parsers.formats.pokernow.lines import OWN_CARDS, PLAYER
from handaudit.parsers.formats.pokernow.rows import Row, read_rows, split_log

# These are in the units of `order`, which are hundredths of a millisecond.
_LONGEST_BREAK: Final = 24 * 3600 * 100_000
_SHORTEST_BREAK: Final = 60 * 100_000


class _Part:
    def __init__(self, chunk: Chunk) -> None:
        text = split_log(chunk.text)[1]
        self.chunk, self.rows = chunk, read_rows(chunk.source, text, text.split("\n"))
        del self.rows[len(self.rows) - len(later_games(self.rows)) :]
        all_timed = all(row.order and row.at for row in self.rows)
        orders_differ = len({row.order for row in self.rows}) > 0.9 * len(self.rows)
        self.exact = all_timed and orders_differ


def join_logs(chunks: list[Chunk], end_to_end: bool) -> list[tuple[list[Chunk], str]]:
    """The groups that are one log, each with its text. Parts that only abut need `end_to_end`."""
    logs = [chunk for chunk in chunks if not is_json(chunk.text)]
    parts = [part for part in map(_Part, logs) if part.exact]
    parts.sort(key=lambda part: (part.rows[0].order, -len(part.rows), part.chunk.text))
    groups: list[tuple[list[_Part], list[Row]]] = []
    for part in parts:
        for members, rows in groups:
            if _overlaps(rows, part.rows) or (end_to_end and _runs_on(rows, part.rows)):
                members.append(part)
                rows += [row for row in part.rows if (row.order or 0) > (rows[-1].order or 0)]
                break
        else:
            groups.append(([part], list(part.rows)))
    return [
        ([part.chunk for part in members], _whole_text(members, rows))
        for members, rows in groups
        if len(members) > 1
    ]


def _whole_text(parts: list[_Part], rows: list[Row]) -> str:
    """A file that has every row speaks for the rest."""
    whole = [part.chunk.text for part in parts if _shared(part.rows) == _shared(rows)]
    return whole[0] if whole else _text(rows)


def _shared(rows: list[Row], first: int = 0, last: int = 10**30) -> list[tuple[int | None, str]]:
    """What every player's download of this stretch has."""
    within = [row for row in rows if first <= (row.order or 0) <= last]
    return [(row.order, row.entry) for row in within if not OWN_CARDS.match(row.entry)]


def _overlaps(earlier: list[Row], later: list[Row]) -> bool:
    span = later[0].order or 0, min(earlier[-1].order or 0, later[-1].order or 0)
    both = _shared(earlier, *span)
    return bool(both) and both == _shared(later, *span)


def _runs_on(earlier: list[Row], later: list[Row]) -> bool:
    last = next((row.mark for row in reversed(earlier) if row.mark), None)
    first = next((row.mark for row in later if row.mark), None)
    if last is None or first is None or not _players(earlier[-200:]) & _players(later[:200]):
        return False
    due = ("starting", int(last[2]) + 1) if last[1] == "ending" else ("ending", int(last[2]))
    pause = (later[0].order or 0) - (earlier[-1].order or 0)
    return 0 < pause < _LONGEST_BREAK and (first[1], int(first[2])) == due


def _players(rows: list[Row]) -> set[str]:
    return {key for row in rows for _, key in re.findall(PLAYER, row.entry[:2000])}


def _text(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["entry", "at", "order"])
    writer.writerows([row.entry, row.at, row.order] for row in reversed(rows))
    return text.getvalue()


def later_games(rows: list[Row]) -> list[Row]:
    """Where games were pasted into one file, the rows after the first game's."""
    marks = [(at, row.mark) for at, row in enumerate(rows) if row.mark]
    starts = [(at, int(mark[2])) for at, mark in marks if mark[1] == "starting"]
    for (before, last), (at, number) in pairwise(starts):
        if number == 1 <= last:
            pauses = {
                i: (rows[i].order or 0) - (rows[i - 1].order or 0) for i in range(at, before, -1)
            }
            cut = max(pauses, key=pauses.__getitem__)
            lines = sorted(row.line for row in rows[cut:])
            if pauses[cut] > _SHORTEST_BREAK and not any(
                lines[0] < row.line < lines[-1] for row in rows[:cut]
            ):
                return rows[cut:]
    return []
