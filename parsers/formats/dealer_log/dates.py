"""Dates and times as people type them. Where two readings are possible, neither is guessed."""

import re
from datetime import date, datetime, time, timedelta
from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.errors import UnreadLineError

_MONTHS: Final = (
    "january february march april may june july august september october november december".split()
)
_WEEKDAYS: Final = "monday tuesday wednesday thursday friday saturday sunday".split()
_CLOCK: Final = lazy_pattern(r"(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?)? ?(?:([ap])\.?m\.?)?")

_LONGEST_SLIP: Final = timedelta(hours=3)


def is_past_midnight(before: datetime, clock: datetime) -> bool:
    """A time that is only a little earlier than the last is a slip of the pen."""
    return before - clock > _LONGEST_SLIP and before.year < 9999


def in_a_repeated_hour(before: datetime, clock: datetime) -> datetime:
    """A time that goes back within its hour is that hour's second, on a night that has two."""
    again = before.hour == clock.hour and (clock < before or before.fold == 1)
    return clock.replace(fold=1) if again else clock


def read_date(text: str) -> date:
    lower = re.sub(r"[ t]\d\d?:\d\d(?::\d\d)?z?$", "", text.lower())
    words = re.findall(r"[a-z]+|[0-9]{1,8}", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", lower))
    numbers = [word for word in words if word.isdigit()]
    names = [
        w for w in words if w.isalpha() and w not in ("of", "the") and not _named(w, _WEEKDAYS)
    ]
    if len(numbers) == 1 and len(numbers[0]) == 8 and not names:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    readings: list[tuple[str, int | str, str]] = []
    if len(names) == 1 and len(numbers) == 2 and _named(names[0], _MONTHS):
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        readings = [(year, _named(names[0], _MONTHS), day)]
    elif len(numbers) == 3 and not names:
        first, second, third = numbers
        readings = [(third, second, first), (third, first, second)] if len(first) < 3 else []
        readings += [(first, second, third)] if len(third) < 3 and len(first) != 1 else []
    dates = sorted({found for reading in readings if (found := _date(*reading))})
    if len(dates) > 1:
        either = " or ".join(day.isoformat() for day in dates)
        raise UnreadLineError(f"{quoted(text)} is ambiguous: write {either}.")
    if not dates:
        raise UnreadLineError(f"{quoted(text)} is not a date. Write it like 2026-03-06.")
    return dates[0]


def _named(word: str, names: list[str]) -> int:
    """Which of the names the word is or begins, counting from 1; else 0."""
    return next(
        (at + 1 for at, name in enumerate(names) if len(word) > 2 and name.startswith(word)), 0
    )


def _date(year: str, month: int | str, day: str) -> date | None:
    try:
        return (
            date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
            if len(year) in (2, 4)
            else None
        )
    except ValueError:
        return None


def read_time(text: str) -> time:
    clock = _CLOCK.fullmatch(text.lower())
    try:
        if (
            clock is None
            or not (clock[2] or clock[4])
            or (clock[4] and not 0 < int(clock[1]) <= 12)
        ):
            raise ValueError
        hour = int(clock[1]) % 12 + (12 if clock[4] == "p" else 0) if clock[4] else int(clock[1])
        return time(hour, int(clock[2] or 0), int(clock[3] or 0))
    except ValueError:
        raise UnreadLineError(f"{quoted(text)} is not a time. Write it like 19:42.") from None
