"""Time zones: the user's, and those that logs name."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.parsers.errors import UnreadLineError

EASTERN: Final = "America/New_York"
UNDATED: Final = datetime(1970, 1, 1)
"""This is written where a format insists on a time and the log has none."""
# These are only the abbreviations that mean one thing at a poker site.
_ABBREVIATIONS: Final = {
    "ET": EASTERN,
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "AKT": "America/Anchorage",
    "HT": "Pacific/Honolulu",
    "NT": "America/St_Johns",
    "ART": "America/Argentina/Buenos_Aires",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "WET": "Europe/Lisbon",
    "MEZ": "Etc/GMT-1",
    "MESZ": "Etc/GMT-2",
    "MSK": "Europe/Moscow",
    "MSKS": "Europe/Moscow",
    "YEKT": "Asia/Yekaterinburg",
    "YEKST": "Asia/Yekaterinburg",
    "ICT": "Asia/Bangkok",
    "HKT": "Asia/Hong_Kong",
    "SGT": "Asia/Singapore",
    "KST": "Asia/Seoul",
    "SAST": "Africa/Johannesburg",
    "BRT": "America/Sao_Paulo",
    "JST": "Asia/Tokyo",
    "AET": "Australia/Sydney",
    "ACT": "Australia/Adelaide",
    "AWT": "Australia/Perth",
    "NZT": "Pacific/Auckland",
    "CCT": "Asia/Shanghai",
    "NZST": "Etc/GMT-12",
    "NZDT": "Etc/GMT-13",
    "AWST": "Etc/GMT-8",
    "AEST": "Etc/GMT-10",
    "AEDT": "Etc/GMT-11",
    "BST": "Etc/GMT-1",
    "WEST": "Etc/GMT-1",
    "PST": "Etc/GMT+8",
    "PDT": "Etc/GMT+7",
    "MST": "Etc/GMT+7",
    "MDT": "Etc/GMT+6",
    "CDT": "Etc/GMT+5",
    "EST": "Etc/GMT+5",
    "EDT": "Etc/GMT+4",
    "CEST": "Etc/GMT-2",
    "EEST": "Etc/GMT-3",
    "UTC": "UTC",
    "GMT": "UTC",
}
_OFFSET: Final = re.compile(r"(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)


def machine_zone() -> str:
    from tzlocal import get_localzone_name

    return get_localzone_name() or "UTC"


@lru_cache(maxsize=64)
def abbreviated_zone(letters: str) -> tzinfo | None:
    return ZoneInfo(_ABBREVIATIONS[letters]) if letters in _ABBREVIATIONS else None


def zone_key(text: str) -> str:
    """A zone's name as the time zone database spells it."""
    known = {name.casefold(): name for name in available_timezones()}
    wanted = text.casefold().replace(" ", "_")
    offset = _OFFSET.fullmatch(text)
    if offset is not None and not int(offset[3] or 0):
        # The database has whole hours, with their signs the other way round.
        wanted = f"etc/gmt{'+' if offset[1] == '-' else '-'}{int(offset[2])}"
    name = _ABBREVIATIONS.get(text.upper()) or known.get(wanted)
    if name is None:
        hint = did_you_mean(text, known.values()) or " Write it like Europe/Paris."
        raise UnreadLineError(f"{quoted(text)} is not a time zone.{hint}")
    return name


@lru_cache(maxsize=64)
def read_zone(text: str) -> tzinfo:
    """`Europe/Paris`, `ET` or `UTC+01:00`."""
    offset = _OFFSET.fullmatch(text)
    if offset is None:
        return ZoneInfo(zone_key(text))
    size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(-size if offset[1] == "-" else size)


def zone_name(zone: tzinfo) -> str:
    """The reverse of `read_zone`."""
    return (
        zone.key
        if isinstance(zone, ZoneInfo)
        else str(timezone(zone.utcoffset(None) or timedelta()))
    )


def seen_from(instant: datetime, zone: tzinfo) -> datetime:
    return datetime.combine(instant, instant.time(), UTC).astimezone(zone)
