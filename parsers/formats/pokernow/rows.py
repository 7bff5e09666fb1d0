"""The log's rows, oldest first, even after a spreadsheet has had its way with them."""

import csv
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.parsers import limits
from handaudit.parsers.errors import FileError
from handaudit.parsers.input.decoding import plain_spaces

HEADER: Final = re.compile(
    r'^(?:[^\n]{0,40}?[,;\t|])?[" ]{0,2}entry[" ]{0,2}(?:[,;\t|]|$)', re.IGNORECASE | re.MULTILINE
)
MARK: Final = re.compile(r"-- (starting|ending) hand #(\d{1,9})")
_COLUMNS: Final = ("entry", "at", "order")
_ROW: Final = re.compile(r' @ |ing hand #|[,;\t|]"?\d[\d.,E+]{6,25}[" ,;]*$')
_ORDER: Final = re.compile(r"\d{1,20}(?:\.\d{1,20})?(?:[eE]\+?\d\d?)?")
# The five bytes that Windows-1252 leaves out stand for themselves, as they do in Windows.
_WINDOWS_1252: Final = [bytes([b]).decode("cp1252", "ignore") or chr(b) for b in range(256)]
_BYTES: Final = {letter: byte for byte, letter in enumerate(_WINDOWS_1252)} | {
    chr(b): b for b in range(256)
}
_MAC_SUITS: Final = {suit.encode().decode("mac_roman"): suit for suit in "♣♦♥♠"}
_LEAD_BYTE: Final = re.compile("[Â-ô]")
_GARBLED: Final = re.compile(r"[Â-ô][^\x00-\x7f]{1,3}?(?![^\x00-\x7fÂ-ô])")
_ORDERS_PER_MILLISECOND: Final = 100


@mypyc_attr(acyclic=True)
class Row:
    """One entry of PokerNow's log, with its time and its lines in the file."""

    def __init__(self, line: int, last_line: int, entry: str, at: str, order: int | None) -> None:
        self.line = line
        self.last_line = last_line
        self.entry = entry
        self.at = at
        self.order = order
        self.mark = MARK.match(entry) if entry.startswith("-- ") else None
        """This is set if the row starts or ends a hand."""

    def moment(self) -> datetime | None:
        """The time in UTC. `order` is a clock too, which serves if the dates were rewritten."""
        if self.order is not None and 10**14 < self.order < 10**15 and "T" not in self.at:
            milliseconds = self.order // _ORDERS_PER_MILLISECOND
            if milliseconds % 1000 or not self.at[:4].isdecimal():
                return datetime(1970, 1, 1) + timedelta(seconds=milliseconds // 1000)
        try:
            moment = datetime.fromisoformat(self.at)
            if offset := moment.utcoffset():
                moment -= offset
        except (ValueError, OverflowError):
            return None
        return datetime.combine(moment, time(moment.hour, moment.minute, moment.second))


def split_log(text: str) -> tuple[str, str, str]:
    """The text above the log, the log with its lines numbered as they were, and the text below."""
    header = HEADER.search(text)
    start = 0 if header is None else header.start()
    above, end = text[:start], len(text)
    while end > start and not _ROW.search(text[max(start, text.rfind("\n", 0, end) + 1) : end]):
        end = text.rfind("\n", 0, end)
    end = end if end > start else len(text)
    return above, "\n" * above.count("\n") + text[start:end], text[end + 1 :]


def read_rows(source: str, text: str, lines: list[str]) -> list[Row]:
    header = HEADER.search(text)
    if header is None:
        first = next((line for line in lines if line.strip()), "")
        delimiter = max(",;\t", key=first[-60:].count)
        rows = list(_rows(source, [delimiter.join(_COLUMNS), *lines], 0, shift=-1))
    else:
        rows = list(_rows(source, lines, text.count("\n", 0, header.start())))
    if _newest_first(rows):
        rows.reverse()
    if all(row.order is not None for row in rows):
        rows.sort(key=lambda row: row.order or 0)
    if len({row.order for row in rows}) < 0.9 * len(rows):
        _check_sequence(source, rows)
    return rows


def _rows(source: str, lines: list[str], start: int, shift: int = 0) -> Iterator[Row]:
    """`start` is the header's place among `lines`, and `shift` is added to their numbers."""
    delimiter = max(",;\t|", key=lines[start].count)
    own = [f"{line}\n" for line in lines[start:]]
    reader = csv.reader(own, delimiter=delimiter, skipinitialspace=True)
    start += shift
    try:
        columns = [name.strip().lower() for name in next(reader)]
        if "entry" not in columns:
            raise FileError(source, "the log has no `entry` column", start + 1)
        places = {name: place for place, name in enumerate(columns)}
        entries, times, orders = [places.get(name, -1) for name in _COLUMNS]
        last: int = start + reader.line_num
        for cells in reader:
            line, last = last + 1, start + reader.line_num
            entry = plain_spaces(_restore(_cell(cells, entries).removeprefix("'")))
            if len(entry) > limits.LINE:
                raise csv.Error(f"it is over the limit of {limits.LINE:,} characters")
            if len(cells) > len(columns) and len(cells) - cells.count("") > len(columns):
                raise csv.Error("it has more cells than the header, so its quotes were lost")
            if len(entry) > len("entry") or entry.lower() not in ("", "entry"):
                yield Row(line, last, entry, _cell(cells, times), _order(_cell(cells, orders)))
    except csv.Error as error:
        raise FileError(
            source, f"this row is not valid CSV: {error}", start + reader.line_num
        ) from None


def _cell(cells: list[str], place: int) -> str:
    return cells[place].strip() if 0 <= place < len(cells) else ""


def _order(text: str) -> int | None:
    if text.isdecimal() and len(text) <= 20:
        return int(text)
    if text.count(",") == 1:
        text = text.replace(",", ".")
    elif text.count(".") > 1:
        text = text.replace(".", "")
    text = re.sub(r"[,'\s]", "", text)
    return int(Decimal(text)) if _ORDER.fullmatch(text) else None


def _restore(entry: str) -> str:
    """Undo UTF-8 that was read as Windows-1252 or Mac Roman, and saved again."""
    if entry.isascii() or not _LEAD_BYTE.search(entry):
        return entry
    for garbled, suit in _MAC_SUITS.items():
        entry = entry.replace(garbled, suit)
    # The last byte of the spade is a no-break space, which spreadsheets turn into a plain one.
    entry = re.sub(r"â™(?: |(?![^\x00-\x7f]))", "♠", entry)
    return _GARBLED.sub(_as_utf_8, entry)


def _as_utf_8(match: re.Match[str]) -> str:
    try:
        return bytes(_BYTES[letter] for letter in match[0]).decode()
    except (KeyError, UnicodeDecodeError):
        return match[0]


def _marks(rows: list[Row]) -> list[tuple[int, bool, int]]:
    """For each start and end of a hand: its number, whether it is the end, and its place."""
    found = [(row.mark, at) for at, row in enumerate(rows) if row.mark is not None]
    return [(int(mark[2]), mark[1] == "ending", at) for mark, at in found]


def _newest_first(rows: list[Row]) -> bool:
    marks = _marks(rows)
    if len(marks) > 1:
        return marks[0][:2] > marks[-1][:2]
    return not marks or 2 * marks[0][2] >= len(rows) - 1


def _check_sequence(source: str, rows: list[Row]) -> None:
    """Without exact `order` figures, the rows are trusted only if they still run hand by hand."""
    for (number, ended, at), (next_number, next_ended, next_at) in pairwise(_marks(rows)):
        inside = [row.entry for row in rows[at + 1 : next_at]]
        between = ended and any(
            " posts a" in e or " from pot" in e or "stacks:" in e[:15] for e in inside
        )
        if (number, ended) >= (next_number, next_ended) or between or (not ended and not inside):
            cause = (
                "the rows have been re-sorted, and the `order` column is rounded or gone, so their "
                "sequence is lost: download the log again, and do not save it from a spreadsheet"
            )
            raise FileError(source, cause, rows[next_at].line)
